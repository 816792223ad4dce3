"""How many screenshots are read exactly, and how quickly.

python -m benchmarks.screenshots [real] [copies] [spoiled] [played] [painted] [--rounds N]

A round of `spoiled` puts each kind of cover on each picture once, and takes about a minute.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from statistics import median

from PIL.Image import Image

from benchmarks.measure import cpu_seconds, print_table
from pips_logic import Puzzle, solve
from pips_logic.screenshot import read
from tests.screenshot.copies import COPIES, saved, worn
from tests.screenshot.covers import COVERS, spoiled_copies
from tests.screenshot.painter import paint
from tests.screenshot.real import (
    FOLDER,
    OUTCOMES,
    Shot,
    half_played_games,
    outcome,
    shots,
    with_turned_dominoes,
)
from tests.support import read_archive

# None of these is among the typefaces that the reader learned from.
FONTS = {
    "Aileron": None,
    "DejaVu Sans": "DejaVuSans-Bold.ttf",
    "DejaVu Serif": "DejaVuSerif-Bold.ttf",
}
Case = tuple[list[str], bytes, Puzzle, list]  # The first item names the rows that it counts in.


def report(cases: Iterable[Case]) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for rows, *case in cases:
        found = outcome(*case)
        for row in rows:
            counts[row][found] += 1
    table = ([row, n.total(), *(n[each] for each in OUTCOMES)] for row, n in sorted(counts.items()))
    print_table(("pictures", "number", *OUTCOMES), table)


def share(shot: Shot) -> str:
    return "all held out" if shot.is_held_out else "all tuned on"


def painted_games(
    dice: random.Random, number: int, font: str | None
) -> Iterator[tuple[Image, Puzzle, list]]:
    """Light and dark in turn, at any stage of play."""
    for n, (puzzle, _) in enumerate(dice.sample(read_archive(), number)):
        laid = dice.choice([0, 0.3, 0.7, 1])
        placed = [at if dice.random() < laid else None for at in solve(puzzle) or ()]
        style = {"text": dice.uniform(0.27, 0.36), "dash": dice.uniform(0.025, 0.05)}
        yield paint(puzzle, placed, dark=n % 2 == 1, font=font, **style), puzzle, placed


def real(_: int) -> Iterator[Case]:
    phones = [shot for shot in shots("fresh") if shot.image().height > 2000]
    seconds = [cpu_seconds(partial(read, FOLDER / shot.name)) for shot in phones]
    print(f"{len(phones)} from phones: median {median(seconds):.2f} s, worst {max(seconds):.2f} s")
    for shot in shots("fresh", "solved"):
        yield [share(shot)], (FOLDER / shot.name).read_bytes(), shot.puzzle, shot.placed


def copies(_: int) -> Iterator[Case]:
    """Each way of copying goes to every held-out picture, and to a third of the others."""
    dice = random.Random(1)
    ways = COPIES | {
        "worn": partial(worn, dice=dice),
        "turned dominoes": lambda image: saved(with_turned_dominoes(image, dice)),
    }
    for n, shot in enumerate(shots("fresh", "solved")):
        image = shot.image()
        for m, (name, copy) in enumerate(ways.items()):
            is_possible = None in shot.placed or name != "turned dominoes"
            if is_possible and (shot.is_held_out or (n + m) % 3 == 0):
                yield [name, share(shot)], copy(image), shot.puzzle, shot.placed


def spoiled(rounds: int) -> Iterator[Case]:
    dice = random.Random(1)
    games = [(share(s), s.image(), s.puzzle, s.placed) for s in shots("fresh", "solved")]
    games += [("all half-played", *game) for game in half_played_games(dice, 2)]
    games += [("all painted", *game) for game in painted_games(dice, 14, FONTS["DejaVu Sans"])]
    for group, image, puzzle, placed in games:
        for cover, data in spoiled_copies(image, COVERS * rounds, dice):
            yield [cover.__name__.replace("_", " "), group], data, puzzle, placed


def played(_: int) -> Iterator[Case]:
    dice = random.Random(1)
    for image, puzzle, placed in half_played_games(dice, 30):
        yield ["half-played, pieced together and worn"], worn(image, dice), puzzle, placed


def painted(_: int) -> Iterator[Case]:
    dice = random.Random(1)
    for name, font in FONTS.items():
        for image, puzzle, placed in painted_games(dice, 40, font):
            yield [f"painted in {name} and worn"], worn(image, dice), puzzle, placed


if __name__ == "__main__":
    parts = {part.__name__: part for part in (real, copies, spoiled, played, painted)}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    for name in arguments.parts:
        report(parts[name](arguments.rounds))
