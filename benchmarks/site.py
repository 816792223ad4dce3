"""The static page in Chromium, on loopback: its first hint, and its reading of real screenshots.

Needs PIPS_TEST_PYODIDE, as the browser tests do. Name `hint` or `screenshots` to run only that.
"""

import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measure import print_table
from pips_logic import formats
from pips_logic.web.site import write_site
from tests.screenshot.real import FOLDER, Shot, shots, what_shows
from tests.web.support import BOARD, CHROMIUM_FLAGS, ENDLESS, FileHost, serving

ROUNDS = 3
YARDSTICK = "Pyodide alone, from cold"

BARE_WORKER = """
import { loadPyodide } from "./site/pyodide/pyodide.mjs";
await loadPyodide();
postMessage("ready");
"""
START_BARE = """() => new Promise((ready) => {
  new Worker("bare.js", { type: "module" }).onmessage = () => ready();
})"""
FIRST_HINT = """async () => {
  document.getElementById("hint").click();
  while (!document.body.textContent.includes("Where to look")) {
    await new Promise((next) => setTimeout(next, 10));
  }
}"""
START_SEARCH = """async (fields) => {
  const { call } = await import("./js/backend/bridge.js");
  window.search = new AbortController();
  call("solution", fields, { signal: search.signal }).catch(() => {});
  await new Promise((next) => setTimeout(next, 300));
}"""
READ_PICTURE = """async (address) => {
  const { call } = await import("./js/backend/bridge.js");
  const picture = await (await fetch(address)).blob();
  return call("screenshot", { picture }, { timeout: 300 }).catch(() => null);
}"""


def main(host: Path, names: list[str]) -> None:
    write_site(host / "site", Path(os.environ["PIPS_TEST_PYODIDE"]))
    (host / "bare.js").write_text(BARE_WORKER)
    (host / "pictures").symlink_to(FOLDER.resolve())
    parts = {"hint": first_hint, "screenshots": screenshots}
    with serving(partial(FileHost, directory=host)) as address, sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        for name in names or parts:
            parts[name](browser, address)


def screenshots(browser: Browser, address: str) -> None:
    """A canvas scales a picture and converts its colours, so the reader gets other pixels."""
    page = browser.new_page()
    page.goto(f"{address}site/")
    real, replies = shots("fresh", "solved"), []

    def read(shot: Shot) -> None:
        replies.append(page.evaluate(READ_PICTURE, f"../pictures/{shot.name}"))

    seconds = [timed(page, partial(read, shot))[1] for shot in real]
    exact = sum(map(is_exact, replies, real))
    doubted = sum(bool(reply and reply["doubts"]) for reply in replies)
    print_table(
        ["pictures", "exact", "with a doubt", "median CPU s"],
        [(len(real), exact, doubted, f"{median(seconds):.2f}")],
    )


def is_exact(reply: dict | None, shot: Shot) -> bool:
    if reply is None:
        return False
    [puzzle] = formats.parse(reply["board"]["text"])
    return what_shows(puzzle, reply["placed"]) == what_shows(shot.puzzle, shot.placed)


def first_hint(browser: Browser, address: str) -> None:
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for name, spent in one_round(browser, address).items():
            times[name].append(spent)
    medians = {name: [*map(median, zip(*spent, strict=True))] for name, spent in times.items()}
    wall_unit, cpu_unit = medians[YARDSTICK]
    print_table(
        ["until", "median s", "ratio", "median CPU s", "ratio"],
        [
            (name, f"{wall:.2f}", f"{wall / wall_unit:.2f}", f"{cpu:.2f}", f"{cpu / cpu_unit:.2f}")
            for name, (wall, cpu) in medians.items()
        ],
    )


def one_round(browser: Browser, address: str) -> dict[str, tuple[float, float]]:
    def visit() -> None:
        page.goto(f"{address}site/#{urlencode({'board': BOARD})}")
        page.evaluate(FIRST_HINT)

    def cancel() -> None:
        page.evaluate(f"search.abort(), ({FIRST_HINT})()")

    spent = {}
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        spent[YARDSTICK] = timed(page, lambda: page.evaluate(START_BARE))
    with browser.new_context() as context:
        page = context.new_page()
        spent["a hint, on the first visit"] = timed(page, visit)
        page.get_by_text("Ready for use offline.").first.wait_for(state="attached")
        page.close()
        page = context.new_page()
        spent["a hint, on a later visit"] = timed(page, visit)
        page.get_by_role("button", name="Close").click()
        page.evaluate(START_SEARCH, ENDLESS)
        spent["a hint, after Cancel"] = timed(page, cancel)
    return spent


def timed(page: Page, work: Callable[[], object]) -> tuple[float, float]:
    """The wall time of `work`, and the CPU time of all the browser's processes."""
    session = page.context.browser.new_browser_cdp_session()

    def cpu_times() -> dict[int, float]:
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {process["id"]: process["cpuTime"] for process in processes}

    time.sleep(1)  # The browser finishes with whatever came before.
    before, start = cpu_times(), time.perf_counter()
    work()
    wall = time.perf_counter() - start
    return wall, sum(used - before.get(pid, 0) for pid, used in cpu_times().items())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:])
