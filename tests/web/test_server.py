import json
import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import pytest

from pips_logic import check
from pips_logic.web.bridge import MAX_REQUEST_BYTES
from pips_logic.web.server import LONG_WORKERS, USUAL_WORKERS
from tests.support import SAMPLE
from tests.web.support import BOARD, ENDLESS, ENDLESS_FILLOMINO, Served, eventually, is_alive

pytestmark = pytest.mark.sweep

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def client(served):
    with httpx.Client(base_url=served.url, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture
def fresh():
    """A server that has no workers yet."""
    server = Served("--port", "0")
    yield server
    if server.process.returncode is None:
        server.stop()


def start_endless_search(server, timeout=120, name="solution", fields=ENDLESS):
    connection = HTTPConnection(urlsplit(server.url).netloc, timeout=60)
    connection.request("POST", f"/api/{name}?timeout={timeout}", json.dumps(fields), JSON)
    return closing(connection)


def test_the_page_and_its_modules_are_served(client):
    assert "<title>Pips Logic</title>" in client.get("/").text
    assert client.get("/js/main.js").headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    ("method", "path", "headers", "body", "status"),
    [
        ("GET", "/server.py", {}, b"", 404),
        ("GET", "/%2e%2e/server.py", {}, b"", 404),
        ("GET", "/", {"Host": "other.test"}, b"", 403),
        ("GET", "/api/solve", {}, b"", 405),
        ("POST", "/api/dates", JSON | {"Origin": "http://other.test"}, b"{}", 403),
        ("POST", "/api/dates", {"Content-Type": "text/plain"}, b"{}", 415),
        ("POST", "/api/dance", JSON, b"{}", 404),
        ("POST", "/api/solve", JSON, b"\xff", 400),
        ("POST", "/api/solve", JSON, b'{"text": "AB"}', 400),
        *(("POST", f"/api/dates?timeout={t}", JSON, b"{}", 400) for t in ("x", "nan", -1, 121)),
    ],
)
def test_a_bad_request_gets_a_4xx_in_words(client, method, path, headers, body, status):
    reply = client.request(method, path, headers=headers, content=body)
    assert reply.status_code == status
    assert reply.json()["error"]


def test_a_body_of_no_declared_length_is_still_bounded(client):
    chunks = (b" " * 1000 for _ in range(MAX_REQUEST_BYTES // 1000 + 1))
    assert client.post("/api/solve", headers=JSON, content=chunks).status_code == 413


def test_a_search_ends_undecided_at_its_limit(client):
    reply = client.post("/api/solution?timeout=0.1", json=ENDLESS)
    assert reply.json() == {"status": "undecided"}


def test_twenty_users_are_answered_while_long_searches_run(fresh):
    def solve(_):
        return client.post(f"{fresh.url}api/solve", json={"text": BOARD}).json()["placement"]

    client = httpx.Client(timeout=60, trust_env=False)
    with client, start_endless_search(fresh), start_endless_search(fresh):
        searching = fresh.busy_worker()
        with start_endless_search(fresh), ThreadPoolExecutor(20) as users:
            assert [check(SAMPLE, answer) for answer in users.map(solve, range(20))] == [[]] * 20
            assert fresh.workers()[searching] == "R"
            assert len(fresh.workers()) <= USUAL_WORKERS + LONG_WORKERS


def test_hanging_up_kills_the_search(fresh):
    with start_endless_search(fresh):
        searching = fresh.busy_worker()
    assert eventually(lambda: searching not in fresh.workers())
    assert fresh.stop() == (0, "")


def test_the_death_of_a_worker_costs_one_reply(fresh):
    with start_endless_search(fresh) as connection:
        os.kill(fresh.busy_worker(), signal.SIGKILL)
        assert "stopped unexpectedly" in json.load(connection.getresponse())["error"]
    with start_endless_search(fresh, timeout=0) as connection:
        assert json.load(connection.getresponse()) == {"status": "undecided"}


def test_ctrl_c_during_a_search_ends_quietly_and_leaves_no_worker(fresh):
    with start_endless_search(fresh):
        searching = fresh.busy_worker()
        assert fresh.stop() == (0, "")
    assert not os.path.exists(f"/proc/{searching}")


@pytest.mark.parametrize(
    ("name", "fields"), [("solution", ENDLESS), ("fillomino-explain", ENDLESS_FILLOMINO)]
)
def test_a_searching_worker_ends_when_its_server_is_killed(fresh, name, fields):
    with start_endless_search(fresh, name=name, fields=fields):
        searching = eventually(lambda: fresh.worker_that_has_used(seconds=1))
        fresh.process.kill()
        assert eventually(lambda: not is_alive(searching))
    fresh.process.communicate()


def test_a_check_does_not_wait_for_searches(fresh):
    with ExitStack() as searches:
        for _ in range(USUAL_WORKERS):
            searches.enter_context(start_endless_search(fresh, timeout=5))
        eventually(lambda: len(fresh.workers()) == USUAL_WORKERS)
        searching = fresh.workers().keys()
        for worker in searching:
            os.kill(worker, signal.SIGSTOP)  # They keep their turns, and cost the test no time.
        reply = httpx.post(
            f"{fresh.url}api/check", json={"text": BOARD}, timeout=60, trust_env=False
        )
        assert reply.json() == {"violations": [], "solved": False}
        assert all(map(is_alive, searching))


def test_a_hanging_feed_is_not_an_undecided_search():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        feed = f"http://127.0.0.1:{silent.getsockname()[1]}/{{date}}"
        server = Served("--port", "0", PIPS_FEED_URL=feed)
        address = f"{server.url}api/fetch?timeout=1"
        reply = httpx.post(address, json={"date": "2030-01-01"}, timeout=60, trust_env=False)
        server.stop()
    # The feed gives up by itself, unless the machine is so slow that its worker is killed first.
    assert re.search("no whole reply came|did not answer in time", reply.json()["error"])
