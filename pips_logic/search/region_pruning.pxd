cimport cython
from pips_logic.search cimport board, word
from pips_logic.search.word cimport Word

cdef Word DOUBLES
cdef (Word*) TALLY, FACES_UP_TO

cdef void _fill_tables() noexcept
cdef Word faces_up_to(Word total) noexcept
cdef Word pips_between(Word least, Word most) noexcept
cdef bint several(Word pips) noexcept

@cython.final
@cython.no_gc
cdef class RegionPruner:
    cdef board.Board board
    cdef (Word*) least, most, floor, ceiling, spare
    cdef Word spent, scarce

    cdef bint prune(self) noexcept
    cdef bint weigh_supply(self) noexcept
    cdef bint bound_total(self, Word region) noexcept
    cdef Word shared_pips(self, Word region) noexcept
    cdef Word unclaimed_pips(self, Word region) noexcept
    cdef Word extreme_total(self, Word count, Word pips, Word each, bint is_least) noexcept
    cdef bint fit_total(self, Word region) noexcept
    cdef Word faces_inside(self, Word region, Word head, Word foot) noexcept
