cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .chooser cimport NamedChooser
from .costs cimport Best
from .watch cimport Watch


cdef struct Entry:
    int64_t cost
    uint64_t shape  # A hash of its part sizes, which twins share.
    uint32_t guess


@cython.final
cdef class Shortlist(Best):
    cdef size_t room
    cdef vector[Entry] entries        # The best so far, best first.
    cdef vector[uint32_t] candidates_kept

    cdef size_t count_within(self, int64_t cost) noexcept nogil
    cdef void keep_candidates(self) noexcept nogil


@cython.final
cdef class Shortlister:
    cdef Shortlist shortlist
    cdef NamedChooser chooser

    cdef void answer_to(self, Watch watch) noexcept
    cdef int find(self, const uint32_t* candidates, size_t size,
                  vector[uint32_t]& out) except -1 nogil
