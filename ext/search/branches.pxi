# The guesses that a search must try on one position: few, and the likeliest first.

cdef enum:
    ESTIMATED = 1024  # Set sizes.


@cython.final
cdef class Brancher:
    cdef Backend backend
    cdef Bounds bounds
    cdef StopToken token
    cdef Symmetry symmetry  # None where the game has none.
    cdef NormalGuesses normal
    cdef SubsetBounds subsets
    cdef vector[float] likely_totals  # [size]
    cdef KeySet seen
    cdef size_t refuted  # Of the last guesses gathered, by subsets.

    def __init__(self, Backend backend not None, SubsetBounds subsets):
        self.backend, self.bounds, self.token = backend, backend.bounds, backend.token
        self.subsets = subsets
        for size in range(ESTIMATED):
            self.likely_totals.push_back(backend.likely_total(size))
        if backend.board is not None and backend.board.relabellings.any:
            self.symmetry = Symmetry(backend.board, self.token)
            self.normal = NormalGuesses(backend.board, self.token)

    cdef int64_t list(self, Frame frame, const Position* p, int64_t cutoff, Py_ssize_t incumbent,
                      bint at_once) except -1 nogil:
        """Make a branch of each way to split the candidates that may cost less than the cutoff.

        The incumbent, unless -1, comes first. Returns a bound on the guesses that were refuted.
        A branch that a subset refutes takes no place in a beam, so more may have to be gathered.
        """
        cdef size_t beam = self.backend.beam, most = beam + (incumbent >= 0), listed
        cdef int64_t lower
        while True:
            self.refuted = 0
            lower = self.list_gathered(frame, p, cutoff, incumbent, at_once, beam)
            listed = frame.branches.size()
            if not self.backend.beam:
                break
            self.keep_first(frame, p, cutoff, most)
            if not (beam and self.refuted and frame.branches.size() < most):
                break
            beam, at_once = 8 * beam if beam < 64 else 0, True
        if self.refuted:
            lower = min(lower, self.bounds.of_miss(cutoff))
        if frame.branches.size() < listed and not frame.shortlisted:
            return cutoff  # A higher one would let others into the beam.
        return lower

    cdef inline int leaves_miss(self, Frame frame, const Position* p,
                                uint32_t guess) except -1 nogil:
        """Does it leave a subset that has one?"""
        if frame.is_excluded(guess):
            return True
        return self.subsets.refutes(frame, p, guess) if frame.subsets.size() else 0

    cdef int keep_first(self, Frame frame, const Position* p, int64_t cutoff,
                        size_t most) except -1 nogil:
        cdef size_t kept = 0
        cdef Branch branch
        for branch in frame.branches:
            if kept == most:
                break
            if self.bounds.of_miss(cutoff) and self.leaves_miss(frame, p, branch.guess):
                self.refuted += 1
            else:
                frame.branches[kept] = branch
                kept += 1
        frame.branches.resize(kept)
        return 0

    cdef int sieve(self, Frame frame, const Position* p) except -1 nogil:
        """Ask the subsets before the guesses are rated, for as long as few of those pass."""
        cdef size_t kept = 0
        cdef uint32_t guess
        cdef bint asks
        for guess in frame.gathered:
            asks = kept < SIEVE_PASSES + self.refuted // SIEVE_SHARE
            if frame.is_excluded(guess) or asks and self.subsets.refutes(frame, p, guess):
                self.refuted += 1
            else:
                frame.gathered[kept] = guess
                kept += 1
        frame.gathered.resize(kept)
        return 0

    cdef int64_t list_gathered(self, Frame frame, const Position* p, int64_t cutoff,
                               Py_ssize_t incumbent, bint at_once, size_t beam) except -1 nogil:
        cdef int64_t lower = self.gather(frame, p, cutoff, at_once, beam)
        cdef size_t i
        cdef bint in_time = self.bounds.allows_no_miss(cutoff)
        cdef vector[uint32_t]* guesses = &frame.gathered
        cdef Branch branch
        frame.branches.clear()
        if frame.subsets.size() and self.bounds.of_miss(cutoff):
            self.sieve(frame, p)
        if incumbent >= 0:
            guesses.erase(
                remove(guesses.begin(), guesses.end(), <uint32_t>incumbent), guesses.end())
            guesses.insert(guesses.begin(), <uint32_t>incumbent)
        if guesses.empty():
            return lower

        # Guesses with the same parts cost the same, since a cost depends on nothing else.
        cdef bint symmetric = not frame.shortlisted and self.drop_equivalents(frame, p)
        cdef bint merges = frame.merges(p, symmetric)
        clear_keys(&self.seen, guesses.size() if merges else 0, self.token)
        for i in range(guesses.size()):
            frame.split_gathered(p, i)
            branch.guess = guesses[0][i]
            branch.lower = of_split(self.bounds, frame, p, branch.guess)
            if branch.lower >= cutoff and not frame.shortlisted:
                lower = min(lower, branch.lower)
            elif splits(frame, p) and (
                    not merges or is_new(&self.seen, frame.partition_key(p, branch.guess))):
                if branch.guess == incumbent:
                    branch.estimate = -1
                elif in_time:
                    branch.estimate = self.likely_miss(frame, p, branch.guess)
                elif self.bounds.weights:
                    branch.estimate = self.likely_weighted_total(frame, p, branch.guess)
                else:
                    branch.estimate = self.likely_total(frame)
                frame.branches.push_back(branch)
        sort(frame.branches.begin(), frame.branches.end())
        return lower

    cdef inline int64_t gather(self, Frame frame, const Position* p, int64_t cutoff, bint at_once,
                               size_t beam) except -1 nogil:
        """Every guess has a normal equivalent. Where most symbols may swap, those are few."""
        cdef uint32_t most = self.backend.thresholds.normal_guesses
        if most and self.symmetry is not None:
            self.symmetry.find_swaps(p.candidates, p.size)
            if self.normal.most(self.symmetry) <= most:
                frame.gathered.clear()
                self.normal.list(self.symmetry, frame.gathered)
                return frame.filter(p, cutoff)
        return frame.gather(p, cutoff, at_once, beam)

    cdef int drop_equivalents(self, Frame frame, const Position* p) except -1 nogil:
        """They cost the same, since a relabelling of a board maps each tree for one onto a tree for
        the other; but it need not keep the demands. Tells whether it looked for them."""
        cdef size_t least = self.backend.thresholds.symmetry_from
        if self.symmetry is None or p.demands != NULL or frame.gathered.size() * p.size <= least:
            return False
        if not self.backend.thresholds.normal_guesses:  # Else `gather` has found them.
            self.symmetry.find_swaps(p.candidates, p.size)
        self.symmetry.find_maps()
        self.symmetry.drop_equivalents(frame.gathered)
        return True

    cdef inline float likely_miss(self, Frame frame, const Position* p,
                                  uint32_t guess) except -1 nogil:
        """Where no miss is allowed, the few largest parts decide, and their demands. But in hard
        mode, on a very large set, the parts of its subsets tell more."""
        cdef float total = -frame.with_win
        cdef size_t i
        cdef bint hard = self.backend.splitter.hard
        if hard and p.size >= SUBSETS_DECIDE_FROM and frame.subsets.size():
            return self.subsets.crowding(frame, guess)
        for i in range(frame.kinds):
            total += fourth_power(frame.sizes[i])
        if hard:
            total *= fourth_power(1 + DEMAND_WEIGHT * frame.new_demands(p, guess))
        return total

    cdef inline float likely_total(self, Frame frame) noexcept nogil:
        cdef float total = -frame.with_win
        cdef size_t i
        for i in range(frame.kinds):
            total += self.likely_total_of(frame.sizes[i])
        return total

    cdef inline float likely_weighted_total(self, Frame frame, const Position* p,
                                            uint32_t guess) noexcept nogil:
        """By the `ranks`, as the bound is. Those that weigh nothing still decide a tie."""
        cdef double least = 0.001 * (p.weight + 1) / p.size
        cdef double total = -frame.with_win * (self.bounds.weights[guess] + least)
        cdef size_t i
        for i in range(p.size):
            total += (self.bounds.weights[p.candidates[i]] + least) * (
                self.likely_total_of(frame.ranks[i] + 1) - self.likely_total_of(frame.ranks[i]))
        return total

    cdef inline float likely_total_of(self, uint32_t size) noexcept nogil:
        return self.likely_totals[size] if size < ESTIMATED else self.backend.likely_total(size)


cdef inline bint splits(Frame frame, const Position* p) noexcept nogil:
    """A guess that leaves the set whole only wastes a turn."""
    cdef size_t i
    cdef bint whole = False
    for i in range(frame.kinds):
        whole |= frame.sizes[i] == p.size
    return not whole
