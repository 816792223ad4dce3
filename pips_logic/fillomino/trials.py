"""What-ifs, for when the techniques run out: suppose something, and follow it to a dead end."""

from bisect import insort
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import repeat

from pips_logic.fillomino.bits import Bits, each_bit
from pips_logic.fillomino.solving import DeadEnds, branches
from pips_logic.fillomino.spaces import small_pockets
from pips_logic.fillomino.state import CROSS_OUT, DEAD_END, FILL, Finding, GridState, cells_name
from pips_logic.fillomino.steps import Entry, logged, supporting

Question = tuple[int, Bits]  # Is this number in this cell?
Solution = Mapping[int, Bits]  # Knowing it saves supposing what is true. No reason rests on it.

_OBVIOUS = 3  # With a trial of so few steps at hand, a shorter one is not worth looking for.
_TRIES_WORTH_A_STEP = 20
_COUNTING = 12
_DEEP_CANDIDATES = 8
_MOST_FORCED_NAMED = 3
_LONG_DEAD_END = 25  # Words. After more, naming what is forced would make the step too long.


def simple_trials(
    state: GridState, solution: Solution, dead_ends: DeadEnds, fruitless: Counter[Question]
) -> list[Entry]:
    """Return trials that reach a dead end by the techniques alone, easiest first.

    `fruitless` counts how often each question has led nowhere. Those go last.
    """
    found: list[Entry] = []
    for tried, question in enumerate(sorted(_open_questions(state), key=fruitless.__getitem__)):
        if trial := _refute(
            state, _false_supposition(*question, solution), dead_ends, repeat(True, 0)
        ):
            insort(found, trial, key=_effort)
        else:
            fruitless[question] += 1
        # The longer the hunt for an easy trial has gone on, the less easy one need be.
        if found and _effort(found[0]) <= _OBVIOUS + tried // _TRIES_WORTH_A_STEP:
            break
    return found


def deep_trial(state: GridState, solution: Solution, dead_ends: DeadEnds) -> Entry:
    """Return a trial with as few others inside as can be found. `solution` must be unique."""
    most_inside = 1
    while True:
        for number, cell in branches(state, dead_ends)[:_DEEP_CANDIDATES]:
            allowance = repeat(True, most_inside)
            if trial := _refute(
                state, _false_supposition(number, cell, solution), dead_ends, allowance
            ):
                return trial
        most_inside *= 2


def _effort(trial: Entry) -> int:
    """Count a trial's steps. One that counts cells all over the grid is as much work as many."""
    return len(trial.what_if) + _COUNTING * (trial.what_if[-1].technique == "overcrowded")


def _open_questions(state: GridState) -> Iterator[Question]:
    """Yield what is worth supposing: each group's ways out, then the cells of small pockets."""
    exits = dict.fromkeys(branches(state, DeadEnds()))
    yield from exits
    for pocket, numbers in small_pockets(state, state.blank):
        for number in numbers:
            cells = each_bit(pocket & state.open_to(number))
            yield from ((number, cell) for cell in cells if (number, cell) not in exits)


def _false_supposition(number: int, cell: Bits, solution: Solution) -> Finding:
    if solution.get(number, 0) & cell:
        return Finding(CROSS_OUT, number, cell, cell, 0, "suppose that {cells} is not {number}")
    return Finding(FILL, number, cell, cell, 0, "suppose that {cells} is {number}")


def _refute(
    start: GridState, supposition: Finding, dead_ends: DeadEnds, allowance: Iterator[bool]
) -> Entry | None:
    """Follow a supposition to a dead end. Each trial inside it uses up one of `allowance`."""
    state = start.copy()
    supposition.apply(state)
    log = list(logged(state, in_order=False))
    while not log or log[-1].finding.effect is not DEAD_END:
        if not (state.blank and next(allowance, False)):
            return None
        guess = _false_supposition(*branches(state, dead_ends)[0], solution={})
        if not (inner := _refute(state, guess, dead_ends, allowance)):
            return None
        inner.finding.apply(state)
        log += inner, *logged(state, in_order=False)
    dead_ends.update(each_bit(log[-1].finding.evidence))
    return _conclusion(start, supposition, supporting(log, lambda e: e is log[-1], state))


def _conclusion(start: GridState, supposition: Finding, chain: list[Entry]) -> Entry:
    board, dead_end = start.board, chain[-1].finding
    forced = [entry.finding for entry in chain if entry.finding.effect is FILL]
    filled = sum(finding.cells.bit_count() for finding in forced)
    trouble = dead_end.clause(board)
    most_named = _MOST_FORCED_NAMED if len(trouble.split()) <= _LONG_DEAD_END else 0
    if filled > most_named or any(entry.what_if for entry in chain):
        then = "In the end,"
    elif forced:
        named = (f"{f.number} in {cells_name(board.cells(f.cells))}" for f in forced)
        then = f"That forces {', then '.join(named)}. Now"
    else:
        then = "Then"
    effect, verb = (CROSS_OUT, "is not") if supposition.effect is FILL else (FILL, "is")
    why = f"{supposition.why}. {then} {trouble}. So {{cells}} {verb} {{number}}"
    evidence = 0
    for entry in chain:
        evidence |= entry.finding.evidence
    finding = Finding(
        effect, supposition.number, supposition.cells, dead_end.subject, evidence, why
    )
    what_if = Entry("supposition", supposition, start.blank), *chain
    return Entry("trial", finding, start.blank, what_if)
