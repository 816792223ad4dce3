"""Bringing a board down to one solution."""

import re

from playwright.sync_api import expect

from pips_logic import formats
from tests.support import brute_force, essence
from tests.web.page.player import TEXT
from tests.web.support import BOARD, SIXTEEN_SOLUTIONS

DRAFT = BOARD.replace("E: >8", "E: ?").replace("C: 4", "C: sum ?").replace("5-2", "5-?")


def solutions_of(text):
    [p] = formats.parse(text)
    return len({essence(p, way) for way in brute_force(p)})


def test_a_suggested_rule_is_a_tap_and_leaves_what_it_says(player):
    player.start_on(SIXTEEN_SOLUTIONS)
    player.press("Solve", "Make it unique")
    offers = player.page.locator("#coach .offers button")
    expect(offers).to_have_count(3)
    promised = int(re.search(r"leaves (\d+)", offers.last.inner_text())[1])
    player.tap(offers.last)
    player.sees("Rule added")
    player.press("Type")
    assert solutions_of(player.field(TEXT).input_value()) == promised


def test_finish_it_for_me(anyone):
    anyone.start_on(SIXTEEN_SOLUTIONS)
    anyone.press("Solve", "Make it unique", "Finish it for me")
    anyone.sees("Now there is one solution")
    expect(anyone.cells("region .*lit$")).not_to_have_count(0)
    anyone.press("Put it back")
    expect(anyone.cells("region")).to_have_count(0)
    anyone.press("Redo", "Type")
    assert solutions_of(anyone.field(TEXT).input_value()) == 1


def test_a_draft_keeps_its_question_marks_when_painted_and_is_finished(player):
    player.press("Type")
    player.field(TEXT).fill(DRAFT)
    player.sees("It leaves 3 things to be chosen")
    player.press("Paint")
    player.field("Number of region A").fill("4")
    player.press("Type")
    expect(player.field(TEXT)).to_have_value(DRAFT.replace("A: <3", "A: <4"))
    player.press("Finish it for me")
    expect(player.page.locator("#coach")).to_contain_text("for 5-?")
    player.press("Type")
    assert solutions_of(player.field(TEXT).input_value()) == 1


def test_a_draft_that_cannot_be_finished_stays_as_it_is(player):
    hopeless = "AB\n\nA: 6\nB: ?\ndominoes: 1-2\n"
    player.arrive(board=hopeless)
    player.press("Finish it for me")
    player.sees("Not finished")
    player.sees_in((0, 0), "lit$")
    player.press("Type")
    expect(player.field(TEXT)).to_have_value(hopeless)


def test_finish_splits_a_region_and_lists_the_changes(player):
    player.start_on("AA\nBB\n\nA: 3\nB: 7\ndominoes: 1-2 3-4\n")
    player.press("Solve", "Make it unique", "Finish it for me")
    player.sees("Now there is one solution")
    expect(player.page.locator("#coach li")).to_contain_text(["Split", "Split"])
    player.press("Type")
    assert solutions_of(player.field(TEXT).input_value()) == 1


def test_finish_shows_the_dominoes_that_must_change(player):
    player.start_on("AB\nCD\n\nA: 1\nB: 2\nC: 2\nD: 1\ndominoes: 1-2 1-2\n")
    player.press("Solve", "Make it unique", "Finish it for me")
    player.sees("A domino must change")
    expect(player.cells("shows")).to_have_count(4)
    ways = player.page.locator("#play-board .domino")
    first = ways.last.get_attribute("transform")
    player.press("The other way")
    expect(ways.last).not_to_have_attribute("transform", first)
