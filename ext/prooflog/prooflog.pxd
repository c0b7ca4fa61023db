# What a search notes as it goes, so that a certificate can be made of it afterwards.
#
# A position is named by the guesses that lead to it and by its least candidate, the WITNESS. Hashes
# and keys only tie facts together: nothing here is trusted, since the checker does it all again.
cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .kernel cimport Key
from .symmetry cimport CanonicalForm, Symmetry


cdef enum Kind:
    NAMED   # It only says which guesses a `before` stands for, or gives a position's key.
    PROVED  # A search of this position raised its bound to `lower`.
    STEP    # The bound `sum` of the guess rests on this part's `lower`, and on those of...
    PART    # ...the parts that follow it.


cdef struct Fact:  # Its relabellings follow it: the one to its key's form, then its symmetries.
    Key key           # The memo's, or zeros.
    uint64_t before   # The hash of the guesses that lead to its parent; 0 for the root...
    uint32_t guess    # ...which has its goal here.
    uint32_t witness, size, lower
    uint32_t floor    # What counting gave.
    uint32_t parent   # The witness of a part's parent.
    uint32_t sum
    uint16_t kind, relabellings


cdef struct Subject:  # A position, as a search tells of it.
    const uint32_t* candidates
    uint32_t size
    int64_t lower, floor
    const Key* key  # NULL if it has none.


@cython.final
cdef class ProofLog:
    cdef vector[uint64_t] words
    cdef size_t dropped
    cdef cython.pythread_type_lock lock

    cdef int append(self, const vector[uint64_t]& words) except -1 nogil


@cython.final
cdef class Logger:
    cdef ProofLog log
    cdef CanonicalForm canonical  # None unless the keys are of relabelled sets.
    cdef Symmetry symmetry        # None where the game has none.
    cdef int pegs, symbols, rows
    cdef public bint paused
    # The goal, and then the guesses to the position in hand; and the hash of those before each.
    cdef vector[uint32_t] guesses
    cdef vector[uint64_t] hashes
    cdef size_t base, named  # How many lead to the task's position; and how many the log has.
    cdef vector[uint64_t] words
    cdef vector[uint16_t] relabellings

    cdef int play(self, size_t level, uint32_t guess) except -1 nogil
    cdef int position(self, Kind kind, size_t level, Subject subject,
                      bint symmetric) except -1 nogil
    cdef int part(self, size_t level, uint32_t parent, int64_t sum, Subject subject) except -1 nogil
    cdef int flush(self) except -1 nogil
    cdef int add(self, Kind kind, size_t level, uint32_t parent, int64_t sum, Subject subject,
                 bint symmetric) except -1 nogil
    cdef int add_symmetries(self, Subject subject) except -1 nogil
    cdef int add_relabelling(self, const int* source, const uint16_t* renaming) except -1 nogil


cdef inline uint32_t witness_of(const uint32_t* candidates, size_t size) noexcept nogil:
    cdef uint32_t least = candidates[0]
    cdef size_t i
    for i in range(size):
        least = min(least, candidates[i])
    return least
