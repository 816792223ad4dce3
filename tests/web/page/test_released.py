"""Browser storage and share links, exactly as release 0.1.0 wrote them, must go on opening."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

RELEASED = Path(__file__).parent / "released"
LINKS = json.loads((RELEASED / "links.json").read_text())


def stored(name):
    return json.loads((RELEASED / f"{name}.json").read_text())


def test_a_stored_game_opens_with_its_history_and_joins_the_recent_boards(player):
    player.come_back_to(stored("playing"))
    player.sees_in((0, 1), "region B, total 4; shows 4 of domino 1-4")
    player.press("Undo")
    expect(player.cells("shows")).to_have_count(0)
    player.press("Redo", "New", "Paint a board", "Recent boards", "A shared puzzle 1 of 2 laid")
    player.press("Type")
    assert player.field("The board as text").input_value().startswith("# 100% mine & #1\nA B\n")
    player.press("Fillomino")
    player.sees_in((0, 1), "3; given")
    expect(player.field("Largest number")).to_have_value("3")
    player.press("Undo")
    player.sees_in((0, 1), "blank")


def test_a_stored_half_painted_board_opens_and_can_be_painted_on(player):
    player.come_back_to(stored("painting"))
    player.sees_in((1, 3), "region A, total more than 8")
    player.sees_in((2, 1), "region B, rule not set")
    expect(player.field("Dominoes")).to_have_value("3-5 6")
    player.tap(player.cell(5, 5))
    player.sees("5 cells")


@pytest.mark.parametrize(
    ("name", "tally", "cell", "description"),
    [
        ("painted", "✓ 12 cells, 6 dominoes", (2, 3), "region D, all different"),
        ("dated", "✓ 10 cells, 5 dominoes", (5, 3), "region D, total 12"),
        ("typed", "✓ 4 cells, 2 dominoes", (1, 0), "region A, total 3"),
        ("unfinished", "4 cells, 1 domino", (1, 1), "region A, total more than 8"),
        ("fillomino", "3 × 2, 3 givens", (1, 2), "2; given"),
    ],
)
def test_a_link_opens(player, name, tally, cell, description):
    player.page.goto(player.url + LINKS[name])
    player.sees(tally)
    player.sees_in(cell, description)
