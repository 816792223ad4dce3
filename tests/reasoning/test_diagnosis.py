from itertools import product

import pytest
from hypothesis import assume, given, settings

from pips_logic import Puzzle, diagnose, formats, load, solve
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS
from tests.reasoning.support import OPEN_FIELD, board
from tests.strategies import puzzles
from tests.support import ROOT, SAMPLE


def only(p, kept):
    regions = [r if i in kept else ("empty", None, r.cells) for i, r in enumerate(p.regions)]
    return Puzzle(regions, p.dominoes)


def identity(p):
    return p.regions, tuple(sorted(tuple(sorted(domino)) for domino in p.dominoes))


def one_slip_away(p):
    for index, side, pips in product(range(len(p.dominoes)), (0, 1), PIPS):
        tray = [list(domino) for domino in p.dominoes]
        tray[index][side] = pips
        yield Puzzle(p.regions, tray)
    for index, (kind, target, cells) in enumerate(p.regions):
        for other in KINDS:
            targets = range(6 * len(cells) + 1 + (other == "less"))
            if other not in KINDS_WITH_TARGET:
                targets = [None]
            elif other != kind and target is not None:
                targets = [target]
            for new in targets:
                regions = [*p.regions[:index], (other, new, cells), *p.regions[index + 1 :]]
                yield Puzzle(regions, p.dominoes)


@settings(max_examples=60)
@given(puzzles())
def test_the_conflict_is_minimal_and_every_repair_is_listed_once(p):
    assume(solve(p) is None)
    found = diagnose(p)
    assert solve(only(p, found.regions)) is None
    assert all(solve(only(p, set(found.regions) - {index})) for index in found.regions)
    listed = [identity(repair) for repair in found.repairs]
    assert len(listed) == len(set(listed)) == len(found.suggestions)
    assert set(listed) == {identity(near) for near in one_slip_away(p) if solve(near)}


def test_the_sample_slip_is_among_the_first_suggestions():
    found = diagnose(load(ROOT / "examples" / "one-slip.txt")[0])
    assert "Did you mean 2-4 for 2-5?" in found.suggestions[:3]
    assert found.message.startswith("The rules of regions C (total 4), E (total more than 8) and F")


@pytest.mark.parametrize(
    ("typed", "reason", "cells"),
    [
        ("A.***;A: 1;dominoes: 1-2 3-4", "cell A with no partner", 1),
        ("AAA.BBB;A: 1;B: 2;dominoes: 1-2 3-4 5-6", "a closed area of three cells, an odd", 3),
        ("ABC;.*.;A: 1;B: 2;C: 3;dominoes: 1-2 3-4", "with only one neighbour between them", 2),
    ],
)
def test_a_shape_that_cannot_be_tiled_is_pointed_out(typed, reason, cells):
    found = diagnose(board(typed))
    assert reason in found.message
    assert (len(found.cells), found.regions, found.repairs) == (cells, (), ())


def test_a_solvable_puzzle_needs_no_repair():
    assert diagnose(SAMPLE) == ("This puzzle has a solution.", (), (), (), ())


def test_the_time_limit_is_kept():
    with pytest.raises(TimeoutError):
        diagnose(OPEN_FIELD, timeout=0)


def test_a_row_that_lost_its_gap_is_pointed_out():
    text = formats.dumps([SAMPLE], "text")
    [slipped] = formats.parse(text.replace("A.BD", "ABD"))
    [mistyped] = formats.parse(text.replace("2-4", "2-5"))
    assert "Region D is in pieces" in diagnose(slipped).message
    assert "pieces" not in diagnose(mistyped).message
