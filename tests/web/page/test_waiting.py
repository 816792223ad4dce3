"""The page while the library is busy, loading or out of reach."""

from playwright.sync_api import expect

from pips_logic.web.bridge import out_of_time
from tests.web.support import BOARD, LONG_JOB, MARKUP, eventually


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


def test_the_static_page_from_loading_to_cancelling(visit, static_url):
    with visit(static_url) as player:
        held, sent = [], []
        player.page.context.route("**/pips_logic.zip", lambda route: held.append(route), times=1)
        player.page.context.on("request", lambda request: sent.append(request))
        player.arrive()
        player.sees("Starting the solver…")
        player.press("New")
        expect(player.button("Fetch today’s")).to_have_count(0)
        player.press("Paint a board", "Plain cell")
        player.drag(player.cell(0, 0), player.cell(0, 1))
        player.field("Dominoes").fill("33")
        player.sees("✓ 2 cells, 1 domino")
        player.press("Play", "Solve")
        player.sees("Solving…")
        eventually(lambda: player.page.title() and held)[0].continue_()
        player.sees("This is the only solution")

        [worker] = player.page.workers
        player.arrive(fillomino=LONG_JOB)
        player.press("Explain the next step")
        player.sees("Working it out…")
        with worker.expect_event("close"):
            player.press("Cancel")
        player.press("Pips", "Solve")
        player.sees("This is the only solution")
        assert [r.url for r in sent if r.method != "GET" or "?" in r.url] == []
