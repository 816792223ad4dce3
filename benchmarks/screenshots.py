"""How many screenshots are read exactly, and how quickly.

python -m benchmarks.screenshots [real] [copies] [spoiled] [played] [painted]
"""

import random
import sys
from collections import Counter
from collections.abc import Iterable
from functools import partial
from statistics import median

from benchmarks.measure import cpu_seconds, print_table
from pips_logic import Puzzle, PuzzleError, solve
from pips_logic.screenshot import read
from tests.screenshot.copies import COPIES, covered, cut, worn
from tests.screenshot.painter import paint
from tests.screenshot.real import FOLDER, half_played_games, is_exact, shots
from tests.support import read_archive

OUTCOMES = ("exact", "exact, with doubts", "wrong, with doubts", "wrong in silence", "refused")
HEADER = ("pictures", "number", *OUTCOMES)
# None of these is among the typefaces that the reader learned from.
FONTS = {
    "Aileron": None,
    "DejaVu Sans": "DejaVuSans-Bold.ttf",
    "DejaVu Serif": "DejaVuSerif-Bold.ttf",
}
Case = tuple[bytes, Puzzle, list]


def outcome(data: bytes, puzzle: Puzzle, placed: list) -> str:
    try:
        reading = read(data)
    except PuzzleError:
        return "refused"
    if is_exact(reading, puzzle, placed):
        return "exact, with doubts" if reading.doubts else "exact"
    return "wrong, with doubts" if reading.doubts else "wrong in silence"


def row(name: str, cases: Iterable[Case]) -> list[object]:
    counts = Counter(outcome(*case) for case in cases)
    return [name, counts.total(), *(counts[each] for each in OUTCOMES)]


def real() -> None:
    rows = (
        row(name, (((FOLDER / s.name).read_bytes(), s.puzzle, s.placed) for s in shots(state)))
        for name, state in (("unplayed", "fresh"), ("solved", "solved"))
    )
    print_table(HEADER, rows)
    phones = [shot for shot in shots("fresh") if shot.image().height > 2000]
    seconds = [cpu_seconds(partial(read, FOLDER / shot.name)) for shot in phones]
    print(
        f"{len(phones)} from phones: median {median(seconds):.2f} s, worst {max(seconds):.2f} s\n"
    )


def copies() -> None:
    originals = shots("fresh", "solved")
    rows = (
        row(
            name, ((copy(shot.image()), shot.puzzle, shot.placed) for shot in originals[n % 2 :: 2])
        )
        for n, (name, copy) in enumerate(COPIES.items())
    )
    print_table(HEADER, rows)


def spoiled() -> None:
    dice = random.Random(1)
    originals = [(shot, read(FOLDER / shot.name).puzzle_box) for shot in shots("fresh", "solved")]
    ways = {
        "worn": lambda image, _: worn(image, dice),
        "cut": partial(cut, dice=dice),
        "covered": partial(covered, dice=dice),
    }
    rows = (
        row(name, ((spoil(s.image(), area), s.puzzle, s.placed) for s, area in originals * 2))
        for name, spoil in ways.items()
    )
    print_table(HEADER, rows)


def played() -> None:
    dice = random.Random(1)
    cases = ((worn(image, dice), *game) for image, *game in half_played_games(dice, 30))
    print_table(HEADER, [row("half-played, pieced together and worn", cases)])


def painted() -> None:
    dice, archive = random.Random(1), read_archive()

    def case(puzzle: Puzzle, font: str | None) -> Case:
        share = dice.choice([0, 0.3, 0.7, 1])
        placed = [at if dice.random() < share else None for at in solve(puzzle) or ()]
        style = {"text": dice.uniform(0.27, 0.36), "dash": dice.uniform(0.025, 0.05)}
        image = paint(puzzle, placed, dark=dice.random() < 0.5, font=font, **style)
        return worn(image, dice), puzzle, placed

    rows = (
        row(f"painted in {name} and worn", (case(p, font) for p, _ in dice.sample(archive, 60)))
        for name, font in FONTS.items()
    )
    print_table(HEADER, rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (real, copies, spoiled, played, painted)}
    for name in sys.argv[1:] or parts:
        parts[name]()
