cimport cython
from pips_logic.search cimport board, region_pruning, word
from pips_logic.search.word cimport Word

cdef Word FIRST_COLUMN, CORNERS_OF_2, CORNERS_OF_4, CORNERS_OF_8
cdef Word* FACES_WITH_HEAD

cdef void _fill_table() noexcept
cdef Word head_pips(Word faces) noexcept
cdef Word foot_pips(Word faces) noexcept
cdef Word other_faces(Word faces) noexcept

@cython.final
@cython.no_gc
cdef class Pruner:
    cdef board.Board board
    cdef region_pruning.RegionPruner regions
    cdef (Word*) options, degree, reached, claim
    cdef Word fit_once, fit_twice, fit_thrice
    cdef bint changed

    cdef bint settle(self) noexcept
    cdef void narrow_edges(self) noexcept
    cdef bint narrow_cells(self) noexcept
    cdef bint lay_forced(self) noexcept
    cdef void drop_rival_edges(self) noexcept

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
