"""The length and speed of explanations, and how well grades agree with the real labels.

python -m benchmarks.reasoning [explain] [grade]
"""

import gc
import random
import sys
import time
from collections.abc import Sequence
from functools import partial
from itertools import islice
from math import log1p
from statistics import mean, median, quantiles
from typing import NamedTuple

import numpy as np

from benchmarks.measure import cpu_seconds, print_table, yardstick
from pips_logic import count, generate, load, solutions, solve
from pips_logic.core.model import DIFFICULTIES, Puzzle
from pips_logic.reasoning import Step, assess, explain, grade, hint
from pips_logic.rules import PIPS
from tests.reasoning.support import (
    assert_true,
    chooses_early,
    every_step,
    followed,
    longest_wait,
    words,
)
from tests.support import DATA, read_archive

Archive = list[tuple[Puzzle, int]]
HALVINGS = 50
MOST_LISTED = 20_000  # Solutions. The steps of a puzzle that has more are not checked.


class Told(NamedTuple):
    puzzle: Puzzle
    steps: list[Step]
    seconds: float
    solutions: list  # All of them or, if they are too many, none.


def percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}%"


def redealt(p: Puzzle, rng: random.Random) -> Puzzle | None:
    """A real board with other pips in three regions and one solution, if 60 tries find one."""
    solution = solve(p)
    for _ in range(60):
        pips = p.pips_shown(solution)
        for kind, _, cells in rng.sample(p.regions, 3):
            changed = cells if kind == "equals" else [rng.choice(cells)]
            pips |= dict.fromkeys(changed, rng.choice(PIPS))
        regions = [(k, sum(map(pips.get, c)) if k == "sum" else t, c) for k, t, c in p.regions]
        tray = [(pips[first], pips[second]) for first, second in solution]
        if pips != p.pips_shown(solution) and count(other := Puzzle(regions, tray), limit=2) == 1:
            return other
    return None


def puzzle_sets(archive: Archive) -> dict[str, list[Puzzle]]:
    hard, rng = [p for p, _ in archive if p.difficulty == "hard"], random.Random(1)
    tuned = sorted({p.date for p in hard})[::2]
    return {
        "2025, easy and medium": [p for p, _ in archive if p.difficulty != "hard"],
        "2025, hard, tuned on": [p for p in hard if p.date in tuned],
        "2025, hard, held out": [p for p in hard if p.date not in tuned],
        "2026": [p for day in sorted((DATA / "nyt-2026").glob("*.json")) for p in load(day)],
        "redealt": list(filter(None, (redealt(p, rng) for p in hard))),
        "generated, hard": [generate("hard", seed=seed) for seed in range(20)],
        "tight": load(DATA / "stubborn" / "tight.jsonl"),
    }


def checked(p: Puzzle) -> Told:
    gc.freeze()  # Or the collector's walks through the solutions kept so far would be timed too.
    start = time.process_time()
    steps = explain(p)
    seconds = time.process_time() - start
    found = list(islice(solutions(p), MOST_LISTED + 1))
    if len(found) > MOST_LISTED:
        return Told(p, steps, seconds, [])
    assert_true(p, steps, found)
    return Told(p, steps, seconds, found)


def summary(group: list[Told]) -> tuple[object, ...]:
    lengths = [list(map(words, every_step(told.steps))) for told in group]
    used = [{step.technique for step in told.steps} for told in group if len(told.solutions) == 1]
    several = [told for told in group if len(told.solutions) > 1]
    early = sum(chooses_early(p, steps, found) for p, steps, _, found in several)
    waits = [longest_wait(told.steps) for told in group]
    return (
        len(group),
        f"{median(map(sum, lengths)):.0f}",
        max(map(sum, lengths)),
        max(map(max, lengths)),
        f"{median(waits):.0f}",
        f"{quantiles(waits, n=10)[-1]:.0f}",
        f"{sum(not {'trial', 'search'} & names for names in used)} of {len(used)}",
        sum(any(step.technique == "search" for step in told.steps) for told in group),
        f"{early} of {len(several)}",
        f"{median(told.seconds for told in group):.2f} s",
        f"{max(told.seconds for told in group):.2f} s",
    )


def explanations(archive: Archive) -> None:
    sets = {name: list(map(checked, group)) for name, group in puzzle_sets(archive).items()}
    lengths = "median words", "most words", "longest step", "median wait", "90% wait"
    means = "no trial", "a search", "early choice"
    header = ("set", "puzzles", *lengths, *means, "median time", "worst time")
    print_table(header, ((name, *summary(group)) for name, group in sets.items()))
    unchecked = sum(not told.solutions for group in sets.values() for told in group)
    print(f"No step is false. {unchecked} puzzles have too many solutions to check.\n")

    hard = sets["2025, hard, tuned on"] + sets["2025, hard, held out"]
    hinted = sum(words(step) for told in hard for step in every_step(followed(told.puzzle)))
    explained = sum(words(step) for told in hard for step in every_step(told.steps))
    print(f"Following hints takes {hinted / explained:.2f} times the explanation's words.\n")
    y, rows = yardstick(), []
    for work in (hint, grade):
        times = [cpu_seconds(partial(work, told.puzzle)) for told in hard]
        picks = (f"{1000 * t:.0f} ms ({t / y:.1f} Y)" for t in (median(times), max(times)))
        rows.append((work.__name__, *picks))
    print_table(("2025, hard", "median", "worst"), rows)


def fit(features: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Logistic regression by Newton's method: a weight for each feature, then two thresholds."""
    at_least = np.repeat(np.eye(2), len(levels), axis=0)
    inputs = np.hstack([np.vstack([features, features]), -at_least])
    truth = np.concatenate([levels >= 1, levels >= 2])
    model = np.zeros(inputs.shape[1])
    for _ in range(12):
        chance = 1 / (1 + np.exp(-inputs @ model))
        curvature = (inputs.T * chance * (1 - chance)) @ inputs
        model -= np.linalg.solve(curvature, inputs.T @ (chance - truth))
    return model / model[0]


def agreement(features: np.ndarray, levels: np.ndarray, fitted: Sequence[bool]) -> float:
    """The share of the other puzzles that a model of those `fitted` grades as they are labelled."""
    seen = np.array(fitted)
    model = fit(features[seen], levels[seen])
    scores = features[~seen] @ model[:-2]
    return float(np.mean(np.searchsorted(model[-2:], scores) == levels[~seen]))


def grades(archive: Archive) -> None:
    puzzles = [p for p, _ in archive]
    needs = [assess(p) for p in puzzles]
    levels = np.array([DIFFICULTIES.index(p.difficulty) for p in puzzles])
    both = np.array([(log1p(need.dominoes), log1p(need.guesswork)) for need in needs])
    days = sorted({p.date for p in puzzles})
    rng = random.Random(0)
    halves = [days[::2], *(rng.sample(days, len(days) // 2) for _ in range(HALVINGS))]
    alternate, *shuffled = ([p.date in half for p in puzzles] for half in halves)
    rows = []
    for name, features in (("size alone", both[:, :1]), ("size and guesswork", both)):
        average = mean(agreement(features, levels, half) for half in shuffled)
        rows.append((name, percent(agreement(features, levels, alternate), 1), percent(average, 1)))
    print_table(("grade from", "every other day", f"mean of {HALVINGS} random halvings"), rows)

    _, weight, medium, hard = fit(both[alternate], levels[alternate])
    print(f"Fitted on every other day: weight {weight:.3f}, medium {medium:.3f}, hard {hard:.3f}")
    held_out = [grade(p) == p.difficulty for p in puzzles if p.date not in halves[0]]
    print(f"`grade` agrees on {percent(sum(held_out), len(held_out))} of the other days' puzzles")


PARTS = {"explain": explanations, "grade": grades}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part](read_archive())
