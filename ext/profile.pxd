cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .codes cimport Codes


cdef enum:
    BATCH = 32  # Images at a time.


cdef struct Freedom:
    # The relabellings that map the guesses of a game onto themselves, and keep every reply.
    bint any        # Pegs may be reordered and symbols renamed. Never for a word list.
    bint repeats    # A guess may repeat a symbol.
    bint per_peg    # Each peg's symbols may be renamed apart from the others': only bulls are told.
    int zero        # With no leading zero, that symbol and the first peg stay; else -1.


@cython.final
cdef class Profile:
    cdef Codes codes
    cdef Freedom freedom
    cdef int pegs, symbols
    cdef int rows, stride  # A renaming is [rows][symbols]; peg p uses the row at p * stride.

    cdef vector[uint32_t] count  # [peg][symbol]: the candidates that have it there.
    cdef vector[uint64_t] peg_mark  # Equal for pegs that a symmetry of the set exchanges.
    cdef vector[uint64_t] unsorted, weights

    cdef void take(self, const uint32_t* candidates, size_t size) noexcept nogil
    cdef void mark_pegs(self) noexcept nogil
    cdef void sort_symbols(self, const int* source, uint64_t* marks) noexcept nogil
    cdef void relabel(self, const int* source, const uint16_t* renaming) noexcept nogil
    cdef void subtract_codes(self) noexcept nogil

    cdef inline size_t images(self, const uint32_t* codes, size_t count,
                              uint64_t* out) noexcept nogil:
        """Write the first codes, relabelled, as numbers in code order. Returns how many."""
        count = min(count, <size_t>BATCH)
        self.codes.loops.add_pegs(self.codes.board, codes, count, self.weights.data(), out)
        return count


cdef inline int symbol_of(uint64_t mark) noexcept nogil:
    return mark & 0xFFFF
