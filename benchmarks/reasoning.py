"""Explanations, diagnoses and grades on the real puzzles.

python -m benchmarks.reasoning [explain] [diagnose] [grade]
"""

import random
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import log1p
from statistics import mean, median

import numpy as np

from benchmarks.measure import cpu_seconds, print_table, yardstick
from pips_logic.model import DIFFICULTIES, Puzzle
from pips_logic.reasoning import assess, diagnose, explain, grade, hint
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS
from pips_logic.solving import solve
from tests.support import read_archive

Archive = list[tuple[Puzzle, int]]
SLIPS = ("domino half", "target", "rule's kind")
HALVINGS = 50


def percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}%"


def explanations(archive: Archive) -> None:
    told = [(p, [step.technique for step in explain(p)]) for p, count in archive if count == 1]
    rows = []
    for level in (*DIFFICULTIES, "all"):
        group = [(p, used) for p, used in told if level in (p.difficulty, "all")]
        plain = sum(not {"trial", "search", "choice"} & set(used) for _, used in group)
        needing = [sum(name in used for _, used in group) for name in ("search", "choice")]
        pace = median(len(used) / len(p.dominoes) for p, used in group)
        share = f"{plain} ({percent(plain, len(group))})"
        rows.append((level, len(group), share, *needing, f"{pace:.2f}"))
    print_table(("level", "puzzles", "no trial", "a search", "a choice", "steps a domino"), rows)

    steps = Counter(name for _, used in told for name in used)
    print_table(
        ("technique", "steps", "puzzles"),
        ((name, n, sum(name in used for _, used in told)) for name, n in steps.most_common()),
    )
    hard = [p for p, _ in archive if p.difficulty == "hard"]
    print_times({f"{work.__name__}, hard": (work, hard) for work in (hint, grade, explain)})


def print_times(jobs: dict) -> None:
    y, rows = yardstick(), []
    for name, (work, puzzles) in jobs.items():
        times = sorted(cpu_seconds(partial(work, p)) for p in puzzles)
        picks = (median(times), times[len(times) * 95 // 100], times[-1])
        rows.append((name, *(f"{1000 * t:.0f} ms ({t / y:.1f} Y)" for t in picks)))
    print_table(("work", "median", "95%", "worst"), rows)


def with_slip(p: Puzzle, slip: str, rng: random.Random) -> Puzzle:
    """The puzzle mistyped at random. It may still have a solution, or be the same."""
    regions, dominoes = list(p.regions), [list(domino) for domino in p.dominoes]
    index = rng.randrange(len(regions))
    kind, target, cells = regions[index]
    if slip == "domino half":
        rng.choice(dominoes)[rng.randrange(2)] = rng.choice(PIPS)
    elif slip == "target" and target is not None:
        regions[index] = (kind, rng.randrange(6 * len(cells) + 1), cells)
    elif slip == "rule's kind":
        kinds = [k for k in KINDS if (k in KINDS_WITH_TARGET) == (target is not None)]
        regions[index] = (rng.choice(kinds), target, cells)
    return Puzzle(regions, dominoes)


def identity(p: Puzzle) -> object:
    return p.regions, sorted(sorted(domino) for domino in p.dominoes)


def diagnoses(archive: Archive) -> None:
    rng = random.Random(0)
    ranks: dict[str, list[int | None]] = {slip: [] for slip in SLIPS}
    mistyped = []
    for p, _ in archive:
        slip = rng.choice(SLIPS)
        tries = (with_slip(p, slip, rng) for _ in range(200))
        if typed := next((typed for typed in tries if solve(typed) is None), None):
            repairs = [identity(repair) for repair in diagnose(typed).repairs]
            ranks[slip].append(repairs.index(identity(p)) if identity(p) in repairs else None)
            mistyped.append(typed)
    ranks["all"] = [rank for slip in SLIPS for rank in ranks[slip]]
    rows = []
    for slip, found in ranks.items():
        within = (sum(r is not None and r < n for r in found) for n in (sys.maxsize, 1, 3, 5))
        rows.append((slip, len(found), *(percent(hits, len(found)) for hits in within)))
    print_table(("slip", "puzzles", "listed", "first", "in first three", "in first five"), rows)
    print_times({"diagnose": (diagnose, mistyped)})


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


PARTS = {"explain": explanations, "diagnose": diagnoses, "grade": grades}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part](read_archive())
