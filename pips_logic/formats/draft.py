"""A board that is not finished: one that is still being typed, or one with a ? in it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pips_logic.errors import PuzzleError
from pips_logic.grid import Cell
from pips_logic.model import Puzzle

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

    @classmethod
    def of(cls, p: Puzzle) -> "Draft":
        regions = (DraftRegion(label, *r) for label, r in zip(p.labels, p.regions, strict=True))
        keys = ("solution", "date", "difficulty", "constructor")
        details = {key: value for key in keys if (value := getattr(p, key)) is not None}
        return cls(tuple(regions), p.dominoes, details)

    def require_sound(self) -> None:
        if self.problems:
            raise PuzzleError(self.problems[0])
