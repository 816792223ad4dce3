"""Puzzles as typed boards."""

from collections.abc import Iterable, Iterator

from pips_logic.formats.nyt import compact_json
from pips_logic.model import NO_LABEL, Puzzle, default_labels, domino_name
from pips_logic.rules import rule_symbol
from pips_logic.wording import printable


def write_typed(puzzles: Iterable[Puzzle]) -> str:
    return "\n---\n\n".join("\n".join(_lines(p)) + "\n" for p in puzzles)


def _lines(p: Puzzle) -> Iterator[str]:
    details = {
        "title": p.name,
        "date": p.date,
        "difficulty": p.difficulty,
        "constructor": p.constructor,
    }
    if any(details.values()):
        yield from (f"{key}: {printable(str(value))}" for key, value in details.items() if value)
        yield ""
    labels = _typable_labels(p)
    yield from _rows(p, labels)
    yield ""
    for label, (kind, target, _) in zip(labels, p.regions, strict=True):
        if label != NO_LABEL:
            yield f"{label}: {rule_symbol(kind, target)}"
    yield "dominoes: " + " ".join(map(domino_name, p.dominoes))
    if p.solution is not None:
        yield f"solution: {compact_json(p.solution)}"


def _typable_labels(p: Puzzle) -> tuple[str, ...]:
    """The puzzle's own labels, unless they would read back as something else."""
    typable = all(
        len(region.cells) == 1 if label == NO_LABEL else label.isascii() and len(label) == 1
        for label, region in zip(p.labels, p.regions, strict=True)
    )
    return p.labels if typable else default_labels(p.regions)


def _rows(p: Puzzle, labels: tuple[str, ...]) -> Iterator[str]:
    shown = {
        cell: label
        for label, region in zip(labels, p.regions, strict=True)
        for cell in region.cells
    }
    longest = max(map(len, labels))
    pitch = 1 if longest == 1 else longest + 1
    columns = range(max(column for _, column in shown) + 1)
    for row in range(max(row for row, _ in shown) + 1):
        yield "".join(shown.get((row, column), ".").ljust(pitch) for column in columns).rstrip()
