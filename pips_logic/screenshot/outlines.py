"""Find dominoes by their outlines, once one has been found by its face.

A face runs into the page where its outline is blurred, and is split where a bar lies across it.
"""

import numpy as np

from pips_logic.screenshot.pixels import Box, Floats, resample

_LENGTH = 64  # The tray is searched at this many pixels to a domino.
_REACH = 7  # The tray is at most this many dominoes wide or high.
_INSET = 4  # This far inside its outline, a face has no pips.
_MOST = 60


def outlines_like(model: Box, brightness: Floats) -> list[Box]:
    """The boxes of the model's size that are about as well outlined as it is, the best first."""
    step = model.width / _LENGTH
    view = model.grown(_REACH * model.width)
    left, top = (edge % step if edge > 0 else 0 for edge in model[:2])
    left, top = left + step * max(0, view.left // step), top + step * max(0, view.top // step)
    columns = int((min(view.right, brightness.shape[1]) - left) / step)
    rows = int((min(view.bottom, brightness.shape[0]) - top) / step)
    height = round(model.height / step)
    if columns <= _LENGTH or rows <= height:
        return []
    view = Box(left, top, left + columns * step, top + rows * step)
    small = resample(brightness, view, columns, rows)
    scores = np.minimum(_two_sides(small, height, _LENGTH), _two_sides(small.T, _LENGTH, height).T)
    row, column = round((model.top - top) / step), round((model.left - left) / step)
    least = max(12, 0.45 * scores[_around(row, column, 2)].max(initial=0))
    boxes: list[Box] = []
    while scores.max() > least and len(boxes) < _MOST:
        row, column = divmod(int(scores.argmax()), scores.shape[1])
        scores[_around(row, column, height // 5)] = 0
        x, y = left + column * step, top + row * step
        boxes.append(Box(x, y, x + model.width, y + model.height))
    return boxes


def _around(row: int, column: int, reach: int) -> tuple[slice, slice]:
    return np.s_[max(0, row - reach) : row + reach + 1, max(0, column - reach) : column + reach + 1]


def _two_sides(values: Floats, height: int, width: int) -> Floats:
    """For a box at each place, how much darker its top and bottom lines are than its face."""
    rows, columns = values.shape[0] - height + 1, values.shape[1] - width + 1
    corner = width // 6
    totals = np.pad(values.cumsum(axis=1), ((0, 0), (1, 0)))
    lines = totals[:, width - corner :][:, :columns] - totals[:, corner:][:, :columns]
    lines = np.pad(lines / (width - 2 * corner), ((3, 4), (0, 0)), "edge")
    # A thin outline may fall between two rows.
    pairs: Floats = (lines[:-1] + lines[1:]) / 2

    def at(offset: int) -> Floats:
        return pairs[3 + offset :][:rows]

    above = at(1) - np.minimum(at(-1), at(-2))
    # A face's box may stop at its shadow, so the line may lie a little further out.
    below = at(height - _INSET) - np.minimum.reduce([at(height + n) for n in range(-1, 3)])
    weaker: Floats = np.minimum(above, below)
    return weaker
