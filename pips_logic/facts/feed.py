"""The NYT's daily feed."""

import datetime
import math
import os
import time
from email.utils import mktime_tz, parsedate_tz

import httpx
import tenacity

from pips_logic import __version__
from pips_logic.core.limits import DEFAULT_TIMEOUT, Deadline
from pips_logic.core.model import DIFFICULTIES, Puzzle, as_date
from pips_logic.core.wording import printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import decode
from pips_logic.formats.json_text import json_value
from pips_logic.formats.nyt import Entry, entries_of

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
    """A day could not be had. `retry_after` is how many seconds the feed wants to be left."""

    def __init__(self, problem: str, retry_after: float = 0) -> None:
        super().__init__(problem)
        self.retry_after = retry_after


class FeedDownError(FeedError):
    """The feed did not answer, or asked to be left alone. Another attempt may succeed."""


def fetch_day(date: datetime.date | str | int, *, timeout: float = DEFAULT_TIMEOUT) -> list[Puzzle]:
    """The puzzles of one day. There is at least one. `timeout` is for each attempt."""
    return [entry for entry in fetch_entries(as_date(date), timeout) if isinstance(entry, Puzzle)]


def fetch_entries(day: datetime.date, timeout: float) -> list[Entry]:
    """As `fetch_day`, with the null levels kept in their places."""
    template = os.environ.get("PIPS_FEED_URL") or FEED_URL
    if "{date}" not in template or not template.lower().startswith(("http://", "https://")):
        raise PuzzleError(
            f"PIPS_FEED_URL must be an http or https address with {{date}} in it, "
            f"not {quoted(template)}"
        )
    body = _download(template.replace("{date}", day.isoformat()), timeout)
    try:
        return _entries(body, day)
    except PuzzleError as error:
        raise FeedError(f"the reply has no puzzle: {error}") from None


def _seconds_to_wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    asked = error.retry_after if isinstance(error, FeedError) else 0
    return max(asked, tenacity.wait_exponential(PAUSE_SECONDS)(state))


@tenacity.retry(
    retry=tenacity.retry_if_exception_type(FeedDownError),
    wait=_seconds_to_wait,
    stop=lambda now: now.attempt_number == ATTEMPTS or now.upcoming_sleep > LONGEST_WAIT_SECONDS,
    reraise=True,
)
def _download(url: str, timeout: float) -> bytes:
    deadline = Deadline(timeout)
    body = bytearray()
    client = _client(deadline.remaining())
    try:
        with client, client.stream("GET", url) as reply:
            _require_success(reply)
            for chunk in reply.iter_bytes():
                deadline.check()  # The client's limit is for each read, not for all of them.
                body += chunk
                if len(body) > MAX_REPLY_BYTES:
                    raise FeedError(f"the reply is too large: over {MAX_REPLY_BYTES:,} bytes")
    except (httpx.TimeoutException, TimeoutError):
        raise FeedDownError(f"no whole reply came within {timeout:g} s") from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        kind = FeedDownError if isinstance(error, httpx.TransportError) else FeedError
        raise kind(f"the download failed: {_account(error)}") from None
    return bytes(body)


def _client(timeout: float | None) -> httpx.Client:
    try:
        return httpx.Client(
            headers=_HEADERS,
            timeout=timeout,
            follow_redirects=True,
            max_redirects=_MOST_REDIRECTS,
            event_hooks={"response": [_skip_body_of_redirect]},
        )
    except (OSError, ImportError, ValueError, httpx.InvalidURL) as error:
        problem = f"the settings for proxies or certificates cannot be used: {_account(error)}"
        raise PuzzleError(problem) from None


def _account(error: Exception) -> str:
    """What httpx says went wrong."""
    return printable(f"{type(error).__name__}: {error}".rstrip(".: "))


def _skip_body_of_redirect(reply: httpx.Response) -> None:
    """httpx would read it whole, whatever its size."""
    if reply.has_redirect_location:
        reply.stream = httpx.ByteStream(b"")


def _require_success(reply: httpx.Response) -> None:
    status = reply.status_code
    if status in (404, 410):
        raise FeedError(f"the feed has no puzzle for this day (HTTP {status})")
    problem = f"the feed answered HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status in (401, 403):
        raise FeedError(problem, retry_after=math.inf)
    if status in (408, 429) or status >= 500:
        if wait := _retry_after(reply.headers.get("Retry-After", "")):
            raise FeedDownError(f"{problem}, and asks for a wait of {wait} s", wait)
        raise FeedDownError(problem)
    if status != 200:
        raise FeedError(problem)


def _retry_after(header: str) -> int:
    """The seconds to wait, from a number of them or from a date. Anything else asks for none."""
    try:
        date = parsedate_tz(header)
        return max(0, mktime_tz(date) - int(time.time()) if date else int(header))
    except (ValueError, OverflowError):
        return 0


def _entries(body: bytes, day: datetime.date) -> list[Entry]:
    if body.lstrip().startswith(b"<"):
        raise PuzzleError("it is a web page (HTML), not a day of puzzles")
    document = json_value(decode(body))
    if isinstance(document, dict) and document.get("status") == "ERROR":
        raise PuzzleError("the feed answered ERROR, as it does for a day that it lacks")
    if not (isinstance(document, dict) and document.keys() & DIFFICULTIES):
        raise PuzzleError("it is JSON, but not a day of puzzles")
    if as_date(document.get("printDate") or day) != day:
        raise PuzzleError(f"it is for another day, {as_date(document['printDate'])}")
    entries = list(entries_of(document | {"printDate": day.isoformat()}))
    if not any(isinstance(entry, Puzzle) for entry in entries):
        raise PuzzleError("every level is null")
    return entries
