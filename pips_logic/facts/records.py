"""A fact file: one dated puzzle a line, with its solution and a format version."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from pips_logic.core.model import DIFFICULTIES, Puzzle
from pips_logic.core.wording import printable
from pips_logic.errors import PuzzleError
from pips_logic.formats.json_text import json_value
from pips_logic.formats.nyt import compact_json, level_json, puzzle_from_level

FACT_VERSION = 1

# What a base holds one fact for: an ISO date, and the rank of a difficulty. Keys sort as facts do.
Key = tuple[str, int]

# How `fact_line` opens a line, which lets a look-up pass over other days without parsing them.
_OPENING = re.compile(
    rb'\{"version":%d,"date":"(\d{4}-\d\d-\d\d)","difficulty":"(easy|medium|hard)",' % FACT_VERSION
)


def fact_line(p: Puzzle) -> str:
    """The puzzle as a line of a fact file, without the line end."""
    if p.solution is None:
        raise PuzzleError("a fact needs a solution")
    date, _ = key_of(p)
    heading = {"version": FACT_VERSION, "date": date, "difficulty": p.difficulty}
    return compact_json(heading | level_json(p))


def key_of(p: Puzzle) -> Key:
    if p.date is None or p.difficulty is None:
        raise PuzzleError("a fact needs a date and a difficulty")
    return p.date.isoformat(), DIFFICULTIES.index(p.difficulty)


class FactFile:
    """The lines of a fact file, each parsed only when its fact is asked for.

    A damaged line is noted in `damage`, logged, and otherwise left exactly as it is.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            content = path.read_bytes()
        except FileNotFoundError:
            content = b""
        except OSError as error:
            raise PuzzleError(f"{printable(str(path))} cannot be read: {error.strerror}") from None
        self.lines = content.removesuffix(b"\n").split(b"\n") if content else []
        self.damage: list[str] = []
        self._places: dict[Key, list[int]] = {}
        for index, line in enumerate(self.lines):
            if (opening := _OPENING.match(line)) and line.endswith((b"]]]}", b"]]]}\r")):
                key = opening[1].decode(), DIFFICULTIES.index(opening[2].decode())
                self._places.setdefault(key, []).append(index)
            elif line.strip() and (fact := self._parse(index)):
                self._places.setdefault(key_of(fact), []).append(index)

    def __iter__(self) -> Iterator[Key]:
        return iter(self._places)

    def __contains__(self, key: Key) -> bool:
        return bool(self._places.get(key))

    def versions(self, key: Key) -> dict[int, Puzzle]:
        """The facts on the sound lines with this key, by index. The last one counts."""
        sound = {index: fact for index in self._places.get(key, ()) if (fact := self._parse(index))}
        if key in self:
            self._places[key] = list(sound)  # Damage is reported once.
        return sound

    def get(self, key: Key) -> Puzzle | None:
        return next(reversed(self.versions(key).values()), None)

    def put(self, fact: Puzzle) -> None:
        """Set the fact for its key, in memory only."""
        index = max(self.versions(key_of(fact)), default=len(self.lines))
        self.lines[index : index + 1] = [fact_line(fact).encode()]
        self._places[key_of(fact)] = [index]

    def _parse(self, index: int) -> Puzzle | None:
        where = f"{printable(str(self.path))}, line {index + 1}"
        version = None
        try:
            record = json_value(self.lines[index].decode("utf-8-sig"))
            version = record.get("version") if isinstance(record, dict) else None
            fact = puzzle_from_level(record)
            if version != FACT_VERSION:
                raise PuzzleError(f'a fact needs "version": {FACT_VERSION}')
            if not (fact.date and fact.difficulty and fact.solution):
                raise PuzzleError("a fact needs a date, a difficulty and a solution")
            return fact
        except UnicodeDecodeError:
            cause = "it is not UTF-8 text"
        except PuzzleError as error:
            if type(version) is int and version > FACT_VERSION:  # A write could spoil this file.
                raise PuzzleError(f"{where}: {error}") from None
            cause = str(error).removeprefix("line 1, ")
        self.damage.append(f"{where} is damaged, and is kept but not used: {cause}")
        logging.getLogger("pips_logic.facts").warning("%s", self.damage[-1])
        return None
