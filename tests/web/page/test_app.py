"""The static site as an app: a bad connection, no connection, a newer site and a shared picture."""

import json
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from pips_logic.web import site as site_module
from pips_logic.web.site import write_site
from tests.web.support import (
    BOARD,
    LONG_JOB,
    NOTE_STARTS,
    PICTURE,
    FileHost,
    eventually,
    serving,
)

WASM = "pyodide.asm.wasm"
SNAPSHOT_KEPT = "async () => Boolean(await caches.match('memory-snapshot'))"
DAMAGE_SNAPSHOT = """async () => {
    const name = (await caches.keys()).find((name) => name.includes(" site "));
    const cache = await caches.open(name);
    const snapshot = await (await cache.match("memory-snapshot")).blob();
    await cache.put("memory-snapshot", new Response(snapshot.slice(0, 5e6)));
}"""
UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((changed) => (installing.onstatechange = changed));
    return installing.state;
}"""


class FaultyHost(FileHost):
    """Serves each file that is named in `site.faults` in the way that is given there."""

    def __init__(self, *arguments, site):
        self.site = site
        super().__init__(*arguments, directory=site.folder)

    def do_GET(self):
        name = Path(self.path).name
        self.site.asked.append(name)
        fault = self.site.faults.get(name)
        if self.site.is_down:
            return
        if fault is None:
            super().do_GET()
        elif fault == "missing":
            self.send_error(404)
        else:
            content = Path(self.translate_path(self.path)).read_bytes()
            self.send_response(200)
            if fault != "short":  # With no stated length, a half looks like a whole.
                self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content[: len(content) // 2])
            if fault == "stalled":
                self.site.has_closed.wait()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # Only the app's own copies may help it.
        super().end_headers()


@contextmanager
def hosting(folder, pyodide):
    write_site(folder, pyodide)
    site = SimpleNamespace(folder=folder, faults={}, asked=[], sent=[], is_down=False)
    site.has_closed = threading.Event()
    with serving(partial(FaultyHost, site=site)) as site.url:
        try:
            yield site
        finally:
            site.has_closed.set()


def try_again(player):
    player.tap(player.page.locator("#warnings").get_by_role("button", name="Try again"))


def warns(player, words):
    expect(player.page.locator("#warnings")).to_contain_text(words)


def outlast_broken_downloads(site, player):
    player.page.clock.install()
    site.faults = {"card.js": "cut", WASM: "stalled"}
    player.page.goto(f"{site.url}#{urlencode({'board': BOARD})}")
    player.sees("The page has not loaded yet")
    del site.faults["card.js"]
    player.press("Try again")
    player.sees("✓ 12 cells")
    bar = player.page.get_by_role("progressbar")
    eventually(lambda: 0.6 < bar.evaluate("(bar) => bar.position") < 0.7)
    player.lay("5-2", (0, 0))
    eventually(lambda: player.page.clock.fast_forward(21_000) or not bar.count())
    warns(player, "The download of the solver has stalled")
    for name, fault, words in [
        (WASM, "cut", "The download of the solver was cut off"),
        (WASM, "missing", f"could not be had from the site: {WASM} (HTTP 404)"),
        (WASM, "short", "The solver could not start"),
        ("pyodide.asm.mjs", "short", "The solver could not start"),
    ]:
        site.faults, site.asked = {name: fault}, []
        try_again(player)
        eventually(lambda name=name: player.page.title() and name in site.asked)
        warns(player, words)


def outlast_a_failed_install(site, player, wheel):
    site.faults = {"icon-512.png": "missing", wheel: "short"}
    try_again(player)
    player.sees("Starting the solver…")
    player.press("Solve")
    player.sees("This is the only solution")
    player.press("Back to my game")
    player.sees("A rule is broken")
    player.press("Clear")
    warns(player, "Not ready for use offline: icon-512.png could not be kept")
    del site.faults["icon-512.png"]
    try_again(player)
    warns(player, "Not ready for use offline: the screenshot reader did not arrive whole")
    site.is_down = True
    player.pick("#picture", PICTURE)
    player.sees("The screenshot reader is not on this device yet")
    site.faults, site.is_down = {}, False
    try_again(player)
    player.sees("Ready for use offline.")
    expect(player.page.locator("#warnings")).to_be_empty()


@pytest.fixture(scope="module")
def installed(visit, pyodide, numpy_wheel, tmp_path_factory):
    """A site, and a player whose first visit met each kind of fault. That is slow, so shared."""
    with hosting(tmp_path_factory.mktemp("app"), pyodide) as site, visit(site.url) as player:
        player.page.add_init_script(NOTE_STARTS)
        player.page.context.on("request", lambda request: site.sent.append(request))
        outlast_broken_downloads(site, player)
        outlast_a_failed_install(site, player, numpy_wheel.name)
        yield site, player


@pytest.fixture
def app(installed):
    site, player = installed
    eventually(lambda: player.page.evaluate(SNAPSHOT_KEPT))
    site.faults, site.is_down = {}, False
    yield site, player
    player.forgive_failed_downloads()
    player.require_no_trouble()


def test_a_first_visit_outlasts_each_fault_and_sends_nothing_to_the_host(app):
    site, player = app
    assert [r.url for r in site.sent if r.method != "GET" or "?" in r.url] == []
    player.press("Help")
    expect(player.page.get_by_role("dialog")).to_contain_text("Ready for use offline.")
    player.page.keyboard.press("Escape")
    player.press("New")
    expect(player.button("Fetch today’s")).to_have_count(0)
    player.page.keyboard.press("Escape")


def return_for_a_hint(player):
    """Gives the ways in which Python was started."""
    player.page.goto("about:blank")
    player.arrive(board=BOARD)
    player.press("Hint")
    player.sees("Where to look")
    return player.page.evaluate("starts")


def test_the_browser_would_install_it(app):
    _, player = app
    session = player.page.context.new_cdp_session(player.page)
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"


def test_offline_it_opens_and_cancels_from_its_snapshot(app):
    site, player = app
    site.is_down = True
    assert return_for_a_hint(player) == ["wake"]
    player.arrive(fillomino=LONG_JOB)
    player.press("Explain the next step")
    player.sees("Working it out…")
    [worker] = player.page.workers
    with worker.expect_event("close"):
        player.press("Cancel")
    player.press("Pips", "Solve")
    player.sees("This is the only solution")
    assert player.page.evaluate("starts") == ["wake", "wake"]


def test_offline_it_reads_its_first_picture_which_is_shared_to_it(app):
    site, player = app
    site.is_down = True
    share(player, PICTURE)
    player.sees_in((2, 2), "total more than 8; shows 5")
    assert player.page.evaluate("async () => !(await caches.match('shared-picture'))")


def share(player, picture):
    """Posts a file as the system does: as the manifest says, and from outside the page."""
    target = json.loads((site_module.STATIC / "manifest.webmanifest").read_text())["share_target"]
    player.page.goto("about:blank")
    player.page.set_content(
        f"<form action={player.url}{target['action']} method={target['method']} "
        f"enctype={target['enctype']}><input type=file name={target['params']['files'][0]['name']}>"
    )
    player.pick("input", picture)
    player.page.evaluate("document.forms[0].submit()")
    player.page.wait_for_url(player.url)


def test_with_a_damaged_snapshot_it_starts_from_cold(app):
    site, player = app
    site.is_down = True
    player.page.evaluate(DAMAGE_SNAPSHOT)
    assert return_for_a_hint(player) == ["wake", "start"]
    player.trouble.clear()  # Pyodide logs the fault in its own words.


def test_a_newer_site_is_taken_only_when_whole(app, pyodide, tmp_path, monkeypatch):
    site, player = app
    page = player.page
    static = shutil.copytree(site_module.STATIC, tmp_path / "static")
    with (static / "js" / "main.js").open("a") as script:
        script.write("document.title = 'Newer';\n")
    monkeypatch.setattr(site_module, "STATIC", static)
    site.faults, before = {"main.js": "short"}, len(site.asked)
    write_site(site.folder, pyodide)
    assert page.evaluate(UPDATE) == "redundant"
    player.trouble = [text for text in player.trouble if "integrity" not in text]
    site.faults = {}
    return_for_a_hint(player)
    assert page.title() == "Pips Logic"
    player.sees("A newer version of this page is ready")
    player.press("Reload")
    expect(page).to_have_title("Newer")
    player.sees("✓ 12 cells")
    assert eventually(lambda: page.evaluate("starts")) == [
        "start"
    ]  # The old snapshot holds the old library.
    assert WASM not in site.asked[before:]
    assert sum(" site " in name for name in page.evaluate("caches.keys()")) == 1
