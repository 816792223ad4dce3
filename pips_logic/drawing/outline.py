"""Until `fillomino` imports this from `svg`."""

from pips_logic.drawing.svg import outline as outline
