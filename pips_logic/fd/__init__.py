"""Finite-domain constraints for miniKanren, in the manner of cKanren.

A constraint is a goal. It is kept in the state, where it narrows the values that its variables may
take, now and after every later `eq`. `label` then tries the values that are left.
"""

from pips_logic.fd.functions import Function
from pips_logic.fd.goals import (
    all_within,
    different,
    equal,
    exactly_one,
    less,
    maps,
    observed,
    same_items,
    together,
    total,
    within,
)
from pips_logic.fd.labelling import label
from pips_logic.fd.store import Unknown

__all__ = [
    "Function",
    "Unknown",
    "all_within",
    "different",
    "equal",
    "exactly_one",
    "label",
    "less",
    "maps",
    "observed",
    "same_items",
    "together",
    "total",
    "within",
]
