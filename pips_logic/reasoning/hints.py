"""Help from where the player stands, one rung of a ladder at a time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Puzzle, as_partial_placement, domino_name
from pips_logic.core.wording import capital, listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.reasoning import phrases
from pips_logic.reasoning.board import Area
from pips_logic.reasoning.explanation import lines_to_solution
from pips_logic.reasoning.lookahead import Lookahead
from pips_logic.reasoning.memory import NUDGE_OPENING, Placed, Told, recall
from pips_logic.reasoning.mistakes import Standing, as_pips, judge_pips, judge_placement, reasons
from pips_logic.reasoning.state import Inference, State
from pips_logic.reasoning.steps import Step, as_steps
from pips_logic.reasoning.techniques import REGION_RULE

_LEVELS = range(1, 5)
_WHERE, _WHY, _DOMINO, _SOLUTION = _LEVELS


class Rung(NamedTuple):
    """What one level of a hint shows. Nothing in it gives away a higher level."""

    text: str  # One paragraph a line.
    cells: tuple[Cell, ...]  # To highlight.
    placed: PartialPlacement  # The dominoes to draw.
    halves: Mapping[Cell, int]  # The player's pips that belong to none of those dominoes.
    steps: tuple[Step, ...] = ()  # The hint's steps, as far as this level tells them.


class Hint:
    """What to take back or, if nothing, the way to the next domino.

    `mistakes` holds tray indexes, and `wrong_cells` the cells to clear: those of the mistakes,
    and any lone half that is wrong. `steps` lead to the next domino, and `step` is the first of
    them. There are none if the board is full, something is wrong, or the puzzle is not `solvable`.
    """

    def __init__(
        self, p: Puzzle, standing: Standing, line: Sequence[Inference], solvable: bool
    ) -> None:
        self._puzzle, self._standing, self._line = p, standing, line
        self.solvable = solvable
        self.mistakes = standing.mistakes
        covered = (cell for index in self.mistakes for cell in standing.placed[index] or ())
        self.wrong_cells = tuple(sorted({*covered, *standing.wrong_halves}))
        self.steps = tuple(as_steps(line))
        self.step = self.steps[0] if self.steps else None

    @property
    def status(self) -> str:
        """'unsolvable', 'mistaken', 'open' or 'solved'."""
        if not self.solvable:
            return "unsolvable"
        if self.wrong_cells:
            return "mistaken"
        return "open" if self.step else "solved"

    def __repr__(self) -> str:
        return f"<Hint mistakes={self.mistakes!r} step={self.step!r}>"

    def rung(self, level: int = 1, *, step: int = 1, timeout: float | None = None) -> Rung:
        """Level 1 says where to look, 2 the reasoning, 3 one domino and 4 the whole solution.

        Level 2 tells one deduction at a time: `step` says which, from 1 to `len(steps)`.
        """
        if type(level) is not int or level not in _LEVELS:
            raise PuzzleError(f"a hint's level is 1, 2, 3 or 4, not {quoted(level)}")
        if type(step) is not int or step < 1:
            raise PuzzleError(f"a hint's steps are counted from 1, not {quoted(step)}")
        deadline = Deadline(timeout)
        bare = Rung("", (), self._standing.placed, self._standing.halves)
        if not self.solvable:
            return bare._replace(text="This puzzle has no solution, wherever the dominoes go.")
        if self.status == "solved":
            return bare._replace(text="The puzzle is solved.")
        if level == _SOLUTION:
            return self._solution(deadline)
        if self.wrong_cells:
            why = reasons(self._puzzle, self._standing, deadline) if level > _WHERE else []
            cells = {*self.wrong_cells, *(cell for _, failing in why for cell in failing)}
            text = "\n".join([self._take_back(), *(reason for reason, _ in why)])
            return bare._replace(text=text, cells=tuple(sorted(cells)))
        steps = self._steps_told(level)[: step if level == _WHY else None]
        paragraphs = [*self._how_pips_were_read(), steps[-1].text]
        if level == _DOMINO:
            paragraphs.insert(0, self._what_to_place())
        return bare._replace(
            text="\n".join(paragraphs),
            cells=steps[-1].cells,
            placed=self._line[-1].after.placed if level == _DOMINO else bare.placed,
            steps=steps,
        )

    def as_json(self, rung: Rung) -> dict[str, object]:
        """A rung of this hint for a program. It holds back what the rung holds back."""
        steps = [step.as_json() for step in rung.steps]
        return {
            "status": self.status,
            "text": rung.text,
            "cells": rung.cells,
            "mistakes": self.mistakes,
            "step": steps[0] if steps else None,
            "steps": steps,
            "step_count": len(self.steps),
            "placement": rung.placed,
        }

    def _what_to_place(self) -> str:
        state, move = self._line[-1].before, self._line[-1].finding.move
        assert move is not None
        return f"Place {phrases.domino(state, move[1:])} {phrases.lying(state, move)}."

    def _steps_told(self, level: int) -> tuple[Step, ...]:
        if level == _DOMINO:
            return self.steps
        if level == _WHY:
            last = self._line[-1]
            return (*self.steps[:-1], _veiled(last, f"{last.finding.words()}.", last.finding.cells))
        return (_nudge(self._line),)

    def _how_pips_were_read(self) -> list[str]:
        p, (placed, halves, *_) = self._puzzle, self._standing
        notes = []
        if self._standing.is_a_guess:
            dominoes = listed(_on_board(p, placed, i) for i, spot in enumerate(placed) if spot)
            notes.append(f"Your pips are right, read as {dominoes}.")
        if halves:
            lone = listed(f"the {pips} at {cell_name(cell)}" for cell, pips in halves.items())
            each = "is right, as half" if len(halves) == 1 else "are right, each as half"
            notes.append(f"{capital(lone)} {each} of a domino that is not yet laid.")
        return notes

    def _take_back(self) -> str:
        p, standing = self._puzzle, self._standing
        pieces = [_on_board(p, standing.placed, index) for index in self.mistakes]
        pieces += [f"the {standing.halves[c]} at {cell_name(c)}" for c in standing.wrong_halves]
        kept = standing.corrected()
        rest = " The rest can stay." if kept.halves or any(kept.placed) else ""
        return f"This position leads to no solution. Take back {listed(pieces)}.{rest}"

    def _solution(self, deadline: Deadline) -> Rung:
        p, (placed, halves, *_) = self._puzzle, self._standing.corrected()
        if not Lookahead(p, deadline, halves).can_finish(placed):
            # Bare pips can be right although the solution pairs them in another way.
            placed, halves = as_partial_placement(None, p), {**p.pips_shown(placed), **halves}
        state = self._line[-1].after if self._line else State.at(p, placed, halves)
        for sweep in Lookahead(p, deadline, halves).play_through(state):
            state = sweep[-1].after
        kept = " that keeps what you have placed" if halves or any(placed) else ""
        text = f"Here is a solution{kept}."
        if self.wrong_cells:
            text = f"{self._take_back()}\nHere is a solution{kept and ' that keeps the rest'}."
        return Rung(text, (), state.placed, {}, self.steps)


def hint(
    p: Puzzle,
    placed: Placed | Mapping[Cell, int] = None,
    *,
    told: Told = (),
    timeout: float | None = None,
) -> Hint:
    """Help for a player who has `placed` some dominoes, or filled some cells with pips.

    `told` holds the steps of earlier hints. Those that still hold are built on, and not told again.
    """
    deadline = Deadline(timeout)
    if isinstance(placed, Mapping):
        given = Standing(as_partial_placement(None, p), as_pips(placed, p))
    else:
        given = Standing(as_partial_placement(placed, p), {})
    # The player's own position comes first: on a large board it is far quicker to finish.
    on_track = Lookahead(p, deadline, given.halves).can_finish(given.placed)
    if not on_track and not Lookahead(p, deadline).can_finish():
        return Hint(p, given, [], solvable=False)
    if given.halves:
        standing = judge_pips(p, given.halves, deadline)
    else:
        standing = given if on_track else judge_placement(p, given.placed, deadline)
    line: list[Inference] = []
    if on_track:
        now = State.at(p, standing.placed, standing.halves)
        state = recall(State.at(p, None, standing.halves), now, told, deadline)
        lines = lines_to_solution(state, Lookahead(p, deadline, standing.halves), deadline)
        line = next(lines, [])
    return Hint(p, standing, line, solvable=True)


def _nudge(line: Sequence[Inference]) -> Step:
    """Where the crux of a line lies and what to ask there, and then where it starts or ends."""
    crux = max(line, key=_difficulty)
    state, question = crux.before, crux.technique.nudge
    cells = crux.subject.cells if isinstance(crux.subject, Area) else crux.finding.cells
    text = f"{NUDGE_OPENING}{phrases.surroundings(state, cells)}. "
    text += question if isinstance(question, str) else question(state, crux.subject)
    looked_at = {state.board.area_of[cell] for cell in cells}
    start = max(line[: line.index(crux)], key=_difficulty, default=crux)
    for lead, inference in (("It helps to start with", start), ("Then turn to", line[-1])):
        cell = inference.finding.cells[0]
        if state.board.area_of[cell] not in looked_at and _difficulty(inference) >= 0:
            text += f" {lead} {phrases.surroundings(state, [cell])}."
            break
    return _veiled(crux, text, cells)


def _difficulty(inference: Inference) -> int:
    """How likely a player is to be stuck on it. Below 0, anyone would see it."""
    technique, subject = inference.technique, inference.subject
    if technique is REGION_RULE:
        return -(subject.kind == "equals" or len(inference.before.unknown_in(subject)) == 1)
    return {"dead end": -1, "trial": 5}.get(technique.name, technique.effort)


def _veiled(inference: Inference, text: str, cells: Sequence[int]) -> Step:
    """A step with its outcome held back."""
    marked = sorted({inference.before.board.cells[cell] for cell in cells})
    return Step(inference.technique.name, text, tuple(marked), (), ())


def _on_board(p: Puzzle, placed: PartialPlacement, index: int) -> str:
    return f"the {domino_name(p.dominoes[index])} at {cell_name(min(placed[index] or ()))}"
