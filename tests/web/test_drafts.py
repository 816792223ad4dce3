from hypothesis import given

from pips_logic import formats
from pips_logic.web.calls import draft_of, sketch
from tests.strategies import puzzles
from tests.support import SAMPLE
from tests.web.support import BOARD

DRAFT = {
    "grid": [list("ABB*"), list("A.BD"), list("CEED"), list(".F..")],
    "rules": {"A": "<3", "B": "=", "C": "4", "D": "!=", "E": ">8", "F": "0"},
    "halves": [0, 4, 2, 4, 0, 1, 1, 1, 2, 3, 5, 2],
}


def test_the_draft_of_a_puzzle():
    assert draft_of(SAMPLE) == DRAFT


@given(puzzles(max_dominoes=6))
def test_the_sketch_of_a_finished_board_is_its_draft(p):
    text = formats.dumps([p], "text")
    assert sketch(text)["draft"] == draft_of(formats.parse(text)[0])


def test_the_grid_stays_in_the_preview_at_every_keystroke_after_it():
    for length in range(BOARD.index("\n\n"), len(BOARD)):
        assert sketch(BOARD[:length])["draft"]["grid"] == DRAFT["grid"], BOARD[:length]


def test_a_bad_line_costs_only_itself():
    draft = sketch(BOARD.replace("B: =", "B: odd\nK: 3").replace("1-1", "7-1") + " 3-")["draft"]
    assert sorted(draft["rules"]) == list("ACDEF")
    assert draft["halves"] == [0, 4, 2, 4, 0, 1, 2, 3, 5, 2]


def test_a_rule_finds_its_region_in_either_case():
    assert sketch("aab\n\nA: 3")["draft"]["rules"] == {"a": "3"}


def test_there_is_no_sketch_without_a_grid():
    assert [sketch(text)["draft"] for text in ("", "...", "dominoes: 1-2", "\0")] == [None] * 4
