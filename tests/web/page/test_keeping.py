"""The player's work is never lost."""

import pytest
from playwright.sync_api import expect

from pips_logic import Puzzle, formats
from tests.support import ROOT, SAMPLE, SAMPLE_SOLUTION
from tests.web.page.player import TEXT
from tests.web.support import BOARD, ONE_SLIP, SIXTEEN_SOLUTIONS, SMALL, eventually


@pytest.fixture
def painter(player):
    """A player with three cells of a board entered."""
    player.press("New", "Paint a board")
    player.drag(player.cell(0, 0), player.cell(0, 2))
    player.field("Number of region A").fill(">3")
    return player


def test_a_replaced_board_is_in_the_list_long_after_undo_has_lost_it(painter):
    painter.arrive(board=SMALL)
    painter.sees("“Your board” is kept in Recent boards")
    painter.lay("1-4", (0, 0))
    painter.cell(0, 0).focus()
    for _ in range(21):
        painter.page.keyboard.press("r")
    painter.sees_in((0, 0), "shows 4")
    painter.page.reload()
    painter.press("Recent boards", "Your board Not all entered")
    painter.sees_in((0, 2), "region A, total more than 3")
    painter.arrive(board=SMALL)
    painter.sees("✓ 4 cells")
    painter.sees_in((0, 0), "shows 4 of domino 1-4")


def test_no_tab_can_spoil_the_game_of_another(player):
    player.start_on(SIXTEEN_SOLUTIONS)
    player.lay("1-2", (0, 0))
    with player.in_another_tab():
        player.press("Undo")
        player.page.reload()
        player.press("Redo")
        player.sees_in((0, 0), "shows 1")
        player.press("Undo")
        player.lay("3-4", (0, 0))
        player.press("Recent boards", "A shared puzzle 1 of 2 laid")
        player.sees_in((0, 0), "shows 1")
    player.lay("3-4", (1, 0))
    player.arrive(board=SMALL)
    player.press("Recent boards")
    expect(tiles(player)).to_have_count(1)
    player.press("Other game: 1 of 2 laid")
    player.sees_in((0, 0), "shows 3")


def tiles(player):
    return player.page.locator("#recent-boards .piece")


def fill_the_list(player, is_played):
    """Fills the list of recent boards with copies of one with other totals."""
    player.arrive(board="AA\n\nA: 3\ndominoes: 1-2\n")
    if is_played:
        player.lay("1-2", (0, 0))
    player.page.evaluate("""() => {
        const [newest, ...older] = JSON.parse(localStorage["pips-logic:1:pips-recent"]);
        const copies = [...Array(30 - older.length).keys()].map((id) => (
            { ...newest, id, draft: { ...newest.draft, rules: { A: `${id + 4}` } } }
        ));
        localStorage["pips-logic:1:pips-recent"] = JSON.stringify([newest, ...copies, ...older]);
    }""")


def test_boards_that_were_only_looked_at_leave_the_list_first(painter):
    painter.arrive(board=SMALL, title="Edited")
    painter.press("Paint")
    painter.field("Number of region A").fill("5")
    fill_the_list(painter, is_played=False)
    painter.arrive(board=BOARD)
    painter.arrive(board=ONE_SLIP)
    painter.press("Recent boards")
    expect(painter.button("Your board Not all entered")).to_be_visible()
    expect(painter.button("Edited 0 of 2 laid")).to_be_visible()
    expect(tiles(painter)).to_have_count(30)


def test_the_board_that_was_just_put_away_is_kept_in_a_list_full_of_games(player):
    fill_the_list(player, is_played=True)
    player.press("New", "Paint a board")
    player.tap(player.cell(0, 0))
    for title, kept in [("Looked at", "Your board Not all entered"), ("", "Looked at 0 of 2 laid")]:
        player.arrive(board=SMALL if title else BOARD, title=title)
        player.press("Recent boards")
        expect(player.button(kept)).to_be_visible()
        expect(tiles(player)).to_have_count(30)


def test_a_board_comes_back_in_the_mode_that_it_was_left_in(player):
    player.start_on(SMALL)
    player.lay("1-4", (0, 0))
    player.press("New", "Paint a board", "Undo")
    player.sees_in((0, 0), "shows 1")
    player.press("Redo")
    player.tap(player.cell(0, 0))
    player.press("Recent boards", "A shared puzzle 1 of 2 laid")
    player.sees_in((0, 0), "shows 1")
    player.press("Recent boards", "Your board Not all entered")
    expect(player.field("Dominoes")).to_be_editable()


@pytest.mark.parametrize(
    "fault",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
        "for (const name of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, name, { get() { throw new DOMException(''); } })",
    ],
    ids=["full", "off"],
)
def test_storage_that_is_full_or_off_is_told_once_and_the_page_works_on(player, fault):
    with player.in_another_tab(fault):
        player.sees("storage is full or switched off")
        player.press("Dismiss")
        player.arrive(board=SMALL)
        player.lay("1-4", (0, 0))
        player.arrive(board=BOARD)
        player.press("Recent boards", "A shared puzzle 1 of 2 laid")
        expect(player.page.get_by_text("storage is full")).to_have_count(0)


def test_the_browser_is_asked_once_to_keep_the_storage(player):
    player.page.reload()
    player.page.evaluate(
        "() => { window.asked = 0; navigator.storage.persist = async () => ++asked; }"
    )
    player.lay("1-1", (0, 1))
    player.press("Clear")
    assert player.page.evaluate("asked") == 1


def test_what_is_not_a_board_replaces_nothing(painter):
    before = painter.board()
    for link in ("", BOARD[:-9]):
        painter.arrive(board=link)
        painter.sees("That link holds no whole puzzle")
        painter.page.keyboard.press("Escape")
    readme = {"name": "README", "mimeType": "", "buffer": (ROOT / "README.md").read_bytes()}
    for other in ("hello", "1,2,3\n4,5,6\n", "milk\neggs\n\nmilk: 2\neggs: 12\n", readme):
        painter.pick("#file", other) if other is readme else painter.paste(other)
        painter.sees("That is not a Pips board")
        painter.page.keyboard.press("Escape")
        expect(painter.page.locator("#sources-coach")).to_have_attribute("data-tone", "")
    painter.forgive_failed_downloads()
    assert painter.board() == before
    painter.arrive(board=BOARD[:-9])
    painter.press("Open it anyway")
    painter.sees("12 cells, 4 dominoes")


def test_share_says_why_not_when_a_link_would_leave_out_a_line(player):
    player.press("Type")
    for text, line in [(BOARD.replace("C: 4", "C: odd"), 8), ('{"easy": ', 1)]:
        player.field(TEXT).fill(text)
        player.sees(f"line {line}")
        player.press("Share")
        player.sees(f"Line {line} cannot be read, so a link would leave it out")


def test_an_edited_puzzle_does_not_pass_for_the_original(player):
    player.paste(f"date: 2030-01-01\ndifficulty: easy\nconstructor: Ann\n\n{BOARD}")
    title = player.page.locator("#title")
    expect(title).to_have_text("2030-01-01 easy, by Ann")
    player.press("Type")
    player.retype(player.field(TEXT).input_value().replace("C: 4", "C: 5"))
    player.sees_in((2, 0), "total 5")
    expect(title).to_have_text("Edited from 2030-01-01 easy, by Ann")
    assert "2030" not in player.field(TEXT).input_value()
    assert "title=Edited+from+2030" in player.share()
    player.press("Undo")
    expect(title).to_have_text("2030-01-01 easy, by Ann")


def test_an_edited_puzzle_with_a_credit_and_no_date_is_marked_too(player):
    player.paste(f"constructor: Ann\n\n{BOARD}")
    player.sees("by Ann")
    player.press("Paint", "Add a half with 1")
    expect(player.page.locator("#title")).to_have_text("Edited from A puzzle, by Ann")


def test_a_board_typed_over_another_puts_it_in_the_list(painter):
    painter.press("Type")
    painter.field(TEXT).fill(SMALL)
    painter.press("Recent boards", "Your board Not all entered")
    expect(painter.field(TEXT)).to_have_value("AAA\n\nA: >3\ndominoes: \n")


def test_a_typo_costs_neither_rows_nor_the_game(player):
    player.start_on(BOARD)
    player.lay("5-2", (0, 0))
    player.press("Type")
    typo = BOARD.replace("CEED", "C+ED").replace("0-4 ", "")
    player.retype(typo)
    player.sees("Not a puzzle yet")
    player.press("Paint")
    player.sees("Line 3 cannot be read")
    player.tap(player.cell(0, 3))
    player.press("Mend it")
    expect(player.field(TEXT)).to_have_value(typo)
    player.retype(BOARD)
    player.press("Play or solve it")
    player.sees_in((0, 0), "shows 5 of domino 5-2")


def test_the_canvas_loses_no_cell_and_no_room(painter):
    painter.tap(painter.cell(1, 5))
    painter.press("Reduce width")
    painter.sees("Column 6 has cells")
    painter.press("Increase width", "Type")
    painter.field(TEXT).press("End")
    painter.field(TEXT).press("1")
    painter.press("Paint")
    expect(painter.field("Dominoes")).to_be_editable()
    expect(painter.field("Width")).to_have_value("7")
    expect(painter.field("Height")).to_have_value("6")
    painter.sees_in((1, 5), "region A")


def test_a_new_region_starts_with_no_rule_and_a_reload_keeps_the_brush(painter):
    painter.press("Erase")
    painter.drag(painter.cell(0, 0), painter.cell(0, 2))
    painter.press("Next region")
    painter.tap(painter.cell(2, 2))
    painter.field("Number of region A").press("4")
    painter.sees_in((2, 2), "region A, total 4")
    painter.press("Next region")
    painter.page.reload()
    painter.tap(painter.cell(3, 3))
    painter.sees_in((3, 3), "region B")


def test_explain_never_wipes_a_full_board(player):
    player.start_on(SMALL)
    player.lay("1-4", (0, 0))
    player.lay("6-2", (1, 0))
    player.press("Explain")
    player.sees("One domino is in the way")
    expect(player.cells("shows")).to_have_count(4)
    player.press("Close")
    player.tap(player.cell(1, 0))
    player.sees("Solved!")
    player.press("Explain")
    player.sees("Step 1 of")
    expect(player.button("Play on")).to_have_count(0)
    player.press("Close")
    expect(player.cells("shows")).to_have_count(4)


def test_play_on_keeps_the_pencil_marks(player):
    player.press("Explain")
    player.sees("Step 1 of")
    while not player.cells("may be").count():
        player.press("Next")
    marked = [cell.removesuffix("; lit") for cell in player.board()]
    player.press("Play on")
    player.page.reload()
    eventually(lambda: player.board() == marked)
    player.press("Clear")
    expect(player.cells("may be")).to_have_count(0)


def test_a_repair_says_what_changed_and_keeps_the_title_and_the_game(player):
    player.arrive(board=ONE_SLIP, title="Tuesday")
    player.lay("1-1", (0, 1))
    player.press("Solve", "Tell me more", "Did you mean 2-4 for 2-5?")
    expect(player.page.locator("#coach")).to_contain_text("2-4")
    player.sees("Mended")
    player.sees("Tuesday")
    player.sees_in((0, 1), "shows 1")
    player.press("Put it back")
    expect(player.button("Domino 2-5")).to_be_visible()


def test_a_link_holds_no_solution_and_opens_when_pasted(player):
    fact = formats.dumps([Puzzle(SAMPLE.regions, SAMPLE.dominoes, SAMPLE_SOLUTION)], "prolog")
    player.press("Type")
    player.field(TEXT).fill(fact)
    player.sees("✓")
    link = player.share()
    player.press("New", "Paint a board")
    player.page.evaluate("localStorage.setItem('pips-logic:1:pips-recent', '[]')")
    player.paste(f"Try this one: {link} and tell me your time\n")
    player.sees("A shared puzzle")
    player.press("Type")
    [shared] = formats.parse(player.field(TEXT).input_value())
    assert (shared.dominoes, shared.solution) == (SAMPLE.dominoes, None)


def test_a_typed_title_outlasts_painting(player):
    player.press("Type")
    player.field(TEXT).fill(f"title: Tuesday\n{BOARD}")
    player.press("Paint")
    expect(player.page.locator("#title")).to_have_text("Tuesday")
    player.field("Number of region A").fill("4")
    assert "title=Tuesday" in player.share()
