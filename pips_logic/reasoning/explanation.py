"""A solution, reasoned out one domino at a time."""

from collections.abc import Iterator, Sequence

from pips_logic.limits import Deadline
from pips_logic.model import Puzzle, as_partial_placement
from pips_logic.reasoning.deduction import Inference, infer, pruned, sweeps
from pips_logic.reasoning.lookahead import Lookahead
from pips_logic.reasoning.state import State
from pips_logic.reasoning.step import Step
from pips_logic.reasoning.steps import as_steps
from pips_logic.reasoning.trials import trial

# How many of the moves that turn up together are compared for the shortest reasoning.
_SHORTLIST = 6


def explain(
    p: Puzzle,
    placed: Sequence[Sequence[Sequence[int]] | None] | None = None,
    *,
    timeout: float | None = None,
) -> list[Step]:
    """The steps from `placed` to a solution. There are none if no solution keeps `placed`."""
    return list(each_step(p, placed, timeout=timeout))


def each_step(
    p: Puzzle,
    placed: Sequence[Sequence[Sequence[int]] | None] | None = None,
    *,
    timeout: float | None = None,
) -> Iterator[Step]:
    """The steps of `explain` as they are found, so that a time limit leaves those found so far."""
    deadline = Deadline(timeout)
    position = as_partial_placement(placed, p)
    lookahead = Lookahead(p, deadline)
    if lookahead.can_finish(position):
        for line in lines_to_solution(State.at(p, position), lookahead, deadline):
            yield from as_steps(line)


def lines_to_solution(
    state: State, lookahead: Lookahead, deadline: Deadline
) -> Iterator[list[Inference]]:
    """For each domino left, the inferences that place it. `state` must have a solution.

    Each line starts from what the lines before it have told, and from nothing else.
    """
    while state.tray.empty:
        line = _line_to_next_move(state, lookahead, deadline)
        yield line
        state = line[-1].after


def _line_to_next_move(start: State, lookahead: Lookahead, deadline: Deadline) -> list[Inference]:
    line: list[Inference] = []
    state = start
    while True:
        for sweep in sweeps(state, deadline):
            if any(inference.finding.move for inference in sweep):
                return min(_lines_to_moves(line, sweep, deadline), key=_burden)
            line += sweep
            state = line[-1].after
        if lookahead.is_open(state.placed):
            guess = lookahead.choose(state)
        elif what_if := trial(state, deadline):
            line.append(what_if)
            state = what_if.after
            continue
        else:
            guess = lookahead.reveal(state)
        return _pruned_to_move([*line, guess], deadline)


def _lines_to_moves(
    line: list[Inference], sweep: list[Inference], deadline: Deadline
) -> Iterator[list[Inference]]:
    """The reasoning behind each of the first few moves that a sweep could have begun with."""
    first = next(index for index, inference in enumerate(sweep) if inference.finding.move)
    line, state = line + sweep[:first], sweep[first].before
    technique, found = sweep[first].technique, 0
    for subject in technique.subjects(state):
        inference = infer(technique, subject, state)
        if inference and inference.finding.move and found < _SHORTLIST:
            found += 1
            yield _pruned_to_move([*line, inference], deadline)


def _burden(line: list[Inference]) -> tuple[int, int]:
    """How much there is to read, and then how many cells there are to look at."""
    return len(line), sum(len(inference.finding.cells) for inference in line)


def _pruned_to_move(line: list[Inference], deadline: Deadline) -> list[Inference]:
    move = line[-1].finding.move
    return pruned(line, lambda finding: finding.move == move, deadline)
