"""The puzzles that someone may have meant, given one slip in what they typed."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from pips_logic.model import Domino, Puzzle, Region, domino_name
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS, rule_symbol

# Roughly how common each kind of rule is in real puzzles.
_SHARE = {"sum": 45, "equals": 20, "empty": 20, "greater": 8, "less": 7, "unequal": 2}
# Real trays seldom repeat a domino, and real rules are seldom true whatever their cells show.
_ODDS_OF_A_TWIN, _ODDS_OF_AN_IDLE_RULE = 0.1, 0.001


class Slip(NamedTuple):
    meant: Puzzle
    question: str
    chance: float  # Of that puzzle and then this slip. It serves only to rank slips.


def domino_slips(p: Puzzle) -> Iterator[Slip]:
    """One half misread. Of twins, and of a double's halves, only the first is changed."""
    seen = set()
    copies = Counter(map(frozenset, p.dominoes))
    for index, typed in enumerate(p.dominoes):
        for side in (1, 0):
            kept, wrong = typed[1 - side], typed[side]
            if (kept, wrong) in seen:
                continue
            seen.add((kept, wrong))
            for right in (pips for pips in PIPS if pips != wrong):
                meant = (kept, right) if side else (right, kept)
                more_twins = bool(copies[frozenset(meant)]) - (copies[frozenset(typed)] > 1)
                chance = _nearness(right, wrong) * _ODDS_OF_A_TWIN**more_twins / len(p.dominoes)
                question = f"Did you mean {domino_name(meant)} for {domino_name(typed)}?"
                yield Slip(_with_domino(p, index, meant), question, chance)


def rule_slips(p: Puzzle, index: int) -> Iterator[Slip]:
    """A region's target or its kind of rule mistyped."""
    typed, label = p.regions[index], p.labels[index]
    for meant, chance in _other_rules(typed):
        chance *= _SHARE[meant.kind] / _SHARE[typed.kind] / len(p.regions)
        if _is_idle(meant):
            chance *= _ODDS_OF_AN_IDLE_RULE
        symbols = f"'{rule_symbol(*meant[:2])}' for '{rule_symbol(*typed[:2])}'"
        question = f"Did you mean {symbols} in region {label}?"
        yield Slip(with_rules(p, {index: meant}), question, chance)


def _other_rules(typed: Region) -> Iterator[tuple[Region, float]]:
    kind, target, cells = typed
    for other in KINDS:
        if other not in KINDS_WITH_TARGET:
            if other != kind:
                yield Region(other, None, cells), 0.3 if target is None else 0.05
        elif target is None:
            yield from ((Region(other, n, cells), 0.005) for n in _targets(other, len(cells)))
        elif other != kind:
            yield Region(other, target, cells), 0.3
        else:
            others = (n for n in _targets(kind, len(cells)) if n != target)
            yield from ((Region(kind, n, cells), _nearness(n, target)) for n in others)


def _is_idle(region: Region) -> bool:
    if region.target is None:
        return region.kind != "empty" and len(region.cells) == 1
    return region.kind == "less" and region.target > 6 * len(region.cells)


def with_rules(p: Puzzle, changed: dict[int, Region]) -> Puzzle:
    regions = [changed.get(index, region) for index, region in enumerate(p.regions)]
    return Puzzle(regions, p.dominoes, None, p.date, p.difficulty, labels=p.labels)


def _with_domino(p: Puzzle, index: int, domino: Domino) -> Puzzle:
    tray = (*p.dominoes[:index], domino, *p.dominoes[index + 1 :])
    return Puzzle(p.regions, tray, None, p.date, p.difficulty, labels=p.labels)


def _targets(kind: str, size: int) -> range:
    """The targets that `size` cells can meet. A higher limit than these would add nothing."""
    most = 6 * size
    return {"sum": range(most + 1), "less": range(1, most + 2), "greater": range(most)}[kind]


def _nearness(meant: int, typed: int) -> float:
    return 0.3 / sqrt(abs(meant - typed))
