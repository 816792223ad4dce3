"""Draw any puzzle and position in the manner of the game, as a phone would show it.

Its typeface, Pillow's own, is not among those that the reader was trained on.
`python -m tests.screenshot.painter` draws examples/screenshot.png again.
"""

from itertools import count, cycle

from PIL import Image, ImageDraw, ImageFont

from pips_logic.core.grid import neighbours
from pips_logic.rules import rule_symbol
from tests.support import ROOT, SAMPLE, SAMPLE_SOLUTION

WIDTH, HEIGHT = 1200, 2400
# For each hue: the badge, the tint and the dashes.
HUES = [
    ((140, 82, 200), (120, 66, 172), (118, 62, 168)),
    ((212, 36, 122), (226, 62, 122), (216, 32, 80)),
    ((30, 128, 146), (30, 160, 176), (22, 102, 112)),
    ((200, 90, 28), (240, 160, 24), (196, 82, 22)),
    ((28, 62, 116), (18, 60, 110), (14, 50, 108)),
    ((88, 118, 24), (88, 116, 20), (78, 104, 16)),
]
EXAMPLE = ROOT / "examples" / "screenshot.png"
EXAMPLE_PLACED = (SAMPLE_SOLUTION[0], None, None, None, None, SAMPLE_SOLUTION[5])
SPOTS = ["", "4", "08", "048", "0268", "02468", "012678"]
INK, FACE, SHADOW = (68, 68, 68), (246, 246, 246), (172, 172, 172)


def paint(puzzle, placed=None, *, dark=False, hues=6, text=0.3, dash=0.03, upright=(), font=None):
    """`text` and `dash` are sizes, in cells. `upright` lists the tray's turned dominoes.

    `font` names a font file for the badges.
    """
    placed = placed or [None] * len(puzzle.dominoes)
    image = Image.new("RGB", (WIDTH, HEIGHT), (18, 18, 18) if dark else "white")
    pen = ImageDraw.Draw(image, "RGBA")
    words = "Lay every domino so that each rule holds."
    pen.text((WIDTH / 2, 120), words, "white" if dark else "black", anchor="mm", font_size=44)
    tray_top = _paint_tray(pen, puzzle, placed, dark, upright)

    rows, columns = (max(cell[axis] for cell in puzzle.cells) + 1 for axis in (0, 1))
    side = min(180, WIDTH / (columns + 1), (tray_top - 220) / (rows + 1))
    left, top = (WIDTH - columns * side) / 2, (tray_top + 160 - rows * side) / 2

    def box(cell, inset=0.0, last=None):
        (r0, c0), (r1, c1) = cell, last or cell
        near, far = inset * side, (1 - inset) * side
        x0, y0, x1, y1 = left + c0 * side, top + r0 * side, left + c1 * side, top + r1 * side
        return x0 + near, y0 + near, x1 + far, y1 + far

    rim, bare = ((166, 147, 138), (181, 161, 152)) if dark else ((218, 192, 184), (224, 203, 197))
    for inset, fill in (-0.06, rim), (0.06, bare):
        for cell in puzzle.cells:
            pen.rounded_rectangle(box(cell, inset), 0.12 * side, fill)
    for domino, position in zip(puzzle.dominoes, placed, strict=True):
        if position:
            pips = domino if position[0] < position[1] else domino[::-1]
            _paint_domino(pen, box(min(position), 0.005, max(position)), pips, (24, 24, 24))
    ruled = list(zip(*_coloured(puzzle, hues), strict=True))
    for region, (_, tint, dashes) in ruled:
        _paint_region(pen, region.cells, box, tint, dashes, dash)
    for region, (colour, _, _) in ruled:
        _paint_badge(image, box(max(region.cells))[2:], side, region, colour, text, font)
    return image


def _coloured(puzzle, hues):
    """The ruled regions and their hues. Neighbours differ while there are hues enough."""
    ruled = [region for region in puzzle.regions if region.kind != "empty"]
    hue_of, supply = {}, cycle(HUES[:hues])
    for region in ruled:
        taken = {hue_of.get(other) for cell in region.cells for other in neighbours(cell)}
        hue = next(hue for n, hue in zip(count(1), supply) if hue not in taken or n > hues)
        hue_of.update(dict.fromkeys(region.cells, hue))
    return ruled, [hue_of[region.cells[0]] for region in ruled]


def _paint_region(pen, cells, box, tint, colour, dash):
    for cell in cells:
        is_open = [other not in cells for other in neighbours(cell)]
        outer, inner = box(cell), box(cell, 0.005 + dash / 2)
        y0, x0, x1, y1 = (
            round((inner if edge_is_open else outer)[n])
            for edge_is_open, n in zip(is_open, (1, 0, 2, 3), strict=True)
        )
        pen.rectangle((x0, y0, x1 - 1, y1 - 1), (*tint, 77))
        edges = (x0, y0, x1, y0), (x0, y0, x0, y1), (x1, y0, x1, y1), (x0, y1, x1, y1)
        for edge_is_open, (xa, ya, xb, yb) in zip(is_open, edges, strict=True):
            for n in range(6) if edge_is_open else ():
                ends = [
                    (xa + (xb - xa) * t / 6, ya + (yb - ya) * t / 6) for t in (n + 0.2, n + 0.7)
                ]
                pen.line(ends, colour, round(dash * (outer[2] - outer[0])))


def _paint_badge(image, centre, side, region, colour, text, font):
    size = round(side)
    shape = Image.new("L", (size, size))
    ImageDraw.Draw(shape).rounded_rectangle([f * size for f in (0.19, 0.19, 0.81, 0.81)], 9, 255)
    shape = shape.rotate(45, Image.Resampling.BILINEAR)
    ImageDraw.Draw(shape).rounded_rectangle((-size, -size, 0.39 * size, 0.39 * size), size / 8, 0)
    x, y = centre[0], centre[1] + 0.015 * side
    image.paste(colour, (round(x - size / 2), round(y - size / 2)), shape)
    pen = ImageDraw.Draw(image)
    if region.target is not None:
        symbol = rule_symbol(region.kind, region.target)
        size = side * text * (0.8 if len(symbol) > 2 else 1)
        face = ImageFont.truetype(font, size) if font else ImageFont.load_default(size)
        pen.text((x, y), symbol, "white", face, "mm", stroke_width=0 if font else size / 30)
        return
    for row in y - 0.06 * side, y + 0.06 * side:
        pen.line((x - 0.14 * side, row, x + 0.14 * side, row), "white", round(0.065 * side))
    if region.kind == "unequal":
        stroke = (x - 0.1 * side, y + 0.17 * side, x + 0.1 * side, y - 0.17 * side)
        pen.line(stroke, "white", round(0.045 * side))


def _paint_tray(pen, puzzle, placed, dark, upright):
    """Returns the height of the line above the tray."""
    across = 4 if len(puzzle.dominoes) <= 16 else 5
    rows = -(-len(puzzle.dominoes) // across)
    length, pitch = 196, 226 if upright else 124
    top = HEIGHT - rows * pitch - 140
    pen.line((0, top, WIDTH, top), (60, 60, 60) if dark else (222, 222, 222), 3)
    for n, domino in enumerate(puzzle.dominoes):
        row, column = divmod(n, across)
        in_row = min(across, len(puzzle.dominoes) - row * across)
        x, y = WIDTH / 2 + (column - (in_row - 1) / 2) * 224, top + 60 + (row + 0.5) * pitch
        wide, tall = (0.255 * length, 0.5 * length)[:: 1 if n in upright else -1]
        box = x - wide, y - tall, x + wide, y + tall
        if placed[n]:
            pen.rounded_rectangle(box, 16, (44, 44, 44) if dark else (232, 232, 232))
        else:
            _paint_domino(pen, box, domino, INK)
    return top


def _paint_domino(pen, box, pips, outline):
    x0, y0, x1, y1 = box
    is_upright = y1 - y0 > x1 - x0
    half = max(x1 - x0, y1 - y0) / 2
    line = round(0.033 * half)
    pen.rounded_rectangle(box, 0.15 * half, SHADOW, outline, line)
    face = x0 + line, y0 + line, x1 - line, y1 - line - 0.06 * half
    pen.rounded_rectangle(face, 0.12 * half, FACE)
    x, y = (x0 + x1) / 2, (y0 + y1) / 2 - 0.015 * half
    across, down = (0.36 * half, 0) if is_upright else (0, 0.36 * half)
    pen.line((x - across, y - down, x + across, y + down), (222, 216, 216), max(1, line * 2 // 3))
    for shift, number in zip((-0.485, 0.485), pips, strict=True):
        for spot in SPOTS[number]:
            row, column = divmod(int(spot), 3)
            squeeze = 0.2 if number == 6 else 0.21
            along, aside = shift + (column - 1) * 0.215, (row - 1) * squeeze
            dx, dy = (-aside, along) if is_upright else (along, aside)
            pen.circle((x + dx * half, y + dy * half), 0.09 * half, INK)


if __name__ == "__main__":
    paint(SAMPLE, EXAMPLE_PLACED).reduce(2).quantize(128).save(EXAMPLE, optimize=True)
