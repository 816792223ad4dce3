from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from pips_logic.core.grid import connected_parts, neighbours
from pips_logic.core.matching import largest_matching

shapes = st.sets(st.sampled_from(list(product(range(4), repeat=2))))


def most_dominoes(cells):
    if not cells:
        return 0
    first = min(cells)
    paired = [1 + most_dominoes(cells - {first, other}) for other in cells & set(neighbours(first))]
    return max(paired) if paired else most_dominoes(cells - {first})


@given(shapes)
def test_the_matching_has_as_many_dominoes_as_brute_force_can_lay(cells):
    partner = largest_matching(sorted(cells), lambda cell: cells.intersection(neighbours(cell)))
    assert len(partner) == 2 * most_dominoes(cells)
    assert all(
        partner[other] == cell and other in neighbours(cell) for cell, other in partner.items()
    )


@given(shapes)
def test_parts_are_what_merging_neighbours_leaves(cells):
    part_of = {cell: frozenset([cell]) for cell in cells}
    for cell in cells:
        for other in cells.intersection(neighbours(cell)):
            merged = part_of[cell] | part_of[other]
            part_of.update(dict.fromkeys(merged, merged))
    assert connected_parts(cells) == sorted(map(sorted, set(part_of.values())))
