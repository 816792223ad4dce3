"""The main journeys, on the served and the static page, on a phone and on a desktop."""

import json

import pytest
from playwright.sync_api import expect

from pips_logic import facts, formats
from tests.web.page.player import TEXT
from tests.web.support import BOARD, DAY, MARKUP, ONE_SLIP, SIXTEEN_SOLUTIONS, SMALL

# The server only passes these calls on, whereas on the static page they must run in Pyodide.
ONLY_STATIC = pytest.mark.parametrize("anyone", ["static_phone"], indirect=True)


def test_paint_a_board_and_solve_it(anyone):
    anyone.start_on(BOARD)
    anyone.press("New", "Paint a board", "Reduce width")
    anyone.drag(anyone.cell(0, 0), anyone.cell(0, 2))
    anyone.field("Rule of region A").select_option("= All equal")
    anyone.sees("3 cells (odd), 0 dominoes")
    anyone.press("Next region")
    anyone.tap(anyone.cell(1, 2))
    anyone.field("Number of region B").fill("5")
    anyone.press("Add a half with 2", "Add a half with 2")
    anyone.sees("4 cells, 1 domino: 1 more to add")
    anyone.field("Dominoes").fill("22 25")
    anyone.sees("✓ 4 cells, 2 dominoes")
    anyone.press("Type")
    expect(anyone.field(TEXT)).to_have_value("AAA\n..B\n\nA: =\nB: 5\ndominoes: 2-2 2-5\n")
    anyone.press("Play or solve it", "Solve")
    anyone.sees("This is the only solution")
    anyone.sees_in((1, 2), "shows 5 of domino 2-5")


def test_type_a_board_with_a_live_preview(anyone):
    anyone.start_on(SIXTEEN_SOLUTIONS)
    anyone.press("Type")
    anyone.field(TEXT).fill(BOARD.replace("E: >8", ""))
    anyone.sees("region E has no rule")
    anyone.sees_in((2, 1), "region E, rule not set")
    anyone.press("Paint")
    expect(anyone.field("Number of region A")).to_have_value("3")
    anyone.field("Number of region E").fill(">8")
    anyone.sees("Ready")
    anyone.press("Type")
    expect(anyone.field(TEXT)).to_have_value(BOARD)
    anyone.press("Undo")
    anyone.sees("region E has no rule")


def test_play_by_tap_and_by_drag(anyone):
    anyone.start_on(SMALL)
    anyone.press("Domino 1-4")
    anyone.tap(anyone.cell(0, 1))
    anyone.sees("Region B totals 1, needs 4")
    anyone.sees_in((0, 1), "shows 1 .* rule broken")
    anyone.tap(anyone.cell(0, 1))
    anyone.sees_in((0, 1), "shows 4 of domino 1-4$")
    anyone.drag(anyone.button("Domino 6-2"), anyone.cell(1, 0))
    anyone.sees_in((1, 0), "shows 6")
    anyone.drag(anyone.cell(1, 0), anyone.button("Play"))
    expect(anyone.cells("shows")).to_have_count(2)
    anyone.press("Undo")
    anyone.tap(anyone.cell(1, 0))
    anyone.sees("Solved!")


def test_climb_the_hint_ladder_after_a_mistake(anyone):
    anyone.start_on(BOARD)
    anyone.press("Domino 1-1")
    anyone.tap(anyone.cell(0, 0))
    anyone.press("Hint")
    anyone.sees_in((0, 0), "a mistake")
    anyone.press("Take it back", "Hint")
    anyone.sees("Where to look")
    expect(anyone.button("Domino 1-1")).to_have_attribute("aria-pressed", "false")
    expect(anyone.cells("lit$")).not_to_have_count(0)
    anyone.press("Tell me why")
    anyone.sees("The reasoning")
    expect(anyone.cells("shows")).to_have_count(0)
    anyone.press("Show one domino", "Place it")
    expect(anyone.cells("shows")).to_have_count(2)
    anyone.press("Hint", "Tell me why", "Show one domino", "Show everything", "Place them")
    anyone.sees("Solved!")


@ONLY_STATIC
def test_step_through_an_explanation(anyone):
    anyone.start_on(SMALL)
    anyone.press("Explain", "Next", "Back")
    anyone.sees("Step 1 of")
    while anyone.button("Next").is_enabled():
        expect(anyone.cells("lit$")).not_to_have_count(0)
        anyone.press("Next")
    expect(anyone.cells("shows")).to_have_count(4)
    anyone.press("Close")
    expect(anyone.cells("shows")).to_have_count(0)


@ONLY_STATIC
def test_step_through_several_solutions(anyone):
    anyone.start_on(SIXTEEN_SOLUTIONS)
    anyone.press("Solve", "Next")
    anyone.sees("Solution 2 of 16")
    expect(anyone.cells("lit$")).not_to_have_count(0)
    anyone.press("Previous")
    anyone.sees("Solution 1 of 16")


@ONLY_STATIC
def test_repair_a_slip_with_one_tap(anyone):
    anyone.start_on(ONE_SLIP)
    anyone.press("Solve")
    anyone.sees("This board has no solution")
    expect(anyone.cells("rule broken")).not_to_have_count(0)
    anyone.press("Tell me more", "Did you mean 2-4 for 2-5?", "Solve")
    anyone.sees("This is the only solution")


@ONLY_STATIC
def test_pick_a_date_and_generate_a_puzzle(anyone):
    first = facts.bundled()[0]
    anyone.start_on(BOARD)
    anyone.press("New")
    anyone.field("Pick a date from the collection").select_option(str(first.date))
    anyone.press("Show", first.title, "Type")
    assert formats.parse(anyone.field(TEXT).input_value())[0].dominoes == first.dominoes
    anyone.press("New", "Easy")
    anyone.sees("A new easy puzzle")


@ONLY_STATIC
def test_names_in_an_opened_file_stay_text(anyone):
    anyone.start_on(BOARD)
    anyone.press("New")
    with anyone.page.expect_file_chooser() as chooser:
        anyone.press("Open a file")
    file = {"name": "day.json", "mimeType": "application/json", "buffer": json.dumps(DAY).encode()}
    chooser.value.set_files(file)
    anyone.press(f"2030-01-01 easy, by {MARKUP}")
    expect(anyone.page.get_by_role("heading", name=MARKUP)).to_be_visible()
    expect(anyone.page.locator("img[src=x]")).to_have_count(0)
