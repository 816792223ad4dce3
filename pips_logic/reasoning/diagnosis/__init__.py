"""Why a puzzle has no solution, and what may have been mistyped."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from pips_logic.core.conflicts import minimal_conflict
from pips_logic.core.copies import regions_named, with_only_rules
from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle, require_puzzle
from pips_logic.core.wording import capital, listed
from pips_logic.reasoning.deduction import refutation
from pips_logic.reasoning.diagnosis.repairs import Repair, find_repairs
from pips_logic.reasoning.diagnosis.slips import pieces
from pips_logic.reasoning.diagnosis.tallies import failing_count
from pips_logic.reasoning.state import State
from pips_logic.reasoning.steps import as_steps
from pips_logic.reasoning.techniques import shape
from pips_logic.rules import rule_words
from pips_logic.search.budget import Budget
from pips_logic.solving import count

_LONGEST_REASON = 3  # In inferences. A longer proof would bury the suggestions.
_MOST_RULES_SPELLED_OUT = 6
_UNITS_FOR_THE_CONFLICT, _UNITS_FOR_A_RULE = 600, 100
# Real boards have up to 16 dominoes. Each try costs more on a larger one, so it gets fewer.
_UNITS_FOR_REPAIRS, _REAL_SIZE = 1400, 16

R = TypeVar("R")


class Diagnosis(NamedTuple, Generic[R]):
    """Why there is no solution. A repair is a `Puzzle` or, from `examine`, a `Repair`."""

    message: str
    regions: tuple[int, ...] = ()  # A minimal set of rules that cannot hold together.
    cells: tuple[Cell, ...] = ()  # Where the trouble is.
    repairs: tuple[R, ...] = ()  # The solvable puzzles one slip away, likeliest first.
    suggestions: tuple[str, ...] = ()  # For each repair, a question such as "Did you mean ...?"

    @property
    def advice(self) -> str:
        """What to compare with the original, if no repair stands out: the message's second line."""
        return self.message.partition("\n")[2]

    def as_json(self: "Diagnosis[Repair]") -> dict[str, object]:
        """For a program. `changes` says what each repair changes."""
        fields = {name: value for name, value in self._asdict().items() if name != "repairs"}
        return {**fields, "changes": [r.change for r in self.repairs], "advice": self.advice}


def diagnose(p: Puzzle, *, timeout: float | None = None) -> Diagnosis[Puzzle]:
    """Why there is no solution. For a puzzle that has one, only the message is filled in."""
    found: Diagnosis[Any] = examine(p, timeout=timeout)
    return found._replace(repairs=tuple(repair.meant for repair in found.repairs))


def examine(p: Puzzle, *, timeout: float | None = None) -> Diagnosis[Repair]:
    """As `diagnose`, but each repair comes with its question, its change and its cells."""
    require_puzzle(p)
    deadline = Deadline(timeout)
    found = find_clash(p, deadline)
    if found is None:
        return Diagnosis("This puzzle has a solution.")
    units = _UNITS_FOR_REPAIRS if len(p.dominoes) <= _REAL_SIZE else _UNITS_FOR_REPAIRS // 2
    repairs, advice = find_repairs(p, found.regions, Budget(units, deadline))
    finding = f"{found.message} {_note_on_pieces(p)}".strip()
    questions = tuple(repair.question for repair in repairs)
    return Diagnosis(f"{finding}\n{advice}".strip(), found.regions, found.cells, repairs, questions)


def find_clash(p: Puzzle, deadline: Deadline) -> Diagnosis[Repair] | None:
    """Why there is no solution, with no repairs. None if there is one."""
    deadline.check()
    state = State.at(p)
    if obstacle := shape.obstacle(state):
        trouble = shape.obstacle_words(state, obstacle)
        cells = tuple(state.board.cells[cell] for cell in obstacle.cells)
        return Diagnosis(f"No dominoes can tile this shape: it has {trouble}.", cells=cells)
    if count(p, limit=1, timeout=deadline.remaining()):
        return None
    conflict = _conflict(p, deadline)
    return Diagnosis(
        f"{conflict_words(p, conflict)} {_reason(p, conflict, deadline)}".strip(),
        tuple(conflict),
        tuple(sorted(cell for index in conflict for cell in p.regions[index].cells)),
    )


def _conflict(p: Puzzle, deadline: Deadline) -> list[int]:
    """Rules that cannot hold together. One that is too hard to show needless is kept."""
    budget = Budget(_UNITS_FOR_THE_CONFLICT, deadline)

    def may_hold(kept: list[int]) -> bool:
        return budget.count(with_only_rules(p, kept), 1, units=_UNITS_FOR_A_RULE) != 0

    # Large regions are let go first, since a clash between small ones is easier to see.
    ruled = [index for index, region in enumerate(p.regions) if region.kind != "empty"]
    ruled.sort(key=lambda index: -len(p.regions[index].cells))
    return sorted(minimal_conflict(ruled, may_hold))


def conflict_words(p: Puzzle, conflict: Sequence[int]) -> str:
    said = [rule_words(*p.regions[index][:2]) for index in conflict]
    if len(set(said)) == 1:
        rules = f"{regions_named(p, conflict)} ({said[0]})"
    elif len(conflict) > _MOST_RULES_SPELLED_OUT:
        rules = regions_named(p, conflict)
    else:
        each = (f"{p.labels[index]} ({words})" for index, words in zip(conflict, said, strict=True))
        rules = f"regions {listed(each)}"
    if len(conflict) == 1:
        return f"The rule of {rules} cannot hold with these dominoes."
    every = "both" if len(conflict) == 2 else "all"
    return f"The rules of {rules} cannot {every} hold with these dominoes."


def _reason(p: Puzzle, conflict: Sequence[int], deadline: Deadline) -> str:
    """A proof that is short enough to check, if there is one."""
    clashing = with_only_rules(p, conflict)
    if counting := failing_count(clashing, deadline):
        return counting
    proof = refutation(State.at(clashing), deadline)
    if 0 < len(proof) <= _LONGEST_REASON:
        return " ".join(step.text for step in as_steps(proof))
    counting = failing_count(p, deadline)
    lead_in = "A count over the whole board also shows that there is no solution."
    return counting and f"{lead_in} {counting}"


def _note_on_pieces(p: Puzzle) -> str:
    """The game allows a region in pieces, but a row that has slipped sideways makes one too."""
    split = [index for index, region in enumerate(p.regions) if pieces(region)]
    if not split:
        return ""
    subject = f"{capital(regions_named(p, split))} {'is' if len(split) == 1 else 'are'}"
    advice = "if that is not so in the game, look for a cell or row out of place"
    return f"{subject} in pieces: {advice}."
