# One strategy's guess for one set of candidates.

cdef size_t SMALL = 128  # Up to so many candidates, `offer_own` rates them faster than `offer`.


cdef class Chooser:
    """A strategy, with what one thread needs to follow it."""

    def __init__(self, NativeListing listing not None, StopToken token not None):
        self.listing, self.token = listing, token

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size,
                           int played) except -1 nogil:
        raise NotImplementedError

    def builder(self):
        return Builder(self)

    def guess_for(self, const uint32_t[::1] candidates not None, tuple played):
        """The guesses that were `played` before make no difference under these rules."""
        self.listing.codes.check(candidates)
        if not candidates.shape[0]:
            raise ValueError("no candidates")
        cdef Py_ssize_t guess
        with nogil:
            guess = self.choose(&candidates[0], candidates.shape[0], 0)
        return guess


@cython.final
cdef class PythonChooser(Chooser):
    """Asks a Python function, which maps an array of candidates to a guess."""

    cdef object function

    def __init__(self, NativeListing listing not None, function, StopToken token not None):
        Chooser.__init__(self, listing, token)
        self.function = function

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size,
                           int played) except -1 nogil:
        return candidates[0] if size == 1 else self.ask(candidates, size)

    cdef Py_ssize_t ask(self, const uint32_t* candidates, size_t size) except -1 with gil:
        guess = self.function(to_array(candidates, size, np.uint32))
        if not 0 <= guess < self.listing.codes.count:
            raise IndexError("no such code")
        return guess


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
        Chooser.__init__(self, listing, token)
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

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size,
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
        if size <= FEW and (
                self.incumbent.cost.bounds is None or self.incumbent.cost.bounds.apart_is_best()):
            guess = self.separator.among(candidates, size)
            if guess == NONE and not self.candidates_only:
                guess = self.separator.early(candidates, size, self.token)
            if guess < UNKNOWN:
                return guess
        self.offer_all(candidates, size, guess == NONE)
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
        if symmetric and not self.candidates_only:
            self.filter.load(candidates, size)
            self.firsts.clear()
            self.filter.list_firsts(self.symmetry, self.firsts)
            return self.filter.offer(self.firsts.data(), self.firsts.size(), True)

        # 2. Candidates win ties, so they go first, and one that splits evenly ends the search.
        if size <= SMALL:
            self.filter.offer_own(candidates, size)
        else:
            self.filter.load(candidates, size)
            if symmetric:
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
        if size <= SMALL:
            self.filter.load(candidates, size)
        if self.symmetry is not None and self.filter.uses_swaps and (
                size < self.filter.symmetry_from):
            self.symmetry.find_swaps(candidates, size)
        return self.filter.offer_every(self.symmetry)
