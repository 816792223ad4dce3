"""The page's one way into the library: a call's name and JSON in, a status and JSON out.

The server's workers and the browser's Web Worker run this same code, so it needs nothing but the
standard library.
"""

import json
from typing import NamedTuple

from pips_logic.core.limits import Deadline
from pips_logic.core.wording import listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.web.calls import CALLS, Json, Request

MAX_REQUEST_BYTES = 2_000_000
MAX_PICTURE_REQUEST_BYTES = 41_000_000  # This holds a file of 30 MB, in base 64.


class Reply(NamedTuple):
    status: int  # As in HTTP.
    body: str


UNDECIDED = Reply(200, json.dumps({"status": "undecided"}))


def refusal(status: int, message: str) -> Reply:
    return Reply(status, json.dumps({"error": message}))


def out_of_time(name: str) -> Reply:
    """Only a search can be undecided."""
    if name == "fetch":
        return refusal(504, "the feed of daily puzzles did not answer in time")
    if name == "screenshot":
        return refusal(504, "reading the picture took too long")
    return UNDECIDED


def max_request_bytes(name: str) -> int:
    return MAX_PICTURE_REQUEST_BYTES if name == "screenshot" else MAX_REQUEST_BYTES


def too_large(name: str) -> str:
    return f"the request is too large: the limit is {max_request_bytes(name) // 10**6} MB"


def answer(name: str, body: str, timeout: float) -> Reply:
    if name not in CALLS:
        return refusal(404, f"there is no call {quoted(name)}; the calls are {listed(CALLS)}")
    if len(body) > max_request_bytes(name):
        return refusal(413, too_large(name))
    try:
        return Reply(200, json.dumps(CALLS[name](Request(_fields(body), Deadline(timeout)))))
    except PuzzleError as error:
        return refusal(400, str(error))
    except TimeoutError:
        return out_of_time(name)
    except OSError as error:  # The user's own facts cannot be read or written.
        return refusal(500, str(error))


def _fields(body: str) -> Json:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        raise PuzzleError("the request is not JSON") from None
    if not isinstance(fields, dict):
        raise PuzzleError(f"the request must be a JSON object, not {quoted(fields)}")
    return fields
