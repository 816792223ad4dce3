"""What phones and fingers put on a screenshot, in any colour, opacity, size and place.

Each takes a picture, the box in pixels over which to put it, the side of a cell and a `Random`.
"""

import colorsys
import math

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from pips_logic.screenshot import read
from tests.screenshot.copies import saved, scaled


def any_colour(dice):
    """Half are white, black or grey, as most of a phone's own furniture is."""
    if dice.random() < 0.5:
        return (dice.choice([0, 255, dice.randrange(256), dice.randrange(256)]),) * 3
    rgb = colorsys.hsv_to_rgb(dice.random(), dice.uniform(0.1, 1), dice.uniform(0.4, 1))
    return tuple(round(255 * level) for level in rgb)


def any_paint(dice):
    return (*any_colour(dice), dice.choice([255, dice.randint(60, 255)]))


def any_place(area, dice):
    return dice.uniform(area[0], area[2]), dice.uniform(area[1], area[3])


def button(image, area, cell, dice):
    (x, y), half = any_place(area, dice), cell * dice.uniform(0.15, 0.75)
    pen = ImageDraw.Draw(image := image.copy(), "RGBA")
    box = x - half, y - half, x + half, y + half
    pen.rounded_rectangle(box, half * dice.choice([0.2, 0.45, 0.95]), any_paint(dice))
    for share in dice.choice([(), (0.7, 0.6, 0.48)]):
        pen.circle((x, y), half * share, (255, 255, 255, 110))
    return image


def banner(image, area, cell, dice):
    """A notification or a toast, with words, and frosted or not."""
    (_, y), half = any_place(area, dice), cell * dice.uniform(0.2, 0.8)
    left = image.width * dice.choice([0, 0.03, 0.25])
    image = _panel(image, (left, y - half, image.width - left, y + half), half / 2, dice)
    words = "Sam: 12 minutes late, = 3 stops"
    pen = ImageDraw.Draw(image)
    pen.text((image.width / 2, y), words, any_colour(dice), anchor="mm", font_size=half / 2 + 4)
    return image


def volume_bar(image, area, cell, dice):
    (x, y), wide = any_place(area, dice), cell * dice.uniform(0.04, 0.45)
    x, tall = dice.choice([x, area[0] + wide, area[2] - wide]), cell * dice.uniform(0.8, 2)
    image = _panel(image, (x - wide, y - tall, x + wide, y + tall), 0.8 * wide, dice)
    level = x - wide, y + dice.uniform(-0.8, 0.5) * tall, x + wide, y + tall
    ImageDraw.Draw(image).rounded_rectangle(level, 0.8 * wide, "white")
    return image


def thumbnail(image, area, cell, dice):
    """The last screenshot, in a frame. A phone puts it at the bottom left."""
    small = image.reduce(dice.randint(4, 7))
    x, y = dice.choice([any_place(area, dice), (cell / 4, image.height - small.height - cell / 4)])
    box = x - 4, y - 4, x + small.width + 4, y + small.height + 4
    ImageDraw.Draw(image := image.copy()).rounded_rectangle(box, 6, any_colour(dice))
    image.paste(small, (round(x), round(y)))
    return image


def pen_mark(image, area, cell, dice):
    """A stroke, a scribble, a ring, a dot or a digit, from a fine pen or a highlighter."""
    (x, y), reach = any_place(area, dice), cell * dice.uniform(0.2, 1)
    width = max(1, round(cell * dice.choice([0.03, 0.06, 0.1, 0.2, 0.4])))
    pen = ImageDraw.Draw(mask := Image.new("L", image.size))
    match dice.randrange(5):
        case 0:
            angle = dice.choice([0, math.pi / 2, dice.uniform(0, math.pi)])
            dx, dy = reach * math.cos(angle), reach * math.sin(angle)
            pen.line((x - dx, y - dy, x + dx, y + dy), 255, width)
        case 1:
            box = x - reach, y - reach, x + reach, y + reach
            pen.line([any_place(box, dice) for _ in range(6)], 255, width, "curve")
        case 2:
            pen.circle((x, y), reach, None, 255, width)
        case 3:
            pen.circle((x, y), reach / 4, 255)
        case 4:
            pen.text((x, y), str(dice.randrange(7)), 255, anchor="mm", font_size=reach + 4)
    *colour, opacity = any_paint(dice)
    (image := image.copy()).paste(tuple(colour), mask=mask.point(lambda n: n * opacity // 255))
    return image


def pointer_or_home_bar(image, area, cell, dice):
    (x, y), size = any_place(area, dice), cell * dice.uniform(0.2, 0.5)
    pen = ImageDraw.Draw(image := image.copy())
    fill, edge = dice.sample(["black", "white"], 2)
    if dice.random() < 0.5:
        pen.polygon([x, y, x, y + size, x + 0.7 * size, y + 0.7 * size], fill, edge)
    else:
        pen.line((x - 4 * size, y, x + 4 * size, y), fill, math.ceil(size / 4))
    return image


def crop(image, area, cell, dice):
    """One side or two are cut into the box, often by whole cells."""
    box = [0, 0, *image.size]
    for side in dice.sample(range(4), dice.choice([1, 1, 2])):
        depth = dice.choice([dice.uniform(-0.3, 1.5), dice.choice([0, 1]) + dice.gauss(0, 0.05)])
        box[side] = area[side] + depth * cell * (1 if side < 2 else -1)
    left, top, right, bottom = map(round, box)
    return image.crop((max(0, left), max(0, top), *map(min, (right, bottom), image.size)))


def _panel(image, box, radius, dice):
    ImageDraw.Draw(mask := Image.new("L", image.size)).rounded_rectangle(box, radius, 255)
    panel = image.filter(ImageFilter.BoxBlur(12)) if dice.random() < 0.5 else image.copy()
    ImageDraw.Draw(panel, "RGBA").rectangle(box, any_paint(dice))
    return Image.composite(panel, image, mask)


COVERS = (button, banner, volume_bar, thumbnail, pen_mark, pointer_or_home_bar, crop)


def spoiled_copies(image, covers, dice, cell=60):
    """Each cover with a file's bytes. A cell is shrunk to `cell` pixels, and a third are JPEGs."""
    clean = read(saved(image))
    columns = 1 + max(column for _, column in clean.puzzle.cells)
    share = (clean.board_box[2] - clean.board_box[0]) / columns
    image = scaled(image, round(min(image.width, cell / share)))
    board, whole = (np.multiply(box, image.size * 2) for box in (clean.board_box, clean.puzzle_box))
    tray = (whole[0], (whole[3] + board[3]) / 2, whole[2], whole[3])
    for cover in covers:
        elsewhere = board if None not in clean.placed else whole if cover is crop else tray
        copy = cover(image, dice.choice([board, board, elsewhere]), share * image.width, dice)
        is_lossy = dice.random() < 0.3
        yield cover, saved(copy, "JPEG", quality=dice.randint(50, 90)) if is_lossy else saved(copy)
