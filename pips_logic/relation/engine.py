"""The relation as an engine for `solve` and `solutions`."""

from collections.abc import Iterator

from kanren import run, var

from pips_logic import fd
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Puzzle
from pips_logic.relation.game import pips_solution


def relational_solutions(p: Puzzle, deadline: Deadline) -> Iterator[Placement]:
    deadline.check()
    placement = var()
    in_time = fd.observed(lambda *_: deadline.check())
    solved = pips_solution(p.regions, p.dominoes, placement, distinct=True)
    yield from run(None, placement, in_time, solved)
