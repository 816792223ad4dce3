"""Find the dominoes in the tray: pale faces of one size, each within a dark outline.

A face runs into the page where its outline is blurred, and is split where something lies across it.
So once some have been found by their faces, the rest are looked for by their outlines.
"""

from collections.abc import Iterable, Iterator
from operator import add
from typing import NamedTuple

import numpy as np

from pips_logic.screenshot.halves import SIDE, Half, read_half
from pips_logic.screenshot.lattice import Page
from pips_logic.screenshot.pixels import Box, Floats, Picture, blobs, luma, resample

BORDER = 6  # A half is seen with so many pixels round it, which hold its outline.
# A blurred outline holds a face in only at a high threshold, and a blurred face is whole only at
# a low one.
_THRESHOLDS = (150, 185, 215)
_WORST_HALF = 16
_LENGTH = 64  # Outlines are looked for at this many pixels to a domino.
_REACH = 7  # The tray is at most this many dominoes wide or high.
_MOST_OUTLINES = 60


class TrayDomino(NamedTuple):
    face: Box
    colours: Floats  # The picture of each half, as if the domino lay flat.
    halves: tuple[Half, ...]

    def outline(self, half: int) -> Floats:
        """The brightness of the darkest line along each of a half's three outer sides."""
        light = luma(self.colours[half])
        sides = light, light[::-1], light.T[::-1] if half else light.T
        return np.hstack([side[: 2 * BORDER, 16:-16].min(axis=0) for side in sides])


def find_tray(picture: Picture, page: Page, board: Box, cell_side: float) -> list[TrayDomino]:
    """The dominoes below the board, in reading order."""
    picture = picture[(start := max(0, int(board.bottom))) :]
    brightness = luma(picture) * luma(page.gain)
    found: list[TrayDomino] = []

    def take(faces: Iterable[Box], worst: float) -> None:
        for face in faces:
            is_cut = face.left <= 0 or face.right >= picture.shape[1]
            if not is_cut and not any(_overlap(face, other.face) for other in found):
                domino = _read(picture, page, face)
                misfit = max(min(half.costs.values()) for half in domino.halves)
                if misfit < worst and not _is_an_empty_frame(domino, board):
                    found.append(domino)

    for threshold in _THRESHOLDS if brightness.size else ():
        pale = blobs(brightness > threshold, least_width=8)
        take((box for box, area in pale if _is_like_a_face(box, area, cell_side)), _WORST_HALF)
    if found := _of_one_size(found):
        flat = [one.face for one in found if one.face.width > one.face.height] or [found[0].face]
        faces = sorted(flat, key=lambda face: face.width * face.height)
        take(_outlines_like(faces[len(faces) // 2], brightness), 2 * _WORST_HALF)
    shift = (0, start, 0, start)
    return [one._replace(face=Box(*map(add, one.face, shift))) for one in _in_reading_order(found)]


def _read(picture: Picture, page: Page, face: Box) -> TrayDomino:
    """Look at the two squares on which the pips are centred. A tap stands a domino upright."""
    x, length, is_upright = (face.left + face.right) / 2, _length(face), face.height > face.width
    if is_upright:
        length = max(length, 2 * face.width)
        centres = [(x, face.top + shift * length) for shift in (0.25, 0.75)]
    else:
        centres = [(x + shift * length, face.top + 0.252 * length) for shift in (-0.254, 0.254)]
    size = SIDE + 2 * BORDER
    boxes = [Box(x, y, x, y).grown(0.262 * length * size / SIDE) for x, y in centres]
    colours = np.array([resample(picture, box, size, size) for box in boxes]) * page.gain
    colours = colours.swapaxes(1, 2) if is_upright else colours
    inner = luma(colours[:, BORDER:-BORDER, BORDER:-BORDER])
    return TrayDomino(face, colours, tuple(map(read_half, inner)))


def _length(face: Box) -> float:
    return max(face.width, face.height)


def _is_like_a_face(face: Box, area: int, cell_side: float) -> bool:
    return (
        1.75 < _length(face) / min(face.width, face.height) < 2.5
        and max(18, 0.5 * cell_side) < _length(face) < 5 * cell_side
        and area > 0.45 * face.width * face.height
    )


def _overlap(one: Box, other: Box) -> bool:
    """Whether two faces are one. A domino that was turned where it lay hides a little of others."""
    across = max(0, min(one.right, other.right) - max(one.left, other.left))
    down = max(0, min(one.bottom, other.bottom) - max(one.top, other.top))
    allowed = 0.25 * ((one.width > one.height) != (other.width > other.height))
    is_alike = 0.7 < _length(one) / _length(other) < 1.4
    return is_alike and across * down > allowed * one.width * one.height


def _is_an_empty_frame(domino: TrayDomino, board: Box) -> bool:
    """The slot that a domino has left has no dark outline, and a button is off to one side."""
    face, _, halves = domino
    aside = abs(face.left + face.right - board.left - board.right) / 2
    is_faint = float(np.percentile([domino.outline(0), domino.outline(1)], 70)) > 190
    return not any(half.number for half in halves) and (is_faint or aside > 3 * _length(face))


def _of_one_size(found: list[TrayDomino]) -> list[TrayDomino]:
    groups = (
        [other for other in found if 0.88 < _length(other.face) / _length(one.face) < 1.14]
        for one in found
    )
    return max(groups, key=lambda group: sum(_length(one.face) for one in group), default=[])


def _in_reading_order(found: list[TrayDomino]) -> list[TrayDomino]:
    def middle(domino: TrayDomino) -> float:
        return (domino.face.top + domino.face.bottom) / 2

    rows: list[list[TrayDomino]] = []
    for domino in sorted(found, key=middle):
        if not rows or middle(domino) - middle(rows[-1][0]) > 0.35 * _length(domino.face):
            rows.append([])
        rows[-1].append(domino)
    return [domino for row in rows for domino in sorted(row, key=lambda one: one.face.left)]


def _outlines_like(model: Box, brightness: Floats) -> Iterator[Box]:
    """The boxes of the model's size that are about as well outlined as it is."""
    step = _length(model) / _LENGTH
    view = model.grown(_REACH * _length(model))
    left, top = (model[n] % step + step * max(0, view[n] // step) for n in (0, 1))
    columns = int((min(view.right, brightness.shape[1]) - left) / step)
    rows = int((min(view.bottom, brightness.shape[0]) - top) / step)
    width, height = round(model.width / step), round(model.height / step)
    if columns <= width or rows <= height:
        return
    view = Box(left, top, left + columns * step, top + rows * step)
    small = resample(brightness, view, columns, rows)
    scores = (_two_sides(small, height, width) * _two_sides(small.T, width, height).T) ** 0.25
    row, column = round((model.top - top) / step), round((model.left - left) / step)
    least = max(12, 0.6 * scores[_around(row, column, 2)].max(initial=0))
    for _ in range(_MOST_OUTLINES):
        row, column = divmod(int(scores.argmax()), scores.shape[1])
        if scores[row, column] < least:
            return
        scores[_around(row, column, _LENGTH // 10)] = 0
        x, y = left + column * step, top + row * step
        yield Box(x, y, x + model.width, y + model.height)


def _around(row: int, column: int, reach: int) -> tuple[slice, slice]:
    return np.s_[max(0, row - reach) : row + reach + 1, max(0, column - reach) : column + reach + 1]


def _two_sides(values: Floats, height: int, width: int) -> Floats:
    """For a box at each place, how much darker its top line is than its face, times its bottom."""
    rows, columns = values.shape[0] - height + 1, values.shape[1] - width + 1
    corner = width // 6
    totals = np.pad(values.cumsum(axis=1), ((0, 0), (1, 0)))
    lines = totals[:, width - corner :][:, :columns] - totals[:, corner:][:, :columns]
    lines = np.pad(lines / (width - 2 * corner), ((3, 4), (0, 0)), "edge")
    # A thin outline may fall between two rows.
    pairs: Floats = (lines[:-1] + lines[1:]) / 2

    def at(offset: int) -> Floats:
        return pairs[3 + offset :][:rows]

    # A face's box may stop at its shadow, so the line below may lie a little further out.
    below = np.minimum.reduce([at(height + n) for n in range(-1, 3)])
    above = at(1) - np.minimum(at(-1), at(-2))
    return np.asarray(above.clip(0) * (at(height - 4) - below).clip(0))
