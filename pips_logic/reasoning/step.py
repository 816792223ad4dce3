"""One step of an explanation, as programs and front ends receive it."""

from typing import Any, NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.model import Position


class _Fields(NamedTuple):
    technique: str  # "trial" for a what-if, "choice" where several solutions are open.
    text: str
    cells: tuple[Cell, ...]  # To highlight.
    candidates: tuple[tuple[Cell, tuple[int, ...]], ...]  # Cells, and the pips they may still show.
    placed: tuple[tuple[int, Position], ...]  # Tray indexes, and the cells of their two halves.


class Step(_Fields):
    """One thought. It unpacks as five fields, and has two more that are reached by name only.

    `paired` holds the pairs of cells now known to share a domino that is not yet laid. For a
    trial, `what_if` holds the supposition, what would follow from it, and the dead end.
    """

    paired: tuple[Position, ...] = ()
    what_if: tuple["Step", ...] = ()

    def __new__(
        cls,
        *fields: Any,
        paired: tuple[Position, ...] = (),
        what_if: tuple["Step", ...] = (),
        **named: Any,
    ) -> "Step":
        step = super().__new__(cls, *fields, **named)
        step.paired, step.what_if = paired, what_if
        return step

    def _asdict(self) -> dict[str, Any]:
        """All seven fields, ready for JSON."""
        what_if = [step._asdict() for step in self.what_if]
        return {**super()._asdict(), "paired": self.paired, "what_if": what_if}

    def _replace(self, **changes: Any) -> "Step":
        return Step(**{**super()._asdict(), **vars(self), **changes})

    def __repr__(self) -> str:
        extras = "".join(f", {name}={value!r}" for name, value in vars(self).items() if value)
        return f"{super().__repr__()[:-1]}{extras})"
