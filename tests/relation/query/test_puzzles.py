"""The Pips predicates at the prompt."""

from itertools import permutations
from types import SimpleNamespace

import pytest

from pips_logic import PuzzleError, count, facts, formats
from pips_logic.core import limits
from pips_logic.core.limits import Deadline
from pips_logic.relation.query.running import Search
from tests.cli.running import COUNTLESS
from tests.relation.query.asking import ask, program_of
from tests.support import ROOT

SQUARE = (ROOT / "examples" / "square.pl").read_text()
BOTH = [[[[0, 0], [1, 0]], [[0, 1], [1, 1]]], [[[0, 1], [1, 1]], [[0, 0], [1, 0]]]]
DOUBLE = "[region(sum, 2, [[0,0],[0,1]])], [[1,1]]"


@pytest.mark.parametrize(
    ("placement", "expected"),
    [("_", BOTH), ("nil", BOTH), ("[_, _]", BOTH), ("[(0-1)-_|_]", BOTH[1:]), ("[A, A]", [])],
)
def test_what_a_fact_leaves_open_stays_open(placement, expected):
    program = program_of(SQUARE.replace("  _).", f"  {placement})."))
    found = ask("puzzle(20240101, _, _R, _D, S), pips_solution(_R, _D, S)", program)
    assert sorted(answer["S"] for answer in found) == expected


@pytest.mark.parametrize("pair", ["[{},{}]", "({}-{})", "({},{})"])
def test_pairs_are_taken_in_three_forms(pair):
    def of(a, b):
        return pair.format(a, b)

    fact = f"puzzle(20240101, _, _R, [{of(3, 1)}|_], _)"
    goal = f"pips_solution(_R, [{of(3, 1)}, {of(4, 'H')}], [{of(of(0, 'C'), '_')}, _], _Shows)"
    shows = f"_Shows = [{of(of(0, 0), 4)}]"
    assert ask(f"{fact}, {shows}, {goal}", program_of(SQUARE)) == [{"H": 1, "C": 1}]


@pytest.mark.parametrize("solver", ["pips_solution", "pips_solution_fast"])
@pytest.mark.parametrize(
    "condition", ["S = [[[0,1]|_]]", "member([[0,1],_], S)", "dif(S, [[[0,0],[0,1]]])"]
)
def test_the_order_of_goals_changes_no_answer(solver, condition):
    for goals in permutations([f"{solver}({DOUBLE}, S)", condition]):
        query = ", ".join(["S = [_]", *goals])
        assert ask(query) == [{"S": [[[0, 1], [0, 0]]]}], query


@pytest.mark.parametrize("regions", ["R", "[X]", "[region(sum, N, Cs)|T]"])
def test_open_regions_come_back_as_regions(regions):
    query = f"once((pips_solution({regions}, [1-1], [[[0,0],[0,1]]]), {regions} = [region(_,_,C)]))"
    assert [answer["C"] for answer in ask(query)] == [[[0, 0], [0, 1]]]


def test_a_target_may_be_asked_to_be_nil_before_or_after():
    for goals in permutations(["pips_solution([region(K, _T, [0-0, 0-1])], [1-2], _)", "_T = nil"]):
        assert {answer["K"] for answer in ask(", ".join(goals))} == {"empty", "unequal"}


@pytest.mark.parametrize("domino", ["1-2", "2-1"])
def test_the_trace_names_the_cells_that_a_domino_takes(domino):
    lines = []
    board = f"[region(empty, nil, [0-0, 0-1, 1-0, 1-1])], [{domino}, {domino}]"
    search = Search(
        f"P = [[_,C],[_,C]], pips_solution({board}, [P, _])", program_of(), lines.append
    )
    position = search.next_answer(Deadline(None)).fields["P"]
    assert f"  choose domino 1 lies on {str(position).replace(' ', '')}" in lines


def test_a_bad_value_is_an_error_only_where_it_is_written_in_the_call():
    goal = "pips_solution([region(sum, 7, [[0,0],[0,1]])], [{}-1], [[[0,0],_]])"
    assert ask(f"between(5, 9, X), {goal.format('X')}") == [{"X": 6}]
    with pytest.raises(PuzzleError, match="pips run from 0 to 6"):
        ask(goal.format(7))


@pytest.mark.sweep
def test_distinct_solutions_are_those_that_count_finds():
    found = ask("puzzle(_, _, _R, _D, _), aggregate_all(count, distinct_solution(_R, _D, _), N)")
    assert [answer["N"] for answer in found] == [count(p) for p in facts.bundled()]


@pytest.mark.parametrize(
    ("goal", "are_last"),
    [
        ("X = 1, X #< 2, length(L, X), append(L, L, _), findall(Y, member(Y, L), _)", [True]),
        ("puzzle(20250101, easy, R, P, S), draw(R, P, S)", [True]),
        ("member(X, [1, 2]), (Y = 1 ; Y = 2)", [False, False, False, True]),
        ("puzzle(20250101, L, _, _, _)", [False, False, True]),
        ("own(1, X)", [False, True]),
        ("once(own(_, _)), \\+ own(3, _)", [True]),
    ],
)
def test_a_search_knows_when_no_choice_is_left(goal, are_last):
    search, seen = Search(goal, program_of("own(1, a). own(1, b). own(2, c)."), None), []
    while search.next_answer(Deadline(None)):
        seen.append(not search.has_choices)
    assert seen == are_last


@pytest.mark.parametrize(
    "goal", ["puzzle(D, easy, _, _, _)", "puzzle(nil, _, R, P, _), pips_solution_fast(R, P, S)"]
)
def test_waiting_between_answers_does_not_use_up_the_time(goal, monkeypatch):
    def found_with_waits(seconds):
        clock = SimpleNamespace(monotonic=lambda: now)
        monkeypatch.setattr(limits, "time", clock)
        program = program_of(formats.dumps([COUNTLESS], "prolog"))
        search, found, now = Search(goal, program, None), [], 0
        for _ in range(12):
            now += seconds
            found.append(search.next_answer(Deadline(10)))
        return found

    assert found_with_waits(60) == found_with_waits(0)
