import dataclasses
import datetime
import pickle

import pytest

from pips_logic import Puzzle, PuzzleError, Region, check, completions, count, facts, solve
from pips_logic.core.model import as_date
from pips_logic.reasoning import diagnose, explain, grade, hint
from tests.support import SAMPLE, SAMPLE_SOLUTION

PAIR = [(0, 0), (0, 1)]


def test_lists_and_tuples_give_the_same_hashable_value():
    from_lists = Puzzle([["sum", 3, [[0, 0], [0, 1]]]], [[1, 2]])
    assert {from_lists} == {Puzzle((Region("sum", 3, tuple(PAIR)),), ((1, 2),))}


def test_a_puzzle_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        SAMPLE.dominoes = ()


def test_repr_and_pickle_rebuild_a_puzzle_whole():
    p = dataclasses.replace(
        SAMPLE, solution=SAMPLE_SOLUTION, date=20250102, difficulty="easy", constructor="pips-logic"
    )
    p = dataclasses.replace(p, name="Four\x1bseasons")
    assert p.title.startswith("Four") and p.title.endswith("seasons, 2025-01-02 easy")
    assert p.title.isprintable()
    for copy in (eval(repr(p)), pickle.loads(pickle.dumps(p))):
        assert vars(copy) == vars(p)


@pytest.mark.parametrize(
    "date", [20250102, "20250102", "2025-01-02", datetime.datetime(2025, 1, 2, 9, 30)]
)
def test_each_spelling_of_a_date(date):
    assert as_date(date) == datetime.date(2025, 1, 2)


@pytest.mark.parametrize(
    "date", [20250230, "2025-W01-1", "01/02/2025", True, 10**5000, 2025.0], ids=type
)
def test_what_is_no_date(date):
    with pytest.raises(PuzzleError):
        as_date(date)


@pytest.mark.parametrize(
    ("regions", "dominoes", "cause"),
    [
        ([], [], "no regions"),
        (None, [], "must be a list"),
        ([("sum", 3)], [(1, 2)], r"region 1 must be \(kind, target, cells\)"),
        ([("odd", None, PAIR)], [(1, 2)], "region 1 has the rule 'odd'"),
        ([("sum", None, PAIR)], [(1, 2)], "needs a whole number"),
        ([("sum", True, PAIR)], [(1, 2)], "needs a whole number"),
        ([("less", -1, PAIR)], [(1, 2)], "needs a whole number"),
        ([("equals", 3, PAIR)], [(1, 2)], "takes no target"),
        ([("empty", None, [])], [(1, 2)], "region 1 has no cells"),
        ([("empty", None, [(0, 0), (0, -1)])], [(1, 2)], "from 0 to 99"),
        ([("empty", None, [(0, 0), (100, 0)])], [(1, 2)], "within 100 by 100"),
        ([("empty", None, [(0, 0), (2**64, 1)])], [(1, 2)], "within 100 by 100"),
        ([("sum", 2**64 + 3, PAIR)], [(1, 2)], "needs a whole number"),
        ([("empty", None, PAIR)], [(2**64 + 1, 2)], "domino 1 needs two pips"),
        ([("empty", None, "ab")], [(1, 2)], "cells in region 1 must be a list"),
        ([("empty", None, PAIR * 201)], [(1, 2)], "cells in region 1 is too long"),
        ([("empty", None, [(0, 0), (0, 0)])], [(1, 2)], "row 1, column 1 twice"),
        ([("empty", None, PAIR)] * 2, [(1, 2)] * 2, "in regions 1 and 2"),
        ([("empty", None, PAIR)], [(7, 2)], "7-2, but pips run from 0 to 6"),
        ([("empty", None, PAIR)], [(1.0, 2)], "domino 1 needs two pips"),
        ([("empty", None, PAIR)], [], "2 cells need 1 domino, and 0 are listed"),
        ([("empty", None, PAIR[:1])], [(1, 2)], "an odd number"),
        ([("empty", None, PAIR)], [(1, 2)] * 201, "the limit is 200 dominoes"),
    ],
)
def test_bad_input_names_its_cause(regions, dominoes, cause):
    with pytest.raises(PuzzleError, match=cause):
        Puzzle(regions, dominoes)


@pytest.mark.parametrize("count", [2, 52, 54, 400])
def test_every_region_with_a_rule_has_a_label_of_its_own(count):
    p = Puzzle([("sum", 0, [divmod(n, 20)]) for n in range(count)], [(0, 0)] * (count // 2))
    assert len(set(p.labels)) == count


@pytest.mark.parametrize("mistake", [None, "board.txt", [SAMPLE]])
@pytest.mark.parametrize(
    "call",
    [
        solve,
        count,
        diagnose,
        explain,
        grade,
        hint,
        lambda p: solve(p, engine="relational"),
        lambda p: check(p, SAMPLE_SOLUTION),
        lambda p: completions(p, None),
        lambda p: facts.add([p]),
    ],
)
def test_what_is_not_a_puzzle_is_refused_in_words(call, mistake):
    with pytest.raises(PuzzleError, match="a Puzzle is needed"):
        call(mistake)
