"""Browser storage and share links, exactly as earlier releases wrote them, must go on opening."""

import json
from pathlib import Path

from playwright.sync_api import expect

RELEASED = Path(__file__).parent / "released"
LINKS = json.loads((RELEASED / "links.json").read_text())


def stored(name):
    return json.loads((RELEASED / f"{name}.json").read_text())


def test_a_stored_game_opens_with_its_history_and_joins_the_recent_boards(player):
    player.come_back_to(stored("837b144-playing"))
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
    player.come_back_to(stored("837b144-painting"))
    player.sees_in((1, 3), "region A, total more than 8")
    player.sees_in((2, 1), "region B, rule not set")
    expect(player.field("Dominoes")).to_have_value("3-5 6")
    player.tap(player.cell(5, 5))
    player.sees("5 cells")


def test_stored_recent_boards_pencil_marks_and_entries_open(player):
    player.come_back_to(stored("4c24729-recent"))
    player.sees_in((2, 1), "shows 4 of domino 0-4")
    player.press("Undo")
    expect(player.cells("shows")).to_have_count(0)
    player.press("Redo")
    player.sees_in((2, 2), "may be 4, 5")
    player.press("Recent boards", "From a screenshot 2 of 6 laid")
    player.sees_in((2, 2), "shows 5 of domino 5-2")
    player.press("Recent boards", "Edited from 2025-01-01 easy Not all entered")
    player.sees("10 cells, 5 dominoes and a half")
    player.press("Recent boards", "Your board Not all entered")
    player.sees_in((0, 2), "region A, total more than 3")
    player.press("Fillomino")
    expect(player.button("Set up")).to_have_attribute("aria-pressed", "true")
    player.press("Play")
    player.sees_in((0, 0), "2; yours")
    player.press("Recent boards", "Fillomino 3 × 2 1 of 4 filled in")
    player.sees_in((1, 0), "3; yours")
    player.sees("up to 3")


def test_links_open(player):
    for name, tally, cell, description in [
        ("unfinished", "4 cells, 1 domino", (1, 1), "region A, total more than 8"),
        ("painted", "✓ 12 cells, 6 dominoes", (2, 3), "region D, all different"),
        ("dated", "✓ 10 cells, 5 dominoes", (5, 3), "region D, total 12"),
        ("typed", "✓ 4 cells, 2 dominoes", (1, 0), "region A, total 3"),
        ("titled", "2025-01-01 easy", (2, 3), "region D, total 7"),
        ("fillomino", "3 × 2, 3 givens", (1, 2), "2; given"),
    ]:
        player.page.goto(player.url + LINKS[name])
        player.sees(tally)
        player.sees_in(cell, description)
