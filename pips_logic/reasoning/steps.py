"""Inferences, told as steps."""

from collections.abc import Sequence
from typing import NamedTuple

from pips_logic.grid import Cell
from pips_logic.model import Position
from pips_logic.reasoning import phrases
from pips_logic.reasoning.deduction import Inference
from pips_logic.reasoning.masks import members


class Step(NamedTuple):
    technique: str  # "trial" for a what-if, "choice" where several solutions are open.
    text: str
    cells: tuple[Cell, ...]  # To highlight.
    candidates: tuple[tuple[Cell, tuple[int, ...]], ...]  # Cells, and the pips they may still show.
    placed: tuple[tuple[int, Position], ...]  # Tray indexes, and the cells of their two halves.


def as_steps(line: Sequence[Inference]) -> list[Step]:
    return [_step([inference]) for inference in line]


def narrate(line: Sequence[Inference]) -> str:
    """A line of reasoning as one paragraph."""
    return " ".join(step.text for step in as_steps(line))


def _step(run: Sequence[Inference]) -> Step:
    before, after = run[0].before, run[-1].after
    cells = before.board.cells
    looked_at = {cell for inference in run for cell in inference.finding.cells}
    if move := run[-1].finding.move:
        looked_at.update(before.board.edges[move.edge])
    return Step(
        run[0].technique.name,
        _text(run[0]),
        tuple(cells[cell] for cell in sorted(looked_at)),
        tuple(
            (cell, members(now))
            for cell, was, now in zip(cells, before.pips, after.pips, strict=True)
            if now != was
        ),
        tuple(
            (index, position)
            for index, position in enumerate(after.placed)
            if position and not before.placed[index]
        ),
    )


def _text(inference: Inference) -> str:
    state, finding = inference.before, inference.finding
    if finding.move is None:
        return finding.words()
    name = phrases.domino(state, finding.move[1:])
    return f"{finding.words()} Lay the {name} {phrases.lying(state, finding.move, finding.cells)}."
