cimport cython
from pips_logic.search cimport board, branching, dealing, joining, pruning, word
from pips_logic.search.word cimport Word

cdef Word MOST_GIVEN, FEW, FIRST_BUDGET, CELLS_BETWEEN_CLOCK_CHECKS, ENTRY_BYTES
cdef Word VISITS_BEFORE_DEALING, DEALING_STEPS_FOR_A_VISIT, NEVER

@cython.final
@cython.no_gc
cdef class Fork:
    cdef bytes saved, key
    cdef list moves
    cdef Word solutions_before, visits_before, visits_until_dealing

@cython.final
@cython.no_gc
cdef class Search:
    cdef board.Board board
    cdef pruning.Pruner pruner
    cdef pruning.Tiling tiling
    cdef dealing.Dealer dealer
    cdef Fork root
    cdef Word visits
    cdef object deadline
    cdef bytes start
    cdef dict memo
    cdef list forks
    cdef set given
    cdef Word until_clock_check, memo_bytes, solutions_met, dead_ends, budget, seed
    cdef bint fresh, joins_first

    cpdef next_solution(self)
    cdef bint is_promising(self) noexcept
    cdef fork(self, bytes key)
    @cython.locals(fork=Fork, move=Word)
    cdef bint try_next_move(self) except -1
    cdef bint cannot_be_dealt(self, Fork fork) except -1
    cdef bint is_new_solution(self) except -1
    cdef restart(self)
    cdef shuffle(self, list moves)
    @cython.locals(total=object)
    cdef count_from_here(self, enough)
    cdef remember(self, bytes key, total)
    cdef mind_the_clock(self)
