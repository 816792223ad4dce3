"""Small drawings that boards are made from. `shapes` stretches them to the size that it needs."""

from itertools import groupby

Figure = list[str]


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
