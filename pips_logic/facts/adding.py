"""Adding puzzles to the user's base: each is checked or solved first, and none is ever dropped."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pips_logic import search
from pips_logic.core.checker import check
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle, require_puzzle
from pips_logic.core.wording import listed, printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import Base
from pips_logic.facts.records import fact_line, key_of
from pips_logic.facts.store import extend_history, history_path, replace_lines, sole_writer
from pips_logic.formats.nyt import Entry, NullLevel

_DETAILS = {"constructor": "constructor's credit", "name": "title"}


class Outcome(NamedTuple):
    """What became of one puzzle."""

    title: str
    status: str  # added, unchanged, replaced or skipped
    reason: str = ""  # If skipped: null, superseded, undated, wrong, unsolvable or undecided.
    message: str = ""


def add(
    puzzles: Iterable[Entry], *, timeout: float | None = None, history: Sequence[bytes] = ()
) -> list[Outcome]:
    """Put puzzles into the user's base, all in one write, and say in order what became of each.

    `timeout` is for each puzzle that has to be solved. `history` is the lines of another base's
    old versions, which stay old versions here.
    """
    if not isinstance(puzzles, Iterable):
        raise PuzzleError(f"add takes a list of puzzles, not {quoted(puzzles)}")
    vetted = [_vetted(entry, timeout) for entry in puzzles]
    latest = {key_of(item): item for item in vetted if isinstance(item, Puzzle)}
    if not (latest or history):
        return [item for item in vetted if isinstance(item, Outcome)]
    with sole_writer():
        base = Base()
        leaving: list[Puzzle] = []
        outcomes = [
            _merge(item, latest[key_of(item)], base, leaving) if isinstance(item, Puzzle) else item
            for item in vetted
        ]
        # Old versions reach the disk before the write that takes them out of the base.
        if leaving or history:
            extend_history([fact_line(p).encode() for p in leaving], history)
        if any(outcome.status in ("added", "replaced") for outcome in outcomes):
            replace_lines(base.own.path, base.own.lines)
    return outcomes


def _vetted(entry: Entry, timeout: float | None) -> Puzzle | Outcome:
    """The puzzle with a checked solution, or why it is skipped."""

    def skipped(reason: str, message: str) -> Outcome:
        return Outcome(entry.title or "a puzzle", "skipped", reason, message)

    if isinstance(entry, NullLevel):
        return skipped("null", "the level is null")
    require_puzzle(entry)
    if lacking := [name for name in ("date", "difficulty") if getattr(entry, name) is None]:
        return skipped(
            "undated",
            f"it has no {listed(lacking, 'or')}; a typed board takes lines such as "
            "'date: 2025-12-24' and 'difficulty: easy'",
        )
    if entry.solution is not None:
        if violations := check(entry, entry.solution):
            return skipped("wrong", f"its stored solution is wrong: {violations[0].message}")
        return entry
    try:
        solution = next(search.solutions(entry, Deadline(timeout)), None)
    except TimeoutError:
        return skipped("undecided", "it has no stored solution, and the search was undecided")
    if solution is None:
        return skipped("unsolvable", "it has no solution")
    return replace(entry, solution=solution)


def _merge(fact: Puzzle, latest: Puzzle, base: Base, leaving: list[Puzzle]) -> Outcome:
    """Lay a fact over the base in memory, unless `latest`, a later one for its day, differs."""
    kept = f"is kept in {printable(str(history_path()))}"
    is_corrected = any(getattr(fact, name) for name in _new_details(fact, latest))
    if is_corrected or not _is_same_puzzle(fact, latest):
        leaving.append(fact)
        message = f"another version comes later in this import; this one {kept}"
        return Outcome(fact.title, "skipped", "superseded", message)
    old = base.get(key_of(fact))
    if old is None:
        base.own.put(fact)
        return Outcome(fact.title, "added")
    if not _is_same_puzzle(old, fact):
        change = "the puzzle has changed"
    else:
        fact = replace(fact, **{n: getattr(fact, n) or getattr(old, n) for n in _DETAILS})
        if check(old, old.solution or ()):
            change = "the solution in the base was wrong"
        elif new := _new_details(old, fact):
            change = f"it has a new {listed(_DETAILS[name] for name in new)}"
        else:
            return Outcome(fact.title, "unchanged")
    leaving.append(old)
    base.own.put(fact)
    return Outcome(fact.title, "replaced", message=f"{change}; the old version {kept}")


def _new_details(old: Puzzle, new: Puzzle) -> list[str]:
    """The names of the details that `new` adds or corrects."""
    return [name for name in _DETAILS if getattr(new, name) not in (None, getattr(old, name))]


def _is_same_puzzle(one: Puzzle, other: Puzzle) -> bool:
    """Whether a player could tell no difference, whatever the order of regions and dominoes."""

    def essence(p: Puzzle) -> object:
        # How the cells with no rule are grouped cannot be seen.
        rules = {(*rule, frozenset(cells)) for *rule, cells in p.regions if rule[0] != "empty"}
        return p.cells, rules, sorted(map(sorted, p.dominoes))

    return one is other or essence(one) == essence(other)
