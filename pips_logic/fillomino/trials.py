"""What-ifs, for when the techniques run out: suppose something, and follow it to a dead end."""

from bisect import insort
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import repeat

from pips_logic.fillomino.board import Bits, each_bit
from pips_logic.fillomino.finding import CROSS_OUT, DEAD_END, FILL, Finding, cells_name
from pips_logic.fillomino.search import Blame, branches
from pips_logic.fillomino.spaces import small_pockets
from pips_logic.fillomino.state import State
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
    state: State, solution: Solution, blame: Blame, fruitless: Counter[Question]
) -> list[Entry]:
    """Trials that reach a dead end by the techniques alone, easiest first.

    `fruitless` counts how often each question has led nowhere. Those go last.
    """
    found: list[Entry] = []
    for tried, question in enumerate(sorted(_open_questions(state), key=fruitless.__getitem__)):
        if trial := _refute(state, _false(*question, solution), blame, repeat(True, 0)):
            insort(found, trial, key=_effort)
        else:
            fruitless[question] += 1
        # The longer the hunt for an easy trial has gone on, the less easy one need be.
        if found and _effort(found[0]) <= _OBVIOUS + tried // _TRIES_WORTH_A_STEP:
            break
    return found


def deep_trial(state: State, solution: Solution, blame: Blame) -> Entry:
    """A trial with others inside it, as few as can be found. `solution` must be the only one."""
    most_inside = 1
    while True:
        for number, cell in branches(state, blame)[:_DEEP_CANDIDATES]:
            allowance = repeat(True, most_inside)
            if trial := _refute(state, _false(number, cell, solution), blame, allowance):
                return trial
        most_inside *= 2


def _effort(trial: Entry) -> int:
    """The steps to follow. Counting cells all over the grid is as much work as many of them."""
    return len(trial.what_if) + _COUNTING * (trial.what_if[-1].technique == "overcrowded")


def _open_questions(state: State) -> Iterator[Question]:
    """The numbers and cells worth supposing: each group's ways out, then all of small pockets."""
    exits = dict.fromkeys(branches(state, Blame()))
    yield from exits
    for pocket, numbers in small_pockets(state, state.blank):
        for number in numbers:
            cells = each_bit(pocket & state.open_to(number))
            yield from ((number, cell) for cell in cells if (number, cell) not in exits)


def _false(number: int, cell: Bits, solution: Solution) -> Finding:
    if solution.get(number, 0) & cell:
        return Finding(CROSS_OUT, number, cell, cell, 0, "suppose that {cells} is not {number}")
    return Finding(FILL, number, cell, cell, 0, "suppose that {cells} is {number}")


def _refute(
    start: State, supposition: Finding, blame: Blame, allowance: Iterator[bool]
) -> Entry | None:
    """Follow a supposition to a dead end. Each trial inside it uses up one of `allowance`."""
    state = start.copy()
    supposition.apply(state)
    log = list(logged(state, in_order=False))
    while not log or log[-1].finding.effect is not DEAD_END:
        if not (state.blank and next(allowance, False)):
            return None
        guess = _false(*branches(state, blame)[0], solution={})
        if not (inner := _refute(state, guess, blame, allowance)):
            return None
        inner.finding.apply(state)
        log += inner, *logged(state, in_order=False)
    blame.update(each_bit(log[-1].finding.evidence))
    return _conclusion(start, supposition, supporting(log, lambda e: e is log[-1], state))


def _conclusion(start: State, supposition: Finding, chain: list[Entry]) -> Entry:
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
