from pips_logic.search cimport board, pruning, word
from pips_logic.search.word cimport Word

cdef list fewest_moves(pruning.Pruner pruner)
cdef list most_troubled(pruning.Pruner pruner)
cdef list moves_among(board.Board b, Word cell, Word wanted_faces)
