"""Applying the techniques, and cutting a line of reasoning down to what its end relies on."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from pips_logic.limits import Deadline
from pips_logic.reasoning.state import Finding, State
from pips_logic.reasoning.techniques import TECHNIQUES, Technique


class Inference(NamedTuple):
    """A technique at work on one subject: enough to tell it, or to try it in another state."""

    technique: Technique
    subject: Any
    before: State
    finding: Finding
    after: State


def infer(technique: Technique, subject: Any, state: State) -> Inference | None:
    finding = technique.apply(state, subject)
    return finding and Inference(technique, subject, state, finding, state.after(finding))


def sweeps(
    state: State, deadline: Deadline, techniques: Sequence[Technique] = TECHNIQUES
) -> Iterator[list[Inference]]:
    """All that the cheapest useful technique finds, again and again.

    It ends when the techniques run out, or a finding is `impossible`. A full board is no reason to
    stop: in a trial, its last domino may have broken a rule.
    """
    while True:
        for technique in techniques:
            if found := _sweep(technique, state, deadline):
                break
        else:
            return
        yield found
        if found[-1].finding.impossible:
            return
        state = found[-1].after


def _sweep(technique: Technique, state: State, deadline: Deadline) -> list[Inference]:
    found, apply = [], technique.apply
    for subject in technique.subjects(state):
        deadline.check()
        if finding := apply(state, subject):
            found.append(Inference(technique, subject, state, finding, state.after(finding)))
            if finding.impossible:
                break
            state = found[-1].after
    return found


def replay(
    line: Sequence[Inference], state: State, is_goal: Callable[[Finding], bool]
) -> list[Inference] | None:
    """The line worked through afresh from `state` as far as its goal, if it gets there."""
    again = []
    for old in line:
        if inference := infer(old.technique, old.subject, state):
            again.append(inference)
            if is_goal(inference.finding):
                return again
            if inference.finding.impossible:
                return None
            state = inference.after
    return None


def pruned(
    line: Sequence[Inference], is_goal: Callable[[Finding], bool], deadline: Deadline
) -> list[Inference]:
    """The inferences without which the line, which ends in its goal, would not get there.

    What is kept is worked through afresh, so its sentences cannot lean on anything left out.
    """
    kept = [line[-1]]
    for inference in reversed(line[:-1]):
        deadline.check()
        kept = replay(kept, inference.before, is_goal) or [inference, *kept]
    return kept


def is_impossible(finding: Finding) -> bool:
    return finding.impossible


def refutation(state: State, deadline: Deadline) -> list[Inference]:
    """The inferences that lead from `state` to a contradiction, if the techniques find one."""
    line = [inference for sweep in sweeps(state, deadline) for inference in sweep]
    return pruned(line, is_impossible, deadline) if line and line[-1].finding.impossible else []
