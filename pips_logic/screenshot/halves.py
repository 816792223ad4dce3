"""Count the pips on half a domino, in the tray or on the board."""

from functools import cache
from itertools import product

import numpy as np

from pips_logic.screenshot.pixels import Floats, Mask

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
_INK_OF_A_PIP = 40
# In pixels: the rows of spots, the lines between and around them, and columns beyond the pips.
_ROWS, _GAPS, _MARGINS = [14, 24, 35], [8, 19, 30, 41], [6, 43]


def pip_costs(brightness: Floats, face: float, *, in_tray: bool) -> dict[int, float]:
    """How badly each number fits a half's picture, on the scale of `glyphs.rule_costs`."""
    darkness = 1 - brightness / max(1, face)
    spots = _probes() @ darkness.ravel()
    pip = max(0.4, float(spots.max()))
    spots = (spots / pip).clip(0, 1)
    hidden = (spots > 0.3) & _shaded(darkness > 0.55 * pip, in_tray)
    # A blank would fit well at a shift that misses the pips, so what a shift misses counts too.
    missed = 0.4 * (spots.sum(axis=1).max() - spots.sum(axis=1))

    def misfit(pattern: str) -> float:
        errors = (spots - [str(n) in pattern for n in range(9)]) ** 2
        return float((np.where(hidden, 0.12, errors).sum(axis=1) + missed).min())

    return {n: _COST_OF_A_WRONG_SPOT * min(map(misfit, ways)) for n, ways in _PATTERNS.items()}


def has_stray_ink(brightness: Floats, face: float, pips: int) -> bool:
    """Whether a half in the tray is much darker than so many pips would make it."""
    darkness = 1 - brightness[9:-9, 9:-9] / max(1, face)
    return bool((darkness - 0.1).clip(0).sum() > _INK_OF_A_PIP * (0.6 + 1.5 * pips))


def _shaded(dark: Mask, in_tray: bool) -> Mask:
    """The spots beside which it is dark where no pip lies, as under a pointer or a phone's bar."""
    gaps = dark[np.ix_(_GAPS, _GAPS)]
    if not in_tray:  # On the board, badges cover the corners.
        gaps = np.pad(gaps[1:-1, 1:-1], 1)
    shaded: Mask = gaps[:-1, :-1] | gaps[1:, :-1] | gaps[:-1, 1:] | gaps[1:, 1:]
    if in_tray:
        shaded |= dark[np.ix_(_ROWS, _MARGINS)].any(axis=1, keepdims=True)
    return shaded.ravel()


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
