"""Look for a badge on each cell's bottom right corner, and read its rule.

A small convolutional network sees a badge whole, because at low resolution the characters touch,
and white text that overflows its diamond runs into a white page. `scripts/train_glyphs.py` makes
its weights from badges that it draws, and from no screenshot.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pips_logic.core.grid import Cell
from pips_logic.rules import KINDS_WITH_TARGET
from pips_logic.screenshot.cells import MARGIN, Square
from pips_logic.screenshot.diamonds import INSIDE, RADIUS, ink
from pips_logic.screenshot.halves import SIDE
from pips_logic.screenshot.pixels import Floats, colours_at, luma

Rule = tuple[str, int | None]

# A patch is centred on a badge, at 50 pixels to a cell. The badge's colour is 0 and white is 1.
PATCH_HEIGHT, PATCH_WIDTH = 24, 40
# Each layer's window height, window width, stride and number of outputs.
LAYERS = ((4, 4, 2, 16), (3, 3, 2, 40), (5, 3, 1, 72), (1, 7, 1, 96), (1, 1, 1, 25))
BADGE_KINDS = (*KINDS_WITH_TARGET, "equals", "unequal")
# The outputs answer three questions: the kind, the tens (0 where there are none) and the units.
ANSWERS = (slice(0, 5), slice(5, 15), slice(15, 25))

_CORNER = MARGIN + SIDE
_LEAST_STRENGTH = 20
# Points in radii on either hand of a badge's upper right side. Mirrored, they serve the two below.
_SIDES = np.array([(1, 1), (1, -1), (-1, -1)])[:, None]
_BODY = np.array([(2, -4.2), (2, -5.2), (2, -6.2), (3, -4.4), (3, -5.2), (4, -4.2)]) / 10
_BEYOND = np.array([(0.4, -0.85), (0.85, -0.4), (0.4, -1.2), (1.2, -0.4), (0.9, -0.9)])


def find_badges(cells: dict[Cell, Square]) -> dict[Cell, dict[Rule, float]]:
    """The cells that have a badge, each with the cost of every rule that it might show."""
    strengths = {cell: _strength(square) for cell, square in sorted(cells.items())}
    # The palest hue has about a third of the strongest's ink, however the colours have shifted.
    least = max(_LEAST_STRENGTH, 0.15 * max(strengths.values()))
    badged = [cell for cell in strengths if strengths[cell] > least]
    costs = rule_costs(np.array([_text(cells[cell]) for cell in badged])) if badged else []
    return dict(zip(badged, costs, strict=True))


def _colours(square: Square, points: Floats) -> Floats:
    xs, ys = np.moveaxis(points * RADIUS * SIDE + _CORNER, -1, 0)
    return colours_at(square.colours, xs, ys + 1)


def _strength(square: Square) -> float:
    """How much more ink the corner holds than what lies beyond it, above or on both sides below."""
    body, beyond = (ink(_colours(square, _SIDES * points)) for points in (_BODY, _BEYOND))
    upper, *lower = np.median(body, axis=1) - np.sort(beyond, axis=1)[:, 1]
    return float(max(upper, min(lower)))


def _text(square: Square) -> Floats:
    shade = float(np.percentile(luma(_colours(square, np.vstack([_BODY, INSIDE]))), 30))
    top, left = _CORNER + 1 - PATCH_HEIGHT // 2, _CORNER - PATCH_WIDTH // 2
    patch = luma(square.colours[top : top + PATCH_HEIGHT, left : left + PATCH_WIDTH])
    return ((patch - shade) / max(255 - shade, 1)).clip(0, 1).astype(np.float32)


def rule_costs(patches: Floats) -> list[dict[Rule, float]]:
    """For each patch, every rule with the negative logarithm of its probability."""
    # The network is sometimes sure of a mistake, but seldom at every shift of the patch.
    padded = np.pad(patches, ((0, 0), (1, 1), (1, 1)), "edge")
    shifted = [padded[:, y : y + PATCH_HEIGHT, x : x + PATCH_WIDTH] for y, x in np.ndindex(3, 3)]
    outputs = activations(np.concatenate(shifted), _weights())[-1].reshape(9 * len(patches), -1)
    kinds, tens, units = (
        np.log(9) - np.logaddexp.reduce(np.split(log_softmax(outputs[:, answer]), 9))
        for answer in ANSWERS
    )
    costs = []
    for kind_costs, ten, unit in zip(kinds.tolist(), tens, units, strict=True):
        targets = np.add.outer(ten, unit).ravel().tolist()
        rules: dict[Rule, float] = {}
        for kind, cost in zip(BADGE_KINDS, kind_costs, strict=True):
            if kind in KINDS_WITH_TARGET:
                rules.update({(kind, n): cost + extra for n, extra in enumerate(targets)})
            else:
                rules[kind, None] = cost
        costs.append(rules)
    return costs


def activations(patches: Floats, weights: list[Floats]) -> list[Floats]:
    """The input, and then each layer's output. The last row of a layer's weights is its bias."""
    values = [patches[..., None] - np.float32(0.4)]
    for layer, matrix in zip(LAYERS, weights, strict=True):
        seen = windows(values[-1], *layer[:3])
        output = seen.reshape(-1, seen.shape[-1]) @ matrix[:-1] + matrix[-1]
        output = output.reshape(*seen.shape[:-1], -1)
        values.append(output if layer is LAYERS[-1] else np.maximum(output, 0))
    return values


def windows(values: Floats, height: int, width: int, stride: int) -> Floats:
    """What a layer sees from each of its positions, flattened."""
    view = sliding_window_view(values, (height, width), axis=(1, 2))[:, ::stride, ::stride]
    return view.transpose(0, 1, 2, 4, 5, 3).reshape(*view.shape[:3], -1)


def log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=1, keepdims=True)
    result: Floats = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return result


@cache
def _weights() -> list[Floats]:
    with (files(__package__) / "glyphs.npz").open("rb") as file, np.load(file) as stored:
        return [stored[f"layer{n}"] * scale for n, scale in enumerate(stored["scales"])]
