"""Enough of Prolog's syntax to tell clauses apart and to read terms. Nothing is run."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError

MAX_CLAUSE_LENGTH = 1_000_000
MAX_DEPTH = 20
MAX_LANDMARKS = 500_000

_ESCAPE = r"\\(?:x[0-9a-fA-F]+\\?|[0-7]+\\?|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[\s\S])"
_QUOTED = "|".join(
    rf"{mark}[^{mark}\\]*+(?:(?>{_ESCAPE}|{mark}{mark})[^{mark}\\]*+){{0,9999}}{mark}"
    for mark in "'\"`"
)
_COMMENT = r"%.*|/\*[\s\S]*?\*/"
_SYMBOL = r"[-+*/\\^<>=~:.?@#&$]"
# A full stop, and all that could hide one. 0'c is a character's code, and 16'FF a number.
_LANDMARK = re.compile(
    rf"(?=[.%/'\"`])(?:(?P<stop>(?<!{_SYMBOL})\.|(?<=\*/)\.)(?=[\s%]|\Z)|(?P<comment>{_COMMENT})"
    rf"|(?<=\b0)'(?:{_ESCAPE}|''|[\s\S])|(?<=\d)'|{_QUOTED}|(?P<unclosed>/\*|['\"`]))"
)
_TOKEN = re.compile(rf"{_COMMENT}|(\w+|{_QUOTED}|(?:(?!/\*){_SYMBOL})+|\S)")
_NOT_SPACE = re.compile(r"\S")
_NAMED_ESCAPES = {"n": "\n", "t": "\t", "s": " ", "\n": ""}


class Compound(NamedTuple):
    name: str
    arguments: list[object]

    def __repr__(self) -> str:
        return f"{self.name}(...)"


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


def read_term(tokens: list[str]) -> object:
    """Data as Python values. Lists, (a, b) and a-b become lists, and a variable becomes None."""
    reader = TermReader(tokens)
    term = reader.term()
    if reader.next:
        raise PuzzleError(f"a full stop is missing before {quoted(reader.next)}")
    return term


class TermReader:
    """Reads terms from tokens. A query gives its own meaning to variables and partial lists."""

    def __init__(self, tokens: list[str]) -> None:
        self.pending = ["", *reversed(tokens)]

    @property
    def next(self) -> str:
        return self.pending[-1]

    def takes(self, token: str) -> bool:
        """Pass over `token`, if it comes next."""
        return self.next == token and bool(self.pending.pop())

    def variable(self, name: str) -> object:
        return None

    def partial_list(self, items: list[object], tail: object) -> object:
        return [*items, tail]

    def term(self, depth: int = 0) -> object:
        if depth > MAX_DEPTH:
            raise PuzzleError(f"the term is nested too deeply: the limit is {MAX_DEPTH} levels")
        parts = [self._primary(depth)]
        while self.takes("-"):
            parts.append(self._primary(depth))
        return parts[0] if len(parts) == 1 else parts

    def unexpected(self, token: str, wanted: str) -> PuzzleError:
        found = quoted(token) if token else "the end of the clause"
        return PuzzleError(f"expected {wanted}, but found {found}")

    def _primary(self, depth: int) -> object:
        token = self.pending.pop()
        if token.isdecimal():
            return _number(token)
        if token == "-" and self.next.isdecimal():
            return -_number(self.pending.pop())
        if token == "[":
            return self._items("]", depth)
        if token == "(":
            items = self._items(")", depth)
            return items[0] if len(items) == 1 else items
        if _is_variable(token):
            return self.variable(token)
        if token[:1] == "#" and self.next == ",":  # As in sum(Xs, #=, 7).
            return token
        if not (token[:1].isalpha() or token[:1] in ("'", '"')):
            raise self.unexpected(token, "a number, a name or a list")
        name = token if token[0].isalpha() else _unquoted(token)
        return Compound(name, self._items(")", depth)) if self.takes("(") else name

    def _items(self, closing: str, depth: int) -> Any:
        items: list[object] = []
        while not self.takes(closing):
            if items and closing == "]" and self.takes("|"):
                return self._with_tail(items, depth)
            if items and not self.takes(","):
                raise self.unexpected(self.next, f"a comma or {closing}")
            items.append(self.term(depth + 1))
        return items

    def _with_tail(self, items: list[object], depth: int) -> object:
        if self.next != "[" and not _is_variable(self.next):
            raise self.unexpected(self.next, "a list or a variable after |")
        tail = self.term(depth + 1)
        if not self.takes("]"):
            raise self.unexpected(self.next, "] after a list's tail")
        return items + tail if isinstance(tail, list) else self.partial_list(items, tail)


def atom(text: str) -> str:
    """`text` in quotes, in ASCII, so that it reads the same whatever Prolog's encoding is."""
    plain = (
        char if " " <= char <= "~" and char not in "'\\" else f"\\x{ord(char):X}\\" for char in text
    )
    return f"'{''.join(plain)}'"


def _number(digits: str) -> int:
    if len(digits) > 9:
        raise PuzzleError(f"the number {quoted(digits)} is too long")
    return int(digits)


def _unquoted(token: str) -> str:
    def character(escape: re.Match[str]) -> str:
        body = escape[0][1:]
        if len(body) == 1 and not body.isdigit():
            return _NAMED_ESCAPES.get(body, body)
        try:
            digits = body.rstrip("\\")
            return chr(int(digits[1:], 16) if digits[0] in "xuU" else int(digits, 8))
        except (ValueError, OverflowError):
            raise PuzzleError(f"{quoted(escape[0])} is not a character") from None

    return re.sub(f"{_ESCAPE}|{token[0] * 2}", character, token[1:-1])


def _is_variable(token: str) -> bool:
    return token[:1] == "_" or token[:1].isupper()
