"""Adding puzzles to the user's base: each is checked or solved first, and none is ever dropped."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pips_logic.core.checker import check
from pips_logic.core.model import Puzzle, require_puzzle
from pips_logic.core.wording import listed, printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import REPLACED_FILE, Base, home
from pips_logic.facts.records import Key, fact_line, key_of
from pips_logic.formats.entries import Entry, NullLevel


class Outcome(NamedTuple):
    """What became of one puzzle."""

    title: str
    status: str  # added, unchanged, replaced or skipped
    reason: str = ""  # If skipped: null, superseded, undated, wrong, unsolvable or undecided.
    message: str = ""


def add(puzzles: Iterable[Entry], *, timeout: float | None = None) -> list[Outcome]:
    """Put puzzles into the user's base, all in one write, and say in order what became of each.

    `timeout` is for each puzzle that has to be solved.
    """
    from pips_logic.facts.store import keep_old_versions, replace_lines, sole_writer

    if not isinstance(puzzles, Iterable):
        raise PuzzleError(f"add takes a list of puzzles, not {quoted(puzzles)}")
    vetted = [_vetted(entry, timeout) for entry in puzzles]
    facts = [item for item in vetted if isinstance(item, Puzzle)]
    if not facts:
        return [item for item in vetted if isinstance(item, Outcome)]
    with sole_writer(home()):
        merger = _Merger(facts)
        outcomes = [merger.merge(item) if isinstance(item, Puzzle) else item for item in vetted]
        # Old versions reach the disk before the write that takes them out of the base.
        if merger.set_aside:
            keep_old_versions(merger.set_aside)
        if any(outcome.status in ("added", "replaced") for outcome in outcomes):
            replace_lines(merger.base.own.path, merger.base.own.lines)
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
    from pips_logic.solving import solve

    try:
        solution = solve(entry, timeout=timeout)
    except TimeoutError:
        return skipped("undecided", "it has no stored solution, and the search was undecided")
    if solution is None:
        return skipped("unsolvable", "it has no solution")
    return replace(entry, solution=solution)


class _Merger:
    """Lays facts over the base, in memory. Of several versions for one day, the last one counts."""

    def __init__(self, facts: Sequence[Puzzle]) -> None:
        self.base = Base()
        self.set_aside: list[bytes] = []
        self._last: dict[Key, Puzzle] = {key_of(fact): fact for fact in facts}

    def merge(self, fact: Puzzle) -> Outcome:
        key = key_of(fact)
        kept_in = f"is kept in {printable(str(home() / REPLACED_FILE))}"
        if not _is_same_puzzle(fact, self._last[key]):
            self.set_aside.append(fact_line(fact).encode())
            message = f"another version comes later in this import; this one {kept_in}"
            return Outcome(fact.title, "skipped", "superseded", message)
        old = self.base.get(key)
        if old is None:
            self.base.own.put(fact)
            return Outcome(fact.title, "added")
        if not _is_same_puzzle(old, fact):
            change = "the puzzle has changed"
        elif check(old, old.solution or ()):
            change = "the solution in the base was wrong"
        elif fact.constructor and not old.constructor:
            change = "it now has its constructor's credit"
        elif fact.name and not old.name:
            change = "it now has a title"
        else:
            return Outcome(fact.title, "unchanged")
        if _is_same_puzzle(old, fact):
            credit, name = fact.constructor or old.constructor, fact.name or old.name
            fact = replace(fact, constructor=credit, name=name)
        self.set_aside.append(fact_line(old).encode())
        self.base.own.put(fact)
        return Outcome(fact.title, "replaced", message=f"{change}; the old version {kept_in}")


def _is_same_puzzle(one: Puzzle, other: Puzzle) -> bool:
    """Whether a player could tell no difference, whatever the order of regions and dominoes."""

    def essence(p: Puzzle) -> object:
        # How the cells with no rule are grouped cannot be seen.
        rules = {(*rule, frozenset(cells)) for *rule, cells in p.regions if rule[0] != "empty"}
        return p.cells, rules, sorted(map(sorted, p.dominoes))

    return one is other or essence(one) == essence(other)
