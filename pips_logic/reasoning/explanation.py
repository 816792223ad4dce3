"""A solution, reasoned out one domino at a time."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle, as_partial_placement
from pips_logic.reasoning.board import Move
from pips_logic.reasoning.deduction import moves_in, pruned, sweeps, up_to_date
from pips_logic.reasoning.lookahead import CHOICE, Lookahead, sees_all_forced
from pips_logic.reasoning.memory import Told, recall
from pips_logic.reasoning.state import Inference, State
from pips_logic.reasoning.steps import Step, as_steps
from pips_logic.reasoning.techniques import PLAIN_EFFORT, TECHNIQUES, WITHIN_TRIALS
from pips_logic.reasoning.trials import Trials

# So many moves are compared for the shortest reasoning, from so many sweeps after the first one.
_SHORTLIST, _MORE_SWEEPS = 6, 4
_SHORT_ENOUGH = 2  # Inferences. Nothing is gained by looking for a shorter route than this.


def explain(
    p: Puzzle,
    placed: Sequence[Sequence[Sequence[int]] | None] | None = None,
    *,
    told: Told = (),
    timeout: float | None = None,
) -> list[Step]:
    """The steps from `placed` to a solution. There are none if no solution keeps `placed`."""
    return list(each_step(p, placed, told=told, timeout=timeout))


def each_step(
    p: Puzzle,
    placed: Sequence[Sequence[Sequence[int]] | None] | None = None,
    *,
    told: Told = (),
    timeout: float | None = None,
) -> Iterator[Step]:
    """The steps of `explain` as they are found, so that a time limit leaves those found so far."""
    deadline = Deadline(timeout)
    position = as_partial_placement(placed, p)
    lookahead = Lookahead(p, deadline)
    if lookahead.can_finish(position):
        state = recall(State.at(p), State.at(p, position), told, deadline)
        for line in lines_to_solution(state, lookahead, deadline):
            yield from as_steps(line)


def lines_to_solution(
    state: State, lookahead: Lookahead, deadline: Deadline
) -> Iterator[list[Inference]]:
    """For each domino left, the inferences that place it. `state` must have a solution.

    Each line starts from what the lines before it have told, and from nothing else.
    """
    has_chosen = False
    while state.tray.empty:
        # On a loose board, this saves trying every technique in vain before each choice.
        if has_chosen and not (outlook := lookahead.outlook(state)).forced:
            line = [lookahead.choose(state, outlook.solutions)]
        else:
            line = up_to_date(_line_to_next_move(state, lookahead, deadline))
        yield line
        state = line[-1].after
        has_chosen = line[-1].technique is CHOICE and sees_all_forced(state)


def _line_to_next_move(state: State, lookahead: Lookahead, deadline: Deadline) -> list[Inference]:
    line: list[Inference] = []
    trials = Trials(deadline)
    while True:
        line, routes = _routes(line, state, deadline)
        if routes:
            return min(routes, key=_burden)
        state = line[-1].after if line else state
        outlook = lookahead.outlook(state)
        if not outlook.forced:
            return _pruned_to_move([*line, lookahead.choose(state, outlook.solutions)], deadline)
        if not (split := trials.split(state, outlook)):
            return _pruned_to_move([*line, lookahead.reveal(state, outlook.forced)], deadline)
        line += split
        state = line[-1].after


def _routes(
    line: list[Inference], state: State, deadline: Deadline
) -> tuple[list[Inference], list[list[Inference]]]:
    """`line` carried on from `state` with no domino laid, and some ways from its start to a move.

    The first move to turn up is often not the easiest, so the search goes on for a little longer.
    """
    # Trials are slow to prune, and every route would need them.
    most = 1 if any(inference.finding.what_if for inference in line) else _SHORTLIST
    routes: dict[Move | None, list[Inference]] = {}
    patience = _MORE_SWEEPS
    # On a very large board the hardest techniques take long to find nothing before each choice.
    techniques = TECHNIQUES if sees_all_forced(state) else WITHIN_TRIALS
    for sweep in chain([[]], sweeps(state, deadline, techniques, lay=False)):
        if routes:
            patience -= 1
            hardest = max(inference.technique.effort for inference in next(iter(routes.values())))
            if sweep[0].technique.effort > max(hardest, PLAIN_EFFORT):
                break
        line = line + sweep
        state = line[-1].after if line else state
        for last in moves_in(state):
            if last.finding.move not in routes:
                routes[last.finding.move] = _pruned_to_move([*line, last], deadline)
                if len(routes) == most:
                    return line, list(routes.values())
        if routes and (not patience or min(map(len, routes.values())) <= _SHORT_ENOUGH):
            break
    return line, list(routes.values())


def _burden(line: list[Inference]) -> tuple[int, int]:
    """How much there is to read and to see, and then how many cells there are to look at."""
    reading = sum(2 + inference.technique.effort for inference in line)
    return reading, sum(len(inference.finding.cells) for inference in line)


def _pruned_to_move(line: list[Inference], deadline: Deadline) -> list[Inference]:
    move = line[-1].finding.move
    return pruned(line, lambda finding: finding.move == move, deadline)
