# The search of one position, a few guesses at a time, so that it can be shared out and saved.

cdef int64_t NO_QUOTA = INT64_MAX // 2


@cython.final
cdef class Subproblem:
    """A subset of a searcher's candidates after some guesses, with `left` guesses to go."""

    cdef Searcher searcher
    cdef vector[uint32_t] candidates
    cdef Demands demands
    cdef Position position
    cdef Frame frame

    def __init__(self, Searcher searcher not None, const uint32_t[::1] candidates not None,
                 tuple played not None, int left):
        if left < 0:
            raise ValueError("no guesses left")
        self.demands = searcher.backend.splitter.demands_after(played, candidates)
        self.searcher, self.frame = searcher, searcher.top_frame()
        self.candidates.assign(&candidates[0], &candidates[0] + candidates.shape[0])
        searcher.positions += 1
        with nogil:
            searcher.start(self.frame, &self.position, self.candidates.data(),
                           self.candidates.size(), &self.demands, left)
            if not self.position.exact:
                searcher.bound_position(self.frame, &self.position, searcher.bounds.of_miss(1))
            searcher.observer.begins(searcher.bounds, &self.position)

    @property
    def lower(self):
        """A bound that took no search."""
        return min(self.position.lower, INFINITE)

    @property
    def exact(self):
        """Is that the cost?"""
        return self.position.exact

    def branches(self, int64_t cutoff, Py_ssize_t incumbent):
        """The guesses that may cost less than the cutoff, a bound on each, and one on the rest."""
        cdef vector[uint32_t] guesses
        cdef vector[int64_t] lowers
        cdef int64_t rest
        if incumbent >= <Py_ssize_t>self.searcher.backend.splitter.guesses or self.position.exact:
            raise ValueError("no such code, or nothing to search")
        try:
            with nogil:
                rest = self.searcher.brancher.list(
                    self.frame, &self.position, cutoff, incumbent, True)
                for branch in self.frame.branches:
                    guesses.push_back(branch.guess)
                    lowers.push_back(branch.lower)
        except BaseException:
            self.frame.recover()
            raise
        return (to_array(guesses.data(), guesses.size(), np.uint32),
                to_array(lowers.data(), lowers.size(), np.int64), rest)

    def try_guesses(self, const uint32_t[::1] guesses not None, int64_t[::1] lowers not None,
                    int64_t cutoff, int64_t budget, int64_t quota):
        """Try them in turn, raising their `lowers`, until the work passes the budget.

        Returns how many were settled; the place of the cheapest if that is below the cutoff, else
        -1; and, if the next one alone took more than the quota, {reply: (lower, exact, likely
        total)} of its parts.
        """
        cdef Searcher searcher = self.searcher
        cdef StopToken token = searcher.token
        cdef Position* p = &self.position
        searcher.backend.splitter.check(guesses, False)
        if lowers.shape[0] != guesses.shape[0] or p.left < 1:
            raise ValueError("a lower bound for each guess, and a guess to go")
        cdef size_t count = guesses.shape[0], i = 0
        cdef int64_t end = token.done() + min(budget, NO_QUOTA // 2)
        cdef Py_ssize_t best = -1
        try:
            with nogil:
                while i < count and (not i or token.done() < end):
                    if lowers[i] < cutoff and (best < 0 or cutoff > p.lower):
                        self.frame.prepare(p, i, count + 100)  # More tasks may follow.
                        # No smaller tasks could do the subsets' part, so it has no quota.
                        if searcher.bounds.of_miss(cutoff):
                            searcher.brancher.leaves_miss(self.frame, p, guesses[i])
                        token.set_quota(min(quota, NO_QUOTA // 2))
                        lowers[i] = max(
                            lowers[i], searcher.try_guess(self.frame, p, guesses[i], cutoff))
                        token.set_quota(NO_QUOTA)
                        if lowers[i] < cutoff:
                            best, cutoff = i, lowers[i]
                    i += 1
        except BaseException as error:
            token.set_quota(NO_QUOTA)
            self.frame.recover()
            if not isinstance(error, Overrun):
                raise
            searcher.observer.has_tried(searcher.bounds, self.frame, p, guesses[i], 0)
            return i, best, self.parts(guesses[i])
        return i, best, None

    cdef dict parts(self, uint32_t guess):
        cdef Splitter splitter = self.searcher.backend.splitter
        cdef Position* part
        known = {}
        for i in range(self.frame.count):
            part = &self.frame.parts[i]
            if not part.candidates:
                self.frame.list_part(part)
            splitter.split(guess, part.candidates, 1)
            lower, gap = min(part.lower, INFINITE), self.searcher.estimator.gap(part)
            known[splitter.replies[splitter.part_of[0]]] = lower, part.exact, lower + gap
        return known
