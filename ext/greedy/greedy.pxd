cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from .core cimport NativeListing, StopToken


cdef packed struct Node:
    uint32_t guess
    uint32_t depth
    uint32_t reply
    uint8_t wins


cdef enum Strategy:
    KNUTH
    SORTED_MINIMAX
    EXPECTED_SIZE
    ENTROPY
    MOST_PARTS
    SIMPLE


@cython.final
cdef class Cost:
    cdef Strategy strategy
    cdef int replies
    cdef vector[uint32_t] ours, theirs  # The parts that are being compared.

    cdef int64_t rough(self, const uint32_t* sizes, size_t stride) noexcept nogil
    cdef int64_t rough_of(self, const uint32_t* sizes, size_t count) noexcept nogil
    cdef bint takes_first(self, size_t candidates) noexcept nogil
    cdef uint32_t too_few_parts(self, size_t candidates, int64_t rough,
                                size_t parts) noexcept nogil
    cdef int64_t margin(self, size_t candidates) noexcept nogil
    cdef int compare_exactly(self, const uint32_t* a, size_t stride,
                             const uint32_t* b) except -2 nogil
    cdef int compare_parts(self, const uint32_t* a, size_t a_count, const uint32_t* b,
                           size_t b_count) except -2 nogil
    cdef int compare_lists(self) except -2 nogil


cdef class Chooser:
    cdef NativeListing listing
    cdef StopToken token

    # The guess for candidates in the listing's order, after so many guesses. It wins or splits.
    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size,
                           int played) except -1 nogil


@cython.final
cdef class Shortlister:
    cdef Chooser chooser

    cdef int find(self, const uint32_t* candidates, size_t size,
                  vector[uint32_t]& out) except -1 nogil
