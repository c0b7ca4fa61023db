# Two guesses are twins if a relabelling that keeps the guesses and the candidates maps one onto
# the other, or if they differ only in symbols that no candidate has. Twins split the candidates
# alike. Every relabelling is checked by applying it; one that is missed only costs time.
cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .codes cimport Codes
from .images cimport Images
from .profile cimport Profile
from .watch cimport Watch


@cython.final
cdef class Symmetry:
    cdef Codes codes
    cdef Profile profile
    cdef Watch watch
    cdef int pegs, symbols, stride, labels  # A label is a symbol in one row of a renaming.

    cdef const uint32_t* candidates
    cdef size_t size
    cdef Images members
    cdef bint listed  # Are they filled? That waits until they are needed.

    # Symbols that may swap form a class. Each label has its class's first label, and the one to
    # use after it; absent symbols, where a guess may repeat, all give way to the first.
    cdef vector[int] first, after
    cdef bint swaps, present_swaps
    cdef vector[uint16_t] blanked  # A renaming that gives all absent symbols one name.
    # Relabellings that move pegs: [map][pegs] and [map][labels].
    cdef int maps
    cdef vector[int] sources
    cdef vector[uint16_t] renamings

    cdef vector[int] in_place, renamed, unused
    cdef vector[uint16_t] unchanged, renaming
    cdef vector[uint64_t] marks, moved_marks
    cdef int tries
    cdef vector[uint64_t] normal
    cdef Images met             # For `drop_twins`: the twins of the guesses kept...
    cdef vector[uint16_t] walk  # ...and those of the last one, as codes.

    cdef int find_swaps(self, const uint32_t* candidates, size_t size) except -1 nogil
    cdef int may_swap(self, int label, int other) except -1 nogil
    cdef int find_maps(self) except -1 nogil
    cdef int complete_map(self, int* source, int peg) except -1 nogil
    cdef int keeps_candidates(self, const int* source) except -1 nogil
    cdef uint64_t normal_image(self, const uint16_t* code, int map, uint16_t* out) noexcept nogil
    cdef bint earlier_twin(self, const uint16_t* code, uint16_t* twin) noexcept nogil
    cdef int keep_firsts(self, vector[uint32_t]& guesses) except -1 nogil
    cdef int drop_lowered(self, vector[uint32_t]& guesses) except -1 nogil
    cdef int drop_blanked(self, vector[uint32_t]& guesses) except -1 nogil
    cdef int drop_twins(self, vector[uint32_t]& guesses) except -1 nogil
