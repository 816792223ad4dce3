"""Pips as a miniKanren relation. Start reading at `game.py`, which has `pips_solution`.

`fast.py` has `pips_solution_fast`, `dated.py` has `puzzle`, and `query/` is the `?-` prompt.
"""
