"""The search."""

from pips_logic.limits import Deadline
from pips_logic.model import Placement
from pips_logic.search import board, pruning, word

STATS = [0]


class Branch:
    pass


class Search:
    def __init__(self, position: board.Board, deadline: Deadline) -> None:
        self.board = position
        self.pruner = pruning.Pruner(position)
        self.deadline = deadline
        self.work = 4096
        self.memo = {}
        self.stack = []
        self.started = False
        self.nodes = 0

    def tick(self) -> None:
        self.nodes += 1
        self.work += self.board.cell_count
        if self.work > 4096:
            self.work = 0
            self.deadline.check()

    def moves(self) -> list[int]:
        b, pruner = self.board, self.pruner
        best, fewest = 0, 9999
        for cell in range(b.cell_count):
            if 0 < pruner.options[cell] < fewest:
                best, fewest = cell, pruner.options[cell]
        wanted = 0
        if fewest > 2:
            rare = b.faces_in_tray & ~pruner.fit_thrice
            while rare and not wanted:
                face = word.lowest(rare)
                rare &= rare - 1
                if b.copies[board.kind_of(face)] == 1:
                    wanted = word.bit(face) | word.bit(board.turned(face))
        moves = []
        for index in range(b.live_count):
            edge, faces = b.live[2 * index], b.live[2 * index + 1]
            if wanted:
                faces &= wanted
            elif b.head[edge] != best and b.foot[edge] != best:
                continue
            while faces:
                moves.append(64 * edge + word.lowest(faces))
                faces &= faces - 1
        return moves

    def count(self) -> int:
        b = self.board
        self.tick()
        key = b.key()
        total = self.memo.get(key)
        if total is not None:
            return total
        if not self.pruner.settle():
            total = 0
        elif not b.unlaid:
            total = 1
        else:
            total = 0
            saved = b.save()
            for move in self.moves():
                b.restore(saved)
                if b.lay(move):
                    total += self.count()
        self.memo[key] = total
        return total

    def next_solution(self) -> Placement | None:
        b = self.board
        alive = not self.started
        self.started = True
        while True:
            self.tick()
            if alive and self.pruner.settle():
                if not b.unlaid:
                    return b.placement()
                self.stack.append((b.save(), self.moves()))
            while self.stack and not self.stack[len(self.stack) - 1][1]:
                self.stack.pop()
            if not self.stack:
                return None
            saved, moves = self.stack[len(self.stack) - 1]
            b.restore(saved)
            alive = b.lay(moves.pop())
