import json
import random

from playwright.sync_api import expect

from pips_logic import formats
from pips_logic.formats.draft import Draft
from pips_logic.web.calls import as_board, drawn
from tests.support import read_large
from tests.web.support import BOARD, DAY, MARKUP


def test_a_reload_keeps_the_board_the_game_and_the_history(player):
    player.start_on("**\n**\ndominoes: 1-2 3-4")
    player.press("Domino 3-4")
    player.tap(player.cell(1, 0))
    player.page.reload()
    player.sees_in((1, 0), "shows 3")
    player.press("Type")
    player.field("The board as text").fill("AB # half done")
    player.page.reload()
    expect(player.field("The board as text")).to_have_value("AB # half done")
    player.press("Undo", "Undo", "Play")
    player.sees_in((1, 0), "shows 3")


def test_links_carry_both_games_to_another_browser(player, visit):
    player.start_on("# 100% & #1\nAA\nA: !=\ndominoes: 1-2")
    pips_link = player.share()
    player.press("Fillomino", "Increase width")
    player.field("Largest number").fill("6")
    with visit(player.url) as friend:
        friend.page.goto(pips_link)
        friend.sees_in((0, 1), "region A, all different")
        friend.page.goto(player.share())
        friend.sees("8 × 7")
        expect(friend.field("Largest number")).to_have_value("6")


def test_a_stroke_is_one_step_to_undo_and_a_second_tap_erases(player):
    player.press("New", "Paint a board")
    player.drag(player.cell(0, 0), player.cell(0, 3), player.cell(1, 3))
    player.sees("5 cells")
    player.tap(player.cell(0, 1))
    player.sees_in((0, 1), "not on the board")
    player.press("Undo", "Undo")
    player.sees("0 cells")
    player.press("Redo")
    player.sees("5 cells")


def test_fetch_todays_puzzles(player):
    player.press("Fetch today’s")
    player.tap(player.page.get_by_role("button", name=f"easy, by {MARKUP}"))
    player.sees_in((2, 2), "total more than 8")


def test_a_pasted_day_offers_its_puzzles(player):
    player.press("Type")
    player.field("The board as text").fill(json.dumps(DAY))
    player.press("Choose one", "2030-01-01 hard", "Solve")
    player.sees("This is the only solution")


def test_a_file_with_a_mistake_opens_where_it_can_be_mended(player, tmp_path):
    (tmp_path / "board.txt").write_text(BOARD.replace("5-2", "7-2"))
    player.page.set_input_files("#file", tmp_path / "board.txt")
    player.sees("pips run from 0 to 6")
    expect(player.field("The board as text")).to_be_visible()


def test_the_puzzles_of_a_file_that_cannot_be_read_are_named(player):
    player.paste(json.dumps(DAY) + '\n{"easy": \n' + json.dumps(DAY))
    player.sees("1 puzzle could not be read")
    player.sees("Line 2")
    expect(player.button("2030-01-01 hard")).to_have_count(2)


def test_the_library_reads_painted_boards_as_they_are_drawn(player, archive):
    """Whatever their margins and labels, since moves and hints name cells by row and column."""
    chance = random.Random(0)
    drafts = [as_board(p)["draft"] for p in [*(p for p, _ in archive), *read_large(100)]]
    for draft in drafts:
        left, top = ["."] * chance.randrange(3), chance.randrange(3)
        rows = [left + row for row in draft["grid"]]
        draft["grid"] = [["."] * len(rows[0])] * top + rows
    write = "async (drafts) => drafts.map((await import('./js/pips/draft.js')).asText)"
    texts = player.page.evaluate(f"(json) => ({write})(JSON.parse(json))", json.dumps(drafts))
    assert [drawn(Draft.of(formats.parse(text)[0])) for text in texts] == drafts


def test_a_rule_is_typed_with_its_sign_and_enter_goes_back_to_the_board(player):
    rules = {"=4": "total 4", "=": "all equal", "!=": "all different", "<12": "total less than 12"}
    player.press("Paint")
    player.cell(0, 0).focus()
    for typed, rule in rules.items():
        player.page.keyboard.type(f"{typed}\n")
        player.sees_in((0, 0), f"region A, {rule}$")
        expect(player.cell(0, 0)).to_be_focused()


def test_at_most_is_not_taken_for_another_rule_in_silence(player):
    player.press("Paint")
    player.field("Number of region C").press_sequentially("<=")
    player.sees("Pips has only < and >")
