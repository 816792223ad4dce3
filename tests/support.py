"""What tests share: a sample puzzle, the real archive and a brute-force solver."""

import csv
import json
import os
import shutil
from pathlib import Path

import pytest

from pips_logic import Puzzle
from pips_logic.rules import holds

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("PIPS_TEST_DATA", ROOT.parent / "shared" / "data")).resolve()

SAMPLE = Puzzle(
    [
        ("less", 3, [(0, 0), (1, 0)]),
        ("equals", None, [(0, 1), (0, 2), (1, 2)]),
        ("empty", None, [(0, 3)]),
        ("unequal", None, [(1, 3), (2, 3)]),
        ("sum", 4, [(2, 0)]),
        ("greater", 8, [(2, 1), (2, 2)]),
        ("sum", 0, [(3, 1)]),
    ],
    [(0, 4), (2, 4), (0, 1), (1, 1), (2, 3), (5, 2)],
    labels=list("AB*DCEF"),
)
SAMPLE_SOLUTION = (
    ((3, 1), (2, 1)),
    ((1, 0), (2, 0)),
    ((0, 0), (0, 1)),
    ((0, 2), (1, 2)),
    ((0, 3), (1, 3)),
    ((2, 2), (2, 3)),
)


def require(available, reason):
    """Skip where something outside the project is missing, except in CI."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def copy_uncompiled(folder):
    """Python started in `folder` then runs the search in its plain form."""
    sources_only = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for package in ("pips_logic", "tests", "benchmarks"):
        shutil.copytree(ROOT / package, folder / package, ignore=sources_only)


def from_level(level, date=None, difficulty=None):
    regions = [(r["type"], r.get("target"), r["indices"]) for r in level["regions"]]
    return Puzzle(regions, level["dominoes"], level.get("solution"), date, difficulty)


def read_archive():
    with open(DATA / "nyt-counts.tsv", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    archive = []
    for row in rows:
        day = json.loads((DATA / "nyt" / f"{row['date']}.json").read_text())
        puzzle = from_level(day[row["difficulty"]], row["date"], row["difficulty"])
        archive.append((puzzle, int(row["solutions"])))
    return archive


def read_large(size):
    lines = (DATA / "large" / f"{size}-dominoes.jsonl").read_text().splitlines()
    return [from_level(json.loads(line)) for line in lines]


def essence(puzzle, placement):
    """What two placements share exactly when they are the same solution."""
    return frozenset(
        frozenset(zip(position, domino, strict=True))
        for domino, position in zip(puzzle.dominoes, placement, strict=True)
    )


def brute_force(puzzle):
    """Every valid placement, turned doubles and swapped twins included. For tiny boards."""

    def placements(free, left):
        if not left:
            yield {}
            return
        row, column = cell = min(free)
        for other in {(row, column + 1), (row + 1, column)} & free:
            for index in left:
                for rest in placements(free - {cell, other}, left - {index}):
                    yield {index: (cell, other), **rest}
                    yield {index: (other, cell), **rest}

    found = []
    for chosen in placements(set(puzzle.cells), set(range(len(puzzle.dominoes)))):
        placement = tuple(chosen[index] for index in sorted(chosen))
        pips = puzzle.pips_shown(placement)
        if all(holds(k, t, [pips[cell] for cell in cells]) for k, t, cells in puzzle.regions):
            found.append(placement)
    return found
