cimport cython
from pips_logic.search cimport board, pruning, word
from pips_logic.search.word cimport Word

@cython.final
cdef class Search:
    cdef board.Board board
    cdef pruning.Pruner pruner
    cdef object deadline
    cdef Word work
    cdef public Word nodes
    cdef public dict memo
    cdef list stack
    cdef bint started

    cdef tick(self)
    cdef list moves(self)
    @cython.locals(total=object)
    cpdef count(self)
    @cython.locals(moves=list)
    cpdef next_solution(self)
