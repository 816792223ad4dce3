"""Constraints for miniKanren, in the manner of cKanren. They know no puzzle.

A constraint is a goal. It is kept in the state, where it narrows the values that its variables may
take, now and after every later goal. `label` then tries the values that are left.

`goals` has the constraints, `propagators` how each narrows, and `store` how they ride in a state.
"""

from pips_logic.fd.domains import Function
from pips_logic.fd.goals import (
    all_within,
    confined,
    dif,
    different,
    either,
    equal,
    equal_at,
    exactly_one,
    less,
    linear,
    maps,
    only_at,
    same_items,
    together,
    total,
    within,
)
from pips_logic.fd.labelling import label, observed, probed, tell_of_work, within_time
from pips_logic.fd.residuals import can_hold, remaining
from pips_logic.fd.terms import Unknown

__all__ = [
    "Function",
    "Unknown",
    "all_within",
    "can_hold",
    "confined",
    "dif",
    "different",
    "either",
    "equal",
    "equal_at",
    "exactly_one",
    "label",
    "less",
    "linear",
    "maps",
    "observed",
    "only_at",
    "probed",
    "remaining",
    "same_items",
    "tell_of_work",
    "together",
    "total",
    "within",
    "within_time",
]
