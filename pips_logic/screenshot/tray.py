"""Find the dominoes in the tray: pale faces of one size, each within a dark outline."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pips_logic.screenshot.halves import SIDE, has_stray_ink, pip_costs
from pips_logic.screenshot.lattice import Page
from pips_logic.screenshot.outlines import outlines_like
from pips_logic.screenshot.pixels import Box, Picture, blobs, colours_at, luma, resample

# A blurred outline holds a face in only at a high threshold, and a blurred face is whole only at
# a low one.
_THRESHOLDS = (150, 185, 215)
_WORST_HALF = 16


class TrayDomino(NamedTuple):
    face: Box
    halves: tuple[dict[int, float], ...]  # The cost of each number, for each of the two.
    is_smudged: bool

    @property
    def misfit(self) -> float:
        return max(min(costs.values()) for costs in self.halves)


def find_tray(picture: Picture, page: Page, board: Box, cell_side: float) -> list[TrayDomino]:
    """The dominoes below the board, in reading order."""
    start = max(0, int(board.bottom))
    brightness = luma(picture[start:]) * luma(page.gain)
    found: list[TrayDomino] = []

    def is_new(face: Box) -> bool:
        return not any(_overlap(face, other.face) for other in found)

    def add(boxes: Iterable[Box]) -> None:
        faces = [box.lowered(start) for box in boxes]
        read = [_read(picture, f) for f in faces if is_new(f) and _stands_alone(picture, page, f)]
        for domino in sorted(read, key=lambda one: one.is_smudged):
            fits = domino.misfit < _WORST_HALF and not _is_a_button(domino, board)
            if fits and is_new(domino.face):
                found.append(domino)

    for threshold in _THRESHOLDS if brightness.size else ():
        pale = blobs(brightness > threshold, least_width=8)
        add(box for box, area in pale if _is_shaped_like_a_face(box, area, cell_side))
    found = _of_one_size(found)
    if lying := [one.face for one in found if one.face.width > one.face.height]:
        model = sorted(lying, key=lambda face: face.width * face.height)[len(lying) // 2]
        add(outlines_like(model.lowered(-start), brightness))
    return _in_reading_order(found)


def _read(picture: Picture, face: Box) -> TrayDomino:
    patches = np.array([luma(resample(picture, half, SIDE, SIDE)) for half in _halves(face)])
    white = float(np.percentile(patches[:, 8:-8, 8:-8], 85))
    halves, is_smudged = [], False
    for patch in patches:
        costs = pip_costs(patch, white, in_tray=True)
        least, pips = min((cost, pips) for pips, cost in costs.items())
        if has_stray_ink(patch, white, pips):
            # Bringing the rivals close makes a doubt of it.
            costs = {n: least + 0.2 * (cost - least) for n, cost in costs.items()}
            is_smudged = True
        halves.append(costs)
    return TrayDomino(face, tuple(halves), is_smudged)


def _length(face: Box) -> float:
    return max(face.width, face.height)


def _is_shaped_like_a_face(face: Box, area: int, cell_side: float) -> bool:
    return (
        1.75 < _length(face) / min(face.width, face.height) < 2.5
        and max(18, 0.5 * cell_side) < _length(face) < 5 * cell_side
        and area > 0.45 * face.width * face.height
    )


def _overlap(one: Box, other: Box) -> bool:
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return min(across, down) > 0 and 0.7 < _length(one) / _length(other) < 1.4


def _stands_alone(picture: Picture, page: Page, face: Box) -> bool:
    """Whether a face has a domino's dark outline and no colour near it.

    A hole in the board and a laid domino have the beige rim near them, and the slot that a domino
    has left has no dark outline. On a dark page none of these is pale.
    """
    along = np.linspace(0.2, 0.8, 9)[:, None]
    out = np.linspace(0, 0.07, 8) * _length(face)
    xs, ys = face.left + along * face.width, face.top + along * face.height
    sides = (
        (xs, face.top - out),
        (xs, face.bottom + out),
        (face.left - out, ys),
        (face.right + out, ys),
    )
    if face.left <= 0 or face.right >= picture.shape[1]:
        return False
    around = np.array([colours_at(picture, *side) for side in sides]) * page.gain
    warmth = (around[..., 0] - around[..., 2]).mean(axis=(1, 2))
    darkest = luma(around).mean(axis=1).min(axis=1)
    return page.is_dark or bool(np.sort(np.abs(warmth))[-2] < 9 and darkest.min() < 180)


def _is_a_button(domino: TrayDomino, board: Box) -> bool:
    """An empty frame looks like the 0-0, but the tray is centred below the board."""
    face, halves, _ = domino
    aside = abs(face.left + face.right - board.left - board.right) / 2
    return aside > 3 * _length(face) and all(costs[0] == min(costs.values()) for costs in halves)


def _halves(face: Box) -> list[Box]:
    """The two squares on which the pips are centred. A tap in the game stands a domino upright."""
    x, length = (face.left + face.right) / 2, _length(face)
    if face.width > face.height:
        centres = [(x + shift * length, face.top + 0.252 * length) for shift in (-0.254, 0.254)]
    else:
        length = max(length, 2.05 * face.width)
        centres = [(x, face.top + shift * length) for shift in (0.25, 0.755)]
    half = 0.262 * length
    return [Box(x - half, y - half, x + half, y + half) for x, y in centres]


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
