from xml.etree import ElementTree

import pytest

from pips_logic import facts, formats, generate
from tests.cli.running import BOARD, pips, records
from tests.support import SAMPLE


def easy(*flags, **options):
    return pips("generate", "--difficulty=easy", *flags, **options)


@pytest.mark.parametrize("flags", [[], ["--json"], *(["--to", to] for to in formats.FORMATS)])
def test_every_output_reads_back_as_the_puzzles_of_its_seeds(flags):
    made = formats.parse(easy("--seed=4", "--count=2", "--jobs=1", *flags).stdout)
    assert made == [generate("easy", seed=seed) for seed in (4, 5)]


def test_a_random_seed_is_reported():
    (record,) = records(easy("--json"))
    assert records(easy("--json", "--seed", record["seed"])) == [record]


def test_the_result_does_not_depend_on_jobs():
    one, three = (easy("--seed=1", "--count=7", "--json", "--jobs", jobs) for jobs in (1, 3))
    assert one.stdout == three.stdout
    assert len(records(three)) == 7


def test_the_difficulty_follows_a_shape():
    (p,) = formats.parse(pips("generate", "--seed=1", "--shape", BOARD).stdout)
    assert (p.cells, p.difficulty) == (SAMPLE.cells, "easy")


def test_the_answer_is_printed_apart(tmp_path):
    assert "new-answer.svg" in easy("--seed=1", "--svg", tmp_path / "new.svg").stderr
    puzzle, answer = (ElementTree.parse(tmp_path / n) for n in ("new.svg", "new-answer.svg"))
    assert "easy, seed 1" in set(puzzle.getroot().itertext()) & set(answer.getroot().itertext())
    assert float(puzzle.getroot().get("height")) > float(answer.getroot().get("height"))


def test_saving_fills_free_days_and_replaces_nothing():
    assert easy("--seed=1", "--count=2", "--jobs=1", "--date=2030-01-31", "--save").exit_code == 0
    saved = facts.find("2030-02-01")
    assert [p.regions for p in saved] == [generate("easy", seed=2).regions]
    again = easy("--seed=9", "--date=2030-02-01", "--save")
    assert again.exit_code == 2
    assert "2030-02-01 easy is already" in again.stderr
    assert facts.find("2030-02-01") == saved


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--save"], "--date"),
        (["--to=facts"], "--date"),
        (["--date=..2030-01-02"], "needs a first day"),
        (["--date=2030-01-01..2030-01-02", "--count=3"], "has 2 days, but --count is 3"),
        (["--date=2030-01-01..3030-01-01"], "the limit is 30,000"),
        (["--to=text", "--json"], "give one"),
        (["--date=9999-12-31", "--count=2"], "end of the calendar"),
        (["--dominoes=29"], "28"),
        (["--shape=-"], "standard input: the shape cannot be tiled"),
        (["--dominoes=1", "--difficulty=hard", "--count=2", "--jobs=2"], "no hard puzzle"),
    ],
)
def test_bad_requests(flags, cause):
    result = pips("generate", *flags, input="###\n.#.\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_time_limit():
    assert easy("--timeout=0").exit_code == 3
