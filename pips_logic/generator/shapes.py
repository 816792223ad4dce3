"""Shapes for boards: symmetric patterns, letters and pictures, alone or in pairs."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import groupby, product
from math import isqrt

from pips_logic.core.grid import Cell, connected_parts, is_dark, neighbours
from pips_logic.core.matching import pair_off
from pips_logic.core.model import Position
from pips_logic.generator.seeded import SeededRandom

Shape = frozenset[Cell]
Figure = list[str]  # A small drawing, which is stretched to the size that is needed.
Family = Callable[[int, SeededRandom], Shape]  # One try at a shape of so many cells. It may miss.

# A family keeps its turn for this many tries, or the ones that seldom miss would crowd it out.
_TRIES_FOR_A_FAMILY = 150

# The images of a cell in a frame whose last row and column are `R` and `C`. There is no plain
# quarter turn, because bars repeated that way make hooked crosses.
_SYMMETRIES: dict[str, Callable[[int, int, int, int], list[Cell]]] = {
    "mirror": lambda r, c, R, C: [(r, C - c)],
    "two mirrors": lambda r, c, R, C: [(r, C - c), (R - r, c), (R - r, C - c)],
    "half turn": lambda r, c, R, C: [(R - r, C - c)],
    "star": lambda r, c, R, C: [*product((r, R - r), (c, C - c)), *product((c, C - c), (r, R - r))],
    "diagonal": lambda r, c, R, C: [(c, r)],
}
_SYMMETRY_WEIGHTS = {"mirror": 9, "two mirrors": 3, "half turn": 5, "star": 2, "diagonal": 1}


def _cut_apart(sheet: str) -> list[Figure]:
    """The drawings on a sheet, where blank lines and blank columns separate them."""
    figures = []
    for band in sheet.strip("\n").split("\n\n"):
        rows = band.split("\n")
        columns = zip(*(row.ljust(max(map(len, rows))) for row in rows), strict=True)
        for is_drawn, run in groupby(columns, key=lambda column: column[0] != " "):
            if is_drawn:
                figures.append(["".join(row) for row in zip(*run, strict=True) if row[0] != " "])
    return figures


LETTERS = _cut_apart("""
###  ##.  ##  ###  ##  ##  ####  #.#  ###  ..#  #.  #####  ###  ###  ###.  ###.  ###  ###  #.#
#.#  #.#  #.  #.#  #.  #.  #...  ###  .#.  #.#  ##  #.#.#  #.#  #.#  #.#.  #.#.  #..  .#.  ###
###  ###  ##  ###  ##  ##  #.##  #.#  ###  ###                  ###  ###.  ####  ###
#.#  #.#           #.  #.  #..#                                 #..  ..##  #..#  ..#
     ###           ##      ####                                                  ###

#.#.#  #.#  ##.  ###  ###  #.#  ###  ###  ###  ###  ##.  ###
#####  ###  .#.  ..#  ..#  ###  #..  ..#  #.#  #.#  .#.  ..#
       .#.  .##  ###  .##  ..#  ###  .##  ###  ###  ###  .##
                 #..  ..#       #.#  .#.  #.#  ..#       .#.
                 ###  ###       ###       ###  ###
""")

# First row: heart, diamond, arrow, house, tree, cup, mug, key, boat, crown, bolt.
# Second row: dog, cat, duck, giraffe, elephant, fish, rabbit, whale, llama.
# Third row: anchor, cactus, lock, robot, invader, castle, rocket, mushroom, note.
# Fourth row: chair, table, flag, steps, spectacles, face, spiral, hourglass, umbrella, ladder.
PICTURES = _cut_apart("""
##..##  ..##..  ..##..  ..##..  ..##..  ####  #####  ###....  ..#...  #.##.#  ..##
######  .####.  .####.  .####.  .####.  ####  ###.#  #.#####  ..##..  ######  .##.
.####.  ######  ######  ######  ..##..  .##.  #####  ###.#.#  ..#...  .####.  ####
..##..  .####.  ..##..  .#..#.  ######  .##.  ###..           ######          .##.
        ..##..  ..##..  .####.  ..##..  ####                  .####.          ##..

.#....  #.#...  .##...  ##...  .#####.  ..##..#  #.#..  .....##  .#...
##...#  ###..#  ###..#  .#...  #######  .######  #.#..  ####.#.  ##...
.#####  ###..#  .#####  .#...  #.####.  #####.#  ###..  ######.  .#..#
.####.  .#####  .####.  .####  #.#..#.  ..##...  .####  .####..  .####
.#..#.  .#..#.  ..#...  .####                    .####           .#..#
                        .#..#                                    .#..#

..##..  ..#..  .####.  ..##..  .#..#.  #.##.#  ..##..  .####.  .####
.####.  #.#..  .#..#.  ######  ######  ######  ..##..  ######  .#..#
..##..  #.#.#  ######  #.##.#  #.##.#  ######  .####.  ######  .#..#
#.##.#  #####  ######  .####.  ######  ##..##  .####.  ..##..  ##.##
######  ..#..  ######  .#..#.  #....#          ##..##  ..##..  ##.##
        ..#..          .#..#.

#..  ######  ####  ...##  ###.###  ######  #####  ####  .####.  #..#
#..  .#..#.  ####  ..###  #.###.#  #.##.#  ....#  .##.  ######  ####
###  .#..#.  #...  .####  ###.###  ######  ###.#  .##.  #..#.#  #..#
#.#          #...  #####           ##..##  #...#  ####  ...#..  ####
                                   .####.  #####        ..##..  #..#
""")


def random_shape(dominoes: int, rng: SeededRandom) -> Shape:
    """A shape that so many dominoes can tile."""
    size = 2 * dominoes
    families: dict[Family, int] = {
        partial(_pattern, carved=False): 25,
        partial(_pattern, carved=True): 16,
        partial(_stretched, PICTURES): 40 if dominoes > 6 else 12,
        partial(_stretched, LETTERS): 13 if dominoes < 12 else 7,
        _pair: 12 if dominoes > 5 else 3,
    }
    longest_side = 6 if dominoes < 7 else 8 if dominoes < 12 else 9 if dominoes < 17 else 11
    while True:
        family = rng.weighted(families)
        for _ in range(_TRIES_FOR_A_FAMILY):
            shape = family(size, rng)
            fits = len(shape) == size and max(map(max, shape)) < longest_side
            if fits and not _is_dull(shape) and random_tiling(shape, rng):
                # There are few small shapes, and they are not pictures of much, so they may turn.
                return _turned(shape, rng.below(4)) if dominoes < 6 else shape


def random_tiling(cells: Collection[Cell], rng: SeededRandom) -> list[Position] | None:
    """One of the shape's tilings, or None if it has none. It matches dark cells with light ones."""
    dark_cells = sorted(filter(is_dark, cells))
    if 2 * len(dark_cells) != len(cells):
        return None
    partner: dict[Cell, Cell] = {}

    def shuffled_neighbours(cell: Cell) -> list[Cell]:
        return [other for other in rng.shuffled(neighbours(cell)) if other in cells]

    if all(pair_off(dark, shuffled_neighbours, partner) for dark in rng.shuffled(dark_cells)):
        return sorted((partner[dark], dark) for dark in dark_cells)
    return None


def at_origin(cells: Iterable[Cell]) -> Shape:
    """The same shape, touching the first row and the first column."""
    cells = list(cells)
    top, left = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return frozenset((row - top, column - left) for row, column in cells)


def _is_dull(shape: Shape) -> bool:
    """A plain rectangle or a solid lump, once there are enough cells for something better."""
    height, width = _extent(shape)
    blocks = sum({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= shape for r, c in shape)
    return len(shape) > 6 and (height * width == len(shape) or 5 * blocks > 2 * len(shape))


def _pattern(size: int, rng: SeededRandom, *, carved: bool) -> Shape:
    """Bars repeated by a symmetry, and either joined together or cut out of a rectangle."""
    symmetry = rng.weighted(_SYMMETRY_WEIGHTS)
    area = size * (rng.between(115, 170) if carved else rng.between(140, 220)) // 100
    height = max(2, isqrt(area) + rng.between(-1, 1))
    width = height if symmetry in ("star", "diagonal") else -(-area // height)
    frame = set(product(range(height), range(width)))

    bars: set[Cell] = set()
    for _ in range(size):
        if len(bars) >= (len(frame) - size if carved else size):
            break
        bar = _bar(height, width, rng, short=carved)
        if carved or not bars or any(bars.intersection(neighbours(cell)) for cell in bar):
            images = (_SYMMETRIES[symmetry](*cell, height - 1, width - 1) for cell in bar)
            bars.update(bar, *images)
    cells = frame - bars if carved else bars
    if len(cells) != size or len(connected_parts(cells)) > 1:
        return frozenset()
    tips = sum(len(cells.intersection(neighbours(cell))) == 1 for cell in cells)
    # With four arms, a half turn too can make a hooked cross.
    return frozenset() if symmetry == "half turn" and tips > 2 else at_origin(cells)


def _bar(height: int, width: int, rng: SeededRandom, *, short: bool) -> list[Cell]:
    thickness = 2 if rng.chance(25) else 1
    length = rng.between(1, 3) if short else rng.between(2, max(height, width))
    down, across = rng.shuffled([thickness, length])
    down, across = min(down, height), min(across, width)
    top, left = rng.between(0, height - down), rng.between(0, width - across)
    return list(product(range(top, top + down), range(left, left + across)))


def _stretched(figures: Sequence[Figure], size: int, rng: SeededRandom) -> Shape:
    """A figure with a few rows and columns repeated, until it has at least `size` cells."""
    figure = rng.choice(figures)
    for _ in range(4 if figures is LETTERS else 2):
        if "".join(figure).count("#") < size:
            if rng.chance(50):
                figure = _taller(figure, rng)
            else:
                figure = _transposed(_taller(_transposed(figure), rng))
    cells = [(r, c) for r, row in enumerate(figure) for c, mark in enumerate(row) if mark == "#"]
    return _mirrored(cells) if figures is PICTURES and rng.chance(50) else at_origin(cells)


def _taller(figure: Figure, rng: SeededRandom) -> Figure:
    """Repeat a row, and its twin if the figure is symmetric. Thin strokes tend to stay thin."""
    longest_runs = [max(map(len, row.split("."))) for row in figure]
    chosen = rng.weighted({index: 100 // run**2 + 1 for index, run in enumerate(longest_runs)})
    repeated = {chosen, len(figure) - 1 - chosen} if figure == figure[::-1] else {chosen}
    return [row for index, row in enumerate(figure) for _ in range(1 + (index in repeated))]


def _transposed(figure: Figure) -> Figure:
    return ["".join(column) for column in zip(*figure, strict=True)]


def _pair(size: int, rng: SeededRandom) -> Shape:
    """Two parts side by side: a shape and its reflection, or two letters."""
    if size % 4 == 0 and rng.chance(50):
        first = _stretched(rng.choice([LETTERS, PICTURES]), size // 2, rng)
        second = _mirrored(first)
        if rng.chance(50):
            second = at_origin((-row, column) for row, column in second)
    else:
        first = _stretched(LETTERS, size // 2 - 1, rng)
        second = _stretched(LETTERS, size - len(first), rng)
    (height, width), (other_height, _) = _extent(first), _extent(second)
    return at_origin([*first, *((r + height - other_height, c + width + 1) for r, c in second)])


def _turned(shape: Shape, quarters: int) -> Shape:
    for _ in range(quarters):
        shape = at_origin((column, -row) for row, column in shape)
    return shape


def _mirrored(cells: Iterable[Cell]) -> Shape:
    return at_origin((row, -column) for row, column in cells)


def _extent(shape: Shape) -> tuple[int, int]:
    return max(row for row, _ in shape) + 1, max(column for _, column in shape) + 1
