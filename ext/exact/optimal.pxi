# The strategy that a search found.


@cython.final
cdef class OptimalChooser(Chooser):
    """A guess of least cost for any set, found again with the help of the search's memo.

    `plain` must play `expected-size`. It serves where that is sure to do as well.
    """

    cdef Searcher searcher
    cdef Chooser plain
    cdef int guesses
    cdef Partition partition

    def __init__(self, Searcher searcher not None, int guesses, Chooser plain not None):
        Chooser.__init__(self, searcher.listing, searcher.token)
        self.searcher, self.guesses, self.plain = searcher, guesses, plain

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size,
                           int played) except -1 nogil:
        cdef int left = self.guesses - played, step = self.searcher.bounds.step
        cdef GuessList* everything = &self.searcher.everything
        cdef Py_ssize_t guess
        cdef Position p
        # No cost can change once no guess is left, or once there is a free one for each candidate.
        if size <= 2 or left <= 0 or <size_t>self.searcher.bounds.free_guesses(left) >= size:
            return self.plain.choose(candidates, size, played)
        if left == 1:
            return candidates[0]
        self.searcher.start(&p, candidates, size, left)
        # At such a cost some guess leaves parts of one, or wins and leaves one pair.
        if step and p.exact and p.lower <= 2 * <int64_t>size:
            return self.plain.choose(candidates, size, played)
        guess = self.searcher.noted_guess(&p)[0]
        if guess != NO_GUESS and p.exact and self.reaches(&p, guess):
            return guess
        guess = self.searcher.search(&p, p.lower + 1 if p.exact else INFINITE, everything)
        if guess >= 0:
            return guess
        if not self.searcher.brancher.beam:
            raise AssertionError("the search cannot find again what it proved")
        # A beam search may have met the set under other labels, and so with other branches.
        p.exact = False
        guess = self.searcher.search(&p, INFINITE, everything)
        return guess if guess >= 0 else self.plain.choose(candidates, size, played)

    cdef int reaches(self, const Position* p, uint32_t guess) except -1 nogil:
        """May this guess be played, and does it cost no more than the position's lower bound?"""
        load(&self.partition, p, self.listing.codes, self.token)
        split(&self.partition, guess, self.listing.codes)
        if not splits(&self.partition) or (
                self.searcher.bounds.branching.candidates_only and not self.partition.sizes.back()):
            return False
        return p.lower >= self.searcher.try_guess(
            p, guess, p.lower + 1, &self.partition, &self.searcher.everything)
