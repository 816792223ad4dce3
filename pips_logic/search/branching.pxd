cimport cython
from pips_logic.search cimport board, pruning, word
from pips_logic.search.word cimport Word

cdef list fewest_moves(pruning.Pruner pruner)
@cython.locals(best=Word, fewest=Word, weight=Word)
cdef Word most_troubled(board.Board b, Word* choices, Word least) noexcept
cdef list moves_among(board.Board b, Word cell, Word wanted_faces)
