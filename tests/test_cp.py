import sys

import pytest

from pips_logic import PuzzleError, solve
from tests.support import SAMPLE


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "pips_logic.cp", raising=False)
    monkeypatch.setitem(sys.modules, "ortools.sat.python", None)
    with pytest.raises(PuzzleError, match=r"pip install .*\[cp\]"):
        solve(SAMPLE, engine="cp")
