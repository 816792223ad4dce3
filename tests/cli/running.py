"""Ways to run `pips`: in this process, as a process of its own, and at a terminal."""

import json
import os
import subprocess
import sys

from click.testing import CliRunner

from pips_logic import Puzzle, formats
from pips_logic.cli import main
from tests.support import ROOT

COMMAND = [sys.executable, "-m", "pips_logic"]
INPUTS = ROOT / "tests" / "inputs"
BOARD = ROOT / "examples" / "board.txt"
ONE_SLIP = ROOT / "examples" / "one-slip.txt"

# Only the first domino can turn round.
TWO_WAYS = Puzzle(
    [("sum", 3, [(0, 0), (0, 1)]), ("sum", 5, [(0, 2)]), ("sum", 6, [(0, 3)])], [(1, 2), (5, 6)]
)
NO_WAY = Puzzle([("sum", 12, [(0, 0), (0, 1)])], [(1, 2)])
COUNTLESS = Puzzle(
    [("empty", None, [(row, column) for row in range(7) for column in range(8)])],
    [(a, b) for a in range(7) for b in range(a, 7)],
)


def pips(*arguments, charset="utf-8", **options):
    words = [str(argument) for argument in arguments]
    return CliRunner(charset).invoke(main, words, catch_exceptions=False, **options)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def as_json(*puzzles):
    """Standard input for `pips COMMAND -`."""
    return formats.dumps(puzzles, "nyt")


def start(*arguments, environment=(), **streams):
    inherited = {name: value for name, value in os.environ.items() if "COLO" not in name}
    return subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        cwd=ROOT,
        env=inherited | {"TERM": "xterm", "PYTHONUTF8": "1"} | dict(environment),
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    )
