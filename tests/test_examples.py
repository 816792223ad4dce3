import runpy

import pytest

from tests.support import ROOT

EXPECTED = {
    "verify_a_solution.py": ["stored placement: ('right',)", "turned: ()", "region "],
    "solve_from_the_base.py": ["easy\n", "medium\n", "hard\n", " lies on "],
    "whole_base_regression.py": ["360 of 360 facts hold"],
    "your_own_goal.py": ["12 placements", "8 are flat, testing", "8 are flat, saying"],
}


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("examples/*.py")))
def test_example(name, capsys):
    try:
        runpy.run_path(str(ROOT / "examples" / name))
    except SystemExit as stop:
        assert stop.code == 0
    printed = capsys.readouterr().out
    assert [text for text in EXPECTED[name] if text not in printed] == []
