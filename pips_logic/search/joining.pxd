cimport cython
from pips_logic.search cimport board, branching, pruning, word
from pips_logic.search.word cimport Word

@cython.locals(equal_cells=Word)
cdef bint suits(board.Board b) noexcept
cdef list joins_to_try(pruning.Pruner pruner)
cdef void join(board.Board b, Word move) noexcept
cdef bint settle(pruning.Pruner pruner) noexcept
@cython.locals(copies=Word, pair=Word)
cdef bint limit_copies(pruning.Pruner pruner) noexcept
@cython.locals(doubles=Word)
cdef bint limit_doubles(pruning.Pruner pruner) noexcept
cdef bint limit_joins(pruning.Pruner pruner, Word pair, Word room) noexcept
cdef bint is_among(board.Board b, Word edge, Word pair) noexcept
cdef Word equal_regions(board.Board b, Word edge) noexcept
cdef bint is_joined(pruning.Pruner pruner, Word edge) noexcept
cdef bint touches(board.Board b, Word edge, Word cell) noexcept
