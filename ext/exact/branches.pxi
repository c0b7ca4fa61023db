# The guesses that a search must try on one position: few, and the likeliest first.

cdef size_t SYMMETRY_FROM = 400  # Guesses times candidates: less does not repay the look.
# In a beam search, bounds pick better guesses for small sets than entropy, but read every guess.
cdef size_t BOUNDED_PER_BEAM = 20_000  # The most guesses for which that pays, with a beam of 1.


@cython.final
cdef class Brancher:
    cdef Codes codes
    cdef Bounds bounds
    cdef StopToken token
    cdef GuessLists lists
    cdef GroupBounds groups  # Unless None, it serves in place of the lists.
    cdef Symmetry symmetry   # None where the game has none.
    cdef size_t beam         # The most branches to list; 0 for all.
    cdef Shortlister shortlister  # With a beam, it picks them for sets...
    cdef size_t shortlist_from    # ...of this many candidates or more.
    cdef vector[float] likely_totals  # [size]
    cdef vector[uint32_t] guesses
    cdef KeySet seen

    def __init__(self, NativeListing listing not None, Bounds bounds not None, size_t beam,
                 StopToken token not None):
        cdef bint candidates_only = bounds.branching.candidates_only
        self.codes, self.bounds, self.beam, self.token = listing.codes, bounds, beam, token
        self.lists, self.shortlist_from = GuessLists(self.codes, bounds, token), <size_t>-1
        for size in range(TABULATED):
            self.likely_totals.push_back(likely_total(size, self.codes.typical_split, FIRST_GUESS))
        if listing.relabellings.any:
            self.symmetry = Symmetry(listing, token)
        if beam:
            bounded = self.codes.count <= BOUNDED_PER_BEAM * beam
            self.shortlist_from = 2 * self.codes.replies if bounded else 0
            self.shortlister = Shortlister(listing, 2 * beam + 2, candidates_only, token)
        if self.shortlist_from and not candidates_only and can_bound_groups(listing):
            self.groups = GroupBounds(listing, bounds, token)

    cdef int64_t list(self, const Position* p, int64_t cutoff, Py_ssize_t incumbent,
                      GuessList* guesses, Partition* partition,
                      vector[Branch]& out) except -1 nogil:
        """List a guess for each way to split the candidates that may cost less than the cutoff.

        The incumbent, unless -1, comes first. Returns a bound on the guesses that were refuted.
        """
        cdef bint shortlisted = p.size >= self.shortlist_from
        cdef bint in_time = self.bounds.counts_misses and cutoff == 1
        cdef int64_t lower = self.gather(p, cutoff, incumbent, guesses)
        cdef Branch branch
        cdef uint32_t guess
        out.clear()
        if self.guesses.empty():
            return lower

        # Guesses with the same parts cost the same, since a cost depends on nothing else. On a
        # large set, with replies in classes, symmetry has found nearly all such.
        cdef bint by_parts = (
            shortlisted or not self.drop_equivalents(p)
            or p.size <= 2 * <uint32_t>self.codes.replies or not self.codes.rule.in_classes)
        load(partition, p, self.codes, self.token)
        clear_keys(&self.seen, by_parts * self.guesses.size(), self.token)
        for guess in self.guesses:
            split(partition, guess, self.codes)
            branch = Branch(-1 if guess == incumbent else self.estimate(partition, in_time), guess,
                            self.bounds.of_parts(p, partition.sizes.data()), 0)
            if branch.lower >= cutoff and not shortlisted:
                lower = min(lower, branch.lower)
            elif splits(partition) and (not by_parts or is_new(
                    &self.seen, partition_key(partition, guess, self.codes))):
                out.push_back(branch)
            self.token.spend(60 + p.size)
        sort(out.begin(), out.end())
        if self.beam and out.size() > self.beam + (incumbent >= 0):
            out.resize(self.beam + (incumbent >= 0))
            return lower if shortlisted else cutoff  # A higher cutoff would let other guesses in.
        return lower

    cdef int64_t gather(self, const Position* p, int64_t cutoff, Py_ssize_t incumbent,
                        GuessList* guesses) except -1 nogil:
        """Set `guesses` to those that counting does not refute. Returns a bound on the others."""
        cdef int64_t lower = INFINITE
        self.guesses.clear()
        if p.size >= self.shortlist_from:
            self.shortlister.find(p.candidates, p.size, self.guesses)
        elif self.groups is not None:
            lower = self.groups.filter(p, cutoff, self.guesses)
        else:
            lower = self.lists.filter(p, cutoff, guesses, self.guesses)
        if incumbent >= 0:
            self.guesses.erase(
                remove(self.guesses.begin(), self.guesses.end(), <uint32_t>incumbent),
                self.guesses.end())
            self.guesses.insert(self.guesses.begin(), <uint32_t>incumbent)
        return lower

    cdef int drop_equivalents(self, const Position* p) except -1 nogil:
        """They cost the same under a `symmetric` rule, since a relabelling maps each tree for one
        onto a tree for the other. Tells whether it looked for them."""
        if self.symmetry is None or self.guesses.size() * p.size <= SYMMETRY_FROM:
            return False
        self.symmetry.find_swaps(p.candidates, p.size)
        self.symmetry.find_maps()
        self.symmetry.drop_equivalents(self.guesses)
        return True

    cdef inline float estimate(self, const Partition* partition, bint in_time) noexcept nogil:
        """The likely total; but where no miss is allowed, the few largest parts decide."""
        cdef float total = 0, square
        cdef uint32_t size
        cdef int reply
        if in_time:
            for reply in range(self.codes.replies - 1):
                square = <float>partition.sizes[reply] * partition.sizes[reply]
                total += square * square
            return total
        for reply in range(self.codes.replies - 1):
            size = partition.sizes[reply]
            total += self.likely_totals[size] if size < TABULATED else likely_total(
                size, self.codes.typical_split, FIRST_GUESS)
        return total
