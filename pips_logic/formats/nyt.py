"""JSON in the schema of the NYT's feed: a day of three levels, or a level alone."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pips_logic.core.model import DIFFICULTIES, Puzzle, as_date
from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import place
from pips_logic.formats.json_text import is_json_lines, json_values, numbered_lines
from pips_logic.rules import KINDS_WITH_TARGET

Json = dict[str, Any]


class NullLevel(NamedTuple):
    """A level that a day names but leaves empty, as the NYT's feed sometimes does."""

    title: str


Entry = Puzzle | NullLevel


def read_nyt(text: str) -> Iterator[Entry | PuzzleError]:
    """The levels of any number of days and lone levels, one after another or in a list."""
    if "\n" in text.strip() and is_json_lines(text):
        return read_json_lines(text)
    return _entries_in(text, 1, always_name_line=False)


def read_json_lines(text: str) -> Iterator[Entry | PuzzleError]:
    """A bad line gives its error in place of its levels, and reading goes on."""
    for line, number in numbered_lines(text):
        try:
            yield from list(_entries_in(line, number, always_name_line=True))
        except PuzzleError as error:
            yield error


def _entries_in(text: str, first_line: int, always_name_line: bool) -> Iterator[Entry]:
    for line, value in json_values(text, first_line):
        with place(f"line {line}" if line > 1 or always_name_line else ""):
            if value == []:
                raise PuzzleError("the JSON list is empty")
            is_list = isinstance(value, list)
            for number, item in enumerate(value if is_list else [value], 1):
                with place(f"item {number} of the list" if is_list else ""):
                    yield from entries_of(item)


def write_nyt(puzzles: Iterable[Puzzle]) -> str:
    """One line for each day. A puzzle that lacks a date or a difficulty is a level alone."""
    documents: list[Json] = []
    for p in puzzles:
        date = p.date and p.date.isoformat()
        if date is None or p.difficulty is None:
            known = {"printDate": date, "difficulty": p.difficulty}
            documents.append({key: value for key, value in known.items() if value} | level_json(p))
            continue
        # A day's levels are read in order of difficulty, so only a harder one can join it.
        last = documents[-1] if documents else {}
        in_the_way = {"regions", *DIFFICULTIES[DIFFICULTIES.index(p.difficulty) :]}
        if last.get("printDate") != date or last.keys() & in_the_way:
            documents.append({"printDate": date})
        documents[-1][p.difficulty] = level_json(p)
    return "".join(compact_json(document) + "\n" for document in documents)


def level_json(p: Puzzle) -> Json:
    """A puzzle as one level of the feed, which holds neither its date nor its difficulty."""
    names = {"title": p.name, "constructors": p.constructor}
    level: Json = {key: name for key, name in names.items() if name}
    level["dominoes"] = [list(domino) for domino in p.dominoes]
    level["regions"] = [
        {"indices": [list(cell) for cell in cells], "type": kind}
        | ({} if target is None else {"target": target})
        for kind, target, cells in p.regions
    ]
    if p.solution is not None:
        level["solution"] = [[list(cell) for cell in position] for position in p.solution]
    return level


def puzzle_json(p: Puzzle) -> Json:
    """A puzzle without its solution, as `show --json` prints it and an outside solver gets it."""
    level = level_json(p)
    return {
        "date": p.date and p.date.isoformat(),
        "difficulty": p.difficulty,
        "regions": level["regions"],
        "dominoes": level["dominoes"],
        "labels": p.labels,
    }


def puzzle_from_level(level: object) -> Puzzle:
    """The puzzle of one level, with its date and difficulty if the level itself has them."""
    if not isinstance(level, dict):
        raise PuzzleError(f"a puzzle in JSON is an object, not {quoted(level)}")
    # A fact of the knowledge base is known to be a level in this schema only at its first version.
    if type(version := level.get("version")) is int and version > 1:
        raise PuzzleError(
            f"this fact has format version {quoted(version)}, newer than this release reads; "
            "upgrade pips-logic"
        )
    for key in ("regions", "dominoes"):
        if not isinstance(level.get(key), list):
            found = f", not {quoted(level[key])}" if key in level else ""
            raise PuzzleError(f'a puzzle in JSON needs a list of "{key}"{found}')
    credit = level.get("constructors")
    if isinstance(credit, list) and all(isinstance(name, str) for name in credit):
        credit = ", ".join(credit)
    return Puzzle(
        (_region(region, number) for number, region in enumerate(level["regions"], 1)),
        level["dominoes"],
        None if level.get("solution") == [] else level.get("solution"),
        _date_of(level),
        level.get("difficulty"),
        constructor=credit,
        name=level["title"] if isinstance(level.get("title"), str) else None,
    )


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def entries_of(value: object) -> Iterator[Entry]:
    if not isinstance(value, dict):
        raise PuzzleError(
            f'this JSON is not a puzzle: expected an object with "regions" and "dominoes", '
            f"not {quoted(value)}"
        )
    if value.get("status") == "ERROR":
        raise PuzzleError("this is the feed's error reply, which holds no puzzle")
    levels = [difficulty for difficulty in DIFFICULTIES if difficulty in value]
    if not levels:
        yield puzzle_from_level(value)
        return
    date = _date_of(value) and as_date(_date_of(value))
    for difficulty in levels:
        level = value[difficulty]
        title = f"{date or ''} {difficulty}".strip()
        if isinstance(level, dict):
            is_null = all(level.get(key) in (None, []) for key in ("regions", "dominoes"))
            level = None if is_null else level | {"printDate": date, "difficulty": difficulty}
        with place(title):
            yield NullLevel(title) if level is None else puzzle_from_level(level)


def _region(region: object, number: int) -> tuple[Any, Any, Any]:
    if not (isinstance(region, dict) and "type" in region and "indices" in region):
        raise PuzzleError(f'region {number} needs "indices" and a "type", not {quoted(region)}')
    kind, target = region["type"], region.get("target")
    if isinstance(kind, str):
        kind = kind.strip().lower()
    # Programs with typed records write 0 where the feed leaves the target out.
    if kind not in KINDS_WITH_TARGET and target == 0:
        target = None
    return kind, target, region["indices"]


def _date_of(document: Json) -> Any:
    return document.get("printDate") or document.get("date") or None
