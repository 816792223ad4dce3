"""Narrow each cell's pips by the regions' rules and by the halves left in the tray."""

from pips_logic.search import board, word

DOUBLES = 0x40201008040201

_memory: list[bytearray] = []
# For each set of pips, seven 9-bit counters of 0 or 1. One addition then counts all seven values.
TALLY = word.allocate(_memory, 128)
FACES_UP_TO = word.allocate(_memory, 14)  # At 1 + n, the faces that add up to n or less.


def _fill_tables() -> None:
    # Not comprehensions: at module level, Cython 3.3 miscounts their references and crashes.
    for value in range(7):
        for pips in range(128):
            TALLY[pips] |= (pips >> value & 1) * word.bit(9 * value)
        for other in range(7):
            for total in range(value + other, 13):
                FACES_UP_TO[1 + total] |= word.bit(8 * value + other)


_fill_tables()


def faces_up_to(total: int) -> int:
    return FACES_UP_TO[1 + min(max(total, -1), 12)]


def pips_between(least: int, most: int) -> int:
    return (word.bit(min(most, 6) + 1) - 1) & -word.bit(max(least, 0))


def several(pips: int) -> bool:
    return pips & (pips - 1) != 0


class RegionPruner:
    def __init__(self, position: board.Board) -> None:
        self.board = position
        count = self.board.region_count
        self.least = word.allocate(self.board.memory, 4 * count + 7)  # By region: the totals that
        self.most = word.tail(self.least, count)  # its blank cells' pips can make,
        self.floor = word.tail(self.most, count)  # and those that its rule and the tray allow.
        self.ceiling = word.tail(self.floor, count)
        self.spare = word.tail(self.ceiling, count)  # By pips: halves that no cell has claimed.
        self.spent = self.scarce = 0

    def prune(self) -> bool:
        b = self.board
        if not self.weigh_supply():
            return False
        # The regions' totals add up to the tray's, which bounds even the cells with no rule.
        total = 0
        for value in range(1, 7):
            total += value * b.supply[value]
        above_floors, below_ceilings = total, -total
        for region in range(b.region_count):
            if b.blanks[region]:
                if not self.bound_total(region):
                    return b.blame(b.first_cell[region])
                above_floors -= self.floor[region]
                below_ceilings += self.ceiling[region]
        if above_floors < 0 or below_ceilings < 0:
            return False
        for region in range(b.region_count):
            if b.blanks[region]:
                floor, ceiling = self.floor[region], self.ceiling[region]
                self.floor[region] = max(floor, ceiling - below_ceilings)
                self.ceiling[region] = min(ceiling, floor + above_floors)
                if not self.fit_total(region):
                    return b.blame(b.first_cell[region])
        return True

    def weigh_supply(self) -> bool:
        """Find the pips that sure cells use up (spent) and those that need every taker (scarce)."""
        b = self.board
        sure = possible = 0
        for cell in range(b.cell_count):
            pips = b.pips[cell]
            possible += TALLY[pips]
            sure += 0 if several(pips) else TALLY[pips]
        self.spent = self.scarce = 0
        for value in range(7):
            self.spare[value] = spare = b.supply[value] - (sure >> 9 * value & 511)
            room = (possible >> 9 * value & 511) - b.supply[value]
            if spare < 0 or room < 0:
                return False
            self.spent |= 0 if spare else word.bit(value)
            self.scarce |= 0 if room else word.bit(value)
        return True

    def bound_total(self, region: int) -> bool:
        """Apply the supply, = and != to a region's cells, and work out what they can total."""
        b = self.board
        rule = b.rule[region]
        for_sure = for_open = b.allowed[region]
        if rule == board.EQUALS:
            for_sure = for_open = for_open & self.shared_pips(region)
        elif rule == board.UNEQUAL:
            for_open &= self.unclaimed_pips(region)
        for_open &= ~self.spent
        least = most = sure_total = open_cells = open_pips = 0
        for cell in range(b.first_cell[region], b.first_cell[region + 1]):
            pips = b.pips[cell]
            if not pips:
                continue
            if several(pips):
                needed = pips & self.scarce
                if several(needed):
                    return False
                pips = (needed if needed else pips) & for_open
                open_cells += 1
                open_pips |= pips
            else:
                sure_total += word.lowest(pips)
                pips &= for_sure
            if not pips:
                return False
            b.pips[cell] = pips
            least += word.lowest(pips)
            most += word.highest(pips)
        self.least[region], self.most[region] = least, most
        floor, ceiling = max(least, b.low[region]), min(most, b.high[region])
        if open_cells > 1:
            each = 1 if rule == board.UNEQUAL else open_cells
            least = sure_total + self.extreme_total(open_cells, open_pips, each, True)
            most = sure_total + self.extreme_total(open_cells, open_pips, each, False)
            floor, ceiling = max(floor, least), min(ceiling, most)
        self.floor[region], self.ceiling[region] = floor, ceiling
        return floor <= ceiling

    def shared_pips(self, region: int) -> int:
        """The pips that every cell of an = region can show, with enough halves in the tray."""
        b = self.board
        shared, open_cells = board.ANY_PIPS, 0
        for cell in range(b.first_cell[region], b.first_cell[region + 1]):
            if b.pips[cell]:
                shared &= b.pips[cell]
                open_cells += several(b.pips[cell])
        for value in range(7):
            if self.spare[value] < open_cells:
                shared &= ~word.bit(value)
        return shared

    def unclaimed_pips(self, region: int) -> int:
        """The pips that no sure cell of a != region shows."""
        b = self.board
        unclaimed = board.ANY_PIPS
        for cell in range(b.first_cell[region], b.first_cell[region + 1]):
            if not several(b.pips[cell]):
                unclaimed &= ~b.pips[cell]
        return unclaimed

    def extreme_total(self, count: int, pips: int, each: int, is_least: bool) -> int:
        """The least or most total of `count` spare halves in `pips`, up to `each` of a value."""
        total = 0
        while count and pips:
            value = word.lowest(pips) if is_least else word.highest(pips)
            taken = min(count, each, self.spare[value])
            total += taken * value
            count -= taken
            pips ^= word.bit(value)
        return total + 9999 * count  # With too few halves, more than any region can hold.

    def fit_total(self, region: int) -> bool:
        """Keep the pips with which the region can still total from its floor to its ceiling."""
        b = self.board
        floor, ceiling = self.floor[region], self.ceiling[region]
        rise, drop = ceiling - self.least[region], self.most[region] - floor
        if floor == self.least[region] and ceiling == self.most[region]:
            return True
        shared = board.ANY_PIPS
        if b.rule[region] == board.EQUALS:
            blanks = b.blanks[region]
            shared = pips_between((floor + blanks - 1) // blanks, ceiling // blanks)
        least = most = 0
        for cell in range(b.first_cell[region], b.first_cell[region + 1]):
            pips = b.pips[cell]
            if pips:
                pips &= shared & pips_between(word.highest(pips) - drop, word.lowest(pips) + rise)
                if not pips:
                    return False
                b.pips[cell] = pips
                least += word.lowest(pips)
                most += word.highest(pips)
        self.least[region], self.most[region] = least, most
        return True

    def faces_inside(self, region: int, head: int, foot: int) -> int:
        """The faces that a region allows on two of its own cells, given those cells' pips."""
        rule = self.board.rule[region]
        if rule != board.TOTAL:
            return DOUBLES if rule == board.EQUALS else ~DOUBLES
        most = self.ceiling[region] - self.least[region] + word.lowest(head) + word.lowest(foot)
        least = self.floor[region] - self.most[region] + word.highest(head) + word.highest(foot)
        return faces_up_to(most) & ~faces_up_to(least - 1)
