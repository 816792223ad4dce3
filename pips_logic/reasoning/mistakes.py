"""Where a player stands: what is on the board, what of it must come off, and why."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache
from itertools import chain, count, islice
from typing import NamedTuple

from pips_logic.core.checker import broken_rules, check_so_far
from pips_logic.core.conflicts import fewest_to_drop
from pips_logic.core.grid import Cell, cell_name, neighbours
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Puzzle
from pips_logic.core.wording import capital, listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.reasoning import phrases
from pips_logic.reasoning.board import Move
from pips_logic.reasoning.deduction import refutation, replay
from pips_logic.reasoning.lookahead import Lookahead
from pips_logic.reasoning.masks import mask_of
from pips_logic.reasoning.state import Inference, State, Tray
from pips_logic.reasoning.techniques import ON_CELLS, REGION_RULE
from pips_logic.reasoning.techniques.knock_on import too_few_dominoes
from pips_logic.reasoning.trials.suppositions import trouble
from pips_logic.rules import PIPS

_MOST_EXPLAINED = 3  # Wrong dominoes. Nobody reads a reason for each of a dozen.
_SHORT = 30  # Words. A dead end that takes more is summed up.


class Standing(NamedTuple):
    placed: PartialPlacement
    halves: Mapping[Cell, int]  # Pips on cells that no domino of `placed` covers.
    mistakes: tuple[int, ...] = ()  # Tray indexes.
    wrong_halves: tuple[Cell, ...] = ()
    is_a_guess: bool = False  # Whether the pips could be paired into dominoes in another way.

    def corrected(self) -> "Standing":
        return Standing(
            tuple(None if i in self.mistakes else spot for i, spot in enumerate(self.placed)),
            {cell: pips for cell, pips in self.halves.items() if cell not in self.wrong_halves},
        )


def judge_placement(p: Puzzle, placed: PartialPlacement, deadline: Deadline) -> Standing:
    """The standing of a player who has laid these dominoes. The puzzle must have a solution."""
    lookahead = Lookahead(p, deadline)

    def possible(kept: list[int]) -> bool:
        return lookahead.can_finish(tuple(placed[i] if i in kept else None for i in indexes))

    indexes = range(len(placed))
    laid = [index for index in indexes if placed[index]]
    return Standing(placed, {}, tuple(fewest_to_drop(laid, possible, deadline)))


def judge_pips(p: Puzzle, pips: Mapping[Cell, int], deadline: Deadline) -> Standing:
    """The same for bare pips, which are right if any solution shows them, however it pairs them."""
    lookahead = Lookahead(p, deadline, pips)
    if not lookahead.can_finish():
        return _least_to_take_back(p, pips, deadline)
    if whole := next(_pairings(p, pips, 0, deadline, lookahead.can_finish), None):
        ways = islice(_pairings(p, pips, 0, deadline), 2)
        return whole._replace(is_a_guess=len(list(ways)) > 1)
    # With no limit on lone halves, the first way pairs whatever can be paired.
    partly = next(_pairings(p, pips, len(pips), deadline, lookahead.can_finish))
    return partly._replace(is_a_guess=any(partly.placed))


def as_pips(shown: Mapping[Cell, int], p: Puzzle) -> dict[Cell, int]:
    board = set(p.cells)
    for cell, pips in shown.items():
        if cell not in board:
            is_cell = isinstance(cell, tuple) and [type(part) for part in cell] == [int, int]
            raise PuzzleError(f"{cell_name(cell) if is_cell else quoted(cell)} is not on the board")
        if type(pips) is not int or pips not in PIPS:
            raise PuzzleError(f"{cell_name(cell)} shows {quoted(pips)}, but pips run from 0 to 6")
    return {cell: shown[cell] for cell in p.cells if cell in shown}


def _least_to_take_back(p: Puzzle, pips: Mapping[Cell, int], deadline: Deadline) -> Standing:
    @cache  # The ways to pair the pips have most of their dominoes in common.
    def can_stay(cells: frozenset[Cell]) -> bool:
        return Lookahead(p, deadline, {cell: pips[cell] for cell in sorted(cells)}).can_finish()

    def blamed(way: Standing) -> Standing:
        pieces: list[tuple[Cell, ...]] = [*filter(None, way.placed), *((c,) for c in way.halves)]
        # Most wrong pieces are wrong on their own, and need no search for conflicts.
        hopeful = [piece for piece in pieces if can_stay(frozenset(piece))]
        clashing = fewest_to_drop(hopeful, lambda kept: can_stay(frozenset(chain(*kept))), deadline)
        wrong = set(pieces).difference(hopeful).union(clashing)
        return way._replace(
            mistakes=tuple(index for index, spot in enumerate(way.placed) if spot in wrong),
            wrong_halves=tuple(cell for cell in way.halves if (cell,) in wrong),
        )

    # Only the readings with the fewest lone halves are compared.
    readings = (list(_pairings(p, pips, lone, deadline)) for lone in count(len(pips) % 2, 2))
    ways = map(blamed, next(filter(None, readings)))
    return min(ways, key=lambda way: len(way.mistakes) + len(way.wrong_halves))


def _pairings(
    p: Puzzle,
    pips: Mapping[Cell, int],
    most_lone: int,
    deadline: Deadline,
    is_allowed: Callable[[PartialPlacement], bool] = lambda _: True,
) -> Iterator[Standing]:
    """The ways to read `pips` as dominoes of the tray and at most `most_lone` lone halves."""

    def extend(placed: PartialPlacement, lone: list[Cell], todo: list[Cell]) -> Iterator[Standing]:
        deadline.check()
        if not todo:
            yield Standing(placed, {cell: pips[cell] for cell in lone})
            return
        cell, *rest = todo
        for other in neighbours(cell):
            more = _with_domino(p, placed, pips, cell, other) if other in rest else None
            if more and is_allowed(more):
                yield from extend(more, lone, [c for c in rest if c != other])
        if len(lone) < most_lone:
            yield from extend(placed, [*lone, cell], rest)

    return extend((None,) * len(p.dominoes), [], sorted(pips))


def _with_domino(
    p: Puzzle, placed: PartialPlacement, pips: Mapping[Cell, int], cell: Cell, other: Cell
) -> PartialPlacement | None:
    for index, domino in enumerate(p.dominoes):
        for first, second in ((cell, other), (other, cell)):
            if placed[index] is None and domino == (pips[first], pips[second]):
                return (*placed[:index], (first, second), *placed[index + 1 :])
    return None


def reasons(p: Puzzle, standing: Standing, deadline: Deadline) -> list[tuple[str, Sequence[Cell]]]:
    """Why the wrong pieces fail, and at which cells, without saying where any other domino goes."""
    placed, halves, kept = standing.placed, standing.halves, standing.corrected()
    if plain := check_so_far(p, placed) or broken_rules(p, {**p.pips_shown(placed), **halves}):
        return [(f"{capital(violation.message)}.", violation.cells) for violation in plain]
    before = State.at(p, kept.placed, kept.halves)
    wrong = [(p.dominoes[i], spot) for i, spot in enumerate(placed) if spot and not kept.placed[i]]
    moves = [before.board.move(domino, spot) for domino, spot in wrong[:_MOST_EXPLAINED]]
    if not moves:
        return [_reason(State.at(p, placed, halves), None, deadline)]
    return [_reason(before, move, deadline) for move in moves]


def _reason(before: State, move: Move | None, deadline: Deadline) -> tuple[str, Sequence[Cell]]:
    state = before.laying(move) if move else before
    line = refutation(state, deadline, lay=False) or refutation(state, deadline)
    if not line:
        return "No rule is broken yet, but every way to go on from here fails.", ()
    end, cause = line[-1], "This position"
    cells, effects = [state.board.cells[cell] for cell in end.finding.cells], []
    if move:
        cause = f"Laying {phrases.domino(before, move[1:])} there"
        effects = _effects(before, move, line) + _used_up(before, move, line)
    if end.technique in ON_CELLS and not state.open_links(end.subject):
        name = phrases.cell(state.board, end.subject)
        return f"{cause} cuts off {name} from all its neighbours.", cells
    outcome = f"{'eventually ' * (len(line) > 3)}leaves {trouble(end)}"
    text = f"{cause} {listed(effects) or outcome}."
    if len(line) == 1 and _speaks_for_itself(end):
        return f"{text} {end.finding.words()}", cells
    return f"{text} That {outcome}." if effects else text, cells


def _speaks_for_itself(end: Inference) -> bool:
    """Whether a dead end's own words are short, and say more than a summary would."""
    is_a_total = end.technique is REGION_RULE and end.subject.target is not None
    is_a_count = end.technique.effort > 0 and end.technique.apply is not too_few_dominoes
    return (is_a_total or is_a_count) and phrases.length(end.finding.words()) <= _SHORT


def _effects(before: State, move: Move, line: list[Inference]) -> list[str]:
    """What a move does to the regions and the cells that `line` goes on to look at."""
    state, board, effects = line[0].before, before.board, []
    ends = dict(zip(board.edges[move.edge], move[1:], strict=True))
    involved = {cell for inference in line for cell in inference.finding.cells}
    for area in dict.fromkeys(board.area_of[end] for end in ends):
        values = [ends[cell] for cell in area.cells if cell in ends]
        if area.kind == "empty" or involved.isdisjoint(state.empty_in(area)):
            continue
        if area.kind != "equals":
            effects.append(f"puts {listed(f'a {v}' for v in values)} in region {area.label}")
        elif len(before.empty_in(area)) == len(area.cells):
            effects.append(f"makes region {area.label} all {values[0]}s")
    beside = {link.other for end in ends for link in before.open_links(end)}
    for cell in sorted(beside.intersection(i.subject for i in line if i.technique in ON_CELLS)):
        if len(links := state.open_links(cell)) == 1:
            name, partner = phrases.cell(board, cell), phrases.cell(board, links[0].other)
            return [*effects, f"forces {name} to pair with {partner}"]
    return effects


def _used_up(before: State, move: Move, line: list[Inference]) -> list[str]:
    """The half, or else the domino, that would avert the dead end if it were still in the tray."""
    state = line[0].before

    def is_averted(halves: list[int], dominoes: Tray) -> bool:
        tray = copy(state.tray)
        tray.halves, tray.faces, tray.indexes = halves, dominoes.faces, dominoes.indexes
        tray.pips = mask_of(value for value in PIPS if halves[value])
        return not replay(line, State(tray, state.pips, state.faces), None)

    left = state.tray.halves
    for value in move[1:]:
        if is_averted([n + (v == value) for v, n in enumerate(left)], state.tray):
            return [f"uses up {'a' if left[value] else 'the last'} {value}"]
    is_needed = is_averted(before.tray.halves, before.tray)
    return ["uses up a domino that is needed elsewhere"] * is_needed
