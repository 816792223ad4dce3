import random
from itertools import combinations, product

import pytest
from hypothesis import assume, given, settings

from pips_logic import Puzzle, diagnose, formats, load, solve
from pips_logic.reasoning.diagnosis import examine
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS
from tests.reasoning.mistyping import SLIPS, identity, mistyped
from tests.reasoning.support import OPEN_FIELD, board
from tests.strategies import puzzles
from tests.support import ROOT, SAMPLE, brute_force


def only(p, kept):
    regions = [r if i in kept else ("empty", None, r.cells) for i, r in enumerate(p.regions)]
    return Puzzle(regions, p.dominoes)


def one_slip_away(p):
    for index, first, second in product(range(len(p.dominoes)), PIPS, PIPS):
        yield Puzzle(p.regions, [*p.dominoes[:index], (first, second), *p.dominoes[index + 1 :]])
    for a, b in combinations(p.regions, 2):
        others = [region for region in p.regions if region not in (a, b)]
        yield Puzzle([*others, (*a[:2], b.cells), (*b[:2], a.cells)], p.dominoes)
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


@pytest.mark.sweep
@settings(max_examples=60)
@given(puzzles())
def test_the_conflict_is_minimal_and_every_repair_is_listed_once(p):
    assume(solve(p) is None)
    found = diagnose(p)
    assert solve(only(p, found.regions)) is None
    assert all(solve(only(p, set(found.regions) - {index})) for index in found.regions)
    listed = [identity(repair) for repair in found.repairs]
    assert len(listed) == len(set(found.repairs)) == len(found.suggestions)
    assert all(brute_force(repair) for repair in found.repairs)
    if found.regions:
        assert set(listed) >= {identity(near) for near in one_slip_away(p) if solve(near)}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.sweep
def test_the_true_repair_of_a_real_puzzle_is_listed(archive, slip):
    rng = random.Random(1)
    cases = [(p, typed) for p, _ in archive[::40] if (typed := mistyped(p, slip, rng))]
    assert len(cases) > 5
    for p, typed in cases:
        assert identity(p) in map(identity, diagnose(typed).repairs), p.title


def test_a_cell_in_the_wrong_region_is_named_and_so_is_the_change():
    text = formats.dumps([SAMPLE], "text")
    best = examine(formats.parse(text.replace("CEED", "CCED"))[0]).repairs[0]
    assert identity(best.meant) == identity(SAMPLE)
    assert best[1:] == (
        "Does row 3, column 2 belong to region E?",
        "Row 3, column 2 was in region C, and is now in region E.",
        ((2, 1),),
    )


def test_where_many_repairs_fit_it_says_what_to_compare():
    found = examine(board("AABB;CCDD;A: =;B: =;C: =;D: 20;dominoes: 1-1 2-2 3-3 4-5"))
    assert found.advice == ""
    found = examine(board("AAAAAAABBBBBBB;A: 20;B: 21;dominoes: 0-1 1-2 2-3 3-4 4-5 5-6 0-6"))
    assert "none stands out. Compare with the original: " in found.advice
    assert "the tray" in found.advice and "the rules of A and B" in found.advice


def test_where_no_slip_fits_it_says_so():
    found = diagnose(board("ABCD;A: 6;B: 6;C: 6;D: 6;dominoes: 0-0 1-1"))
    assert not found.repairs and "No single slip explains it. Compare with" in found.message


def test_the_sample_slip_is_among_the_first_suggestions():
    found = diagnose(load(ROOT / "examples" / "one-slip.txt")[0])
    assert "Did you mean 2-4 for 2-5?" in found.suggestions[:3]
    assert found.message.startswith("The rules of regions C (total 4), E (total more than 8) and F")


@pytest.mark.parametrize(
    ("typed", "reason", "cells"),
    [
        ("A.***;A: 1;dominoes: 1-2 3-4", "r1c1 with no partner", 1),
        ("AAA.BBB;A: 1;B: 2;dominoes: 1-2 3-4 5-6", "three cells, an odd number, shut in", 3),
        ("ABC;.*.;A: 1;B: 2;C: 3;dominoes: 1-2 3-4", "with only one neighbour between them", 2),
    ],
)
def test_a_shape_that_cannot_be_tiled_is_pointed_out(typed, reason, cells):
    found = diagnose(board(typed))
    assert reason in found.message
    assert (len(found.cells), found.regions) == (cells, ())
    assert all(brute_force(repair) for repair in found.repairs)


def test_a_solvable_puzzle_needs_no_repair():
    assert diagnose(SAMPLE) == ("This puzzle has a solution.", (), (), (), ())


def test_the_time_limit_is_kept():
    with pytest.raises(TimeoutError):
        diagnose(OPEN_FIELD, timeout=0)


def test_a_row_that_lost_its_gap_is_pointed_out():
    text = formats.dumps([SAMPLE], "text")
    [slipped] = formats.parse(text.replace("A.BD", "ABD"))
    [misread] = formats.parse(text.replace("2-4", "2-5"))
    assert "Region D is in pieces" in diagnose(slipped).message
    assert identity(diagnose(slipped).repairs[0]) == identity(SAMPLE)
    assert "pieces" not in diagnose(misread).message


def test_a_board_that_needs_counting_gets_its_count():
    [p] = load(ROOT / "tests" / "inputs" / "faults" / "pigeonhole-12.txt")
    reason = "The tray has 5 halves showing 0, but regions A, B, C and D each take at most 1"
    assert reason in diagnose(p).message
