"""Pips, the domino puzzle: a relation, a fast search, hints, a generator and a fact base.

A *cell* is a (row, column) pair. A *region* is some cells under one rule. The *tray* is the list
of *dominoes*. A *placement* gives each domino its two cells, and a *solution* is a placement that
covers the board and keeps every rule.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pips_logic import fd as fd
    from pips_logic.core.checker import Violation as Violation
    from pips_logic.core.checker import check as check
    from pips_logic.core.model import Puzzle as Puzzle
    from pips_logic.core.model import Region as Region
    from pips_logic.errors import PuzzleError as PuzzleError
    from pips_logic.fd import dif as dif
    from pips_logic.fd.terms import negation as negation
    from pips_logic.fd.terms import once as once
    from pips_logic.formats import load as load
    from pips_logic.generator import generate as generate
    from pips_logic.reasoning import diagnose as diagnose
    from pips_logic.reasoning import explain as explain
    from pips_logic.reasoning import grade as grade
    from pips_logic.reasoning import hint as hint
    from pips_logic.relation.dated import puzzle as puzzle
    from pips_logic.relation.fast import pips_solution_fast as pips_solution_fast
    from pips_logic.relation.game import pips_solution as pips_solution
    from pips_logic.solving import completions as completions
    from pips_logic.solving import count as count
    from pips_logic.solving import decide as decide
    from pips_logic.solving import solutions as solutions
    from pips_logic.solving import solve as solve

__version__ = "0.3.0"

# Each name loads its module on first use, so that a command pays only for what it runs.
_HOMES = {
    "Puzzle": "core.model",
    "PuzzleError": "errors",
    "Region": "core.model",
    "Violation": "core.checker",
    "check": "core.checker",
    "completions": "solving",
    "count": "solving",
    "decide": "solving",
    "diagnose": "reasoning",
    "dif": "fd",
    "explain": "reasoning",
    "generate": "generator",
    "grade": "reasoning",
    "hint": "reasoning",
    "load": "formats",
    "negation": "fd.terms",
    "once": "fd.terms",
    "pips_solution": "relation.game",
    "pips_solution_fast": "relation.fast",
    "puzzle": "relation.dated",
    "solutions": "solving",
    "solve": "solving",
}
__all__ = [*_HOMES, "fd"]


def __getattr__(name: str) -> object:
    if name in ("fd", "fillomino", "screenshot"):
        return import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
