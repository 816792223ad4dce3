"""Reasoning as a player does it: explanations, hints, diagnoses and grades."""

from pips_logic.reasoning.diagnosis import Diagnosis, diagnose
from pips_logic.reasoning.explanation import each_step, explain
from pips_logic.reasoning.grading import Assessment, assess, grade
from pips_logic.reasoning.hints import Hint, Rung, hint
from pips_logic.reasoning.memory import pencil_marks
from pips_logic.reasoning.steps import Step

__all__ = [
    "Assessment",
    "Diagnosis",
    "Hint",
    "Rung",
    "Step",
    "assess",
    "diagnose",
    "each_step",
    "explain",
    "grade",
    "hint",
    "pencil_marks",
]
