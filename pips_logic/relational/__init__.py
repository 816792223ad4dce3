"""Pips as a miniKanren relation. Start reading at `game.py`."""

from pips_logic.relational.game import pips_solution

__all__ = ["pips_solution"]
