"""What a player still knows from earlier hints.

The steps that were told are never believed. Each is worked out again, in order, by the technique
that it names, from the dominoes that are on the board now and the steps that held before it. So
whatever is false, or rested on a domino that has gone, drops out. Of what the technique finds, only
as much is kept as the step said.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple

from pips_logic.core.checker import check_so_far
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle, as_partial_placement
from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError
from pips_logic.reasoning.board import Board, Move
from pips_logic.reasoning.deduction import sweeps
from pips_logic.reasoning.masks import ANY_PIPS, mask_of, members
from pips_logic.reasoning.state import Finding, State, Technique
from pips_logic.reasoning.steps import Notes, Step
from pips_logic.reasoning.techniques import BY_NAME, REGION_RULE, USED_UP, WITHIN_TRIALS
from pips_logic.reasoning.trials.suppositions import Laid, Paired, Shows, Supposition, is_open
from pips_logic.rules import PIPS

Placed = Sequence[Sequence[Sequence[int]] | None] | None  # As a program or JSON gives it.
Told = Iterable[Step | Mapping[str, Any]]  # Steps, or their JSON.

NUDGE_OPENING = "Look at "  # A step that starts so is a nudge, and tells nothing.
_MOST_FINDINGS = 8  # Of one technique, in one step.
_FOLLOW_ONS = (REGION_RULE, USED_UP)  # A step may end with what these make of its finding.


class _Claim(NamedTuple):
    """A step, in the numbers of one board."""

    technique: str
    text: str
    cells: set[int]
    pips: dict[int, int]
    moves: set[Move]
    pairs: set[int]
    what_if: list["_Claim"]


def pencil_marks(
    p: Puzzle, placed: Placed = None, *, told: Told = (), timeout: float | None = None
) -> Notes:
    """The `candidates` and `paired` cells of the steps `told`, as far as they still hold."""
    position, deadline = as_partial_placement(placed, p), Deadline(timeout)
    if any(violation.kind != "rule" for violation in check_so_far(p, position)):
        return Notes(position)
    now = State.at(p, position)
    board, claims = now.board, list(_claims(now.board, told))
    known = _recalled(State.at(p), now, claims, deadline)
    marked = [c for c in now.tray.empty if known.pips[c] != now.pips[c] and known.marks(c)]
    pairs = known.pairs() & {edge for claim in claims for edge in claim.pairs}
    candidates = {board.cells[cell]: members(known.marks(cell)) for cell in marked}
    return Notes(position, candidates, tuple(map(board.position, sorted(pairs))))


def recall(start: State, now: State, told: Told, deadline: Deadline) -> State:
    """`now`, with the notes of the steps that still hold. `start` is it without its dominoes."""
    return _recalled(start, now, list(_claims(now.board, told)), deadline)


def _claims(board: Board, told: Told) -> Iterator[_Claim]:
    if not isinstance(told, Iterable) or isinstance(told, str | bytes | Mapping | Step):
        raise PuzzleError(f"what was told is a list of steps, not {quoted(told)}")
    for step in told:
        # Whatever is no step, or names a cell or a domino of another puzzle, is passed over.
        with suppress(TypeError, ValueError, LookupError, AttributeError, RecursionError):
            claim = _claim(board, step)
            if not claim.text.startswith(NUDGE_OPENING):
                yield claim


def _claim(board: Board, told: Any) -> _Claim:
    step = Step(**told) if isinstance(told, Mapping) else Step(*told)
    number, tray = board.number, board.puzzle.dominoes
    return _Claim(
        str(step.technique),
        step.text,
        {number[row, column] for row, column in step.cells},
        {number[r, c]: mask_of(v for v in PIPS if v in pips) for (r, c), pips in step.candidates},
        {board.move(tray[i], ((a, b), (c, d))) for i, ((a, b), (c, d)) in step.placed},
        {board.edge_between[(a, b), (c, d)] for (a, b), (c, d) in step.paired},
        [_claim(board, inner) for inner in step.what_if],
    )


def _recalled(state: State, now: State, claims: list[_Claim], deadline: Deadline) -> State:
    """A hint's domino goes down when it was told, and the player's own when a step needs them."""
    laid = state.moves_to(now.placed)
    own = laid.difference(*(claim.moves for claim in claims))
    for claim in claims:
        deadline.check()
        if claim.moves <= laid:
            state = _with_moves(state, claim.moves)
            after = _redone(claim, state, deadline)
            if not after and (fuller := _with_moves(state, own)) is not state:
                after = _redone(claim, fuller, deadline)
            state = after or state
    notes = {cell: state.pips[cell] for cell in now.tray.empty}
    return now.after(Finding((), str, notes, dict(enumerate(state.faces))))


def _with_moves(state: State, moves: Iterable[Move]) -> State:
    covered, edges = state.tray.covered, state.board.edges
    return reduce(State.laying, (m for m in moves if edges[m.edge][0] not in covered), state)


def _redone(claim: _Claim, before: State, deadline: Deadline) -> State | None:
    """The state after a step, if the step holds and is news."""
    named = BY_NAME.get(claim.technique) if not claim.moves else None
    if exact := [found for found in _findings(named, before) if _words(found, claim) == claim.text]:
        state = before.after(exact[0])
    else:
        # The step told several findings as one, or more dominoes have been laid since.
        state = _tried(claim, before, deadline) if claim.what_if else _found(claim, named, before)
        for technique in _FOLLOW_ONS:
            if any(state.pips[cell] & ~pips for cell, pips in claim.pips.items()):
                state = _found(claim, technique, state)
        if claim.pairs - state.pairs() and not claim.what_if:
            state = _found(claim, BY_NAME["dead end"], state)
    is_proved = not any(state.marks(cell) & ~pips for cell, pips in claim.pips.items())
    are_paired = all(edge in state.pairs() or not state.faces[edge] for edge in claim.pairs)
    return state if state is not before and is_proved and are_paired else None


def _found(claim: _Claim, technique: Technique | None, state: State) -> State:
    """The state with as much of a technique's findings as the step told."""
    for _ in range(_MOST_FINDINGS):
        parts = (_as_told(found, claim) for found in _findings(technique, state))
        known = state.pips, state.faces
        news = next((s for s in map(state.after, parts) if (s.pips, s.faces) != known), None)
        if not news:
            break
        state = news
    return state


def _as_told(found: Finding, claim: _Claim) -> Finding:
    pips = {cell: kept | claim.pips.get(cell, ANY_PIPS) for cell, kept in found.pips.items()}
    # Only a step's cells and words say which dominoes it ruled out.
    words = _words(found, claim)
    is_told = words and all(domino in claim.text for domino in re.findall(r"\d-\d", words))
    return found._replace(pips=pips, faces=found.faces if is_told else {})


def _findings(technique: Technique | None, state: State) -> Iterator[Finding]:
    found = (technique.apply(state, s) for s in technique.subjects(state)) if technique else ()
    return (finding for finding in found if finding and not (finding.move or finding.impossible))


def _words(finding: Finding, claim: _Claim) -> str | None:
    """The finding's sentences, if it lies within the step's cells."""
    return finding.words() if claim.cells.issuperset(finding.cells) else None


def _tried(trial: _Claim, state: State, deadline: Deadline) -> State:
    """The state after a trial, if the techniques that it used still reach a dead end."""
    case = _supposition(trial, state.board)
    if case is None or not is_open(case, state):
        return state
    names = {step.technique for step in trial.what_if}
    used = [t for t in WITHIN_TRIALS if t.name in names or t in _FOLLOW_ONS or not t.effort]
    supposed = state.after(case.if_true(state))
    for inner in [*(step for step in trial.what_if if step.what_if), None]:
        for *_, last in sweeps(supposed, deadline, used):
            if last.finding.impossible:
                return state.after(case.if_false(state))
            supposed = last.after
        supposed = _tried(inner, supposed, deadline) if inner else supposed
    return state


def _supposition(trial: _Claim, board: Board) -> Supposition | None:
    if moves := trial.what_if[0].moves:
        return Laid(min(moves))
    if trial.pips:
        cell = min(trial.pips)
        return Shows((cell,), ANY_PIPS & ~trial.pips[cell])
    return next((Paired(e) for e, ends in enumerate(board.edges) if {*ends} == trial.cells), None)
