# The C twins of the functions in word.py.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from libc.string cimport memcpy, memset

ctypedef long long Word

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int pips_lowest(long long x) { unsigned long i; _BitScanForward64(&i, x); return i; }
    static __inline int pips_highest(long long x) { unsigned long i; _BitScanReverse64(&i, x); return i; }
    #else
    #define pips_lowest(x) __builtin_ctzll(x)
    #define pips_highest(x) (63 - __builtin_clzll(x))
    #endif
    """
    Word lowest "pips_lowest" (Word bits) noexcept
    Word highest "pips_highest" (Word bits) noexcept

cdef inline Word bit(Word index) noexcept:
    return (<Word>1) << index

cdef inline Word size(Word bits) noexcept:
    # Spelled out, since a portable build may not assume a popcount instruction.
    cdef unsigned long long x = bits
    x -= (x >> 1) & 0x5555555555555555ULL
    x = (x & 0x3333333333333333ULL) + ((x >> 2) & 0x3333333333333333ULL)
    return (((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56

cdef inline Word* allocate(list owner, Word length) except NULL:
    block = PyBytes_FromStringAndSize(NULL, 8 * length)  # One allocation; a bytearray takes two.
    owner.append(block)
    return <Word*>memset(PyBytes_AS_STRING(block), 0, 8 * length)

cdef inline Word* tail(Word* words, Word start) noexcept:
    return words + start

cdef inline bytes freeze(Word* words, Word length):
    return PyBytes_FromStringAndSize(<char*>words, 8 * length)

cdef inline void thaw(Word* words, bytes frozen) noexcept:
    memcpy(words, PyBytes_AS_STRING(frozen), PyBytes_GET_SIZE(frozen))
