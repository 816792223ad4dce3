"""The page while the library is busy, loading or out of reach."""

from playwright.sync_api import expect

from pips_logic.web.bridge import out_of_time
from tests.web.support import BOARD, LONG_JOB, MARKUP, StandInFeed, eventually


def test_cancel_kills_the_servers_worker(player, served):
    player.arrive(fillomino=LONG_JOB)
    player.press("Explain the next step")
    player.sees("Working it out…")
    searching = served.busy_worker()
    player.press("Cancel")
    assert eventually(lambda: searching not in served.workers())
    player.press("Pips", "Solve")
    player.sees("This is the only solution")


def test_the_page_asks_before_it_searches_further(player):
    limits = []

    def cut_the_first_search_short(route):
        address, limit = route.request.url.split("?timeout=")
        limits.append(int(limit))
        route.continue_(url=f"{address}?timeout={limit if len(limits) > 1 else 0}")

    player.page.route("**/api/explain?*", cut_the_first_search_short)
    player.press("Explain")
    player.sees("This is taking longer than usual")
    assert limits == [5]
    player.press("Search for up to 30 seconds")
    player.sees("Step 1 of")
    assert limits == [5, 30]


def test_the_page_says_so_when_the_server_has_gone(player):
    player.page.route("**/api/**", lambda route: route.abort())
    player.arrive(board=BOARD + "# changed")
    player.sees("Is “pips serve” still running?")
    player.page.unroute("**/api/**")
    player.press("Try again")
    player.sees("✓ 12 cells")
    player.forgive_failed_downloads()


def test_moves_made_without_the_server_are_judged_when_it_is_back(player):
    player.start_on("AA\n\nA: 3\ndominoes: 1-2\n")
    player.page.route("**/api/**", lambda route: route.abort())
    player.press("Domino 1-2")
    player.tap(player.cell(0, 0))
    player.sees("Your moves cannot be checked")
    player.page.unroute("**/api/**")
    player.press("Try again")
    player.sees("Solved!")
    player.forgive_failed_downloads()


def test_dates_that_did_not_come_can_be_tried_again(player):
    player.page.route("**/api/dates?*", lambda route: route.abort(), times=1)
    player.press("New", "Try again")
    expect(player.button("Show")).to_be_enabled()
    expect(player.button("Try again")).to_have_count(0)
    player.forgive_failed_downloads()


def test_a_hanging_feed_is_named_and_can_be_tried_again(player):
    status, body = out_of_time("fetch")
    player.page.route("**/api/fetch?*", lambda r: r.fulfill(status=status, body=body), times=1)
    player.press("New")
    player.tap(player.page.get_by_role("dialog").get_by_role("button", name="Fetch today’s"))
    player.sees("The feed of daily puzzles did not answer in time")
    player.press("Try again")
    expect(player.page.get_by_role("button", name=MARKUP)).to_be_visible()
    player.forgive_failed_downloads()


def test_a_slow_feed_is_waited_for_and_can_be_cancelled(player, monkeypatch):
    monkeypatch.setattr(StandInFeed, "delay", 7)
    player.press("Fetch today’s")
    with player.page.expect_event("requestfailed"):
        player.press("Cancel")
    player.tap(player.page.get_by_role("dialog").get_by_role("button", name="Fetch today’s"))
    expect(player.page.get_by_role("button", name=MARKUP)).to_be_visible()


def test_a_style_sheet_that_does_not_arrive_is_asked_for_again_and_then_named(player):
    def is_styled():
        return (
            player.page.evaluate("getComputedStyle(document.querySelector('.cells')).position")
            == "absolute"
        )

    player.page.route("**/board.css", lambda route: route.abort(), times=1)
    player.page.reload()
    eventually(is_styled)
    player.page.route("**/board.css", lambda route: route.fulfill(status=404), times=2)
    player.page.reload()
    player.sees("The style sheet css/board.css did not arrive")
    assert not is_styled()
    player.press("Try again")
    eventually(is_styled)
    player.trouble.clear()  # The browser logs each failure in its own words.
