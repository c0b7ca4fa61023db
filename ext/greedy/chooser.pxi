# One strategy's guess for one set of candidates.


@cython.final
cdef class PackedSplitter(Splitter):
    """A part is numbered by its reply."""

    def __init__(self, Codes codes not None, StopToken token not None):
        self.codes, self.token, self.closes_gaps = codes, token, True
        self.guesses, self.count, self.win = codes.count, codes.replies, codes.replies - 1
        self.sizes.resize(self.count)
        for reply in range(self.count):
            self.replies.push_back(reply)

    cdef int check(self, const uint32_t[::1] numbers, bint secrets) except -1:
        return self.codes.check(numbers)

    cdef int split(self, uint32_t guess, const uint32_t* candidates, size_t size) except -1 nogil:
        cdef uint16_t replies[1024]
        cdef size_t start, some, i
        if self.part_of.size() < size:
            fill_zeros(&self.part_of, size, self.token)
        cdef uint32_t* part_of = self.part_of.data()
        cdef uint32_t* sizes = self.sizes.data()
        memset(sizes, 0, self.count * sizeof(uint32_t))
        for start in range(0, size, 1024):
            some = min(size - start, <size_t>1024)
            self.codes.score_into(guess, candidates + start, some, replies, self.token)
            for i in range(some):
                part_of[start + i] = replies[i]
                sizes[replies[i]] += 1
        return 0


def cost_chooser(NativeListing listing, Cost cost not None, bint candidates_only, StopToken token):
    incumbent = Incumbent(cost) if cost.bounds is None else SumIncumbent(cost)
    return CostChooser(listing, incumbent, candidates_only, token)


@cython.final
cdef class CostChooser(Chooser):
    """A named strategy or a sum over the parts, on the kernel."""

    cdef Codes codes
    cdef bint candidates_only
    cdef Incumbent incumbent
    cdef Separator separator
    cdef TwoParts two_parts  # None for a named strategy.
    cdef Filter filter
    cdef Symmetry symmetry  # None where the game has none.
    cdef vector[uint32_t] firsts

    def __init__(self, NativeListing listing not None, Incumbent incumbent not None,
                 bint candidates_only, StopToken token not None):
        if incumbent.cost.replies != listing.codes.replies:
            raise ValueError("the cost of another game")
        Chooser.__init__(self, PackedSplitter(listing.codes, token), token)
        self.codes, self.candidates_only = listing.codes, candidates_only
        self.incumbent, self.separator = incumbent, Separator(self.codes)
        kind = BlockFilter if listing.groups is None else (
            KnuthFilter if incumbent.cost.strategy == KNUTH else
            GroupFilter if incumbent.cost.bounds is None else SumFilter)
        self.filter = kind(listing, incumbent, token)
        if incumbent.cost.bounds is not None:
            self.two_parts = TwoParts(self.codes, incumbent)
        if listing.relabellings.any:
            self.symmetry = Symmetry(listing, token)

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size, const Demands* demands,
                           int played) except -1 nogil:
        cdef size_t i
        cdef uint32_t first = candidates[0]
        cdef size_t guess = UNKNOWN

        # On one peg, a packed rule tells only whether a guess wins, so all candidates split alike.
        if self.incumbent.cost.takes_first(size) or self.codes.pegs == 1:
            for i in range(size):
                first = min(first, candidates[i])
            return first
        if self.incumbent.cost.bounds is not None:
            self.incumbent.cost.bounds.take(size)
        # If parts of one cost least, a candidate that separates them is best; else any that does.
        if size <= SEPARATED and (
                self.incumbent.cost.bounds is None or self.incumbent.cost.bounds.apart_is_best()):
            guess = self.separator.among(candidates, size)
            if guess == NO_GUESS and not self.candidates_only:
                guess = self.separator.early(candidates, size, self.token)
            if guess < UNKNOWN:
                return guess
        self.offer_all(candidates, size, guess == NO_GUESS)
        return self.incumbent.guess

    cdef int offer_all(self, const uint32_t* candidates, size_t size,
                       bint inseparable) except -1 nogil:
        """Offer to the incumbent every guess that it might keep."""
        cdef bint symmetric = False

        # 1. On a large set, find the symmetries that spare most guesses.
        self.incumbent.reset(size)
        self.incumbent.inseparable = inseparable
        if self.symmetry is not None and size >= self.filter.symmetry_from:
            self.symmetry.find_swaps(candidates, size)
            if self.filter.uses_maps(self.symmetry):
                self.symmetry.find_maps()
            symmetric = self.symmetry.swaps or self.symmetry.maps
        if symmetric or size > OWN_RATED:
            self.filter.load(candidates, size)
        symmetric = symmetric and not self.filter.skips_equivalents(self.symmetry)
        if symmetric and not self.candidates_only:
            self.firsts.clear()
            self.filter.list_firsts(self.symmetry, self.firsts)
            return self.filter.offer(self.firsts.data(), self.firsts.size(), True)
        if size >= self.filter.one_pass_from and not self.candidates_only:
            return self.filter.offer_every(self.symmetry, True)

        # 2. Candidates win ties, so they go first, and one that splits evenly ends the search.
        if size <= OWN_RATED:
            self.filter.offer_own(candidates, size)
        elif symmetric:
            self.firsts.assign(candidates, candidates + size)
            self.symmetry.keep_firsts(self.firsts)
            self.filter.offer(self.firsts.data(), self.firsts.size(), True)
        else:
            self.filter.offer(candidates, size, True)
        if self.incumbent.even or self.candidates_only or size == self.codes.count:
            return 0

        # 3. Any other guess must cost less.
        if self.two_parts is not None and self.two_parts.settle(candidates, size, self.token):
            return 0
        if size <= OWN_RATED:
            self.filter.load(candidates, size)
        if self.symmetry is not None and self.filter.uses_swaps and (
                size < self.filter.symmetry_from):
            self.symmetry.find_swaps(candidates, size)
        return self.filter.offer_every(self.symmetry, False)
