"""Add a rule that Pips does not have: every domino lies flat."""

from kanren import eq, lall, run, var

from pips_logic import pips_solution


def flat(position):
    """Both halves are in one row, whichever row that is."""
    row = var()
    return eq(position, ((row, var()), (row, var())))


regions = [("sum", 3, [(0, 0), (0, 1)]), ("sum", 3, [(1, 0), (1, 1)])]
dominoes = [(1, 2), (2, 1)]
placement = (var(), var())

solved = pips_solution(regions, dominoes, placement)
all_flat = lall(*map(flat, placement))

print(len(run(0, placement, solved)), "placements solve it")
print(len(run(0, placement, solved, all_flat)), "are flat, testing afterwards")
print(len(run(0, placement, all_flat, solved)), "are flat, saying so first")
