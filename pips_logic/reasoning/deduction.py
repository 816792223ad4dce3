"""Applying the techniques, and cutting a line of reasoning down to what its end relies on."""

from collections.abc import Callable, Iterator, Sequence

from pips_logic.core.limits import Deadline
from pips_logic.reasoning.masks import ANY_PIPS, is_single
from pips_logic.reasoning.state import Finding, Inference, State, Technique
from pips_logic.reasoning.techniques import (
    LAYING,
    QUOTING_NOTES,
    REGION_RULE,
    TECHNIQUES,
    WITHIN_TRIALS,
)


def sweeps(
    state: State,
    deadline: Deadline,
    techniques: Sequence[Technique] = TECHNIQUES,
    *,
    lay: bool = True,
) -> Iterator[list[Inference]]:
    """All that the cheapest useful technique finds, again and again. Moves only if `lay`.

    It ends when the techniques run out, or a finding is `impossible`. A full board is no reason to
    stop: in a trial, its last domino may have broken a rule.
    """
    # What each technique last found nothing in. Until that changes, it need not look again.
    idle: list[object] = [None] * len(techniques)
    while True:
        deadline.check()
        for index, technique in enumerate(techniques):
            if idle[index] != (seen := technique.reads(state)):
                if found := _sweep(technique, state, deadline, lay):
                    break
                idle[index] = seen
        else:
            return
        yield found
        if found[-1].finding.impossible:
            return
        state = found[-1].after


def _sweep(technique: Technique, state: State, deadline: Deadline, lay: bool) -> list[Inference]:
    found, apply = [], technique.apply
    for subject in technique.subjects(state):
        if (finding := apply(state, subject)) and (lay or not finding.move):
            deadline.check()
            found.append(Inference(technique, subject, state, finding, state.after(finding)))
            if finding.impossible:
                break
            state = found[-1].after
    return found


def moves_in(state: State) -> Iterator[Inference]:
    """Each domino that can be laid with no further reasoning, the easiest to see first."""
    for technique in LAYING:
        findings = ((s, technique.apply(state, s)) for s in technique.subjects(state))
        moves = [(subject, finding) for subject, finding in findings if finding and finding.move]
        for subject, finding in sorted(moves, key=lambda pair: len(pair[1].cells)):
            yield Inference(technique, subject, state, finding, state.after(finding))


def replay(
    line: Sequence[Inference], state: State, is_goal: Callable[[Finding], bool]
) -> list[Inference] | None:
    """The line worked through afresh from `state` as far as its goal, if it gets there."""
    again = []
    for old in line:
        if inference := old.technique.infer(old.subject, state):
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
    kept, end, stride = [line[-1]], len(line) - 1, 1
    # Most inferences are not needed, so longer and longer runs of them are dropped at once.
    while end:
        deadline.check()
        start = max(0, end - stride)
        if again := replay(kept, line[start].before, is_goal):
            kept, end, stride = again, start, stride * 2
        elif end - start == 1:
            kept, end, stride = [line[start], *kept], start, 1
        else:
            stride = 1
    return kept


def up_to_date(line: list[Inference]) -> list[Inference]:
    """The line, with a region's rule applied before any step would call a settled cell open.

    A reader who has seen one cell of an equal region filled would stumble on "2 or 4" for another.
    """
    goal = line[-1].finding.move
    for index, inference in enumerate(line):
        state = inference.before
        for cell in inference.finding.cells if inference.technique in QUOTING_NOTES else ():
            if state.pips[cell] == ANY_PIPS or is_single(state.pips[cell]):
                continue
            rule = REGION_RULE.infer(state.board.area_of[cell], state)
            if rule and is_single(rule.after.pips[cell]):
                rest = replay(line[index:], rule.after, lambda finding: finding.move == goal)
                if rest:
                    return up_to_date([*line[:index], rule, *rest])
    return line


def shortened(chain: list[Inference], deadline: Deadline) -> list[Inference]:
    """A chain to a dead end, cut short if a harder technique would have seen one sooner."""
    for end in reversed(range(len(chain) - 1)):
        if (sooner := _dead_end_in(chain[end].before, deadline)) is None:
            break
        chain = [*chain[:end], sooner]
    return pruned(chain, is_impossible, deadline)


def _dead_end_in(state: State, deadline: Deadline) -> Inference | None:
    for technique in WITHIN_TRIALS:
        deadline.check()
        for subject in technique.subjects(state):
            if (finding := technique.apply(state, subject)) and finding.impossible:
                return Inference(technique, subject, state, finding, state)
    return None


def is_impossible(finding: Finding) -> bool:
    return finding.impossible


def refutation(state: State, deadline: Deadline, *, lay: bool = True) -> list[Inference]:
    """The inferences that lead from `state` to a contradiction, if the techniques find one."""
    line = [inference for sweep in sweeps(state, deadline, lay=lay) for inference in sweep]
    return pruned(line, is_impossible, deadline) if line and line[-1].finding.impossible else []
