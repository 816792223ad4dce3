"""A dead end in a few words, for a trial's summary or the reason for a mistake."""

from pips_logic.reasoning import phrases
from pips_logic.reasoning.deduction import Inference
from pips_logic.reasoning.geometry import Area
from pips_logic.reasoning.techniques import dominoes, places, shape, supply


def trouble(dead_end: Inference) -> str:
    """What follows 'that': 'leaves no domino for r2c5'."""
    apply, subject, state = dead_end.technique.apply, dead_end.subject, dead_end.before
    if isinstance(subject, Area):
        return f"leaves no way to fill {phrases.region(state.board, subject)}"
    if apply is dominoes.only_domino:
        return f"leaves no domino for {phrases.cell(state.board, subject)}"
    if apply is dominoes.reserved_dominoes:
        return "leaves too few dominoes to go round"
    if apply is places.only_place:
        return f"leaves no place for {phrases.domino(state, subject)}"
    if apply is supply.used_up:
        return f"leaves too few {phrases.plurals(subject)}"
    if apply is supply.just_enough_room:
        return f"leaves too little room for the {phrases.plurals(subject)}"
    if apply is shape.cut_off:
        return "leaves cells that cannot be paired off"
    return "leads to a dead end"
