"""Fillomino: solve, prove unique, and explain step by step.

A *grid* is rows of numbers, with 0 for a *blank*; those of the puzzle are its *givens*. A *group*
is connected cells of one number, and is *finished* when it has that many. A *pocket* is connected
blanks. A *solution* keeps the givens and has no blank and no unfinished group.
"""

from pips_logic.fillomino.checker import check, check_so_far
from pips_logic.fillomino.diagnosis import Diagnosis, diagnose
from pips_logic.fillomino.drawing import draw_svg, draw_text
from pips_logic.fillomino.explanation import Hint, Step, each_step, explain, hint
from pips_logic.fillomino.formats import parse
from pips_logic.fillomino.solving import Verdict, decide, solutions, solve

__all__ = [
    "Diagnosis",
    "Hint",
    "Step",
    "Verdict",
    "check",
    "check_so_far",
    "decide",
    "diagnose",
    "draw_svg",
    "draw_text",
    "each_step",
    "explain",
    "hint",
    "parse",
    "solutions",
    "solve",
]
