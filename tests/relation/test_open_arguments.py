"""Any argument of the relation may be open."""

from itertools import pairwise, permutations, product

import pytest
from cons import cons
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import eq, isvar, run, var

from pips_logic import Puzzle, PuzzleError, check, facts, fd, pips_solution
from pips_logic.core.grid import connected_parts
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, holds
from tests.strategies import puzzles
from tests.support import SAMPLE, SAMPLE_SOLUTION, brute_force, read_large

S, X, Y, K, T = (var() for _ in range(5))
PAIR = ((0, 0), (0, 1))


def true_rules(pips):
    """A target of "open" stands for the answer that leaves that of `less` open."""
    targets = range(6 * len(pips) + 2)
    rules = [(k, t) for k in KINDS for t in (targets if k in KINDS_WITH_TARGET else [None])]
    return [*(rule for rule in rules if holds(*rule, pips)), ("less", "open")]


def every_cut(cells):
    """Each list of lists that has each of the cells once."""
    for order in permutations(cells):
        for breaks in product([False, True], repeat=len(cells) - 1):
            starts = [0, *(n for n, is_break in enumerate(breaks, 1) if is_break), len(cells)]
            yield [order[start:end] for start, end in pairwise(starts)]


def is_tidy(parts):
    return parts == sorted(parts) and all(connected_parts(x) == [list(x)] for x in parts)


def closed(term):
    return tuple(map(closed, term)) if isinstance(term, tuple) else "open" if isvar(term) else term


def same_answers(found, expected):
    return sorted(map(repr, closed(tuple(found)))) == sorted(map(repr, expected))


@settings(max_examples=25)
@given(puzzles(max_dominoes=2), st.sampled_from([K, *KINDS]))
def test_an_open_kind_or_target_is_each_that_holds(p, kind):
    (_, _, cells), *others = p.regions
    expected = [
        (*rule, placement)
        for placement in brute_force(Puzzle([("empty", None, cells), *others], p.dominoes))
        for rule in true_rules([p.pips_shown(placement)[cell] for cell in cells])
        if kind in (K, rule[0])
    ]
    goal = pips_solution([(kind, T, cells), *others], p.dominoes, S)
    assert same_answers(run(0, (kind, T, S), goal), expected)


def test_an_open_kind_suits_a_known_target():
    for target, kinds in [(None, {"empty", "unequal"}), (3, {"sum"}), (99, {"less"})]:
        assert set(run(0, K, pips_solution([(K, target, PAIR)], [(1, 2)], [PAIR]))) == kinds


def test_open_regions_are_each_list_that_holds_with_the_tidy_ones_first():
    pips = {(0, 1): 6, (1, 0): 5}
    drawn = ("sum", 12, ((0, 0), (1, 1)))
    expected = [
        tuple((*rule, part) for rule, part in zip(rules, parts, strict=True))
        for parts in every_cut(pips)
        for rules in product(*(true_rules([pips[c] for c in part]) for part in parts))
    ]
    goal = pips_solution(cons(drawn, X), [(6, 6), (5, 6)], [PAIR, ((1, 0), (1, 1))])
    found = run(0, X, goal)
    assert same_answers(found, expected)
    tidy = [is_tidy([cells for _, _, cells in regions]) for regions in found]
    assert tidy == sorted(tidy, reverse=True) and any(tidy)


@settings(max_examples=30)
@given(puzzles(max_dominoes=2, solvable=True), st.data())
def test_rules_find_each_list_of_cells_that_keeps_them(p, data):
    placement = brute_force(p)[0]
    pips = p.pips_shown(placement)
    patterns = [var(), cons(p.cells[-1], var()), (var(), (var(), 1)), (var(),)]
    rules = data.draw(st.permutations([region[:2] for region in p.regions]))
    lists = (data.draw(st.sampled_from(patterns)), *(var() for _ in rules[1:]))
    expected = [
        tuple(parts)
        for parts in every_cut(p.cells)
        if len(parts) == len(rules) and run(1, True, eq(lists[0], parts[0]))
        if all(holds(*rule, [pips[c] for c in x]) for rule, x in zip(rules, parts, strict=True))
    ]
    regions = [(*rule, cells) for rule, cells in zip(rules, lists, strict=True)]
    assert same_answers(run(0, lists, pips_solution(regions, p.dominoes, placement)), expected)


@pytest.mark.parametrize(
    "rules",
    [
        [("sum", 999, var())],
        [("greater", 200, var())],
        [("less", 0, var())],
        [("unequal", None, [var() for _ in range(8)])],
        [("sum", 150, var()), ("greater", 150, var())],
        [("empty", None, cons((99, 99), var()))],
    ],
    ids=lambda rules: rules[0][0],
)
def test_an_open_region_beside_a_rule_that_cannot_hold_fails_at_once(rules):
    [p] = facts.find(20250101, "hard")
    for regions in ([X, *rules], cons(*rules, X)):
        assert run(1, X, pips_solution(regions, p.dominoes, p.solution, timeout=20)) == ()


def test_a_rule_that_no_tray_can_keep_fails_before_trays_are_tried():
    goal = pips_solution([X, ("sum", 999, var())], Y, SAMPLE_SOLUTION, timeout=20)
    assert run(1, X, goal) == ()


def test_open_regions_come_lazily():
    found = run(20, X, pips_solution(X, SAMPLE.dominoes, SAMPLE_SOLUTION))
    assert len(set(found)) == 20
    for regions in found:
        assert check(Puzzle(regions, SAMPLE.dominoes), SAMPLE_SOLUTION) == []


def test_a_region_may_have_a_rule_and_open_cells():
    goal = pips_solution([("sum", 1, X), (K, None, Y)], [(1, 2)], [PAIR])
    assert set(run(0, (X, Y), goal)) == {(((0, 0),), ((0, 1),))}


@pytest.mark.sweep
@pytest.mark.parametrize("backwards", [False, True])
def test_the_rules_of_a_hard_board_find_their_cells(backwards):
    [p] = facts.find(20250101, "hard")
    in_order = sorted(p.regions, key=lambda region: min(region.cells), reverse=backwards)
    regions = [(kind, target, var()) for kind, target, _ in in_order]
    [found] = run(1, regions, pips_solution(regions, p.dominoes, p.solution))
    assert check(Puzzle(found, p.dominoes), p.solution) == []


def test_the_tail_of_the_tray_is_as_long_as_the_board_needs():
    regions = [("sum", 2, PAIR), ("equals", None, [(1, 0), (1, 1)])]
    expected = [
        ((last,), placement)
        for last in product(range(7), repeat=2)
        for placement in brute_force(Puzzle(regions, [(1, 1), last]))
    ]
    assert same_answers(run(0, (X, S), pips_solution(regions, cons((1, 1), X), S)), expected)


def test_shows_finds_the_cells_that_show_a_value():
    found = run(0, X, pips_solution(SAMPLE.regions, SAMPLE.dominoes, SAMPLE_SOLUTION, [(X, 2)]))
    pips = SAMPLE.pips_shown(SAMPLE_SOLUTION)
    assert sorted(found) == [cell for cell in SAMPLE.cells if pips[cell] == 2]


def test_a_users_constraint_prunes_the_search(data):
    p = read_large(28)[0]
    events = []
    solved = pips_solution(p.regions, p.dominoes, S, shows=[(p.cells[0], X), (p.cells[-1], Y)])
    watching = fd.observed(lambda event, *_: events.append(event))
    assert run(1, S, watching, fd.total([X, Y], 13), solved) == ()
    assert "try" not in events


@pytest.mark.parametrize(
    ("arguments", "bad"),
    [
        (lambda x: ([("empty", None, PAIR)], [(x, 1)], S), 7),
        (lambda x: ([("empty", None, PAIR)], [(x, 1)], S), True),
        (lambda x: ([("greater", x, PAIR)], [(1, 1)], S), -1),
        (lambda x: ([("equals", x, PAIR)], [(1, 1)], S), 2),
        (lambda x: ([(x, None, PAIR)], [(1, 1)], S), "odd"),
        (lambda x: ([(x, None, Y)], [(1, 1)], [PAIR]), "odd"),
        (lambda x: ([("sum", x, Y)], [(1, 1)], [PAIR]), -1),
        (lambda x: ([("empty", None, PAIR)], x, S), [(1, 1), (2, 2)]),
        (lambda x: ([("empty", None, PAIR)], [(1, 1)], S, [((0, 0), x)]), 7),
        (lambda x: ([("empty", None, PAIR)], [(1, 1)], S, [(x, 1)]), (5, 5)),
    ],
)
def test_a_bad_value_fails_through_a_variable_and_raises_when_written(arguments, bad):
    assert run(0, S, eq(X, bad), pips_solution(*arguments(X))) == ()
    with pytest.raises(PuzzleError):
        run(0, S, pips_solution(*arguments(bad)))


def test_a_board_on_which_no_domino_fits_has_no_answers():
    for cells in ([(0, 0), (2, 2)], [(0, 0), (0, 1), (2, 2), (4, 4)]):
        assert run(0, S, pips_solution([("empty", None, cells)], X, S)) == ()
