"""New puzzles, and finished drafts, each with one solution.

`shapes` draws a board. `plan` tiles it, picks regions from the real mix in `styles`, and deals a
hidden answer that suits them. `loosening` starts with every cell given, and puts each region in
while the solution stays unique. `composing` keeps a puzzle of the right grade and look.

For a constructor's draft, `finishing` loosens an answer from `answers` in the same way. Where it
may change the draft's own rules, it turns to `tightening`. `unfinishable` says why it failed.
"""

from pips_logic.generator.composing import generate
from pips_logic.generator.given_shapes import parse_shape

__all__ = ["generate", "parse_shape"]
