"""Prolog facts: puzzle(Date, Difficulty, Regions, Dominoes, Placement)."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pips_logic.core.model import Puzzle
from pips_logic.core.wording import printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import place
from pips_logic.formats.entries import UnreadClause
from pips_logic.formats.nyt import compact_json
from pips_logic.formats.prolog_syntax import Compound, atom, clauses, read_term, tokens

_PREAMBLE = """\
% puzzle(Date, Difficulty, Regions, Dominoes, Placement), with nil for what is not known.
:- discontiguous puzzle/5, puzzle_constructor/3.
"""
_NOTHING: tuple[object, ...] = (None, "nil", "none", "null", [])
_DETAILS = {"puzzle_constructor": "constructor", "puzzle_title": "name"}  # Puzzle's keywords.
_OURS = ("puzzle", *_DETAILS)
_QUOTED_NAMES = {f"'{name}'": name for name in (*_OURS, "user")}
_NECKS = (":-", "-->", "=>")
# These patterns match a clause's tokens, joined by spaces.
_CONDITIONAL = re.compile(r"[:?] ?- (?:(?P<opens>if \()|endif$)")
_HEAD = re.compile(r"(?:\( |\w+ : )*+(puzzle(?:_constructor|_title)?) \( ")
_RUN_INTO = re.compile(r"[])}\d'] puzzle \(")
_HOLDS_A_PUZZLE = re.compile(
    r"\b(?:assert[az]?|retract(?:all)?) (?:\( |\w+ : )++puzzle \("
    r"|\bpuzzle \( .{0,200}? region \( \S+ , \S+ , \[ (?:[\[(] )?\d"
)


def read_prolog(text: str) -> Iterator[Puzzle | UnreadClause]:
    """The puzzle/5 facts among any other clauses. A credit or a title precedes its puzzle."""
    waiting: dict[str, dict[str, Any]] = {}  # Details, by their puzzle's date and difficulty.
    waiting_lines: dict[str, int] = {}
    unread: dict[int, str] = {}
    found, near_miss, open_conditionals = False, "", 0
    for line, clause in clauses(text):
        if "puzzle" not in clause and not clause.startswith((":-", "?-", "end_of_file")):
            continue
        parts = [_QUOTED_NAMES.get(token, token) for token in tokens(clause)]
        outline = " ".join("'" if token[0] in "'\"`" else token for token in parts)
        if outline == "end_of_file" and not open_conditionals:
            if re.search(r"(?m)^puzzle\(", text.split("\n", line - 1)[-1]):
                unread[line] = "Prolog stops at end_of_file, so the puzzles below it are not read"
            break
        if conditional := _CONDITIONAL.match(outline):
            open_conditionals = max(0, open_conditionals + (1 if conditional["opens"] else -1))
        with place(f"line {line}"):
            head = _HEAD.match(outline)
            if head and open_conditionals:
                raise PuzzleError(
                    "conditional compilation is not followed; move this clause out of its :- if"
                )
            if not head and _RUN_INTO.search(outline):
                raise PuzzleError("this clause lacks its full stop, and runs into a puzzle")
            match _fact(parts) if head else None:
                case Compound("puzzle", [date, difficulty, regions, dominoes, placement]):
                    found = True
                    details = waiting.pop(repr([date, difficulty]), {})
                    yield _puzzle(date, difficulty, regions, dominoes, placement, details)
                case Compound(name, [date, difficulty, value]) if name in _DETAILS:
                    waiting.setdefault(key := repr([date, difficulty]), {})[_DETAILS[name]] = value
                    waiting_lines[key] = line
                case Compound("puzzle", arguments):
                    near_miss = f"; the fact on line {line} is puzzle/{len(arguments)}"
                    if _HOLDS_A_PUZZLE.search(outline):
                        unread[line] = f"this fact is not read: it is puzzle/{len(arguments)}"
                case _ if head and head[1] == "puzzle" and _arity(parts) == 5:
                    unread[line] = "this puzzle/5 clause is not read: it is a rule, and none is run"
                case _ if _HOLDS_A_PUZZLE.search(outline):
                    unread[line] = "the puzzle in this clause is not read: it is not a plain fact"
    if not found:
        reason = next((f"; line {line}: {why}" for line, why in unread.items()), "")
        raise PuzzleError(f"there is no puzzle/5 fact in this Prolog text{near_miss or reason}")
    for line in (waiting_lines[key] for key in waiting):
        unread[line] = "this fact is not read: no puzzle below it has its date and difficulty"
    for line in sorted(unread):
        yield UnreadClause(f"line {line}: {unread[line]}")


def write_prolog(puzzles: Iterable[Puzzle]) -> str:
    return "\n".join([_PREAMBLE, *map(_clauses_of, puzzles)])


def _fact(parts: list[str]) -> object:
    """The head of a clause that has no body but `true`, less brackets and modules. Else None."""
    start = next(at for at, token in enumerate(parts) if token in _OURS and parts[at + 1] == "(")
    neck = next((at for at, token in enumerate(parts) if token in _NECKS), len(parts))
    if neck < len(parts) and not set(parts[neck:]) <= {":-", "true", ",", "(", ")"}:
        return None
    closed_in_body = parts[neck:].count(")") - parts[neck:].count("(")
    brackets = ["("] * (parts[:start].count("(") - closed_in_body)
    return read_term(brackets + parts[start:neck])


def _arity(parts: list[str]) -> int:
    """How many arguments the first `puzzle(` has, whatever operators they hold."""
    depth, commas = 0, 0
    for token in parts[parts.index("puzzle") + 1 :]:
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        commas += token == "," and depth == 1
        if not depth:
            break
    return commas + 1


def _puzzle(
    date: Any, difficulty: Any, regions: Any, dominoes: Any, placement: Any, details: dict[str, Any]
) -> Puzzle:
    if isinstance(regions, list):
        regions = [_region(region) for region in regions]
    solution = None if _has_a_gap(placement) else placement
    return Puzzle(regions, dominoes, solution, _date(date), _known(difficulty), **details)


def _has_a_gap(term: object) -> bool:
    return term in _NOTHING or (isinstance(term, list) and any(map(_has_a_gap, term)))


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
    details = ""
    if p.constructor:
        details += f"puzzle_constructor({key}, {atom(printable(p.constructor))}).\n"
    if p.name:
        details += ":- discontiguous puzzle_title/3.\n"
        details += f"puzzle_title({key}, {atom(printable(p.name))}).\n"
    return (
        f"{details}puzzle({key},\n  [{regions}],\n  {compact_json(p.dominoes)},\n  {placement}).\n"
    )
