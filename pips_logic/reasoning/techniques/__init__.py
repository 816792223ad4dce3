"""The techniques of a good player, cheapest first.

A technique is a function of a state and one subject (a cell, an edge, a region, a domino or some
pips) that returns a finding or None. It sees only the state, never a solution. To add one, write
the function and give it a line in TECHNIQUES. The tests then try it against brute force.
"""

from operator import attrgetter

from pips_logic.reasoning.board import Area
from pips_logic.reasoning.state import State, Technique
from pips_logic.reasoning.techniques import dominoes, knock_on, regions, shape, supply, totals
from pips_logic.rules import PIPS


def _edges(state: State) -> list[int]:
    return [edge for edge, faces in enumerate(state.faces) if faces]


def _totals(state: State) -> list[Area]:
    return [area for area in state.tray.areas if area.target is not None and len(area.cells) > 1]


def _numbers(_: State) -> list[int]:
    return [1 << value for value in PIPS]


_FIT = "Which dominoes fit there?"
_ALIKE = "Which number has enough halves in the tray to fill it?"
_SCARCE = "One number is scarce. Which cells cannot do without it?"
_PLACES = "One domino in the tray has hardly anywhere to go. Which?"
_ROOM = "One number has few cells left that can take it. Which?"
_SHARED = "Which dominoes do those cells need between them?"
_TWICE = "Try a number there. Are there dominoes enough to cover the region?"
_TAKEN = "Try a number for the whole region. What does that leave for the other cells?"
_LEFT = "Picture a domino there. What does it leave for the cells nearby?"
_SHUT_IN = "What would a domino there leave?"
_LEFT_OVER = "Add up the tray. How many pips do the other regions leave?"
_HALVES = "Which halves make the total?"
_TOGETHER = "Count two or three numbers together: do those cells need them all?"
_PIPS, _SHAPE = attrgetter("tray", "pips"), attrgetter("faces")
_cells, _regions = attrgetter("tray.empty"), attrgetter("board.ruled")
_dominoes, _equal_regions = attrgetter("tray.indexes"), supply.open_equal_regions

TECHNIQUES = (
    Technique("only domino", dominoes.only_domino, _FIT, _cells),
    Technique("region rule", regions.region_rule, regions.rule_nudge, _regions, 0, _PIPS),
    Technique("dead end", shape.dead_end, "Which way can a domino lie there?", _cells, 0, _SHAPE),
    Technique("enough alike", supply.enough_alike, _ALIKE, _equal_regions, 1, _PIPS),
    Technique("used up", supply.used_up, _SCARCE, _numbers, 1, _PIPS),
    Technique("no domino fits", dominoes.no_domino_fits, "Can one domino cover both?", _edges, 1),
    Technique("cut off", shape.cut_off, _SHUT_IN, shape.suspect_edges, 1, _SHAPE),
    Technique("only place", dominoes.only_place, _PLACES, _dominoes, 2),
    Technique("enough to spare", supply.enough_to_spare, _ALIKE, _equal_regions, 2, _PIPS),
    Technique("ways to total", totals.ways_to_total, _HALVES, _totals, 2, _PIPS),
    Technique("fitting dominoes", dominoes.fitting_dominoes, _FIT, _cells, 2),
    Technique("just enough room", supply.just_enough_room, _ROOM, _numbers, 3),
    Technique("reserved dominoes", dominoes.reserved_dominoes, _SHARED, _cells, 3),
    Technique("too few dominoes", knock_on.too_few_dominoes, _TWICE, _regions, 3),
    Technique("tray total", totals.tray_total, _LEFT_OVER, totals.unknown_totals, 3),
    Technique("greedy region", knock_on.greedy_region, _TAKEN, _equal_regions, 4),
    Technique("used up together", supply.used_up, _TOGETHER, supply.groups_of_pips, 4),
    Technique("awkward pair", knock_on.awkward_pair, _LEFT, _edges, 4),
    Technique("knock-on", knock_on.knock_on, _LEFT, knock_on.moves_at_forks, 4),
)

# The plain techniques are easy to follow under a supposition, and quick to find.
PLAIN = [technique for technique in TECHNIQUES if technique.effort <= 2]
WITHIN_TRIALS = [technique for technique in TECHNIQUES if technique.effort <= 3]
BY_NAME = {technique.name: technique for technique in TECHNIQUES}
REGION_RULE, USED_UP = BY_NAME["region rule"], BY_NAME["used up"]
LAYING = [BY_NAME["only domino"], BY_NAME["only place"]]
ON_CELLS = [technique for technique in TECHNIQUES if technique.subjects is _cells]
# Taking the cheapest technique first can make a long road of small steps. Going round the table
# from one of these often finds one idea that does the work of several.
_STARTS = [TECHNIQUES.index(BY_NAME[n]) for n in ("tray total", "just enough room", "only domino")]
DETOURS = [(*WITHIN_TRIALS[start:], *WITHIN_TRIALS[:start]) for start in _STARTS]
# The third has the hardest techniques too. They are slow, so only long roads get that far.
DETOURS.insert(2, (*DETOURS[0], *TECHNIQUES[len(WITHIN_TRIALS) :]))
