"""A solution, reasoned out one domino at a time.

For each domino, the techniques run cheapest first, laying nothing, until some domino can be laid.
If they run out, a trial follows where all solutions share a domino, and a choice where they do not.
The way to each of the first few moves is pruned to the inferences that it needs, and the one with
the least to read is told. If that is long, other orders of the techniques are tried as well,
and then a brief trial, which can take the place of many small steps.
"""

from collections.abc import Iterator
from itertools import chain, islice
from math import inf

from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle, as_partial_placement
from pips_logic.reasoning.deduction import moves_in, pruned, sweeps
from pips_logic.reasoning.lookahead import CHOICE, Lookahead, Outlook, sees_all_forced
from pips_logic.reasoning.memory import Placed, Told, recall
from pips_logic.reasoning.state import Inference, State
from pips_logic.reasoning.steps import Step, as_steps, reading, rough_reading
from pips_logic.reasoning.techniques import DETOURS, PLAIN, TECHNIQUES, WITHIN_TRIALS
from pips_logic.reasoning.trials import Trials, shortcuts, with_shorter_trials
from pips_logic.reasoning.trials.suppositions import TRIAL

# So many moves are compared, from so many sweeps, and the sentences of so many are written out.
_MOST_ROADS, _MOST_SWEEPS, _ROADS_READ = 6, 4, 3
_LEEWAY = 1.25  # How far out the estimate of a road's length may be.
_WORDS_FOR_A_DETOUR = 40  # A road earns one more search for each time that it is this long.
# A road this long is compared with trials at so many forks. One must save so many words to be told.
_WORDS_FOR_A_SHORTCUT, _MOST_SHORTCUTS, _WORTH_A_TRIAL = 140, 4, 20


def explain(
    p: Puzzle, placed: Placed = None, *, told: Told = (), timeout: float | None = None
) -> list[Step]:
    """The steps from `placed` to a solution. There are none if no solution keeps `placed`."""
    return list(each_step(p, placed, told=told, timeout=timeout))


def each_step(
    p: Puzzle, placed: Placed = None, *, told: Told = (), timeout: float | None = None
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
            line = _line_to_next_move(state, lookahead, deadline)
        yield line
        state = line[-1].after
        has_chosen = line[-1].technique is CHOICE and sees_all_forced(state)


def _line_to_next_move(state: State, lookahead: Lookahead, deadline: Deadline) -> list[Inference]:
    # On a very large board the hardest techniques take long to find nothing before each choice.
    techniques = TECHNIQUES if sees_all_forced(state) else WITHIN_TRIALS
    line: list[Inference] = []
    trials, end = Trials(deadline), state
    while not (roads := _roads(line, end, sweeps(end, deadline, techniques, lay=False), deadline)):
        end = line[-1].after if line else end
        outlook = lookahead.outlook(end)
        if not outlook.forced:
            return pruned([*line, lookahead.choose(end, outlook.solutions)], deadline)
        if not (split := trials.split(end, outlook)):
            return pruned([*line, lookahead.reveal(end, outlook.forced)], deadline)
        line += split
        end = line[-1].after
    best = with_shorter_trials(min(roads, key=reading), deadline)
    # A detour may use the trials that have been found. They make it slow, so they get only one.
    proofs = [inference.subject for inference in best if inference.finding.what_if]
    known_trials = TRIAL._replace(subjects=lambda _: proofs)
    for count, order in enumerate(DETOURS[: 1 if proofs else None], 1):
        if len(best) == 1 or reading(best) <= count * _WORDS_FOR_A_DETOUR:
            break
        detour = sweeps(state, deadline, (known_trials, *order), lay=False, in_turn=True)
        best = min([best, *_roads([], state, detour, deadline, rough_reading(best))], key=reading)
    if reading(best) > _WORDS_FOR_A_SHORTCUT and sees_all_forced(state):
        return _by_shortcut(best, lookahead.outlook(state), deadline)
    return best


def _by_shortcut(road: list[Inference], outlook: Outlook, deadline: Deadline) -> list[Inference]:
    """The road or, if it is much less to read, one through a brief trial."""
    most_words, others = reading(road) - _WORTH_A_TRIAL, []
    lines = shortcuts(road[0].before, outlook, most_words, deadline)
    for line in filter(None, islice(lines, _MOST_SHORTCUTS)):
        onward = sweeps(line[-1].after, deadline, PLAIN, lay=False)
        others += _roads(line, line[-1].after, onward, deadline, rough_reading(road))
    other = with_shorter_trials(min(others, key=reading), deadline) if others else road
    return other if reading(other) <= most_words else road


def _roads(
    line: list[Inference],
    state: State,
    onward: Iterator[list[Inference]],
    deadline: Deadline,
    to_beat: float = inf,
) -> list[list[Inference]]:
    """Some short ways to a move, by `line`, which ends in `state`, and then `onward`.

    The first move to turn up is often not the easiest, so the search goes on for a little longer.
    The sweeps are added to `line`, so that a trial can go on from there. A way is given up when its
    `rough_reading` is well over that of another, or over `to_beat`.
    """
    roads: dict[object, list[Inference]] = {}
    sweeps_left = _MOST_SWEEPS
    for sweep in chain([[]], onward):
        line += sweep
        state = line[-1].after if line else state
        # Trials are slow to prune, and every road would need them.
        most = 1 if any(inference.finding.what_if for inference in line) else _MOST_ROADS
        for last in moves_in(state):
            key = last.technique.name, last.subject
            if key not in roads and len(roads) < most:
                roads[key] = pruned([*line, last], deadline, _LEEWAY * to_beat)
                to_beat = min(to_beat, rough_reading(roads[key]) or inf)
        sweeps_left -= bool(roads)
        if not sweeps_left or len(roads) >= most or (roads and not line):
            break
    return sorted(filter(None, roads.values()), key=rough_reading)[:_ROADS_READ]
