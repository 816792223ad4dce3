"""What a query can call: the built-in predicates, and the clauses of consulted files."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pips_logic import fd, formats
from pips_logic.core.pictures import picture_format
from pips_logic.errors import PuzzleError
from pips_logic.fd.terms import State, Term
from pips_logic.formats.decoding import code_in, decode, place, read_bytes
from pips_logic.formats.prolog import Fact, OtherClause, arity_of, read_clauses
from pips_logic.formats.prolog_syntax import LIST, Compound, Reader, String, Variable, tokens
from pips_logic.relation.fast import pips_solution_fast
from pips_logic.relation.game import pips_solution
from pips_logic.relation.query import arithmetic, lists, puzzles
from pips_logic.relation.query.terms import bindings, renamed, unify, walk
from pips_logic.relation.query.writing import needed, refusal, text_of

Key = tuple[str, int]  # A predicate's name and its number of arguments.
Predicate = Callable[..., Iterable[State]]  # It takes a state, and then its arguments.

# The goals that take goals, which the search runs itself, with the places of those arguments.
CONTROL: dict[Key, tuple[int, ...]] = {
    **dict.fromkeys([(",", 2), (";", 2), ("->", 2), ("forall", 2)], (0, 1)),
    **dict.fromkeys([("\\+", 1), ("once", 1)], (0,)),
    **dict.fromkeys([("distinct", 2), ("findall", 3), ("aggregate_all", 3)], (1,)),
}
# A predicate that returns a list leaves no choice open after the last state in it.
PREDICATES: dict[Key, Predicate] = {
    ("true", 0): lambda state: [state],
    **dict.fromkeys([("fail", 0), ("false", 0)], lambda state: []),
    ("=", 2): lambda state, a, b: unify(state, (a, b)),
    ("\\=", 2): lambda state, a, b: [] if unify(state, (a, b)) else [state],
    ("==", 2): lambda state, a, b: [state] if bindings([(a, b)], state) == {} else [],
    ("\\==", 2): lambda state, a, b: [] if bindings([(a, b)], state) == {} else [state],
    ("dif", 2): arithmetic.dif,
    ("member", 2): lists.member,
    ("append", 3): lists.append,
    ("length", 2): lists.length,
    ("between", 3): lists.between,
    ("nth0", 3): partial(lists.nth, 0),
    ("nth1", 3): partial(lists.nth, 1),
    ("msort", 2): partial(lists.sort, True),
    ("sort", 2): partial(lists.sort, False),
    ("is", 2): arithmetic.evaluate,
    **{(name, 2): partial(arithmetic.compare, name) for name in arithmetic.COMPARISONS},
    **{(name, 2): partial(arithmetic.constrain, name) for name in arithmetic.CONSTRAINTS},
    ("in", 2): lambda state, x, domain: arithmetic.within(state, [x], domain),
    ("ins", 2): arithmetic.within,
    ("sum", 3): arithmetic.total,
    ("all_different", 1): arithmetic.all_different,
    ("label", 1): arithmetic.label,
    ("distinct_solution", 3): partial(puzzles.solve, partial(pips_solution_fast, distinct=True)),
    # The second names are those in the Prolog project that this one mirrors.
    **dict.fromkeys(
        [("pips_solution", 3), ("solucio_pips", 3), ("pips_solution", 4)],
        partial(puzzles.solve, pips_solution),
    ),
    **dict.fromkeys(
        [("pips_solution_fast", 3), ("solucio_pips_rapid", 3)],
        partial(puzzles.solve, pips_solution_fast),
    ),
}
# These are refused before their query or clause starts. Any other is unknown when it is reached.
_REFUSED = re.compile(
    r"!|\*->|assert[az]?|retract(all)?|write(ln|q)?|print|format|nl|tab|read|call|catch|throw"
)
_NEEDLESS_DIRECTIVES = ("use_module", "module", "discontiguous", "style_check", "encoding")
_LOOKS_LIKE_A_CLAUSE = re.compile(r"(?m)^[ \t]*[a-z]\w*+(?: :-|\(.*\) *(?:\.|:-))")


class Clause(NamedTuple):
    head: Sequence[Term]  # Its arguments.
    body: Term
    place: str
    flaw: str | None  # What it uses that is outside the language.


class Program:
    def __init__(self, draw: puzzles.Draw, warn: Callable[[str], None]) -> None:
        self.clauses: dict[Key, list[Clause]] = {}
        self._facts: list[Fact] = []
        self._files: dict[str, tuple[list[Fact], dict[Key, list[Clause]]]] = {}
        self._warn = warn
        self.built_in: dict[Key, Predicate] = {
            **PREDICATES,
            **dict.fromkeys([("draw", 3), ("imprimeix_tauler", 3)], partial(puzzles.draw, draw)),
            ("puzzle", 5): lambda *call: puzzles.puzzle(self._facts, *call),
            ("consult", 1): self._consult_files,
            (LIST, 2): lambda state, *cell: self._consult_files(state, Compound(LIST, cell)),
        }

    def bodies(self, key: Key, state: State, *arguments: Term) -> Iterator[tuple[State, Term]]:
        """Yield the body of each clause whose head matches, with the state after the match."""
        clauses = self.clauses[key]
        if arguments and type(first := walk(arguments[0], state)) in (int, str):
            # A long table of facts is quick to look up by its first argument.
            clauses = [c for c in clauses if c.head[0] == first or type(c.head[0]) is Variable]
        for clause in clauses:
            names: dict[Term, Term] = {}
            pairs = []
            for part, argument in zip(clause.head, arguments, strict=True):
                if type(part) is Variable and part not in names:
                    names[part] = argument  # This spares most of the bindings.
                else:
                    pairs.append((renamed(part, names), argument))
            for matched in unify(state, *pairs):
                if flaw := clause.flaw or self.refused_in(clause.body):
                    raise refusal(f"{clause.place}: {flaw} is not known here")
                yield matched, renamed(clause.body, names)

    def refused_in(self, goal: Term) -> str | None:
        """Return the name of the first goal within `goal` that is outside the language."""
        name, arguments = name_and_arguments(goal)
        if (key := (name, len(arguments))) in CONTROL:
            return next(filter(None, [self.refused_in(arguments[n]) for n in CONTROL[key]]), None)
        return f"`{name}`" if _REFUSED.fullmatch(name) and key not in self.clauses else None

    def consult(self, file: str, data: bytes, state: State | None = None) -> None:
        """Load puzzles in any format, and clauses. A file's second load replaces its first."""
        facts: list[Fact] = []
        clauses: dict[Key, list[Clause]] = {}
        for entry in _entries(file, data):
            fd.tell_of_work(state or {})
            if isinstance(entry, Fact):
                facts.append(entry)
            elif problem := self._add(entry, file, clauses):
                self._warn(f"{file}: {problem}")
        self._files.pop(path := os.path.realpath(file), None)
        earlier = {key: each for _, its in self._files.values() for key, each in its.items()}
        for name, arity in sorted(earlier.keys() & clauses):
            self._warn(f"{file}: {name}/{arity} replaces the one in an earlier file")
        self._files[path] = facts, clauses
        self._facts = [fact for its, _ in self._files.values() for fact in its]
        self.clauses = earlier | clauses

    def _consult_files(self, state: State, files: Term) -> list[State]:
        is_list = name_and_arguments(walk(files, state))[0] == LIST
        for file in lists.whole_list(files, state) if is_list else [walk(files, state)]:
            if name_and_arguments(file)[0] == "/":  # As in [examples/square].
                file = text_of(file, state)
            if not isinstance(path := file.text if type(file) is String else file, str):
                raise needed("a file's name", file, state)
            path = os.path.expanduser(path)
            path += ".pl" if os.path.isfile(path + ".pl") else ""
            data = read_bytes(path)
            with place(path):
                self.consult(path, data, state)
        return [state]

    def _add(
        self, entry: OtherClause | PuzzleError, file: str, clauses: dict[Key, list[Clause]]
    ) -> str | None:
        """Add a clause to `clauses`, and return a warning if it will not run as it is written."""
        if isinstance(entry, PuzzleError):
            return str(entry)
        line, reader, warning = f"line {entry.line}", Reader(words := tokens(entry.text)), None
        try:
            term = reader.read()
            flaw = "`:- if`" if entry.is_conditional else reader.float and f"`{reader.float}`"
        except PuzzleError as error:
            # To leave the clause out would change answers in silence, so calling it is an error.
            warning, flaw = f"{line}: this clause cannot be read: {error}", "this clause's syntax"
            term = Compound(words[0], [Variable()] * arity_of(words[0], words)) if words else ""
        body: Term = "true"
        match term:
            case Compound(":-" | "?-", [Compound("dynamic")]):
                for name, arity in re.findall(r"(\w+)/(\d+)", entry.text):
                    clauses.setdefault((name, int(arity)), [])
                return None
            case Compound(":-" | "?-", [directive]):
                is_needless = name_and_arguments(directive)[0] in _NEEDLESS_DIRECTIVES
                return None if is_needless else f"{line}: this directive is not run"
            case Compound(":-" | "=>" | "-->" as neck, [term, body]):
                flaw = flaw if neck == ":-" else f"`{neck}`"
        name, head = name_and_arguments(term)
        if flaw == "`-->`":
            head = [*head, Variable(), Variable()]
        if not name or name == ":":
            return warning or f"{line}: this clause is passed over: its head is not a plain goal"
        if (key := (name, len(head))) in CONTROL or key in self.built_in:
            return f"{line}: this clause is passed over: {name}/{len(head)} is built in"
        clauses.setdefault(key, []).append(Clause(head, body, f"{file}: {line}", flaw))
        return warning


def name_and_arguments(goal: Term) -> tuple[str, Sequence[Term]]:
    """The name is empty for a term that is no goal."""
    if type(goal) is Compound:
        return goal.name, goal.arguments
    return goal if type(goal) is str else "", ()


def _entries(file: str, data: bytes) -> Iterable[Fact | OtherClause | PuzzleError]:
    if not picture_format(data):
        kind, code = formats.format_of(text := decode(data)), code_in(text)
        has_clauses = file.endswith(".pl") or _LOOKS_LIKE_A_CLAUSE.search(code)
        if kind == "prolog" or (kind == "text" and has_clauses):
            return read_clauses(code, only_puzzles=False)
    return [Fact(p, ()) for p in formats.parse(data)]
