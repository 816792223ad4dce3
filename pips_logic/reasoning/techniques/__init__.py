"""The techniques of a good player, cheapest first.

A technique is a function of a state and one subject (a cell, an edge, a region, a domino or some
pips) that returns a finding or None. It sees only the state, never a solution. To add one, write
the function and give it a line in the table.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pips_logic.model import Domino
from pips_logic.reasoning.geometry import Area
from pips_logic.reasoning.state import Finding, State
from pips_logic.reasoning.techniques import dominoes, places, regions, shape, supply, totals
from pips_logic.rules import PIPS


class Technique(NamedTuple):
    name: str
    apply: Callable[[State, Any], Finding | None]
    nudge: str  # What to think about, for a hint that gives nothing away.
    subjects: Callable[[State], Iterable[Any]] = lambda _: ()
    effort: int = 0  # How hard it is to spot, from 0 to 4. Grades are built on this.


def _cells(state: State) -> list[int]:
    return state.tray.empty


def _edges(state: State) -> list[int]:
    return [edge for edge, faces in enumerate(state.faces) if faces]


def _regions(state: State) -> list[Area]:
    return [area for area in state.board.areas if area.kind != "empty"]


def _dominoes(state: State) -> Iterable[Domino]:
    return state.tray.indexes


def _numbers(_: State) -> list[int]:
    return [1 << value for value in PIPS]


_FIT = "Which dominoes fit there?"
_COUNT = "Count the halves that are needed there against those in the tray."
_PLACES = "Where can each domino in the tray still go?"

TECHNIQUES = (
    Technique("only domino", dominoes.only_domino, _FIT, _cells),
    Technique("region rule", regions.region_rule, "What does the rule allow?", _regions),
    Technique("dead end", shape.dead_end, "Which way can a domino lie there?", _cells),
    Technique("enough alike", regions.enough_alike, _COUNT, _regions, 1),
    Technique("used up", supply.used_up, _COUNT, _numbers, 1),
    Technique("no domino fits", dominoes.no_domino_fits, _FIT, _edges, 1),
    Technique("cut off", shape.cut_off, "What would a domino there leave?", shape.suspect_edges, 1),
    Technique("only place", places.only_place, _PLACES, _dominoes, 2),
    Technique("ways to total", totals.ways_to_total, "Which halves make the total?", _regions, 2),
    Technique("fitting dominoes", dominoes.fitting_dominoes, _FIT, _cells, 2),
    Technique("just enough room", supply.just_enough_room, _PLACES, _numbers, 3),
    Technique("reserved dominoes", dominoes.reserved_dominoes, _FIT, _cells, 3),
    Technique("same domino twice", dominoes.same_domino_twice, _FIT, _regions, 3),
    Technique("tray total", totals.tray_total, "Add up the tray.", totals.unknown_totals, 3),
    Technique("used up together", supply.used_up, _COUNT, supply.groups_of_pips, 4),
)
