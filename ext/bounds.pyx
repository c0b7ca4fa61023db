"""Lower bounds on the cost of a set of candidates, by counting."""

cimport cython
from libc.math cimport log, sqrt

from .codes cimport Codes
from .kernels cimport BULLS_COWS, MAX_KNEES

UNREACHABLE = INFINITE
cdef int64_t EVERYTHING = 1 << 30  # More candidates than any listed game has.


@cython.final
cdef class Bounds:
    """The bounds for one game and one cost: the guesses if `count_guesses`, else the misses."""

    def __init__(self, Codes codes not None, bint count_guesses, bint candidates_only):
        cdef int cap, guesses, size
        cdef int64_t found
        self.step, self.replies = count_guesses, codes.replies
        self.one_peg, self.top = codes.board.pegs == 1, self.replies + self.step
        self.scoring = Scoring(count_guesses, candidates_only)
        for cap in range(self.top + 1):
            # One guess finds one candidate, and two find one in each part. Later, a guess finds one
            # itself and leaves at most `cap` other parts, each with one guess fewer.
            for guesses in range(DEPTHS):
                if guesses <= 2:
                    found = guesses if guesses < 2 else min(max(cap, 1), self.replies)
                else:
                    found = min(EVERYTHING, 1 + min(max(cap, 1), self.replies - 1) * found)
                self.reach.push_back(found)
            self.reach.push_back(EVERYTHING)
            for size in range(TABULATED):
                self.sums.push_back(self.guess_sum(cap, size))
        if codes.board.rule == BULLS_COWS:
            self.branching = log(0.3 * self.replies + 4.3)
        else:
            self.branching = log(max(1.5, 0.5 * self.replies))
        for size in range(TABULATED):
            self.guesses.push_back(self.estimate(size))

    def least(self, uint32_t size, int left, cap=None, score=None):
        """A bound for any set of this size and cap; with `score`, for guesses of at most that."""
        cdef Set p
        p.size, p.left = size, max(1, left)
        p.cap = self.top if cap is None else min(self.top, max(1, cap))
        return self.lowest(p.cap, size, p.left) if score is None else self.after_score(&p, score)

    def headroom(self, uint32_t size, int64_t low):
        """`gap`, for a set of this size and low bound."""
        cdef Set p
        p.size, p.low, p.cap, p.exact = size, low, self.top, False
        return self.gap(&p)

    cdef int64_t guess_sum(self, int cap, int64_t size) noexcept nogil:
        """The total is the sum, over d >= 0, of the candidates not found within d guesses.

        Those found within one and those found within two add up to the first guess's score.
        """
        cdef int64_t total = max(0, 2 * size - 1) + max(0, size - max(1, cap - 1))
        cdef int guesses = 3
        if self.one_peg:
            return size * (size + 1) // 2
        while size > self.capacity(cap, guesses):
            total += size - self.capacity(cap, guesses)
            guesses += 1
        return total

    cdef float estimate(self, uint32_t size) noexcept nogil:
        cdef double n = size
        if not size:
            return 0
        return max(2 * n - 1 + (0.02 * (n - 1) * (n - 2) if size < 8 else 0),
                   n * (1.05 + log(n) / self.branching))

    cdef double gap(self, const Set* p) noexcept nogil:
        """Roughly how far a set's bound can still rise. It orders the work, and never prunes it.

        As measured, each guess multiplies the candidates in reach by a little over half the cap,
        and a set fills that room only by degrees. To expect a little more does the least harm.
        """
        cdef double size = p.size, cost = 3 * size - p.cap, room = p.cap
        if p.exact:
            return 0
        while room < 10 * size:
            room *= max(2.0, 0.55 * p.cap)
            cost += size - size / sqrt(1 + size * size / (room * room))
        return 1.1 * max(cost - p.low, 0.005 * size)

    cdef int64_t after_score(self, const Set* p, int score) noexcept nogil:
        """A bound on the cost of every guess of at most this score.

        It finds one candidate at most, and leaves the rest in at most `score` parts, each of which
        finds no more than its capacity. A guess that does find one has two parts fewer, which pays
        for it in the sum past the first knee of `guess_sum`.
        """
        cdef int64_t size = p.size, missed = size - 1 - score * self.capacity(p.cap, p.left - 1)
        if not self.step:
            return max(0, missed)
        if missed > 0:
            return INFINITE
        return 3 * size - score + max(0, size - score * max(1, p.cap - 1))

    cdef int64_t sieve(self, const Set* p, int64_t bound, Sieve* out) noexcept nogil:
        """Set up the kernel to add up `lowest` over each guess's parts, and to hold it to `bound`.

        Returns what the kernel's sums leave out. Dropping a knee only weakens the bound.
        """
        cdef int64_t size = p.size, base = self.step * (3 * size - self.top)
        cdef int64_t in_time = min(size, self.capacity(p.cap, p.left - 1))
        cdef int guesses
        out.scoring, out.limit, out.knees, out.largest = self.scoring, max(0, bound - base), 0, size
        if not self.step:
            out.knee[0], out.knees = in_time, in_time < size
            return base
        out.largest = in_time
        if size > 2 * p.cap:
            out.knee[0], out.knees = max(1, p.cap - 1), 1
            for guesses in range(3, MAX_KNEES + 2):
                if self.capacity(p.cap, guesses) < size:
                    out.knee[out.knees] = self.capacity(p.cap, guesses)
                    out.knees += 1
        return base
