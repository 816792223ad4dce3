"""Run `python tasks.py TASK` on any system. It first sets up .venv with what the task needs."""

import os
import shlex
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parent.resolve()
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")

EXTRAS = ["", "[test]", "[dev]"]  # Each includes the one before.
PYTEST = "pytest -n auto --dist worksteal"
BENCHMARKS = ["engines", "relation", "hard_boards", "startup"]
if Path(os.environ.get("PIPS_TEST_DATA", ROOT.parent / "shared" / "data"), "nyt").is_dir():
    BENCHMARKS += ["reasoning", "generator", "drafts 1 2", "repairs", "fillomino", "screenshots"]
TASKS = {
    "demo": ("", ["pips solve 2025-01-01 hard"]),
    "test": ("[test]", [PYTEST]),
    "quick": ("[test]", [f"{PYTEST} -m 'not sweep and not browser'"]),
    "lint": (
        "[dev]",
        ["ruff check", "ruff format --check", "mypy --strict pips_logic", "lint-imports"],
    ),
    "bench": ("[dev]", [f"python -m benchmarks.{name}" for name in BENCHMARKS]),
}


def run(command: str) -> None:
    program, *arguments = shlex.split(command)
    if status := subprocess.call([BIN / program, *arguments], cwd=ROOT):
        sys.exit(status)


def install(extra: str) -> None:
    """A compiled module shadows its source, so a change to that source must install again."""
    types = list(ROOT.glob("pips_logic/**/*.pxd"))
    sources = [ROOT / "pyproject.toml", ROOT / "setup.py", *types]
    sources += [path.with_suffix(".py") for path in types]
    stamps = [VENV / f"installed{each}" for each in EXTRAS[: EXTRAS.index(extra) + 1]]
    if stamps[-1].exists() and all(
        s.stat().st_mtime <= stamps[-1].stat().st_mtime for s in sources
    ):
        return
    if not BIN.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    run(f"python -m pip install --quiet --editable .{extra}")
    for stamp in stamps:
        stamp.touch()


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036  This runs before pip can say so.
        sys.exit("pips-logic needs Python 3.11 or later")
    if len(sys.argv) != 2 or sys.argv[1] not in TASKS:
        sys.exit(f"usage: python tasks.py {'|'.join(TASKS)}")
    extra, commands = TASKS[sys.argv[1]]
    install(extra)
    for command in commands:
        run(command)
