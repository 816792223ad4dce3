"""What-ifs, for when the techniques run out: suppose something, and follow it to a dead end."""

from bisect import insort
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import repeat
from operator import or_

from pips_logic.fillomino.bits import BitGrid, Bits, each_bit
from pips_logic.fillomino.solving import DeadEnds, branches
from pips_logic.fillomino.spaces import small_pockets
from pips_logic.fillomino.state import CROSS_OUT, DEAD_END, FILL, Finding, GridState, cells_name
from pips_logic.fillomino.techniques import deductions, supporting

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
) -> list[Finding]:
    """Return trials that reach a dead end by the techniques alone, easiest first.

    `fruitless` counts how often each question has led nowhere. Those go last.
    """
    found: list[Finding] = []
    for tried, question in enumerate(sorted(_open_questions(state), key=fruitless.__getitem__)):
        if trial := _refute(state, question, solution, dead_ends, repeat(True, 0)):
            insort(found, trial, key=_effort)
        else:
            fruitless[question] += 1
        # The longer the hunt for an easy trial has gone on, the less easy one need be.
        if found and _effort(found[0]) <= _OBVIOUS + tried // _TRIES_WORTH_A_STEP:
            break
    return found


def deep_trial(state: GridState, solution: Solution, dead_ends: DeadEnds) -> Finding:
    """Return a trial with as few others inside as can be found. `solution` must be unique."""
    most_inside = 1
    while True:
        for question in branches(state, dead_ends)[:_DEEP_CANDIDATES]:
            if trial := _refute(state, question, solution, dead_ends, repeat(True, most_inside)):
                return trial
        most_inside *= 2


def _effort(trial: Finding) -> int:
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


def _refute(
    start: GridState, ask: Question, solution: Solution, dead_ends: DeadEnds, spare: Iterator[bool]
) -> Finding | None:
    """Follow the wrong answer to a dead end. Each trial inside this one uses up a `spare`."""
    number, cell = ask
    is_there = solution.get(number, 0) & cell
    effect, verb = (CROSS_OUT, "is not") if is_there else (FILL, "is")
    why = f"suppose that {{cells}} {verb} {{number}}"
    supposition = Finding(effect, number, cell, cell, 0, why, technique="supposition")
    supposition.apply(state := start.copy())
    log = list(deductions(state))
    while not log or log[-1].effect != DEAD_END:
        if not (state.blank and next(spare, False)):
            return None
        if not (inner := _refute(state, branches(state, dead_ends)[0], {}, dead_ends, spare)):
            return None
        inner.apply(state)
        log += inner, *deductions(state)
    dead_ends.update(each_bit(log[-1].evidence))
    chain = supporting(log, lambda finding: finding is log[-1], state)
    effect, verb = (FILL, "is") if is_there else (CROSS_OUT, "is not")
    why += f". {_summary(chain, state.board)}. So {{cells}} {verb} {{number}}"
    evidence = reduce(or_, (finding.evidence for finding in chain))
    trial = Finding(effect, number, cell, log[-1].subject, evidence, why, technique="trial")
    trial.blank, trial.what_if = start.blank, (supposition, *chain)
    return trial


def _summary(chain: list[Finding], board: BitGrid) -> str:
    """Return the dead end in words, after the numbers that are forced if they are few."""
    forced = [finding for finding in chain if finding.effect == FILL]
    filled = sum(finding.cells.bit_count() for finding in forced)
    trouble = chain[-1].clause(board)
    most_named = _MOST_FORCED_NAMED if len(trouble.split()) <= _LONG_DEAD_END else 0
    if filled > most_named or any(finding.what_if for finding in chain):
        return f"In the end, {trouble}"
    named = ", then ".join(f"{f.number} in {cells_name(board.cells(f.cells))}" for f in forced)
    return f"That forces {named}. Now {trouble}" if forced else f"Then {trouble}"
