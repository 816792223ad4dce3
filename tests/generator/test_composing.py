import os
import subprocess
import sys
from collections import Counter
from itertools import islice, product

import pytest

from pips_logic import PuzzleError, check, explain, generate, grade, solutions
from pips_logic.core.grid import connected_parts
from pips_logic.core.model import DIFFICULTIES
from pips_logic.generator import composing
from pips_logic.rules import KINDS
from tests.support import ROOT, SAMPLE, essence


def assert_is_sound(p, difficulty):
    """All that is promised of every puzzle. The generator never uses the relational engine."""
    assert [essence(p, found) for found in solutions(p, engine="relational")] == [
        essence(p, p.solution)
    ]
    assert check(p, p.solution) == []
    assert grade(p) == p.difficulty == difficulty
    forbidden = {"choice", "search"} | (set() if difficulty == "hard" else {"trial"})
    assert not forbidden & {step.technique for step in explain(p)}
    assert len({frozenset(domino) for domino in p.dominoes}) == len(p.dominoes)
    assert all(len(connected_parts(region.cells)) == 1 for region in p.regions)
    assert len(p.cells) >= 1.5 * len(p.regions)


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.sweep) for n in (0, -1, 10**30))]
)
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_puzzle_keeps_every_promise(difficulty, seed):
    assert_is_sound(generate(difficulty, seed=seed), difficulty)


@pytest.mark.parametrize(("difficulty", "dominoes"), [("easy", 1), ("easy", 2), ("hard", 20)])
@pytest.mark.sweep
def test_a_size_of_ones_own(difficulty, dominoes):
    p = generate(difficulty, seed=1, dominoes=dominoes)
    assert len(p.dominoes) == dominoes
    assert_is_sound(p, difficulty)


@pytest.mark.sweep
def test_the_full_set():
    p = generate("hard", seed=1, dominoes=28)
    assert set(p.dominoes) == {(a, b) for a in range(7) for b in range(a, 7)}
    assert len(list(solutions(p, engine="relational"))) == 1


@pytest.mark.parametrize(
    ("difficulty", "shape"),
    [("medium", SAMPLE.cells), ("hard", [[r + 2, c] for r, c in product(range(4), range(6))])],
)
@pytest.mark.sweep
def test_a_shape_of_ones_own(difficulty, shape):
    p = generate(difficulty, seed=1, shape=shape)
    assert p.cells == tuple(map(tuple, shape))
    assert_is_sound(p, difficulty)


@pytest.mark.sweep
def test_a_shape_with_no_room_for_regions_still_gets_a_puzzle():
    p = generate("medium", seed=1, shape=[(2 * row, c) for row in range(7) for c in (0, 1)])
    assert len(list(solutions(p, engine="relational"))) == 1


def mix_of_rules(puzzles):
    kinds = Counter(region.kind for p in puzzles for region in p.regions)
    return {kind: 100 * kinds[kind] / kinds.total() for kind in KINDS}


@pytest.mark.parametrize("difficulty", ["easy", "medium"])
@pytest.mark.sweep
def test_the_mix_of_rules_is_close_to_the_real_one(archive, difficulty):
    ours = mix_of_rules(generate(difficulty, seed=seed) for seed in range(60))
    real = mix_of_rules(p for p, _ in archive if p.difficulty == difficulty)
    assert ours == pytest.approx(real, abs=10)


def test_seeds_give_different_puzzles():
    assert len({generate("easy", seed=seed) for seed in (1, -1, 2, None, None)}) == 5


@pytest.mark.sweep
def test_another_process_with_other_hashes_makes_the_same_puzzle():
    program = "import pips_logic; print(ascii(pips_logic.generate('medium', seed=5)))"
    for hashes in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": hashes}
        done = subprocess.run(
            [sys.executable, "-c", program], cwd=ROOT, env=environment, capture_output=True
        )
        assert done.stdout.decode().strip() == ascii(generate("medium", seed=5))


@pytest.mark.sweep
def test_another_engine_makes_the_same_puzzle(monkeypatch):
    def count(p, limit, timeout):
        return len(list(islice(solutions(p, engine="relational"), limit)))

    expected = generate("medium", seed=3)
    monkeypatch.setattr(composing, "count", count)
    assert generate("medium", seed=3) == expected


@pytest.mark.parametrize(
    ("difficulty", "options", "cause"),
    [
        ("hard", {"dominoes": 2}, "no hard puzzle of 2 dominoes"),
        ("easy", {"dominoes": 18}, "always at least hard; easy ones usually have 4 to 6"),
        ("hard", {"dominoes": 29}, "1 to 28"),
        ("hard", {"dominoes": 0}, "1 to 28"),
        ("hard", {"dominoes": 7, "shape": SAMPLE.cells}, "takes 6 dominoes"),
        ("easy", {"shape": [(0, 0), (1, 1)]}, "cannot be tiled"),
        ("easy", {"seed": "one"}, "whole number"),
        ("fiendish", {}, "not a difficulty"),
    ],
)
@pytest.mark.sweep
def test_an_impossible_request_ends_with_its_reason(difficulty, options, cause):
    with pytest.raises(PuzzleError, match=cause):
        generate(difficulty, **{"seed": 1} | options)


def test_the_time_limit():
    with pytest.raises(TimeoutError):
        generate("hard", seed=1, timeout=0)


@pytest.mark.sweep
def test_a_failure_at_a_usual_size_is_put_down_to_the_shape():
    pairs = [(2 * row, column) for row in range(9) for column in (0, 1)]
    with pytest.raises(PuzzleError, match="try a shape with larger parts"):
        generate("hard", seed=1, shape=pairs)
