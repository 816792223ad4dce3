"""What follows from a position without a guess. Nothing here ever removes a solution."""

from pips_logic.search import board, word

DOUBLES = 0x40201008040201
ROW_STARTS = 0x01010101010101

_memory: list[bytearray] = []
FACES_WITH_HEAD = word.allocate(_memory, 128)  # By set of pips.
TALLY = word.allocate(_memory, 128)  # By set of pips: seven 9-bit counters, each 0 or 1.
FACES_UP_TO = word.allocate(_memory, 14)  # By 1 + the greatest total.


def _fill_tables() -> None:
    for value in range(7):
        for pips in range(128):
            if pips >> value & 1:
                FACES_WITH_HEAD[pips] |= 127 * word.bit(8 * value)
                TALLY[pips] |= word.bit(9 * value)
        for other in range(7):
            for total in range(value + other, 13):
                FACES_UP_TO[1 + total] |= word.bit(8 * value + other)


_fill_tables()


def faces_up_to(total: int) -> int:
    return FACES_UP_TO[1 + min(max(total, -1), 12)]


def pips_between(least: int, most: int) -> int:
    return (word.bit(min(most, 6) + 1) - 1) & -word.bit(max(least, 0))


def head_pips(faces: int) -> int:
    occupied = (faces + 127 * ROW_STARTS) >> 7 & ROW_STARTS
    occupied |= occupied >> 7
    occupied |= occupied >> 14
    return (occupied | occupied >> 28) & 127


def foot_pips(faces: int) -> int:
    faces |= faces >> 32
    faces |= faces >> 16
    return (faces | faces >> 8) & 127


def all_turned(faces: int) -> int:
    """Turn every face round: the transpose of an 8 by 8 matrix of bits."""
    swap = (faces ^ faces >> 7) & 0x00AA00AA00AA00AA
    faces ^= swap ^ swap << 7
    swap = (faces ^ faces >> 14) & 0x0000CCCC0000CCCC
    faces ^= swap ^ swap << 14
    swap = (faces ^ faces >> 28) & 0x00000000F0F0F0F0
    return faces ^ swap ^ swap << 28


class Pruner:
    def __init__(self, position: board.Board) -> None:
        self.board = position
        cells, regions = position.cell_count, position.region_count
        self.least = word.allocate(position.memory, 4 * regions + 3 * cells)
        self.most = word.tail(self.least, regions)  # By region: what its cells' pips can total,
        self.floor = word.tail(self.most, regions)  # and what the rule and the tray let them.
        self.ceiling = word.tail(self.floor, regions)
        self.options = word.tail(self.ceiling, regions)  # By cell: how many moves cover it,
        self.reached = word.tail(self.options, cells)  # the pips that they show there,
        self.partner = word.tail(self.reached, cells)
        self.spare = word.allocate(position.memory, 7)
        self.changed = False
        self.culprit = -1

    def settle(self) -> bool:
        """Prune and lay forced dominoes until nothing more follows. False at a dead end."""
        self.changed = True
        while self.changed and self.board.unlaid:
            self.culprit = -1
            if not (self.weigh_supply() and self.bound_totals() and self.narrow_regions()):
                return False
            self.changed = False
            self.narrow_edges()
            if not (self.narrow_cells() and self.lay_forced()):
                return False
        return True

    def weigh_supply(self) -> bool:
        """For each number of pips, weigh the tray's halves against the cells that want them."""
        b = self.board
        sure = possible = 0
        for cell in range(b.cell_count):
            pips = b.pips[cell]
            possible += TALLY[pips]
            sure += 0 if pips & (pips - 1) else TALLY[pips]
        self.spent = self.scarce = 0
        for value in range(7):
            self.spare[value] = spare = b.supply[value] - (sure >> 9 * value & 511)
            room = (possible >> 9 * value & 511) - b.supply[value]
            if spare < 0 or room < 0:
                return False
            self.spent |= 0 if spare else word.bit(value)
            self.scarce |= 0 if room else word.bit(value)
        return True

    def bound_totals(self) -> bool:
        b = self.board
        total = 0
        for value in range(1, 7):
            total += value * b.supply[value]
        self.above_floors, self.below_ceilings = total, -total
        for region in range(b.region_count):
            if not b.blanks[region]:
                continue
            self.culprit = b.first_cell[region]
            allowed = b.allowed[region]
            if b.rule[region] != board.TOTAL:
                allowed &= self.shared(region) if b.rule[region] == board.EQUALS else 127
            least = most = undecided = fixed = union = 0
            for cell in range(b.first_cell[region], b.first_cell[region + 1]):
                pips = b.pips[cell]
                if pips:
                    if pips & (pips - 1):
                        pips &= ~self.spent
                        if pips & self.scarce:
                            pips &= self.scarce
                            if pips & (pips - 1):
                                return False
                        undecided += 1
                        union |= pips
                    else:
                        fixed += word.lowest(pips)
                    pips &= allowed
                    if not pips:
                        return False
                    b.pips[cell] = pips
                    least += word.lowest(pips)
                    most += word.highest(pips)
            floor, ceiling = max(least, b.low[region]), min(most, b.high[region])
            if undecided > 1:
                floor = max(floor, fixed + self.smallest_halves(undecided, union))
                ceiling = min(ceiling, fixed + self.largest_halves(undecided, union))
            if floor > ceiling:
                return False
            self.least[region], self.most[region] = least, most
            self.floor[region], self.ceiling[region] = floor, ceiling
            self.above_floors -= floor
            self.below_ceilings += ceiling
        self.culprit = -1
        return self.above_floors >= 0 and self.below_ceilings >= 0

    def smallest_halves(self, count: int, pips: int) -> int:
        total = 0
        while count and pips:
            value = word.lowest(pips)
            taken = min(count, self.spare[value])
            total += taken * value
            count -= taken
            pips &= pips - 1
        return total + 9999 * count

    def largest_halves(self, count: int, pips: int) -> int:
        total = 0
        while count and pips:
            value = word.highest(pips)
            taken = min(count, self.spare[value])
            total += taken * value
            count -= taken
            pips ^= word.bit(value)
        return total

    def shared(self, region: int) -> int:
        """The pips that every cell of an = region can show, with enough halves in the tray."""
        b = self.board
        shared, undecided = 127, 0
        for cell in range(b.first_cell[region], b.first_cell[region + 1]):
            pips = b.pips[cell]
            if pips:
                shared &= pips
                undecided += 1 if pips & (pips - 1) else 0
        for value in range(7):
            if self.spare[value] < undecided:
                shared &= ~word.bit(value)
        return shared

    def narrow_regions(self) -> bool:
        b = self.board
        for region in range(b.region_count):
            if not b.blanks[region]:
                continue
            floor = max(self.floor[region], self.ceiling[region] - self.below_ceilings)
            ceiling = min(self.ceiling[region], self.floor[region] + self.above_floors)
            self.floor[region], self.ceiling[region] = floor, ceiling
            if b.rule[region] == board.EQUALS:
                blanks = b.blanks[region]
                shared = pips_between((floor + blanks - 1) // blanks, ceiling // blanks)
            else:
                shared = 127
            rise, drop = ceiling - self.least[region], self.most[region] - floor
            least = most = 0
            taken = 0
            if b.rule[region] == board.UNEQUAL:
                union = 0
                for cell in range(b.first_cell[region], b.first_cell[region + 1]):
                    pips = b.pips[cell]
                    union |= pips
                    if not pips & (pips - 1):
                        if pips & taken:
                            return False
                        taken |= pips
                if word.size(union) < b.blanks[region]:
                    return False
            for cell in range(b.first_cell[region], b.first_cell[region + 1]):
                pips = b.pips[cell]
                if pips:
                    if pips & (pips - 1):
                        pips &= ~taken
                    pips &= shared & pips_between(
                        word.highest(b.pips[cell]) - drop, word.lowest(b.pips[cell]) + rise
                    )
                    if not pips:
                        self.culprit = cell
                        return False
                    b.pips[cell] = pips
                    least += word.lowest(pips)
                    most += word.highest(pips)
            self.least[region], self.most[region] = least, most
        return True

    def faces_inside(self, region: int, head: int, foot: int) -> int:
        """The faces that a region's rule allows on two of its own cells, given their pips."""
        rule = self.board.rule[region]
        if rule != board.TOTAL:
            return DOUBLES if rule == board.EQUALS else ~DOUBLES
        most = self.ceiling[region] - self.least[region] + word.lowest(head) + word.lowest(foot)
        least = self.floor[region] - self.most[region] + word.highest(head) + word.highest(foot)
        return faces_up_to(most) & ~faces_up_to(least - 1)

    def narrow_edges(self) -> None:
        b = self.board
        for cell in range(b.cell_count):
            self.options[cell] = self.reached[cell] = self.partner[cell] = 0
        kept = once = twice = thrice = 0
        for index in range(b.live_count):
            edge = b.live[2 * index]
            head, foot = b.head[edge], b.foot[edge]
            faces = b.live[2 * index + 1] & b.faces_in_tray
            faces &= FACES_WITH_HEAD[b.pips[head]] & b.pips[foot] * ROW_STARTS
            if faces and b.region_of[head] == b.region_of[foot]:
                faces &= self.faces_inside(b.region_of[head], b.pips[head], b.pips[foot])
            if not faces:
                continue
            b.live[2 * kept], b.live[2 * kept + 1] = edge, faces
            kept += 1
            count = word.size(faces)
            self.options[head] += count
            self.options[foot] += count
            self.partner[head] += 1
            self.partner[foot] += 1
            self.reached[head] |= head_pips(faces)
            self.reached[foot] |= foot_pips(faces)
            thrice |= twice & faces
            twice |= once & faces
            once |= faces
        b.live_count = kept
        once_turned = all_turned(once) & ~DOUBLES
        twice_turned = all_turned(twice) & ~DOUBLES
        self.fit_once = once | once_turned
        self.fit_twice = twice | twice_turned | once & once_turned
        self.fit_thrice = thrice | all_turned(thrice) | twice & once_turned | once & twice_turned

    def narrow_cells(self) -> bool:
        b = self.board
        for cell in range(b.cell_count):
            if b.pips[cell] != self.reached[cell]:
                if not self.reached[cell]:
                    self.culprit = cell
                    return False
                b.pips[cell] = self.reached[cell]
                self.changed = True
        return not b.faces_in_tray & ~self.fit_once

    def lay_forced(self) -> bool:
        """Lay a domino that is alone in fitting a cell, or that fits nowhere else."""
        b = self.board
        homeless = ~self.fit_twice
        for index in range(b.live_count):
            edge, faces = b.live[2 * index], b.live[2 * index + 1]
            head, foot = b.head[edge], b.foot[edge]
            if self.options[head] != 1 and self.options[foot] != 1:
                faces &= homeless
            if faces:
                self.changed = True
                self.culprit = head
                if faces & (faces - 1) or not b.lay(64 * edge + word.lowest(faces)):
                    return False
            elif self.partner[head] == 1:
                self.reached[foot] = -1 - edge
            elif self.partner[foot] == 1:
                self.reached[head] = -1 - edge
        if self.changed:
            pass
        for index in range(b.live_count):
            edge = b.live[2 * index]
            head, foot = self.reached[b.head[edge]], self.reached[b.foot[edge]]
            if (head < 0 and head != -1 - edge) or (foot < 0 and foot != -1 - edge):
                b.live[2 * index + 1] = 0
                self.changed = True
        return True
