import runpy
import shlex
import subprocess
import sys

import pytest

from pips_logic.facts.testing import edge_cases
from tests.cli.running import pips
from tests.support import ROOT

EXPECTED = {
    "generate_and_test.py": ["(((0, 0), (1, 0)), ((0, 1), (1, 1)))", "(((0, 1), (1, 1)), "],
    "verify_a_solution.py": ["stored placement: ('right',)", "turned: ()", "region "],
    "solve_from_the_base.py": ["easy\n", "medium\n", "hard\n", " lies on "],
    "whole_base_regression.py": ["360 of 360 facts hold"],
    "your_own_goal.py": ["12 placements", "8 are flat, testing", "8 are flat, saying"],
}
TOOLS = {"outside_solver.py", "test_each_fact.py"}


@pytest.mark.parametrize("name", sorted({path.name for path in ROOT.glob("examples/*.py")} - TOOLS))
def test_example(name, capsys):
    try:
        runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
    except SystemExit as stop:
        assert stop.code == 0
    printed = capsys.readouterr().out
    assert [text for text in EXPECTED[name] if text not in printed] == []


def test_the_outside_solver_passes():
    command = shlex.join([sys.executable, str(ROOT / "examples" / "outside_solver.py")])
    what = "..2025-01-02", ROOT / "examples" / "one-slip.txt"
    result = pips("kb", "test", *what, "--solver", command, "--timeout=100")
    assert "7 passed, 0 failed." in result.stdout


def test_the_pytest_file_has_a_test_for_each_fact():
    command = [sys.executable, "-m", "pytest", "-q", "examples/test_each_fact.py"]
    passed = f"{360 + len(edge_cases())} passed"
    assert passed in subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
