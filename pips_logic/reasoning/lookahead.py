"""All that reasoning asks of the search. No technique and no trial comes here."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice

from pips_logic.checker import broken_rules
from pips_logic.grid import Cell
from pips_logic.limits import Deadline
from pips_logic.model import PartialPlacement, Placement, Puzzle, Region
from pips_logic.reasoning import phrases
from pips_logic.reasoning.deduction import Inference, infer, sweeps
from pips_logic.reasoning.state import Finding, Move, State
from pips_logic.reasoning.techniques import Technique
from pips_logic.solving import completions


class Lookahead:
    """The solutions of a puzzle that have the pips `shown`."""

    def __init__(self, p: Puzzle, deadline: Deadline, shown: Mapping[Cell, int] = {}) -> None:
        self._puzzle, self._deadline, self._shown = p, deadline, shown
        self._pinned = _pinned(p, shown) if shown else p
        self._unpinned = [
            c for r in p.regions if r.kind == "unequal" for c in r.cells if c in shown
        ]

    def can_finish(self, placed: PartialPlacement | None = None) -> bool:
        return next(self._completions(placed), None) is not None

    def is_open(self, placed: PartialPlacement) -> bool:
        """Whether several solutions keep `placed`."""
        return len(list(islice(self._completions(placed), 2))) == 2

    def choose(self, state: State) -> Inference:
        """A move at the narrowest fork between the several solutions that `state` has."""
        for cell in _narrowest_first(state):
            if len(moves := list(islice(self._good_moves(state, cell), 2))) == 2:
                return _inference(CHOICE, cell, moves[0], state)
        raise AssertionError("different solutions differ in some cell")

    def reveal(self, state: State) -> Inference:
        """A move of the one solution that `state` has."""
        cell = _narrowest_first(state)[0]
        return _inference(SEARCH, cell, next(self._good_moves(state, cell)), state)

    def play_through(self, state: State) -> Iterator[list[Inference]]:
        """Sweeps to a solution, which `state` must have. The search stands in for each trial."""
        while True:
            for sweep in sweeps(state, self._deadline):
                yield sweep
                state = sweep[-1].after
            if not state.tray.empty:
                return
            inference = self.choose(state) if self.is_open(state.placed) else self.reveal(state)
            yield [inference]
            state = inference.after

    def _good_moves(self, state: State, cell: int) -> Iterator[Move]:
        # Asking move by move makes the answer independent of the order of the search's solutions.
        return (move for move in state.moves_at(cell) if self.can_finish(state.placing(move)))

    def _completions(self, placed: PartialPlacement | None) -> Iterator[Placement]:
        self._deadline.check()
        if self._pinned is None:
            return
        found = completions(self._pinned, placed, timeout=self._deadline.remaining())
        covered = self._puzzle.pips_shown(placed or ()) if self._unpinned else {}
        cell = next((cell for cell in self._unpinned if cell not in covered), None)
        if cell is None:
            yield from found
        elif next(found, None):
            state = State.at(self._puzzle, placed, self._shown)
            for move in state.moves_at(state.board.number[cell]):
                yield from self._completions(state.placing(move))


def _pinned(p: Puzzle, shown: Mapping[Cell, int]) -> Puzzle | None:
    """The puzzle with the pips shown turned into rules, or None if they break one.

    No rule can say what is left of an unequal region, so those stay as they are.
    """
    if broken_rules(p, shown):
        return None
    regions = []
    for kind, target, cells in p.regions:
        known = {cell: shown[cell] for cell in cells if cell in shown and kind != "unequal"}
        if known and kind == "equals":
            known = dict.fromkeys(cells, max(known.values()))
        regions += [Region("sum", pips, (cell,)) for cell, pips in known.items()]
        if rest := tuple(cell for cell in cells if cell not in known):
            left = None if target is None else target - sum(known.values())
            is_met = left is not None and left < 0  # Only "greater" can be passed and hold.
            regions.append(Region("empty", None, rest) if is_met else Region(kind, left, rest))
    return Puzzle(regions, p.dominoes)


def _narrowest_first(state: State) -> list[int]:
    return sorted(state.tray.empty, key=lambda cell: len(state.moves_at(cell)))


def _inference(technique: Technique, cell: int, move: Move, state: State) -> Inference:
    inference = infer(technique, (cell, move), state)
    assert inference is not None
    return inference


def _lay(reason: str, state: State, subject: tuple[int, Move]) -> Finding:
    cell, move = subject
    return Finding(
        [cell],
        lambda: reason.format(phrases.cell(state.board, cell)),
        move=move,
        answer=partial(phrases.reaching, state, move, cell),
    )


_CHOOSE = "Several solutions are open from here, and they differ on {}. Choose a way that works"
_EXHAUST = (
    "No single what-if settles anything here. "
    "Following every way to cover {} to its end leaves only one"
)
CHOICE = Technique("choice", partial(_lay, _CHOOSE), "It can be covered in more than one way.")
SEARCH = Technique("search", partial(_lay, _EXHAUST), "Follow each domino that fits to the end.")
