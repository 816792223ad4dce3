from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from pips_logic.limits import Deadline
from pips_logic.reasoning.conflicts import fewest_to_drop

DEMANDS = range(8)


@given(st.lists(st.sets(st.sampled_from(DEMANDS), min_size=1, max_size=3), max_size=12))
def test_no_smaller_set_would_do(clashes):
    def possible(kept):
        return not any(clash <= set(kept) for clash in clashes)

    dropped = fewest_to_drop(DEMANDS, possible, Deadline(None))
    assert possible(set(DEMANDS) - set(dropped))
    assert not any(map(possible, combinations(DEMANDS, len(DEMANDS) - len(dropped) + 1)))
