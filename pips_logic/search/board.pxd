cimport cython
from pips_logic.search cimport word
from pips_logic.search.word cimport Word

cdef Word PIP_VALUES, ANY_PIPS, KIND_SLOTS, FLAGS_IN_A_WORD, SAVED_FIELDS, TOTAL, EQUALS, UNEQUAL

cdef Word turned(Word face) noexcept
cdef Word kind_of(Word face) noexcept
cdef Word allowed_after(Word rule, Word allowed, Word value) noexcept
cdef Word needs(Word low, Word high, Word allowed) noexcept
cdef void require(bint is_in_range) except *

@cython.final
@cython.no_gc
cdef class Board:
    cdef Word domino_count, cell_count, region_count, flag_words, fixed_size
    cdef Word unlaid, live_count, faces_in_tray
    cdef list memory, coordinates
    cdef (Word*) first_cell, rule, region_of, head, foot, tray, first_flag
    cdef (Word*) state, copies, supply, flags, blanks, low, high, allowed, pips, live
    cdef (Word*) laid, covering, failures, key_words

    @cython.locals(total=Word, kind=str, cells=tuple)
    cdef read_regions(self, tuple regions)
    @cython.locals(a=Word, b=Word)
    cdef read_tray(self, tuple dominoes)
    @cython.locals(row=Word, column=Word)
    cdef find_edges(self)
    cdef void add_edge(self, Word head, Word foot) noexcept
    cdef bint lay(self, Word move) noexcept
    cdef bint cover(self, Word cell, Word value) noexcept
    cdef void raise_flag(self, Word flag) noexcept
    cdef bint blame(self, Word cell) noexcept
    @cython.locals(head=Word, foot=Word)
    cpdef bint lay_at(self, Word index, tuple first, tuple second) except -1
    cdef bytes save(self)
    cdef void restore(self, bytes saved) noexcept
    cdef bint is_half_filled(self, Word region) noexcept
    cdef bytes key(self)
    cdef tuple placement(self)
