cimport cython
from pips_logic.search cimport board, word
from pips_logic.search.word cimport Word

@cython.final
@cython.no_gc
cdef class Tiling:
    cdef board.Board board
    cdef (Word*) links, degree, mate, visited
    cdef Word visit

    cdef bint exists(self) noexcept
    cdef void link(self, Word cell, Word other) noexcept
    cdef bint is_paired(self, Word cell) noexcept
    cdef bint pair_up(self, Word cell) noexcept
