"""The puzzles that someone may have meant, given one slip in what they typed."""

from collections.abc import Iterator
from typing import NamedTuple

from pips_logic.grid import cell_name
from pips_logic.model import NO_LABEL, Domino, Puzzle, Region, domino_name
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS, rule_symbol


class Slip(NamedTuple):
    meant: Puzzle
    question: str
    chance: float  # How likely this slip is from someone who meant that puzzle, roughly.


def domino_slips(p: Puzzle) -> Iterator[Slip]:
    """One half misread. Of twins, and of a double's halves, only the first is changed."""
    seen = set()
    for index, typed in enumerate(p.dominoes):
        a, b = typed
        for kept, wrong, side in ((a, b, 1), (b, a, -1)):
            if (kept, wrong) in seen:
                continue
            seen.add((kept, wrong))
            for right in PIPS:
                if right != wrong:
                    meant = (kept, right) if side == 1 else (right, kept)
                    question = f"Did you mean {domino_name(meant)} for {domino_name(typed)}?"
                    chance = _nearness(right, wrong) / (2 * len(p.dominoes))
                    yield Slip(_with_domino(p, index, meant), question, chance)


def rule_slips(p: Puzzle, index: int) -> Iterator[Slip]:
    """A region's target or its kind of rule mistyped."""
    kind, target, cells = p.regions[index]
    rules: list[tuple[str, int | None, float]] = []
    if target is not None:
        rules += [
            (kind, n, _nearness(n, target)) for n in _targets(kind, len(cells)) if n != target
        ]
    for other in KINDS:
        if other == kind:
            continue
        if other not in KINDS_WITH_TARGET:
            rules.append((other, None, 0.3 if target is None else 0.02))
        elif target is not None:
            rules.append((other, target, 0.4))
        else:
            rules += [(other, n, 0.01) for n in _targets(other, len(cells))]
    label = p.labels[index]
    place = f"at {cell_name(cells[0])}" if label == NO_LABEL else f"in region {label}"
    for new_kind, new_target, chance in rules:
        meant = with_rules(p, {index: Region(new_kind, new_target, cells)})
        symbols = f"'{rule_symbol(new_kind, new_target)}' for '{rule_symbol(kind, target)}'"
        yield Slip(meant, f"Did you mean {symbols} {place}?", chance / len(p.regions))


def with_rules(p: Puzzle, changed: dict[int, Region]) -> Puzzle:
    regions = [changed.get(index, region) for index, region in enumerate(p.regions)]
    unnamed = any(p.labels[i] == NO_LABEL and r.kind != "empty" for i, r in changed.items())
    labels = None if unnamed else p.labels
    return Puzzle(regions, p.dominoes, None, p.date, p.difficulty, labels=labels)


def _with_domino(p: Puzzle, index: int, domino: Domino) -> Puzzle:
    tray = (*p.dominoes[:index], domino, *p.dominoes[index + 1 :])
    return Puzzle(p.regions, tray, None, p.date, p.difficulty, labels=p.labels)


def _targets(kind: str, size: int) -> range:
    """The targets that `size` cells can meet. A higher limit than these would add nothing."""
    return {"sum": range(6 * size + 1), "less": range(1, 6 * size + 2), "greater": range(6 * size)}[
        kind
    ]


def _nearness(meant: int, typed: int) -> float:
    return 0.3 / abs(meant - typed) ** 0.5
