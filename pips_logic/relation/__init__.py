"""Pips as a miniKanren relation. Start reading at `game.py`."""
