import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import require
from tests.web.page.player import PATIENCE_MILLISECONDS, Player
from tests.web.support import CHROMIUM_FLAGS

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True},
}


@pytest.fixture(scope="package")
def browser():
    """It is closed after this package, since Playwright keeps an event loop running till then."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium, "there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="package")
def visit(browser):
    """Opens a new browser profile, and afterwards requires that nothing went wrong in it."""

    @contextmanager
    def visit(url, screen="desktop", **options):
        with browser.new_context(reduced_motion="reduce", **SCREENS[screen], **options) as context:
            player = Player(context, url, has_touch=screen == "phone")
            yield player
            player.require_no_trouble()

    return visit


@pytest.fixture(
    scope="package",
    params=[(kind, screen) for kind in ("served", "static") for screen in SCREENS],
    ids="-".join,
)
def shared_player(request, visit):
    kind, screen = request.param
    with visit(request.getfixturevalue(f"{kind}_url"), screen) as player:
        player.arrive()
        yield player


@pytest.fixture
def anyone(shared_player):
    """A player on each kind of page and screen. Tests share the page: Pyodide loads slowly."""
    shared_player.page.keyboard.press("Escape")
    yield shared_player
    shared_player.require_no_trouble()


@pytest.fixture(scope="package")
def desktop(visit, served_url):
    with visit(served_url) as player:
        player.arrive()
        yield player


@pytest.fixture
def player(desktop):
    """A first visit to the served page, on a desktop. Reloading is cheaper than a new window."""
    desktop.page.unroute_all()
    desktop.come_back_to({})
    yield desktop
    desktop.require_no_trouble()
