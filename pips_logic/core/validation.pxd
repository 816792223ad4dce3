cimport cython

cpdef tuple as_tuple(value, str what, Py_ssize_t limit)
cpdef tuple as_pair(value, long least, long most)
@cython.locals(number=long)
cdef bint _is_between(value, long least, long most) except -1
cdef tuple _as_region(value, Py_ssize_t number)
@cython.locals(cells=Py_ssize_t)
cpdef require_one_half_for_each_cell(regions, Py_ssize_t dominoes)
