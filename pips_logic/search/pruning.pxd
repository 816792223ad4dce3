cimport cython
from pips_logic.search cimport board, word
from pips_logic.search.word cimport Word

cdef Word DOUBLES, ROW_STARTS
cdef (Word*) FACES_WITH_HEAD, TALLY, FACES_UP_TO

cdef void _fill_tables() noexcept
cdef Word faces_up_to(Word total) noexcept
cdef Word pips_between(Word least, Word most) noexcept
cdef Word head_pips(Word faces) noexcept
cdef Word foot_pips(Word faces) noexcept
@cython.locals(swap=Word)
cdef Word all_turned(Word faces) noexcept

@cython.final
@cython.no_gc
cdef class Pruner:
    cdef board.Board board
    cdef (Word*) least, most, floor, ceiling, options, reached, partner, spare
    cdef Word culprit, spent, scarce, above_floors, below_ceilings, fit_once, fit_twice, fit_thrice
    cdef bint changed

    cdef bint settle(self) noexcept
    cdef bint weigh_supply(self) noexcept
    cdef bint bound_totals(self) noexcept
    cdef Word smallest_halves(self, Word count, Word pips) noexcept
    cdef Word largest_halves(self, Word count, Word pips) noexcept
    cdef Word shared(self, Word region) noexcept
    cdef bint narrow_regions(self) noexcept
    cdef Word faces_inside(self, Word region, Word head, Word foot) noexcept
    cdef void narrow_edges(self) noexcept
    cdef bint narrow_cells(self) noexcept
    cdef bint lay_forced(self) noexcept
