cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .bounds cimport Bounds, Set
from .codes cimport Codes
from .kernels cimport Loops
from .listing cimport Listing
from .memo cimport Keys, Memo
from .multisets cimport Multisets
from .options cimport Option, Options, Splitter
from .pools cimport Pool, Pools
from .shares cimport Prospect
from .watch cimport Watch


cdef enum:
    WINNERS = 1 << 15
    NO_WINNER = 0x7FFFFFFF


cdef struct Frame:
    # What one level of the search keeps, and reuses for its next set.
    vector[Option] options
    Splitter splitter
    Pool pool
    int count
    vector[Set] parts             # So many of the guess being tried, the largest first.
    vector[uint16_t] replies      # Theirs.
    vector[uint32_t] candidates   # Theirs.
    vector[uint64_t] caps         # Theirs.
    vector[uint64_t] order        # For sorting them: a size above 16 bits for its reply.


@cython.final
cdef class Searcher:
    cdef Listing listing
    cdef Codes codes
    cdef Loops loops
    cdef Bounds bounds
    cdef Memo memo
    cdef Keys keys
    cdef Pools pools
    cdef Multisets multisets  # Or None.
    cdef Options options
    cdef Watch watch
    cdef vector[uint32_t] candidates  # Every set is a subset of these.
    cdef Pool everything
    cdef vector[Frame] frames  # With room for the deepest search, so that none ever moves.
    cdef size_t level
    cdef uint32_t replies
    cdef vector[uint32_t] winners
    cdef vector[uint64_t] caps  # Of the set that `start` looks at.
    cdef vector[Prospect] prospects

    cdef void answer_to(self, Watch watch) noexcept
    cdef int start(self, Set* p, const uint32_t* candidates, size_t size, int left) except -1 nogil
    cdef Py_ssize_t search(self, Set* p, int64_t bound, Pool* pool) except -2 nogil
    cdef int64_t try_guess(self, const Set* p, int64_t bound, Frame* frame,
                           Pool* pool) except -1 nogil
    cdef int64_t share(self, const Set* parts, int last, int64_t lacking) noexcept nogil
    cdef int look_ahead(self, Set* p, Pool* pool, int floor) except -1 nogil
    cdef uint32_t* winner_of(self, const Set* p) noexcept nogil
    cdef void recall(self, Set* p) noexcept nogil
    cdef Frame* descend(self) except NULL nogil

    cdef inline bint needs_pool(self, const Set* p, size_t tried, size_t left) noexcept nogil:
        """Would the options left repay a pool of the set's own?"""
        return self.multisets is None and left * p.size > 2000 and (
            tried or p.size > 4 * self.replies)
