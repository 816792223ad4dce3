"""A board that is not finished: one that is still being typed, or one with a ? in it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pips_logic.core.grid import Cell, connected_parts
from pips_logic.core.model import NO_LABEL, Puzzle
from pips_logic.core.wording import listed
from pips_logic.errors import PuzzleError
from pips_logic.rules import KINDS_WITH_TARGET

DraftDomino = tuple[int | None, int | None]  # None is a half that is still to be chosen.


class DraftRegion(NamedTuple):
    label: str
    kind: str | None  # None if the rule is still to be chosen.
    target: int | None  # None also if the kind takes a target that is still to be chosen.
    cells: tuple[Cell, ...]


class Draft(NamedTuple):
    """As much of a board as could be read. A ? is not among its `problems`."""

    regions: tuple[DraftRegion, ...]
    dominoes: tuple[DraftDomino, ...]
    details: Mapping[str, Any] = {}  # Keyword arguments of `Puzzle`.
    problems: tuple[str, ...] = ()
    unread_lines: tuple[int, ...] = ()  # Some part of each of these lines is not in the draft.

    @classmethod
    def of(cls, p: Puzzle) -> "Draft":
        regions = (DraftRegion(label, *r) for label, r in zip(p.labels, p.regions, strict=True))
        keys = ("solution", "date", "difficulty", "constructor", "name")
        details = {key: value for key in keys if (value := getattr(p, key)) is not None}
        return cls(tuple(regions), p.dominoes, details)

    @property
    def grid(self) -> list[list[str]]:
        """The rows of labels, with a dot for each gap."""
        labels = {cell: region.label for region in self.regions for cell in region.cells}
        rows, columns = (range(max(axis) + 1) for axis in zip(*labels, strict=True))
        return [[labels.get((row, column), ".") for column in columns] for row in rows]

    def require_sound(self) -> None:
        if self.problems:
            raise PuzzleError(self.problems[0])

    @property
    def open_parts(self) -> list[str]:
        """What is still to be chosen, in words."""
        rules = [
            f"the rule of {region.label}"
            for region in self.regions
            if region.target is None and region.kind in (None, *KINDS_WITH_TARGET)
        ]
        return rules + [f"domino {n}" for n, pips in enumerate(self.dominoes, 1) if None in pips]

    @property
    def is_nearly_a_puzzle(self) -> bool:
        """Whether this is a board, perhaps with slips, and not just text with lines like rows."""
        cells = sum(len(region.cells) for region in self.regions)
        named = [region for region in self.regions if region.label != NO_LABEL]
        rules = sum(region.kind is not None for region in named)
        is_drawn = len(named) < cells and all(len(connected_parts(r.cells)) == 1 for r in named)
        is_half_there = len(named) <= 2 * rules and 0 < cells <= 4 * len(self.dominoes)
        if any(region.label.isdigit() for region in named):  # A table of numbers can be either.
            return not self.problems or (is_drawn and is_half_there and len(named) > 2)
        return is_half_there or (is_drawn and bool(rules or self.dominoes))

    def as_puzzle(self) -> Puzzle:
        self.require_sound()
        if parts := self.open_parts:
            where = listed([*parts[:2], "elsewhere"] if len(parts) > 3 else parts)
            raise PuzzleError(
                f"this is a draft, with a ? in {where}; 'pips generate --draft FILE' finishes it"
            )
        tray: Any = self.dominoes
        labels = [region.label for region in self.regions]
        return Puzzle([region[1:] for region in self.regions], tray, labels=labels, **self.details)
