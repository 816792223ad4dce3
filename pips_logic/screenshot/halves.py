"""Count the pips on half a domino, in the tray or on the board."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from pips_logic.screenshot.pixels import Floats

SIDE = 50  # Cells and halves are looked at with this many pixels to a side.
PLACES = (np.arange(SIDE) + 0.5) / SIDE - 0.5  # Of the pixels, from the middle, in sides.

# The spots of a three by three grid that a number fills. Some numbers lie either way round.
_PATTERNS = ("", "4", "08", "26", "048", "246", "0268", "02468", "012678", "023568")
_FILLED = np.array([[str(spot) in pattern for spot in range(9)] for pattern in _PATTERNS])
_SPOTS = np.array(list(product((-0.215, 0, 0.215), repeat=2)))
_SHIFTS = np.array(list(product((-0.035, -0.01, 0.015), (-0.025, 0, 0.025))))
_COST_OF_A_WRONG_SPOT = 14


class Half(NamedTuple):
    costs: dict[int, float]  # How badly each number fits, on the scale of `badges.rule_costs`.
    number: int  # The likeliest.
    pips: Floats  # How far down and across from the middle each of its pips lies.


def read_half(brightness: Floats) -> Half:
    face = max(1, float(np.sort(brightness[8:-8, 8:-8], axis=None)[-230]))
    spots = _probes() @ (1 - brightness.ravel() / face)
    spots = (spots / max(0.4, float(spots.max()))).clip(0, 1)
    # A blank would fit well at a shift that misses the pips, so what a shift misses counts too.
    missed = 0.4 * (spots.sum(axis=1).max() - spots.sum(axis=1))
    misfits = ((spots - _FILLED[:, None]) ** 2).sum(axis=2) + missed
    ways = sorted(zip(misfits.min(axis=1).tolist(), _PATTERNS, strict=True), reverse=True)
    pattern, shift = divmod(int(misfits.argmin()), len(_SHIFTS))
    costs = {len(spots): _COST_OF_A_WRONG_SPOT * misfit for misfit, spots in ways}
    return Half(costs, len(_PATTERNS[pattern]), _SPOTS[_FILLED[pattern]] + _SHIFTS[shift])


def distances(points: Floats) -> Floats:
    """How far each pixel of a half lies from each of some points."""
    down, across = points.T[:, :, None, None]
    return np.asarray(np.hypot(PLACES[:, None] - down, PLACES - across))


@cache
def _probes() -> Floats:
    """Weights that average the middle of each spot, for each small shift of the grid."""
    discs = np.array([distances(_SPOTS + shift).reshape(9, -1) < 0.05 for shift in _SHIFTS])
    return np.asarray(discs / discs.sum(axis=2, keepdims=True), dtype=np.float32)
