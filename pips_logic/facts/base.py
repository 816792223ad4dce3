"""The knowledge base: the bundled facts and the user's own laid over them, looked up by day."""

import datetime
import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from pips_logic.core.model import DIFFICULTIES, Puzzle, as_date, as_difficulty
from pips_logic.core.wording import listed
from pips_logic.errors import PuzzleError
from pips_logic.facts.records import FactFile, Key
from pips_logic.formats.decoding import FACT_FILE

DateLike = datetime.date | str | int
# The first and the last day, both included. None is an end that is left open.
DateRange = tuple[datetime.date | None, datetime.date | None]

FIRST_FEED_DAY = datetime.date(2025, 8, 18)
_DAYS_AGO = {"today": 0, "yesterday": 1, "tomorrow": -1}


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
        self, first: datetime.date | None, last: datetime.date | None, difficulty: str | None = None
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


def find(
    date: DateLike | Iterable[DateLike | None] | None = None, difficulty: str | None = None
) -> list[Puzzle]:
    """The facts, bundled and the user's own, of these days and this difficulty. None matches any.

    `date` is a day, "first..last", a tuple (first, last), or any other collection of days.
    """
    if is_meant_as_dates(str(difficulty)):
        raise PuzzleError(f'give a range as one value, as in find("{date}..{difficulty}")')
    level = None if difficulty is None else as_difficulty(difficulty)
    base = Base()
    if isinstance(date, range):  # Most numbers between two months are no day.
        return [p for p in base.between(None, None, level) if int(f"{p.date:%Y%m%d}") in date]
    is_pair = isinstance(date, tuple) and len(date) == 2
    if isinstance(date, Iterable) and not (is_pair or isinstance(date, str | bytes)):
        days = sorted(set(map(read_date, date)))
        return [p for day in days for p in base.between(day, day, level)]
    return list(base.between(*read_range(date), level))


def require(date: DateLike, difficulty: str | None = None) -> list[Puzzle]:
    """As `find`, but where nothing matches, a PuzzleError says how to get the puzzles."""
    if found := find(date, difficulty):
        return found
    first, last = read_range(date)
    if first and first == last:
        missing = f"{first} {difficulty or ''}".strip() + " is not in the knowledge base"
        if that_day := find(first):
            missing += f", which has only {listed(p.difficulty for p in that_day)} for that day"
    else:
        what = f"{difficulty} puzzle" if difficulty else "puzzle"
        missing = f"the knowledge base has no {what} for {date}"
    raise PuzzleError(f"{missing}; {how_to_get(first, last)}")


def how_to_get(first: datetime.date | None, last: datetime.date | None) -> str:
    """Advice on days that the base lacks."""
    days = first if first and first == last else f"{first or ''}..{last or ''}"
    advice = f"`pips kb fetch {days}` asks the NYT's feed"
    if last and (first or last) < FIRST_FEED_DAY:
        advice += f", but the feed starts on {FIRST_FEED_DAY}; `pips kb list` shows what there is"
    return advice


def is_meant_as_dates(word: str) -> bool:
    """Whether it looks like a date or a range, though perhaps a mistyped one."""
    ends = [end.lower() for end in word.split("..") if end]
    looks_right = [end in _DAYS_AGO or end.replace("-", "").isdecimal() for end in ends]
    return word == ".." or (any(looks_right) and not set(word) & set("/\\"))


def read_date(value: object) -> datetime.date:
    if isinstance(value, str) and value.lower() in _DAYS_AGO:
        return datetime.date.today() - datetime.timedelta(days=_DAYS_AGO[value.lower()])
    return as_date(value)


def read_range(value: object) -> DateRange:
    """The range that one day, "first..last" or a pair (first, last) stands for."""
    if isinstance(value, str) and ".." in value:
        value = tuple(end.strip() or None for end in value.split("..", 1))
    ends = value if isinstance(value, tuple) and len(value) == 2 else (value, value)
    first, last = (None if end is None else read_date(end) for end in ends)
    if first and last and first > last:
        raise PuzzleError(f"the range runs backwards; write it as {last}..{first}")
    return first, last
