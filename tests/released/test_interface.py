"""A program written against version 0.1.0 keeps working. Anything may be added, nothing taken."""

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


@pytest.mark.parametrize("package", RELEASED["exports"])
def test_names_are_still_exported(package):
    for name in RELEASED["exports"][package]:
        assert name in interface.exports()[package]
        assert interface.named(f"{package}:{name}")


@pytest.mark.parametrize("name", RELEASED["definitions"])
def test_definitions_keep_their_module_members_and_arguments(name):
    value = interface.named(name)
    now = interface.signatures(value)
    if hasattr(value, "_fields"):  # One more field would break a program that unpacks it.
        assert now[""] == RELEASED["definitions"][name][""]
    for member, old in RELEASED["definitions"][name].items():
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
