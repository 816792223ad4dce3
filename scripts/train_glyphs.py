"""Rebuild pips_logic/screenshot/glyphs.npz from openly licensed fonts. No screenshot is used.

    python scripts/train_glyphs.py

It fetches the fonts with npm, draws badges in them, and trains for about ten minutes of one core.
"""

import io
import random
import subprocess
import tarfile
import tempfile
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from pips_logic.screenshot import badges
from pips_logic.screenshot.badges import ANSWERS, BADGE_KINDS, LAYERS, PATCH_HEIGHT, PATCH_WIDTH
from pips_logic.screenshot.pixels import Floats

# Fontsource's packages, under the SIL Open Font License or the Apache License. The game's own
# typeface is a bold slab serif, and a device that lacks it falls back on a sans serif.
SLABS = ("roboto-slab", "zilla-slab", "bitter", "arvo", "besley", "aleo", "hepta-slab")
OTHERS = (
    *("libre-franklin", "roboto", "ibm-plex-sans", "public-sans", "arimo", "inter", "archivo"),
    *("work-sans", "source-sans-3", "open-sans", "barlow", "instrument-sans", "noto-serif"),
)
VERSION = "5.3.0"
WEIGHTS = (500, 600, 700, 800)

BADGES, PASSES, BATCH = 170_000, 7, 128
CELL = 120  # Badges are drawn at this many pixels to a cell, and then shrunk.

# Two answers that are no class: the question does not arise, or the patch cannot answer it.
NOT_ASKED, ILLEGIBLE = -1, -2

Typeface = dict[str, Image.Image]


def fetch_typefaces(folder: str) -> list[Typeface]:
    typefaces = []
    for family in (*SLABS, *OTHERS):
        command = ["npm", "pack", "--silent", f"@fontsource/{family}@{VERSION}"]
        packed = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
        with tarfile.open(Path(folder, packed.stdout.strip())) as package:
            wanted = tuple(f"/{family}-latin-{weight}-normal.woff" for weight in WEIGHTS)
            for member in package:
                if member.name.endswith(wanted) and (file := package.extractfile(member)):
                    font = ImageFont.truetype(io.BytesIO(file.read()), 64)
                    for swell in (0, 0, 0, 1, 2) if family in SLABS else (0, 2):
                        typefaces.append(
                            {c: draw_character(font, c, swell) for c in "0123456789<>"}
                        )
    return typefaces


def draw_character(font: ImageFont.FreeTypeFont, char: str, swell: int) -> Image.Image:
    canvas = Image.new("L", (128, 128))
    ImageDraw.Draw(canvas).text((24, 16), char, fill=255, font=font, stroke_width=swell)
    return canvas.crop(canvas.getbbox())


def bent(shape: Image.Image, dice: random.Random) -> Image.Image:
    """A character with its parts moved a little, so that the network learns no one typeface."""
    width, height = shape.size
    xs, ys = (0, width // 2, width), (0, height // 3, 2 * height // 3, height)
    moved = {
        (x, y): (
            x + dice.uniform(-0.1, 0.1) * width * (x == xs[1]) + dice.uniform(-0.04, 0.04) * width,
            y + dice.uniform(-0.09, 0.09) * height * (0 < y < height),
        )
        for x in xs
        for y in ys
    }
    mesh = [
        ((x0, y0, x1, y1), (*moved[x0, y0], *moved[x0, y1], *moved[x1, y1], *moved[x1, y0]))
        for x0, x1 in pairwise(xs)
        for y0, y1 in pairwise(ys)
    ]
    return shape.transform(shape.size, Image.Transform.MESH, mesh)


def draw_diamond(dice: random.Random, shade: int) -> Image.Image:
    """A blank badge, on the corner of four cells that may be pale, dark, outlined or dotted."""
    canvas = Image.new("L", (CELL, CELL))
    pen, middle = ImageDraw.Draw(canvas), CELL // 2
    page = dice.choice([255, 255, 244, 18])
    own = dice.randint(130, 230)
    for x, y in (0, 0), (middle, 0), (0, middle), (middle, middle):
        fill = dice.choice([page, dice.randint(130, 246)]) if x or y else own
        pen.rectangle((x, y, x + middle, y + middle), fill)
    for line in (0, middle, CELL, middle), (middle, 0, middle, CELL):
        pen.line(line, dice.randint(30, 200), dice.randint(2, 12))
    for _ in range(dice.randint(0, 2)):
        spot = [middle + dice.choice([-1, 1]) * dice.uniform(0.24, 0.32) * CELL for _ in "xy"]
        pen.circle(spot, 0.09 * CELL, dice.randint(50, 90))
    reach = dice.uniform(0.39, 0.45) * CELL
    pen.regular_polygon((middle, middle, reach), 4, rotation=45, fill=shade)
    notch = middle - dice.uniform(0.09, 0.15) * CELL
    pen.rounded_rectangle((-20, -20, notch, notch), 0.12 * CELL, own)
    return canvas


def draw_bars(canvas: Image.Image, dice: random.Random, crossed: bool, shade: int) -> None:
    """The game draws = and ≠ as icons, not as text."""
    pen = ImageDraw.Draw(canvas)
    x, y = (CELL * (0.5 + dice.uniform(-0.015, 0.015)) for _ in "xy")
    half = dice.uniform(0.09, 0.17) * CELL
    thickness, gap = half * dice.uniform(0.28, 0.56), half * dice.uniform(0.14, 0.3)
    for top in y - gap - thickness, y + gap:
        pen.rectangle((x - half, top, x + half, top + thickness), 255)
    if crossed:
        lean, rise = half * dice.uniform(0.35, 0.95), half * dice.uniform(1.0, 1.4)
        stroke = (x - lean, y + rise, x + lean, y - rise)
        if dice.random() < 0.5:
            pen.line(stroke, shade, round(thickness * dice.uniform(1.2, 2)))
        pen.line(stroke, 255, max(2, round(thickness * dice.uniform(0.5, 1))))


def draw_text(canvas: Image.Image, dice: random.Random, text: str, faces: list[Typeface]) -> None:
    height = CELL * dice.uniform(*((0.14, 0.27) if len(text) == 3 else (0.16, 0.37)))
    stretch, gap = dice.uniform(0.85, 1.15), height * dice.uniform(0.04, 0.24)
    characters = []
    for char in text:
        shape = bent(dice.choice(faces)[char], dice)
        tall = height * (dice.uniform(0.62, 0.92) if char in "<>" else dice.uniform(0.96, 1.04))
        wide = tall * shape.width / shape.height * stretch
        characters.append(shape.resize((round(wide), round(tall)), Image.Resampling.BILINEAR))
    # Where digits are all of one width, a 1 has room around it.
    room = height * dice.choice([0, dice.uniform(0.5, 0.75)])
    widths = [max(room, shape.width) + gap for shape in characters]
    x = CELL * (0.5 + dice.uniform(-0.02, 0.02)) - sum(widths) / 2
    y = CELL * (0.5 + dice.uniform(-0.02, 0.03))
    for shape, width in zip(characters, widths, strict=True):
        top = y - shape.height / 2 + height * dice.uniform(-0.04, 0.04)
        canvas.paste(255, (round(x + (width - shape.width) / 2), round(top)), shape)
        x += width


def hide_text(canvas: Image.Image, dice: random.Random, shade: int) -> None:
    """Cover a badge's text, or most of it, so that the network learns to be unsure."""
    pen, fill = ImageDraw.Draw(canvas), dice.choice([shade, 255, dice.randrange(256)])
    if dice.random() < 0.3:
        pen.rectangle((0, dice.randint(40, 58), CELL, CELL), fill)
    else:
        pen.circle([CELL / 2 + dice.uniform(-6, 6) for _ in "xy"], dice.uniform(24, 38), fill)


def photograph(canvas: Image.Image, dice: random.Random) -> Image.Image:
    """The patch that the reader would cut, from a screenshot of some size and quality."""
    size = round(18 * 5 ** dice.random())
    method = dice.choice([Image.Resampling.LANCZOS, Image.Resampling.BILINEAR])
    small = canvas.resize((size, size), method)
    if dice.random() < 0.15:
        small = small.filter(ImageFilter.GaussianBlur(size * dice.uniform(0.005, 0.02)))
    if dice.random() < 0.5:
        small.save(saved := io.BytesIO(), "JPEG", quality=dice.randint(35, 90))
        small = Image.open(saved)
    x, y = (size * (0.5 + dice.triangular(-0.06, 0.06)) for _ in "xy")
    across, down = size * PATCH_WIDTH / 100, size * PATCH_HEIGHT / 100
    box = (x - across, y - down, x + across, y + down)
    return small.resize((PATCH_WIDTH, PATCH_HEIGHT), Image.Resampling.BILINEAR, box)


def example(dice: random.Random, faces: list[Typeface]) -> tuple[Floats, tuple[int, int, int]]:
    """A patch, and the right answers for it."""
    kind = dice.choices(BADGE_KINDS, [50, 20, 20, 5, 5])[0]
    tens, units = dice.choices(range(10), [42, 22, 10, 7, 5, 4, 4, 2, 2, 2])[0], dice.randrange(10)
    shade = dice.randint(50, 130)
    canvas = draw_diamond(dice, shade)
    if kind in ("equals", "unequal"):
        draw_bars(canvas, dice, kind == "unequal", shade)
        tens = units = NOT_ASKED
    else:
        sign = {"sum": "", "less": "<", "greater": ">"}[kind]
        draw_text(canvas, dice, f"{sign}{10 * tens + units}", faces)
    if dice.random() < 0.12:  # The line above the tray cuts the badge.
        canvas.paste(dice.choice([255, 235, 18]), (0, dice.randint(71, 90), CELL, CELL))
    answers = BADGE_KINDS.index(kind), tens, units
    if dice.random() < 0.03:
        hide_text(canvas, dice, shade)
        answers = ILLEGIBLE, ILLEGIBLE, ILLEGIBLE
    floor, white = shade + dice.uniform(-10, 14), dice.uniform(235, 275)
    patch = (np.asarray(photograph(canvas, dice)) - floor) / (white - floor)
    return patch.clip(0, 1).astype(np.float16), answers


def gradients(patches: Floats, answers: np.ndarray, weights: list[Floats]) -> list[Floats]:
    """The slope of the cross-entropy for each layer, by back-propagation."""
    values = badges.activations(patches, weights)
    outputs = values[-1].reshape(len(patches), -1)
    errors = []
    for answer, right in zip(ANSWERS, answers.T, strict=True):
        chances = np.exp(badges.log_softmax(outputs[:, answer]))
        wanted = np.eye(chances.shape[1], dtype=np.float32)[right]
        wanted[right == ILLEGIBLE] = 1 / chances.shape[1]
        errors.append((chances - wanted) * (right != NOT_ASKED)[:, None] / len(patches))
    error = np.hstack(errors).reshape(values[-1].shape)
    slopes = []
    for layer, matrix, below in reversed(list(zip(LAYERS, weights, values, strict=False))):
        height, width, stride, size = layer
        flat = error.reshape(-1, size)
        seen = badges.windows(below, height, width, stride).reshape(len(flat), -1)
        slopes.append(np.vstack([seen.T @ flat, flat.sum(axis=0)]))
        if below is not values[0]:
            _, rows, columns, _ = error.shape
            spread = (flat @ matrix[:-1].T).reshape(*error.shape[:3], height, width, -1)
            error = np.zeros_like(below)
            for y, x in np.ndindex(height, width):
                error[:, y::stride, x::stride][:, :rows, :columns] += spread[:, :, :, y, x]
            error *= below > 0
    return slopes[::-1]


def train(patches: Floats, answers: np.ndarray) -> list[Floats]:
    """Adam with weight decay, at a rate that rises quickly and then falls to nothing."""
    dice = np.random.default_rng(0)
    weights, inputs = [], 1
    for height, width, _, size in LAYERS:
        fan = height * width * inputs
        weights.append(dice.normal(0, (2 / fan) ** 0.5, (fan + 1, size)).astype(np.float32))
        inputs = size
    means, squares = ([np.zeros_like(matrix) for matrix in weights] for _ in range(2))
    order = np.concatenate([dice.permutation(len(patches)) for _ in range(PASSES)])
    batches = np.array_split(order, len(order) // BATCH)
    for step, batch in enumerate(batches, 1):
        rate = 0.004 * min(step / 300, 1 - step / len(batches))
        slopes = gradients(patches[batch].astype(np.float32), answers[batch], weights)
        for matrix, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            # The tiny term keeps an idle unit's averages from becoming denormal, which is slow.
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.01 * (slope**2 - square) + 1e-20
            matrix -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.05 * matrix)
    return weights


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        faces = fetch_typefaces(folder)
    dice = random.Random(0)
    drawn, right = zip(*(example(dice, faces) for _ in range(BADGES)), strict=True)
    weights = train(np.array(drawn), np.array(right))
    scales = np.array([np.abs(matrix).max() / 127 for matrix in weights], dtype=np.float32)
    layers = {f"layer{n}": np.round(w / scales[n]).astype(np.int8) for n, w in enumerate(weights)}
    np.savez_compressed(Path(badges.__file__).with_name("glyphs.npz"), scales=scales, **layers)


if __name__ == "__main__":
    main()
