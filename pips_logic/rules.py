"""The six rules that a region can have: what each means, and how it is written."""

from collections.abc import Sequence

# For each kind: the sign that is typed, and the words that are said, before any target.
_WRITTEN = {
    "empty": ("any", "no rule"),
    "equals": ("=", "all equal"),
    "unequal": ("!=", "all different"),
    "sum": ("", "total"),
    "less": ("<", "total less than"),
    "greater": (">", "total more than"),
}
KINDS = tuple(_WRITTEN)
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
    """The totals of `size` cells that the rule's target allows, in order. With none, it is all."""
    totals = range(max(PIPS) * size + 1)
    return [total for total in totals if target is None or holds(kind, target, [total])]


def can_hold(kind: str, target: int | None, size: int) -> bool:
    """Whether any pips at all on `size` cells keep the rule."""
    return size <= len(PIPS) if kind == "unequal" else bool(allowed_totals(kind, target, size))


def rule_symbol(kind: str, target: int | None) -> str:
    """The rule as it is typed: 'any', '=', '!=', '7', '<3' or '>8'."""
    return _WRITTEN[kind][0] + ("" if target is None else str(target))


def rule_words(kind: str, target: int | None) -> str:
    """The rule as it is said: 'all equal', 'total less than 3'."""
    return _WRITTEN[kind][1] + ("" if target is None else f" {target}")
