"""Numbers round a grid are no cells, and rules beside it are no rows."""

import pytest

from pips_logic import Puzzle, formats
from pips_logic.formats.answers import parse_answer
from tests.formats.samples import RULES, TRAY, board, is_sample, read_one
from tests.support import SAMPLE, SAMPLE_SOLUTION


@pytest.mark.parametrize(
    "grid",
    [
        "1234\nABB*\nA.BD\nCEED\n.F..",
        " 1234\n1ABB*\n2A.BD\n3CEED\n4.F..",
        "1: ABB*\n2: A.BD\n3: CEED\n4: .F..",
        "1. ABB*\n2. A.BD\n3. CEED\n4. .F..",
        "  0 1 2 3\n0 A B B *\n1 A   B D\n2 C E E D\n3   F",
        "   c1 c2 c3 c4\nr1 A  B  B  *\nr2 A  .  B  D\nr3 C  E  E  D\nr4 .  F  .  .",
        "    1 2 3 4\n  +--------\n1 | A B B *\n2 | A . B D\n3 | C E E D\n4 | . F . .",
        "1 A B B *\n2 A . B D\n3 C E E D\n4 . F . .\n  1 2 3 4",
        "\tA\tB\tC\tD\n1\tA\tB\tB\t*\n2\tA\t\tB\tD\n3\tC\tE\tE\tD\n4\t\tF\t\t",
        "| |1|2|3|4|\n|-|-|-|-|-|\n|1|A|B|B|*|\n|2|A| |B|D|\n|3|C|E|E|D|\n|4| |F| | |",
    ],
)
def test_a_numbered_grid(grid):
    assert is_sample(read_one(board(grid)))
    assert is_sample(read_one(f"{TRAY}\n{RULES}\n{grid}"))


@pytest.mark.parametrize(
    "text",
    [
        "ABB*   A: <3  E: >8\nA.BD   B: =   F: 0\nCEED   C: 4\n.F..   D: !=",
        "A,B,B,*,,A,<3\nA,,B,D,,B,=\nC,E,E,D,,C,4\n,F,,,,D,!=\n,,,,,E,>8\n,,,,,F,0",
    ],
)
def test_rules_beside_the_grid(text):
    assert is_sample(read_one(f"{text}\n{TRAY}"))


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1 A\n2 A\n\n1: 1\n2: 2\nA: 7\ndominoes: 1-3 2-4", 4),
        ("1 2 3 4\nAAAA\nA: 10", 4),
        ("5 5\n1 2\nAA\nAA\nA: 13", 4),
        ("4x4\n1x2\nAA\nAA\nA: 11", 4),
    ],
)
def test_cells_and_dominoes_that_happen_to_count_up_are_kept(text, cells):
    assert len(read_one(text).cells) == cells


@pytest.mark.sweep
def test_real_boards_with_numbered_rows_and_columns(archive):
    for puzzle, _ in archive[::3]:
        grid, rest = formats.dumps([Puzzle(puzzle.regions, puzzle.dominoes)], "text").split("\n\n")
        rows = grid.split("\n")
        if min(len(rows), len(rows[0])) == 1:  # One number does not count up.
            continue
        table = [["", *range(1, len(rows[0]) + 1)], *([n, *row] for n, row in enumerate(rows, 1))]
        numbered = "\n".join("".join(f"{field:>3}" for field in row) for row in table)
        assert read_one(f"{numbered}\n{rest}").regions == puzzle.regions


def test_a_numbered_grid_of_pips():
    answer = "  1 2 3 4\n1 0 1 1 2\n2 2 . 1 3\n3 4 4 5 2\n4 . 0 . ."
    assert parse_answer(answer, SAMPLE) == SAMPLE.pips_shown(SAMPLE_SOLUTION)


def test_boards_with_one_domino_a_line_between_dashes():
    first, second = "AABB\nA: 7\nB: 3\n3-4\n1-2\n", "title: Two\nAA\nA: 6\n2-4\n"
    assert formats.parse(f"{first}---\n{second}") == formats.parse(first) + formats.parse(second)
