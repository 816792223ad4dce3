import gzip
import json
import socket
import sys
import threading
import time
from email.utils import formatdate

import pytest

from pips_logic import PuzzleError, facts, formats
from pips_logic.facts.feed import FeedError, fetch_day
from tests.cli.running import pips, records
from tests.facts.samples import DAY, fact

NOW = 1_900_000_000


def reply(body=b"", status=200, **headers):
    def answer(handler):
        handler.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return answer


def day_reply(days_later=0, **levels):
    day = json.loads(formats.dumps([fact(days_later)], "nyt"))
    return reply(json.dumps(day | levels).encode())


def stall(handler):
    handler.rfile.read(1)


def trickle(opening):
    def answer(handler):
        handler.wfile.write(opening)
        while not threading.Event().wait(0.02):
            handler.wfile.write(b" ")

    return answer


def test_a_day(stand_in):
    stand_in.replies[str(DAY)] = [day_reply(hard=None)]
    assert fetch_day(20300101) == [fact()]


FAILURES = {
    "HTTP 404": (reply(status=404), 1),
    "answered ERROR": (reply(b'{"status": "ERROR"}'), 1),
    "web page": (reply(b"<!DOCTYPE html><p>Log in"), 1),
    "HTTP 403": (reply(status=403), 1),
    "HTTP 429": (reply(status=429), 3),
    "a wait of 3600 s": (reply(status=429, Retry_After=3600), 1),
    "HTTP 500": (reply(status=500), 3),
    "without sending complete message body": (reply(b'{"easy"', Content_Length=500), 3),
    "JSON is cut short": (reply(b'{"easy": {'), 1),
    "empty": (reply(), 1),
    "not a day": (reply(b"[1]"), 1),
    "another day": (day_reply(1), 1),
    "every level is null": (day_reply(easy=None), 1),
    "too large": (reply(b" " * 1_000_001), 1),
    "is too large": (reply(gzip.compress(bytes(5_000_000)), Content_Encoding="gzip"), 1),
    "maximum allowed redirects": (reply(status=302, Location=f"/{DAY}.json"), 4),
}


@pytest.mark.parametrize("cause", FAILURES)
def test_a_failure_is_named_after_a_bounded_number_of_requests(stand_in, cause):
    answer, requests = FAILURES[cause]
    stand_in.replies[str(DAY)] = [answer]
    with pytest.raises(FeedError, match=cause):
        fetch_day(DAY)
    assert len(stand_in.asked) == requests


@pytest.mark.parametrize("answer", [stall, trickle(b"HTTP/1.0 200 OK\r\n\r\n")])
def test_a_stall_or_a_trickle_runs_out_of_time(stand_in, answer):
    stand_in.replies[str(DAY)] = [answer]
    with pytest.raises(FeedError, match=r"within 0\.15 s"):
        fetch_day(DAY, timeout=0.15)
    assert len(stand_in.asked) == 3


def test_retries_wait_as_long_as_the_feed_asks(stand_in):
    stand_in.replies[str(DAY)] = [reply(status=500), reply(status=429, Retry_After=7), day_reply()]
    assert fetch_day(DAY) == [fact()]
    assert stand_in.pauses == [0.5, 7]


def test_a_redirect_is_followed(stand_in):
    stand_in.replies |= {str(DAY): [reply(status=301, Location="/moved")], "moved": [day_reply()]}
    assert fetch_day(DAY) == [fact()]


def test_the_body_of_a_redirect_is_not_read(stand_in):
    endless = trickle(b"HTTP/1.0 302 Found\r\nLocation: /moved\r\n\r\n")
    stand_in.replies |= {str(DAY): [endless], "moved": [day_reply()]}
    assert fetch_day(DAY) == [fact()]


@pytest.mark.parametrize(
    ("header", "pause"),
    [
        (formatdate(NOW + 7, usegmt=True), 7),
        (time.asctime(time.gmtime(NOW + 7)), 7),
        (formatdate(NOW - 7, usegmt=True), 0.5),
        ("Sun, 06 Nov 99999 08:49:37 GMT", 0.5),
        ("-3", 0.5),
        ("soon", 0.5),
    ],
)
def test_the_wait_may_be_a_date(stand_in, monkeypatch, header, pause):
    monkeypatch.setattr(time, "time", lambda: NOW)
    stand_in.replies[str(DAY)] = [reply(status=503, Retry_After=header), day_reply()]
    assert fetch_day(DAY) == [fact()]
    assert stand_in.pauses == [pause]


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("ALL_PROXY", "socks5://me:secret@127.0.0.1:{port}", "pip install httpx[socks]"),
        ("all_proxy", "socks4://me:secret@127.0.0.1:{port}", "Unknown scheme for proxy"),
        ("HTTPS_PROXY", "http://127.0.0.1:port", "Invalid port"),
        ("SSL_CERT_FILE", "absent.pem", "No such file"),
        ("SSL_CERT_FILE", __file__, "SSLError"),
    ],
)
def test_a_setting_that_cannot_be_used_is_explained(stand_in, monkeypatch, variable, value, cause):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv(variable, value.format(port=stand_in.port))
    result = pips("kb", "fetch", "2030-01-01..2030-01-03")
    assert (result.exit_code, stand_in.asked) == (2, [])
    assert cause in result.stderr
    assert "secret" not in result.stderr


def test_a_proxy_that_does_not_answer_fails_the_day(stand_in, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.delenv("no_proxy")
        monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(FeedError, match=r"ConnectError: .*refused"):
            fetch_day(DAY)


def test_a_bad_address_is_named():
    with pytest.raises(PuzzleError, match="PIPS_FEED_URL"):
        fetch_day(DAY)


def test_a_range_keeps_the_days_that_came_and_names_the_rest(stand_in):
    stand_in.replies |= {"2030-01-01": [day_reply(hard=None)], "2030-01-03": [day_reply(2)]}
    result = pips("kb", "fetch", "2030-01-01..2030-01-03")
    assert result.exit_code == 1
    assert "Not fetched 2030-01-02" in result.stderr
    assert "Skipped 2030-01-01 hard: the level is null" in result.stdout
    assert "2 added, 0 unchanged, 0 replaced, 1 skipped; 1 day not fetched." in result.stdout
    assert facts.find()[-2:] == [fact(), fact(2)]
    assert stand_in.pauses == [0.5, 0.5]


def test_today_is_fetched_and_then_found(stand_in):
    today = DAY.today()
    stand_in.replies[str(today)] = [day_reply((today - DAY).days)]
    assert f"pips kb fetch {today}" in pips("solve", "today").stderr
    assert stand_in.asked == []
    assert [line["status"] for line in records(pips("kb", "fetch", "today", "--json"))] == ["added"]
    assert pips("solve", "today").exit_code == 0


@pytest.mark.parametrize(
    ("answer", "days_tried"),
    [(reply(status=503), 5), (reply(status=429, Retry_After=600), 1), (reply(status=403), 1)],
)
@pytest.mark.sweep
def test_a_range_stops_when_the_feed_is_down(stand_in, answer, days_tried):
    stand_in.replies |= {f"2030-01-0{day}": [answer] for day in range(1, 10)}
    result = pips("kb", "fetch", "2030-01-01..2030-01-09")
    assert len(set(stand_in.asked)) == days_tried
    assert f"pips kb fetch 2030-01-0{days_tried + 1}..2030-01-09" in result.stderr


@pytest.mark.parametrize("dates", ["soon", "2030-01-02..2030-01-01", "2025-01-01..2099-01-01", ""])
def test_bad_dates_ask_the_feed_nothing(stand_in, dates):
    assert pips("kb", "fetch", dates).exit_code == 2
    assert stand_in.asked == []
