"""The bundled base is the generator's work, and a sample large enough to judge its style by."""

import datetime
import re
import shlex
from collections import Counter

import pytest

from pips_logic import facts, solutions
from pips_logic.facts.base import bundled_path
from pips_logic.model import DIFFICULTIES
from tests.cli.running import pips
from tests.support import ROOT

BASE = facts.bundled()


def mix_of_rules(puzzles):
    kinds = Counter(region.kind for p in puzzles for region in p.regions)
    return {kind: 100 * number / kinds.total() for kind, number in kinds.items()}


def test_it_has_three_different_puzzles_a_day_for_120_days():
    days = [datetime.date(2025, 1, 1) + datetime.timedelta(n) for n in range(120)]
    assert [(p.date, p.difficulty) for p in BASE] == [(d, x) for d in days for x in DIFFICULTIES]
    assert len({(p.regions, p.dominoes) for p in BASE}) == 360


def test_the_documented_command_rebuilds_it():
    """This runs the first days. After a change to the generator or to grading, run it in full."""
    page = (ROOT / "docs" / "generator.md").read_text(encoding="utf-8")
    (command,) = re.findall(r"^pips (generate .*) > knowledge_base/puzzles.jsonl$", page, re.M)
    assert "--count 120" in command
    rebuilt = pips(*shlex.split(command), "--count=8", "--jobs=1").stdout.splitlines()
    assert rebuilt == bundled_path().read_text(encoding="utf-8").splitlines()[:24]


def test_an_engine_that_the_generator_never_uses_finds_one_solution():
    for p in BASE:
        assert len(list(solutions(p, engine="relational"))) == 1, p.title


@pytest.mark.parametrize(
    ("difficulty", "fewest", "most"), [("easy", 4, 6), ("medium", 6, 10), ("hard", 9, 16)]
)
def test_sizes_and_rules_are_close_to_the_real_ones(archive, difficulty, fewest, most):
    ours = [p for p in BASE if p.difficulty == difficulty]
    assert {len(p.dominoes) for p in ours} == set(range(fewest, most + 1))
    real = mix_of_rules(p for p, _ in archive if p.difficulty == difficulty)
    assert mix_of_rules(ours) == pytest.approx(real, abs=7)
