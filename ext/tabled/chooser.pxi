# One strategy's guess for one set of candidates.


@cython.final
cdef class CostChooser(Chooser):
    """The least cost wins. Of equal costs, a guess that may be the secret; then the earlier."""

    cdef Pairs pairs
    cdef Cost cost
    cdef bint candidates_only
    cdef Scorer scorer
    cdef TabledSplitter parts
    cdef Symmetry symmetry  # None where the game has none.
    cdef vector[uint32_t] guesses
    cdef uint32_t counts[8][256]

    cdef Py_ssize_t best  # -1 before the first offer.
    cdef int64_t rough, margin
    cdef vector[uint32_t] sizes
    cdef uint32_t floor  # A guess with no more parts than this cannot cost less.

    # Under a part cost, nor can one with more parts than the ceiling, or a sum above `most`.
    cdef uint32_t ceiling
    cdef double most
    cdef bint stale  # The penalties are for an earlier guess.
    cdef Penalties penalties
    cdef int limit

    def __init__(self, Pairs pairs not None, Cost cost not None, bint candidates_only,
                 StopToken token not None):
        self.scorer, self.parts = Scorer(pairs), TabledSplitter(pairs)
        Chooser.__init__(self, self.parts, token)
        self.pairs, self.cost, self.candidates_only = pairs, cost, candidates_only
        if pairs.board is not None:
            self.symmetry = Symmetry(pairs.board, token)

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size, const Demands* demands,
                           int played) except -1 nogil:
        if self.cost.takes_first(size):
            return candidates[0]
        self.best, self.floor, self.margin = -1, 0, self.cost.margin(size)
        if self.cost.bounds is not None:
            self.cost.bounds.take(size)
        self.scorer.take(candidates, size, self.token)
        # Under a relabelling that keeps the candidates, marks change but parts keep their sizes.
        # It need not keep the demands.
        cdef bint symmetric = (self.symmetry is not None and not demands.count
                               and size * self.pairs.count > TABLED_SYMMETRY_FROM)
        if symmetric:
            self.symmetry.find_swaps(candidates, size)
            self.symmetry.find_maps()
        self.guesses.assign(candidates, candidates + size)
        self.offer_all(symmetric)
        if self.floor < size and not self.candidates_only and size < self.pairs.count:
            list_legal(self.pairs, demands, self.guesses)
            self.token.spend(self.pairs.count)
            self.offer_all(symmetric)
        return self.best

    cdef int offer_all(self, bint symmetric) except -1 nogil:
        """Offer the guesses in turn. One that only ties came after a candidate or an earlier."""
        cdef size_t size = self.scorer.size, start = 0, lane
        cdef bint narrow = self.pairs.planes == 1
        cdef uint64_t lanes
        cdef CacheLine parts
        if symmetric:
            self.symmetry.keep_firsts(self.guesses)
        while start < self.guesses.size() and self.floor < size:
            self.scorer.score(&self.guesses[start], self.guesses.size() - start, self.token)
            lanes = first_lanes(self.guesses.size() - start)
            if narrow and self.cost.bounds is not None:
                lanes = self.within_bounds(lanes)
                if 4 * <size_t>count_ones(lanes) > LINE_LANES and size > MAX_TABLED:
                    self.offer_block(&self.guesses[start], first_lanes(self.guesses.size() - start))
                    lanes = 0
            elif narrow and size > FILTERED:
                self.offer_block(&self.guesses[start], lanes)
                lanes = 0
            elif narrow and self.floor > 1:
                lanes &= self.pairs.kernel.count_parts(
                    self.scorer.lines.data(), self.scorer.in_turn.data(), size, self.pairs.replies,
                    self.floor, 0, &parts)
                self.token.spend(20 * size)
            while lanes and self.floor < size:
                lane, lanes = lowest_one(lanes), lanes & (lanes - 1)
                if narrow:
                    self.parts.sizes_by_lane(
                        self.scorer.lines.data(), self.scorer.in_turn.data(), size, lane)
                else:
                    self.parts.by_scorer(self.scorer, lane)
                self.offer(self.guesses[start + lane], self.parts.sizes.data(),
                           self.parts.count)
                self.token.spend(20 + (2 if narrow else 10) * size)
            start += LINE_LANES
        return 0

    cdef uint64_t within_bounds(self, uint64_t lanes) except? 0 nogil:
        """Those of the last block that may cost less, by a part cost. Each test is left out where
        it would take longer than it saves."""
        cdef size_t size = self.scorer.size, lane
        cdef uint64_t within = 0
        cdef CacheLine parts
        if self.best < 0:
            return lanes
        cdef bint capped = self.ceiling < min(size // 2, <size_t>self.pairs.replies // 2)
        if capped or self.floor > 1 and size <= FILTERED:
            lanes &= self.pairs.kernel.count_parts(
                self.scorer.lines.data(), self.scorer.in_turn.data(), size, self.pairs.replies,
                self.floor, 0, &parts)
            self.token.spend(20 * size)
        if capped:
            for lane in range(<size_t>LINE_LANES):
                within |= <uint64_t>(parts.bytes[lane] <= self.ceiling) << lane
            lanes &= within
        if size > MAX_TABLED or size > 8 * <size_t>count_ones(lanes):
            return lanes
        if self.stale:
            self.stale = False
            self.limit = self.cost.bounds.fit_penalties(self.most, &self.penalties)
        self.token.spend(size * size // 4)
        return self.pairs.kernel.filter_lines(
            self.scorer.lines.data(), size, self.penalties, self.limit, lanes)

    cdef int offer_block(self, const uint32_t* guesses, uint64_t lanes) except -1 nogil:
        """Count for eight guesses at a time, so that each line is fetched seldom."""
        cdef const uint8_t* replies
        cdef uint32_t* sizes
        cdef size_t first, i, lane, count, reply
        for first in range(0, <size_t>count_ones(lanes), 8):
            memset(self.counts, 0, sizeof(self.counts))
            replies = <const uint8_t*>self.scorer.lines.data() + first
            for i in range(self.scorer.size):
                for lane in range(8):
                    self.counts[lane][replies[lane]] += 1
                replies += LINE_LANES
            for lane in range(min(<size_t>8, count_ones(lanes) - first)):
                sizes, count = self.counts[lane], 0
                for reply in range(self.pairs.replies):
                    sizes[count] = sizes[reply]
                    count += sizes[count] != 0
                self.offer(guesses[first + lane], sizes, count)
            self.token.spend(8 * self.scorer.size)
        return 0

    cdef inline int offer(self, uint32_t guess, const uint32_t* sizes,
                          size_t count) except -1 nogil:
        if count <= max(self.floor, 1u):
            return 0
        if (self.best >= 0 and self.cost.bounds is not None
                and self.cost.bounds.costs.estimate(sizes, 1, count) > self.most):
            return 0
        cdef int64_t rough = self.cost.rough_of(sizes, count), over = rough - self.rough
        if self.best >= 0:
            if -self.margin <= over <= self.margin:
                over = self.cost.compare_parts(sizes, count, self.sizes.data(), self.sizes.size())
            if over >= 0:
                return 0
        self.best, self.rough = guess, rough
        self.sizes.assign(sizes, sizes + count)
        if self.cost.bounds is None:
            self.floor = self.cost.too_few_parts(self.scorer.size, rough, count)
        else:
            self.most, self.stale = self.cost.bounds.to_beat(rough), True
            self.cost.bounds.bound_parts(self.most, &self.floor, &self.ceiling)
        return 0
