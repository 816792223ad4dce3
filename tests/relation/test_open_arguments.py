"""Any argument of the relation may be open, and the order of goals never changes the answers."""

from itertools import permutations, product

import pytest
from cons import cons
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import eq, membero, run, var

from pips_logic import Puzzle, PuzzleError, check, facts, fd, pips_solution
from pips_logic.core.grid import connected_parts
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, holds
from tests.strategies import puzzles
from tests.support import SAMPLE, SAMPLE_SOLUTION, brute_force, read_large

S, X, Y, K, T = (var() for _ in range(5))
PAIR = ((0, 0), (0, 1))


def true_rules(pips):
    targets = range(6 * len(pips) + 2)
    rules = [(k, t) for k in KINDS for t in (targets if k in KINDS_WITH_TARGET else [None])]
    return [rule for rule in rules if holds(*rule, pips)]


def partitions(items):
    if not items:
        yield []
        return
    for parts in partitions(items[1:]):
        yield [(items[0],), *parts]
        for n, part in enumerate(parts):
            yield [(items[0], *part), *parts[:n], *parts[n + 1 :]]


def same_answers(found, expected):
    return sorted(map(repr, found)) == sorted(map(repr, expected))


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


def test_open_regions_are_each_connected_way_with_each_true_rule():
    placement = [PAIR, ((1, 0), (1, 1))]
    pips = {(0, 0): 6, (0, 1): 6, (1, 0): 5, (1, 1): 6}
    drawn = ("sum", 6, ((0, 0),))
    expected = [
        tuple((*rule, part) for rule, part in zip(rules, sorted(parts), strict=True))
        for parts in partitions(sorted(pips)[1:])
        if all(len(connected_parts(part)) == 1 for part in parts)
        for rules in product(*(true_rules([pips[c] for c in part]) for part in sorted(parts)))
    ]
    found = run(0, X, pips_solution(cons(drawn, X), [(6, 6), (5, 6)], placement))
    assert same_answers(found, expected)


def test_open_regions_come_lazily():
    found = run(20, X, pips_solution(X, SAMPLE.dominoes, SAMPLE_SOLUTION))
    assert len(set(found)) == 20
    for regions in found:
        assert check(Puzzle(regions, SAMPLE.dominoes), SAMPLE_SOLUTION) == []


def test_a_region_may_have_a_rule_and_open_cells():
    goal = pips_solution([("sum", 1, X), (K, None, Y)], [(1, 2)], [PAIR])
    assert set(run(0, (X, Y), goal)) == {(((0, 0),), ((0, 1),))}


def test_the_rules_of_a_hard_board_find_their_cells():
    [p] = facts.find(20250101, "hard")
    in_reading_order = sorted(p.regions, key=lambda region: min(region.cells))
    regions = [(kind, target, var()) for kind, target, _ in in_reading_order]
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


@settings(max_examples=20)
@given(puzzles(max_dominoes=3, solvable=True), st.data())
def test_every_order_of_goals_gives_what_brute_force_gives(p, data):
    first, second = (data.draw(st.sampled_from(p.cells)) for _ in range(2))
    half, n = var(), data.draw(st.integers(0, 8))
    (_, kept), *rest = p.dominoes
    halves = (7, p.dominoes[0][0], "one")
    own_goal, is_true = data.draw(
        st.sampled_from(
            [
                (fd.less(X, Y), lambda x, y, _: x < y),
                (fd.different([X, Y, half]), lambda *values: len(set(values)) == 3),
                (fd.total([X, half], n), lambda x, _, h: x + h == n),
                (eq(X, half), lambda x, _, h: x == h),
                (membero(Y, (n, -1)), lambda _, y, __: y == n),
                (fd.label([X, Y]), lambda *_: True),
            ]
        )
    )
    expected = [
        (*values, placement)
        for placement in brute_force(p)
        for pips in [p.pips_shown(placement)]
        if is_true(*(values := (pips[first], pips[second], halves[1])))
    ]
    solved = pips_solution(p.regions, [(half, kept), *rest], S, shows=[(first, X), (second, Y)])
    for goals in permutations([solved, own_goal, membero(half, halves)]):
        assert sorted(run(0, (X, Y, half, S), *goals)) == sorted(expected)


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
