cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .bounds cimport Bounds, Set
from .codes cimport Codes
from .kernels cimport Line, Loops, lowest_one
from .keys cimport KeySet
from .multisets cimport Multisets
from .pools cimport Pool, Pools
from .shortlist cimport Shortlister
from .symmetry cimport Symmetry
from .watch cimport Watch


cdef extern from * nogil:
    """
    struct Option {
      float hope;
      uint32_t guess;
      int64_t low;
      bool operator<(const Option& b) const {
        return hope != b.hope ? hope < b.hope : guess < b.guess;
      }
    };
    """
    struct Option:
        float hope    # A rough cost: the likeliest guess is tried first.
        uint32_t guess
        int64_t low   # Its cost is at least this.


cdef struct Splitter:
    # A set's candidates as lanes, and their parts under the last guess, a bit for each candidate.
    const uint32_t* candidates
    uint32_t size
    size_t words, stride
    vector[Line] blocks
    vector[uint64_t] parts  # [reply][stride]
    vector[uint32_t] sizes  # [reply]


@cython.final
cdef class Options:
    cdef Codes codes
    cdef Bounds bounds
    cdef Pools pools
    cdef Multisets multisets  # Unless None, it serves in place of the pools.
    cdef Symmetry symmetry  # None where the game has none.
    cdef size_t width       # The most options to list; 0 for all.
    cdef Shortlister shortlister  # With a width, it serves for sets...
    cdef size_t brief_from        # ...of this many candidates or more.
    cdef Loops loops
    cdef Watch watch
    cdef vector[Line] scratch
    cdef vector[uint32_t] guesses
    cdef KeySet seen

    cdef void answer_to(self, Watch watch) noexcept
    cdef int load(self, Splitter* splitter, const Set* p) except -1 nogil
    cdef int64_t list(self, const Set* p, int64_t bound, Py_ssize_t favourite, Pool* pool,
                      Splitter* splitter, vector[Option]& out) except -1 nogil
    cdef int64_t sieve(self, const Set* p, int64_t bound, Pool* pool) except -1 nogil
    cdef Option rate(self, const Set* p, Splitter* splitter, uint32_t guess) noexcept nogil

    cdef inline void split(self, Splitter* splitter, uint32_t guess) noexcept nogil:
        self.loops.split(self.codes.board, <const uint8_t*>splitter.blocks.data(), splitter.size,
                         guess, splitter.parts.data(), splitter.stride, splitter.sizes.data())


cdef inline uint32_t* list_part(const Splitter* splitter, int reply, Set* p,
                                uint32_t* out) noexcept nogil:
    """List a part's candidates at `out`, if that is not done, and return where they end.

    Most guesses lose before all their parts are needed.
    """
    cdef const uint64_t* part = splitter.parts.data() + reply * splitter.stride
    cdef uint64_t members
    cdef size_t word
    if p.candidates:
        return out
    p.candidates = out
    for word in range(splitter.words):
        members = part[word]
        while members:
            out[0] = splitter.candidates[64 * word + lowest_one(members)]
            out += 1
            members &= members - 1
    return out


cdef inline bint splits(const Splitter* splitter) noexcept nogil:
    """A guess that leaves the set whole only wastes a turn."""
    cdef size_t reply
    cdef bint whole = False
    for reply in range(splitter.sizes.size() - 1):
        whole |= splitter.sizes[reply] == splitter.size
    return not whole
