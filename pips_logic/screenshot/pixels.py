"""The few operations on pictures that the stages share, in NumPy alone.

A picture is an array of rows, columns and RGB. A coordinate counts pixel edges, so the centre of
the first pixel is at 0.5.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Picture = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

_LUMA = np.array([0.299, 0.587, 0.114], dtype=np.float32)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


def luma(colours: NDArray[Any]) -> Floats:
    """Brightness as JPEG and WebP define it. They keep it sharper than they keep colour."""
    red, green, blue = (colours[..., n] * weight for n, weight in enumerate(_LUMA))
    result: Floats = red + green + blue
    return result


def channel_range(colours: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each colour's lowest and highest channel. This is much quicker than `min` along an axis."""
    red, green, blue = colours[..., 0], colours[..., 1], colours[..., 2]
    return np.minimum(np.minimum(red, green), blue), np.maximum(np.maximum(red, green), blue)


def difference(colours: NDArray[Any], colour: Floats) -> Floats:
    """How far each colour is from `colour`, in the channel that differs most."""
    return channel_range(np.abs(colours - colour))[1]


def blurred(colours: Floats) -> Floats:
    """Each pixel as the mean of the nine around it. Those at the edge stay as they are."""
    rows = colours[:-2] + colours[1:-1] + colours[2:]
    result = colours.copy()
    result[1:-1, 1:-1] = (rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]) / 9
    return result


def colours_at(picture: NDArray[Any], xs: ArrayLike, ys: ArrayLike) -> Floats:
    """The pixels under some points. Beyond the picture, its edge goes on."""
    rows = np.clip(ys, 0, picture.shape[0] - 1).astype(int)
    columns = np.clip(xs, 0, picture.shape[1] - 1).astype(int)
    return np.asarray(picture[rows, columns], dtype=np.float32)


def resample(picture: NDArray[Any], box: Box, width: int, height: int) -> Floats:
    """The part of a picture in `box`, at another size. Beyond the picture, its edge goes on."""
    rows, row_weights = _taps(box.top, box.height, height, picture.shape[0])
    columns, column_weights = _taps(box.left, box.width, width, picture.shape[1])
    strip = picture[:, columns.min() : columns.max() + 1]
    tall = _blend(strip, rows, row_weights).swapaxes(0, 1)
    wide = _blend(np.ascontiguousarray(tall), columns - columns.min(), column_weights)
    return wide.swapaxes(0, 1)


def blobs(mask: Mask, least_width: int) -> list[tuple[Box, int]]:
    """The box and area of each connected part of a mask that is at least so wide."""
    stride = mask.shape[1] + 2
    changes = np.flatnonzero(np.diff(np.pad(mask, ((0, 0), (1, 1))).ravel()))
    starts, ends = changes[::2], changes[1::2]
    labels = _label_runs(starts, ends, stride)
    order = np.argsort(labels, kind="stable")
    firsts = np.flatnonzero(np.diff(labels[order], prepend=-1))
    starts, ends = starts[order], ends[order]
    found = np.stack(
        [
            np.minimum.reduceat(starts % stride, firsts),
            np.minimum.reduceat(starts // stride, firsts),
            np.maximum.reduceat(ends % stride, firsts),
            np.maximum.reduceat(starts // stride, firsts) + 1,
            np.add.reduceat(ends - starts, firsts),
        ],
        axis=1,
    )
    wide = found[found[:, 2] - found[:, 0] >= least_width]
    return [(Box(*box), area) for *box, area in wide.tolist()]


def _label_runs(starts: NDArray[np.intp], ends: NDArray[np.intp], stride: int) -> NDArray[np.intp]:
    """The same number for all runs of pixels that are joined, from one row to the next."""
    first = np.searchsorted(ends, starts + stride, side="right")
    counts = np.maximum(np.searchsorted(starts, ends + stride) - first, 0)
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(len(upper)) - np.repeat(np.cumsum(counts) - counts - first, counts)
    labels = np.arange(len(starts))
    while (apart := labels[upper] != labels[lower]).any():
        upper, lower = upper[apart], lower[apart]
        one, other = labels[upper], labels[lower]
        np.minimum.at(labels, np.maximum(one, other), np.minimum(one, other))
        while (labels[labels] != labels).any():
            labels = labels[labels]
    return labels


def _taps(start: float, length: float, size: int, limit: int) -> tuple[NDArray[np.intp], Floats]:
    """The old pixels that make each new one, and their weights: a triangle filter."""
    step = length / size
    reach = max(1.0, 0.75 * step)
    centres = start + (np.arange(size) + 0.5) * step - 0.5
    taps = np.ceil(centres - reach) + np.arange(int(np.ceil(2 * reach)))[:, None]
    weights = np.maximum(0, 1 - np.abs(taps - centres) / reach).astype(np.float32)
    return np.clip(taps, 0, limit - 1).astype(np.intp), weights / weights.sum(axis=0)


def _blend(picture: NDArray[Any], taps: NDArray[np.intp], weights: Floats) -> Floats:
    shape = (-1,) + (1,) * (picture.ndim - 1)
    total: Floats = picture[taps[0]] * weights[0].reshape(shape)
    for rows, weight in zip(taps[1:], weights[1:], strict=True):
        total += picture[rows] * weight.reshape(shape)
    return total
