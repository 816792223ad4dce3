"""The six rules that a region can have: what each means, and how it is written."""

from collections.abc import Sequence

KINDS = ("empty", "equals", "unequal", "sum", "less", "greater")
KINDS_WITH_TARGET = ("sum", "less", "greater")
PIPS = range(7)


def holds(kind: str, target: int | None, pips: Sequence[int]) -> bool:
    """Whether a full region showing `pips` keeps its rule."""
    if target is None:
        different = len(set(pips))
        return {"empty": True, "equals": different == 1, "unequal": different == len(pips)}[kind]
    total = sum(pips)
    return {"sum": total == target, "less": total < target, "greater": total > target}[kind]


def allowed_totals(kind: str, target: int | None, size: int) -> list[int]:
    """The totals that `size` cells can make and that keep a rule with a target."""
    return [total for total in range(max(PIPS) * size + 1) if holds(kind, target, [total])]


def rule_symbol(kind: str, target: int | None) -> str:
    """The rule as it is typed: 'any', '=', '!=', '7', '<3' or '>8'."""
    if target is None:
        return {"empty": "any", "equals": "=", "unequal": "!="}[kind]
    return {"sum": "", "less": "<", "greater": ">"}[kind] + str(target)


def rule_words(kind: str, target: int | None) -> str:
    """The rule as it is said: 'all equal', 'total less than 3'."""
    if target is None:
        return {"empty": "no rule", "equals": "all equal", "unequal": "all different"}[kind]
    return {"sum": "total", "less": "total less than", "greater": "total more than"}[
        kind
    ] + f" {target}"
