"""Test any solver, on facts or on the bundled edge cases. This is the work of `pips kb test`.

A *case* is a puzzle to test on. A solver's *reply* is its answer, or what it did instead, and a
*result* is the verdict on that. An edge case sets one *trap*: a mistake that a solver can make.
"""

from pips_logic.facts.testing.cases import Case, edge_cases
from pips_logic.facts.testing.judging import assert_passes

__all__ = ["Case", "assert_passes", "edge_cases"]
