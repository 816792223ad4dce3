"""From a screenshot to a hint."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.screenshot.painter import paint
from tests.support import ROOT, SAMPLE
from tests.web.support import BOARD, SIXTEEN_SOLUTIONS

# The sample, with the 0-4 and the 5-2 laid.
HALF_PLAYED = ROOT / "examples" / "screenshot.png"
BRING = """([way, bytes]) => {
    const files = new DataTransfer();
    files.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
    const event = way === "paste"
        ? new ClipboardEvent(way, { clipboardData: files, bubbles: true })
        : new DragEvent(way, { dataTransfer: files, bubbles: true });
    document.body.dispatchEvent(event);
}"""


def original(player):
    return player.page.get_by_role("img", name="Your screenshot")


@pytest.mark.usefixtures("numpy_wheel")
def test_a_picked_screenshot_is_shown_beside_its_reading_and_a_tap_gives_a_hint(anyone):
    anyone.start_on(SIXTEEN_SOLUTIONS)
    anyone.press("New")
    with anyone.page.expect_file_chooser() as chooser:
        anyone.press("Use a screenshot")
    chooser.value.set_files(HALF_PLAYED)
    anyone.sees("Is this your board?")
    for part in (original(anyone), anyone.cell(3, 1), anyone.button("Give me a hint")):
        expect(part).to_be_in_viewport(ratio=0.99)
    anyone.sees_in((2, 2), "total more than 8; shows 5")
    anyone.press("Give me a hint")
    anyone.sees("Where to look")
    expect(anyone.cells("shows")).to_have_count(4)
    expect(original(anyone)).to_be_hidden()


@pytest.mark.usefixtures("numpy_wheel")
def test_a_screenshot_is_pasted_or_dropped(anyone):
    way = "paste" if anyone.has_touch else "drop"
    paint(SAMPLE, dark=True).save(picture := io.BytesIO(), "PNG")
    anyone.start_on(SIXTEEN_SOLUTIONS)
    anyone.page.evaluate(BRING, [way, list(picture.getvalue())])
    anyone.sees("Is this your board?")
    expect(anyone.page.get_by_role("button", name=re.compile(r"^Domino \d-\d$"))).to_have_count(6)


def test_a_doubt_stays_until_it_is_changed_or_confirmed(player):
    doubts = [
        {"message": "The badge may be 9", "cells": [[2, 1], [2, 2]], "dominoes": []},
        {"message": "The half may be 3", "cells": [], "dominoes": [1]},
        {"message": "A rule may be hidden", "cells": [[0, 3]], "dominoes": []},
    ]

    def with_doubts(route):
        route.fulfill(json=route.fetch().json() | {"doubts": doubts})

    player.page.route("**/api/screenshot?*", with_doubts)
    expect(player.page.locator("#coach .buttons button").first).to_have_text("Use a screenshot")
    player.pick("#picture", HALF_PLAYED)
    expect(player.page.locator("#coach li")).to_have_text([f"{d['message']}." for d in doubts])
    expect(original(player).locator(".doubt")).to_have_count(1)
    player.press("Mend it")
    expect(player.cells("in doubt")).to_have_count(3)
    player.field("Number of region E").fill("7")
    expect(player.cells("in doubt")).to_have_count(1)
    expect(original(player)).to_be_visible()
    player.field("Dominoes").fill("01 24 11 23 40 52")
    player.page.reload()
    player.press("Share")
    player.sees("Confirm or mend the doubts first")
    player.press("Play", "Hint")
    player.sees("Check 2 doubts")
    expect(player.button("Domino 0-1, in doubt")).to_be_visible()
    player.press("The first is right")
    player.sees_in((0, 3), "in doubt")
    player.press("It is right")
    player.sees("Where to look")
    expect(player.page.get_by_label("in doubt").filter(visible=True)).to_have_count(0)
    player.sees_in((2, 2), "total more than 7; shows 5")


def test_a_picture_on_its_side_is_shown_upright_and_a_doubt_with_no_place_is_told(player, tmp_path):
    def with_doubt(route):
        doubt = {"message": "There may be no solution.", "cells": [], "dominoes": []}
        route.fulfill(json=route.fetch().json() | {"doubts": [doubt]})

    player.page.route("**/api/screenshot?*", with_doubt)
    Image.open(HALF_PLAYED).rotate(-90, expand=True).save(tmp_path / "side.png")
    player.pick("#picture", tmp_path / "side.png")
    player.sees("There may be no solution.")
    shown = original(player).locator("image").bounding_box()
    assert shown["height"] > shown["width"]
    player.press("Give me a hint")
    player.sees("Where to look")


def test_a_reading_outlasts_a_change_of_mode_or_game_but_not_cancel(player):
    held = []
    player.page.route("**/api/screenshot?*", lambda route: held.append(route))
    player.pick("#picture", HALF_PLAYED)
    with player.page.expect_event("requestfailed"):
        player.press("Cancel")
    player.pick("#picture", HALF_PLAYED)
    player.sees("Reading the screenshot…")
    player.press("Paint", "Fillomino")
    with player.page.expect_event("requestfinished"):
        held[1].continue_()
    player.press("Pips")
    player.sees("Is this your board?")
    player.sees_in((2, 2), "shows 5")
    player.press("New", "Paint a board")
    expect(original(player)).to_be_hidden()


def test_recent_boards_show_one_picture_for_one_puzzle(player):
    player.arrive(board=BOARD)  # The same puzzle, with other labels and its tray in another order.
    for _ in range(2):
        player.pick("#picture", HALF_PLAYED)
        player.sees("Is this your board?")
        player.page.keyboard.press("Escape")
    player.press("New", "Paint a board", "Recent boards")
    entries = player.page.locator("#recent-boards button")
    expect(entries).to_have_accessible_name(
        re.compile(r"From a screenshot, .*\d:\d\d.* 2 of 6 laid")
    )
    expect(entries.locator(".domino")).to_have_count(2)
    expect(entries.locator(".badge")).to_have_count(6)


def test_the_picture_or_the_board_can_have_the_room(player):
    player.pick("#picture", HALF_PLAYED)
    expect(original(player)).to_be_visible()
    parts = [original(player), player.page.locator("#play-table")]
    picture, table = (part.bounding_box()["width"] for part in parts)
    player.press("Enlarge")
    assert parts[0].bounding_box()["width"] > 2 * picture
    player.press("Shrink")
    assert parts[1].bounding_box()["width"] > 1.5 * table
    player.press("Enlarge", "Enlarge", "Give me a hint")
    expect(player.cells("lit$").first).to_be_visible()


def test_a_picture_of_something_else_replaces_nothing(player, tmp_path):
    paint(SAMPLE).point(lambda _: 200).save(tmp_path / "wall.png")
    before = player.board()
    player.pick("#picture", tmp_path / "wall.png")
    player.sees("That picture cannot be used")
    assert player.board() == before
    player.forgive_failed_downloads()
    with player.page.expect_file_chooser() as chooser:
        player.press("Pick another")
    chooser.value.set_files(HALF_PLAYED)
    player.sees("Is this your board?")
    player.pick("#picture", tmp_path / "wall.png")
    player.sees("That picture cannot be used")
    expect(original(player)).to_be_hidden()
    player.forgive_failed_downloads()
