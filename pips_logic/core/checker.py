"""The one definition of "solved". It shares no code with any engine, so it can judge them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.model import (
    Position,
    Puzzle,
    as_partial_placement,
    as_placement,
    domino_name,
    require_puzzle,
)
from pips_logic.core.wording import counted, listed
from pips_logic.rules import PIPS, holds


class Violation(NamedTuple):
    kind: str  # domino_count, not_adjacent, off_board, overlap, uncovered or rule
    message: str
    cells: tuple[Cell, ...]


def check(p: Puzzle, placement: Sequence[Sequence[Sequence[int]]]) -> list[Violation]:
    """Everything that keeps `placement` from solving the puzzle. Empty when it is a solution."""
    require_puzzle(p)
    positions = as_placement(placement)
    violations = []
    if len(positions) != len(p.dominoes):
        tray = counted(len(p.dominoes), "domino", "dominoes")
        message = f"the tray has {tray}, but the placement has {len(positions)}"
        violations.append(Violation("domino_count", message, ()))
    violations += _misplaced(p, positions)
    pips = p.pips_shown(positions)
    violations += [
        Violation("uncovered", f"{cell_name(cell)} is not covered", (cell,))
        for cell in p.cells
        if cell not in pips
    ]
    return violations + broken_rules(p, pips)


def check_so_far(
    p: Puzzle, placed: Sequence[Sequence[Sequence[int]] | None] | None
) -> list[Violation]:
    """What is plainly wrong in an unfinished game, where None is a domino still in the tray."""
    positions = as_partial_placement(placed, p)
    return [*_misplaced(p, positions), *broken_rules(p, p.pips_shown(positions))]


def check_unfinished(p: Puzzle, placed: Sequence[Position | None]) -> list[Violation]:
    """Why a game with dominoes still in the tray is no solution."""
    violations = check_so_far(p, placed)
    left = [domino_name(d) for d, position in zip(p.dominoes, placed, strict=True) if not position]
    message = f"{listed(left)} {'is' if len(left) == 1 else 'are'} still in the tray"
    bare = tuple(sorted(set(p.cells) - p.pips_shown(placed).keys()))
    return [*violations, Violation("uncovered", message, bare)]


def broken_rules(p: Puzzle, pips: Mapping[Cell, int]) -> list[Violation]:
    """The rules that `pips` break, whatever the cells that are still blank come to show."""
    violations = []
    for label, (kind, target, cells) in zip(p.labels, p.regions, strict=True):
        shown = [pips[cell] for cell in cells if cell in pips]
        blanks = len(cells) - len(shown)
        if shown and not _can_hold(kind, target, shown, blanks):
            message = f"region {label} {_complaint(kind, target, shown, blanks)}"
            violations.append(Violation("rule", message, cells))
    return violations


def _misplaced(p: Puzzle, positions: Sequence[Position | None]) -> Iterator[Violation]:
    board = set(p.cells)
    covering: dict[Cell, list[str]] = {}
    for domino, position in zip(p.dominoes, positions, strict=False):
        if position is None:
            continue
        name, (first, second) = domino_name(domino), position
        if abs(first[0] - second[0]) + abs(first[1] - second[1]) != 1:
            where = f"{cell_name(first)} and {cell_name(second)}"
            message = f"the halves of {name} are not adjacent: {where}"
            yield Violation("not_adjacent", message, position)
        for cell in dict.fromkeys(position):
            covering.setdefault(cell, []).append(name)
            if cell not in board:
                message = f"{name} is off the board at {cell_name(cell)}"
                yield Violation("off_board", message, (cell,))
    for cell, names in covering.items():
        if len(names) > 1:
            yield Violation("overlap", f"{listed(names)} overlap at {cell_name(cell)}", (cell,))


def _can_hold(kind: str, target: int | None, shown: list[int], blanks: int) -> bool:
    if target is None:
        return holds(kind, target, shown)
    return any(holds(kind, target, [*shown, rest]) for rest in range(max(PIPS) * blanks + 1))


def _complaint(kind: str, target: int | None, shown: list[int], blanks: int) -> str:
    if kind == "equals":
        return f"shows {listed(sorted(set(shown)))}, needs all equal"
    if kind == "unequal":
        repeated = sorted(pips for pips, times in Counter(shown).items() if times > 1)
        return f"repeats {listed(repeated)}, needs all different"
    needs = {"sum": "", "less": "less than ", "greater": "more than "}[kind]
    so_far = f" with {counted(blanks, 'cell')} to go" if blanks else ""
    return f"totals {sum(shown)}{so_far}, needs {needs}{target}"
