"""The real screenshots, read in place, and half-played games made from them."""

import json
from typing import NamedTuple

import numpy as np
from PIL import Image

from pips_logic import Puzzle, PuzzleError
from pips_logic.screenshot import pipeline, read
from tests.support import DATA, from_level

FOLDER = DATA / "screenshots"
# No threshold of the check against the picture was set with these sources in view.
HELD_OUT = ("JonMinton/pips-solver", "tfunk1030/vibe")
OUTCOMES = (
    "exact",
    "exact, doubted",
    "wrong, doubted there",
    "wrong, doubted elsewhere",
    "wrong in silence",
    "refused",
)


class Shot(NamedTuple):
    name: str
    puzzle: Puzzle
    placed: list
    is_held_out: bool

    def image(self):
        return Image.open(FOLDER / self.name).convert("RGB")


def shots(*states):
    found = []
    for line in (FOLDER / "truth.jsonl").read_text().splitlines():
        truth = json.loads(line)
        placed = [None] * len(truth["dominoes"])
        if truth["state"] == "solved":
            placed = [(tuple(one), tuple(other)) for one, other, _ in truth["placed"]]
            truth["dominoes"] = [pips for _, _, pips in truth["placed"]]
        if truth["state"] in states:
            is_held_out = truth["source"] in HELD_OUT
            found.append(Shot(truth["file"], from_level(truth), placed, is_held_out))
    return found


def what_shows(puzzle, placed):
    """All that a picture can tell: the rules, the cells, the tray, and each laid domino."""
    top, left = (min(cell[axis] for cell in puzzle.cells) for axis in (0, 1))

    def moved(cells):
        return [(row - top, column - left) for row, column in cells]

    ruled = {(k, t, *sorted(moved(cells))) for k, t, cells in puzzle.regions if k != "empty"}
    dominoes = list(zip(puzzle.dominoes, placed, strict=True))
    tray = sorted(sorted(pips) for pips, position in dominoes if not position)
    laid = sorted(sorted(zip(moved(at), pips, strict=True)) for pips, at in dominoes if at)
    return ruled, moved(puzzle.cells), tray, laid


def is_exact(reading, puzzle, placed):
    return what_shows(reading.puzzle, reading.placed) == what_shows(puzzle, placed)


def is_doubted_where_wrong(reading, puzzle, placed):
    """Whether each difference from the truth has a doubt at its place, or one cell away."""
    (rules, cells, tray, laid), truth = (
        what_shows(reading.puzzle, reading.placed),
        what_shows(puzzle, placed),
    )
    doubted = [cell for doubt in reading.doubts for cell in doubt.cells]
    if cells != truth[1]:  # The two are not numbered alike.
        return bool(doubted)
    near = {(r + y, c + x) for r, c in doubted for y in (-1, 0, 1) for x in (-1, 0, 1)}
    wrong = [region[2:] for region in rules ^ truth[0]]
    wrong += [dict(domino) for domino in laid if domino not in truth[3]]
    is_tray_doubted = any(doubt.dominoes or "tray" in doubt.message for doubt in reading.doubts)
    return all(near.intersection(part) for part in wrong) and (tray == truth[2] or is_tray_doubted)


def outcome(data, puzzle, placed):
    """One of OUTCOMES."""
    try:
        reading = read(data)
    except PuzzleError:
        return "refused"
    if is_exact(reading, puzzle, placed):
        return "exact, doubted" if reading.doubts else "exact"
    if not reading.doubts:
        return "wrong in silence"
    is_there = is_doubted_where_wrong(reading, puzzle, placed)
    return "wrong, doubted there" if is_there else "wrong, doubted elsewhere"


def half_played_games(dice, each):
    """Pictures, with their puzzles and positions, of each game that is there unplayed and solved.

    Some dominoes are copied from the solved picture to the other, and wiped from its tray.
    """
    for solved in shots("solved"):
        fresh = next(
            shot for shot in shots("fresh") if shot.puzzle.regions == solved.puzzle.regions
        )
        before, after = _layout(fresh.image()), _layout(solved.image())
        source = solved.image()
        for _ in range(each):
            image, total = fresh.image(), len(solved.placed)
            chosen = dice.sample(range(total), dice.randrange(1, total))
            tray = list(zip(map(sorted, fresh.puzzle.dominoes), before.tray, strict=True))
            for n in chosen:
                first, last = sorted(solved.placed[n])
                target = [round(edge) for edge in _span(before.lattice, first, last)]
                size = target[2] - target[0], target[3] - target[1]
                piece = source.resize(
                    size, Image.Resampling.LANCZOS, _span(after.lattice, first, last)
                )
                image.paste(piece, target)
                pips = sorted(solved.puzzle.dominoes[n])
                face = tray.pop([entry[0] for entry in tray].index(pips))[1].face
                slot = [round(edge) for edge in face.grown(0.06 * face.width)]
                image.paste(image.getpixel((2, slot[1])), slot)
            placed = [at if n in chosen else None for n, at in enumerate(solved.placed)]
            yield image, solved.puzzle, placed


def _layout(image):
    pipeline.read_picture(seen := pipeline.Seen(np.asarray(image)))
    return seen


def _span(lattice, first, last):
    return (*lattice.box(first, 0.01)[:2], *lattice.box(last, 0.01)[2:])


def with_turned_dominoes(image, dice):
    """One or two of the tray's dominoes are turned where they lie, and may overlap others."""
    faces = [domino.face for domino in _layout(image).tray]
    boxes = [[round(edge) for edge in face.grown(0.02 * face.width)] for face in faces]
    # The shadow and the outline below it are no part of the face.
    boxes = [(x0, y0, x1, y0 + round(0.515 * (x1 - x0))) for x0, y0, x1, _ in boxes]
    page = Image.new("RGB", (image.width, image.height + round(faces[0].width / 2)))
    paper = image.getpixel((max(0, boxes[0][0] - 3), boxes[0][1]))
    page.paste(paper, (0, 0, *page.size))
    page.paste(image)
    chosen = dice.sample(boxes, min(len(boxes), dice.randint(1, 2)))
    for box in chosen:
        page.paste(paper, box)
    for x0, y0, x1, y1 in chosen:
        piece = image.crop((x0, y0, x1, y1)).rotate(dice.choice([90, 270]), expand=True)
        page.paste(piece, ((x0 + x1 - piece.width) // 2, (y0 + y1 - piece.height) // 2))
    return page
