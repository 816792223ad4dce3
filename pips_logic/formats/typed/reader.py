"""Read a cleanly typed board."""

import re
from collections.abc import Iterator

from pips_logic.errors import PuzzleError
from pips_logic.model import Puzzle


def read_typed(text: str) -> Iterator[Puzzle]:
    rows, rules, tray = [], {"*": "any"}, []
    for line in text.split("\n"):
        name, colon, rest = line.partition(":")
        if name == "dominoes":
            tray = [(int(a), int(b)) for a, b in re.findall(r"(\d)-(\d)", rest)]
        elif colon:
            rules[name] = rest.strip()
        elif line.strip():
            rows.append(line.strip())
    groups: dict[object, list[tuple[int, int]]] = {}
    for r, row in enumerate(rows):
        for c, name in enumerate(row):
            if name != ".":
                groups.setdefault((r, c) if name == "*" else name, []).append((r, c))
    labels = [name if isinstance(name, str) else "*" for name in groups]
    kinds = {"any": "empty", "=": "equals", "!=": "unequal", "": "sum", "<": "less", ">": "greater"}
    regions = []
    for label, cells in zip(labels, groups.values(), strict=True):
        rule = re.fullmatch(r"(any|=|!=|<|>|)(\d*)", rules.get(label, "?"))
        if not rule:
            raise PuzzleError(f"region {label} has no rule")
        regions.append((kinds[rule[1]], int(rule[2]) if rule[2] else None, cells))
    yield Puzzle(regions, tray, labels=labels)
