"""Random boards: solvable or not, in one part or several, with repeated dominoes and all rules."""

from hypothesis import strategies as st

from pips_logic import Puzzle
from pips_logic.rules import KINDS, holds


@st.composite
def puzzles(draw, max_dominoes=4, solvable=False):
    """A puzzle built around a hidden answer and then, unless `solvable`, perhaps spoiled."""
    side = 3 if max_dominoes <= 4 else 4
    halves = st.sampled_from(draw(st.sampled_from([range(7), range(7), range(3), (0, 5, 6)])))
    spots = [
        ((row, column), (row + down, column + 1 - down))
        for row in range(side)
        for column in range(side)
        for down in (0, 1)
    ]
    pips, tray = {}, []
    for _ in range(max_dominoes - draw(st.integers(0, max_dominoes - 1))):
        open_spots = [spot for spot in spots if not pips.keys() & set(spot)]
        if open_spots:
            tray.append((draw(halves), draw(halves)))
            pips.update(zip(draw(st.sampled_from(open_spots)), tray[-1], strict=True))

    spoil = None if solvable else draw(st.sampled_from([None, None, "rule", "tray", "shape"]))
    if spoil == "tray":
        tray[0] = (draw(halves), draw(halves))
    if spoil == "shape":
        pips[side + 1, draw(st.integers(0, side))] = pips.pop(draw(st.sampled_from(sorted(pips))))

    cells, regions = draw(st.permutations(sorted(pips))), []
    if draw(st.booleans()):
        cells.sort()
    while cells:
        size = draw(st.integers(1, 4))
        group, cells = cells[:size], cells[size:]
        shown = [pips[cell] for cell in group]
        slack = draw(st.integers(1, 4))
        targets = {"sum": 0, "less": slack, "greater": -slack}
        rules = [(k, max(0, sum(shown) + targets[k]) if k in targets else None) for k in KINDS]
        if spoil == "rule" and not regions:
            rules = [(k, t and t + draw(st.sampled_from([-1, 1]))) for k, t in rules]
        else:
            rules = [rule for rule in rules if holds(*rule, shown)]
        regions.append((*draw(st.sampled_from(rules)), group))
    return Puzzle(regions, draw(st.permutations(tray)))
