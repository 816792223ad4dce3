cimport cython
from pips_logic.search cimport board, word
from pips_logic.search.word cimport Word

cdef Word MODULUS, ALL_COUNTS, STEPS_BETWEEN_CLOCK_CHECKS

cdef Word plus(Word counts, Word more) noexcept

@cython.final
@cython.no_gc
cdef class Dealer:
    cdef board.Board board
    cdef Word turns, steps_left
    cdef object deadline
    cdef set dead_ends
    cdef (Word*) left, region_at, counts, rise, fall

    cpdef int decide(self, Word steps) except -1
    @cython.locals(region=Word, last=Word, turn=Word)
    cdef line_up(self)
    @cython.locals(rise=Word, fall=Word)
    cdef void add_demands(self, Word index, Word region, Word value) noexcept
    @cython.locals(hands=double)
    cdef double hands_for(self, Word region) noexcept
    @cython.locals(sure=Word, possible=Word, counts=Word, fits=bint, least=Word, most=Word)
    cdef Word counts_with(self, Word later, Word region, Word value) noexcept
    @cython.locals(halves=Word, total=Word, fall=Word, lower_halves=Word)
    cdef bint deal_from(self, Word turn) except -1
    @cython.locals(least=Word, most=Word, later=Word)
    cdef bint deal_to(self, Word turn, Word cell, Word low, Word high, Word allowed) except -1
    cdef Word commonest(self, Word pips) noexcept
    cdef Word pips_in(self, Word region) noexcept
