"""The knowledge base: the bundled facts, and the user's own laid over them."""

import datetime
import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from pips_logic.core.model import DIFFICULTIES, Puzzle, as_date, as_difficulty
from pips_logic.core.wording import listed
from pips_logic.errors import PuzzleError
from pips_logic.facts.records import FactFile, Key

DateLike = datetime.date | str | int

FIRST_FEED_DAY = datetime.date(2025, 8, 18)
FACT_FILE = "puzzles.jsonl"
REPLACED_FILE = "replaced.jsonl"


def home() -> Path:
    """The folder of the user's own facts."""
    if chosen := os.environ.get("PIPS_HOME"):
        return Path(os.path.expanduser(chosen))
    from platformdirs import user_data_path

    return user_data_path("pips-logic", appauthor=False)


def bundled_path() -> Path:
    """The bundled fact file: inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    installed = package / "knowledge_base" / FACT_FILE
    return installed if installed.exists() else package.parent / "knowledge_base" / FACT_FILE


class Base:
    """Both fact files as they stand at one moment."""

    def __init__(self) -> None:
        self.bundled = FactFile(bundled_path())
        self.own = FactFile(home() / FACT_FILE)

    @property
    def damage(self) -> list[str]:
        """A message for each damaged line that has been met so far."""
        return self.bundled.damage + self.own.damage

    def get(self, key: Key) -> Puzzle | None:
        return self.own.get(key) or self.bundled.get(key)

    def between(
        self,
        first: datetime.date | None = None,
        last: datetime.date | None = None,
        difficulty: str | None = None,
    ) -> Iterator[Puzzle]:
        """The facts from one day to another, both included, by date and then by difficulty."""
        start, end = str(first or datetime.date.min), str(last or datetime.date.max)
        dates = {start} if start == end else {date for date, _ in (*self.bundled, *self.own)}
        keys = (
            (date, rank)
            for date in sorted(dates)
            for rank, level in enumerate(DIFFICULTIES)
            if start <= date <= end and difficulty in (None, level)
        )
        return filter(None, map(self.get, keys))


def current_base() -> Base:
    """A shared base, not to be changed. It is read again only when the user's file has changed."""
    path = home() / FACT_FILE
    try:
        status = path.stat()
    except OSError:
        return Base()
    return _base_as_of(path, status.st_ino, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=1)
def _base_as_of(*_version: object) -> Base:
    return Base()


def bundled() -> list[Puzzle]:
    """The facts that ship with the package."""
    file = FactFile(bundled_path())
    return list(filter(None, map(file.get, sorted(file))))


def find(date: DateLike | None = None, difficulty: str | None = None) -> list[Puzzle]:
    """The facts, bundled and the user's own, with this date and difficulty. None matches any."""
    day = None if date is None else as_date(date)
    return list(Base().between(day, day, None if difficulty is None else as_difficulty(difficulty)))


def require(date: DateLike, difficulty: str | None = None) -> list[Puzzle]:
    """As `find`, but where nothing matches, a PuzzleError says how to get the puzzle."""
    day = as_date(date)
    level = None if difficulty is None else as_difficulty(difficulty)
    that_day = find(day)
    if found := [p for p in that_day if level in (None, p.difficulty)]:
        return found
    missing = f"{day} {level or ''}".strip() + " is not in the knowledge base"
    if that_day:
        missing += f", which has only {listed(p.difficulty for p in that_day)} for that day"
    advice = f"`pips kb fetch {day}` asks the NYT's feed for it"
    if day < FIRST_FEED_DAY:
        advice += f", but the feed starts on {FIRST_FEED_DAY}; `pips kb list` shows what there is"
    raise PuzzleError(f"{missing}; {advice}")
