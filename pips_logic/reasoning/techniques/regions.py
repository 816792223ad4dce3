"""The technique that looks at one region's rule, and the words for a rule."""

from collections.abc import Mapping, Sequence
from functools import partial

from pips_logic.core.model import NO_LABEL
from pips_logic.core.wording import listed, opening
from pips_logic.reasoning import phrases
from pips_logic.reasoning.board import Area, allowed_pips
from pips_logic.reasoning.masks import ANY_PIPS, is_single, members
from pips_logic.reasoning.state import Finding, State

# Nobody goes through the ways to fill more cells than this, and there can be millions.
LARGE_REGION = 12


def region_rule(state: State, area: Area) -> Finding | None:
    """A cell shows only pips with which the rest of its region can keep the rule."""
    before = state.pips_of(area.cells)
    after = allowed_pips(area.kind, area.totals, before)
    if not all(after):
        return Finding(area.cells, partial(_rule_words, state, area, {}), impossible=True)
    if after == before:
        if state.possible is state.pips:
            return None
        # The tray alone can settle a cell, and that is worth a step only if it leaves one number.
        settled = [(c, pips) for c, pips in zip(area.cells, after, strict=True) if is_single(pips)]
        pips = state.narrowed(settled)
    else:
        pips = state.narrowed(zip(area.cells, after, strict=True))
    return Finding(area.cells, partial(_rule_words, state, area, pips), pips) if pips else None


def _rule_words(state: State, area: Area, pips: dict[int, int]) -> str:
    given, lacking = _premises(state, area, pips)
    known = []
    # "Has a 4 and a 6" would not say why an equal region fails, so its cells are named.
    if pips or area.kind != "equals":
        known = [members(mask)[0] for mask in given.values() if is_single(mask)]
        given = {cell: mask for cell, mask in given.items() if not is_single(mask)}
    rule = rule_clause(state, area, known)
    tray = [f"the tray has no {phrases.plurals(lacking, 'or')}"] if lacking else []
    if len(area.cells) == 1 and pips:
        start = opening(phrases.showing(state, given)) if given else rule
        return f"{listed([start, *tray])}, so it {phrases.being(min(pips.values()))}."
    outcome = outcome_in(state, area, pips) if pips else ""

    def told(notes: str, outcome: str) -> str:
        premise = ", and ".join([notes, *tray] if given else tray)
        if not pips:
            return f"{rule}, which is impossible{' when ' if premise else ''}{premise}."
        return f"{rule}. {opening(premise)}, so {outcome}." if premise else f"{rule}, so {outcome}."

    notes = _showing_in(state, area, given) if given else ""
    for subject, short in (("its other cells", "they"), ("each cell", "each")):
        if notes.startswith(subject) and outcome.startswith(subject):
            outcome = outcome.replace(subject, short)
    if len(pips) == 1 and given.keys() == pips.keys():
        outcome = f"it {phrases.being(min(pips.values()))}"
    briefly = "its cells are limited as shown"
    return phrases.fitted(
        told(notes, outcome),
        told(briefly, outcome),
        told(briefly, "the marked cells narrow further"),
    )


def sequel_words(state: State, area: Area, finding: Finding) -> str:
    """The finding in a few words, straight after a step that narrowed the region's cells."""
    if _premises(state, area, finding.pips)[1] or len(area.cells) == 1:
        return ""  # What the tray lacks needs saying in full.
    if area.kind == "equals":
        return f"So {settled_words(state, finding.pips)}."
    goal = "be all different" if area.target is None else f"total {_goal(area)}"
    return f"Then for region {area.label} to {goal}, {outcome_in(state, area, finding.pips)}."


def settled_words(state: State, settled: Mapping[int, int]) -> str:
    """'region A is all 4s and region B needs 2 on r1c3'."""
    clauses = {}
    for cell, pips in settled.items():
        area = state.board.area_of[cell]
        last = f"needs {phrases.one_of(pips)} on {phrases.cell(state.board, cell)}"
        clauses[area.label] = phrases.being_all(pips) if area.kind == "equals" else last
    return listed(f"region {label} {clause}" for label, clause in clauses.items())


def _goal(area: Area) -> str:
    return {"sum": "", "less": "less than ", "greater": "more than "}[area.kind] + str(area.target)


def _premises(state: State, area: Area, pips: Mapping[int, int]) -> tuple[dict[int, int], int]:
    """As little of the cells' notes, and of what the tray lacks, as still leads to `pips`."""

    def is_enough(given: dict[int, int], lacking: int) -> bool:
        before = tuple(
            given.get(cell, ANY_PIPS) & ~(0 if is_single(state.pips[cell]) else lacking)
            for cell in area.cells
        )
        after = dict(zip(area.cells, allowed_pips(area.kind, area.totals, before), strict=True))
        if not pips:
            return not all(after.values())
        return all(after[cell] == pips[cell] for cell in pips)

    given = {cell: state.pips[cell] for cell in area.cells if state.pips[cell] != ANY_PIPS}
    lacking = ANY_PIPS & ~state.tray.pips
    for value in members(lacking):
        if is_enough(given, lacking ^ 1 << value):
            lacking ^= 1 << value
    for cell in sorted(given, key=lambda cell: (state.pips[cell].bit_count(), cell), reverse=True):
        fewer = {other: mask for other, mask in given.items() if other != cell}
        is_part_of_total = area.target is not None and is_single(given[cell])
        if not is_part_of_total and is_enough(fewer, lacking):
            given = fewer
    return given, lacking


def rule_clause(state: State, area: Area, known: Sequence[int]) -> str:
    """'Region B must total 18 and has 6 + 6'."""
    name = opening(phrases.region(state.board, area))
    if area.target is None:
        rule = f"{name} is all {'equal' if area.kind == 'equals' else 'different'}"
        return f"{rule} and has {listed(f'a {n}' for n in known[:7])}" if known else rule
    goal = _goal(area)
    if len(area.cells) == 1:
        return f"{name} must be {goal}"
    if known:
        so_far = " + ".join(map(str, known)) if len(known) <= 3 else sum(known)
        return f"{name} must total {goal} and has {so_far}"
    return f"{name} must total {goal} in {phrases.spelled(len(area.cells))} cells"


def outcome_in(state: State, area: Area, pips: Mapping[int, int]) -> str:
    """What cells must show, in a sentence that has already named their region."""
    now = {cell: pips.get(cell, state.pips[cell]) for cell in state.unknown_in(area)}
    if len(area.cells) == 1:
        return f"it {phrases.being(min(now.values()))}"
    return _showing_in(state, area, now if len(set(now.values())) == 1 else pips)


def _showing_in(state: State, area: Area, pips: Mapping[int, int]) -> str:
    """As `phrases.showing`, but 'each cell' or 'the rest' where all that are open are alike."""
    unknown, options = state.unknown_in(area), set(pips.values())
    if len(options) > 1 or len(pips) == 1 or sorted(pips) != unknown or area.label == NO_LABEL:
        return phrases.showing(state, pips)
    [mask] = options
    if len(unknown) < len(area.cells):
        return f"its other cells {phrases.being(mask, True)}"
    if is_single(mask):
        return f"{'both' if len(unknown) == 2 else 'all'} are {phrases.plurals(mask)}"
    if phrases.is_long(mask):
        return f"none of its cells is {phrases.any_number(ANY_PIPS & ~mask)}"
    return f"each cell is {phrases.one_of(mask)}"


def rule_nudge(state: State, area: Area) -> str:
    """The question that this region's rule answers."""
    unknown = len(state.unknown_in(area))
    if len(area.cells) == 1:
        return "Which of the numbers that it allows are still in the tray?"
    if area.kind == "equals":
        return "Its cells must match. What do you know about one of them?"
    if area.kind == "unequal":
        return "Its cells must differ. Which numbers are taken?"
    if unknown < len(area.cells):
        if area.kind == "less":
            return "How much more can its total take?"
        return "How much is its total still missing?"
    if area.kind == "greater" or (area.kind == "sum" and (area.target or 0) > 3 * unknown):
        return f"Its total is high for {phrases.spelled(unknown)} cells. How small can one be?"
    if area.kind == "less" or (area.target or 0) < 3 * unknown:
        return f"Its total is low for {phrases.spelled(unknown)} cells. How large can one be?"
    return "Which of the numbers left can make its total?"
