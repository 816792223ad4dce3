"""A dead end in a few words, for a trial's summary or the reason for a mistake."""

import re

from pips_logic.core.limits import Deadline
from pips_logic.reasoning import phrases
from pips_logic.reasoning.board import Area
from pips_logic.reasoning.deduction import refutation
from pips_logic.reasoning.state import Inference, State
from pips_logic.reasoning.steps import as_steps
from pips_logic.reasoning.techniques import dominoes, shape, supply


def why_it_fails(state: State, deadline: Deadline) -> str:
    """Why a wrong position has no solution, without saying where any other domino goes."""
    line = refutation(state, deadline, lay=False) or refutation(state, deadline)
    if not line:
        return "No rule is broken yet, but every way to go on from here fails."
    *lead_up, end = (step.text for step in as_steps(line))
    proof = " ".join([*lead_up, end])
    names_a_domino = re.search(r"\d-\d", " ".join(lead_up))
    if phrases.length(proof) <= phrases.MOST_WORDS and not names_a_domino:
        return proof
    return f"No rule is broken yet, but going on from here {trouble(line[-1])}."


def trouble(dead_end: Inference) -> str:
    """What follows 'that': 'leaves no domino for r2c5'."""
    apply, subject, state = dead_end.technique.apply, dead_end.subject, dead_end.before
    if isinstance(subject, Area):
        return f"leaves no way to fill {phrases.region(state.board, subject)}"
    if apply is dominoes.only_domino:
        return f"leaves no domino for {phrases.cell(state.board, subject)}"
    if apply is dominoes.reserved_dominoes:
        return "leaves too few dominoes to go round"
    if apply is dominoes.only_place:
        return f"leaves no place for {phrases.domino(state, subject)}"
    if apply is supply.used_up:
        return f"leaves too few {phrases.plurals(subject)}"
    if apply is supply.just_enough_room:
        return f"leaves too little room for the {phrases.plurals(subject)}"
    if apply is shape.cut_off:
        return "leaves cells that cannot be paired off"
    return "leads to a dead end"
