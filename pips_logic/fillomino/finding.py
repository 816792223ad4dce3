"""What a technique reports, and its wording."""

from enum import Enum
from typing import NamedTuple

from pips_logic.core.grid import Cell, short_name
from pips_logic.core.wording import counted, listed, opening
from pips_logic.fillomino.board import BitGrid, Bits
from pips_logic.fillomino.state import State

_MOST_CELLS_NAMED = 12


class Effect(Enum):
    FILL = "fill"
    CROSS_OUT = "cross out"
    DEAD_END = "dead end"


FILL, CROSS_OUT, DEAD_END = Effect


class Finding(NamedTuple):
    """`number` goes in `cells`, or cannot go there, or the state has no solution.

    Solving never reads the reason, so `why` is a template, which `clause` fills in.
    """

    effect: Effect
    number: int
    cells: Bits
    subject: Bits  # The group or the space that the reason is about.
    evidence: Bits  # The reason rests on what is written, and on `number` crossed out, in these.
    why: str
    # If there are any, it rests on groups of every number, and on these crossed out in `subject`.
    rivals: tuple[int, ...] = ()

    def apply(self, state: State) -> None:
        if self.effect is FILL:
            state.fill(self.number, self.cells)
        elif self.effect is CROSS_OUT:
            state.cross_out(self.number, self.cells)

    def sentence(self, board: BitGrid) -> str:
        return f"{opening(self.clause(board))}."

    def clause(self, board: BitGrid) -> str:
        subject = board.cells(self.subject)
        return self.why.format(
            number=self.number,
            cells=cells_name(board.cells(self.cells)),
            place=short_name(subject[0]),
            group=f"the {self.number} at {short_name(subject[0])}",
            size=counted(len(subject), "cell"),
            missing=counted(self.number - len(subject), "more cell"),
        )


def cells_name(cells: tuple[Cell, ...]) -> str:
    """'r1c2', 'r1c2, r1c3 and r2c1', or a count of many."""
    if len(cells) > _MOST_CELLS_NAMED:
        return f"the {len(cells)} cells from {short_name(cells[0])} to {short_name(cells[-1])}"
    return listed(map(short_name, cells))
