# The best guess so far for one set, and the penalties by which the kernel rules out worse ones.

cdef struct Limits:
    # What a guess's penalties can add up to if it ties with the incumbent, and if it beats it.
    # -1 lets no guess pass.
    int tie, win


cdef class Incumbent:
    """The least cost wins. Of equal costs, a guess that may be the secret; then the earlier."""

    cdef Cost cost
    cdef size_t candidates
    cdef int64_t margin
    cdef bint inseparable  # It is known that no guess tells all the candidates apart.

    cdef Py_ssize_t guess  # -1 before the first offer.
    cdef bint possible
    cdef int64_t rough
    cdef vector[uint32_t] sizes
    cdef bint even  # Its parts are as equal as parts can be, so no guess costs less.

    cdef bint stale  # What follows is for an earlier guess.
    cdef Penalties penalties
    cdef Limits limits
    cdef Curve curve
    cdef float most  # On that curve.

    def __init__(self, Cost cost not None):
        self.cost = cost
        self.sizes.resize(cost.replies)
        self.reset(0)

    cdef void reset(self, size_t candidates) noexcept nogil:
        self.candidates, self.margin = candidates, self.cost.margin(candidates)
        self.guess, self.possible, self.even, self.stale = -1, False, False, True

    cdef int offer(self, uint32_t guess, const uint32_t* sizes, size_t stride) except -1 nogil:
        """Keep the guess if it is the best so far, and tell whether it is."""
        cdef int win = self.cost.replies - 1, reply
        cdef int64_t rough = self.cost.rough(sizes, stride), over = rough - self.rough
        cdef bint possible = sizes[win * stride] != 0
        if self.guess >= 0:
            if -self.margin <= over <= self.margin:
                over = self.cost.compare_exactly(sizes, stride, self.sizes.data())
            if over > 0 or over == 0 and not self.wins_ties(guess, possible):
                return False
        for reply in range(win + 1):
            self.sizes[reply] = sizes[reply * stride]
        self.guess, self.possible, self.rough = guess, possible, rough
        self.even, self.stale = self.is_even(), True
        return True

    @cython.final
    cdef inline bint wins_ties(self, uint32_t first, bint possible) noexcept nogil:
        """Would a guess from `first` on in code order replace this one at the same cost?"""
        return possible > self.possible or possible == self.possible and first < self.guess

    @cython.final
    cdef inline bint is_even(self) noexcept nogil:
        cdef uint32_t largest = 0, smallest = self.candidates
        cdef int reply
        for reply in range(self.cost.replies - 1):
            largest, smallest = max(largest, self.sizes[reply]), min(smallest, self.sizes[reply])
        return largest <= smallest + 1 or (
            self.inseparable and largest == 2 and self.cost.strategy == KNUTH)

    @cython.final
    cdef inline int limit(self, uint32_t first, bint possible) noexcept nogil:
        """The limit on the penalties of the guesses from `first` on."""
        if self.stale:
            self.refresh()
        return self.limits.tie if self.wins_ties(first, possible) else self.limits.win

    @cython.final
    cdef inline uint32_t largest(self, uint32_t first, bint possible) noexcept nogil:
        """Under Knuth's strategy, the limit on their largest part."""
        if self.guess < 0:
            return self.candidates
        if self.wins_ties(first, possible):
            return self.rough
        return 0 if self.even else self.rough - 1

    cdef void refresh(self) noexcept nogil:
        """Fit the penalties to the incumbent. They never overstate a cost."""
        cdef bint minimax = self.cost.strategy == KNUTH or self.cost.strategy == SORTED_MINIMAX
        self.stale, self.curve = False, LARGEST if minimax else NO_CURVE
        self.pass_all()
        if self.guess < 0:
            return
        if minimax:
            self.fit_largest()
        elif self.cost.strategy == MOST_PARTS:
            self.penalties.of[0], self.limits = 1, Limits(self.rough, self.rough - 1)
        else:
            self.fit_sum()
        if self.limits.tie > 254:  # A sum saturates at 255, so past that it proves nothing.
            self.pass_all()
        if self.even:
            self.limits.win = -1

    @cython.final
    cdef void pass_all(self) noexcept nogil:
        memset(&self.penalties, 0, sizeof(Penalties))
        self.limits = Limits(0, 0)

    @cython.final
    cdef void fit_largest(self) noexcept nogil:
        """A part as large as the incumbent's largest counts one, and a larger one fails at once."""
        cdef int n, largest_parts = 0
        self.penalties.offset = self.rough - 1
        for n in range(1, 16):
            self.penalties.of[n] = 1 if n == 1 else 255
        for n in range(self.cost.replies):
            largest_parts += self.sizes[n] == self.rough
        if self.cost.strategy == KNUTH:
            self.limits = Limits(self.cost.replies, 0)
        else:  # With pairs at most, their number is the whole cost.
            self.limits = Limits(largest_parts, largest_parts - (self.rough <= 2))

    @cython.final
    cdef void fit_sum(self) noexcept nogil:
        """Each part's own cost, scaled down until the incumbent's sum fits a byte."""
        cdef bint entropy = self.cost.strategy == ENTROPY
        cdef int64_t most = self.rough + max(0, self.margin)
        cdef int shift = bit_length((most + most // 128) >> 8), n
        for n in range(2, 16):
            self.penalties.of[n] = min(255, (n_log_n(n) if entropy else n * (n - 1)) >> shift)
        self.limits = Limits(most >> shift, (most - (self.margin < 0)) >> shift)
        # This leaves room for the kernel's rough logs, and for the rounding of every float sum.
        if entropy:
            self.curve = N_LOG_N
            self.most = <double>most / <double>ONE_BIT * 1.0001 + 0.0015 * self.candidates
        else:
            self.curve, self.most = N_TIMES_N, (most + <int64_t>self.candidates) * 1.0001
