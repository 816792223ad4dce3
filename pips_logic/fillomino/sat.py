"""What the techniques leave open, as clauses for CaDiCaL.

A variable says that a cell holds a number. The sizes of groups are too many to spell out, so a
clause is added only when a model breaks it. One more variable a cell stands for every number that
has none of its own yet, and those numbers get theirs when a model needs them. So nothing is capped.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, count

from pysat.solvers import Cadical153

from pips_logic.fillomino.bits import Bits, each_bit
from pips_logic.fillomino.model import Grid
from pips_logic.fillomino.state import GridState

_FIRST_NUMBERS = 8
_LARGER = 0  # In place of a number: one above all that have variables.
# CaDiCaL cannot be interrupted, so it runs for this many conflicts at a time.
_CONFLICTS_AT_A_TIME = 300


def sat_search(state: GridState) -> Iterator[Grid | None]:
    """Yield each solution of a settled state once, and None after each other model."""
    # On the main thread, python-sat takes Ctrl-C over and jumps out of the solver, corrupting it.
    with Cadical153() as solver, ThreadPoolExecutor(1) as thread:
        formula = _Formula(state, solver)
        while True:
            state.deadline.check()
            solver.conf_budget(_CONFLICTS_AT_A_TIME)
            satisfiable = thread.submit(solver.solve_limited).result()
            if satisfiable is False:
                return
            yield formula.judge(solver.get_model()) if satisfiable else None


class _Formula:
    def __init__(self, state: GridState, solver: Cadical153) -> None:
        self.state, self.board, self.add = state, state.board, solver.add_clause
        self.fresh = count(1)
        self.variables: dict[int, dict[int, int]] = {}  # By number, then by the cell's index.
        self.possible: dict[int, Bits] = {}
        self.spelled_out = 0  # Every number up to this one has its variables.
        self.spell_out(_FIRST_NUMBERS)

    def spell_out(self, largest: int) -> None:
        """Give variables to the numbers up to `largest`, and to those of unfinished groups."""
        state = self.state
        numbers = {*range(1, min(largest, state.cap) + 1)}
        numbers |= {group.number for group in state.groups.values()}
        before = self.variables.pop(_LARGER, None)
        cells = state.blank if before is None else self.possible[_LARGER]
        fresh = sorted(numbers - self.variables.keys())
        for number in fresh:
            self._declare(number, state.room_for(number, cells))
        pockets = self.board.parts(cells) if largest < state.cap else ()
        self._declare(_LARGER, sum(part for part in pockets if part.bit_count() > largest))
        self.spelled_out = largest
        for index in _indexes(cells):
            state.deadline.check()
            choices = [v for n in (*fresh, _LARGER) if (v := self.variables[n].get(index))]
            if before is not None:
                choices.append(-before[index])
            self.add(choices)
            for first, second in combinations(choices, 2):
                self.add([-first, -second])

    def judge(self, model: list[int]) -> Grid | None:
        """Rule the model out. The result is its grid, if that is a solution."""
        chosen = {
            number: sum(1 << index for index, v in variables.items() if model[v - 1] > 0)
            for number, variables in self.variables.items()
        }
        held = {n: chosen.get(n, 0) | self._given(n) for n in {*chosen, *self.state.holding}}
        sound = True
        for number, cells in chosen.items():
            unfinished = sum(g.cells for g in self.state.groups.values() if g.number == number)
            for group in self.board.parts(held[number], cells | unfinished):
                self.state.deadline.check()
                if group.bit_count() < (number or self.spelled_out + 1):
                    self._must_grow(number, group)
                    sound = False
                elif number and group.bit_count() > number:
                    self._must_shrink(number, group)
                    sound = False
        if not sound:
            return None
        if held.pop(_LARGER):
            self.spell_out(2 * self.spelled_out)
            return None
        self.add([-v for number, cells in chosen.items() for v in self._literals(number, cells)])
        return self.board.grid(held)

    def _declare(self, number: int, cells: Bits) -> None:
        """Make the variables, with the few clauses that nearly every model would break."""
        self.possible[number] = cells
        self.variables[number] = dict(zip(_indexes(cells), self.fresh, strict=False))
        for cell in each_bit(cells):
            self.state.deadline.check()
            rim = self.board.spread(cell) ^ cell
            (here,), beside = self._literals(number, cell), self._literals(number, rim)
            if number != 1 and not rim & self._given(number):
                self.add([-here, *beside])
            if 1 <= number <= 4:
                for crowd in combinations(beside, number):
                    self.add([-here, *(-v for v in crowd)])

    def _must_grow(self, number: int, group: Bits) -> None:
        """Whatever is `number` in these cells, which are too few, must spill out of them."""
        exits = self._literals(number, self.board.spread(group) ^ group)
        if group & self._given(number):
            self.add(exits)
        else:
            for inside in self._literals(number, group):
                self.add([-inside, *exits])

    def _must_shrink(self, number: int, group: Bits) -> None:
        """Some connected cells of the group, just too many, cannot all be `number`."""
        given, left = self._given(number), group
        while left:
            some = left & given or left
            some = self.board.flood(some & -some, given)
            while some.bit_count() <= number:
                rim = self.board.spread(some) & group & ~some
                cell = rim & self.board.spread(given & ~some) or rim
                some = self.board.flood(some | cell & -cell, given)
            self.add([-v for v in self._literals(number, some)])
            left &= ~some

    def _given(self, number: int) -> Bits:
        return self.state.holding.get(number, 0)

    def _literals(self, number: int, cells: Bits) -> list[int]:
        variables = self.variables[number]
        return [variables[index] for index in _indexes(cells & self.possible[number])]


def _indexes(cells: Bits) -> Iterator[int]:
    return (cell.bit_length() - 1 for cell in each_bit(cells))
