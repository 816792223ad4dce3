"""What programs rely on: public names, signatures, flags and the fields of --json.

Run as a script under a release, from the project's root, it prints that release's interface.json.
"""

import inspect
import json
import os
import shlex
import tempfile
from importlib import import_module

import click
from click.testing import CliRunner

from pips_logic.cli import main

PACKAGES = ["", ".facts", ".fillomino", ".formats", ".generator", ".reasoning"]
BOARD, SLIP, GRID = "examples/board.txt", "examples/one-slip.txt", "examples/fillomino/small.txt"
TWO_WAYS = "AABC\nA: 3\nB: 5\nC: 6\ndominoes: 1-2 5-6\n"
COMMAND_LINES = [
    f"solve {BOARD}",
    f"solve {BOARD} --all",
    f"solve {SLIP}",
    "solve -",
    f"check {BOARD} --placement tests/inputs/answers/wrong-turned.json",
    f"count {BOARD}",
    f"show {BOARD}",
    f"hint {BOARD} --level 3",
    f"explain {BOARD}",
    f"convert {BOARD} --to nyt",
    "generate --dominoes 4 --seed 1",
    "kb list 2025-01-01",
    "kb export 2025-01-01 --to nyt",
    "kb test 2025-01-01",
    "kb import examples/facts.pl",
    "kb import absent",
    f"fillomino solve {GRID}",
    "fillomino solve 3x1:2a2",
    "fillomino solve 2x2:d",
    f"fillomino explain {GRID}",
    f"fillomino explain {GRID} --next",
]


def exported():
    """Each public name, as `package:name`."""
    packages = [f"pips_logic{name}" for name in PACKAGES]
    return [f"{package}:{name}" for package in packages for name in import_module(package).__all__]


def named(path):
    module, _, name = path.partition(":")
    return getattr(import_module(module), name)


def parameters(function):
    """Such as ["p", "*timeout=None"], where a star marks one that can only be given by name."""
    return [
        "*" * (each.kind == each.KEYWORD_ONLY) + str(each.replace(annotation=each.empty))
        for each in inspect.signature(function).parameters.values()
    ]


def signatures(value):
    """Of a function, or of a class and its public members. A plain attribute has None."""
    if not inspect.isclass(value):
        return {"": parameters(value) if callable(value) else None}
    members = {
        name: parameters(member) if inspect.isfunction(member) else None
        for name, member in inspect.getmembers(value)
        if not (name.startswith("_") or hasattr(tuple, name) or hasattr(Exception, name))
    }
    if issubclass(value, Exception):
        return members
    return {"": parameters(value), **members}


def flags(command=main, path="pips"):
    """Each command's flags, and as `--flag=word` each word that a flag offers."""
    options = [each for each in command.params if isinstance(each, click.Option)]
    words = [f"{o.opts[0]}={word}" for o in options for word in getattr(o.type, "choices", ())]
    found = {path: [flag for option in options for flag in option.opts] + words}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            found |= flags(command.get_command(context, name), f"{path} {name}")
    return found


def json_fields(command_line):
    printed = CliRunner().invoke(main, [*shlex.split(command_line), "--json"], TWO_WAYS).stdout
    return sorted(set(paths_in([json.loads(line) for line in printed.splitlines()])))


def paths_in(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from paths_in(item, prefix)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield prefix + key
            yield from paths_in(item, f"{prefix}{key}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PIPS_HOME"]:
        parts = {
            "names": {name: signatures(named(name)) for name in exported()},
            "flags": flags(),
            "fields": {line: json_fields(line) for line in COMMAND_LINES},
        }
    rows = {
        part: ",\n".join(f"  {json.dumps(key)}: {json.dumps(row)}" for key, row in table.items())
        for part, table in parts.items()
    }
    print("{" + ",\n".join(f'"{part}": {{\n{text}\n}}' for part, text in rows.items()) + "}")
