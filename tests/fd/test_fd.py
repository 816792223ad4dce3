"""The constraints, against trying every value."""

import operator
from itertools import islice, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import conde, eq, membero, run, var
from kanren.constraints import neq

from pips_logic import fd

X, Y, Z = VARIABLES = var("x"), var("y"), var("z")
HALF = fd.Function([0, 0, 1, 1])
NOTHING = 3


def one_is_something(a, b, y):
    return (a == NOTHING and b in range(3) and y == b) or (
        b == NOTHING and a in range(3) and y == a // 2
    )


def same_halves(*items):
    halves, n = [item // 2 for item in items], len(items) // 2
    return set(items) <= set(range(4)) and sorted(halves[:n]) == sorted(halves[n:])


# The number of arguments, the goal, and what it means.
MEANINGS = {
    "less": (2, fd.less, operator.lt),
    "equal": (2, fd.equal, operator.eq),
    "eq": (2, eq, operator.eq),
    "different": (3, lambda *xs: fd.different(xs), lambda *xs: len(set(xs)) == 3),
    "total": (3, lambda a, b, t: fd.total([a, b], t), lambda a, b, t: a + b == t),
    "within": (1, lambda a: fd.within(a, [-2, 0, 1, 3]), lambda a: a in (-2, 0, 1, 3)),
    "membero": (1, lambda a: membero(a, (2, "two", 0, 9)), lambda a: a in (2, 0, 9)),
    "conde": (2, lambda a, b: conde([fd.less(a, b)], [fd.less(b, a)]), operator.ne),
    "maps": (2, lambda a, b: fd.maps(HALF, a, b), lambda a, b: a in range(4) and b == a // 2),
    "exactly_one": (
        3,
        lambda a, b, y: fd.exactly_one(
            [(fd.Function([0, 0, 1]), a), (fd.Function(range(3)), b)], y, NOTHING
        ),
        one_is_something,
    ),
    "same_items": (4, lambda *xs: fd.same_items(xs[:2], xs[2:], HALF), same_halves),
}


@st.composite
def statements(draw):
    name = draw(st.sampled_from(sorted(MEANINGS)))
    terms = st.sampled_from([*VARIABLES * 3, -1, 0, 1, 2, 3])
    return name, [draw(terms) for _ in range(MEANINGS[name][0])]


@settings(max_examples=100)
@given(st.lists(statements(), min_size=1, max_size=3), st.sampled_from([-2, 0]), st.randoms())
def test_goals_in_any_order_give_what_brute_force_gives(stated, low, random):
    values = range(low, 4)
    expected = [
        chosen
        for chosen in product(values, repeat=3)
        for bound in [dict(zip(VARIABLES, chosen, strict=True))]
        if all(MEANINGS[name][2](*[bound.get(x, x) for x in terms]) for name, terms in stated)
    ]
    goals = [MEANINGS[name][1](*terms) for name, terms in stated]
    orders = list(permutations([*goals, fd.all_within(VARIABLES, values), fd.label(VARIABLES)]))
    for order in orders if len(orders) < 30 else random.sample(orders, 8):
        assert sorted(run(0, VARIABLES, *order)) == expected


@given(st.lists(st.sets(st.integers(0, 3), min_size=1, max_size=2), min_size=8, max_size=8))
def test_same_items_of_longer_lists(ranges):
    items = tuple(var() for _ in ranges)
    goals = *map(fd.within, items, ranges), fd.same_items(items[:4], items[4:], HALF)
    expected = [chosen for chosen in product(*map(sorted, ranges)) if same_halves(*chosen)]
    assert sorted(run(0, items, *goals, fd.label(items))) == expected


def test_a_branch_keeps_its_constraints_to_itself():
    branches = conde([fd.less(X, 1)], [fd.less(2, X)], [eq(X, 1)], [eq(Y, Y)])
    found = run(0, X, fd.within(X, range(4)), branches, fd.label([X]))
    assert sorted(found) == [0, 0, 1, 1, 2, 3, 3]


def test_stock_neq_sees_the_values_that_labelling_gives():
    for goals in permutations([neq(X, 1), fd.within(X, range(3)), fd.label([X])]):
        assert sorted(run(0, X, *goals)) == [0, 2]


@pytest.mark.parametrize(("size", "published"), [(4, 2), (6, 4), (7, 40)])
def test_queens(size, published):
    rows, ups, downs = ([var() for _ in range(size)] for _ in range(3))
    diagonals = [fd.total([rows[n], n], ups[n]) for n in range(size)]
    diagonals += [fd.total([rows[n], -n], downs[n]) for n in range(size)]
    goals = fd.all_within(rows, range(size)), *diagonals, *map(fd.different, (rows, ups, downs))
    found = run(0, tuple(rows), *goals, fd.label(rows))
    assert len(found) == len(set(found)) == published


def test_labelling_is_lazy_and_takes_huge_ranges():
    goals = fd.all_within([X, Y], range(-(10**12), 10**12)), fd.total([X, Y], 0), fd.label([X, Y])
    assert [x + y for x, y in islice(run(None, (X, Y), *goals), 3)] == [0, 0, 0]


def test_a_cycle_with_no_range_ends_and_fails_once_it_has_one():
    cycle = fd.less(0, X), fd.less(X, Y), fd.less(Y, X)
    assert len(run(0, True, *cycle)) == 1
    assert run(0, True, *cycle, fd.within(X, range(9))) == ()


def test_a_list_may_come_from_an_earlier_goal():
    assert run(0, Y, eq(X, (1, Y)), fd.total(X, 3)) == (2,)
    assert run(0, Y, eq(X, ("one", Y)), fd.total(X, 3)) == ()


def test_lists_of_none_and_of_one():
    assert run(0, (X, Y), fd.total([], X), fd.total([4], Y), fd.different([]), fd.label([])) == (
        (0, 4),
    )
    assert run(0, X, fd.within(X, [])) == ()


@pytest.mark.parametrize("bad", ["1", 1.0, True, None, [1]])
def test_what_is_no_integer_fails_through_a_variable_and_raises_when_written(bad):
    for goals in permutations([eq(X, bad), fd.less(X, 5)]):
        assert run(0, True, *goals) == ()
    with pytest.raises(TypeError, match="an integer or a variable"):
        run(0, True, fd.less(bad, 5))
