"""Count the pips on half a domino, in the tray or on the board."""

from functools import cache
from itertools import product

import numpy as np

from pips_logic.screenshot.pixels import Floats

SIDE = 50  # Cells and halves are looked at with this many pixels to a side.

# The spots of a three by three grid that each number fills, either way round.
_PATTERNS = {
    0: [""],
    1: ["4"],
    2: ["08", "26"],
    3: ["048", "246"],
    4: ["0268"],
    5: ["02468"],
    6: ["012678", "023568"],
}
_SPACING = 0.215
_COST_OF_A_WRONG_SPOT = 14


def pip_costs(brightness: Floats) -> dict[int, float]:
    """How badly each number fits a half's picture, on the scale of `glyphs.rule_costs`."""
    face = float(np.percentile(brightness[8:-8, 8:-8], 80))
    darkness = 1 - (_probes() @ brightness.ravel()) / max(face, 1)
    spots = (darkness / max(0.4, darkness.max())).clip(0, 1)
    misfits = {
        pips: min(
            float(((spots - [str(n) in pattern for n in range(9)]) ** 2).sum(axis=1).min())
            for pattern in patterns
        )
        for pips, patterns in _PATTERNS.items()
    }
    return {pips: _COST_OF_A_WRONG_SPOT * misfit for pips, misfit in misfits.items()}


@cache
def _probes() -> Floats:
    """Weights that average the middle of each spot, for several small shifts of the grid."""
    places = (np.arange(SIDE) + 0.5) / SIDE - 0.5
    steps = (-_SPACING, 0, _SPACING)
    discs = np.array(
        [
            [
                np.hypot(places - x - right, places[:, None] - y - down).ravel() < 0.05
                for y, x in product(steps, steps)
            ]
            for down, right in product((-0.035, -0.01, 0.015), (-0.025, 0, 0.025))
        ],
        dtype=np.float32,
    )
    weights: Floats = discs / discs.sum(axis=2, keepdims=True)
    return weights
