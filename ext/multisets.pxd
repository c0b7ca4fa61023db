cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .bounds cimport Set
from .codes cimport Codes
from .kernels cimport Line, Loops, Scoring, Sieve, Strip
from .profile cimport Freedom
from .strips cimport Strips
from .watch cimport Watch


cdef enum:
    MOST_STRIPS = 16  # In the widest block.


@cython.final
cdef class Multisets:
    cdef Codes codes
    cdef Strips strips
    cdef Loops loops
    cdef Scoring scoring
    cdef Freedom freedom
    cdef Watch watch
    cdef int foreign          # The replies that leave some symbol wrong.
    cdef size_t most_own      # The largest set for `cap_own_groups`.
    cdef size_t planes, room  # A set's `caps` are [planes + 1][words]; the last marks spare groups.

    cdef const Strip* joined[MOST_STRIPS]  # The block in hand...
    cdef uint32_t numbers[MOST_STRIPS]
    cdef size_t count, most                # ...has so many strips, and room for so many.
    cdef vector[Line] block, scratch
    cdef vector[Strip] own                 # Strips of candidates.
    cdef vector[uint32_t] runs
    cdef vector[uint64_t] passed, spare

    cdef int look(self, Set* p) except -1 nogil
    cdef int cap_own_groups(self, Set* p) except -1 nogil
    cdef int cap_groups(self, Set* p) except -1 nogil
    cdef int score_block(self, Set* p) except -1 nogil
    cdef size_t seek(self, Set* p, size_t strip) noexcept nogil
    cdef int64_t sieve(self, const Set* p, const Sieve& sieve, int64_t base,
                       vector[uint32_t]& out) except -1 nogil
    cdef int64_t sieve_block(self, const Set* p, const Sieve& sieve, int64_t base,
                             vector[uint32_t]& out) except -1 nogil
    cdef void join(self) noexcept nogil
    cdef void find_spare(self, const Set* p, uint64_t* spare) noexcept nogil
