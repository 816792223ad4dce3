"""Every order of the same goals gives the same answers, or says that too little is known."""

import json
from itertools import islice, permutations, product
from typing import NamedTuple

import pytest
from cons import cons
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import Relation, conde, eq, facts, isvar, membero, run, var
from kanren.goals import appendo

from pips_logic import Puzzle, check, dif, fd, pips_solution, pips_solution_fast, puzzle
from pips_logic.errors import TooLittleKnown
from pips_logic.fd.terms import holds_in, resolved, same
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS
from tests.strategies import puzzles
from tests.support import SAMPLE, SAMPLE_SOLUTION, brute_force

S, TRAY, HALF, KIND, TARGET, SHOWN, REST, X = (var() for _ in range(8))
ROW, COLUMN, ROW_2, COLUMN_2, LAST = (var() for _ in range(5))
FIRST = ((ROW, COLUMN), (ROW_2, COLUMN_2))
PAIR = ((0, 0), (0, 1))


class World(NamedTuple):
    """Values for all that a drawn query may leave open."""

    tray: tuple
    kind: str
    target: int | None
    placement: tuple
    shown: int


def as_lists(value):
    return json.loads(json.dumps(value))


def as_tuples(value):
    return tuple(map(as_tuples, value)) if isinstance(value, list | tuple) else value


def relation_of(*rows):
    facts(relation := Relation(), *rows)
    return relation


def answers_in_each_order(term, *goals):
    """The sorted answers of each order that runs. At least one does."""
    results = []
    for order in permutations(goals):
        try:
            results.append(sorted(map(as_tuples, run(0, term, *order)), key=repr))
        except TooLittleKnown:
            continue
    assert results
    return results


def assert_in_each_order(expected, term, *goals):
    for found in answers_in_each_order(term, *goals):
        assert found == sorted(expected, key=repr)


def own_goals(p, some, n):
    """Goals that a user might add, each with what it says of a world. `some` is one that holds."""
    (cell, _), last = some.placement[0], some.placement[-1]
    return [
        (eq(S, list(some.placement)), lambda w: w.placement == some.placement),
        (dif(S, as_lists(some.placement)), lambda w: w.placement != some.placement),
        (dif(FIRST[0], cell), lambda w: w.placement[0][0] != cell),
        (dif(LAST, list(last)), lambda w: w.placement[-1] != last),
        (membero(LAST, [last, last[::-1], "no"]), lambda w: set(w.placement[-1]) == set(last)),
        (eq(ROW, ROW_2), lambda w: w.placement[0][0][0] == w.placement[0][1][0]),
        (dif(ROW, ROW_2), lambda w: w.placement[0][0][0] != w.placement[0][1][0]),
        (fd.less(COLUMN, COLUMN_2), lambda w: w.placement[0][0][1] < w.placement[0][1][1]),
        (eq(LAST, ((var(), ROW), var())), lambda w: w.placement[-1][0][1] == w.placement[0][0][0]),
        (fd.equal(ROW, SHOWN), lambda w: w.placement[0][0][0] == w.shown),
        (fd.total([SHOWN, HALF, HALF], n), lambda w: w.shown + 2 * w.tray[0][0] == n),
        (fd.different([SHOWN, HALF, 2]), lambda w: len({w.shown, w.tray[0][0], 2}) == 3),
        (fd.within(COLUMN, [0, 2]), lambda w: w.placement[0][0][1] in (0, 2)),
        (fd.label([SHOWN, COLUMN]), lambda w: True),
        (eq(SHOWN, HALF), lambda w: w.shown == w.tray[0][0]),
        (dif((KIND, TARGET), ("sum", n)), lambda w: (w.kind, w.target) != ("sum", n)),
        (dif(KIND, some.kind), lambda w: w.kind != some.kind),
        (appendo([some.tray[0]], REST, TRAY), lambda w: w.tray[0] == some.tray[0]),
        (conde([fd.less(SHOWN, 2)], [fd.less(4, SHOWN)]), lambda w: not 2 <= w.shown <= 4),
        (
            relation_of((some.shown, cell[0]), (n, 9), ("no", 0))(SHOWN, ROW),
            lambda w: (w.shown, w.placement[0][0][0]) == (some.shown, cell[0]),
        ),
    ]


@pytest.mark.sweep
@settings(max_examples=60)
@given(st.sets(st.sampled_from(["half", "kind", "target"]), max_size=2), st.data())
def test_every_order_of_goals_gives_what_brute_force_gives(opened, data):
    p = data.draw(puzzles(max_dominoes=3 - len(opened), solvable=True))
    is_fast = not opened and data.draw(st.booleans())
    (kind, target, cells), *regions = p.regions
    (half, kept), *dominoes = p.dominoes
    cell = data.draw(st.sampled_from(p.cells))
    targets = (
        list(dict.fromkeys([target, None, 3, 40, 10**6, -1])) if "target" in opened else [target]
    )
    worlds = [
        World(tray, its_kind, its_target, placement, q.pips_shown(placement)[cell])
        for its_half in (PIPS if "half" in opened else [half])
        for its_kind, its_target in product(KINDS if "kind" in opened else [kind], targets)
        if (its_kind in KINDS_WITH_TARGET) == (its_target is not None)
        if its_target not in (10**6, -1)
        for tray in [((its_half, kept), *dominoes)]
        for q in [Puzzle([(its_kind, its_target, cells), *regions], tray)]
        for placement in brute_force(q)
    ]
    board = [(KIND, TARGET, cells), *regions]
    positions = [FIRST, *(var() for _ in dominoes)]
    givens = [(HALF, half, "half"), (KIND, kind, "kind")]
    # What is not open is given by a goal too, so that it may come before or after the others.
    pairs = [(x, value) for x, value, name in givens if name not in opened]
    pairs += [(TRAY, [(HALF, kept), *dominoes]), (S, positions), (LAST, positions[-1])]
    shapes = conde([*(eq(x, value) for x, value in pairs), membero(TARGET, targets)])
    if is_fast:
        worlds = [w._replace(shown=half) for w in worlds]
        solved = conde([pips_solution_fast(p.regions, p.dominoes, S), eq(SHOWN, half)])
    else:
        tray = TRAY if (opened, dominoes) == ({"half"}, []) else [(HALF, kept), *dominoes]
        rule = [KIND if "kind" in opened else kind, TARGET if "target" in opened else target]
        board[0] = (*rule, cells)
        solved = pips_solution(board, tray, S, shows=[(cell, SHOWN)])

    offered = own_goals(p, data.draw(st.sampled_from(worlds)), data.draw(st.integers(0, 8)))
    chosen = data.draw(st.lists(st.sampled_from(range(len(offered))), max_size=2, unique=True))
    expected = [tuple(w) for w in worlds if all(offered[n][1](w) for n in chosen)]
    goals = [offered[n][0] for n in chosen]
    assert_in_each_order(expected, (TRAY, KIND, TARGET, S, SHOWN), shapes, solved, *goals)


def generalised(term, random, variables):
    """The term with some parts and tails left open. Equal parts may share a variable."""
    if random.random() < 0.12:
        return variables.setdefault((term, random.random() < 0.7), var())
    if not isinstance(term, tuple):
        return term
    parts = [generalised(part, random, variables) for part in term]
    if parts and random.random() < 0.12:
        return cons(*parts[: random.randint(1, len(parts))], var())
    return random.choice([list, tuple])(parts)


@pytest.mark.sweep
@settings(max_examples=80)
@given(puzzles(max_dominoes=2, solvable=True), st.randoms(use_true_random=True))
def test_whatever_is_left_open_a_true_world_comes_once_and_no_false_one_does(p, random):
    placement, cell = random.choice(brute_force(p)), random.choice(p.cells)
    shows = ((cell, p.pips_shown(placement)[cell]),)
    world = as_tuples([p.regions, p.dominoes, placement, shows])
    variables = {}
    pattern = [generalised(part, random, variables) for part in world]
    try:
        states = list(islice(pips_solution(*pattern)({}), 300))
    except TooLittleKnown:
        return
    if len(states) < 300:
        assert sum(holds_in(state, same(pattern, world)) for state in states) == 1
    for regions, tray, placed, [(cell, pips)] in (resolved(pattern, state) for state in states):
        q = Puzzle([(k, 99 if isvar(t) else t, cells) for k, t, cells in regions], tray)
        assert not check(q, placed) and q.pips_shown(placed)[cell] == pips


@pytest.mark.parametrize("solves", [pips_solution, pips_solution_fast])
def test_what_only_looks_like_a_list_is_none_in_any_order(solves):
    board = [("empty", None, PAIR)]
    assert_in_each_order([], S, solves(board, [(1, 2)], S), eq(S, cons(X, REST)), eq(REST, None))
    assert_in_each_order([], X, solves([("empty", None, X)], [(1, 2)], [PAIR]), eq(X, set(PAIR)))
    assert run(0, X, solves(board, X, X)) == ()


@pytest.mark.parametrize("solves", [pips_solution, pips_solution_fast])
def test_a_double_is_accepted_either_way_round(solves):
    turned = [*SAMPLE_SOLUTION[:3], SAMPLE_SOLUTION[3][::-1], *SAMPLE_SOLUTION[4:]]
    known = membero(S, [SAMPLE_SOLUTION, turned])
    solved = solves(SAMPLE.regions, SAMPLE.dominoes, S)
    assert_in_each_order([SAMPLE_SOLUTION, tuple(turned)], S, solved, known)


def test_an_open_target_of_less_ends_with_one_that_stays_open():
    solved = pips_solution([("less", TARGET, PAIR)], [(5, 6)], [PAIR])
    assert run(0, TARGET, solved) == (12, 13, TARGET)
    targets = membero(TARGET, [11, 13, 14, 20, 999_999, 1_000_000, "big"])
    assert_in_each_order([13, 14, 20, 999_999], TARGET, solved, targets)


def test_open_regions_match_in_any_order_and_in_pieces():
    row = [PAIR, ((0, 2), (0, 3))]
    regions = [("sum", 5, ((0, 3), (0, 0))), ("sum", 5, ((0, 2), (0, 1)))]
    shaped = [("sum", 5, var()), ("sum", 5, var())]
    solved = pips_solution(shaped, [(1, 2), (3, 4)], row)
    assert_in_each_order([True], True, solved, eq(shaped, regions))
    regions = [("greater", 1, [(0, 1)]), ("less", 50, [(0, 0)])]
    assert_in_each_order([True], True, pips_solution(X, [(1, 2)], [PAIR]), eq(X, regions))


@pytest.mark.parametrize("kind", [list, tuple])
def test_appendo_takes_an_open_tray_apart(kind):
    regions = [("sum", n, [(0, n)]) for n in range(4)]
    solved = pips_solution(regions, TRAY, [PAIR, ((0, 2), (0, 3))])
    assert_in_each_order([((2, 3),)], REST, solved, appendo(kind([kind([0, 1])]), REST, TRAY))
    assert_in_each_order([((2, 3),)], REST, solved, eq(cons(kind([0, 1]), REST), TRAY))


@pytest.mark.sweep
def test_constraints_work_on_dates():
    dated = puzzle(X, "easy", var(), var(), var())
    assert_in_each_order([20250101, 20250102], X, dated, fd.less(X, 20250103))
    days = membero(X, [20250101, 20250102, "2025-01-03", 20251301])
    assert_in_each_order([20250102], X, dated, days, dif(X, 20250101))
