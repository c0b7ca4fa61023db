# Branch and bound over positions. A call is given a cutoff: it finds the cost if that is below the
# cutoff, and else a lower bound that is not.

cdef enum:
    DEEPEST = 500  # Levels; a thread's stack may be small.
    NOTED = 1 << 15

cdef struct Frame:  # What one level of the search keeps, and reuses for its next position.
    vector[Branch] branches
    Partition partition
    GuessList guesses


@cython.final
cdef class Searcher:
    """Searches subsets of the candidates, on one thread.

    With a `beam`, it tries only that many guesses on each. A lower bound is then no proof, and
    "exact" is only a cost that can be reached, so its memo must serve no other beam.
    """

    cdef NativeListing listing
    cdef Codes codes
    cdef Bounds bounds
    cdef Brancher brancher
    cdef Memo memo
    cdef CanonicalForm canonical
    cdef Logger logger  # None unless a certificate is wanted.
    cdef StopToken token
    cdef vector[uint32_t] candidates
    cdef GuessList everything
    cdef vector[Frame] frames  # With room for the deepest search, so that none ever moves.
    cdef size_t level
    cdef vector[uint32_t] noted_guesses
    cdef vector[uint64_t] group_caps  # Of the position that `start` looks at.
    cdef vector[Gap] gaps

    def __init__(self, NativeListing listing not None, const uint32_t[::1] candidates not None,
                 Bounds bounds not None, Memo memo not None, size_t beam, StopToken token not None,
                 Logger logger=None):
        listing.codes.check(candidates)
        if not candidates.shape[0] or bounds.replies != listing.codes.replies:
            raise ValueError("no candidates, or the bounds of another game")
        self.listing, self.codes, self.bounds, self.token = listing, listing.codes, bounds, token
        self.brancher = Brancher(listing, bounds, beam, token)
        self.memo, self.logger, self.canonical = memo, logger, CanonicalForm(listing)
        self.frames.reserve(DEEPEST)
        self.gaps.resize(self.codes.replies)
        self.noted_guesses.resize(NOTED, NO_GUESS)
        if self.brancher.groups is not None:
            self.group_caps.resize(self.brancher.groups.caps_room)
        self.candidates.assign(&candidates[0], &candidates[0] + candidates.shape[0])
        cdef Position p
        bounds.start(&p, self.candidates.size(), 0, bounds.top)
        p.candidates = self.candidates.data()
        self.brancher.lists.open(&self.everything, &p, NULL)

    cdef Py_ssize_t search(self, Position* p, int64_t cutoff, GuessList* guesses) except -2 nogil:
        """Make the position exact and return its best guess; or raise its bound and return -1."""
        cdef Frame* frame = self.descend()
        cdef int64_t lower = self.brancher.list(
            p, cutoff, -1, guesses, &frame.partition, frame.branches)
        cdef size_t count = frame.branches.size(), i
        cdef Py_ssize_t best = -1
        cdef Branch branch
        for i in range(count):
            branch = frame.branches[i]
            if branch.lower < cutoff:
                if guesses != &frame.guesses and self.repays_a_list(p, i, count - i):
                    self.brancher.lists.open(&frame.guesses, p, guesses)
                    guesses = &frame.guesses
                branch.lower = self.try_guess(p, branch.guess, cutoff, &frame.partition, guesses)
            lower = min(lower, branch.lower)
            if branch.lower < cutoff:
                best, cutoff = branch.guess, branch.lower
                if cutoff <= p.lower:  # It meets the position's own bound.
                    break

        p.lower, p.exact = lower, best >= 0 or lower >= INFINITE
        remember(p, self.memo, self.logger, self.level, self.bounds, True)
        if best >= 0:
            self.noted_guess(p)[0] = best
        self.level -= 1
        return best

    cdef int64_t try_guess(self, const Position* p, uint32_t guess, int64_t cutoff,
                           Partition* partition, GuessList* guesses) except -1 nogil:
        """A guess costs the sum over its parts. Ever dearer steps raise their bounds."""
        split(partition, guess, self.codes)
        self.token.spend(100 + p.size)
        cdef int64_t lower = self.bounds.of_parts(p, partition.sizes.data())
        if lower < cutoff:
            open_parts(partition, p, self.bounds, self.group_caps.size())
            if is_logging(self.logger):
                self.logger.play(self.level, guess)
            if self.bounds.counts_misses and cutoff == 1:
                lower = self.find_miss(partition, guesses)
            else:
                lower = self.bound_parts(partition, lower, cutoff, guesses)
            if is_logging(self.logger):
                self.log_step(p, guess, lower, partition)
        return min(lower, INFINITE)

    cdef inline int64_t bound_parts(self, Partition* partition, int64_t lower, int64_t cutoff,
                                    GuessList* guesses) except -1 nogil:
        lower = self.bound_by_branching(partition, lower, cutoff, guesses)
        if lower < cutoff:
            lower = self.bound_by_memo(partition, lower, cutoff)
        if lower < cutoff:
            lower = self.bound_by_search(partition, lower, cutoff, guesses)
        return lower

    cdef inline int64_t find_miss(self, Partition* partition, GuessList* guesses) except -1 nogil:
        """Where no miss is allowed, one part is enough to refute a guess, and the largest nearly
        always does. So each is seen through before the next is looked at. A crowded one is not
        worth a cap of its own."""
        cdef Position* part
        cdef int i
        if partition.count and partition.parts[0].left > 3 and self.bound_by_memo(partition, 0, 1):
            return 1
        for i in range(partition.count):
            part = &partition.parts[i]
            if part.exact:
                continue
            list_part(partition, i)
            if part.size <= 2 * <size_t>self.codes.replies and self.brancher.shortlist_from:
                self.tighten(part, 0, guesses)
            if not (part.exact or part.lower or part.keyed):
                self.recall(part)
            if not (part.exact or part.lower):
                self.search(part, 1, guesses)
            if part.lower:
                return part.lower
        return 0

    cdef int log_step(self, const Position* p, uint32_t guess, int64_t lower,
                      const Partition* partition) except -1 nogil:
        cdef int i
        for i in range(partition.count):
            if partition.parts[i].keyed:  # Else counting gave its bound.
                log_part(self.logger, self.level, p, guess, lower,
                         self.bounds.subject(&partition.parts[i]))
        return self.logger.flush()

    cdef inline int64_t bound_by_branching(self, Partition* partition, int64_t lower,
                                           int64_t cutoff, GuessList* guesses) except -1 nogil:
        """Lower the parts' caps to their best branching, by one at a time, the smallest first."""
        cdef Position* part
        cdef int cap, i
        if not partition.count or not self.brancher.shortlist_from:
            return lower
        for cap in reversed(range(partition.parts[0].cap)):
            for i in reversed(range(partition.count)):
                part = &partition.parts[i]
                if part.cap > max(cap, part.best) and not part.exact:
                    list_part(partition, i)
                    lower -= part.lower
                    self.tighten(part, cap, guesses)
                    lower += part.lower
                    if lower >= cutoff:
                        return lower
        return lower

    cdef inline int64_t bound_by_memo(self, Partition* partition, int64_t lower,
                                      int64_t cutoff) noexcept nogil:
        cdef Position* part
        cdef int i
        for i in range(partition.count):
            part = &partition.parts[i]
            if lower < cutoff and not part.exact and not part.keyed:
                list_part(partition, i)
                lower -= part.lower
                self.recall(part)
                lower += part.lower
        return lower

    cdef inline int64_t bound_by_search(self, Partition* partition, int64_t lower, int64_t cutoff,
                                        GuessList* guesses) except -1 nogil:
        """Search the parts in rounds, until all are exact or the sum reaches the cutoff.

        The last units of a bound cost the most to prove, so each part is asked only for its share,
        the smallest first. But misses are likeliest in the largest.
        """
        cdef Position* part
        cdef int64_t target
        cdef int turn, i
        cdef bint exact = False, small
        while not exact:
            exact = True
            for turn in range(partition.count):
                i = partition.count - 1 - turn if self.bounds.step else turn
                part = &partition.parts[i]
                if part.exact:
                    continue
                target = part.lower + self.share(partition.parts.data(), i, cutoff - lower)
                # A small set's bound is seldom far off, and a low cutoff leaves few branches.
                small = part.size <= 3 * <size_t>self.codes.replies and self.brancher.shortlist_from
                lower -= part.lower
                while not part.exact and part.lower < target:
                    self.search(part, part.lower + 1 if small else target, guesses)
                lower += part.lower
                if lower >= cutoff:
                    return lower
                exact &= part.exact
        return lower

    cdef int64_t share(self, const Position* parts, int last, int64_t lacking) noexcept nogil:
        """What to ask of the last of these parts, before the others."""
        cdef int i
        if not self.bounds.step or not last:
            return lacking
        for i in range(last + 1):
            self.gaps[last - i] = Gap(parts[i].size, 0 if parts[i].exact else likely_gap(
                parts[i].size, parts[i].cap, parts[i].lower), 0)
        return share_of_first(self.gaps.data(), last + 1, lacking, self.bounds.top)

    cdef int tighten(self, Position* p, int cap, GuessList* guesses) except -1 nogil:
        """Lower a position's cap to this one, or to its best branching."""
        while p.cap > max(cap, p.best) and not p.exact:
            if self.brancher.groups is not None:  # This is quicker than to ask the memo.
                self.brancher.groups.tighten(p)
                self.bounds.settle(p)
            elif not p.keyed and p.size >= 8 and (
                    p.next or p.size > 2 * <size_t>self.codes.replies):
                self.recall(p)
            else:
                self.brancher.lists.tighten(p, guesses)
                self.bounds.settle(p)
                if p.keyed and (p.best == p.cap or p.exact):
                    self.memo.store(p)
        return 0

    cdef void recall(self, Position* p) noexcept nogil:
        p.key, p.keyed = self.canonical.key_of(p.candidates, p.size, self.bounds.tag(p)), True
        self.memo.recall(p)

    cdef int start(self, Position* p, const uint32_t* candidates, size_t size,
                   int left) except -1 nogil:
        """Begin on any subset of the candidates, and learn what takes no search."""
        self.level = 0
        self.bounds.start(p, size, left, self.bounds.top)
        p.candidates, p.group_caps = candidates, self.group_caps.data()
        if self.brancher.shortlist_from:
            self.tighten(p, 0, &self.everything)
        if not p.keyed and not p.exact:
            self.recall(p)
        return 0

    cdef inline bint repays_a_list(self, const Position* p, size_t tried,
                                   size_t left) noexcept nogil:
        """Would the branches left gain from a guess list of the position's own?"""
        return self.brancher.groups is None and left * p.size > 2000 and (
            tried or p.size > 4 * <size_t>self.codes.replies)

    cdef uint32_t* noted_guess(self, const Position* p) noexcept nogil:
        """Where a position's best guess is noted, to build its tree sooner. It may be another's."""
        cdef uint64_t hash = p.left
        cdef size_t i
        for i in range(p.size):
            hash = hash * 0x9E3779B97F4A7C15ULL + p.candidates[i] + 1
        return &self.noted_guesses[mix(hash) % NOTED]

    cdef Frame* descend(self) except NULL nogil:
        if self.level == self.frames.size():
            if self.level == DEEPEST:
                with gil:
                    raise RecursionError(f"the search is more than {<int>DEEPEST} guesses deep")
            self.frames.resize(self.level + 1)
        self.level += 1
        return &self.frames[self.level - 1]
