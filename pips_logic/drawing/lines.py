"""Until `fillomino` imports these from `terminal`."""

from pips_logic.drawing.terminal import ASCII, ASCII_DOTTED, DASHED, THIN, junction

__all__ = ["ASCII", "ASCII_DOTTED", "DASHED", "THIN", "junction"]
