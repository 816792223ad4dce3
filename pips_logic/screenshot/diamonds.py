"""Find the board in a picture by its badges, the only diamonds of strong colour on a screen.

This stage need not find them all. It says where the board is, and roughly how large a cell is.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pips_logic.screenshot.pixels import Floats, Picture, channel_range, colours_at, luma

# A badge's radius, from its centre to a tip, as a share of a cell's side.
RADIUS = 0.425
# Points just inside a badge and just outside it, in radii. They avoid its text, the notch in its
# upper left side, and the dashes that run from its tips.
INSIDE = np.array(
    [(0.06, -0.76), (0.3, -0.5), (0.74, 0), (0.3, 0.52), (0, 0.74), (-0.3, 0.52), (-0.74, 0.04)]
)
OUTSIDE = np.array(
    [(x, y) for a, b in ((0.4, 0.8), (0.8, 0.4)) for x, y in ((a, -b), (a, b), (-a, b), (-a, -b))]
    + [(0.6, -0.6), (0.6, 0.6), (-0.6, 0.6), (-0.52, -0.52)]
)
_RADII = 5.5 * 2 ** (np.arange(6) / 6)  # One octave. Halving the picture gives the next.
_MARGIN = 12
_LEAST_LIKENESS = 0.3
_MOST_CANDIDATES = 300


class Diamond(NamedTuple):
    x: float
    y: float
    radius: float
    likeness: float


def find_diamonds(picture: Picture) -> Iterator[list[Diamond]]:
    """The diamonds in groups of one size, from the best attested. The clearest leads each group."""
    found: list[Diamond] = []
    # A large picture has large badges. Halving it saves time, and evens out dithering.
    level, scale = (_halved(picture), 2) if picture.size > 3_000_000 else (picture, 1)
    level = ink(level * (255 / white_of(picture)))
    while min(level.shape) >= 16:
        padded = np.pad(level, _MARGIN)
        inked = np.flatnonzero(padded > 25)
        for radius in _RADII:
            found += _diamonds_of_radius(padded, inked, radius, scale)
        level, scale = _halved(level), 2 * scale
    diamonds = [d for d in _strongest_in_each_place(found) if _has_text(picture, d)]
    while diamonds:
        alike = ([d for d in diamonds if 0.8 < d.radius / one.radius < 1.25] for one in diamonds)
        best = max(alike, key=lambda group: sum(d.likeness**2 * d.radius**0.5 for d in group))
        yield best
        diamonds = [d for d in diamonds if d not in best]


def white_of(picture: Picture) -> Floats:
    """The brightest colour that is no mere speck: the page's, or that of the text and dominoes."""
    colours = picture[::5, ::5].reshape(-1, 3)
    brightest = colours[np.argsort(luma(colours))[-1 - len(colours) // 300 :]]
    return np.asarray(np.median(brightest, axis=0).clip(120), dtype=np.float32)


def ink(colours: NDArray[Any]) -> Floats:
    """How strong and deep each colour is: about 100 for a badge, 30 for a cell, 0 for any grey."""
    low, high = channel_range(colours)
    # Compression leaves stray colour on a black page, which must not count as deep.
    depth = np.maximum(high + np.float32(30), 330 - np.float32(4) * high)
    strength: Floats = (high - low).astype(np.float32) * (255 - low) / depth
    return strength


def _likeness(inside: Floats, outside: Floats) -> Floats:
    """From the ink at the points inside and outside: 1 for a perfect diamond, 0 for none."""
    # Text or the tray's line may cover a point or two, so the weakest is left out.
    inside = np.sort(inside, axis=0)[1:]
    contrast = inside.mean(axis=0) - inside.std(axis=0) - outside.mean(axis=0)
    return np.asarray((contrast - 0.3 * outside.std(axis=0)) / (inside.mean(axis=0) + 15))


def _diamonds_of_radius(
    padded: Floats, inked: NDArray[np.intp], radius: float, scale: int
) -> list[Diamond]:
    values, width = padded.ravel(), padded.shape[1]
    inside, outside = (np.round(ps * radius).astype(int) @ (1, width) for ps in (INSIDE, OUTSIDE))
    centres = inked - inside[0]

    def around(offsets: NDArray[np.intp]) -> Floats:
        return np.asarray(values.take(np.add.outer(offsets, centres), mode="clip"))

    # Three quick comparisons rule out nearly every place.
    for within, beyond in (0, 11), (1, 8), (5, 10):
        centres = centres[around(inside[within]) > 1.2 * around(outside[beyond]) + 8]
    scores = _likeness(around(inside), around(outside))
    best = np.argsort(-scores)[:_MOST_CANDIDATES]
    best = best[scores[best] > _LEAST_LIKENESS]
    ys, xs = ((index - _MARGIN + 0.5) * scale for index in np.divmod(centres[best], width))
    places = zip(xs.tolist(), ys.tolist(), scores[best].tolist(), strict=True)
    return [Diamond(x, y, float(radius * scale), score) for x, y, score in places]


def _halved(values: NDArray[Any]) -> Floats:
    pairs: Floats = np.add(values[:-1:2], values[1::2], dtype=np.float32)
    return (pairs[:, :-1:2] + pairs[:, 1::2]) / 4


def _strongest_in_each_place(found: list[Diamond]) -> list[Diamond]:
    """One diamond for each cluster, at the mean place and size of the cluster's best."""
    left = np.array(sorted(found, key=lambda diamond: -diamond.likeness))
    kept: list[Diamond] = []
    while len(left) and len(kept) < _MOST_CANDIDATES:
        x, y, radius, score = left[0]
        near = np.hypot(left[:, 0] - x, left[:, 1] - y) < np.maximum(radius, left[:, 2])
        weights = np.maximum(0, left[near, 3] - 0.85 * score)
        x, y, radius, _ = np.average(left[near], axis=0, weights=weights).tolist()
        kept.append(Diamond(x, y, radius, float(score)))
        left = left[~near]
    return kept


def _has_text(picture: Picture, diamond: Diamond) -> bool:
    x, y, radius, _ = diamond
    steps = np.linspace(-0.3, 0.3, 9) * radius
    middle = luma(colours_at(picture, x + steps, y + steps[:, None]))
    body = luma(colours_at(picture, *(INSIDE * radius + (x, y)).T))
    return bool(middle.max() > np.median(body) + 35)
