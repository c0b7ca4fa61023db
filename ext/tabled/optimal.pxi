# The strategy that a search found.


@cython.final
cdef class OptimalChooser(Chooser):
    """A guess of least cost for any set, found again with the help of the search's memo.

    `plain` must play `expected-size`. It serves where that is sure to do as well.
    """

    cdef Searcher searcher
    cdef Chooser plain
    cdef int guesses
    cdef Frame frame

    def __init__(self, Searcher searcher not None, int guesses, Chooser plain not None):
        Chooser.__init__(self, searcher.pairs, searcher.token)
        self.searcher, self.guesses, self.plain = searcher, guesses, plain

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size, const Demands* demands,
                           int played) except -1 nogil:
        cdef int left = self.guesses - played, step = self.searcher.bounds.step
        cdef const Table* table = self.searcher.root_table
        cdef Py_ssize_t guess
        cdef Part part
        # No cost can change once no guess is left, or once there is a free one for each candidate.
        if size <= 2 or left <= 0 or <size_t>self.searcher.bounds.free_guesses(left) >= size:
            return self.plain.choose(candidates, size, demands, played)
        if left == 1:
            return candidates[0]
        self.searcher.start(&part, candidates, size, demands, left)
        # At such a cost some guess leaves parts of one, or wins and leaves one pair.
        if step and part.p.exact and part.p.lower <= 2 * <int64_t>size:
            return self.plain.choose(candidates, size, demands, played)
        guess = self.searcher.noted_guess(&part)[0]
        if guess != NO_GUESS and part.p.exact and self.reaches(&part, guess):
            return guess
        guess = self.searcher.search(&part, part.p.lower + 1 if part.p.exact else INFINITE, table)
        if guess >= 0:
            return guess
        if not self.searcher.beam:
            raise AssertionError("the search cannot find again what it proved")
        # A beam search may have met the set in another table, and so with other branches.
        part.p.exact, part.p.lower = False, 0
        guess = self.searcher.search(&part, INFINITE, table)
        return guess if guess >= 0 else self.plain.choose(candidates, size, demands, played)

    cdef int reaches(self, const Part* part, uint32_t guess) except -1 nogil:
        """May this guess be played, and does it cost no more than the position's lower bound?"""
        cdef const Position* p = &part.p
        self.searcher.splitter.by_guess(self.pairs, guess, p.candidates, p.size)
        if self.searcher.splitter.count == 1 or not is_legal(self.pairs, &part.demands, guess) or (
                self.searcher.bounds.branching.candidates_only
                and not is_among(guess, p.candidates, p.size)):
            return False
        self.frame.scan.table = self.searcher.root_table
        return p.lower >= self.searcher.try_guess(&self.frame, part, guess, NO_PLACE, p.lower + 1)
