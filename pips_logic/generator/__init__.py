"""New puzzles, each with one solution.

`shapes` draws a board, `plan` lays a hidden answer that suits some good regions, `loosening` puts
those regions in while the solution stays unique, and `composing` keeps a puzzle of the right grade.
For a constructor's draft, `answers` finds the hidden answer and `finishing` does the rest.
"""

from pips_logic.generator.composing import generate
from pips_logic.generator.drawn_shapes import parse_shape

__all__ = ["generate", "parse_shape"]
