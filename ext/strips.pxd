cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .codes cimport Codes
from .kernels cimport Line, Strip
from .watch cimport Watch


cdef enum:
    NO_GUESS = 0x7FFFFFFF


@cython.final
cdef class Strips:
    cdef Codes codes
    cdef size_t lanes, vectors   # Of a block.
    cdef size_t count            # Strips. One more, with no guess, follows them.
    cdef vector[Strip] strips    # [strip][vectors]
    cdef vector[uint32_t] guesses   # [strip][STRIP_LANES], or NO_GUESS
    cdef vector[uint32_t] group_of  # [count + 1]
    cdef vector[uint32_t] first     # [groups + 1]: each group's first strip.

    cdef size_t groups, blocks, words  # A bit for each group takes so many blocks, or words.
    cdef vector[Line] multisets        # Those blocks. They have slots, but no pegs.
    cdef vector[uint64_t] having       # [symbol][words]: the groups that have it.

    cdef int cut(self, const vector[uint32_t]& guesses, Watch watch) except -1 nogil
    cdef int list_groups(self, Watch watch) except -1 nogil
    cdef void fill(self, Strip* strip, const uint32_t* guesses, size_t count) noexcept nogil

    cdef inline const Strip* strip(self, size_t number) noexcept nogil:
        return self.strips.data() + number * self.vectors

    cdef inline uint8_t* block(self, size_t number) noexcept nogil:
        return <uint8_t*>self.multisets.data() + number * self.vectors * self.lanes // 8
