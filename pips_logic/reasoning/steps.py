"""Steps: inferences as programs and front ends receive them, and the board after each."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.model import PartialPlacement, Position
from pips_logic.reasoning import phrases
from pips_logic.reasoning.board import Area
from pips_logic.reasoning.masks import is_single, members
from pips_logic.reasoning.state import Inference
from pips_logic.reasoning.techniques import REGION_RULE, dominoes, regions, shape, supply, totals

_MOST_MERGED = 4


class Step(NamedTuple):
    """One thought."""

    technique: str  # "trial" for a what-if, "choice" where several solutions are open.
    text: str
    cells: tuple[Cell, ...]  # To highlight.
    candidates: tuple[tuple[Cell, tuple[int, ...]], ...]  # Cells, and the pips they may still show.
    placed: tuple[tuple[int, Position], ...]  # Tray indexes, and the cells of their two halves.
    paired: tuple[Position, ...] = ()  # Empty cells that are now known to share a domino.
    what_if: tuple["Step", ...] = ()  # A trial's supposition, what would follow, and the dead end.

    def as_json(self) -> dict[str, Any]:
        return {**self._asdict(), "what_if": [step.as_json() for step in self.what_if]}


Number = tuple[int, ...]  # (3, 2) for the second step under the trial that is step 3.


class Notes(NamedTuple):
    """What a player has laid and pencilled in."""

    placed: PartialPlacement
    candidates: Mapping[Cell, tuple[int, ...]] = {}
    paired: tuple[Position, ...] = ()

    def as_json(self) -> dict[str, object]:
        """The pencil marks, in the form that a step gives them."""
        return {"candidates": list(self.candidates.items()), "paired": self.paired}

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


def as_steps(line: Sequence[Inference]) -> list[Step]:
    return [_step(run, text) for run, text in _runs(line)]


def reading(line: Sequence[Inference]) -> int:
    """What a line costs a player, in words. A technique that is hard to spot counts for more."""
    return sum(
        phrases.length(text) + first.technique.effort**2 + reading(first.finding.what_if)
        for (first, *_), text in _runs(line)
    )


def rough_reading(line: Sequence[Inference]) -> int:
    """An estimate of `reading` that writes no sentences."""
    return sum(
        10 + 5 * i.technique.effort + 2 * len(i.finding.cells) + rough_reading(i.finding.what_if)
        for i in line
    )


def _runs(line: Sequence[Inference]) -> Iterator[tuple[Sequence[Inference], str]]:
    """The inferences of each step, and its text. Some runs of them are told as one."""
    start = 0
    while start < len(line):
        end, text = start + 1, _text(line[start])
        while end < min(len(line), start + _MOST_MERGED):
            merged = _merged_text(line[start : end + 1], text)
            if merged is None or phrases.length(merged) > phrases.LONGEST_STEP:
                break
            end, text = end + 1, merged
        yield line[start:end], text
        start = end


def _step(run: Sequence[Inference], text: str) -> Step:
    before, after = run[0].before, run[-1].after
    cells = before.board.cells
    looked_at = {cell for inference in run for cell in inference.finding.cells}
    if move := run[-1].finding.move:
        looked_at.update(before.board.edges[move.edge])
    narrowed = [cell for cell, pips in enumerate(after.pips) if pips != before.pips[cell]]
    paired = () if move else sorted(after.pairs() - before.pairs())
    return Step(
        run[0].technique.name,
        text,
        tuple(cells[cell] for cell in sorted(looked_at)),
        # Under a false supposition, a cell can be left with nothing that its rule allows.
        tuple((cells[cell], members(after.marks(cell) or after.pips[cell])) for cell in narrowed),
        tuple((i, spot) for i, spot in enumerate(after.placed) if spot and not before.placed[i]),
        tuple(map(before.board.position, paired)),
        tuple(as_steps(run[0].finding.what_if)),
    )


def _text(inference: Inference) -> str:
    finding, state = inference.finding, inference.before
    text = f"{finding.words()}: {answer}." if (answer := finding.answer()) else finding.words()
    if finding.move and finding.pips:
        more = f"{text} Then {regions.settled_words(state, finding.pips)}."
        return phrases.fitted(more, text, most=phrases.LONGEST_STEP)
    return text


def _merged_text(run: Sequence[Inference], so_far: str) -> str | None:
    """Several inferences in one telling, if they have one. `so_far` tells all but the last."""
    if any(i.finding.move or i.finding.impossible or i.finding.what_if for i in run):
        return None
    first, last, state = run[0], run[-1], run[0].before
    if len(run) == 2 and _uses_up_what_it_fixed(first, last):
        return f"{so_far} That uses every {phrases.one_of(last.subject)} in the tray."
    if last.technique is REGION_RULE and first.technique is not REGION_RULE:
        is_sequel = not first.finding.pips.keys().isdisjoint(last.finding.cells)
        sequel = is_sequel and regions.sequel_words(last.before, last.subject, last.finding)
        return f"{so_far} {sequel}" if sequel else None
    if any(inference.technique is not first.technique for inference in run):
        is_sequel = len(run) == 2 and last.technique.apply is shape.dead_end
        return _with_dead_end(so_far, first, last) if is_sequel else None
    if first.technique.apply is shape.dead_end:
        return shape.dead_end_words(state, [inference.finding.cells for inference in run])
    if first.technique.apply is totals.tray_total:
        return f"{so_far} {totals.sequel_words(last.before, last.subject, last.finding)}"
    return _same_for_others(run)


def _with_dead_end(text: str, parting: Inference, dead_end: Inference) -> str | None:
    """That two cells do not pair, ending instead in whom that leaves to one of them."""
    board, (cell, partner) = parting.before.board, dead_end.finding.cells
    reason = re.fullmatch(r"(.*[Ss]o) [^.,]* do not pair\.", text)
    ends = {end for edge in parting.finding.faces for end in board.edges[edge]}
    if not reason or cell not in ends:
        return None
    name, new, old = (phrases.cell(board, c) for c in (cell, partner, min(ends - {cell})))
    return f"{reason[1]} {name} pairs with {new}, not {old}."


def _uses_up_what_it_fixed(first: Inference, second: Inference) -> bool:
    if second.technique.apply is not supply.used_up or not is_single(second.subject):
        return False
    fixed = [cell for cell in first.finding.pips if first.after.pips[cell] == second.subject]
    is_all = len(fixed) == len(first.finding.pips) == first.before.tray.count(second.subject)
    return is_all and bool(fixed)


def _same_for_others(run: Sequence[Inference]) -> str | None:
    """One text, and 'The same goes for ...', if the others differ from it only in their place."""
    first, state, others = run[0], run[0].before, [inference.subject for inference in run[1:]]
    if isinstance(first.subject, Area) and first.subject not in others:
        texts = {_text(i).replace(f"egion {i.subject.label} ", "") for i in run}
        names = phrases.regions(state.board, others)
    elif first.technique.apply is dominoes.no_domino_fits:
        texts = {re.sub(r"r\d+c\d+", "", _text(inference)) for inference in run}
        names = ", and for ".join(phrases.cells(state, i.finding.cells) for i in run[1:])
    else:
        return None
    return f"{_text(first)} The same goes for {names}." if len(texts) == 1 else None
