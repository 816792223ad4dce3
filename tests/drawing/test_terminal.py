import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pips_logic import Puzzle, solve
from pips_logic.drawing.terminal import draw_text
from tests.drawing.strategies import cells, faulty_placements
from tests.strategies import puzzles
from tests.support import SAMPLE, SAMPLE_SOLUTION, essence

HALF_PLAYED = """\
     1      2      3      4
  ╭A <3───B =──╮┌B╌╌╌╌┐┌*╌╌╌╌┐
1 │  0      1  │╎  ·  ╎╎  ·  ╎
  ╰────────────╯╎     ╎└╌╌╌╌╌┘
  ╭A────╮       ╎B    ╎┌D ≠╌╌┐
2 │  2  │       ╎  ·  ╎╎  ·  ╎
  │     │       └╌╌╌╌╌┘╎     ╎
  │C 4  │╭E >8─╮┌E╌╌╌╌┐╎D    ╎
3 │  4  ││ [4] │╎ [?] ╎╎  ·  ╎
  ╰─────╯│     │└╌╌╌╌╌┘└╌╌╌╌╌┘
         │F 0  │
4        │  0  │
         ╰─────╯
Tray: [1|1] [2|3] [5|2]"""


def read_dominoes(text):
    """Find the dominoes as a reader does: two halves with no line between them."""
    heading, *lines = text.splitlines()
    centres = {int(n) - 1: heading.index(f" {n}") + 1 for n in heading.split()}
    lines = [line.ljust(100) for line in lines]
    found = set()
    for y in range(1, len(lines), 3):
        row = int(lines[y].split()[0]) - 1
        for column, x in centres.items():
            if lines[y][x].isdigit():
                half = (row, column), int(lines[y][x])
                if lines[y][x + 3] == " ":
                    found.add(frozenset([half, ((row, column + 1), int(lines[y][x + 7]))]))
                if lines[y + 1][x] == " ":
                    found.add(frozenset([half, ((row + 1, column), int(lines[y + 3][x]))]))
    return found


def test_a_half_played_board():
    assert draw_text(SAMPLE, SAMPLE_SOLUTION[:3], marked=[(2, 1), (2, 2)]) == HALF_PLAYED


@given(puzzles(max_dominoes=6, solvable=True), st.booleans())
def test_the_solution_can_be_read_back_without_colour(p, ascii_only):
    placement = solve(p)
    assert read_dominoes(draw_text(p, placement, ascii_only=ascii_only)) == essence(p, placement)


@given(puzzles(), faulty_placements, st.lists(cells), st.none() | st.integers(20, 60))
def test_anything_draws_and_colour_only_adds(p, placed, marked, width):
    plain = draw_text(p, placed, marked=marked, width=width)
    coloured = draw_text(p, placed, marked=marked, width=width, colour=True)
    assert "\x1b" not in plain
    assert [line.rstrip() for line in click.unstyle(coloured).splitlines()] == plain.splitlines()
    assert max(map(len, plain.splitlines())) <= (width or 72)
    assert draw_text(p, placed, marked=marked, width=width, ascii_only=True).isascii()


@pytest.mark.parametrize("width", [None, 26, 14])
@pytest.mark.parametrize("placed", [None, SAMPLE_SOLUTION])
def test_every_rule_shows_with_its_label(placed, width):
    text = draw_text(SAMPLE, placed, width=width)
    for caption in ("A <3", "B =", "C 4", "D ≠", "E >8", "F 0"):
        assert text.count(caption) == 1


def test_a_rule_too_long_for_its_cell_is_listed_below():
    p = Puzzle([("less", 999_999, [(0, 0), (0, 1)])], [(1, 2)])
    assert "Rules: A <999999" in draw_text(p)


def test_an_overlap_shows_both_pips_and_a_stray_half_shows_too():
    text = draw_text(SAMPLE, [((0, 0), (-1, 0)), ((1, 0), (0, 0))], marked=[(0, 0), (-1, 0)])
    assert "[0/4]" in text
    assert "0 │ [4] │" in text


def test_bare_pips_are_drawn_within_their_regions():
    assert "1 ╎  6  ╎╎  5      ·  ╎" in draw_text(SAMPLE, pips={(0, 0): 6, (0, 1): 5})


def test_labels_outside_ascii_keep_the_lines_straight():
    p = Puzzle([("sum", 3, [(0, 0), (0, 1)])], [(1, 2)], labels=["中"])
    assert "┌中 3╌╌╌中╌╌╌┐" in draw_text(p)
    assert draw_text(p, ascii_only=True).isascii()


def test_candidates_are_written_in_and_a_known_pair_is_outlined():
    notes = {(0, 0): (0, 1, 2, 4), (1, 0): (1, 2, 4, 5, 6), (0, 1): (3,), (2, 0): tuple(range(7))}
    drawn = {"candidates": notes, "paired": [((0, 0), (0, 1))], "marked": [(0, 0)]}
    lines = draw_text(SAMPLE, **drawn).splitlines()
    assert lines[2].startswith("1 │[0124]    3   │") and lines[5].startswith("2 ╎ ≠03  ╎")
    assert lines[8].startswith("3 ╎  ·   ╎")
    assert "!03" in draw_text(SAMPLE, **drawn, ascii_only=True)
    assert "[?]" in draw_text(SAMPLE, **drawn, width=30)
