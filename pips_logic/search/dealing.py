"""Forgetting where cells lie, can the tray's halves be dealt to them so that every rule holds?

This is proof by counting. It sees at once that five 3s do not fit in four regions of different
pips, which a search over dominoes would find out anew for every way to tile the board.

A *hand* is the halves that one region gets.
"""

from pips_logic.core.limits import Deadline
from pips_logic.search import board, word

IMPOSSIBLE = 0
POSSIBLE = 1
UNKNOWN = 2  # The steps ran out.

MOST_STEPS = 500_000  # Each step may leave a dead end to remember, so this bounds the memory.
STEPS_BETWEEN_CLOCK_CHECKS = 1024

# A set of counts is kept modulo this, so that it fits a word on a board of any size.
MODULUS = 60
ALL_COUNTS = 0x0FFFFFFFFFFFFFFF


def plus(counts: int, more: int) -> int:
    """A set of counts, with `more` added to each."""
    more %= MODULUS
    return (counts & ALL_COUNTS >> more) << more | counts >> MODULUS - more


class Dealer:
    """Deals to one region after another, and remembers the states that lead nowhere."""

    def __init__(self, position: board.Board, deadline: Deadline) -> None:
        self.board, self.deadline = position, deadline
        count = self.board.region_count + 1
        self.turns = self.steps_left = 0
        self.dead_ends: set[bytes] = set()
        self.left = word.allocate(self.board.memory, board.PIP_VALUES + 1)  # Halves not yet dealt.
        self.region_at = word.allocate(self.board.memory, count)  # By turn.
        # By turn and pip value, what that turn's region and all later ones ask of their halves:
        # the set of counts in which they can take that value, and by how many pips in all the
        # halves must at least rise above it and fall below it.
        self.counts = word.allocate(self.board.memory, board.PIP_VALUES * count)
        self.rise = word.allocate(self.board.memory, board.PIP_VALUES * count)
        self.fall = word.allocate(self.board.memory, board.PIP_VALUES * count)

    def decide(self, steps: int) -> int:
        """Whether the halves in the tray can be dealt to the blank cells."""
        self.line_up()
        self.steps_left = steps
        self.dead_ends.clear()
        for value in range(board.PIP_VALUES):
            self.left[value] = self.board.supply[value]
        dealt = self.deal_from(0)
        return UNKNOWN if self.steps_left < 0 else POSSIBLE if dealt else IMPOSSIBLE

    def line_up(self) -> None:
        """Put the regions with the fewest hands first, and work out what later ones can take."""
        b = self.board
        ranked = []
        for region in range(b.region_count):
            if b.blanks[region]:
                ranked.append((self.hands_for(region), region))
        ranked.sort()
        self.turns = last = len(ranked)
        for index in range(board.PIP_VALUES * last, board.PIP_VALUES * (last + 1)):
            self.counts[index] = word.bit(0)
            self.rise[index] = self.fall[index] = 0
        for turn in range(last - 1, -1, -1):
            self.region_at[turn] = region = ranked[turn][1]
            for value in range(board.PIP_VALUES):
                self.add_demands(board.PIP_VALUES * turn + value, region, value)

    def add_demands(self, index: int, region: int, value: int) -> None:
        b = self.board
        rise = fall = 0
        for cell in range(b.first_cell[region], b.first_cell[region + 1]):
            if b.pips[cell]:
                rise += max(word.lowest(b.pips[cell]) - value, 0)
                fall += max(value - word.highest(b.pips[cell]), 0)
        level, later = value * b.blanks[region], index + board.PIP_VALUES
        self.rise[index] = self.rise[later] + max(rise, b.low[region] - level)
        self.fall[index] = self.fall[later] + max(fall, level - b.high[region])
        self.counts[index] = self.counts_with(self.counts[later], region, value)

    def hands_for(self, region: int) -> float:
        """Roughly how many hands a region can take."""
        b = self.board
        blanks, pips = b.blanks[region], self.pips_in(region)
        values = word.size(pips)
        if b.rule[region] == board.EQUALS:
            return 1.0 * values / blanks  # The larger it is, the fewer values have enough halves.
        hands = 1.0
        for taken in range(blanks):
            hands *= values - taken if b.rule[region] == board.UNEQUAL else values + taken
            hands /= taken + 1
        totals = blanks * (word.highest(pips) - word.lowest(pips)) + 1
        return hands * min(b.high[region] - b.low[region] + 1, totals) / totals

    def counts_with(self, later: int, region: int, value: int) -> int:
        """How many halves of one value a region and later ones can take, given the later ones'."""
        b = self.board
        blanks, rule = b.blanks[region], b.rule[region]
        others = self.pips_in(region) & ~word.bit(value)
        sure = possible = counts = 0
        for cell in range(b.first_cell[region], b.first_cell[region + 1]):
            sure += b.pips[cell] == word.bit(value)
            possible += b.pips[cell] >> value & 1
        for taken in range(sure, possible + 1):
            rest = blanks - taken
            if rule == board.EQUALS:
                fits = not (taken and rest)
            elif rule == board.UNEQUAL:
                fits = taken <= 1 and rest <= word.size(others)
            else:
                least = taken * value + (rest * word.lowest(others) if others else 0)
                most = taken * value + (rest * word.highest(others) if others else 0)
                fits = least <= b.high[region] and most >= b.low[region]
            if fits:
                counts |= plus(later, taken)
        return counts

    def deal_from(self, turn: int) -> bool:
        """Deal the halves that are left to this turn's region and the later ones."""
        if turn == self.turns:
            return True
        b = self.board
        halves = total = 0
        for value in range(board.PIP_VALUES):
            halves += self.left[value]
            total += value * self.left[value]
        fall = lower_halves = 0
        for value in range(board.PIP_VALUES):
            index, rise = board.PIP_VALUES * turn + value, total - value * halves + fall
            if rise < self.rise[index] or fall < self.fall[index]:
                return False
            if not self.counts[index] >> self.left[value] % MODULUS & 1:
                return False
            lower_halves += self.left[value]
            fall += lower_halves
        # The later regions' least total is their rise above 0, and their fall below 6 caps it.
        region, later = self.region_at[turn], board.PIP_VALUES * (turn + 1)
        later_most = 6 * (halves - b.blanks[region]) - self.fall[later + 6]
        low = max(b.low[region], total - later_most)
        high = min(b.high[region], total - self.rise[later])
        start = b.first_cell[region]
        return low <= high and self.deal_to(turn, start, low, high, b.allowed[region])

    def deal_to(self, turn: int, cell: int, low: int, high: int, allowed: int) -> bool:
        """Deal on from `cell`. The rest of its region must total from `low` to `high`."""
        b = self.board
        region = self.region_at[turn]
        rule, end = b.rule[region], b.first_cell[region + 1]
        while cell < end and not b.pips[cell]:
            cell += 1
        if cell == end:
            return self.deal_from(turn + 1)
        self.steps_left -= 1
        if self.steps_left < 0:
            return True  # This ends the search, and `decide` sees why.
        if not self.steps_left % STEPS_BETWEEN_CLOCK_CHECKS:
            self.deadline.check()
        # The number of halves left tells which cell is next, so the key need not.
        self.left[board.PIP_VALUES] = board.needs(low, high, allowed)
        key = word.freeze(self.left, board.PIP_VALUES + 1)
        if key in self.dead_ends:
            return False
        least, most = low, high  # Of this cell's pips, given what the later ones can show.
        for later in range(cell + 1, end):
            if b.pips[later]:
                least -= word.highest(b.pips[later])
                most -= word.lowest(b.pips[later])
        options = b.pips[cell] & allowed
        while options:
            value = self.commonest(options)
            options ^= word.bit(value)
            if self.left[value] and least <= value <= most:
                self.left[value] -= 1
                still = board.allowed_after(rule, allowed, value)
                dealt = self.deal_to(turn, cell + 1, low - value, high - value, still)
                self.left[value] += 1
                if dealt:
                    return True
        self.dead_ends.add(key)
        return False

    def commonest(self, pips: int) -> int:
        """Dealing the value with the most halves left keeps the most choice for later regions."""
        best = word.lowest(pips)
        for value in range(best + 1, board.PIP_VALUES):
            if pips >> value & 1 and self.left[value] > self.left[best]:
                best = value
        return best

    def pips_in(self, region: int) -> int:
        pips = 0
        for cell in range(self.board.first_cell[region], self.board.first_cell[region + 1]):
            pips |= self.board.pips[cell]
        return pips
