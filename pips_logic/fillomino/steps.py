"""From a log of findings to the steps that a person needs to read."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.fillomino.bits import BitGrid, Bits
from pips_logic.fillomino.state import CROSS_OUT, FILL, Finding, GridState
from pips_logic.fillomino.techniques import deductions


class Step(NamedTuple):
    """One deduction. It fills cells in or crosses numbers out, and says why."""

    technique: str
    text: str
    cells: tuple[Cell, ...]  # To highlight.
    placed: tuple[tuple[Cell, int], ...]
    crossed_out: tuple[tuple[Cell, int], ...]
    # For a trial: the supposition, what would follow from it, and the dead end. None of it is true.
    what_if: tuple["Step", ...] = ()

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {"what_if": [inner.as_json() for inner in self.what_if]}


class Entry(NamedTuple):
    """A finding in the log."""

    technique: str
    finding: Finding
    blank: Bits  # The blank cells just after it.
    what_if: tuple["Entry", ...] = ()


def logged(state: GridState, *, in_order: bool) -> Iterator[Entry]:
    for technique, finding in deductions(state, in_order=in_order):
        yield Entry(technique, finding, state.blank)


def supporting(
    log: Sequence[Entry], is_goal: Callable[[Entry], bool], state: GridState
) -> list[Entry]:
    """Return the goals in `log` and the entries that they rest on. The log ends at `state`."""
    crossings: defaultdict[int, Bits] = defaultdict(int)
    looked_at = 0
    kept = []
    for entry in reversed(log):
        effect, number, cells = entry.finding[:3]
        if is_goal(entry) or cells & (looked_at if effect is FILL else crossings[number]):
            kept.append(entry)
            for _, finding, blank, _ in _grounds(entry):
                blank |= finding.cells
                crossings[finding.number] |= finding.evidence & blank
                for rival in finding.rivals:
                    crossings[rival] |= finding.subject
                numbers = state.holding if finding.rivals else [finding.number]
                looked_at |= state.with_groups(finding.evidence, numbers)
    return kept[::-1]


def in_telling_order(log: Sequence[Entry], state: GridState) -> Iterator[Entry]:
    """Yield the entries that fill cells, each after the crossings-out that it needs.

    A crossing-out waits until it is used, unless its sentence would be out of date by then.
    """
    waiting: list[Entry] = []
    for entry in supporting(log, lambda entry: entry.finding.effect is FILL, state):
        waiting.append(entry)
        if entry.finding.effect is FILL:
            state.deadline.check()
            due = supporting(waiting, _looks_at(entry.finding.cells), state)
            yield from due
            shown = set(map(id, due))
            waiting = [other for other in waiting if id(other) not in shown]


def as_step(entry: Entry, board: BitGrid) -> Step:
    finding = entry.finding
    pairs = tuple((cell, finding.number) for cell in board.cells(finding.cells))
    return Step(
        entry.technique,
        finding.sentence(board),
        board.cells(finding.cells | finding.subject),
        placed=pairs if finding.effect is FILL else (),
        crossed_out=pairs if finding.effect is CROSS_OUT else (),
        what_if=tuple(as_step(inner, board) for inner in entry.what_if),
    )


def _grounds(entry: Entry) -> Iterator[Entry]:
    """Yield the entry itself or, for a trial, everything inside it."""
    if not entry.what_if:
        yield entry
    for inner in entry.what_if:
        yield from _grounds(inner)


def _looks_at(filled: Bits) -> Callable[[Entry], bool]:
    return lambda entry: bool(filled & (entry.finding.cells | entry.finding.evidence))
