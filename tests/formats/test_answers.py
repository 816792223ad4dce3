import json

import pytest

from pips_logic import Puzzle, PuzzleError
from pips_logic.formats.answers import parse_answer
from tests.formats.samples import INPUTS
from tests.support import SAMPLE, SAMPLE_SOLUTION

PIPS = SAMPLE.pips_shown(SAMPLE_SOLUTION)
JSON = json.dumps(SAMPLE_SOLUTION)


@pytest.mark.parametrize(
    "text",
    [
        (INPUTS / "answers" / "right.json").read_bytes(),
        json.dumps(SAMPLE_SOLUTION, indent=2).encode("utf-16"),
        repr(SAMPLE_SOLUTION),
        f"placement = {JSON}",
        f"# mine\n```json\n{JSON}\n```",
        json.dumps({"status": "unique", "placement": SAMPLE_SOLUTION}),
        json.dumps({"solution": SAMPLE_SOLUTION}),
    ],
)
def test_a_placement(text):
    assert parse_answer(text, SAMPLE) == SAMPLE_SOLUTION


def test_a_placement_may_have_nulls_and_any_length():
    assert parse_answer("[null, [[1, 0], [2, 0]]]", SAMPLE) == (None, ((1, 0), (2, 0)))
    assert parse_answer("[]", SAMPLE) == ()


@pytest.mark.parametrize(
    "text",
    [
        (INPUTS / "answers" / "right-as-pips.txt").read_bytes(),
        "My answer:\r\n\r\n  0 1 1 2\r\n  2 . 1 3\r\n  4 4 5 2\r\n  . 0\r\n",
        "0112\n2 13\n4452\n 0",
        "0 1 1 2\n2   1 3\n4 4 5 2\n  0",
        "# 1\n0 1 1 2 # 4\n2 . 1 3 # row 2\n# 4 4 5 3\n4 4 5 2\n. 0 # #",
        "0112\n213\n4452\n0",
        "0 1 1 2\n2 1 3\n4 4 5 2\n0",
        "0\t1\t1\t2\n2\t\t1\t3\n4\t4\t5\t2\n\t0\t\t\n\t\t\t",
        "0;1;1;2\n2;;1;3\n4;4;5;2\n;0;;",
        "|0|1|1|2|\n|---|---|---|---|\n|2| |1|3|\n|4|4|5|2|\n| |0| | |",
        "```\n0112\n2-13\n4452\n-0--\n```",
        "[[0,1,1,2],[2,null,1,3],[4,4,5,2],[null,0]]",
        "０１１２\n２．１３\n４４５２\n．０",
    ],
)
def test_a_grid_of_pips(text):
    assert parse_answer(text, SAMPLE) == PIPS


@pytest.mark.parametrize(
    "text", ["....\n....\n.4..\n.0..", "----\n?.??\n?4??\n.0", "_\n_\n_ 4\n_ 0"]
)
def test_a_partly_filled_grid(text):
    assert parse_answer(text, SAMPLE) == {(2, 1): 4, (3, 1): 0}


def test_pips_off_the_board_are_left_for_the_checker():
    assert parse_answer("0112\n21.3\n4452\n.0", SAMPLE)[1, 1] == 1


@pytest.mark.parametrize("text", ["1 2\n\n3 4", "1 2\n3 4", ".1.2\n....\n.3.4", "1.2\n3.4"])
def test_rows_and_columns_with_no_cells_may_be_left_out(text):
    cells = [(0, 1), (0, 3), (2, 1), (2, 3)]
    apart = Puzzle([("empty", None, cells)], [(1, 2), (3, 4)])
    assert parse_answer(text, apart) == dict(zip(cells, [1, 2, 3, 4], strict=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0112\n2.17", "line 2: a cell shows 7"),
        ("0112\n2.1O", "line 2: 'O' cannot be"),
        ((INPUTS / "faults" / "grid-nan.csv").read_text(), "'NaN' cannot be in row 1, column 1"),
        ("blank,blank,1,2\n2,,1,3\n4,4,5,2\n,0,,", "line 1: 'blank' cannot be"),
        ("0,1,1,2\n2,,1,3\n4,4,5,12\n,0,,", "line 3: '12' is not a pip"),
        ("0 1 1 2\n2 . 1 3\n4 4 5 2.5\n. 0 . .", "line 3: '2.5' is not a pip"),
        ("[[0,1,1,2],[2,-1,1,3],[4,4,5,2],[-1,0,-1,-1]]", "'-1' is not a pip"),
        ("01²2\n2.13", "line 1: '²'"),
        ("0 1 1 2\n2 # 1 3\n4 4 5 2\n. 0", "line 2: the # in '2 # 1 3' may be a cell"),
        ("0, 1, 1, 2\n2, #, 1, 3", "line 2: the #"),
        ("1: 0 1 1 2\n2: 2 # 1 3", "line 2: the #"),
        ("0 1 1 2\n2 . 1 3\n4 4 5 2\n# 0 # #", "line 4: the #"),
        ("# . . .\n2 . 1 3\n4 4 5 2\n. 0", "line 1: the #"),
        ("#112\n2.13\n4452\n.0", "line 1: the #"),
        ("Just words", "no answer here"),
        (f"My answer\n{JSON}", "line 2: this looks like JSON"),
        ('{"placement": null}', 'no "placement"'),
        ("[null, [[1, 0]]]", "domino 2 of the placement"),
        (JSON[:-5], "cut short"),
        (JSON + "\n" + JSON, "line 2: there is more text"),
        ("1\n" * 400, "too large"),
    ],
)
def test_what_is_no_answer(text, message):
    with pytest.raises(PuzzleError, match=message):
        parse_answer(text, SAMPLE)


def test_pips_typed_over_a_copy_of_the_board():
    assert parse_answer("SO FAR\nABB2\nA.BD\nC4ED\n.0..", SAMPLE) == {
        (0, 3): 2,
        (2, 1): 4,
        (3, 1): 0,
    }


@pytest.mark.parametrize("text", ["0.0,1.0\n2.0,", "[[0.0, 1.0], [2.0, null]]"])
def test_pips_that_were_saved_as_floats(text):
    assert parse_answer(text, SAMPLE) == {(0, 0): 0, (0, 1): 1, (1, 0): 2}
