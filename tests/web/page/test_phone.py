"""On a small screen: what is in view together, and what lands under the finger."""

import pytest
from playwright.sync_api import expect

from pips_logic import facts
from pips_logic.web.calls import as_board
from tests.web.support import BOARD, ONE_SLIP, PICTURE, first_trial

SIZES = [(390, 720), (375, 553), (320, 568), (720, 350)]
TALL = "AA.B\n" * 2 + "*CCB\n" * 2 + "DD..\n" * 6
TALL += (
    "\nA: =\nB: >3\nC: <20\nD: >11\ndominoes: 1-1 1-1 6-6 6-5 6-4 5-5 4-4 3-6 2-6 0-6 4-5 3-3 2-2\n"
)
# A badge on every cell, and sixes, which have the most pips for a badge to cover.
LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcd"
CROWDED = "".join(LABELS[row : row + 6] + "\n" for row in range(0, 30, 6))
CROWDED += "\n" + "".join(f"{label}: >4\n" for label in LABELS) + f"dominoes:{' 6-6' * 15}\n"
LONGEST_STEP = "Region A needs eleven more, so r3c4 is a 5. " * 6  # Sixty words.


@pytest.fixture(scope="module")
def shared_phone(visit, served_url):
    with visit(served_url, "phone") as player:
        player.arrive()
        yield player


@pytest.fixture
def phone(shared_phone):
    shared_phone.start_afresh()
    shared_phone.page.set_viewport_size({"width": 375, "height": 553})
    yield shared_phone
    shared_phone.require_no_trouble()


def in_view(*parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)


def boxes(player, selector):
    measure = "(parts) => parts.map((part) => part.getBoundingClientRect().toJSON())"
    return player.page.locator(selector).evaluate_all(measure)


def overlap(a, b):
    ends = [("left", "right"), ("top", "bottom")]
    return all(min(a[high], b[high]) - max(a[low], b[low]) > 0.5 for low, high in ends)


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def lengthen_steps(route):
    reply = route.fetch().json()
    route.fulfill(json={"steps": [step | {"text": LONGEST_STEP} for step in reply["steps"]]})


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_the_board_the_tray_and_the_longest_step_are_in_view_together(phone, width, height):
    phone.page.set_viewport_size({"width": width, "height": height})
    phone.page.route("**/api/explain?*", lengthen_steps)
    phone.start_on(TALL)
    parts = ["#play-board .board", "#play-tray", "#coach"]
    in_view(*map(phone.page.locator, parts), phone.button("Hint"), phone.button("Undo"))
    phone.press("Explain")
    in_view(phone.page.get_by_text(LONGEST_STEP), *map(phone.page.locator, parts))
    board, tray, card = boxes(phone, ", ".join(parts))
    assert not (overlap(board, tray) or overlap(board, card) or overlap(tray, card))
    assert phone.cell(0, 0).bounding_box()["width"] >= {720: 40}.get(height, 27)
    phone.press("Close")
    in_view(phone.button("Undo"))


def test_words_that_do_not_fit_say_that_there_are_more(phone):
    phone.start_on(ONE_SLIP)
    phone.press("Solve", "Tell me more")
    card = phone.page.locator("#coach")
    expect(card).to_contain_class("has-more")
    more = card.get_by_text("more ↓")
    while more.is_visible():
        phone.tap(more)
    in_view(card.locator(".offers button").last)


def test_no_badge_covers_a_pip(phone):
    phone.start_on(CROWDED)
    phone.press("Solve")
    expect(phone.cells("shows 6")).to_have_count(30)
    badges, pips = boxes(phone, "#play-board .badge"), boxes(phone, "#play-board .domino circle")
    assert (len(badges), len(pips)) == (30, 180)
    assert not any(overlap(badge, pip) for badge in badges for pip in pips)


def test_while_painting_undo_and_what_is_missing_stay_in_view(phone):
    phone.start_on(TALL)
    phone.press("Paint")
    phone.field("Number of region D").fill("")
    phone.field("Dominoes").scroll_into_view_if_needed()
    missing = phone.page.get_by_text("Region D has no rule")
    in_view(missing, phone.button("Undo"), phone.page.locator("#editor-board .board"))
    expect(phone.page.locator("#tally")).to_have_text("26 cells, 13 dominoes")
    phone.press("Set it")
    phone.page.keyboard.type("9")
    phone.sees("Ready")
    phone.press("Paint region A")
    phone.tap(phone.cell(9, 0))
    in_view(phone.page.get_by_text("Region A is in 2 pieces"))
    expect(phone.page.locator("#tally")).to_have_text("26 cells, 13 dominoes")


def test_a_remark_beside_a_button_keeps_its_words_whole_and_the_button_inside(phone):
    phone.start_on(BOARD)
    phone.press("Type")
    phone.retype(BOARD.replace("A.BD", "A.+D"))
    phone.press("Paint")
    phone.sees("Line 2 cannot be read")
    first_word = """(paragraph) => {
        const word = new Range();
        word.setStart(paragraph.firstChild, 0);
        word.setEnd(paragraph.firstChild, paragraph.textContent.indexOf(" "));
        return word.getClientRects().length;
    }"""
    assert phone.page.locator("#coach .words p").evaluate(first_word) == 1
    card, button = boxes(phone, "#coach, #coach .buttons button")
    assert button["right"] < card["right"]


def test_a_swipe_repaints_nothing(phone):
    phone.start_on(BOARD)
    phone.press("Paint", "Paint region A")
    before = phone.board()
    phone.drag(phone.cell(3, 1), phone.cell(0, 1))
    phone.drag(phone.cell(0, 0), phone.cell(0, 3))
    assert phone.board() == before


def test_a_domino_with_no_room_is_refused_in_sight(phone):
    phone.start_on(BOARD)
    phone.lay("1-1", (2, 1))
    phone.lay("0-4", (3, 1))
    in_view(phone.page.locator("#notice", has_text="There is no room for a domino there"))


def test_no_spoiler_or_change_appears_where_the_last_tap_was(phone):
    weighty = ["Show one domino", "Place it", "Show everything", "Place them"]
    phone.start_on(as_board(facts.bundled()[0])["text"])
    phone.press("Hint")
    for name in ("Tell me why", "Show one domino", "Show everything"):
        in_view(phone.button(name))
        [tapped] = boxes(phone, f"#coach button:text-is('{name}')")
        phone.press(name)
        expect(phone.button(name)).to_have_count(0)
        now = boxes(phone, ", ".join(f"#coach button:text-is('{other}')" for other in weighty))
        assert now
        assert not any(overlap(tapped, box) for box in now)
    phone.start_on(ONE_SLIP)
    phone.press("Solve")
    spot = middle(phone.button("Tell me more"))
    phone.press("Tell me more")
    assert middle(phone.button("Tell me less")) == pytest.approx(spot, abs=1)


def test_no_change_appears_where_hint_was(phone):
    phone.start_on(BOARD)
    phone.lay("1-1", (2, 1))
    [tapped] = boxes(phone, "#hint")
    phone.press("Hint")
    assert phone.button("Take it back").bounding_box()["x"] > tapped["right"]


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (1280, 800)], ids=str)
def test_next_stays_put_through_a_trial_and_no_button_leads_onto_play_on(phone, size):
    p, _, index = first_trial()
    phone.page.set_viewport_size({"width": size[0], "height": size[1]})
    phone.start_on(as_board(p)["text"])
    phone.press("Explain")
    phone.field("Jump to a step").fill(str(index))
    spot = pytest.approx(phone.button("Next").bounding_box(), abs=1)
    phone.press("Next")
    assert phone.button("Next").bounding_box() == spot
    in_view(phone.button("Play on"))
    assert phone.button("Follow it").evaluate("(it) => it.scrollWidth <= it.clientWidth")
    [play_on] = boxes(phone, "#coach .aside")
    phone.press("Follow it")
    assert phone.button("Next").bounding_box() == spot
    row = boxes(phone, "#coach .buttons :not(.corner, .aside)")
    assert all(box["right"] < play_on["left"] for box in row)


def test_the_cross_of_a_short_card_lies_on_no_other_button(phone):
    phone.start_on("AA\nAA\n\nA: =\ndominoes: 1-1 1-1\n")
    phone.press("Solve", "Make it unique")
    phone.sees("No single rule was found")
    assert not overlap(*boxes(phone, "#coach .buttons button"))


def test_a_damaged_link_to_the_other_game_is_refused_in_sight(phone):
    phone.start_on(BOARD)
    phone.arrive(fillomino="1.2_3")
    in_view(phone.page.get_by_text("That link is cut short"))
    phone.arrive(board="")
    in_view(phone.page.get_by_text("It may have been cut short"))


def test_a_reload_under_a_card_shows_the_top_of_the_page(phone):
    phone.start_on(BOARD)
    phone.press("Hint")
    phone.sees("Where to look")
    phone.page.reload()
    phone.sees("Drag a domino")
    in_view(phone.button("Undo"))


def test_a_fillomino_that_is_loaded_from_below_the_fold_comes_into_view(phone):
    phone.arrive(fillomino="2.0.0")
    phone.field("Paste a puzzle").fill("1 . .\n. . 2")
    phone.press("Load")
    in_view(phone.cell(1, 2), phone.cell(0, 0), phone.button("Undo"))


@pytest.mark.parametrize("size", [(320, 568), (375, 553), (390, 720), (568, 320)], ids=str)
def test_a_fillomino_and_keys_of_44_pixels_share_the_screen(phone, size):
    phone.page.set_viewport_size({"width": size[0], "height": size[1]})
    phone.arrive(fillomino="_".join(["0.0.0.0.0"] * 5))
    in_view(
        *map(phone.page.locator, ["#fillomino-board .board", "#number-keys", "#fillomino-hint"])
    )
    keys = boxes(phone, "#number-keys button")
    assert len(keys) == 11
    assert min(key[side] for key in keys for side in ("width", "height")) >= 44


@pytest.mark.parametrize("size", [*SIZES, (1280, 800)], ids=str)
def test_no_message_covers_the_board(phone, size):
    say = """async () => {
        const { notify, warn } = await import("./js/messages.js");
        const title = "From a screenshot, Dec 31, 2030, 10:45 PM";
        notify(`“${title}” is kept in Recent boards. Undo brings it back.`);
        warn("test", "not ready for use offline: the screenshot reader did not arrive", alert);
    }"""
    phone.page.set_viewport_size({"width": size[0], "height": size[1]})
    phone.start_on(TALL)
    for button, then in [
        ("Paint", "Ready"),
        ("Play", "Drag"),
        ("Hint", "Where"),
        ("Fillomino", "Tap"),
    ]:
        phone.button(button).dispatch_event("click")
        phone.sees(then)
        phone.page.evaluate(say)
        in_view(phone.page.locator("#notice"))
        [board] = boxes(phone, ".cells:visible")
        assert not any(overlap(board, box) for box in boxes(phone, "#notice, #warnings")), button
    phone.button("Dismiss").dispatch_event("click")


def test_a_dialog_keeps_its_way_out_in_sight(phone):
    phone.start_on(BOARD)
    phone.paste("hello")
    in_view(phone.page.get_by_text("That is not a Pips board"), phone.button("Close").first)
    phone.tap(phone.button("Close").first)
    phone.forgive_failed_downloads()


def test_the_second_half_of_a_double_tap_lands_on_nothing(phone):
    phone.start_on(BOARD)
    phone.press("Hint", "Tell me why", "Show one domino")
    # In one task, so that the pause between the taps is short on any machine.
    double_tap = """(button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        const at = { clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true };
        button.dispatchEvent(new MouseEvent("click", at));
        return document.elementFromPoint(at.clientX, at.clientY).className;
    }"""
    assert phone.button("Place it").evaluate(double_tap) == "shield"
    expect(phone.cells("shows")).to_have_count(2)


def test_the_way_in_and_the_rules_of_a_tall_board_can_be_seen(phone):
    phone.page.set_viewport_size({"width": 375, "height": 667})
    phone.come_back_to({})
    way_in, bar = (phone.button(name).bounding_box() for name in ("Enter my board", "Hint"))
    assert way_in["y"] + way_in["height"] <= bar["y"]
    phone.start_on("AA\n" * 10 + "A: 20\ndominoes:" + " 1-1" * 10)
    assert phone.page.locator("#play-board rect.rule").bounding_box()["height"] >= 11


def test_a_reading_that_came_during_a_fillomino_is_in_view_on_coming_back(phone):
    held = []
    phone.page.route("**/api/screenshot?*", lambda route: held.append(route))
    phone.pick("#picture", PICTURE)
    phone.sees("Reading the screenshot…")
    phone.press("Fillomino")
    phone.page.evaluate("scrollTo(0, 0)")
    held[0].continue_()
    expect(phone.page.locator("#coach")).to_contain_text("Is this your board?")
    phone.press("Pips")
    in_view(phone.button("Give me a hint"), phone.button("Mend it"))


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_setting_up_a_fillomino_is_no_wider_than_the_screen(phone, width, height):
    phone.page.set_viewport_size({"width": width, "height": height})
    phone.press("Fillomino", "Set up")
    assert max(box["right"] for box in boxes(phone, "#fillomino :is(button, input)")) <= width
