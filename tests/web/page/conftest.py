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
def chromium():
    """It is closed after this package, since Playwright keeps an event loop running till then."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    require(path, "there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="package")
def visit(chromium):
    """Opens a new browser profile, and afterwards requires that nothing went wrong in it."""

    @contextmanager
    def visit(url, screen="desktop", **options):
        with chromium.new_context(reduced_motion="reduce", **SCREENS[screen], **options) as context:
            player = Player(context, url, has_touch=screen == "phone")
            yield player
            player.require_no_trouble()

    return visit


@pytest.fixture(scope="package")
def served_desktop(visit, served_url):
    with visit(served_url) as player:
        player.arrive()
        yield player


@pytest.fixture(scope="package")
def static_phone(visit, static_url):
    with visit(static_url, "phone") as player:
        player.arrive()
        player.page.wait_for_function("() => navigator.serviceWorker.controller", polling=200)
        yield player


@pytest.fixture(params=["served_desktop", "static_phone"])
def anyone(request, chromium):
    """A player on each kind of page and screen. Tests share the page: Pyodide loads slowly.

    test_phone.py has the served page on a phone, and test_app.py the static one on a desktop.
    """
    player = request.getfixturevalue(request.param)
    player.start_afresh()
    yield player
    player.require_no_trouble()


@pytest.fixture
def player(served_desktop):
    """A player at the sample puzzle, on the served page and a desktop."""
    served_desktop.start_afresh()
    yield served_desktop
    served_desktop.require_no_trouble()
