"""Prolog facts: puzzle(Date, Difficulty, Regions, Dominoes, Placement)."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import place
from pips_logic.formats.nyt import compact_json
from pips_logic.formats.prolog_syntax import Compound, atom, clauses, read_term, tokens
from pips_logic.model import Puzzle
from pips_logic.wording import printable, quoted

_PREAMBLE = """\
% puzzle(Date, Difficulty, Regions, Dominoes, Placement), with nil for what is not known.
:- discontiguous puzzle/5, puzzle_constructor/3.
"""
_NOTHING: tuple[object, ...] = ("nil", "none", "null", [])
_OURS = re.compile(r"(?:\w+:)?(?='?puzzle(?:_constructor)?'?\()")
_SWALLOWED = re.compile(r"\)\s*+(?<=\n)puzzle\(")


def read_prolog(text: str) -> Iterator[Puzzle]:
    """The puzzle/5 facts among any other clauses. A credit comes before its puzzle."""
    credits: dict[str, Any] = {}
    found, near_miss = False, ""
    for line, clause in clauses(text):
        if clause == "end_of_file":
            break
        with place(f"line {line}"):
            match _fact(clause):
                case Compound("puzzle", [date, difficulty, *parts]) if len(parts) == 3:
                    found = True
                    credit = credits.pop(repr([date, difficulty]), None)
                    yield _puzzle(date, difficulty, parts, credit)
                case Compound("puzzle", arguments):
                    near_miss = f"; the fact on line {line} is puzzle/{len(arguments)}"
                case Compound("puzzle_constructor", [date, difficulty, name]):
                    credits[repr([date, difficulty])] = name
    if not found:
        raise PuzzleError(f"there is no puzzle/5 fact in this Prolog text{near_miss}")


def write_prolog(puzzles: Iterable[Puzzle]) -> str:
    return "\n".join([_PREAMBLE, *map(_clauses_of, puzzles)])


def _fact(clause: str) -> object:
    """The term of a fact about a puzzle. None for any other clause."""
    ours = _OURS.match(clause)
    if not ours:
        if _SWALLOWED.search(clause) and " ) puzzle ( " in " ".join(tokens(clause)):
            raise PuzzleError("this clause lacks its full stop, and runs into a puzzle")
        return None
    parts = tokens(clause[ours.end() :])
    return read_term(parts) if {":-", "-->", "=>"}.isdisjoint(parts) else None


def _puzzle(date: Any, difficulty: Any, parts: list[Any], credit: Any) -> Puzzle:
    regions, dominoes, placement = parts
    if isinstance(regions, list):
        regions = [_region(region) for region in regions]
    return Puzzle(
        regions, dominoes, _known(placement), _date(date), _known(difficulty), constructor=credit
    )


def _region(term: object) -> tuple[object, object, object]:
    match term:
        case Compound("region", [kind, target, cells]):
            return kind, _known(target), cells
    raise PuzzleError(f"a region is region(Kind, Target, Cells), not {quoted(term)}")


def _date(term: Any) -> Any:
    match term:
        case Compound("date", [int(year), int(month), int(day)]) | [
            int(year),
            int(month),
            int(day),
        ]:
            return f"{year:04}-{month:02}-{day:02}"
    return _known(term)


def _known(term: Any) -> Any:
    return None if term in _NOTHING else term


def _clauses_of(p: Puzzle) -> str:
    date = "nil"
    if p.date:
        # As a number, an early year would lose its leading zeros.
        date = f"{p.date:%Y%m%d}" if p.date.year >= 1000 else atom(p.date.isoformat())
    key = f"{date}, {p.difficulty or 'nil'}"
    regions = ",\n   ".join(
        f"region({kind}, {'nil' if target is None else target}, {compact_json(cells)})"
        for kind, target, cells in p.regions
    )
    placement = "nil" if p.solution is None else compact_json(p.solution)
    credit = (
        f"puzzle_constructor({key}, {atom(printable(p.constructor))}).\n" if p.constructor else ""
    )
    return (
        f"{credit}puzzle({key},\n  [{regions}],\n  {compact_json(p.dominoes)},\n  {placement}).\n"
    )
