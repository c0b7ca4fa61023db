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
        Chooser.__init__(self, plain.splitter, searcher.token)
        self.searcher, self.guesses, self.plain = searcher, guesses, plain
        self.frame = searcher.top_frame()

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size, const Demands* demands,
                           int played) except -1 nogil:
        cdef int left = self.guesses - played, step = self.searcher.bounds.step
        cdef Py_ssize_t guess
        cdef Position p
        # No cost can change once no guess is left, or once there is a free one for each candidate.
        if size <= 2 or left <= 0 or <size_t>self.searcher.bounds.free_guesses(left) >= size:
            return self.plain.choose(candidates, size, demands, played)
        if left == 1:
            return candidates[0]
        self.searcher.start(self.frame, &p, candidates, size, demands, left)
        # At such a cost some guess leaves parts of one, or wins and leaves one pair.
        if step and p.exact and p.lower <= 2 * <int64_t>size and not self.searcher.bounds.weights:
            return self.plain.choose(candidates, size, demands, played)
        guess = self.searcher.noted_guess(&p)[0]
        if guess != NO_GUESS and p.exact and self.reaches(&p, demands, guess):
            return guess
        guess = self.searcher.search(self.frame, &p, p.lower + 1 if p.exact else INFINITE)
        if guess >= 0:
            return guess
        if not self.searcher.backend.beam:
            raise AssertionError("the search cannot find again what it proved")
        # A beam search may have met the set in another way, and so with other branches.
        p.exact, p.lower = False, 0
        guess = self.searcher.search(self.frame, &p, INFINITE)
        return guess if guess >= 0 else self.plain.choose(candidates, size, demands, played)

    cdef int reaches(self, const Position* p, const Demands* demands,
                     uint32_t guess) except -1 nogil:
        """May this guess be played, and does it cost no more than the position's lower bound?"""
        cdef bint allowed = not self.searcher.bounds.branching.candidates_only
        cdef size_t i
        for i in range(p.size):
            allowed |= p.candidates[i] == guess
        self.frame.split(p, guess)
        if not (allowed and self.splitter.is_legal(demands, guess) and splits(self.frame, p)):
            return False
        return p.lower >= self.searcher.try_guess(self.frame, p, guess, p.lower + 1)
