"""Prolog's terms, and the one reader of queries, clauses and fact files. Nothing is run.

An integer is an `int`, an atom a `str` and a list a `list`. The other terms have classes below.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError

Term = Any
Operators = Mapping[str, tuple[int, str]]  # The priority and the type of each, as in op/3.

MAX_CLAUSE_LENGTH = 1_000_000
MAX_DEPTH = 200
MAX_DIGITS = 4_000
MAX_LANDMARKS = 500_000
LIST = "[|]"  # The name of a list with a tail. Its arguments are the items, and then the tail.

# Those that nothing here runs are read too, so that they can be refused by name.
INFIX: Operators = {
    name: (priority, kind)
    for priority, kind, names in [
        (1200, "xfx", ":- --> =>"),
        (1100, "xfy", ";"),
        (1050, "xfy", "-> *->"),
        (1000, "xfy", ","),
        (740, "yfx", r"#<==> #==> #<== #\/ #/\ "),
        (700, "xfx", r"= \= == \== is < > =< >= =:= =\= in ins #= #\= #< #> #=< #>="),
        (700, "xfx", r"=.. =@= \=@= @< @> @=< @>= as"),
        (600, "xfy", ":"),
        (500, "yfx", r"+ - \/ /\ "),
        (450, "xfx", ".."),
        (400, "yfx", "* // mod / rem div xor << >>"),
        (200, "xfy", "^ **"),
    ]
    for name in names.split()
}
PREFIX: Operators = {
    **dict.fromkeys([":-", "?-"], (1200, "fx")),
    **dict.fromkeys(["dynamic", "discontiguous", "initialization", "table"], (1150, "fx")),
    "\\+": (900, "fy"),
    "#\\": (710, "fy"),
    **dict.fromkeys(["-", "+", "\\"], (200, "fy")),
}
ESCAPES = dict(zip("abefnrtv\\'\"`s", "\a\b\x1b\f\n\r\t\v\\'\"` ", strict=True))

_ESCAPE = r"\\(?:x[0-9a-fA-F]+\\?|[0-7]+\\?|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[c\n]\s*|[\s\S])"
_QUOTED = "|".join(
    rf"{mark}[^{mark}\\]*+(?:(?>{_ESCAPE}|{mark}{mark})[^{mark}\\]*+){{0,9999}}{mark}"
    for mark in "'\"`"
)
_COMMENT = r"%.*|/\*[\s\S]*?\*/"
SYMBOL = r"[-+*/\\^<>=~:.?@#&$]"
# A full stop, and all that could hide one. 0'c is a character's code, and 16'FF a number.
_LANDMARK = re.compile(
    rf"(?=[.%/'\"`])(?:(?P<stop>(?<!{SYMBOL})\.|(?<=\*/)\.)(?=[\s%]|\Z)|(?P<comment>{_COMMENT})"
    rf"|(?<=\b0)'(?:{_ESCAPE}|''|[\s\S])|(?<=\d)'|{_QUOTED}|(?P<unclosed>/\*|['\"`]))"
)
_NUMBER = rf"0'(?:{_ESCAPE}|''|.)|\d+(?:'|\.(?=\d))\w+"
# A space is a token only where it changes the meaning: -(1) is not - (1), and -1 is not - 1.
_TOKEN = re.compile(
    rf"{_COMMENT}|([][,]|\w++(?![.'])|{_NUMBER}|\w+|{_QUOTED}|(?:(?!/\*){SYMBOL})+"
    r"|\s(?=\()|(?<=-)\s|/\*|\S)"
)
_ATOM = re.compile(rf"[^\W\d]|[!;]|(?!\.$){SYMBOL}")
_DIGITS = {str(digit): digit for digit in range(10)}
_NOT_SPACE = re.compile(r"\S")


class Variable:
    """Each is itself alone, whatever its name. A younger one has a higher number."""

    __slots__ = ("name", "number")
    _numbers = count()

    def __init__(self, name: str = "_") -> None:
        self.name, self.number = name, next(self._numbers)

    def __repr__(self) -> str:
        return self.name


class Compound:
    __slots__ = __match_args__ = ("name", "arguments")

    def __init__(self, name: str, arguments: Sequence[Term]) -> None:
        self.name, self.arguments = name, arguments

    def __repr__(self) -> str:
        return f"{self.name}(...)"


@dataclass(frozen=True)
class String:
    text: str


def clauses(text: str) -> Iterator[tuple[int, str]]:
    """Each clause with its line, from its first token up to its full stop."""
    line, counted_to, start = 1, 0, 0
    for seen, landmark in enumerate(_LANDMARK.finditer(text)):
        if seen == MAX_LANDMARKS:
            raise PuzzleError(
                f"there are too many clauses, comments and quotations: the limit is {seen:,}"
            )
        kind = landmark.lastgroup
        if kind is None:
            continue
        first = _NOT_SPACE.search(text, start, landmark.end())
        start = first.start() if first else start
        line += text.count("\n", counted_to, start)
        counted_to = start
        if kind == "unclosed":
            line += text.count("\n", start, landmark.start())
            raise PuzzleError(f"line {line}: the {landmark[0]} here is never closed")
        if kind == "stop":
            if landmark.start() - start > MAX_CLAUSE_LENGTH:
                raise PuzzleError(
                    f"line {line}: the clause is too long: the limit is {MAX_CLAUSE_LENGTH:,} "
                    "characters"
                )
            yield line, text[start : landmark.start()]
        if kind == "stop" or landmark.start() == start:
            start = landmark.end()
    if rest := _NOT_SPACE.search(text, start):
        line += text.count("\n", counted_to, rest.start())
        raise PuzzleError(f"line {line}: the clause is cut short, or lacks its full stop")


def tokens(clause: str) -> list[str]:
    return [token for token in _TOKEN.findall(clause) if token]


class Reader:
    """Reads one term from its tokens, and notes what it meets on the way."""

    def __init__(
        self, tokens: list[str], infix: Operators = INFIX, max_depth: int = MAX_DEPTH
    ) -> None:
        self.variables: dict[str, Variable] = {}
        self.float: str | None = None  # The first one. A variable stands in for each.
        self._pending = ["", *reversed(tokens)]
        self._infix, self._max_depth = infix, max_depth

    def read(self) -> Term:
        term = self._term(1200, (), 0)
        if (token := self._pending[-1]) == ".":
            raise PuzzleError("give one query at a time, and join its goals with commas")
        if self._infix is INFIX and token not in INFIX and re.fullmatch(f"!|{SYMBOL}+", token):
            raise PuzzleError(f"{quoted(token)} is not an operator")
        if token:
            hint = "a full stop" if self._infix is not INFIX else "a comma or an operator"
            raise PuzzleError(f"{hint} is missing before {quoted(self._pop())}")
        return term

    def _term(self, limit: int, ends: tuple[str, ...], depth: int) -> Term:
        """Read a term whose priority is at most `limit`, up to any token among `ends`."""
        term, priority = self._operand(limit, ends, depth)
        while (name := self._pending[-1]) not in ends and name in self._infix:
            own, kind = self._infix[name]
            if own > limit or priority > own - (kind[0] == "x"):
                break
            self._pending.pop()
            depth += 1
            right = self._term(own - (kind[-1] == "x"), ends, depth)
            term, priority = Compound(name, (term, right)), own
        return term

    def _operand(self, limit: int, ends: tuple[str, ...], depth: int) -> tuple[Term, int]:
        """Read what stands before an infix operator, and return it with its priority."""
        if depth > self._max_depth:
            raise PuzzleError(
                f"the term is nested too deeply: the limit is {self._max_depth} levels"
            )
        token = self._pop()
        if token == "[":
            return self._items("]", depth + 1), 0
        if token[:1].isdecimal():
            return self._number(token), 0
        if token == "-" and self._pending[-1][:1].isdecimal():
            number = self._number(self._pending.pop())
            return number if self.float else -number, 0
        if token in ("(", "{"):
            term = self._term(1200, (), depth + 1)
            self._expect(")" if token == "(" else "}")
            return term if token == "(" else Compound("{}", [term]), 0
        if token == "_":
            return Variable(), 0
        if token[:1] == "_" or token[:1].isupper():
            return self.variables.setdefault(token, Variable(token)), 0
        if token[:1] == '"':
            return String(_unquoted(token)), 0
        if token[:1] != "'" and not _ATOM.match(token):
            raise _unexpected(token, "a number, a name or a list")
        name = _unquoted(token) if token[0] == "'" else token
        if self._pending[-1] == "(":
            self._pending.pop()
            return Compound(name, self._items(")", depth + 1)), 0
        if token in PREFIX and self._has_an_operand():
            own, kind = PREFIX[token]
            operand = self._term(min(limit, own - (kind == "fx")), ends, depth + 1)
            return Compound(name, [operand]), min(limit, own)
        return name, 0

    def _has_an_operand(self) -> bool:
        """Tell the operator in `- X` from the atom in `f(-)` and `- = X`."""
        self._pending.append(token := self._pop())
        if token in INFIX and token not in PREFIX:
            return token != "," and self._pending[-2] == "("
        return token not in ("", ")", "]", "}", "|")

    def _items(self, closing: str, depth: int) -> Term:
        pending = self._pending
        items: list[Term] = []
        while items or pending[-1] != "]" or closing != "]":
            # Nearly all of a fact is single digits, and they take the short way.
            if pending[-1] in _DIGITS and pending[-2] in (",", "]"):
                items.append(_DIGITS[pending.pop()])
            else:
                items.append(self._term(1200, (",",), depth))
            if pending[-1] != ",":
                break
            pending.pop()
        if pending[-1] == "|" and closing == "]":
            pending.pop()
            tail = self._term(1200, (",",), depth)
            self._expect("]")
            return items + tail if type(tail) is list else Compound(LIST, [*items, tail])
        if pending[-1] != closing:
            raise _unexpected(self._pop(), f"a comma or {closing}")
        pending.pop()
        return items

    def _number(self, token: str) -> Term:
        if len(token) > MAX_DIGITS:
            raise PuzzleError(f"the number {quoted(token)} is too long")
        if re.fullmatch(r"\d+(\.\d\w*|[eE]\d+)", token):
            self.float = self.float or token
            return Variable()
        base, _, digits = token.partition("'")
        try:
            if base == "0" and digits:
                return ord(_unquoted(f"'{digits}'"))
            return int(digits, int(base)) if digits else int(token, 0 if token[1:2] > "_" else 10)
        except (ValueError, TypeError):
            raise PuzzleError(f"{quoted(token)} is not a number") from None

    def _pop(self) -> str:
        """Take the next token that is not a space. At the end, that is always the empty one."""
        while self._pending[-1].isspace():
            self._pending.pop()
        return self._pending[-1] and self._pending.pop()

    def _expect(self, closing: str) -> None:
        if (token := self._pop()) != closing:
            raise _unexpected(token, closing)


def _unexpected(token: str, wanted: str) -> PuzzleError:
    return PuzzleError(f"expected {wanted}, but found {quoted(token) if token else 'the end'}")


def _unquoted(token: str) -> str:
    def character(escape: re.Match[str]) -> str:
        body = escape[0][1:].rstrip("\\") or "\\"
        if body[0] in "c\n":
            return ""
        try:
            return ESCAPES.get(body) or chr(int(body[1:], 16) if body[0] in "xuU" else int(body, 8))
        except (ValueError, OverflowError):
            raise PuzzleError(f"{quoted(escape[0])} is not a character") from None

    if len(token) == 1:
        raise PuzzleError(f"a {token} is never closed")
    return re.sub(f"{_ESCAPE}|{token[0] * 2}", character, token[1:-1])
