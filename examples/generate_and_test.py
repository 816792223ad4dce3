"""Pips on stock miniKanren: lay the dominoes in every way, and test the rules afterwards."""

from kanren import lall, membero, reify, run, var

from pips_logic.rules import holds


def passes(term, test):
    """A goal from a test in Python. Earlier goals must have bound the whole term."""
    return lambda state: iter([state] if test(reify(term, state)) else [])


def naive_solution(regions, dominoes, placement):
    """`placement` is a tuple with a variable, or a position, for each domino."""
    board = [tuple(cell) for _, _, cells in regions for cell in cells]
    pairs = [(a, b) for a in board for b in board if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]

    def none_overlap(positions):
        return len({cell for position in positions for cell in position}) == 2 * len(positions)

    def rules_hold(positions):
        pips = {}
        for (first, second), (a, b) in zip(positions, dominoes, strict=True):
            pips[first], pips[second] = a, b
        return all(holds(kind, n, [pips[tuple(c)] for c in cells]) for kind, n, cells in regions)

    goals = []
    for laid, position in enumerate(placement, 1):
        goals += [membero(position, tuple(pairs)), passes(placement[:laid], none_overlap)]
    return lall(*goals, passes(placement, rules_hold))


if __name__ == "__main__":
    regions = [("sum", 7, [(0, 0), (0, 1)]), ("equals", None, [(1, 0), (1, 1)])]
    placement = (var(), var())
    for answer in run(0, placement, naive_solution(regions, [(3, 1), (4, 1)], placement)):
        print(answer)
