"""A slip, or anything unclear, is named with its place. It is never read as another puzzle."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import PuzzleError, formats
from tests.formats.samples import GRID, INPUTS, RULES, TRAY, board, complaint

BAD_FILES = {
    "domino-missing.txt": ["12 cells need 6 dominoes, and 5 are listed"],
    "dot-for-a-free-cell.txt": ["3 cells", "2 are listed", "a dot is a gap, and * is a cell"],
    "rule-missing.txt": ["region E has no rule"],
    "rule-twice.txt": ["C has two rules", "line 8", "line 12"],
    "rule-for-no-region.txt": ["K is not on the board", "line 12"],
    "seven-pips.txt": ["7-2", "line 12", "pips run from 0 to 6"],
    "unknown-rule.txt": ["'odd'", "line 7", "(<3)", "(>8)", "!=", "any"],
}


@pytest.mark.parametrize("path", sorted((INPUTS / "bad").iterdir()), ids=lambda path: path.name)
def test_every_bad_file_gets_its_message(path):
    with pytest.raises(PuzzleError) as caught:
        formats.load(path)
    for part in [path.name, *BAD_FILES[path.name]]:
        assert part in str(caught.value)


@pytest.mark.parametrize(
    "rule",
    [
        *["", "all 4", "each 4", "all equal 4", "same 4", "each <3", "not all equal", "!=4"],
        *["not 4", "-4", "4.5", "4,5", "1,000", "2-4", "4 or 5", "4 4", ">3 and <8", "4 (odd)"],
        *["no pips", "4?", "<", "><4", "4 (5)", "= 2 each", "1e1", "9" * 30, "½"],
    ],
)
def test_a_phrase_that_is_not_a_rule_is_refused_by_line(rule):
    assert complaint(board().replace("C: 4", f"C: {rule}")).startswith("line 8: ")


@pytest.mark.parametrize(
    "tray",
    [
        "0-4 2-4 0-1 1-1 2-3 5-",
        "0-4 2-4 0-1 1-1 2-3 5-22",
        "0-4 2-4 0-1 1-1 10-12",
        "0-4 2-4 0-1 1-1 2-3 -5-2",
        "0-4 2 4-0 1-1 1 2-3 5-2",
        "0-4-2-4 0-1 1-1 2-3 5-2",
        "(0,4,2) (4,0,1) (1,1) (2,3) (5,2)",
        "0 4 2, 4 0 1, 1 1 2, 3 5 2",
        "4 24 1 11 23 52",
        "Q-4 2-4 0-1 1-1 2-3 5-2",
        "0-4 2-Apr 0-1 1-Jan 2-Mar 5-Feb",
        "0 2 0 1 2 5\n4 4 1 1 3 2",
    ],
)
@pytest.mark.parametrize("heading", ["dominoes: ", ""])
def test_a_bad_tray_is_refused_by_line(heading, tray):
    assert complaint(board(tray=heading + tray)).startswith("line 12: ")


@pytest.mark.parametrize(
    ("text", "start", "cause"),
    [
        (board("ABB*\nA.BD\n\nCEED\n.F..".replace("CEED", "CEEE")), "line 4", "blank line"),
        (board("ABB*\nA.BD\nCEED\n F"), "line 4", "whether the spaces"),
        (board("A B B *\nA.BD\nCEED\n.F"), "line 1", "whether the spaces"),
        (board("A B B *\nAGBD\nCEED\nHFFH"), "line 1", "whether the spaces"),
        (board("ABB* A.BD CEED .F.."), "line 1", "whether the spaces"),
        ("A B C\nDEF\nA, B, C, D, E, F: 1\n1-1 1-1 1-1", "line 1", "whether the spaces"),
        (board("ABB+\nA.BD\nCEED\n.F.."), "line 1", "'+' cannot be in the grid"),
        (board("ABB*\nA@BD\nCEED\n.F.."), "line 2", "'@' cannot be in the grid"),
        (board("ABB*\nA.BD\nCEED\n~F.."), "line 4", "'~' cannot be in the grid"),
        (board("ABB*\nA#BD\nCEED\n.F.."), "", "# starts a comment"),
        (board("ABB*\nA#BD\nCEED\n#F##"), "", "on line 2, # starts a comment"),
        (board("ABB*\nA.BD\nCED\n.F.."), "", "line 3 is shorter than the other rows"),
        (board("ABB*\nA.BD\nCEEED\n.F.."), "", "line 3 is longer than the other rows"),
        (board("ABBX\nA.BD\nCEED\n.F.."), "line 1", "region X has no rule"),
        (board(rules=RULES + "\n5 for C"), "region C", "two rules"),
        (board(rules=RULES.replace("C: 4", "C: 4 - or 5")), "line 8", "not a rule"),
        (board("ABB*\nA.bD\nCEED\n.F.."), "line 2", "both b and B"),
        (board("ABB*\nA.BD\nA: <3\nCEED\n.F.."), "line 4", "line 3 parts it"),
        (board(rules=RULES.replace("A: <3", "A=<3")), "line 6", "more than one way"),
        (board(rules=RULES.replace("E: >8", "E => 8")), "line 10", "more than one way"),
        (board(rules=RULES.replace("E: >8", "E->8")), "line 10", "more than one way"),
        (board(rules="A: <3, B: odd, C: 4, D: !=, E: >8, F: 0"), "line 6", "for region B"),
        (board(rules=RULES + "\nC odd"), "line 12", "'odd' is not a rule"),
        (board(rules=RULES + "\nand all different"), "line 12", "put # before a remark"),
        (board(rules=RULES + "\n*: 4"), "line 12", "'4' is not"),
        (board(rules=RULES + "\nc: 4"), "region C", "two rules"),
        (board(rules=RULES.replace("4", "4000000")), "line 8", "too large"),
        (board() + "\nOh, and C is really 5", "line 14", "put # before a remark"),
        (f"{GRID}\n\n{TRAY}", "line 1", "regions A, B, D, C, E and F have no rule"),
        (f"{GRID}\n\n{RULES}", "no dominoes", "dominoes: 0-4"),
        (f"{RULES}\n{TRAY}", "there is no grid", "ABB*"),
        ("Dear diary,\nnothing happened today.", "there is no grid", "ABB*"),
        ("1 1\n2 2\n\n1 2\n2 1\n\n13 23", "line 1", "unclear which lines are the grid"),
        ("date: 2025-02-30\n" + board(), "line 1", "not a day of the calendar"),
        ("date: 2025-02-03\ndate: 2025-02-04\n" + board(), "line 2", "another date"),
        (board() + "solution: [[0, 1]]", "line 13", "two cells for each domino"),
        (board() + "\n" + board(tray=TRAY[:-4]), "the board from line 14", "5 are listed"),
        (board() + "\n" + board(tray=""), "", "line 14"),
    ],
)
def test_a_slip_is_named(text, start, cause):
    message = complaint(text)
    assert message.startswith(start)
    assert cause in message


@pytest.mark.parametrize("path", sorted((INPUTS / "good").glob("*.txt")), ids=lambda p: p.name)
def test_a_board_that_lost_a_line_is_never_another_puzzle(path):
    lines = formats.decoding.decode(path.read_bytes()).split("\n")
    for lost in range(len(lines)):
        try:
            found = formats.parse("\n".join(lines[:lost] + lines[lost + 1 :]))
        except PuzzleError:
            continue
        assert found == formats.load(path)


@settings(max_examples=200)
@given(st.integers(0, len(board()) - 1), st.characters(min_codepoint=33, max_codepoint=126))
@pytest.mark.sweep
def test_a_stray_character_in_the_grid_never_loses_a_cell_unnoticed(offset, character):
    text = board()[:offset] + character + board()[offset:]
    try:
        (puzzle,) = formats.parse(text)
    except PuzzleError:
        return
    assert puzzle.dominoes == formats.parse(board())[0].dominoes
    assert sorted(puzzle.labels) == sorted("AB*DCEF")
