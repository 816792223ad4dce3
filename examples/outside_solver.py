"""A whole solver that uses nothing of ours: pips kb test --solver 'python outside_solver.py'"""

import json
import sys


def can_hold(region, pips):
    shown = [pips[row, column] for row, column in region["indices"] if (row, column) in pips]
    least, most = sum(shown), sum(shown) + 6 * (len(region["indices"]) - len(shown))
    target, kinds = region.get("target", 0), len(set(shown))
    holds = {"sum": least <= target <= most, "less": least < target, "greater": most > target}
    return (holds | {"equals": kinds < 2, "unequal": kinds == len(shown)}).get(region["type"], True)


def moves(cell, rules, tray, pips):
    """Each way to cover `cell`. Of identical dominoes, only one need be tried."""
    row, column = cell
    beside = (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)
    for other in [other for other in beside if other in rules and other not in pips]:
        for n in {frozenset(domino): n for n, domino in tray.items()}.values():
            a, b = tray[n]
            for new in {cell: a, other: b}, {other: a, cell: b}:
                if can_hold(rules[cell], after := pips | new) and can_hold(rules[other], after):
                    yield n, new


def solve(rules, tray, pips):
    """Take the cell that can be covered in the fewest ways, and try each of those."""
    fewest = None
    for cell in sorted(rules.keys() - pips.keys()):
        ways = list(moves(cell, rules, tray, pips))
        if fewest is None or len(ways) < len(fewest):
            fewest = ways
        if len(fewest) < 2:
            break
    for n, new in fewest or []:
        if (rest := solve(rules, {m: tray[m] for m in tray if m != n}, pips | new)) is not None:
            return rest | {n: list(new)}
    return {} if fewest is None else None


for puzzle in map(json.loads, sys.stdin):
    rules = {(row, column): r for r in puzzle["regions"] for row, column in r["indices"]}
    found = solve(rules, dict(enumerate(puzzle["dominoes"])), {})
    print(json.dumps(found and [found[n] for n in sorted(found)]), flush=True)
