"""Facts dated outside the bundled ones, so that no test depends on which those are."""

import datetime
from dataclasses import replace

from pips_logic import Puzzle
from tests.support import SAMPLE, SAMPLE_SOLUTION

DAY = datetime.date(2030, 1, 1)
WRONG = SAMPLE_SOLUTION[::-1]


def fact(days_later=0, **changes):
    date = DAY + datetime.timedelta(days_later)
    usual = {"solution": SAMPLE_SOLUTION, "date": date, "difficulty": "easy"}
    return replace(SAMPLE, **usual | changes)


def other_fact(total=3, date=DAY, difficulty="easy"):
    cells = [(0, 0), (0, 1)]
    return Puzzle([("sum", total, cells)], [(0, total)], [cells], date, difficulty)


def statuses(outcomes):
    return [outcome.reason or outcome.status for outcome in outcomes]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.jsonl")}


def write_base(home, *lines):
    home.mkdir()
    (home / "puzzles.jsonl").write_text("\n".join(lines))
