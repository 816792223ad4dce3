import re
from itertools import combinations_with_replacement, islice, product

import pytest
from hypothesis import given, settings

from pips_logic import Puzzle, check, count, explain, generate, solutions
from pips_logic.core.copies import givens, is_given
from pips_logic.core.grid import connected_parts
from pips_logic.generator.finishing import NotFinished, finish
from pips_logic.search.narrowing import narrowing_rules
from tests.strategies import puzzles
from tests.support import brute_force, essence, read_large

SQUARE = {(0, 0): 1, (0, 1): 2, (1, 0): 2, (1, 1): 3}


def assert_tightens(original, finished, engine="relational"):
    """Another engine finds one solution, which solves the original, and every change is listed."""
    p = finished.puzzle
    (only,) = islice(solutions(p, engine=engine), 2)
    assert essence(p, only) == essence(p, p.solution)
    assert (p.cells, p.dominoes, check(original, only)) == (original.cells, original.dominoes, [])
    old = {cell: r for r in original.regions if r.kind != "empty" for cell in r.cells}
    new = [r for r in p.regions if r not in original.regions]
    new = [r for r in new if r.kind != "empty" or r.cells[0] in old]
    assert sorted(cell for region in new for cell in region.cells) == list(finished.cells)
    for region in new:
        (was,) = {old.get(cell) for cell in region.cells}
        assert len(connected_parts(region.cells)) <= (len(connected_parts(was.cells)) if was else 1)


def assert_shows_two_pairings(p, error):
    first, second = error.pairings
    assert p.pips_shown(first) == p.pips_shown(second)
    assert sorted(p.pips_shown(first)) == list(error.cells)
    assert not {frozenset(at) for at in first if at} & {frozenset(at) for at in second if at}
    assert error.is_proven and "must change" in str(error)


def tightened(text):
    return finish(text.replace(";", "\n"), seed=0, tighten=True)


@pytest.mark.sweep
@settings(max_examples=60)
@given(puzzles(max_dominoes=4))
def test_it_fails_exactly_where_brute_force_finds_no_pips_that_pair_in_one_way(p):
    shown = [dict(frozenset().union(*found)) for found in {essence(p, s) for s in brute_force(p)}]
    if any(shown.count(pips) == 1 for pips in shown):
        assert_tightens(p, finish(p, seed=0, tighten=True))
        return
    with pytest.raises(NotFinished) as failure:
        finish(p, seed=0, tighten=True)
    assert failure.value.is_proven
    if shown:
        assert_shows_two_pairings(p, failure.value)


@pytest.mark.sweep
def test_every_real_puzzle_that_rules_can_make_unique(archive):
    changes = []
    for p in (p for p, solved in archive if solved > 1):
        try:
            finished = finish(p, seed=0, tighten=True)
        except NotFinished as error:
            assert_shows_two_pairings(p, error)
            shown = [p.pips_shown(solution) for solution in solutions(p)]
            assert all(shown.count(pips) > 1 for pips in shown)
            continue
        assert_tightens(p, finished)
        if len(finished.added) > 1:
            assert all(suggestion.solutions > 1 for suggestion in narrowing_rules(p))
            assert not {"choice", "search"} & {s.technique for s in explain(finished.puzzle)}
        changes.append(len(finished.added))
    assert len(changes) == 82 and sum(changes) < 120


@pytest.mark.sweep
def test_a_board_with_countless_solutions_of_which_the_first_all_have_twins(data):
    p = read_large(28)[0]
    assert_tightens(p, finish(p, seed=0, tighten=True))


@pytest.mark.sweep
def test_a_blank_board_for_the_full_set_does_not_end_as_a_board_of_givens():
    cells = [("empty", None, [cell]) for cell in product(range(7), range(8))]
    blank = Puzzle(cells, combinations_with_replacement(range(7), 2))
    finished = finish(blank, seed=1, tighten=True)
    assert count(finished.puzzle, limit=2) == 1
    assert sum(map(is_given, finished.puzzle.regions)) < len(finished.added) / 2


def test_a_blank_board_that_needs_a_split_gets_one_and_regions_of_several_cells():
    finished = tightened("AA.****;...****;...****;A: 3;1-2 0-0 0-4 4-4 4-6 6-6 5-5")
    assert sum(change.startswith("Split") for change in finished.added) == 1
    assert len(finished.added) <= 6 < len(finished.cells)


def test_a_draft_with_an_open_rule_can_be_proven_impossible():
    with pytest.raises(NotFinished) as failure:
        tightened("AB;CD;A: ?;B: 2;C: 2;D: 3;1-2 2-3")
    assert_shows_two_pairings(Puzzle(givens(SQUARE), [(1, 2), (2, 3)]), failure.value)


@pytest.mark.parametrize(
    ("draft", "changes"),
    [
        ("AB*C;A: <3;B: >0;C: 5;1-2 5-6", ["Tighten [AB] "]),
        ("AABB;A: 3;B: 11;1-2 5-6", ["Split A ", "Split B "]),
        ("AAAB;A: !=;B: 6;1-2 5-6", [r"Split A \(all different\)"]),
        ("AB;A: =;B: !=;1-2", ["Tighten [AB] "]),
        ("AA;A: ?;1-2", ["Split A: total . on r1c1; total . on r1c2"]),
        ("AB;A: 1;B: ?;1-?", ["B: total", r"1-. for 1-\?"]),
        ("AA*B;..*B;A: 3;B: =;1-2 4-4 5-6", ["Split A ", "., a new region on r.c3"]),
    ],
)
def test_each_change_is_listed(draft, changes):
    added = tightened(draft).added
    assert len(added) == len(changes)
    assert all(re.search(*pair) for pair in zip(changes, added, strict=True))


def test_a_rule_on_a_free_cell_is_preferred_to_a_change_in_what_was_drawn():
    _, (change,), cells = tightened("A*BC;A: <3;B: 5;C: 6;1-2 5-6")
    assert "a new region" in change and cells == ((0, 1),)


def test_the_title_the_credit_and_the_labels_are_kept():
    draft = Puzzle(
        [("sum", 3, [(0, 0), (0, 1)])], [(1, 2)], labels=["Q"], constructor="Ada", name="Two"
    )
    p = generate(draft=draft, tighten=True, seed=0)
    assert (p.constructor, p.name, set(p.labels)) == ("Ada", "Two", {"Q", "A"})


def test_running_out_of_time_is_not_called_impossible():
    with pytest.raises(TimeoutError):
        finish("AA\nA: 3\n1-2", tighten=True, timeout=0)
