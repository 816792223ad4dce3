"""A plain backtracking solver that uses nothing of ours, and wrong solvers made from it.

Each wrong one changes a piece of the source. With it goes the first edge case that it must fail.
"""

import json
import sys
from types import SimpleNamespace

SOURCE = """
def can_hold(kind, target, shown, blanks):
    total = sum(shown)
    if kind == "sum":
        return total <= target and total + 6 * blanks >= target
    if kind == "less":
        return total < target
    if kind == "greater":
        return total + 6 * blanks > target
    if kind == "equals":
        return len(set(shown)) <= 1
    if kind == "unequal":
        return len(set(shown)) == len(shown)
    return True

def solutions(regions, tray):
    region_at = {cell: region for region in regions for cell in region[2]}
    cells, pips, laid = sorted(region_at), {}, {}

    def fits(cell):
        kind, target, members = region_at[cell]
        shown = [pips[member] for member in members if member in pips]
        return can_hold(kind, target, shown, len(members) - len(shown))

    def search():
        first = next((cell for cell in cells if cell not in pips), None)
        if first is None:
            yield [laid[index] for index in sorted(laid)]
            return
        row, column = first
        for second in (row, column + 1), (row + 1, column):
            if second not in region_at or second in pips:
                continue
            tried = set()
            for index, (a, b) in enumerate(tray):
                key = min(a, b), max(a, b)
                if index in laid or key in tried:
                    continue
                tried.add(key)
                for position in [(first, second), (second, first)][: 1 if a == b else 2]:
                    pips.update(zip(position, (a, b)))
                    laid[index] = position
                    if fits(first) and fits(second):
                        yield from search()
                    del pips[first], pips[second], laid[index]

    return search()

def solve(p):
    return next(solutions(p.regions, p.dominoes), None)

def count(p):
    return sum(1 for _ in solutions(p.regions, p.dominoes))
"""

_NEIGHBOURS = "(row, column + 1), (row + 1, column):"
_TURNS = "[: 1 if a == b else 2]"
_START = "    region_at = {"


def _first(line):
    return _START, f"    {line}\n{_START}"


def _rule(kind, answer):
    start = "    total = sum(shown)\n"
    return start, f'{start}    if kind == "{kind}":\n        return {answer}\n'


WRONG_SOLVERS = {
    "less is at most": (*_rule("less", "total <= target"), "less-at-its-limit"),
    "greater is at least": (
        *_rule("greater", "total + 6 * blanks >= target"),
        "greater-at-its-limit",
    ),
    "less is for each cell": (*_rule("less", "max(shown) < target"), "less-is-about-the-total"),
    "greater is for each cell": (
        *_rule("greater", "min(shown) > target"),
        "greater-is-about-the-total",
    ),
    "greater is tested early": (*_rule("greater", "total > target"), "greater-only-when-full"),
    "greater is ignored": (*_rule("greater", "True"), "greater-far-under"),
    "less is reversed": (*_rule("less", "blanks or total > target"), "less-far-over"),
    "a sum may fall short": (*_rule("sum", "total <= target"), "sum-one-short"),
    "a sum must not be reached early": (
        *_rule("sum", "total < target if blanks else total == target"),
        "sum-reached-early",
    ),
    "a cell adds at most 5": ("6 * blanks >= target", "5 * blanks >= target", "sum-of-sixes"),
    "a target of 0 is none": (
        "    total = ",
        "    if target == 0:\n        return True\n    total = ",
        "sum-zero-missed",
    ),
    "unequal has another name": ('"unequal"', '"notequals"', "unequal-missed"),
    "unequal is not all equal": (
        *_rule("unequal", "blanks or len(shown) == 1 or len(set(shown)) > 1"),
        "unequal-means-all-different",
    ),
    "unequal compares neighbours": (
        *_rule("unequal", "all(a != b for a, b in zip(shown, shown[1:]))"),
        "unequal-means-all-different",
    ),
    "unequal passes over zeros": (
        *_rule("unequal", "all(shown.count(n) < 2 for n in range(1, 7))"),
        "unequal-two-zeros",
    ),
    "equals compares two cells": (
        *_rule("equals", "len(set(shown[:2])) < 2"),
        "equals-two-of-three",
    ),
    "equals takes 0 for unset": (
        *_rule("equals", "len(set(shown) - {0}) < 2"),
        "equals-zero-and-another",
    ),
    "an empty region is equals": (*_rule("empty", "len(set(shown)) < 2"), "free-region"),
    "a target is a byte": (
        *_first("regions = [(k, t and t % 256, c) for k, t, c in regions]"),
        "sum-past-a-byte",
    ),
    "a total is a byte": ("sum(shown)", "sum(shown) % 256", "total-past-a-byte"),
    "a region is flooded": (
        "        shown = [",
        "        members = [m for m in members if any(abs(m[0] - n[0]) + abs(m[1] - n[1]) == 1"
        " for n in members)] or [cell]\n        shown = [",
        "sum-in-pieces",
    ),
    "one half is checked": ("fits(first) and fits(second)", "fits(first)", "given-missing-second"),
    "never says no": (", p.dominoes), None)", ", p.dominoes), [])", "no-solution"),
    "never turns": (_TURNS, "[:1]", "turned-round"),
    "skips doubles": (_TURNS, "[: 0 if a == b else 2]", "double"),
    "only across": (_NEIGHBOURS, "[(row, column + 1)]:", "upright-domino"),
    "diagonals": (_NEIGHBOURS, f"(row + 1, column + 1), {_NEIGHBOURS}", "diagonal-cells"),
    "wraps round": (
        _NEIGHBOURS,
        "divmod(row * (width := 1 + max(c for _, c in cells)) + column + 1, width), "
        "(row + 1, column):",
        "other-diagonal",
    ),
    "a 0 is an empty cell": (
        "if cell not in pips), None)",
        "if not pips.get(cell)), None)",
        "zero-pips",
    ),
    "fills the rectangle": (
        "sorted(region_at)",
        "[(r, c) for r in range(max(region_at)[0] + 1)"
        " for c in range(max(c for _, c in region_at) + 1)]",
        "missing-corner",
    ),
    "a grid of 10 by 10": (
        "second not in region_at",
        "max(second) > 9 or second not in region_at",
        "two-digit-column",
    ),
    "64 cells": ("sorted(region_at)", "sorted(region_at)[:64]", "past-64-cells"),
    "the tray is a set": (*_first("tray = list(dict.fromkeys(tray))"), "twins"),
    "the tray is sorted": (*_first("tray = sorted(tray)"), "unsorted-tray"),
    "halves are sorted": (*_first("tray = [sorted(d) for d in tray]"), "larger-half-first"),
    "answers as laid": ("in sorted(laid)]", "in laid]", "tray-order"),
    "answers in reading order": ("= position\n", "= first, second\n", "turned-round"),
    "swaps rows and columns": (
        "= position\n",
        "= [cell[::-1] for cell in position]\n",
        "one-domino",
    ),
    "twins go by their total": ("min(a, b), max(a, b)", "a + b", "same-total-other-pips"),
    "stops at one tiling": (
        "            tried = set()\n",
        "            if second[0] > row and (row, column + 1) in region_at.keys() - pips.keys():\n"
        "                continue\n            tried = set()\n",
        "square-laid-down",
    ),
}

_COUNT = "sum(1 for _ in solutions(p.regions, p.dominoes))"

WRONG_COUNTERS = {
    "turns doubles": (_TURNS, "", "double"),
    "swaps twins": (" or key in tried", "", "twins"),
    "misses twins that are turned": ("min(a, b), max(a, b)", "a, b", "twins-written-both-ways"),
    "misses twins that are apart": ("tried.add(key)", "tried = {key}", "twins-round-another"),
    "counts grids of pips": (
        _COUNT,
        "len({frozenset(p.pips_shown(s).items()) for s in solutions(p.regions, p.dominoes)})",
        "twin-doubles",
    ),
    "stops at the first": (_COUNT, f"min(1, {_COUNT})", "one-domino"),
    "stops at a thousand": (_COUNT, f"min(1000, {_COUNT})", "count-past-a-thousand"),
    "counts on 64 cells": ("sorted(region_at)", "sorted(region_at)[:64]", "past-64-cells"),
    "counts in a byte": (_COUNT, f"{_COUNT} % 256", "count-past-a-byte"),
}


def source(old="", new=""):
    assert not old or SOURCE.count(old) == 1
    return SOURCE.replace(old, new)


def function(name, old="", new=""):
    """Return `solve` or `count`, with `new` in the place of `old` in its source."""
    exec(source(old, new), names := {})
    return names[name]


if __name__ == "__main__":
    # As a program: python wrong_solvers.py 'less is at most'
    name = "solve" if sys.argv[1] in WRONG_SOLVERS else "count"
    answer = function(name, *(WRONG_SOLVERS | WRONG_COUNTERS)[sys.argv[1]][:2])
    for p in map(json.loads, sys.stdin):
        board = [(r["type"], r.get("target"), [*map(tuple, r["indices"])]) for r in p["regions"]]
        print(json.dumps(answer(SimpleNamespace(regions=board, dominoes=p["dominoes"]))))
