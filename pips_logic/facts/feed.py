"""The NYT's daily feed. This is the only module that uses the network."""

import datetime
import os
import threading
import time
from concurrent.futures import Future
from contextlib import closing

import httpx

from pips_logic import __version__
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import decode
from pips_logic.formats.entries import Entry
from pips_logic.formats.json_stream import json_value
from pips_logic.formats.nyt import entries_of
from pips_logic.limits import DEFAULT_TIMEOUT, Deadline
from pips_logic.model import DIFFICULTIES, Puzzle, as_date
from pips_logic.wording import counted, printable, quoted

FEED_URL = "https://www.nytimes.com/svc/pips/v1/{date}.json"
MAX_REPLY_BYTES = 1_000_000  # A day takes about 5,000.
ATTEMPTS = 3
PAUSE_SECONDS = 0.5  # Between days, and before the second attempt. It then doubles.
LONGEST_WAIT_SECONDS = 10.0
_MOST_REDIRECTS = 3

# Unpacking happens before a reply can be measured, so packed replies are not invited.
_HEADERS = {
    "User-Agent": f"pips-logic/{__version__}",
    "Accept": "application/json",
    "Accept-Encoding": "identity",
}


class FeedError(PuzzleError):
    """A day could not be had. `retry_after` is the wait, in seconds, that the feed asked for."""

    def __init__(self, problem: str, retry_after: float = 0) -> None:
        super().__init__(problem)
        self.retry_after = retry_after


class FeedDownError(FeedError):
    """The feed did not answer, or asked to be left alone. Other days may fare no better."""


def fetch_day(date: datetime.date | str | int, *, timeout: float = DEFAULT_TIMEOUT) -> list[Puzzle]:
    """The puzzles of one day. There is at least one. `timeout` is for each attempt."""
    return [entry for entry in fetch_entries(as_date(date), timeout) if isinstance(entry, Puzzle)]


def fetch_entries(day: datetime.date, timeout: float) -> list[Entry]:
    """As `fetch_day`, with the null levels kept in their places."""
    body = _download_with_retries(feed_url(day), timeout)
    try:
        return _entries(body, day)
    except FeedError:
        raise
    except PuzzleError as error:
        raise FeedError(f"the reply cannot be used: {error}") from None


def feed_url(day: datetime.date) -> str:
    template = os.environ.get("PIPS_FEED_URL") or FEED_URL
    if "{date}" not in template or not template.lower().startswith(("http://", "https://")):
        raise PuzzleError(
            f"PIPS_FEED_URL must be an http or https address with {{date}} in it, "
            f"not {quoted(template)}"
        )
    return template.replace("{date}", day.isoformat())


def _download_with_retries(url: str, timeout: float) -> bytes:
    attempt = 1
    while True:
        try:
            return _download_in_time(url, timeout)
        except FeedDownError as error:
            wait = max(error.retry_after, PAUSE_SECONDS * 2 ** (attempt - 1))
            if attempt == ATTEMPTS or wait > LONGEST_WAIT_SECONDS:
                message = f"{error} ({counted(attempt, 'attempt')})"
                raise FeedDownError(message, error.retry_after) from None
        time.sleep(wait)
        attempt += 1


def _download_in_time(url: str, timeout: float) -> bytes:
    """The client's limit is for each read, which a trickle never reaches. This one is for all."""
    deadline = Deadline(timeout)
    result: Future[bytes] = Future()

    def download() -> None:
        try:
            result.set_result(_download(url, deadline))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=download, daemon=True).start()
    try:
        return result.result(deadline.remaining())
    except TimeoutError:
        raise FeedDownError(f"no whole reply came within {timeout:g} s") from None


def _download(url: str, deadline: Deadline) -> bytes:
    try:
        with httpx.Client(headers=_HEADERS, timeout=deadline.remaining()) as client:
            request = client.build_request("GET", url)
            # Following redirects here keeps their bodies unread, and so within the size limit.
            for _ in range(_MOST_REDIRECTS + 1):
                with closing(client.send(request, stream=True)) as reply:
                    if reply.next_request is None:
                        _require_success(reply)
                        return _body(reply, deadline)
                    request = reply.next_request
            raise FeedError("the feed redirects too many times")
    except httpx.TimeoutException:
        raise TimeoutError from None
    except (httpx.RemoteProtocolError, httpx.ReadError):
        raise FeedDownError("the reply was cut short") from None
    except httpx.DecodingError:
        raise FeedError("the reply cannot be unpacked") from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise FeedDownError(f"the feed cannot be reached: {printable(str(error))}") from None


def _require_success(reply: httpx.Response) -> None:
    status = reply.status_code
    if status in (404, 410):
        raise FeedError(f"the feed has no puzzle for this day (HTTP {status})")
    problem = f"the feed answered HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status in (408, 429) or status >= 500:
        wait = reply.headers.get("Retry-After", "")
        if wait.isdecimal() and len(wait) < 10:
            raise FeedDownError(f"{problem}, and asks for a wait of {wait} s", int(wait))
        raise FeedDownError(problem)
    if status != 200:
        raise FeedError(problem)


def _body(reply: httpx.Response, deadline: Deadline) -> bytes:
    body = bytearray()
    for chunk in reply.iter_bytes():
        deadline.check()
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise FeedError(f"the reply is too large: the limit is {MAX_REPLY_BYTES:,} bytes")
    return bytes(body)


def _entries(body: bytes, day: datetime.date) -> list[Entry]:
    if body.lstrip().startswith(b"<"):
        raise FeedError("the reply is a web page (HTML), not a day of puzzles")
    document = json_value(decode(body))
    if isinstance(document, dict) and document.get("status") == "ERROR":
        raise FeedError("the feed has no puzzle for this day (it answered ERROR)")
    if not (isinstance(document, dict) and document.keys() & DIFFICULTIES):
        raise FeedError("the reply is JSON, but not a day of puzzles")
    if as_date(document.get("printDate") or day) != day:
        raise FeedError(f"the reply is for another day, {as_date(document['printDate'])}")
    entries = list(entries_of(document | {"printDate": day.isoformat()}))
    if not any(isinstance(entry, Puzzle) for entry in entries):
        raise FeedError("the feed has no puzzle for this day (every level is null)")
    return entries
