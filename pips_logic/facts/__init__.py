"""Dated puzzles with their solutions: the bundled ones, the user's own, and the feed's.

`base` looks them up, `adding` and `store` change them, and `testing/` judges solvers on them.
"""

from pips_logic.facts.adding import Outcome, add
from pips_logic.facts.base import bundled, find, require

__all__ = ["Outcome", "add", "bundled", "find", "require"]
