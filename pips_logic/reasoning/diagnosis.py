"""Why a puzzle has no solution, and what may have been mistyped."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pips_logic.conflicts import minimal_conflict
from pips_logic.grid import Cell, connected_parts
from pips_logic.limits import Deadline
from pips_logic.model import Puzzle, Region, require_puzzle
from pips_logic.reasoning import slips
from pips_logic.reasoning.deduction import refutation
from pips_logic.reasoning.slips import Slip
from pips_logic.reasoning.state import State
from pips_logic.reasoning.steps import narrate
from pips_logic.reasoning.techniques import shape
from pips_logic.rules import rule_words
from pips_logic.solving import count
from pips_logic.wording import listed

_LONGEST_REASON = 3  # In inferences. A longer proof would bury the suggestions.
_SOLUTIONS_COUNTED = 10


class Diagnosis(NamedTuple):
    message: str
    regions: tuple[int, ...] = ()  # A minimal set of rules that cannot hold together.
    cells: tuple[Cell, ...] = ()  # Where the trouble is.
    repairs: tuple[Puzzle, ...] = ()  # Every solvable puzzle one slip away, likeliest first.
    suggestions: tuple[str, ...] = ()  # For each repair, "Did you mean ...?"


def diagnose(p: Puzzle, *, timeout: float | None = None) -> Diagnosis:
    """Why there is no solution. For a puzzle that has one, only the message is filled in."""
    require_puzzle(p)
    deadline = Deadline(timeout)
    deadline.check()
    state = State.at(p)
    if obstacle := shape.obstacle(state):
        words = shape.obstacle_words(state, obstacle)
        message = f"No dominoes can tile this shape: it has {words}.{_note_on_pieces(p)}"
        return Diagnosis(message, cells=tuple(state.board.cells[cell] for cell in obstacle.cells))
    if _is_solvable(p, deadline):
        return Diagnosis("This puzzle has a solution.")
    # Large regions are let go first, since a clash between small ones is easier to see.
    ruled = [index for index, region in enumerate(p.regions) if region.kind != "empty"]
    ruled.sort(key=lambda index: -len(p.regions[index].cells))
    conflict = sorted(minimal_conflict(ruled, lambda kept: _is_solvable(_only(p, kept), deadline)))
    ranked = sorted(_repairs(p, conflict, deadline), key=lambda slip: -slip.chance)
    return Diagnosis(
        _conflict_words(p, conflict, deadline) + _note_on_pieces(p),
        tuple(conflict),
        tuple(sorted(cell for index in conflict for cell in p.regions[index].cells)),
        tuple(slip.meant for slip in ranked),
        tuple(slip.question for slip in ranked),
    )


def _is_solvable(p: Puzzle, deadline: Deadline) -> bool:
    deadline.check()
    return count(p, limit=1, timeout=deadline.remaining()) == 1


def _only(p: Puzzle, kept: Iterable[int]) -> Puzzle:
    """The puzzle with no rules but those of the regions `kept`."""
    dropped = set(range(len(p.regions))).difference(kept)
    return slips.with_rules(p, {i: Region("empty", None, p.regions[i].cells) for i in dropped})


def _conflict_words(p: Puzzle, conflict: list[int], deadline: Deadline) -> str:
    rules = listed(f"{p.labels[i]} ({rule_words(*p.regions[i][:2])})" for i in conflict)
    if len(conflict) == 1:
        message = f"The rule of region {rules} cannot hold with these dominoes."
    else:
        every = "both" if len(conflict) == 2 else "all"
        message = f"The rules of regions {rules} cannot {every} hold with these dominoes."
    proof = refutation(State.at(_only(p, conflict)), deadline)
    return f"{message} {narrate(proof)}" if 0 < len(proof) <= _LONGEST_REASON else message


def _note_on_pieces(p: Puzzle) -> str:
    """The game allows a region in pieces, but a row that has slipped sideways makes one too."""
    split = [
        label
        for label, region in zip(p.labels, p.regions, strict=True)
        if region.kind != "empty" and len(connected_parts(region.cells)) > 1
    ]
    if not split:
        return ""
    subject = f"Region {split[0]} is" if len(split) == 1 else f"Regions {listed(split)} are"
    return f" {subject} in pieces: if that is not so in the game, check the rows for a missing gap."


def _repairs(p: Puzzle, conflict: list[int], deadline: Deadline) -> Iterator[Slip]:
    """The slips that would give a solution, each weighed by how much it is like a real puzzle."""
    for slip in _possible_slips(p, conflict, deadline):
        deadline.check()
        if solutions := count(slip.meant, limit=_SOLUTIONS_COUNTED, timeout=deadline.remaining()):
            yield slip._replace(chance=slip.chance / solutions)


def _possible_slips(p: Puzzle, conflict: list[int], deadline: Deadline) -> Iterator[Slip]:
    yield from slips.domino_slips(p)
    # Changing a rule can help only if it is in the conflict, and dropping it would help too.
    for index in conflict:
        if _is_solvable(_only(p, set(range(len(p.regions))) - {index}), deadline):
            yield from slips.rule_slips(p, index)
