"""The rules of Pips, as constraints.

Each cell has a variable for its `pips`. Each pair of cells that share a side has one for what
`lies_on` it: NOTHING, or a *face*, which is a domino one way round. No other two cells have such a
variable, so a domino's halves are neighbours. A `Table` holds these variables. Each rule below
takes the table and yields the goals that say it, and RULES, at the end, lists them all.
"""

from collections.abc import Iterator
from itertools import product

from kanren import eq

from pips_logic import fd
from pips_logic.core.grid import Cell
from pips_logic.fd.terms import Goal, Term, all_of, is_open, once, same
from pips_logic.relation.arguments import with_table
from pips_logic.relation.open_regions import some_regions, some_regions_could_hold
from pips_logic.relation.placing import (
    each_domino_lies_its_way,
    placement_is_read_off,
    ways_fit_the_conditions,
)
from pips_logic.relation.table import (
    AS_THEY_ARE,
    DOUBLES,
    EITHER_WAY_ROUND,
    FIRST_HALF,
    NOTHING,
    SECOND_HALF,
    TARGETS,
    Region,
    Table,
    cells_like,
)
from pips_logic.rules import KINDS_WITH_TARGET

Goals = Iterator[Goal]


def pips_solution(
    regions: Term,
    dominoes: Term,
    placement: Term,
    shows: Term = (),
    *,
    distinct: bool = False,
    timeout: float | None = None,
) -> Goal:
    """`placement` lays `dominoes` on `regions` so that the puzzle is solved.

    Each `(cell, pips)` of `shows` is what that cell shows. Whatever is known is checked, whatever
    is a variable is found, and each answer comes once. With `distinct`, turning a double or
    swapping identical dominoes makes no new answer. After `timeout` seconds it raises TimeoutError.
    """

    def solved(table: Table) -> Goal:
        rules = [goal for rule in (*RULES, *IMPLIED) for goal in rule(table)]
        read_off = placement_is_read_off(table)
        return all_of(
            ways_fit_the_conditions(table),  # The caller's conditions narrow the positions.
            some_regions_could_hold(table),  # An open region with an impossible rule fails now.
            fd.together([*table.ranges(), *rules]),  # The rules hold.
            fd.label(table.unknowns()),  # Every cell and pair of cells takes a value.
            once(read_off) if distinct else read_off,  # Each domino gets its position.
            some_regions(table, rule_holds),  # Regions that the caller left open are filled in.
        )

    return fd.within_time(timeout, with_table(regions, dominoes, placement, shows, solved))


def each_cell_shows_a_half_of_one_domino(table: Table) -> Goals:
    """Of the pairs that a cell is in, just one holds a domino, and the cell shows its half."""
    halves_over: dict[Cell, list[Term]] = {cell: [] for cell in table.pips}
    for (first, second), face in table.lies_on.items():
        halves_over[first].append((FIRST_HALF, face))
        halves_over[second].append((SECOND_HALF, face))
    for cell, halves in halves_over.items():
        yield fd.exactly_one(halves, table.pips[cell], NOTHING)


def the_dominoes_are_the_trays(table: Table) -> Goals:
    """Each domino of the tray lies on one pair, either way round, and the other pairs are bare."""
    on_the_board = list(table.lies_on.values())
    in_the_tray = [face for face, _ in table.faces]
    in_the_tray += [NOTHING] * (len(on_the_board) - len(in_the_tray))
    yield fd.same_items(on_the_board, in_the_tray, EITHER_WAY_ROUND)


def each_rule_holds(table: Table) -> Goals:
    for region in table.regions:
        yield from rule_holds(table, region)


def rule_holds(table: Table, region: Region) -> Goals:
    """A region keeps its rule or, while the kind is open, any of the six."""
    pips = [table.pips[cell] for cell in region.cells]

    def holds(kind: str) -> Goals:
        match kind:
            case "equals":
                yield from (fd.equal(pips[0], other) for other in pips[1:])
            case "unequal":
                yield fd.different(pips)
            case "sum":
                yield fd.equal(region.total, region.target)
            case "less":
                yield fd.less(region.total, region.target)
            case "greater":
                yield fd.less(region.target, region.total)
        # What the caller left open of the rule takes the values that go with this kind.
        if is_open(region.target) and kind in KINDS_WITH_TARGET:
            yield fd.within(region.target, TARGETS)
        elif is_open(region.target):
            yield eq(region.target, None)
        if is_open(region.kind):
            yield eq(region.kind, kind)

    yield fd.total(pips, region.total)
    yield from fd.either([holds(kind) for kind in region.kinds()])


def the_named_cells_show_their_pips(table: Table) -> Goals:
    """A cell in `shows` may hold variables, and then it is any cell of the board that it fits."""
    for named, pips in table.shows:
        cells = cells_like(named, table.pips)
        yield from fd.either([[same(named, c), fd.equal(table.pips[c], pips)] for c in cells])


def the_pips_are_the_trays_halves(table: Table) -> Goals:
    yield fd.same_items(list(table.pips.values()), table.halves, AS_THEY_ARE)


def the_regions_share_out_the_trays_total(table: Table) -> Goals:
    whole = fd.Unknown()
    yield fd.total(table.halves, whole)
    parts = [region.total for region in table.regions]
    yield fd.total(parts + [table.pips[cell] for cell in table.in_no_region], whole)


def a_domino_inside_an_equals_region_is_a_double(table: Table) -> Goals:
    for region in table.regions:
        if region.kind == "equals":
            inside = [pair for pair in product(region.cells, repeat=2) if pair in table.lies_on]
            yield fd.all_within([table.lies_on[pair] for pair in inside], [*DOUBLES, NOTHING])


RULES = (
    each_cell_shows_a_half_of_one_domino,
    the_dominoes_are_the_trays,
    each_rule_holds,
    each_domino_lies_its_way,
    the_named_cells_show_their_pips,
)
# These follow from the rules. They change no answer, but saying them lets the search fail sooner.
IMPLIED = (
    the_pips_are_the_trays_halves,
    the_regions_share_out_the_trays_total,
    a_domino_inside_an_equals_region_is_a_double,
)
