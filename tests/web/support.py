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
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pips_logic.formats.nyt import level_json
from tests.support import ROOT, SAMPLE, require

BOARD = (ROOT / "examples" / "board.txt").read_text()
ONE_SLIP = (ROOT / "examples" / "one-slip.txt").read_text()
# Two ways to lay each of two dominoes, in either order, across or down.
SIXTEEN_SOLUTIONS = "**\n**\ndominoes: 1-2 3-4\n"
MARKUP = "<img src=x onerror=alert(1)>"
DAY = {
    "printDate": "2030-01-01",
    "easy": level_json(SAMPLE) | {"constructors": MARKUP},
    "medium": {"dominoes": None, "regions": None, "solution": None},
    "hard": level_json(SAMPLE),
}

# To reach this solution of a board with no rules, any search must pass two billion others.
ENDLESS = {"text": "********\n" * 8 + "dominoes:" + " 0-1 2-3 4-5 6-1" * 8, "index": 2**31 - 1}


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
        states = {}
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, parent, *_ = stat.read_text().rpartition(")")[2].split()
                if int(parent) == self.process.pid:
                    states[int(stat.parent.name)] = state
        return states

    def busy_worker(self):
        return eventually(lambda: next((p for p, s in self.workers().items() if s == "R"), None))

    def stop(self):
        """Press Ctrl-C. Gives the exit status and what was written to standard error."""
        self.process.send_signal(signal.SIGINT)
        _, errors = self.process.communicate(timeout=60)
        return self.process.returncode, errors


def eventually(condition):
    """The first true value of `condition()`. The limit only keeps a failure from hanging."""
    for _ in range(1200):
        if value := condition():
            return value
        time.sleep(0.05)
    raise AssertionError("this never came about")


class StandInFeed(BaseHTTPRequestHandler):
    """Has DAY for every date of this century, and nothing for others."""

    def do_GET(self):
        date = self.path.strip("/")
        self.send_response(200 if date.startswith("20") else 404)
        self.end_headers()
        self.wfile.write(json.dumps(DAY | {"printDate": date}).encode())


@contextmanager
def serving(handler):
    """The address of a loopback server that runs in a thread."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
