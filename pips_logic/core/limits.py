"""How much input is accepted, and how long a search may run."""

import math
import time

from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError

MAX_DOMINOES = 200
MAX_SIDE = 100
MAX_TARGET = 999_999
MAX_FILE_BYTES = 50_000_000

# The front ends' time limit, in seconds. Library functions have none unless they are given one.
DEFAULT_TIMEOUT = 10.0
MOST_JOBS = 61  # Processes for one command.
OUT_OF_TIME = "undecided: the time limit was reached"


class Deadline:
    """The moment at which work must stop: `timeout` seconds from now, or never."""

    __slots__ = ("_end",)

    def __init__(self, timeout: float | None) -> None:
        if timeout is None:
            self._end = math.inf
        elif isinstance(timeout, int | float) and timeout >= 0:
            self._end = time.monotonic() + timeout if timeout < 1e9 else math.inf
        else:
            raise PuzzleError(f"a time limit is 0 seconds or more, not {quoted(timeout)}")

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise TimeoutError(OUT_OF_TIME)

    def remaining(self) -> float | None:
        """The seconds left, to pass on as another function's `timeout`."""
        return None if self._end == math.inf else max(0.0, self._end - time.monotonic())

    def at_most(self, seconds: float) -> float:
        """So many seconds, or those that are left if they are fewer."""
        return max(0.0, min(seconds, self._end - time.monotonic()))
