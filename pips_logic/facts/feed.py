"""The NYT's daily feed. This is the only module that uses the network."""

import datetime
import os
import threading
import time
from concurrent.futures import Future
from email.utils import mktime_tz, parsedate_tz

import httpx
import tenacity

from pips_logic import __version__
from pips_logic.core.limits import DEFAULT_TIMEOUT, Deadline
from pips_logic.core.model import DIFFICULTIES, Puzzle, as_date
from pips_logic.core.wording import counted, listed, printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import decode
from pips_logic.formats.entries import Entry
from pips_logic.formats.json_text import json_value
from pips_logic.formats.nyt import entries_of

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
# The environment variables that httpx obeys.
_PROXY_VARIABLES = ("ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY")
_CERTIFICATE_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR")


class FeedError(PuzzleError):
    """A day could not be had. `retry_after` is the wait, in seconds, that the feed asked for."""

    def __init__(self, problem: str, retry_after: float = 0) -> None:
        super().__init__(problem)
        self.retry_after = retry_after


class FeedDownError(FeedError):
    """The feed did not answer, or asked to be left alone. Other days may fare no better."""


class FeedRefusalError(FeedError):
    """The feed will not serve this program, so asking again, for any day, is of no use."""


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
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(FeedDownError),
        wait=_seconds_to_wait,
        stop=lambda state: (
            state.attempt_number == ATTEMPTS or state.upcoming_sleep > LONGEST_WAIT_SECONDS
        ),
        reraise=True,
    )
    try:
        return retrying(_download_in_time, url, timeout)
    except FeedDownError as error:
        attempts = counted(retrying.statistics["attempt_number"], "attempt")
        raise FeedDownError(f"{error} ({attempts})", error.retry_after) from None


def _seconds_to_wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    asked = error.retry_after if isinstance(error, FeedError) else 0
    return max(asked, tenacity.wait_exponential(PAUSE_SECONDS)(state))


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
        with _client(deadline) as client, client.stream("GET", url) as reply:
            _require_success(reply)
            return _body(reply, deadline)
    except httpx.TimeoutException:
        raise TimeoutError from None
    except httpx.TooManyRedirects:
        raise FeedError("the feed redirects too many times") from None
    except (httpx.RemoteProtocolError, httpx.ReadError):
        raise FeedDownError("the reply was cut short") from None
    except httpx.DecodingError:
        raise FeedError("the reply cannot be unpacked") from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        suspects = _CERTIFICATE_VARIABLES if "CERTIFICATE" in str(error) else _PROXY_VARIABLES
        raise FeedDownError(f"the feed cannot be reached: {_blaming(suspects, error)}") from None


def _client(deadline: Deadline) -> httpx.Client:
    try:
        return httpx.Client(
            headers=_HEADERS,
            timeout=deadline.remaining(),
            follow_redirects=True,
            max_redirects=_MOST_REDIRECTS,
            event_hooks={"response": [_skip_body_of_redirect]},
        )
    except OSError as error:
        problem = f"the certificates cannot be read: {_blaming(_CERTIFICATE_VARIABLES, error)}"
    except ImportError:
        advice = "SOCKS needs `pip install 'httpx[socks]'`"
        problem = f"the proxy cannot be used: {_blaming(_PROXY_VARIABLES, advice)}"
    except (ValueError, httpx.InvalidURL) as error:
        problem = f"the proxy cannot be used: {_blaming((*_PROXY_VARIABLES, 'NO_PROXY'), error)}"
    raise PuzzleError(problem)


def _blaming(variables: tuple[str, ...], cause: object) -> str:
    """The cause, and which of `variables` are set. Their values may hold a password."""
    names = [name for name, value in os.environ.items() if value and name.upper() in variables]
    advice = f"; check {listed(sorted(names))} in your environment" if names else ""
    return printable(str(getattr(cause, "strerror", None) or cause)) + advice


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
        raise FeedRefusalError(problem)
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
