"""What users stored with version 0.1.0 still opens. That version wrote these files: edit none."""

import hashlib
import shutil
from pathlib import Path

import pytest

from pips_logic import Puzzle, facts, load
from pips_logic.facts.base import bundled_path
from tests.cli.running import pips
from tests.facts.samples import contents, fact
from tests.support import SAMPLE

FILES = Path(__file__).parent / "files"
CREDIT = "Zoë O'Example"
CELLS = [(0, 0), (0, 1)]
STORED = [fact(), Puzzle([("sum", 5, CELLS)], [(0, 5)], [CELLS[::-1]], "2030-01-02", "hard")]
REPLACED = Puzzle([("sum", 3, CELLS)], [(0, 3)], [CELLS[::-1]], "2030-01-01", "easy")


@pytest.fixture
def old_base(pips_home):
    pips_home.mkdir()
    for path in FILES.glob("*.jsonl"):
        shutil.copy(path, pips_home)
    return pips_home


def test_the_360_bundled_facts_never_change():
    digest = hashlib.sha256(bundled_path().read_text("utf-8").encode()).hexdigest()
    assert digest == "ffa053742714e1eedd24997144fa111bc81056f0e4c42ea8c251833f54850be4"
    assert len(facts.bundled()) == 360


def test_a_base_opens_whole_and_is_left_as_it_was(old_base):
    assert facts.find()[360:] == STORED
    assert facts.find("2030-01-01")[0].constructor == CREDIT
    assert pips("kb", "test", "2030-01-01..").exit_code == 0
    assert contents(old_base) == contents(FILES)


def test_a_replaced_version_comes_back_and_no_line_is_lost(old_base):
    assert pips("kb", "import", old_base / "replaced.jsonl").exit_code == 0
    assert facts.find()[360:] == [REPLACED, STORED[1]]
    before, after = (b"".join(contents(folder).values()) for folder in (FILES, old_base))
    assert set(before.splitlines()) == set(after.splitlines())


@pytest.mark.parametrize("suffix", ["txt", "json", "pl"])
def test_what_export_and_convert_wrote_opens(suffix):
    exported = load(FILES / f"export.{suffix}")
    assert exported == STORED
    assert [p.constructor for p in exported] == [CREDIT, None]
    assert load(FILES / f"convert.{suffix}") == [SAMPLE]
