"""The depth-first search: list the solutions, with restarts, or count them through a memo.

A run that meets too many dead ends starts again. Later runs favour the cells that have failed,
shuffle their moves from a fixed seed, and pay for stronger tests: `pruning.Tiling`, `dealing` and,
on every other run, `joining`. So an easy board pays for none of those. The memo holds counts and
dead ends by `Board.key`, and outlives restarts. Counts are Python integers, and never overflow.
"""

from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement
from pips_logic.search import board, branching, dealing, joining, pruning, word

# A restart must skip the solutions already given, so restarts end once there are this many.
MOST_GIVEN = 1000
FEW = 8  # A count lists this many solutions before it turns to the memo.
FIRST_BUDGET = 20  # Dead ends before the first restart. Each later run gets a quarter more.
CELLS_BETWEEN_CLOCK_CHECKS = 4096

VISITS_BEFORE_DEALING = 10
DEALING_STEPS_FOR_A_VISIT = 60  # These take a few times as long as the visit did.
NEVER = 0x3FFFFFFFFFFFFFFF

MEMO_BYTES = 300_000_000
ENTRY_BYTES = 130  # What an entry costs beside its key: two objects and a slot of the dict.


class Fork:
    """A position, and the moves from it that have not been tried yet."""

    saved: bytes
    key: bytes
    moves: list[int]
    solutions_before: int
    visits_before: int
    visits_until_dealing: int


class Search:
    def __init__(self, position: board.Board, deadline: Deadline) -> None:
        self.board = position
        self.pruner = pruning.Pruner(position)
        # These two tests are worth their cost only after a restart.
        self.tiling: pruning.Tiling | None = None
        self.dealer: dealing.Dealer | None = None
        self.start = self.board.save()
        self.deadline = deadline
        self.until_clock_check = 0
        self.memo: dict[bytes, int] = {}  # The number of solutions from a position.
        self.memo_bytes = 0
        self.forks: list[Fork] = []
        self.given: set[bytes] = set()
        self.solutions_met = self.dead_ends = 0
        self.budget = FIRST_BUDGET
        self.seed = 1
        self.joins_first = False  # Whether this run chooses the tiling before the pips.
        self.visits = 0  # The positions looked at.
        self.root: Fork | None = None  # The first fork, which is charged with every run's visits.
        self.fresh = True  # Whether the board holds a position that has not been looked at.

    def next_solution(self) -> Placement | None:
        b = self.board
        while self.fresh or self.try_next_move():
            self.mind_the_clock()
            self.fresh = False
            self.visits += 1
            key = b.key()
            if key in self.memo or not self.is_promising():
                self.dead_ends += 1
                if self.dead_ends > self.budget and len(self.given) < MOST_GIVEN and self.forks:
                    self.restart()
            elif b.unlaid:
                self.fork(key)
            elif self.is_new_solution():
                return b.placement()
        return None

    def is_promising(self) -> bool:
        if not (joining.settle(self.pruner) if self.joins_first else self.pruner.settle()):
            return False
        return self.tiling is None or not self.board.unlaid or self.tiling.exists()

    def fork(self, key: bytes) -> None:
        fork = Fork()
        fork.saved, fork.key, fork.solutions_before = self.board.save(), key, self.solutions_met
        fork.visits_before, fork.visits_until_dealing = self.visits, VISITS_BEFORE_DEALING
        if self.tiling is None:
            fork.moves = branching.fewest_moves(self.pruner)
        else:
            joins = joining.joins_to_try(self.pruner) if self.joins_first else None
            cell = branching.most_troubled(self.board, self.pruner.options, 1)
            fork.moves = joins or branching.moves_among(self.board, cell, -1)
            self.shuffle(fork.moves)
        self.forks.append(fork)

    def try_next_move(self) -> bool:
        """Back up to the latest fork with a move left, and make it. False when there is none."""
        while self.forks:
            fork = self.forks[len(self.forks) - 1]
            while fork.moves and not self.cannot_be_dealt(fork):
                self.board.restore(fork.saved)
                move = fork.moves.pop()
                if move < 0:
                    joining.join(self.board, move)
                if move < 0 or self.board.lay(move):
                    return True
            # A key does not record joins, so a dead end that rests on them cannot be remembered.
            if fork.solutions_before == self.solutions_met and not self.joins_first:
                self.remember(fork.key, 0)
            self.forks.pop()
        return False

    def cannot_be_dealt(self, fork: Fork) -> bool:
        """Try to refute a fork by counting, once it has cost enough visits to pay for the try."""
        visits = self.visits - fork.visits_before
        if self.dealer is None or visits < fork.visits_until_dealing:
            return False
        fork.visits_until_dealing = NEVER
        if fork.solutions_before != self.solutions_met:
            return False
        self.board.restore(fork.saved)
        steps = min(DEALING_STEPS_FOR_A_VISIT * visits, dealing.MOST_STEPS)
        outcome = self.dealer.decide(steps)
        if outcome == dealing.UNKNOWN and steps < dealing.MOST_STEPS:
            fork.visits_until_dealing = 4 * visits
        return outcome == dealing.IMPOSSIBLE

    def is_new_solution(self) -> bool:
        self.solutions_met += 1
        solution = word.freeze(self.board.covering, self.board.cell_count)
        if solution in self.given:
            return False
        if len(self.given) < MOST_GIVEN:
            self.given.add(solution)
            self.dead_ends = 0
        return True

    def restart(self) -> None:
        """An early wrong move can cost for ever. Begin again, keeping the memo and the blame."""
        if self.root is None:
            self.tiling = pruning.Tiling(self.board)
            self.dealer = dealing.Dealer(self.board, self.deadline)
            self.root = self.forks[0]
        self.fresh = not self.cannot_be_dealt(self.root)
        self.board.restore(self.start)
        self.forks = []
        self.joins_first = not self.joins_first and joining.suits(self.board)
        self.dead_ends = 0
        self.budget += self.budget // 4

    def shuffle(self, moves: list[int]) -> None:
        """Lehmer's generator, so that every run and both forms take the same path."""
        for index in range(1, len(moves)):
            self.seed = self.seed * 48271 % 0x7FFFFFFF
            other = self.seed % (index + 1)
            moves[index], moves[other] = moves[other], moves[index]

    def count(self, limit: int | None) -> int:
        """The number of solutions, up to `limit`."""
        # Listing has the restarts, so it settles small counts and small limits sooner.
        for listed in range(FEW if limit is None or limit > MOST_GIVEN else limit + 1):
            if listed == limit or self.next_solution() is None:
                return listed
        self.board.restore(self.start)
        self.joins_first = False
        total = self.count_from_here(limit)
        return total if limit is None else min(total, limit)

    def count_from_here(self, enough: int | None) -> int:
        """Exact, unless the result is `enough` or more."""
        b = self.board
        self.mind_the_clock()
        key = b.key()
        total = self.memo.get(key)
        if total is not None:
            return total
        total = 0
        if self.is_promising():
            if not b.unlaid:
                total = 1
            else:
                saved = b.save()
                for move in branching.fewest_moves(self.pruner):
                    b.restore(saved)
                    if b.lay(move):
                        total += self.count_from_here(None if enough is None else enough - total)
                        if enough is not None and total >= enough:
                            return total
        self.remember(key, total)
        return total

    def remember(self, key: bytes, total: int) -> None:
        self.memo_bytes += len(key) + ENTRY_BYTES
        if self.memo_bytes > MEMO_BYTES:
            self.memo.clear()
            self.memo_bytes = 0
        self.memo[key] = total

    def mind_the_clock(self) -> None:
        # Calling Python code also lets compiled code see Ctrl-C and give other threads a turn.
        self.until_clock_check -= self.board.cell_count
        if self.until_clock_check < 0:
            self.deadline.check()
            self.until_clock_check = CELLS_BETWEEN_CLOCK_CHECKS
