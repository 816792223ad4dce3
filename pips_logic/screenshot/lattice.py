"""Find the page's colour, and the lattice on which the cells lie."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pips_logic.core.grid import Cell
from pips_logic.screenshot.diamonds import RADIUS, Diamond, ink, white_of
from pips_logic.screenshot.pixels import Box, Floats, Picture, colours_at, luma, resample

RIM = 0.06  # How far the board's beige rim reaches beyond its cells, as a share of a cell's side.
_DETAIL = 40  # The rim is traced at about this many pixels to a cell.
_PHASES = 200
_SHARP, _BROAD = np.fft.rfft(np.exp(-0.5 * (np.fft.fftfreq(_PHASES) / [[0.02], [0.06]]) ** 2)).real
_NOTCH = np.array([(0.15, 0.21), (0.18, 0.18), (0.21, 0.15)])  # From a badge's middle, in cells.


class Page(NamedTuple):
    """Multiplying by `gain` undoes a dimmed or tinted screen. The page's colour is then `paper`."""

    gain: Floats
    paper: Floats


class Lattice(NamedTuple):
    """The top left corner of cell (0, 0), and the side of a cell, in pixels."""

    x: float
    y: float
    side: float

    def box(self, cell: tuple[float, float], margin: float = 0) -> Box:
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
    across, down = xs + steps * radii, ys + steps[:, None] * radii
    # The mean of a few pixels undoes dithering.
    colours = np.mean([colours_at(picture, across + x, down + y) for x, y in np.ndindex(3, 3)], 0)
    nearness = np.exp(-np.hypot(steps, steps[:, None]) / 2) * np.ones_like(xs)
    low, high = colours.min(axis=-1), colours.max(axis=-1)
    plain = (low >= 0.85 * np.percentile(low, 97)) | ((high < 70) & (high - low < 16))
    colours, nearness = colours[plain], nearness[plain]
    bins = (colours // 4).astype(int) @ (4096, 64, 1)
    colour = np.median(colours[bins == np.bincount(bins, nearness).argmax()], axis=0)
    gain = 255 / (np.maximum(colour, 100) if colour.max() >= 100 else white_of(picture))
    return Page(gain, colour * gain)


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
    columns, rows = (max(9, round(n * _DETAIL / rough)) for n in (view.width, view.height))
    colours = resample(picture, view, columns, rows) * page.gain - page.paper
    across = _rim_edges(colours, view.left, view.width / columns)
    down = _rim_edges(colours.swapaxes(0, 1), view.top, view.height / rows)
    sides = np.repeat(rough * np.exp(np.arange(-0.2, 0.2, 0.002)), 3)
    rims = np.resize([RIM - 0.015, RIM, RIM + 0.015], len(sides))
    x_fits, lefts = _best_offsets(across, xs, likeness, sides, rims)
    y_fits, tops = _best_offsets(down, ys, likeness, sides, rims)
    best = (x_fits + y_fits).argmax()
    return Lattice(float(lefts[best]), float(tops[best]), float(sides[best]))


def quarter_turns(picture: Picture, lattice: Lattice, diamonds: list[Diamond]) -> int:
    """How many quarter turns anticlockwise bring the badges' notches to the upper left."""
    corners = np.array([lattice.box(lattice.cell_with(diamond))[2:] for diamond in diamonds])
    ways = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])[:, None, None]
    points = corners[:, None] + ways * _NOTCH * lattice.side
    colours = colours_at(picture, points[..., 0], points[..., 1])
    # Large text reaches the other three sides, but it is whiter than the cell in a notch.
    filled = ink(colours) + 2 * (luma(colours) - 205).clip(0)
    totals = filled.sum(axis=(1, 2))
    return int(totals.argmin()) if totals.min() < 0.8 * totals[0] else 0


def _rim_edges(colours: Floats, start: float, step: float) -> Floats:
    """The upright edges between page and board, from colours relative to the page's.

    The three rows are each edge's place, its direction (1 where the board begins) and its weight.
    """
    away = np.abs(luma(colours))
    is_page = np.abs(colours).max(axis=-1) < 20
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
        # The rows of one straight edge vote together, which bounds the work on any picture.
        places, which = np.unique(np.round(4 * places / step) * step / 4, return_inverse=True)
        totals = np.bincount(which, weights, len(places))
        edges.append(np.stack([places, np.full(len(places), direction), totals]))
    return np.hstack(edges)


def _best_offsets(
    edges: Floats, badges: Floats, likeness: Floats, sides: Floats, rims: Floats
) -> tuple[Floats, Floats]:
    """Along one axis, for each side and rim: the best fit, and its line by the clearest badge."""

    def votes(places: Floats, weights: Floats, shifts: Floats | float) -> NDArray[np.complex128]:
        phases = np.round(((places - badges[0]) / sides[:, None] + shifts) * _PHASES).astype(int)
        bins = phases % _PHASES + _PHASES * np.arange(len(sides))[:, None]
        counts = np.bincount(bins.ravel(), np.tile(weights, len(sides)), _PHASES * len(sides))
        return np.fft.rfft(counts.reshape(-1, _PHASES))

    places, directions, weights = edges
    # Multiplying spectra blurs the votes round the circle of phases.
    spectra = votes(places, weights, np.outer(rims, directions)) * _SHARP
    fits = np.fft.irfft(spectra + 2 * votes(badges, likeness, 0) * _BROAD)
    return fits.max(axis=1), badges[0] + np.fft.fftfreq(_PHASES)[fits.argmax(axis=1)] * sides
