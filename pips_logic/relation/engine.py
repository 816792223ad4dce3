"""The relation as an engine for `solve` and `solutions`."""

from collections.abc import Iterator

from kanren import run, var

from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Puzzle, as_placement
from pips_logic.relation.game import pips_solution


def relational_solutions(p: Puzzle, deadline: Deadline) -> Iterator[Placement]:
    placement, timeout = var(), deadline.remaining()
    solved = pips_solution(p.regions, p.dominoes, placement, distinct=True, timeout=timeout)
    for found in run(None, placement, solved):
        yield as_placement(found)
