"""The keyboard, screen readers, and light and dark."""

import re

from playwright.sync_api import expect

from tests.web.support import SMALL


def tab_to(player, target):
    for _ in range(60):
        if target.evaluate("(element) => element.contains(document.activeElement)"):
            return
        player.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def keys(player, *pressed):
    for key in pressed:
        player.page.keyboard.press(key)


def activate(player, *names):
    for name in names:
        tab_to(player, player.button(name))
        keys(player, "Enter")


def test_enter_and_play_a_board_by_keyboard_alone(player):
    board = player.page.get_by_role("grid")
    activate(player, "New", "Paint a board")
    tab_to(player, board)
    keys(player, "Space", "ArrowDown", "Space", "<", "4", "Enter")
    keys(player, "ArrowRight", "Space", "ArrowUp", "*", "ArrowDown", "6")
    tab_to(player, player.field("Dominoes"))
    player.page.keyboard.type("14 62")
    activate(player, "Play or solve it", "Domino 1-4")
    keys(player, "Enter")
    activate(player, "Domino 6-2")
    keys(player, "ArrowDown", "Enter")
    player.sees("2 rules are broken")
    keys(player, "Delete", "Control+z", "r")
    player.sees("Solved!")


def test_enter_alone_climbs_the_ladder(player):
    activate(player, "Hint", "Tell me why")
    player.sees("The reasoning")
    while player.button("Next").is_enabled():
        expect(player.button("Next")).to_be_focused()
        keys(player, "Enter")
    expect(player.button("Show one domino")).to_be_focused()
    keys(player, "Enter")
    expect(player.button("Place it")).to_be_focused()


def test_type_fillomino_givens_by_keyboard(player):
    activate(player, "Fillomino", "Clear")
    tab_to(player, player.page.get_by_role("grid"))
    player.page.evaluate(
        "performance.now = () => 0"
    )  # However slow the machine, there is no pause.
    keys(player, "1", "2", "ArrowRight", "3", "ArrowDown", "4", "Delete")
    player.sees_in((0, 0), "12; given")
    player.sees("2 givens")


def test_every_control_has_a_name(player):
    for view in ("Play", "Paint", "Type", "Fillomino", "Share", "Close", "Pips", "New"):
        player.press(view)
        tree = player.page.locator("body").aria_snapshot()
        controls = re.findall(
            r"- '?(?:button|textbox|combobox|spinbutton|grid\w*|dialog)(.*)", tree
        )
        assert controls
        assert [rest for rest in controls if not rest.startswith(' "')] == []


def test_the_page_follows_light_and_dark(player):
    def brightness(scheme, part):
        player.page.emulate_media(color_scheme=scheme)
        colour = player.page.evaluate(f"getComputedStyle(document.body).{part}")
        return sum(map(int, re.findall(r"\d+", colour))) / (3 * 255)

    assert brightness("light", "color") < 0.2 < 0.8 < brightness("light", "backgroundColor")
    assert brightness("dark", "backgroundColor") < 0.2 < 0.8 < brightness("dark", "color")


def test_the_focus_is_never_lost_with_the_button_that_had_it(player):
    def after(*names):
        for name in names:
            player.button(name).first.press("Enter")
        return player.page.locator(":focus:visible")

    on_the_board = re.compile("^Row")
    expect(after("Enter my board")).to_have_accessible_name(on_the_board)
    expect(after("Add a half with 1", "Remove domino 1")).to_have_accessible_name(on_the_board)
    player.arrive(board=SMALL)
    player.sees("Drag a domino")
    expect(after("Hint", "Enough")).to_have_text("Hint")
    expect(after("Explain", "Play on")).to_have_text("Explain")
    expect(after("Solve", "Back to my game")).to_have_text("Solve")
    expect(after("Paint", "Play or solve it")).to_have_count(1)
    expect(after("Hint", "Tell me why", "Show one domino", "Place it")).to_have_count(1)
    expect(after("Fillomino", "Hint", "Close")).to_have_text("Hint")
