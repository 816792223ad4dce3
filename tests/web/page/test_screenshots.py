"""From a screenshot to a hint."""

import io
import re

import pytest
from playwright.sync_api import expect

from tests.screenshot.painter import paint
from tests.support import ROOT, SAMPLE
from tests.web.support import SIXTEEN_SOLUTIONS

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


def test_doubts_are_named_and_marked_and_the_picture_stays_for_mending(player):
    doubts = [
        {"message": "The badge may be 9", "cells": [[2, 1], [2, 2]], "dominoes": []},
        {"message": "The half may be 3", "cells": [], "dominoes": [1]},
    ]

    def with_doubts(route):
        route.fulfill(json=route.fetch().json() | {"doubts": doubts})

    player.page.route("**/api/screenshot?*", with_doubts)
    expect(player.page.locator("#coach .buttons button").first).to_have_text("Use a screenshot")
    player.pick("#picture", HALF_PLAYED)
    expect(player.page.locator("#coach li")).to_have_text([f"{d['message']}." for d in doubts])
    expect(player.cells("in doubt")).to_have_count(2)
    expect(player.button("Domino 0-1, in doubt")).to_be_visible()
    expect(original(player).locator(".doubt")).to_have_count(1)
    player.press("Mend it")
    player.field("Number of region E").fill("7")
    expect(original(player)).to_be_visible()
    player.press("Play or solve it")
    player.sees_in((2, 2), "total more than 7; shows 5")
    player.press("New", "Paint a board")
    expect(original(player)).to_be_hidden()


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
