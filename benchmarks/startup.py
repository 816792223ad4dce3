"""`pips solve FILE` as a whole process, against `python -c pass`, in a clean venv."""

import subprocess
import tempfile
import time
import venv
from pathlib import Path
from statistics import median

from benchmarks.measure import print_table
from tests.support import DATA, ROOT


def seconds(command: list) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main(folder: Path) -> None:
    venv.create(folder, with_pip=True, symlinks=True)
    python, pips = folder / "bin" / "python", folder / "bin" / "pips"
    subprocess.run([python, "-m", "pip", "install", "--quiet", ROOT], check=True)
    commands = {
        "python -c pass": [python, "-c", "pass"],
        "pips solve, a typed board": [pips, "solve", ROOT / "examples" / "board.txt"],
    }
    if day := min((DATA / "nyt").glob("*.json"), default=None):
        commands["pips solve, a day of NYT JSON"] = [pips, "solve", day]
    rounds = [[seconds(command) for command in commands.values()] for _ in range(40)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    print_table(
        ["process", "median ms", "ratio"],
        [
            (name, round(1000 * spent), f"{spent / medians[0]:.1f}")
            for name, spent in zip(commands, medians, strict=True)
        ],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
