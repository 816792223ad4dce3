"""The Fillomino player."""

import re

from playwright.sync_api import expect

from pips_logic import fillomino

LINK = "https://puzz.link/p?fillomino/3/2/1j2"
SMALL = "1.0.0_0.0.2"  # The same puzzle. Its one solution is 1 3 2 over 3 3 2.
NEEDS_A_TRIAL = "1.0.2.0.0_0.3.2.0.3_0.3.0.3.0_0.5.0.0.0_5.0.0.5.1"
EXPLAIN = "Explain the next step"


def write(player, cell, number):
    player.tap(player.cell(*cell))
    player.press(str(number))


def paste(player, text):
    player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    player.page.keyboard.press("ControlOrMeta+v")


def jump_to(player, number):
    player.field("Jump to a step").filter(visible=True).fill(str(number))


def test_explain_and_solve_a_fillomino(anyone):
    anyone.press("Fillomino")
    anyone.field("Paste a puzzle").fill(LINK)
    anyone.press("Load")
    anyone.sees("3 × 2, 2 givens")
    anyone.press(EXPLAIN)
    anyone.sees("Step 1 of")
    anyone.press(EXPLAIN)
    anyone.sees("Step 2 of")
    anyone.press("Show the answer")
    anyone.sees("This is the only solution")
    anyone.sees_in((1, 0), ": 3$")
    anyone.press("Hide the answer", "Set up")
    write(anyone, (0, 1), 1)
    anyone.sees("The givens clash")
    anyone.press("Undo", "Play")
    anyone.field("Largest number").fill("2")
    anyone.press("Show the answer")
    anyone.sees("With larger numbers allowed, there is a solution.")
    anyone.press("Remove the limit")
    expect(anyone.field("Largest number")).to_have_value("")
    anyone.arrive(fillomino="2.0.2")
    anyone.press(EXPLAIN)
    anyone.sees("cannot both be right")
    anyone.sees("Did you mean 1 at")
    anyone.sees_in((0, 2), "2; given; rule broken")


def test_a_wrong_entry_is_the_players_and_hints_go_on_from_the_rest(player):
    player.arrive(fillomino=SMALL)
    write(player, (1, 0), 3)
    write(player, (0, 2), 3)
    player.sees("2 givens")
    player.press("Hint")
    player.sees("One of your numbers is wrong")
    player.sees_in((0, 2), "3; yours; a mistake")
    player.press("Rub it out", "Hint")
    player.sees("Where to look")
    expect(player.cells(r": [23](?!; (given|yours))")).to_have_count(0)
    player.press("Tell me why")
    while player.button("Next").is_enabled():
        player.press("Next")
    player.press("Write it in")
    expect(player.cells("yours")).not_to_have_count(1)
    player.press(EXPLAIN)
    while player.button("Next").is_enabled():
        player.press("Next")
    player.sees("That finishes the puzzle.")
    player.press("Play on")
    player.sees("Solved!")


def test_a_game_outlasts_a_reload_and_another_puzzle(player):
    player.arrive(fillomino=SMALL)
    write(player, (1, 0), 1)
    player.sees("A rule is broken")
    player.page.reload()
    player.sees_in((1, 0), "1; yours")
    player.arrive(fillomino="2.0")
    player.sees("“Fillomino 3 × 2” is kept in Recent boards")
    player.arrive(fillomino=SMALL)
    player.sees_in((1, 0), "1; yours")
    player.press("Reduce width", "Reduce height", "Increase width", "Increase height")
    player.sees_in((1, 2), "2; given")
    player.sees_in((1, 0), "1; yours")
    player.press("Restart")
    player.sees_in((1, 0), "blank")


def test_no_key_changes_a_given_in_play_or_writes_under_an_explanation(player):
    player.arrive(fillomino=SMALL)
    write(player, (0, 0), 5)
    player.sees("That number is given")
    player.press("Set up", EXPLAIN)
    expect(player.button("5")).to_be_disabled()
    player.tap(player.cell(0, 1))
    player.page.keyboard.press("5")
    player.sees("Close the card to write")
    player.press("Close")
    player.sees_in((0, 0), "1; given")
    expect(player.cells(": 5")).to_have_count(0)


def test_pasting_keeps_the_largest_number_and_load_then_finds_no_fault(player):
    player.press("Fillomino")
    player.field("Largest number").fill("3")
    player.field("Paste a puzzle").focus()
    paste(player, LINK)
    player.sees("3 × 2, 2 givens, up to 3")
    player.press("Load")
    player.sees("The puzzle is loaded.")
    player.tap(player.cell(0, 1))
    paste(player, "2 . 1")
    player.sees("3 × 1, 2 givens, up to 3")


def test_a_second_paste_replaces_the_first_and_clears_a_limit_that_it_breaks(player):
    player.press("Fillomino")
    player.field("Largest number").fill("3")
    player.field("Paste a puzzle").focus()
    paste(player, "no grid")
    player.sees("That did not work")
    expect(player.field("Paste a puzzle")).to_have_value("no grid")
    paste(player, "4 . . .")
    player.sees("A given is above 3, so the largest number has been cleared")
    expect(player.page.locator("#fillomino-tally")).to_have_text("4 × 1, 1 given")
    player.forgive_failed_downloads()


def test_a_link_that_is_cut_anywhere_says_so(player):
    player.arrive(fillomino="1.0_0.0_0.12", max=15)
    link = player.share()
    player.arrive(fillomino="2.0_0.0")
    for length in range(link.index("=") + 1, link.index("&end") + 4):
        player.page.evaluate("(link) => (location.href = link)", link[:length])
        player.sees("cut short or damaged")
        player.page.keyboard.press("Escape")
    player.sees("2 × 2, 1 given")
    player.page.goto(link)
    player.sees("2 × 3, 2 givens, up to 15")
    player.arrive(fillomino="0.3.0_2.0.0")  # A link of an earlier release has no mark at its end.
    player.sees("If it should have more rows, its link was cut short")


def test_a_quick_second_digit_corrects_the_first_unless_the_longer_number_can_stand(player):
    def tap_quickly(*digits):
        player.tap(player.cell(0, 0))
        player.press(digits[0])
        with player.page.expect_response("**/api/fillomino-number?*") as asked:
            player.press(digits[1])
        return asked.value.json()

    player.press("Fillomino")
    player.page.evaluate("performance.now = () => 0")
    assert tap_quickly("4", "3") == {"fits": False}
    player.sees_in((0, 0), ": 3; yours")
    player.press("Clear", "Erase the cell")
    tap_quickly("4", "3")
    player.sees_in((0, 0), ": 43; given")


def test_numbers_that_touch_differ_in_colour(player):
    player.arrive(fillomino="4.13.22_0.31.0_0.0.0")
    player.sees("4 givens")
    hue = "(parts) => parts.map((part) => +part.style.getPropertyValue('--hue'))"
    four, thirteen, *others = player.page.locator("#fillomino-board .region").evaluate_all(hue)
    assert all(60 <= abs(thirteen - other) <= 300 for other in (four, *others))


def test_a_hint_on_a_free_choice_says_that_it_is_one(player):
    player.arrive(fillomino="0.0_0.0")
    player.press("Hint")
    player.sees("the lit cells are a free choice")


def test_a_trial_is_followed_on_the_supposed_grid_and_the_place_is_kept(player):
    steps = fillomino.explain([list(map(int, row.split("."))) for row in NEEDS_A_TRIAL.split("_")])
    index, trial = next((i, s) for i, s in enumerate(steps) if any(w.placed for w in s.what_if))
    player.arrive(fillomino=NEEDS_A_TRIAL)
    player.press(EXPLAIN)
    jump_to(player, index + 1)
    expect(player.cells("supposed")).to_have_count(0)
    player.press("Follow it")
    for inner in trial.what_if[:-1]:
        player.sees(inner.text)
        for cell, number in inner.placed:
            player.sees_in(cell, f"supposed {number}")
        player.press("Next")
    dead_end = f"Supposing: {len(trial.what_if)} of"
    player.sees(dead_end)
    player.press("Close")
    player.page.reload()
    player.sees(f"Explain goes on from step {index + 1}.")
    player.press(EXPLAIN)
    player.sees(dead_end)
    player.press("Skip")
    player.sees(re.compile(f"Step {index + 1} of {len(steps)}"))
    expect(player.cells("supposed")).to_have_count(0)


def test_a_hint_that_rests_on_most_of_the_grid_points_to_the_cell_that_it_fills(player):
    def widened(route):
        reply = route.fetch().json()
        reply["steps"][-1]["cells"] = [[row, column] for row in range(5) for column in range(5)]
        filled.extend(reply["steps"][-1]["placed"])
        route.fulfill(json=reply)

    filled = []
    player.page.route("**/api/fillomino-hint?*", widened)
    player.arrive(fillomino=NEEDS_A_TRIAL)
    player.press("Hint")
    player.sees("Where to look")
    expect(player.cells("lit$")).to_have_count(len(filled))
    player.sees_in(filled[0][0], "blank; lit")


def test_a_wide_grid_scrolls_to_the_cells_of_a_step(player):
    player.arrive(fillomino=".".join("122" * 32 + "102"))
    expect(player.cell(0, 97)).not_to_be_in_viewport()
    player.press(EXPLAIN)
    expect(player.cells("lit").last).to_be_in_viewport()
