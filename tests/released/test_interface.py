"""A program that follows the docs of a release keeps working: names, flags and JSON fields stay."""

import json
from pathlib import Path

import pytest

from tests.released import interface
from tests.support import ROOT

RELEASED = json.loads((Path(__file__).parent / "files" / "interface.json").read_text())


def accepts_the_same_calls(old, new):
    def in_order(parameters):
        return [each for each in parameters if not each.startswith("*")]

    # A parameter that was required may gain a default.
    new = [name if (name := each.partition("=")[0]) in old else each for each in new]
    keeps_order = in_order(new)[: len(in_order(old))] == in_order(old)
    keeps_names = {each.lstrip("*") for each in old} <= {each.lstrip("*") for each in new}
    return keeps_order and keeps_names and all("=" in each for each in set(new) - set(old))


@pytest.mark.parametrize(
    ("new", "accepted"),
    [
        (["p", "shows=()", "*limit=None", "*more=1"], True),
        (["p=None", "*limit=None"], True),
        (["p", "*limit"], False),
        (["puzzle", "*limit=None"], False),
        (["p", "*limit=1"], False),
        (["p", "shows", "*limit=None"], False),
        (["*p", "*limit=None"], False),
    ],
)
def test_the_comparison_of_signatures(new, accepted):
    assert accepts_the_same_calls(["p", "*limit=None"], new) == accepted


@pytest.mark.parametrize("name", RELEASED["names"])
def test_public_names_keep_their_members_and_arguments(name):
    assert name in interface.exported()
    value, released = interface.named(name), RELEASED["names"][name]
    now = interface.signatures(value)
    if hasattr(value, "_fields") and "" in released:  # One more field would break unpacking.
        assert now[""] == released[""]
    for member, old in released.items():
        assert member in now
        assert old is None or accepts_the_same_calls(old, now[member]), (old, now[member])


def test_commands_keep_their_flags():
    now = interface.flags()
    for command, flags in RELEASED["flags"].items():
        assert set(flags) <= set(now[command]), command


@pytest.mark.parametrize("command_line", RELEASED["fields"])
def test_json_keeps_its_fields(command_line, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert set(RELEASED["fields"][command_line]) <= set(interface.json_fields(command_line))
