"""The relation as an engine for `solve` and `solutions`."""

from collections.abc import Iterator

from unification import reify, var

from pips_logic.limits import Deadline
from pips_logic.model import Placement, Puzzle
from pips_logic.relational.game import every_cell_is_covered, every_rule_holds
from pips_logic.relational.table import Board, Tray, on_the_table
from pips_logic.relational.terms import Goal, Term, all_of, same


def relational_solutions(p: Puzzle, deadline: Deadline) -> Iterator[Placement]:
    """Each solution once: `pips_solution` without turned doubles and swapped twins."""

    class TimedState(dict[Term, Term]):
        """Every binding copies the state, so the relation itself need not know of the clock."""

        def copy(self) -> "TimedState":
            deadline.check()
            return TimedState(self)

    def solved_as_laid(board: Board, tray: Tray) -> Goal:
        return all_of(
            every_cell_is_covered(board, tray),
            every_rule_holds(board),
            *(same(piece.position, piece.spot) for pile in tray.piles for piece in pile),
        )

    placement = var()
    for state in on_the_table(p.regions, p.dominoes, placement, solved_as_laid)(TimedState()):
        yield reify(placement, state)
