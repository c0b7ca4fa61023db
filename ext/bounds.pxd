# One cost serves every objective. With `left` guesses to go, a tree for n candidates costs
#
#     step * (its guesses, summed over the candidates) + miss * (the candidates not found in time).
#
# `total` has step 1 and an infinite miss. `wins` has step 0 and miss 1, and `worst` asks for the
# least `left` at which that cost is 0.
#
# A guess's SCORE on a set is its number of parts, plus `step` if it is a candidate. No guess scores
# more on a subset, so a CAP on the scores of a set holds in its whole tree.
cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .kernels cimport Key, Scoring, Sieve


cdef extern from *:
    """
    constexpr int64_t INFINITE = int64_t(1) << 50;
    """
    const int64_t INFINITE  # Above any cost, and hundreds of them add up without overflow.


cdef enum:
    TABULATED = 256  # Set sizes.
    DEPTHS = 32


cdef struct Set:
    const uint32_t* candidates
    uint32_t size
    int left
    int64_t low     # The cost is at least this...
    bint exact      # ...or exactly this.
    int cap
    int best        # The best score of the guesses before `next`. At `cap`, none is sought.
    size_t next
    int tier        # These two are for `Multisets.look`.
    uint64_t* caps
    bint keyed      # `key` is set, and the memo was asked.
    Key key


@cython.final
cdef class Bounds:
    cdef Scoring scoring
    cdef int step, replies
    cdef readonly int top  # The greatest score.
    cdef bint one_peg
    cdef vector[uint32_t] reach  # [cap][guesses]: see `capacity`.
    cdef vector[uint32_t] sums   # [cap][size]: see `guess_sum`.
    cdef vector[float] guesses   # [size]: see `typical`.
    cdef double branching

    cdef int64_t guess_sum(self, int cap, int64_t size) noexcept nogil
    cdef float estimate(self, uint32_t size) noexcept nogil
    cdef double gap(self, const Set* p) noexcept nogil
    cdef int64_t after_score(self, const Set* p, int score) noexcept nogil
    cdef int64_t sieve(self, const Set* p, int64_t bound, Sieve* out) noexcept nogil

    cdef inline int64_t capacity(self, int cap, int guesses) noexcept nogil:
        """The most candidates that can be found within so many guesses."""
        if self.one_peg:  # Each guess rules out only itself.
            return guesses
        return self.reach[cap * (DEPTHS + 1) + min(guesses, <int>DEPTHS)]

    cdef inline int64_t lowest(self, int cap, int64_t size, int left) noexcept nogil:
        """The counting bound: the candidates past the capacity of each depth go deeper."""
        cdef int64_t missed = size - self.capacity(cap, left)
        if not self.step:
            return max(0, missed)
        if missed > 0:
            return INFINITE
        return self.sums[cap * TABULATED + size] if size < TABULATED else self.guess_sum(cap, size)

    cdef inline int64_t of_parts(self, const Set* p, const uint32_t* sizes) noexcept nogil:
        """The counting bound of a guess with these parts."""
        cdef const uint32_t* sums = self.sums.data() + p.cap * TABULATED
        cdef int64_t total = self.step * p.size
        cdef int reply
        if self.step and p.size < TABULATED and p.size <= self.capacity(p.cap, p.left - 1):
            for reply in range(self.replies - 1):
                total += sums[sizes[reply]]
            return total
        for reply in range(self.replies - 1):
            total += self.lowest(p.cap, sizes[reply], p.left - 1)
        return min(total, INFINITE)

    cdef inline float typical(self, uint32_t size) noexcept nogil:
        """A rough total for a set of this size. It orders the work, and never prunes it."""
        return self.guesses[size] if size < TABULATED else self.estimate(size)

    cdef inline void settle(self, Set* p) noexcept nogil:
        """Draw what follows from a set's cap and best score."""
        cdef int64_t size = p.size
        p.low = max(p.low, self.lowest(p.cap, size, p.left))
        if size <= 2 or p.left <= 1 or p.low >= INFINITE:
            p.exact = True  # Guessing the candidates in turn meets the bound, or nothing can.
        elif self.step:
            # Such a score leaves parts of one, or wins and leaves one pair: the bound is met.
            p.exact = p.best == p.cap and (p.best > size or p.best == size and p.left > 2)
        else:
            # The best guess leaves no part above size - best + 1, and m guesses find m candidates.
            # The last guess finds one candidate in each part of the guess before it.
            p.exact = (size - max(p.best, 2) + 1 < p.left) or (p.left == 2 and p.best == p.cap)

    cdef inline void start(self, Set* p, uint32_t size, int left, int cap) noexcept nogil:
        """Begin on a subset of a set with this cap. The caller lists its candidates."""
        p.size, p.left, p.low = size, left, 0
        p.cap, p.best, p.next, p.keyed = min(cap, <int>size + self.step), 0, 0, False
        self.settle(p)
