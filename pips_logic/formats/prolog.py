"""Prolog facts: puzzle(Date, Difficulty, Regions, Dominoes, Placement)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pips_logic.core.model import Puzzle
from pips_logic.core.wording import printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats import prolog_syntax as syntax
from pips_logic.formats.decoding import place
from pips_logic.formats.nyt import compact_json
from pips_logic.formats.prolog_syntax import LIST, Compound, String, Term, Variable

MAX_DEPTH = 20
PAIRS = {name: syntax.INFIX[name] for name in "-,"}  # A pair is [3,4], 3-4 or (3, 4).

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


class Fact(NamedTuple):
    puzzle: Puzzle
    arguments: Sequence[Term]  # As they were written.


class OtherClause(NamedTuple):
    line: int
    text: str
    is_conditional: bool


def read_prolog(text: str) -> Iterator[Puzzle | PuzzleError]:
    """Yield the puzzle/5 facts, and then a warning for each clause about one that is not read."""
    for entry in read_clauses(text, only_puzzles=True):
        if not isinstance(entry, OtherClause):
            yield entry.puzzle if isinstance(entry, Fact) else entry


def read_clauses(text: str, *, only_puzzles: bool) -> Iterator[Fact | OtherClause | PuzzleError]:
    """Yield each clause, and then the warnings. A credit or a title precedes its puzzle."""
    waiting: dict[str, dict[str, Any]] = {}  # Details, by their puzzle's date and difficulty.
    waiting_lines: dict[str, int] = {}
    unread: dict[int, str] = {}
    found, near_miss, open_conditionals = False, "", 0
    for line, clause in syntax.clauses(text):
        if "puzzle" not in clause and not clause.startswith((":-", "?-", "end_of_file")):
            yield OtherClause(line, clause, open_conditionals > 0)
            continue
        parts = [_QUOTED_NAMES.get(word, word) for word in syntax.tokens(clause) if word.strip()]
        outline = " ".join(["'" if token[0] in "'\"`" else token for token in parts])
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
            fact: Term = _fact(parts) if head else None
            match _data(fact):
                case Compound("puzzle", [date, difficulty, regions, dominoes, placement]):
                    found = True
                    details = waiting.pop(repr([date, difficulty]), {})
                    p = _puzzle(date, difficulty, regions, dominoes, placement, details)
                    yield Fact(p, fact.arguments)
                    continue
                case Compound(name, [date, difficulty, value]) if name in _DETAILS:
                    waiting.setdefault(key := repr([date, difficulty]), {})[_DETAILS[name]] = value
                    waiting_lines[key] = line
                case Compound("puzzle", arguments):
                    near_miss = f"; the fact on line {line} is puzzle/{len(arguments)}"
                    if _HOLDS_A_PUZZLE.search(outline):
                        unread[line] = f"this fact is not read: it is puzzle/{len(arguments)}"
                case _ if not only_puzzles:
                    pass
                case _ if head and head[1] == "puzzle" and arity_of("puzzle", parts) == 5:
                    unread[line] = "this puzzle/5 clause is not read: it is a rule, and none is run"
                case _ if _HOLDS_A_PUZZLE.search(outline):
                    unread[line] = "the puzzle in this clause is not read: it is not a plain fact"
        yield OtherClause(line, clause, open_conditionals > 0)
    if only_puzzles and not found:
        reason = next((f"; line {line}: {why}" for line, why in unread.items()), "")
        raise PuzzleError(f"there is no puzzle/5 fact in this Prolog text{near_miss or reason}")
    for line in (waiting_lines[key] for key in waiting):
        unread[line] = "this fact is not read: no puzzle below it has its date and difficulty"
    for line in sorted(unread):
        yield PuzzleError(f"line {line}: {unread[line]}")


def write_prolog(puzzles: Iterable[Puzzle]) -> str:
    return "\n".join([_PREAMBLE, *map(_clauses_of, puzzles)])


def _fact(parts: list[str]) -> Term:
    """The head of a clause that has no body but `true`, less brackets and modules. Else None."""
    start = next(at for at, token in enumerate(parts) if token in _OURS and parts[at + 1] == "(")
    neck = next((at for at, token in enumerate(parts) if token in _NECKS), len(parts))
    if neck < len(parts) and not set(parts[neck:]) <= {":-", "true", ",", "(", ")"}:
        return None
    closed_in_body = parts[neck:].count(")") - parts[neck:].count("(")
    brackets = ["("] * (parts[:start].count("(") - closed_in_body)
    reader = syntax.Reader(brackets + parts[start:neck], PAIRS, MAX_DEPTH)
    fact = reader.read()
    if reader.float:
        raise PuzzleError(f"a fact holds only whole numbers, not {quoted(reader.float)}")
    return fact


def _data(term: Term) -> Any:
    """The term with a list for each pair, an atom for each string and None for each variable."""
    if type(term) is list:
        return [item if type(item) is int else _data(item) for item in term]
    if type(term) is not Compound:
        return None if type(term) is Variable else term.text if type(term) is String else term
    parts = _data(list(term.arguments))
    if term.name == LIST and parts[-1] is not None:
        raise PuzzleError(f"expected a list or a variable after |, but found {quoted(parts[-1])}")
    return parts if term.name in (LIST, *PAIRS) else Compound(term.name, parts)


def arity_of(name: str, parts: list[str]) -> int:
    """Count the arguments of the first `name` among these tokens, whatever operators they hold."""
    depth, commas = 0, 0
    for token in (parts := parts[parts.index(name) + 1 :]):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        commas += token == "," and depth == 1
        if not depth:
            break
    return commas + 1 if parts[:1] == ["("] else 0


def _puzzle(
    date: Any, difficulty: Any, regions: Any, dominoes: Any, placement: Any, details: dict[str, Any]
) -> Puzzle:
    if isinstance(regions, list):
        regions = [_region(region) for region in regions]
    solution = None if _has_a_gap(placement) else placement
    return Puzzle(regions, dominoes, solution, date_in(date), _known(difficulty), **details)


def _has_a_gap(term: object) -> bool:
    return term in _NOTHING or (isinstance(term, list) and any(map(_has_a_gap, term)))


def _region(term: object) -> tuple[object, object, object]:
    match term:
        case Compound("region", [kind, target, cells]):
            return kind, _known(target), cells
    raise PuzzleError(f"a region is region(Kind, Target, Cells), not {quoted(term)}")


def date_in(term: Any) -> Any:
    """Return what `Puzzle` takes for a date that may be written in parts, as in 2025-01-02."""
    match term:
        case Compound("date", [y, m, d]) | [y, m, d] | [[y, m], d] | [y, [m, d]]:
            if all(type(number) is int for number in (y, m, d)):
                return f"{y:04}-{m:02}-{d:02}"
    return _known(term)


def _known(term: Any) -> Any:
    return None if term in _NOTHING else term


def _clauses_of(p: Puzzle) -> str:
    date = "nil"
    if p.date:
        # As a number, an early year would lose its leading zeros.
        date = f"{p.date:%Y%m%d}" if p.date.year >= 1000 else _atom(p.date.isoformat())
    key = f"{date}, {p.difficulty or 'nil'}"
    regions = ",\n   ".join(
        f"region({kind}, {'nil' if target is None else target}, {compact_json(cells)})"
        for kind, target, cells in p.regions
    )
    placement = "nil" if p.solution is None else compact_json(p.solution)
    details = ""
    if p.constructor:
        details += f"puzzle_constructor({key}, {_atom(printable(p.constructor))}).\n"
    if p.name:
        details += ":- discontiguous puzzle_title/3.\n"
        details += f"puzzle_title({key}, {_atom(printable(p.name))}).\n"
    return (
        f"{details}puzzle({key},\n  [{regions}],\n  {compact_json(p.dominoes)},\n  {placement}).\n"
    )


def _atom(text: str) -> str:
    """`text` in quotes, in ASCII, so that it reads the same whatever Prolog's encoding is."""
    plain = (
        char if " " <= char <= "~" and char not in "'\\" else f"\\x{ord(char):X}\\" for char in text
    )
    return f"'{''.join(plain)}'"
