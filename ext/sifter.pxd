from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from .codes cimport Codes
from .costs cimport Best
from .kernels cimport NO_CURVE, Loops
from .symmetry cimport Symmetry
from .watch cimport Watch


cdef class Layout:
    cdef Codes codes

    cdef Sifter sifter(self, Best best, Watch watch)
    cdef int arrange(self, uint32_t* secrets, size_t size, Watch watch) except -1


cdef class Sifter:
    cdef Codes codes
    cdef Loops loops
    cdef size_t width
    cdef Best best
    cdef Watch watch
    cdef vector[uint32_t] sizes, own_sizes  # Where the kernel leaves part sizes.
    cdef vector[uint64_t] own_scratch

    cdef bint uses_swaps    # Does `sift_all` gain from them?
    cdef size_t twins_from  # The set size from which it pays to test each guess for a twin.

    # Offer to `best` the candidates of a small set. This needs no `load`.
    cdef int sift_own(self, const uint32_t* candidates, size_t size) except -1 nogil
    # Take the candidates, in the order of `Layout.arrange`. They must outlive the calls below.
    cdef int load(self, const uint32_t* candidates, size_t size) except -1 nogil
    # Offer to `best` the guesses that pass its screen. `possible`: any may be candidates.
    cdef int sift(self, const uint32_t* guesses, size_t count, bint possible) except -1 nogil
    # The same for every guess of the game. If it `uses_swaps`, `symmetry` is None or has them.
    cdef int sift_all(self, Symmetry symmetry) except -1 nogil
    # Fill the empty `out` with the guesses that have no earlier twin, as `sift` likes them.
    cdef int list_firsts(self, Symmetry symmetry, vector[uint32_t]& out) except -1 nogil


cdef inline uint64_t first_lanes(size_t count) noexcept nogil:
    return ~<uint64_t>0 >> (64 - count)


cdef inline uint64_t worth_offering(Sifter sifter, uint64_t lanes,
                                    const uint32_t* sizes) noexcept nogil:
    """Of lanes that passed the screen, those that also pass the bar. One lane is not worth it."""
    if sifter.best.curve == NO_CURVE or not lanes & (lanes - 1):
        return lanes
    return sifter.loops.under_bar(
        sizes, lanes, sifter.codes.replies, sifter.best.curve, sifter.best.bar)
