# The search of one position, a few guesses at a time, as exact/subproblem.pxi describes.

cdef int64_t NO_QUOTA = INT64_MAX // 2


@cython.final
cdef class Subproblem:
    """A subset of a searcher's candidates after some guesses, with `left` guesses to go."""

    cdef Searcher searcher
    cdef vector[uint32_t] candidates
    cdef Part part
    cdef Frame frame
    cdef bint opened
    cdef int64_t work  # So far, on its guesses.

    def __init__(self, Searcher searcher not None, const uint32_t[::1] candidates not None,
                 tuple played not None, int left):
        cdef Demands demands = demands_after(searcher.pairs, played, candidates)
        if left < 0:
            raise ValueError("no guesses left")
        self.searcher = searcher
        self.candidates.assign(&candidates[0], &candidates[0] + candidates.shape[0])
        with nogil:
            searcher.start(
                &self.part, self.candidates.data(), self.candidates.size(), &demands, left)
            if is_logging(searcher.logger):
                searcher.logger.position(
                    NAMED, 0, searcher.bounds.subject(&self.part.p), not demands.count)

    @property
    def lower(self):
        """A bound that took no search."""
        return min(self.part.p.lower, INFINITE)

    @property
    def exact(self):
        """Is that the cost?"""
        return self.part.p.exact

    cdef int open(self) except -1 nogil:
        if not self.opened:
            self.searcher.open(&self.frame, &self.part, self.searcher.root_table)
            self.opened = True
        return 0

    def branches(self, int64_t cutoff, Py_ssize_t incumbent):
        """The guesses that may cost less than the cutoff, a bound on each, and one on the rest."""
        cdef Searcher searcher = self.searcher
        cdef Frame* frame = &self.frame
        cdef vector[uint32_t] guesses
        cdef vector[int64_t] lowers
        cdef int64_t rest
        cdef int floor
        if incumbent >= <Py_ssize_t>searcher.pairs.count or self.part.p.exact:
            raise ValueError("no such code, or nothing to search")
        with nogil:
            self.open()
            self.opened = False  # An exception may leave its own table half made.
            if not frame.scan.table:
                rest = searcher.list_all(frame, &self.part, cutoff)
            else:
                floor = searcher.find(frame, &self.part, cutoff)
                if searcher.beam:
                    rest = min(cutoff, searcher.list_first(frame, &self.part, cutoff))
                else:
                    rest = searcher.list_rest(frame, &self.part, cutoff, floor)
            self.opened = True
            if incumbent >= 0:
                guesses.push_back(incumbent)
                lowers.push_back(0)
            for branch in frame.branches:
                if branch.guess != incumbent:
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
        searcher.pairs.check(guesses, False)
        if lowers.shape[0] != guesses.shape[0] or self.part.p.left < 1:
            raise ValueError("a lower bound for each guess, and a guess to go")
        cdef size_t count = guesses.shape[0], i = 0
        cdef int64_t start = token.done(), end = start + min(budget, NO_QUOTA // 2)
        cdef Py_ssize_t best = -1
        searcher.level = 0
        try:
            with nogil:
                self.open()
                while i < count and (not i or token.done() < end):
                    if lowers[i] < cutoff and (best < 0 or cutoff > self.part.p.lower):
                        token.set_quota(NO_QUOTA)
                        self.take_table_if_due(token.done() - start)
                        token.set_quota(min(quota, NO_QUOTA // 2))
                        lowers[i] = max(lowers[i], searcher.try_guess(
                            &self.frame, &self.part, guesses[i], NO_PLACE, cutoff))
                        if lowers[i] < cutoff:
                            best, cutoff = i, lowers[i]
                    i += 1
        except Overrun:
            if is_logging(searcher.logger):  # For the keys of its parts.
                searcher.level = 0
                searcher.log_step(&self.part.p, guesses[i], 0, &self.frame)
            return i, best, self.parts(guesses[i])
        finally:
            token.set_quota(NO_QUOTA)
            self.work += token.done() - start
        return i, best, None

    cdef int take_table_if_due(self, int64_t work) except -1 nogil:
        """Once its guesses have taken as much work as its own table would."""
        cdef const Table* table = self.frame.scan.table
        if table and self.searcher.repays_a_table(&self.frame, &self.part, table.guesses.size()):
            if self.work + work > 3 * self.part.p.size * <int64_t>table.guesses.size():
                self.searcher.take_own_table(&self.frame, &self.part)
        return 0

    cdef dict parts(self, uint32_t guess):
        cdef Part* parts = self.frame.parts.data()
        return {self.searcher.pairs.reply(parts[i].p.candidates[0], guess):
                (min(parts[i].p.lower, INFINITE), parts[i].p.exact)
                for i in range(self.frame.count)}
