# The incumbent of a cost that is a sum over the parts, with no shape to rely on.


@cython.final
cdef class SumIncumbent(Incumbent):
    cdef SumBounds bounds
    cdef double to_tie, to_beat  # The most that a guess's parts can then add up to.
    cdef Scale scale

    def __init__(self, Cost cost not None):
        if cost.bounds is None:
            raise ValueError("the cost is no sum")
        self.bounds = cost.bounds
        Incumbent.__init__(self, cost)

    cdef void reset(self, size_t candidates) noexcept nogil:
        Incumbent.reset(self, candidates)
        self.to_tie = self.to_beat = INFINITY

    cdef int offer(self, uint32_t guess, const uint32_t* sizes, size_t stride) except -1 nogil:
        cdef int replies = self.cost.replies, reply
        cdef bint possible = sizes[(replies - 1) * stride] != 0
        cdef double most = self.most_for(guess, possible)
        if most == -INFINITY or self.bounds.costs.estimate(sizes, stride, replies) > most:
            return False
        for reply in range(replies):
            if sizes[reply * stride] == self.candidates:  # It neither splits nor wins.
                return False
        cdef int64_t rough = self.bounds.costs.rough(sizes, stride, replies)
        if self.guess >= 0 and rough >= self.rough + self.wins_ties(guess, possible):
            return False
        self.guess, self.possible, self.rough, self.stale = guess, possible, rough, True
        self.to_tie, self.to_beat = self.bounds.to_tie(rough), self.bounds.to_beat(rough)
        self.even = self.to_beat == -INFINITY
        return True

    cdef inline double most_for(self, uint32_t first, bint possible) noexcept nogil:
        """The most that the parts of a guess from `first` on can add up to, if it is kept."""
        return self.to_tie if self.wins_ties(first, possible) else self.to_beat

    cdef void refresh(self) noexcept nogil:
        cdef size_t size
        if not self.stale:
            return
        self.stale, self.curve = False, WIDE
        self.pass_all()
        self.scale = self.bounds.scale_for(self.to_tie)
        if self.guess < 0:
            return
        self.limits.tie = self.bounds.fit_penalties(self.to_tie, &self.penalties)
        self.limits.win = limit_for(self.scale, self.to_beat)
        memcpy(self.penalties.of, self.penalties.wide, 16)
        for size in range(16, self.bounds.excess.size()):  # The last entry stands for all those.
            self.penalties.of[15] = min(self.penalties.of[15], self.penalties.wide[size])
        if self.candidates < 16:
            self.penalties.pages = 0
