"""The puzzles that a solver is tested on, and the bundled suite of edge cases.

An edge case is either small enough for brute force, or solved by laying the tray in reading order.
"""

import json
from dataclasses import dataclass

from pips_logic.core.model import Puzzle
from pips_logic.facts.base import bundled_path

EDGE_CASES = "edge-cases"
_MOST_FOR_BRUTE_FORCE = 5  # Dominoes.


@dataclass(frozen=True)
class Case:
    """A puzzle with its name in reports. Only an edge case has the fields from `count` on."""

    name: str
    puzzle: Puzzle
    file: str | None = None
    count: int | None = None
    trap: str = ""  # What a solver that fails has got wrong, worded to follow "it probably".
    counting_trap: str = ""  # The same, where it is another for a solver that counts.
    # A solver that has failed a case `about` something may fail any later one that `has` it.
    about: str = ""
    has: tuple[str, ...] = ()

    @property
    def is_large(self) -> bool:
        """Whether it is an edge case with more placements than a naive counter can try."""
        return self.count is not None and len(self.puzzle.dominoes) > _MOST_FOR_BRUTE_FORCE

    def __str__(self) -> str:
        return self.name


def edge_cases() -> list[Case]:
    """Return the bundled suite, in which each case comes after those that it builds on."""
    cases = []
    for line in bundled_path().with_name(f"{EDGE_CASES}.jsonl").read_bytes().splitlines():
        fields = json.loads(line)
        regions = [(r["type"], r.get("target"), r["indices"]) for r in fields.pop("regions")]
        p = Puzzle(regions, fields.pop("dominoes"), name=fields["name"])
        cases.append(Case(puzzle=p, has=tuple(fields.pop("has")), **fields))
    return cases
