from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from pips_logic.core.conflicts import fewest_to_drop, minimal_conflict
from pips_logic.core.limits import Deadline

DEMANDS = range(8)


@given(st.lists(st.sets(st.sampled_from(DEMANDS), min_size=1, max_size=3), max_size=12))
def test_no_smaller_set_would_do(clashes):
    def possible(kept):
        return not any(clash <= set(kept) for clash in clashes)

    dropped = fewest_to_drop(DEMANDS, possible, Deadline(None))
    assert possible(set(DEMANDS) - set(dropped))
    assert not any(map(possible, combinations(DEMANDS, len(DEMANDS) - len(dropped) + 1)))


@given(st.lists(st.sets(st.sampled_from(DEMANDS), min_size=1, max_size=4), min_size=1, max_size=8))
def test_the_conflict_is_the_one_left_by_dropping_demands_singly_in_order(clashes):
    def possible(kept):
        return not any(clash <= set(kept) for clash in clashes)

    left = set(DEMANDS)
    for demand in DEMANDS:
        if not possible(left - {demand}):
            left.remove(demand)
    assert minimal_conflict(DEMANDS, possible) == sorted(left)
