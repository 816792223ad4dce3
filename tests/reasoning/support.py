"""Boards typed in place, and an independent judge of steps."""

from functools import cache
from itertools import product

from hypothesis import strategies as st

from pips_logic import Puzzle, check, facts, formats, hint
from pips_logic.rules import PIPS
from tests.support import brute_force, essence

# No rule narrows anything, and there are more solutions than could be listed.
OPEN_FIELD = Puzzle(
    [("empty", None, list(product(range(20), range(20))))],
    ([(a, b) for a in PIPS for b in PIPS] * 5)[:200],
)


def board(text):
    """A typed board, with ; for a line end."""
    [p] = formats.parse(text.replace(";", "\n"))
    return p


@cache
def needing_a_trial():
    """A bundled puzzle whose very first domino takes a trial."""
    hard = (p for p in facts.bundled() if p.difficulty == "hard")
    return next(p for p in hard if any(step.what_if for step in hint(p).steps))


def followed(p, stored=list):
    """The steps that a player is told who lays each hint's domino."""
    placed, told = [None] * len(p.dominoes), []
    while not all(placed):
        found = hint(p, placed, told=stored(told))
        placed, told = found.rung(3).placed, [*told, *found.steps]
    return told


def pieces(p, placed):
    """The dominoes laid, such that twins and the two ways round of a double are alike."""
    laid = zip(p.dominoes, placed, strict=True)
    return {frozenset(zip(spot, domino, strict=True)) for domino, spot in laid if spot}


def keeping(p, placed, solutions):
    return [solution for solution in solutions if pieces(p, placed) <= essence(p, solution)]


def every_solution(p):
    return list({essence(p, placement): placement for placement in brute_force(p)}.values())


def every_step(steps):
    """The steps, with those under each trial."""
    return [each for step in steps for each in (step, *every_step(step.what_if))]


def words(step):
    return len(step.text.split())


def longest_wait(steps):
    """The most words that come before one domino is laid."""
    waits = [0]
    for step in steps:
        waits[-1] += sum(map(words, every_step([step])))
        waits += [0] * len(step.placed)
    return max(waits)


def agrees(p, solution, step):
    """Whether all that a step says holds of a solution."""
    pips, laid = p.pips_shown(solution), dict(step.placed)
    return (
        pieces(p, [laid.get(index) for index in range(len(solution))]) <= essence(p, solution)
        and all(pips[cell] in values for cell, values in step.candidates)
        and set(map(frozenset, step.paired)) <= set(map(frozenset, solution))
    )


def assert_true(p, steps, solutions, placed=None):
    """No step but a choice loses a solution, each choice does, and the steps end in one."""
    placed = list(placed or [None] * len(p.dominoes))
    solutions = keeping(p, placed, solutions)
    for step in steps:
        assert_sound_trial(p, step, solutions, placed)
        placed = _laid(p, step, placed)
        left = [solution for solution in solutions if agrees(p, solution, step)]
        assert left and (len(left) < len(solutions)) == (step.technique == "choice"), step
        solutions = left
    assert not check(p, placed)


def chooses_early(p, steps, solutions):
    """Whether a choice comes while all the solutions still open share a domino not yet laid."""
    placed = [None] * len(p.dominoes)
    for step in steps:
        if step.technique == "choice":
            shared = frozenset.intersection(*(essence(p, solution) for solution in solutions))
            if shared - pieces(p, placed):
                return True
            solutions = [solution for solution in solutions if agrees(p, solution, step)]
        placed = _laid(p, step, placed)
    return False


def assert_sound_trial(p, step, solutions, placed):
    """Only a trial has steps. No solution has what it supposes, and they lay dominoes properly."""
    assert bool(step.what_if) == (step.technique == "trial")
    if step.what_if:
        supposition, *chain = step.what_if
        assert supposition.technique == "supposition" and chain
        assert not any(agrees(p, solution, supposition) for solution in solutions), step
        for inner in step.what_if:
            assert_sound_trial(p, inner, [], placed)
            placed = _laid(p, inner, placed)


def _laid(p, step, placed):
    assert step.text[0].isupper() and step.text.endswith(".") and words(step) <= 60, step
    assert step.cells and set(step.cells) <= set(p.cells)
    placed = list(placed)
    for index, position in step.placed:
        assert placed[index] is None and p.pips_shown(placed).keys().isdisjoint(position)
        placed[index] = position
    return placed


@st.composite
def part_of(draw, placement):
    return tuple(position if draw(st.booleans()) else None for position in placement)


def any_placement(p):
    """Dominoes that cover the board, with no regard to its rules."""
    return st.sampled_from(brute_force(Puzzle([("empty", None, p.cells)], p.dominoes)))
