"""What-ifs, for when the techniques run out: suppose something, and follow it to a dead end."""

from collections import Counter
from collections.abc import Iterator, Mapping

from pips_logic.fillomino.board import Bits, each_bit
from pips_logic.fillomino.finding import CROSS_OUT, DEAD_END, FILL, Finding
from pips_logic.fillomino.position import Position
from pips_logic.fillomino.spaces import small_pockets
from pips_logic.fillomino.steps import Entry, logged, supporting


def trials(position: Position, solution: Mapping[int, Bits]) -> list[Entry]:
    """The trials that reach a dead end by the techniques alone, shortest first."""
    found = []
    for supposition in _false_suppositions(position, solution):
        if trial := _try(position, supposition):
            found.append(trial)
    return sorted(found, key=lambda trial: len(trial.what_if))


def _false_suppositions(position: Position, solution: Mapping[int, Bits]) -> Iterator[Finding]:
    open_cells: dict[int, Bits] = {}
    for group in position.groups.values():
        open_cells[group.number] = open_cells.get(group.number, 0) | position.exits(group)
    everywhere = position.copy()
    everywhere.stirred = position.blank
    for pocket, numbers in small_pockets(everywhere):
        for number in numbers:
            open_cells[number] = open_cells.get(number, 0) | pocket & position.open_to(number)
    for number, cells in open_cells.items():
        for cell in each_bit(cells):
            yield _suppose(number, cell, not solution.get(number, 0) & cell)


def _suppose(number: int, cell: Bits, is_there: bool) -> Finding:
    why = "suppose that {cells} is {number}" if is_there else "suppose that {cells} is not {number}"
    return Finding(FILL if is_there else CROSS_OUT, number, cell, cell, 0, why)


def _try(start: Position, supposition: Finding) -> Entry | None:
    position = start.copy()
    supposition.apply(position)
    log = list(logged(position, in_order=False))
    if not log or log[-1].finding.effect is not DEAD_END:
        return None
    chain = supporting(log, lambda entry: entry is log[-1], position)
    return _conclude(start, supposition, chain)


def _conclude(start: Position, supposition: Finding, chain: list[Entry]) -> Entry:
    board = start.board
    dead_end = chain[-1].finding
    effect, verb = (CROSS_OUT, "is not") if supposition.effect is FILL else (FILL, "is")
    why = f"{supposition.why}. {dead_end.sentence(board)} So {{cells}} {verb} {{number}}"
    evidence = 0
    for entry in chain:
        evidence |= entry.finding.evidence
    finding = Finding(effect, *supposition[1:3], dead_end.subject, evidence, why)
    return Entry(
        "trial", finding, start.blank, (Entry("suppose", supposition, start.blank), *chain)
    )
