"""What the web tests share: boards, and servers of their own on loopback."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pips_logic import facts, reasoning
from pips_logic.formats.nyt import level_json
from tests.support import ROOT, SAMPLE, require

BOARD = (ROOT / "examples" / "board.txt").read_text()
ONE_SLIP = (ROOT / "examples" / "one-slip.txt").read_text()
PICTURE = ROOT / "examples" / "screenshot.png"  # BOARD, with the 0-4 and the 5-2 laid.
SMALL = "AB\nAC\n\nA: 3\nB: 4\nC: 6\ndominoes: 1-4 6-2\n"
# Two ways to lay each of two dominoes, in either order, across or down.
SIXTEEN_SOLUTIONS = "**\n**\ndominoes: 1-2 3-4\n"
MARKUP = "<img src=x onerror=alert(1)>"
DAY = {
    "printDate": "2030-01-01",
    "easy": level_json(SAMPLE) | {"constructors": MARKUP},
    "medium": {"dominoes": None, "regions": None, "solution": None},
    "hard": level_json(SAMPLE),
}

# To reach this solution of a board with no rules, any search must pass a billion others.
ENDLESS = {"text": "********\n" * 8 + "dominoes:" + " 0-1 2-3 4-5 6-1" * 8, "index": 2**30}
# Explaining an empty grid takes a new search for each of hundreds of choices.
ENDLESS_FILLOMINO = {"grid": [[0] * 30] * 30}
LONG_JOB = "_".join([".".join("0" * 30)] * 30)  # The same, as a link holds it.

# Lists in `starts` how each Python is started: "wake" from a snapshot, or "start" from cold.
NOTE_STARTS = """
    window.starts = [];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        if (["start", "wake"].includes(message[0])) starts.push(message[0]);
        post.call(this, message);
    };
"""

# Without these, Chromium calls home, and draws its own address bar's pages for each window.
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@cache
def first_trial():
    """A bundled puzzle, its steps, and the index of a trial among them that lays a domino."""
    return next(
        (p, steps, index)
        for p in facts.bundled()
        if p.difficulty == "hard"
        for steps in [reasoning.explain(p)]
        for index, step in enumerate(steps)
        if index and any(inner.placed for inner in step.what_if)
    )


class Served:
    """A `pips serve` process."""

    def __init__(self, *options, **environment):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "pips_logic", "serve", "--no-browser", *options],
            cwd=ROOT,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]

    def workers(self):
        """The state of each worker process, by its id. 'R' is running."""
        require(Path("/proc/self/stat").exists(), "there is no /proc to find processes in")
        stats = {int(folder.name): _stat(folder.name) for folder in Path("/proc").glob("[0-9]*")}
        return {pid: stat[0] for pid, stat in stats.items() if stat[1:2] == [str(self.process.pid)]}

    def worker_that_has_used(self, seconds):
        """With that much CPU time behind it, a worker has started up and is searching."""
        ticks = seconds * os.sysconf("SC_CLK_TCK")
        return next((p for p in self.workers() if sum(map(int, _stat(p)[11:13])) > ticks), None)

    def busy_worker(self):
        return eventually(lambda: next((p for p, s in self.workers().items() if s == "R"), None))

    def stop(self):
        """Press Ctrl-C. Gives the exit status and what was written to standard error."""
        self.process.send_signal(signal.SIGINT)
        _, errors = self.process.communicate(timeout=60)
        return self.process.returncode, errors


def is_alive(pid):
    return _stat(pid)[:1] not in ([], ["Z"])


def _stat(pid):
    """The fields of a process's status from its state on, or none if it has gone."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return []


def eventually(condition):
    """The first true value of `condition()`. The limit only keeps a failure from hanging."""
    for _ in range(1200):
        if value := condition():
            return value
        time.sleep(0.05)
    raise AssertionError("this never came about")


class StandInFeed(BaseHTTPRequestHandler):
    """Has DAY for every date of this century, and nothing for others."""

    delay = 0  # Seconds.

    def log_message(self, *_):
        pass

    def do_GET(self):
        time.sleep(self.delay)
        date = self.path.strip("/")
        self.send_response(200 if date.startswith("20") else 404)
        self.end_headers()
        self.wfile.write(json.dumps(DAY | {"printDate": date}).encode())


class FileHost(SimpleHTTPRequestHandler):
    """A plain host for a static site."""

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # A browser may hang up at any time.
            super().handle()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # A browser asks for many files at once.


@contextmanager
def serving(handler):
    """The address of a loopback server that runs in a thread."""
    with _Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
