# The search of one position, a few guesses at a time, so that it can be shared out and saved.

cdef int64_t NO_QUOTA = INT64_MAX // 2


@cython.final
cdef class Subproblem:
    """A subset of a searcher's candidates, with `left` guesses to go."""

    cdef Searcher searcher
    cdef vector[uint32_t] candidates
    cdef Position position
    cdef Frame frame
    cdef bint has_list

    def __init__(self, Searcher searcher not None, const uint32_t[::1] candidates not None,
                 int left):
        searcher.codes.check(candidates)
        if left < 0 or not candidates.shape[0]:
            raise ValueError("no guesses left, or no candidates")
        self.searcher = searcher
        self.candidates.assign(&candidates[0], &candidates[0] + candidates.shape[0])
        with nogil:
            searcher.start(&self.position, self.candidates.data(), self.candidates.size(), left)
            if is_logging(searcher.logger):
                searcher.logger.position(NAMED, 0, searcher.bounds.subject(&self.position), True)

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
        if incumbent >= <Py_ssize_t>self.searcher.codes.count or self.position.exact:
            raise ValueError("no such code, or nothing to search")
        with nogil:
            rest = self.searcher.brancher.list(
                &self.position, cutoff, incumbent, &self.searcher.everything,
                &self.frame.partition, self.frame.branches)
            for branch in self.frame.branches:
                guesses.push_back(branch.guess)
                lowers.push_back(branch.lower)
        return (to_array(guesses.data(), guesses.size(), np.uint32),
                to_array(lowers.data(), lowers.size(), np.int64), rest)

    def try_guesses(self, const uint32_t[::1] guesses not None, int64_t[::1] lowers not None,
                    int64_t cutoff, int64_t budget, int64_t quota):
        """Try them in turn, raising their `lowers`, until the work passes the budget.

        Returns how many were settled; the place of the cheapest if that is below the cutoff, else
        -1; and, if the next one alone took more than the quota, {reply: (lower, exact)} of its
        parts.
        """
        cdef Searcher searcher = self.searcher
        cdef StopToken token = searcher.token
        cdef Position* p = &self.position
        searcher.codes.check(guesses)
        if lowers.shape[0] != guesses.shape[0] or p.left < 1:
            raise ValueError("a lower bound for each guess, and a guess to go")
        cdef size_t count = guesses.shape[0], i = 0
        cdef int64_t end = token.done() + min(budget, NO_QUOTA // 2)
        cdef Py_ssize_t best = -1
        cdef GuessList* list = &self.frame.guesses if self.has_list else &searcher.everything
        self.has_list, searcher.level = False, 0  # An exception may leave either half done.
        try:
            with nogil:
                load(&self.frame.partition, p, searcher.codes, token)
                while i < count and (not i or token.done() < end):
                    if lowers[i] < cutoff and (best < 0 or cutoff > p.lower):
                        if not list.parent and searcher.repays_a_list(p, i, count + 100):
                            searcher.brancher.lists.open(&self.frame.guesses, p, list)
                            list = &self.frame.guesses
                        token.set_quota(min(quota, NO_QUOTA // 2))
                        lowers[i] = max(lowers[i], searcher.try_guess(
                            p, guesses[i], cutoff, &self.frame.partition, list))
                        if lowers[i] < cutoff:
                            best, cutoff = i, lowers[i]
                    i += 1
        except Overrun:
            if is_logging(searcher.logger):  # For the keys of its parts.
                searcher.level = 0
                searcher.log_step(p, guesses[i], 0, &self.frame.partition)
            return i, best, self.parts()
        finally:
            token.set_quota(NO_QUOTA)
        self.has_list = list.parent != NULL
        return i, best, None

    cdef dict parts(self):
        cdef Partition* partition = &self.frame.partition
        cdef Position* parts = partition.parts.data()
        return {partition.replies[i]: (min(parts[i].lower, INFINITE), parts[i].exact)
                for i in range(partition.count)}
