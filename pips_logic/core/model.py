"""A puzzle and its parts, as immutable and validated values."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pips_logic.core import validation
from pips_logic.core.grid import Cell
from pips_logic.core.limits import MAX_DOMINOES, MAX_TARGET
from pips_logic.core.validation import NO_LABEL as NO_LABEL
from pips_logic.core.validation import as_dominoes as as_dominoes
from pips_logic.core.validation import as_pair, as_tuple
from pips_logic.core.validation import default_labels as default_labels
from pips_logic.core.wording import counted, listed, printable, quoted
from pips_logic.errors import PuzzleError

Domino = tuple[int, int]
Position = tuple[Cell, Cell]  # The cells of a domino's first and second half.
Placement = tuple[Position, ...]  # One position for each domino, in tray order.
PartialPlacement = tuple[Position | None, ...]  # None for a domino that is still in the tray.

DIFFICULTIES = ("easy", "medium", "hard")


class Region(NamedTuple):
    kind: str
    target: int | None
    cells: tuple[Cell, ...]


@dataclass(frozen=True, init=False, repr=False)
class Puzzle:
    """A board and a tray.

    A stored `solution` is checked for its shape only; `check` says whether it is right.
    `constructor` credits the puzzle's maker, and `name` is what they called it. `labels` holds the
    name of each region in drawings and messages, `*` for a cell with no rule. These three take no
    part in comparisons.
    """

    regions: tuple[Region, ...]
    dominoes: tuple[Domino, ...]
    solution: Placement | None
    date: datetime.date | None
    difficulty: str | None
    constructor: str | None = field(compare=False)
    labels: tuple[str, ...] = field(compare=False)
    name: str | None = field(compare=False)

    def __init__(
        self,
        regions: Iterable[Sequence[Any]],
        dominoes: Iterable[Sequence[int]],
        solution: Iterable[Sequence[Sequence[int]]] | None = None,
        date: datetime.date | str | int | None = None,
        difficulty: str | None = None,
        *,
        constructor: str | None = None,
        labels: Sequence[str] | None = None,
        name: str | None = None,
    ) -> None:
        board, tray = as_regions(regions), as_dominoes(dominoes)
        validation.require_one_half_for_each_cell(board, len(tray))
        if constructor is not None and not isinstance(constructor, str):
            raise PuzzleError(f"a constructor's name is text, not {quoted(constructor)}")
        if name is not None and not isinstance(name, str):
            raise PuzzleError(f"a puzzle's name is text, not {quoted(name)}")
        vars(self).update(
            regions=board,
            dominoes=tray,
            solution=None if solution is None else as_placement(solution),
            date=None if date is None else as_date(date),
            difficulty=None if difficulty is None else as_difficulty(difficulty),
            constructor=constructor or None,
            labels=default_labels(board) if labels is None else _as_labels(labels, board),
            name=name or None,
        )

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The board, in reading order."""
        return tuple(sorted(cell for region in self.regions for cell in region.cells))

    @property
    def title(self) -> str:
        """'Its name, 2025-01-01 easy', or as much of that as is known."""
        day = " ".join(str(part) for part in (self.date, self.difficulty) if part)
        return ", ".join(filter(None, [printable(self.name or ""), day]))

    def pips_shown(self, placed: Sequence[Position | None]) -> dict[Cell, int]:
        """The pips on each cell that a placement, whole or partial, covers."""
        return {
            cell: pips
            for domino, position in zip(self.dominoes, placed, strict=False)
            if position is not None
            for cell, pips in zip(position, domino, strict=True)
        }

    def __repr__(self) -> str:
        known = {
            "solution": self.solution,
            "date": self.date and self.date.isoformat(),
            "difficulty": self.difficulty,
            "constructor": self.constructor,
            "labels": None if self.labels == default_labels(self.regions) else self.labels,
            "name": self.name,
        }
        extras = "".join(
            f", {name}={value!r}" for name, value in known.items() if value is not None
        )
        return f"Puzzle({self.regions!r}, {self.dominoes!r}{extras})"

    def _repr_svg_(self) -> str:
        """Notebooks call this to draw the puzzle."""
        from pips_logic.drawing.svg import draw_svg

        return draw_svg(self)


def require_puzzle(value: object) -> None:
    if not isinstance(value, Puzzle):
        advice = "; take one from the list" if isinstance(value, list) else ""
        raise PuzzleError(f"a Puzzle is needed, not {quoted(value)}{advice}")


def domino_name(domino: Domino) -> str:
    return f"{domino[0]}-{domino[1]}"


def as_date(value: object) -> datetime.date:
    """A date from 20250101, '20250101', '2025-01-01' or a `datetime.date`."""
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    text = str(value) if type(value) is int and 0 < value < 10**8 else value
    if isinstance(text, str) and re.fullmatch(r"\d{8}|\d{4}-\d\d-\d\d", text, re.ASCII):
        try:
            return datetime.date.fromisoformat(text)
        except ValueError:
            raise PuzzleError(f"{quoted(value)} is not a day of the calendar") from None
    raise PuzzleError(f"{quoted(value)} is not a date; write it as 2025-01-01 or 20250101")


def as_difficulty(value: object) -> str:
    if isinstance(value, str) and value.lower() in DIFFICULTIES:
        return value.lower()
    raise PuzzleError(f"{quoted(value)} is not a difficulty; use {listed(DIFFICULTIES, 'or')}")


def as_placement(value: object) -> Placement:
    """A placement as tuples. Whether it fits a puzzle is for the checker to say."""
    entries = as_tuple(value, "a placement", MAX_DOMINOES)
    return tuple(_as_position(entry, number) for number, entry in enumerate(entries, 1))


def as_partial_placement(value: object, puzzle: Puzzle) -> PartialPlacement:
    """A position or None for each domino of `puzzle`. None alone means that nothing is placed."""
    require_puzzle(puzzle)
    size = len(puzzle.dominoes)
    entries = (None,) * size if value is None else as_tuple(value, "a placement", MAX_DOMINOES)
    if len(entries) != size:
        raise PuzzleError(
            f"the tray has {counted(size, 'domino', 'dominoes')}, but the placement lists "
            f"{len(entries)}; write null (None in Python) for a domino that is still in the tray"
        )
    return tuple(
        None if entry is None else _as_position(entry, number)
        for number, entry in enumerate(entries, 1)
    )


def _as_position(value: Any, number: int) -> Position:
    is_pair = isinstance(value, list | tuple) and len(value) == 2
    if not (is_pair and all(as_pair(cell, -MAX_TARGET, MAX_TARGET) for cell in value)):
        raise PuzzleError(
            f"domino {number} of the placement needs two cells, as in [[0, 0], [0, 1]], "
            f"not {quoted(value)}"
        )
    return (value[0][0], value[0][1]), (value[1][0], value[1][1])


def as_regions(value: object) -> tuple[Region, ...]:
    return validation.as_regions(value, Region)


def _as_labels(value: object, regions: Sequence[Region]) -> tuple[str, ...]:
    labels = as_tuple(value, "the list of labels", 2 * MAX_DOMINOES)
    if len(labels) != len(regions):
        raise PuzzleError(f"{len(regions)} regions need as many labels, not {len(labels)}")
    for label, region in zip(labels, regions, strict=True):
        if label == NO_LABEL and region.kind == "empty":
            continue
        if not (isinstance(label, str) and label.isalnum() and len(label) <= 3):
            raise PuzzleError(f"a label is one to three letters or digits, not {quoted(label)}")
        if labels.count(label) > 1:
            raise PuzzleError(f"two regions have the label {label}")
    return labels
