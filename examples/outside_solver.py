"""A whole solver that uses nothing of ours: pips kb test --solver 'python outside_solver.py'"""

import json
import sys


def can_hold(region, pips):
    shown = [pips[row, column] for row, column in region["indices"] if (row, column) in pips]
    least, most = sum(shown), sum(shown) + 6 * (len(region["indices"]) - len(shown))
    target, kinds = region.get("target", 0), len(set(shown))
    holds = {"sum": least <= target <= most, "less": least < target, "greater": most > target}
    return (holds | {"equals": kinds < 2, "unequal": kinds == len(shown)}).get(region["type"], True)


def solve(rules, tray, pips):
    """Take the cell that can be covered in the fewest ways, and try each of those."""
    bare = rules.keys() - pips.keys()
    pairs = [(a, b) for a in bare for b in bare if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    moves = [(n, dict(zip(pair, tray[n], strict=True))) for pair in pairs for n in tray]
    moves = [(n, new) for n, new in moves if all(can_hold(rules[c], pips | new) for c in new)]
    for n, new in min(([m for m in moves if c in m[1]] for c in bare), key=len, default=[]):
        if (rest := solve(rules, {m: tray[m] for m in tray if m != n}, pips | new)) is not None:
            return rest | {n: list(new)}
    return None if bare else {}


for puzzle in map(json.loads, sys.stdin):
    rules = {(row, column): r for r in puzzle["regions"] for row, column in r["indices"]}
    found = solve(rules, dict(enumerate(puzzle["dominoes"])), {})
    print(json.dumps(found and [found[n] for n in sorted(found)]), flush=True)
