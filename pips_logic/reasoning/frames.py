"""The board as it stands at each step, with a trial's steps on a supposed board of their own."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.model import PartialPlacement, Position
from pips_logic.reasoning.step import Step

Number = tuple[int, ...]  # (3, 2) for the second step under the trial that is step 3.


class Notes(NamedTuple):
    """What a player has laid and pencilled in."""

    placed: PartialPlacement
    candidates: Mapping[Cell, tuple[int, ...]] = {}
    paired: tuple[Position, ...] = ()

    def after(self, step: Step) -> "Notes":
        laid = dict(step.placed)
        return Notes(
            tuple(laid.get(index, spot) for index, spot in enumerate(self.placed)),
            {**self.candidates, **dict(step.candidates)},
            self.paired + step.paired,
        )


class Frame(NamedTuple):
    number: Number
    step: Step
    notes: Notes  # Just after the step.


def frames(steps: Iterable[Step], notes: Notes, under: Number = ()) -> Iterator[Frame]:
    """Every step in reading order: a trial comes before its own steps."""
    for number, step in enumerate(steps, 1):
        before, notes = notes, notes.after(step)
        yield Frame((*under, number), step, notes)
        yield from frames(step.what_if, before, (*under, number))


def numbers(steps: Iterable[Step]) -> list[Number]:
    return [frame.number for frame in frames(steps, Notes(()))]
