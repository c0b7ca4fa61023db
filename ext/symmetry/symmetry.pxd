# Two guesses are equivalent on a set if a relabelling that keeps the guesses and the candidates
# maps one onto the other, or if they differ only in symbols that no candidate has. They split the
# candidates alike, which rests on a `symmetric` rule. It must also keep the candidates' weights, if
# they have any. Every relabelling is checked by applying it; one that is missed only costs time.
cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libcpp.pair cimport pair
from libcpp.vector cimport vector

from .core cimport Codes, Relabellings, StopToken
from .kernel cimport MAX_PEGS, Key
from .keys cimport KeySet, mix

cdef enum:
    FEW_SYMBOLS = 16  # Up to so many, it is quickest to take them one at a time.


@cython.final
cdef class Invariants:
    cdef Codes codes
    cdef Relabellings relabellings
    cdef int pegs, symbols
    cdef int rows, stride  # A renaming is [rows][symbols]; peg p uses the row at p * stride.

    cdef vector[uint32_t] count  # [peg][symbol]: the candidates that have it there.
    cdef vector[uint64_t] peg_mark  # Equal for pegs that a symmetry of the set exchanges.
    cdef vector[uint64_t] unsorted, runs, weights

    cdef void take(self, const uint32_t* candidates, size_t size) noexcept nogil
    cdef void mark_pegs(self) noexcept nogil
    cdef void sort_symbols(self, const int* source, uint64_t* marks) noexcept nogil
    cdef void sort_runs(self, uint64_t* marks) noexcept nogil
    cdef void relabel(self, const int* source, const uint16_t* renaming) noexcept nogil
    cdef void subtract_codes(self) noexcept nogil
    cdef size_t images(self, const uint32_t* numbers, size_t count, uint64_t* out) noexcept nogil


@cython.final
cdef class CanonicalForm:
    cdef Codes codes
    cdef Invariants invariants  # None where nothing may be relabelled.
    cdef const int64_t[::1] weights
    cdef vector[uint64_t] marks
    cdef int source[MAX_PEGS]  # With the renaming, it takes the last set to its form.
    cdef vector[uint16_t] renaming
    cdef vector[pair[Key, Key]] recent  # The key of a set under its own labels, and of its form.

    cdef Key key_of(self, const uint32_t* candidates, size_t size, uint64_t tag,
                    bint relabelled) noexcept nogil
    cdef Key key_of_form(self, const uint32_t* candidates, size_t size,
                         uint64_t tag) noexcept nogil
    cdef Key with_weight(self, Key key, uint32_t candidate) noexcept nogil
    cdef void choose_labels(self, const uint32_t* candidates, size_t size) noexcept nogil


cdef struct Images:
    # Where most numbers are codes, a bit for each; else a table, as for ten distinct digits.
    vector[uint64_t] bits
    KeySet table
    vector[uint64_t] added
    size_t size


@cython.final
cdef class Symmetry:
    cdef Codes codes
    cdef Invariants invariants
    cdef const int64_t[::1] weights
    cdef vector[pair[uint64_t, int64_t]] weighed[2]  # Codes and images, each with its weight.
    cdef StopToken token
    cdef int pegs, symbols, stride, labels  # A label is a symbol in one row of a renaming.

    cdef const uint32_t* candidates
    cdef size_t size
    cdef Images members
    cdef bint listed  # Are they filled? That waits until they are needed.

    # Symbols that may swap form a class. Each label has its class's first label, and the one to
    # use after it; absent symbols, where a guess may repeat, all give way to the first.
    cdef vector[int] first, after
    cdef int classes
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
    cdef Images met             # For `drop_equivalents`: the equivalents of the guesses kept...
    cdef vector[uint16_t] walk  # ...and those of the last one, as codes.

    cdef int find_swaps(self, const uint32_t* candidates, size_t size) except -1 nogil
    cdef int swapping_end(self, int row, int start) except -1 nogil
    cdef int may_rotate(self, int row, int start, int end) except -1 nogil
    cdef int find_maps(self) except -1 nogil
    cdef int complete_map(self, int* source, int peg) except -1 nogil
    cdef int keeps_candidates(self, const int* source) except -1 nogil
    cdef int keeps_weights(self, const int* source) except -1 nogil
    cdef int list_weighed(self, vector[pair[uint64_t, int64_t]]& out) except -1 nogil
    cdef uint64_t normal_image(self, const uint16_t* code, int map, uint16_t* out) noexcept nogil
    cdef bint has_earlier_equivalent(self, const uint16_t* code) noexcept nogil
    cdef int keep_firsts(self, vector[uint32_t]& guesses) except -1 nogil
    cdef int drop_lowered(self, vector[uint32_t]& guesses) except -1 nogil
    cdef int drop_blanked(self, vector[uint32_t]& guesses) except -1 nogil
    cdef int drop_equivalents(self, vector[uint32_t]& guesses) except -1 nogil


@cython.final
cdef class NormalGuesses:
    cdef Codes codes
    cdef Relabellings relabellings
    cdef StopToken token
    # For each row, ascending: a symbol, and the one that an earlier peg must have, or -1.
    cdef vector[vector[pair[int, int]]] choices
    cdef int code[MAX_PEGS]

    cdef double most(self, Symmetry symmetry) noexcept nogil
    cdef int list(self, Symmetry symmetry, vector[uint32_t]& out) except -1 nogil
    cdef int complete(self, int peg, size_t number, vector[uint32_t]& out) except -1 nogil


cdef inline void add_to(Key* key, uint64_t item) noexcept nogil:
    """A sum of hashes is a hash of the items in any order."""
    key.high += mix(item + 0x9E3779B97F4A7C15ULL)
    key.low += mix(item * 0xD1342543DE82EF95ULL + 0x2545F4914F6CDD1DULL)
