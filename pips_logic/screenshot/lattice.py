"""Find the page's colour, and the lattice on which the cells lie."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pips_logic.grid import Cell
from pips_logic.screenshot.diamonds import RADIUS, Diamond
from pips_logic.screenshot.pixels import (
    Box,
    Floats,
    Picture,
    channel_range,
    colours_at,
    difference,
    luma,
    resample,
)

RIM = 0.06  # How far the board's beige rim reaches beyond its cells, as a share of a cell's side.
_DETAIL = 40  # The rim is traced at about this many pixels to a cell.
_PHASES = 200


class Page(NamedTuple):
    """What lies behind the board. Multiplying by `gain` undoes a dimmed or tinted screen."""

    colour: Floats
    gain: Floats

    @property
    def is_dark(self) -> bool:
        return bool(self.colour.max() < 100)


class Lattice(NamedTuple):
    """The top left corner of cell (0, 0), and the side of a cell, in pixels."""

    x: float
    y: float
    side: float

    def box(self, cell: Cell, margin: float = 0) -> Box:
        left, top = self.x + cell[1] * self.side, self.y + cell[0] * self.side
        near, far = -margin * self.side, (1 + margin) * self.side
        return Box(left + near, top + near, left + far, top + far)

    def cell_with(self, badge: Diamond) -> Cell:
        """The cell whose bottom right corner is nearest."""
        return round((badge.y - self.y) / self.side) - 1, round((badge.x - self.x) / self.side) - 1


def find_page(picture: Picture, diamonds: list[Diamond]) -> Page:
    """The commonest colour near the badges that is almost white or almost black."""
    xs, ys, radii, _ = np.array(diamonds[:30]).T[:, :, None, None]
    steps = np.linspace(-6, 6, 25)
    colours = colours_at(picture, xs + steps * radii, ys + steps[:, None] * radii)
    nearness = np.exp(-np.hypot(steps, steps[:, None]) / 2) * np.ones_like(xs)
    low, high = channel_range(colours)
    plain = (low >= 0.9 * np.percentile(low, 97)) | ((high < 70) & (high - low < 16))
    colours, nearness = colours[plain], nearness[plain]
    bins = (colours // 4).astype(int) @ (4096, 64, 1)
    colour = np.median(colours[bins == np.bincount(bins, nearness).argmax()], axis=0)
    if colour.max() >= 100:
        return Page(colour, 255 / np.maximum(colour, 100))
    # On a dark page the only white is the badges' text.
    steps = np.linspace(-0.3, 0.3, 15)
    text = luma(colours_at(picture, xs + steps * radii, ys + steps[:, None] * radii))
    return Page(colour, np.full(3, 255 / np.clip(text.max(), 210, 255), dtype=np.float32))


def find_lattice(picture: Picture, page: Page, diamonds: list[Diamond]) -> Lattice:
    """The lattice that best fits both the badges and the straight edges of the board's rim."""
    xs, ys, radii, likeness = np.array(diamonds).T
    rough = float(np.average(radii, weights=likeness)) / RADIUS
    height, width, _ = picture.shape
    # A stray diamond far from the board must not make the view huge.
    view = Box(
        max(0, xs.min() - 6 * rough, np.median(xs) - 14 * rough),
        max(0, ys.min() - 6 * rough, np.median(ys) - 14 * rough),
        min(width, xs.max() + 4 * rough, np.median(xs) + 14 * rough),
        min(height, ys.max() + 2 * rough, np.median(ys) + 14 * rough),
    )
    columns, rows = (
        max(9, round(length * _DETAIL / rough)) for length in (view.width, view.height)
    )
    colours = (resample(picture, view, columns, rows) - page.colour) * page.gain
    across = _rim_edges(colours, view.left, view.width / columns)
    down = _rim_edges(colours.swapaxes(0, 1), view.top, view.height / rows)
    fits = []
    for side in rough * np.exp(np.arange(-0.2, 0.2, 0.002)):
        for rim in RIM - 0.015, RIM, RIM + 0.015:
            x_fit, x = _best_offset(across, xs, likeness, side, rim)
            y_fit, y = _best_offset(down, ys, likeness, side, rim)
            fits.append((x_fit + y_fit, Lattice(x, y, float(side))))
    return max(fits)[1]


def _rim_edges(colours: Floats, start: float, step: float) -> Floats:
    """The upright edges between page and board, from colours relative to the page's.

    The three rows are each edge's place, its direction (1 where the board begins) and its weight.
    """
    away = np.abs(luma(colours))
    is_page = difference(colours, np.zeros(3, dtype=np.float32)) < 20
    is_warm = colours[..., 0] - colours[..., 2] > 10
    half = 0.5 * np.median(away[is_warm & ~is_page]) if (is_warm & ~is_page).any() else 30
    before, after = away[:, 3:-4], away[:, 4:-3]
    begins = (before < half) & (after >= half) & is_page[:, :-7] & is_warm[:, 5:-2]
    ends = (before >= half) & (after < half) & is_page[:, 7:] & is_warm[:, 2:-5]
    edges = []
    for direction, crossed in (1, begins), (-1, ends):
        rows, columns = np.nonzero(crossed)
        one, other = before[rows, columns], after[rows, columns]
        places = start + (columns + 3.5 + (half - one) / (other - one)) * step
        # A long edge counts for little more than a short one, since it may be a window's.
        lengths = np.convolve(crossed.sum(axis=0), np.ones(3), "same")[columns]
        weights = (lengths > _DETAIL / 4) / np.sqrt(lengths * _DETAIL)
        edges.append(np.stack([places, np.full(len(places), direction), weights]))
    return np.hstack(edges)


def _kernel(width: float) -> Floats:
    phases = np.fft.fftfreq(_PHASES)
    return np.fft.rfft(np.exp(-0.5 * (phases / width) ** 2)).real


_SHARP, _BROAD = _kernel(0.02), _kernel(0.06)


def _best_offset(
    edges: Floats, badges: Floats, likeness: Floats, side: float, rim: float
) -> tuple[float, float]:
    """Along one axis: how well lines so far apart can fit, and the line by the clearest badge."""

    def votes(places: Floats, weights: Floats) -> NDArray[np.complex128]:
        phases = np.round((places - badges[0]) / side * _PHASES).astype(int) % _PHASES
        return np.fft.rfft(np.bincount(phases, weights, _PHASES))

    places, directions, weights = edges
    # Multiplying spectra blurs the votes round the circle of phases.
    spectrum = votes(places + directions * rim * side, weights) * _SHARP
    fit = np.fft.irfft(spectrum + 2 * votes(badges, likeness) * _BROAD)
    return float(fit.max()), float(badges[0] + np.fft.fftfreq(_PHASES)[fit.argmax()] * side)
