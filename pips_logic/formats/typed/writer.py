"""Puzzles as typed boards."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pips_logic.core.model import NO_LABEL, Puzzle, default_labels, domino_name
from pips_logic.core.wording import printable
from pips_logic.formats.draft import Draft
from pips_logic.formats.nyt import compact_json
from pips_logic.rules import rule_symbol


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
    if not _has_typable_labels(p):
        p = replace(p, labels=default_labels(p.regions))
    longest = max(map(len, p.labels))
    pitch = 1 if longest == 1 else longest + 1
    yield from ("".join(label.ljust(pitch) for label in row).rstrip() for row in Draft.of(p).grid)
    yield ""
    for label, (kind, target, _) in zip(p.labels, p.regions, strict=True):
        if label != NO_LABEL:
            yield f"{label}: {rule_symbol(kind, target)}"
    yield "dominoes: " + " ".join(map(domino_name, p.dominoes))
    if p.solution is not None:
        yield f"solution: {compact_json(p.solution)}"


def _has_typable_labels(p: Puzzle) -> bool:
    """Whether the puzzle's own labels would read back as they are."""
    return all(
        len(region.cells) == 1 if label == NO_LABEL else label.isascii() and len(label) == 1
        for label, region in zip(p.labels, p.regions, strict=True)
    )
