"""New puzzles, each with one solution.

`shapes` draws a board, `plan` lays a hidden answer that suits some good regions, `loosening` puts
those regions in while the solution stays unique, and `composing` keeps a puzzle of the right grade.
For a constructor's draft, `answers` finds the hidden answer and `finishing` does the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pips_logic.generator.composing import generate
    from pips_logic.generator.drawn_shapes import parse_shape

__all__ = ["generate", "parse_shape"]


def __getattr__(name: str) -> object:
    """These load on first use: `pips solve` needs only `narrowing`, and must start quickly."""
    homes = {"generate": "composing", "parse_shape": "drawn_shapes"}
    if name not in homes:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{homes[name]}"), name)
