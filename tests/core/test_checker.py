import pytest

from pips_logic import Puzzle, PuzzleError, check
from pips_logic.core.checker import check_so_far
from tests.support import SAMPLE, SAMPLE_SOLUTION


def with_first_domino_at(*position):
    return check(SAMPLE, [position, *SAMPLE_SOLUTION[1:]])


def kinds(violations):
    return {violation.kind for violation in violations}


def test_every_stored_solution_of_the_archive_is_valid(archive):
    assert [p.title for p, _ in archive if check(p, p.solution)] == []


def test_every_broken_rule_is_reported_with_its_cells():
    assert with_first_domino_at((2, 1), (3, 1)) == [
        ("rule", "region E totals 5, needs more than 8", ((2, 1), (2, 2))),
        ("rule", "region F totals 4, needs 0", ((3, 1),)),
    ]


def test_misplaced_dominoes():
    assert kinds(with_first_domino_at((3, 1), (3, 2))) == {"off_board", "uncovered"}
    assert {"not_adjacent", "overlap"} <= kinds(with_first_domino_at((3, 1), (2, 2)))
    assert kinds(with_first_domino_at((3, 1), (3, 1))) >= {"not_adjacent", "uncovered"}


def test_the_wrong_number_of_dominoes():
    assert kinds(check(SAMPLE, SAMPLE_SOLUTION[:-1])) == {"domino_count", "uncovered"}
    assert kinds(check(SAMPLE, SAMPLE_SOLUTION + SAMPLE_SOLUTION[:1])) == {"domino_count"}


@pytest.mark.parametrize(
    ("kind", "target", "domino", "complaint"),
    [
        ("equals", None, (1, 2), "shows 1 and 2, needs all equal"),
        ("unequal", None, (2, 2), "repeats 2, needs all different"),
        ("less", 3, (1, 2), "totals 3, needs less than 3"),
        ("greater", 3, (1, 2), "totals 3, needs more than 3"),
    ],
)
def test_each_rule_at_its_boundary(kind, target, domino, complaint):
    pair = ((0, 0), (0, 1))
    [violation] = check(Puzzle([(kind, target, pair)], [domino]), [pair])
    assert violation.message == f"region A {complaint}"


def test_an_unfinished_game_is_blamed_only_for_what_is_already_wrong():
    assert check_so_far(SAMPLE, [SAMPLE_SOLUTION[0], *[None] * 5]) == []
    [violation] = check_so_far(SAMPLE, [((0, 1), (0, 0)), *[None] * 5])
    assert violation.message == "region A totals 4 with 1 cell to go, needs less than 3"


@pytest.mark.parametrize("placement", [None, "abc", [1], [[(0, 0)]], [[(0, 0), (0, True)]]])
def test_what_is_no_placement_is_an_error(placement):
    with pytest.raises(PuzzleError):
        check(SAMPLE, placement)
