"""Answers, errors and choices, in Prolog's syntax and as JSON."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from pips_logic import fd
from pips_logic.core.model import domino_name
from pips_logic.core.wording import printable
from pips_logic.errors import PuzzleError, TooLittleKnown, WrongType
from pips_logic.fd.terms import State, Term
from pips_logic.formats import prolog_syntax as syntax
from pips_logic.formats.prolog_syntax import INFIX, LIST, PREFIX, Compound, String
from pips_logic.relation.query import terms
from pips_logic.relation.query.residuals import constraints_on
from pips_logic.relation.query.terms import VARIABLES, origin, walk
from pips_logic.relation.table import FACES, NOTHING, Table

Names = Mapping[Term, str]
Written = tuple[str, int]  # A term's text, and the priority of its outermost operator.

_SYMBOLS = re.compile(f"{syntax.SYMBOL}+")
_ESCAPED = {character: "\\" + letter for letter, character in syntax.ESCAPES.items()}
_LONG = 10**syntax.MAX_DIGITS  # Python will not print an integer that is much longer.


class Answer(NamedTuple):
    lines: list[str]  # Each binding, and the constraints on the variables that are still open.
    fields: dict[str, object]

    def __str__(self) -> str:
        return ",\n".join(self.lines) or "true"


def answer_in(state: State, variables: Mapping[str, Term]) -> Answer:
    numbers = count(1)
    names: dict[Term, str] = defaultdict(lambda: f"_{next(numbers)}")
    for name, x in variables.items():
        if type(value := walk(x, state)) in VARIABLES:
            names.setdefault(value, name)
    texts = {name: text_of(x, state, names, 699) for name, x in variables.items()}
    lines = [f"{name} = {text}" for name, text in texts.items() if text != name]
    fields = {name: _json(x, state, names) for name, x in variables.items()}
    constraints = [
        f" {goal.name} ".join(text_of(side, state, names) for side in goal.arguments)
        if goal.name in INFIX
        else text_of(goal, state, names)
        for goal in constraints_on(list(variables.values()), state)
    ]
    if constraints:
        fields["_constraints"] = constraints
    return Answer(lines + constraints, fields)


def needed(what: str, term: Term, state: State) -> PuzzleError:
    """Return the error for a term that is not `what`."""
    if type(term := walk(term, state)) in VARIABLES:
        return TooLittleKnown(f"{what} is needed, and {origin(term)} is unbound")
    text = text_of(term, state)
    return WrongType(f"{what} is needed, not {text if len(text) < 60 else text[:57] + '...'}")


def refusal(what: str, kind: type[PuzzleError] = PuzzleError) -> PuzzleError:
    return kind(
        f"{printable(what)}. This is not a whole Prolog: `pips query --help` lists what it has, "
        "and `pips kb export --to prolog` writes the facts for a real one"
    )


def choice_text(x: Term, value: int, is_taken: bool) -> str:
    """Say what labelling has decided about a variable."""
    lies = "lies" if is_taken else "does not lie"
    match x.name if isinstance(x, fd.Unknown) else None:
        case [[row, column]]:
            return f"[{row},{column}] {'shows' if is_taken else 'does not show'} {value}"
        case [Table() as table, int(number)]:
            position = table.positions(table.is_backwards(number))[value]
            return f"domino {number + 1} {lies} on {text_of(position, {})}"
        case [_, _] as pair if value == NOTHING:
            return f"{'no' if is_taken else 'some'} domino lies on {text_of(pair, {})}"
        case [_, _] as pair:
            return f"{domino_name(FACES[value])} {lies} on {text_of(pair, {})}"
    relation = "=" if is_taken else "#\\="
    return f"{origin(x)} {relation} {value}"


def text_of(term: Term, state: State, names: Names | None = None, limit: int = 999) -> str:
    """Write a term so that it reads back, in brackets if its priority is above `limit`."""

    def leaf(part: Term) -> Written:
        if type(part) in VARIABLES:
            return str(origin(part)) if names is None else names[part], 0
        if type(part) is str:
            return _atom(part), 998 if part in INFIX or part in PREFIX else 0
        if type(part) is String:
            return _quoted(part.text, '"'), 0
        return "[]" if part == () else str(Decimal(part)), 0

    return _within(limit, terms.fold(term, state, leaf, _compound_text))


def _compound_text(name: str, parts: Sequence[Written]) -> Written:
    if len(parts) == 2 and name in INFIX:
        priority, kind = INFIX[name]
        left = _within(priority - (kind[0] == "x"), parts[0])
        right = _within(priority - (kind[2] == "x"), parts[1])
        if name.isalpha():
            return f"{left} {name} {right}", priority
        return _joined(_joined(left, name), right), priority
    if len(parts) == 1 and name in ("-", "+", "\\+") and re.fullmatch(r"[^\W\d]\w*", parts[0][0]):
        return name + _within(0, parts[0]), PREFIX[name][0]
    *items, last = [_within(999, part) for part in parts]
    if name == LIST:
        return f"[{','.join(items)}{'' if last == '[]' else '|' + last}]", 0
    return f"{_atom(name)}({','.join([*items, last])})", 0


def _within(limit: int, written: Written) -> str:
    return f"({written[0]})" if written[1] > limit else written[0]


def _joined(left: str, right: str) -> str:
    """Two signs need a space between them, or they would be read as one."""
    return f"{left} {right}" if _SYMBOLS.fullmatch(left[-1] + right[0]) else left + right


def _atom(name: str) -> str:
    is_word = name[:1].islower() and re.fullmatch(r"\w+", name)
    is_sign = _SYMBOLS.fullmatch(name) and name != "." and "/*" not in name
    return name if is_word or is_sign or name in ("!", ";") else _quoted(name, "'")


def _quoted(text: str, mark: str) -> str:
    characters = (
        c if c.isprintable() and c not in (mark, "\\") else _ESCAPED.get(c, f"\\x{ord(c):X}\\")
        for c in text
    )
    return f"{mark}{''.join(characters)}{mark}"


def _json(term: Term, state: State, names: Names) -> object:
    """Pairs, regions and dates are lists. What JSON has no form for is given as text."""
    items, tail = terms.items_and_tail(term, state)
    match walk(term, state):
        case _ if tail == ():
            return [_json(item, state, names) for item in items]
        case Compound("region" | "date", [_, _, _] as parts):
            return _json(parts, state, names)
        case Compound("-" | "," as name, [left, right]):
            # 1-2-3 is one list of three, and (1-2)-(3-4) is a pair of pairs.
            sides = [_json(side, state, names) for side in (left, right)]
            match [getattr(walk(side, state), "name", None) == name for side in (left, right)]:
                case [True, False] if name == "-" and type(sides[0]) is list:
                    return [*sides[0], sides[1]]
                case [False, True] if name == "," and type(sides[1]) is list:
                    return [sides[0], *sides[1]]
            return sides
        case String(text) | str(text):
            return None if tail == "nil" else text
        case int(number) if abs(number) < _LONG:
            return number
    return text_of(term, state, names)
