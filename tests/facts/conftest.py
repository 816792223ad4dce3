"""A stand-in for the feed, on the loopback address."""

import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from pips_logic.facts import feed


@pytest.fixture
def stand_in(monkeypatch):
    """`replies` maps a date to the functions that answer it in turn. The last one repeats."""
    state = SimpleNamespace(replies={}, asked=[], pauses=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            date = self.path.strip("/").removesuffix(".json")
            state.asked.append(date)
            replies = state.replies.get(date, [lambda handler: handler.send_error(404)])
            with suppress(ConnectionError):
                replies[min(state.asked.count(date), len(replies)) - 1](self)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("PIPS_FEED_URL", f"http://127.0.0.1:{server.server_port}/{{date}}.json")
        state.port = server.server_port
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(feed.time, "sleep", state.pauses.append)
        yield state
        server.shutdown()
