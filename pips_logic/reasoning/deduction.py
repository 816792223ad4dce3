"""Applying the techniques, and cutting a line of reasoning down to what its end relies on."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import inf

from pips_logic.core.limits import Deadline
from pips_logic.reasoning.board import Move
from pips_logic.reasoning.state import Inference, State, Technique
from pips_logic.reasoning.steps import reading, rough_reading
from pips_logic.reasoning.techniques import DETOURS, LAYING, TECHNIQUES, WITHIN_TRIALS


def sweeps(
    state: State,
    deadline: Deadline,
    techniques: Sequence[Technique] = TECHNIQUES,
    *,
    lay: bool = True,
    in_turn: bool = False,
) -> Iterator[list[Inference]]:
    """All that one technique finds, again and again. Moves are among the findings only if `lay`.

    After any progress it goes back to the first technique or, if `in_turn`, on to the next. It ends
    when the techniques run out, or a finding is `impossible`. A full board is no reason to stop: in
    a trial, its last domino may have broken a rule.
    """
    # What each technique last found nothing in. Until that changes, it need not look again.
    idle: list[object] = [None] * len(techniques)
    first = 0
    while True:
        deadline.check()
        for index in (*range(first, len(techniques)), *range(first)):
            if idle[index] != (seen := techniques[index].reads(state)):
                if found := _sweep(techniques[index], state, deadline, lay):
                    break
                idle[index] = seen
        else:
            return
        yield found
        if found[-1].finding.impossible:
            return
        state, first = found[-1].after, index + 1 if in_turn else 0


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
    """Each way to see that a domino can be laid, with no further reasoning."""
    for technique in LAYING:
        for subject in technique.subjects(state):
            if (finding := technique.apply(state, subject)) and finding.move:
                yield Inference(technique, subject, state, finding, state.after(finding))


def replay(line: Sequence[Inference], state: State, goal: Move | None) -> list[Inference] | None:
    """The line worked through afresh from `state`, if it reaches `goal`: a move, or a dead end."""
    again = []
    for old in line:
        if inference := old.technique.infer(old.subject, state):
            again.append(inference)
            if inference.finding.impossible:
                return None if goal else again
            if goal and inference.finding.move == goal:
                return again
            state = inference.after
    return None


def pruned(line: Sequence[Inference], deadline: Deadline, most: float = inf) -> list[Inference]:
    """The inferences without which the line would not reach its last move, or its dead end.

    What is kept is worked through afresh, so its sentences cannot lean on anything left out.
    There are none if their `rough_reading` would be over `most`.
    """
    goal = line[-1].finding.move
    kept, end, stride = [line[-1]], len(line) - 1, 1
    # Most inferences are not needed, so longer and longer runs of them are dropped at once.
    while end:
        deadline.check()
        start = max(0, end - stride)
        if again := replay(kept, line[start].before, goal):
            kept, end, stride = again, start, stride * 2
        elif end - start == 1:
            kept, end, stride = [line[start], *kept], start, 1
            if rough_reading(kept) > most:
                return []
        else:
            stride = 1
    return kept


def shortened(line: list[Inference], deadline: Deadline) -> list[Inference]:
    """A line to a dead end, cut short if a harder technique would have seen one sooner."""
    for end in reversed(range(len(line) - 1)):
        deadline.check()
        state = line[end].before
        seen = (t.infer(subject, state) for t in WITHIN_TRIALS for subject in t.subjects(state))
        if not (sooner := next((i for i in seen if i and i.finding.impossible), None)):
            break
        line = [*line[:end], sooner]
    return pruned(line, deadline)


def refutation(
    state: State,
    deadline: Deadline,
    orders: Sequence[Sequence[Technique]] = (TECHNIQUES, *DETOURS[:2]),
    *,
    lay: bool = True,
) -> list[Inference]:
    """The shortest line to a dead end that these orders of techniques find, or an empty one."""
    lines = []
    for order in orders:
        line = [*chain(*sweeps(state, deadline, order, lay=lay, in_turn=order in DETOURS))]
        if not (line and line[-1].finding.impossible):
            break
        lines.append(pruned(line, deadline))
    return min(lines, key=reading, default=[])
