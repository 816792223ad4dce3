"""All that reasoning asks of the search, and the two steps that rest on its answers.

Those are a choice between solutions, and a domino revealed where no trial is found. No reason in
any other step rests on a solution.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from pips_logic.core.checker import broken_rules
from pips_logic.core.copies import givens, rest_of
from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Placement, Puzzle
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.board import Move
from pips_logic.reasoning.deduction import sweeps
from pips_logic.reasoning.state import Finding, Inference, State, Technique
from pips_logic.solving import completions

_MOST_LISTED = 100
_MOST_WAYS_NAMED = 4
_OTHER_DOMINOES, _FINISHED_PIPS = "any other domino", "the pips on the finished board"
# With more dominoes left than this, proving that one of them is forced can take very long.
_MOST_DOMINOES_TESTED = 28

Solution = frozenset[Move]  # The moves that finish a position.


class Outlook(NamedTuple):
    """What the solutions from a position have in common."""

    forced: Sequence[Move]  # The moves that all of them make.
    pips: Sequence[int]  # For each empty cell, a set that holds all the pips that they show there.
    faces: Sequence[int]  # The same for each edge.
    solutions: Sequence[Solution]  # All of them or, if they are too many, none.


class Fork(NamedTuple):
    """A cell, and the moves on it that lead to a solution. The first is the one to make."""

    cell: int
    ways: Sequence[Move]  # If there are more than can be named, only some.
    unchanged: str = ""  # What has the same options after each, if anything has.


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

    def outlook(self, state: State) -> Outlook:
        """What the solutions of `state`, which must have one, have in common."""
        found = islice(self._completions(state.placed), _MOST_LISTED + 1)
        solutions = [state.moves_to(placement) for placement in found]
        common = frozenset.intersection(*solutions)
        if len(solutions) <= _MOST_LISTED:
            return _outlook(state, solutions, common)
        if not sees_all_forced(state):
            common = frozenset()
        for move in sorted(common):
            rivals = min(map(state.moves_at, state.board.edges[move.edge]), key=len)
            for rival in rivals:
                is_open = rival != move and move in common
                if is_open and (other := next(self._completions(state.placing(rival)), None)):
                    common &= state.moves_to(other)
        return _outlook(state, (), common)

    def choose(self, state: State, solutions: Sequence[Solution] = ()) -> Inference:
        """A move at a narrow fork between the several solutions of `state`, listed or not."""
        if solutions:
            return _inference(CHOICE, _fork_among(state, solutions), state)
        for cell in sorted(state.tray.empty, key=lambda cell: len(state.moves_at(cell))):
            # Asking move by move makes the answer independent of the order of the solutions.
            good = (move for move in state.moves_at(cell) if self.can_finish(state.placing(move)))
            if len(ways := list(islice(good, _MOST_WAYS_NAMED + 1))) > 1:
                unchanged = _OTHER_DOMINOES if _turns_freely(state, ways) else ""
                return _inference(CHOICE, Fork(cell, ways, unchanged), state)
        raise AssertionError("different solutions differ in some cell")

    def reveal(self, state: State, forced: Sequence[Move]) -> Inference:
        """The one of the `forced` moves that has the fewest rivals."""
        forks = [Fork(cell, [move]) for move in forced for cell in state.board.edges[move.edge]]
        fork = min(forks, key=lambda fork: (len(state.moves_at(fork.cell)), fork.cell))
        return _inference(SEARCH, fork, state)

    def play_through(self, state: State) -> Iterator[list[Inference]]:
        """Sweeps to a solution, which `state` must have. The search stands in for each trial."""
        while True:
            for sweep in sweeps(state, self._deadline):
                yield sweep
                state = sweep[-1].after
            if not state.tray.empty:
                return
            first, *others = islice(self._completions(state.placed), 2)
            if others:
                inference = self.choose(state)
            else:
                inference = self.reveal(state, sorted(state.moves_to(first)))
            yield [inference]
            state = inference.after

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


def sees_all_forced(state: State) -> bool:
    """Whether an outlook is sure to hold every forced move."""
    return len(state.tray.empty) <= 2 * _MOST_DOMINOES_TESTED


def _pinned(p: Puzzle, shown: Mapping[Cell, int]) -> Puzzle | None:
    """The puzzle with the pips shown turned into rules, or None if they break one.

    No rule can say what is left of an unequal region, so those stay as they are.
    """
    if broken_rules(p, shown):
        return None
    regions = []
    for region in p.regions:
        known = {cell: shown[cell] for cell in region.cells if cell in shown}
        if known and region.kind == "equals":
            regions += givens(dict.fromkeys(region.cells, max(known.values())))
        elif known and region.kind != "unequal":
            regions += [*givens(known), rest_of(region, known)]
        else:
            regions.append(region)
    return Puzzle([region for region in regions if region.cells], p.dominoes)


def _inference(technique: Technique, fork: Fork, state: State) -> Inference:
    inference = technique.infer(fork, state)
    assert inference is not None
    return inference


def _outlook(state: State, solutions: Sequence[Solution], forced: Solution) -> Outlook:
    """With `solutions`, which must be all there are, it is exact. Without, it knows `forced`."""
    board = state.board
    pips, faces = [0] * len(board.cells), [0] * len(board.edges)
    moves = frozenset().union(*solutions)
    if not solutions:
        settled = {cell for move in forced for cell in board.edges[move.edge]}
        free = (edge for edge, ends in enumerate(board.edges) if settled.isdisjoint(ends))
        moves = forced.union(state.moves_on(free))
    for move in moves:
        faces[move.edge] |= move.face
        for cell, value in zip(board.edges[move.edge], move[1:], strict=True):
            pips[cell] |= 1 << value
    return Outlook(sorted(forced), pips, faces, solutions)


def _fork_among(state: State, solutions: Sequence[Solution]) -> Fork:
    """The cell that the solutions cover in the fewest ways, though in more than one."""
    working = frozenset().union(*solutions)
    forks = (
        Fork(cell, [move for move in state.moves_at(cell) if move in working])
        for cell in state.tray.empty
    )
    cell, ways, _ = min((f for f in forks if len(f.ways) > 1), key=lambda fork: len(fork.ways))
    named = masks.faces_of(move[1:] for move in ways)
    others = frozenset(move for move in working if not move.face & named)
    after_each = [[solution for solution in solutions if way in solution] for way in ways]
    if len({frozenset(solution & others for solution in group) for group in after_each}) == 1:
        return Fork(cell, ways, _OTHER_DOMINOES)
    if len({frozenset(_pips(state, solution) for solution in group) for group in after_each}) == 1:
        return Fork(cell, ways, _FINISHED_PIPS)
    return Fork(cell, ways)


def _pips(state: State, solution: Solution) -> frozenset[tuple[int, int]]:
    edges = state.board.edges
    return frozenset(
        pair for edge, *pips in solution for pair in zip(edges[edge], pips, strict=True)
    )


def _turns_freely(state: State, ways: Sequence[Move]) -> bool:
    """Whether `ways` only turn a domino round where no other cell can tell."""
    first, second = (state.board.area_of[cell] for cell in state.board.edges[ways[0].edge])
    are_alone = all(area.kind == "empty" or len(area.cells) == 1 for area in (first, second))
    return _is_a_turn(ways) and (first is second or are_alone)


def _choice(state: State, fork: Fork) -> Finding:
    words, answer = partial(_choice_words, state, fork), partial(_ways_words, state, fork)
    move = fork.ways[0]
    return Finding([fork.cell], words, state.settled_by(move), move=move, answer=answer)


def _is_a_turn(ways: Sequence[Move]) -> bool:
    """Whether the moves are the two ways round of one domino in one place."""
    return len(ways) == 2 and ways[0] == (ways[1].edge, ways[1].second, ways[1].first)


def _choice_words(state: State, fork: Fork) -> str:
    if _is_a_turn(fork.ways):
        return f"One domino works either way round on {phrases.edge(state, fork.ways[0].edge)}"
    count = phrases.spelled(len(fork.ways)) if len(fork.ways) <= _MOST_WAYS_NAMED else "many"
    name = phrases.cell(state.board, fork.cell)
    return f"{count.capitalize()} ways to cover {name} lead to a solution"


def _ways_words(state: State, fork: Fork) -> str:
    first = fork.ways[0]
    idle = fork.unchanged and f" It makes no difference to {fork.unchanged}."
    if _is_a_turn(fork.ways):
        name = phrases.cell(state.board, state.board.edges[first.edge][0])
        return f"{phrases.domino(state, first[1:])}.{idle} Put its {first.first} on {name}"
    names = [_way(state, move, fork.cell) for move in fork.ways]
    if len(names) > _MOST_WAYS_NAMED:
        names = [f"for example, {names[0]}", *names[1:3]]
    return f"{', '.join(names[:-1])}, or {names[-1]}.{idle} Take the first"


def _way(state: State, move: Move, cell: int) -> str:
    if move.first == move.second:
        return f"{phrases.domino(state, move[1:])} {phrases.lying(state, move)}"
    side = state.board.edges[move.edge].index(cell)
    far, end = move[2 - side], state.board.edges[move.edge][1 - side]
    return f"{phrases.domino(state, move[1:])} with its {far} on {phrases.cell(state.board, end)}"


def _revealed(state: State, fork: Fork) -> Finding:
    name, move = phrases.cell(state.board, fork.cell), fork.ways[0]
    text = f"No short trial settles this. Followed to the end, only one way to cover {name} works"
    answer = partial(phrases.reaching, state, move, fork.cell)
    return Finding([fork.cell], lambda: text, state.settled_by(move), move=move, answer=answer)


CHOICE = Technique("choice", _choice, "Nothing is forced: more than one way works there.")
SEARCH = Technique("search", _revealed, "Follow each domino that fits to the end.")
