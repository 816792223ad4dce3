"""From the text of a query to its goals. Lists become tuples, and `nil` becomes None."""

import re
from typing import NamedTuple

from cons import cons
from unification import var

from pips_logic.errors import PuzzleError
from pips_logic.formats.prolog_syntax import MAX_DEPTH, Compound, TermReader, tokens
from pips_logic.relation.query.predicates import OPERATORS, PREDICATES, refusal
from pips_logic.relation.terms import Term

MAX_GOALS = 100  # Each goal is a level of Python's stack.
_NAMES = {"region", "date", *(name for name, _ in PREDICATES)}
_PUNCTUATION = ("", ",", ";", "(", ")", "[", "]", "|", ".")


class Call(NamedTuple):
    name: str
    arguments: tuple[Term, ...]


class Either(NamedTuple):
    """Conjunctions, of which one must hold."""

    options: list[list["Call | Either"]]


class Query(NamedTuple):
    body: Either
    variables: dict[str, Term]  # Those that an answer shows.


def read_query(text: str) -> Query:
    """The `?-` and the full stop may be left out."""
    words = tokens(text)
    if mark := next((word for word in words if word in ("'", '"')), None):
        raise PuzzleError(f"a {mark} is never closed")
    reader = _QueryReader(words)
    reader.takes("?-")
    if not reader.next:
        raise PuzzleError("the query is empty")
    body = reader.disjunction(0)
    if reader.takes(".") and reader.next:
        if reader.next.isdecimal():
            raise PuzzleError("only whole numbers are known here")
        raise PuzzleError("give one query at a time, and join its goals with commas")
    if reader.next:
        raise reader.unexpected(reader.next, "a comma, a semicolon or a full stop")
    return Query(body, {name: x for name, x in reader.variables.items() if name[0] != "_"})


class _QueryReader(TermReader):
    def __init__(self, tokens: list[str]) -> None:
        super().__init__(tokens)
        self.variables: dict[str, Term] = {}
        self._goals = 0

    def variable(self, name: str) -> Term:
        return var() if name == "_" else self.variables.setdefault(name, var(name))

    def partial_list(self, items: list[object], tail: object) -> Term:
        return cons(*map(_as_term, items), tail)

    def unexpected(self, token: str, wanted: str) -> PuzzleError:
        """A sign, or a name that follows a term, can only be meant as an operator."""
        is_sign = token not in (*_PUNCTUATION, *OPERATORS) and not re.match(r"[\w'\"`]", token)
        if is_sign or (token[:1].islower() and wanted.startswith("a comma")):
            return refusal(token)
        return super().unexpected(token, wanted)

    def disjunction(self, depth: int) -> Either:
        options = [[self._goal(depth)]]
        while self.next in (",", ";"):
            if self.pending.pop() == ";":
                options.append([])
            options[-1].append(self._goal(depth))
        return Either(options)

    def _goal(self, depth: int) -> Call | Either:
        if depth < MAX_DEPTH and self.next == "(" and self._after_brackets() not in OPERATORS:
            self.takes("(")
            inside = self.disjunction(depth + 1)
            if not self.takes(")"):
                raise self.unexpected(self.next, "a comma, a semicolon or )")
            return inside
        self._goals += 1
        if self._goals > MAX_GOALS:
            raise PuzzleError(f"the query is too long: the limit is {MAX_GOALS} goals")
        # An unknown predicate is named before anything in its arguments can be faulted.
        if self.next[:1].islower() and self.pending[-2] == "(" and self.next not in _NAMES:
            raise refusal(self.next)
        term = self.term(depth)
        if self.next in OPERATORS:
            return Call(self.pending.pop(), (_as_term(term), _as_term(self.term(depth))))
        if self.next not in _PUNCTUATION:
            raise self.unexpected(self.next, "a comma, a semicolon or a full stop")
        name, arguments = term if isinstance(term, Compound) else (term, [])
        if not isinstance(name, str):
            raise PuzzleError("a list, a number or a variable is not a goal")
        if (name, len(arguments)) not in PREDICATES:
            raise refusal(f"{name}/{len(arguments)}")
        return Call(name, tuple(map(_as_term, arguments)))

    def _after_brackets(self) -> str:
        """The token after the bracket that closes the next one."""
        depth = 0
        for place in range(len(self.pending) - 1, 0, -1):
            depth += (self.pending[place] == "(") - (self.pending[place] == ")")
            if not depth:
                return self.pending[place - 1]
        return ""


def _as_term(term: object) -> Term:
    match term:
        case Compound("region" | "date", [_, _, _] as parts):
            return tuple(map(_as_term, parts))
        case Compound(name, arguments):
            raise refusal(f"{name}/{len(arguments)}")
        case list(items):
            return tuple(map(_as_term, items))
    return None if term == "nil" else term
