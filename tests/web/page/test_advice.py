"""Trials, hints and repairs, as the page walks through them."""

from playwright.sync_api import expect

from pips_logic import facts, reasoning
from pips_logic.web.calls import as_board
from tests.web.support import first_trial


def test_a_trial_is_followed_on_the_supposed_board_or_skipped(player):
    p, steps, index = first_trial()
    trial, card = steps[index], player.page.locator("#coach")
    player.start_on(as_board(p)["text"])
    player.press("Explain")
    player.field("Jump to a step").fill(str(index + 1))
    expect(card).to_contain_text(trial.text)
    concluded = player.board()
    player.press("Follow it")
    laid = sum(len(step.placed) for step in steps[:index])
    for inner in trial.what_if:
        laid += len(inner.placed)
        expect(card).to_contain_text(inner.text)
        expect(player.cells("shows")).to_have_count(2 * laid)
        expect(player.cells("supposed")).not_to_have_count(0)
        expect(player.button("Play on")).to_have_count(0)
        player.press("Next")
    assert player.board() == concluded
    player.press("Follow it", "Close")
    player.page.reload()
    player.press("Explain")
    expect(card).to_contain_text(trial.what_if[0].text)
    player.press("Skip", "Next")
    expect(card).to_contain_text(steps[index + 1].text)
    player.field("Jump to a step").fill(str(len(steps)))
    player.sees("That finishes the puzzle.")


def test_the_reasoning_of_a_hint_comes_one_deduction_a_tap(player):
    p, found = next((p, h) for p in facts.bundled() if len((h := reasoning.hint(p)).steps) > 2)
    player.start_on(as_board(p)["text"])
    player.press("Hint", "Tell me why")
    for number in range(1, len(found.steps) + 1):
        if number > 1:
            player.press("Next")
        told = player.page.locator("#coach .words p")
        expect(told).to_have_text([found.rung(2, step=number).text])
        expect(player.cells("shows")).to_have_count(0)
    player.page.keyboard.press("Escape")
    expect(player.cells("lit$")).to_have_count(0)


def test_a_hint_builds_on_what_was_told_even_after_a_reload(player):
    p, first = next(
        (p, found)
        for p in facts.bundled()
        for found in [reasoning.hint(p)]
        if len(reasoning.hint(p, found.rung(3).placed, told=found.steps).steps)
        < len(reasoning.hint(p, found.rung(3).placed).steps)
    )
    second = reasoning.hint(p, first.rung(3).placed, told=first.steps)
    player.start_on(as_board(p)["text"])
    player.press("Hint", "Tell me why", "Show one domino", "Back")
    player.sees(f"step 1 of {len(first.steps)}")
    player.press("Show one domino", "Place it", "Undo")
    player.page.reload()
    player.press("Redo", "Hint", "Tell me why")
    player.sees(f"step 1 of {len(second.steps)}")
    player.sees(second.rung(2).text)


def test_pencil_marks_go_with_the_domino_that_they_rest_on(player):
    player.start_on("AB\nAB\n\nA: 5\nB: 5\ndominoes: 1-2 3-4\n")
    player.lay("1-2", (0, 0))
    player.press("Hint", "Tell me why", "Show one domino", "Close")
    player.sees_in((1, 0), "may be 4")
    player.press("Domino 1-2, on the board")
    with player.page.expect_response("**/api/check?*"):
        player.page.reload()
    expect(player.cells("may be 4$")).to_have_count(0)
    player.lay("1-2", (0, 0))
    player.sees_in((1, 0), "may be 4")


def test_an_explanation_that_runs_out_of_time_offers_its_first_steps(player):
    def cut_short(route):
        route.fulfill(json={"status": "undecided", "so_far": route.fetch().json()["steps"][:2]})

    player.page.route("**/api/explain?*", cut_short)
    player.press("Explain", "Show what it found", "Next")
    player.sees("Step 2 of 2")
    player.sees("Time ran out here")
