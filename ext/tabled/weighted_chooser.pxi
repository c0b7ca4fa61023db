# The guess of a strategy that follows the weights. With none, or only zeros, all count alike.

cdef enum:
    SIZE_BITS = 24  # A part is one number: its weight, above so many bits for its size.

cdef double CLOSE = 1e-12  # Costs that differ by less than this share are equal but for rounding.

COST_TOLERANCE = CLOSE


@cython.final
cdef class WeightedChooser(Chooser):
    """The least cost wins. Of equal costs, the heaviest candidate; then the earlier guess."""

    cdef Pairs pairs
    cdef bint by_entropy, candidates_only
    cdef double for_win, for_next
    cdef const double[::1] penalties
    cdef Scorer scorer
    cdef TabledSplitter parts
    cdef Symmetry symmetry  # None where the game has none.
    cdef RepeatFilter filter
    cdef vector[uint32_t] candidates, guesses
    cdef vector[int64_t] weights
    cdef vector[uint64_t] addends, sums
    cdef int64_t weight
    cdef bint alike
    cdef double apart  # The cost of a guess that cannot win, and tells them all apart.
    cdef double costs[LINE_LANES]
    cdef Py_ssize_t best
    cdef double least
    cdef uint32_t too_few_parts

    def __init__(self, Pairs pairs not None, bint by_entropy, double for_win, double for_next,
                 const double[::1] penalties, bint candidates_only, StopToken token not None):
        """A guess costs minus its entropy, or else the candidates that it is expected to leave;
        less `for_win` times its chance to win, and `for_next` times the chance that a candidate of
        its part, picked blindly, is the secret; and plus its own of the `penalties`, if any."""
        self.scorer, self.parts, self.filter = Scorer(pairs), TabledSplitter(pairs), RepeatFilter()
        Chooser.__init__(self, self.parts, token)
        if penalties is not None and <size_t>penalties.shape[0] != pairs.count:
            raise ValueError("the penalties of another game")
        self.pairs, self.by_entropy = pairs, by_entropy
        self.for_win, self.for_next = for_win, for_next
        self.penalties, self.candidates_only = penalties, candidates_only
        if pairs.board is not None and penalties is None:
            self.symmetry = Symmetry(pairs.board, token)
        self.sums.resize(8 * 256)

    def rate(self, const uint32_t[::1] guesses not None, const uint32_t[::1] candidates not None):
        """The cost of each; infinite if it leaves the candidates whole."""
        cdef size_t count = guesses.shape[0], i
        self.splitter.demands_after((), candidates)
        self.pairs.check(guesses, False)
        costs = np.empty(count)
        cdef double[::1] out = costs
        with nogil:
            self.take(&candidates[0], candidates.shape[0])
            for i in range(count):
                if i % LINE_LANES == 0:
                    self.scorer.score(&guesses[i], count - i, self.token)
                    self.rate_block(&guesses[i], first_lanes(count - i))
                out[i] = self.costs[i % LINE_LANES]
        return costs

    cdef int take(self, const uint32_t* candidates, size_t size) except -1 nogil:
        cdef size_t i
        self.candidates.assign(candidates, candidates + size)
        if self.pairs.weights is None:  # They may come from a listing with an order of its own.
            sort(self.candidates.begin(), self.candidates.end())
        self.alike = self.pairs.weights is None or not self.pairs.weights[candidates[0]]
        self.weights.resize(size)
        self.addends.resize(size)
        self.weight = 0
        for i in range(size):
            self.weights[i] = self.weight_of(self.candidates[i])
            self.addends[i] = <uint64_t>self.weights[i] << SIZE_BITS | 1
            self.weight += self.weights[i]
        self.apart = self.cost_of(self.addends.data(), size)
        return self.scorer.take(self.candidates.data(), size, self.token)

    cdef inline int64_t weight_of(self, uint32_t candidate) noexcept nogil:
        return 1 if self.alike else self.pairs.weights[candidate]

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size, const Demands* demands,
                           int played) except -1 nogil:
        if size == 1:
            return candidates[0]
        self.take(candidates, size)
        self.best, self.least, self.too_few_parts = -1, INFINITY, 0
        cdef bint symmetric = (self.symmetry is not None and not demands.count
                               and size * self.pairs.count > TABLED_SYMMETRY_FROM)
        if symmetric:
            self.symmetry.find_swaps(candidates, size)
            self.symmetry.find_maps()
        self.guesses.assign(self.candidates.begin(), self.candidates.end())
        self.offer_all(symmetric, self.for_win * self.weights[0] / self.weight)
        if self.is_less(self.apart) and not self.candidates_only and size < self.pairs.count:
            list_legal(self.pairs, demands, self.guesses)
            self.token.spend(self.pairs.count)
            self.offer_all(symmetric, 0)
        return self.best

    cdef inline bint is_less(self, double cost) noexcept nogil:
        return cost + CLOSE * (1 + fabs(cost)) < self.least

    cdef int offer_all(self, bint symmetric, double gain) except -1 nogil:
        """Offer the guesses in turn. None that is new gains more than so much by a win."""
        cdef size_t start = 0, lane
        cdef uint64_t lanes
        cdef double fitted = INFINITY
        if symmetric:
            self.symmetry.keep_firsts(self.guesses)
        while start < self.guesses.size() and self.is_less(self.apart - gain):
            self.scorer.score(&self.guesses[start], self.guesses.size() - start, self.token)
            lanes = first_lanes(self.guesses.size() - start)
            if self.best >= 0 and self.pairs.planes == 1:
                lanes &= self.may_cost_less(self.least + gain, self.least != fitted)
                fitted = self.least
            self.rate_block(&self.guesses[start], lanes)
            while lanes:
                lane, lanes = lowest_one(lanes), lanes & (lanes - 1)
                if self.is_less(self.costs[lane]):
                    self.best, self.least = self.guesses[start + lane], self.costs[lane]
            start += LINE_LANES
        return 0

    cdef uint64_t may_cost_less(self, double most, bint anew) except? 0 nogil:
        """Of the last block. A repeat adds at least twice its share of the weight to any cost."""
        cdef size_t size = self.scorer.size
        cdef CacheLine out
        self.token.spend(20 * min(size, <size_t>FILTERED))
        if most - self.apart < WEIGHED_BELOW:
            if anew:
                self.filter.fit(self.weights.data(), size, 2,
                                <int64_t>((most - self.apart + CLOSE) * self.weight) + 1)
            return self.pairs.kernel.weigh_repeats(
                self.scorer.lines.data(), self.scorer.in_turn.data(), self.filter.weights.data(),
                size, self.pairs.replies, 0, self.filter.limit, 0, &out)
        if self.by_entropy and size <= FILTERED:
            while self.too_few_parts < size and self.least_with(self.too_few_parts + 1) >= most:
                self.too_few_parts += 1
            return self.pairs.kernel.count_parts(
                self.scorer.lines.data(), self.scorer.in_turn.data(), size, self.pairs.replies,
                self.too_few_parts, 0, &out)
        return ~<uint64_t>0

    cdef double least_with(self, uint32_t parts) noexcept nogil:
        """So many parts tell at most log `parts` bits."""
        cdef double found = min(1.0, <double>parts * self.weights[0] / self.weight)
        return -log2(<double>parts) - self.for_next * found

    cdef int rate_block(self, const uint32_t* guesses, uint64_t lanes) except -1 nogil:
        """Set the `costs` of these lanes of the last block."""
        cdef size_t size = self.scorer.size, lane, i
        if self.pairs.planes == 1 and size * count_ones(lanes) > 32 * <size_t>self.pairs.replies:
            if 4 * <size_t>count_ones(lanes) > LINE_LANES:
                return self.rate_by_eights(guesses, lanes)
        while lanes:
            lane, lanes = lowest_one(lanes), lanes & (lanes - 1)
            self.parts.by_scorer(self.scorer, lane)
            if self.sums.size() < self.parts.count:
                self.sums.resize(self.parts.count)
            memset(self.sums.data(), 0, self.parts.count * sizeof(uint64_t))
            for i in range(size):
                self.sums[self.parts.part_of[i]] += self.addends[i]
            self.costs[lane] = self.rate_parts(guesses[lane], self.sums.data(), self.parts.count)
            self.token.spend(20 + 8 * size)
        return 0

    cdef int rate_by_eights(self, const uint32_t* guesses, uint64_t lanes) except -1 nogil:
        """So each line is fetched seldom."""
        cdef const uint8_t* replies
        cdef uint64_t* sums = self.sums.data()
        cdef uint64_t* own
        cdef uint64_t addend
        cdef size_t first, i, lane, count, reply
        for first in range(0, <size_t>LINE_LANES, 8):
            if not lanes >> first & 255:
                continue
            for lane in range(8):
                memset(sums + 256 * lane, 0, self.pairs.replies * sizeof(uint64_t))
            replies = <const uint8_t*>self.scorer.lines.data() + first
            for i in range(self.scorer.size):
                addend = self.addends[i]
                for lane in range(8):
                    sums[256 * lane + replies[lane]] += addend
                replies += LINE_LANES
            for lane in range(8):
                if lanes >> (first + lane) & 1:
                    own, count = sums + 256 * lane, 0
                    for reply in range(self.pairs.replies):
                        own[count] = own[reply]
                        count += own[count] != 0
                    self.costs[first + lane] = self.rate_parts(guesses[first + lane], own, count)
            self.token.spend(8 * self.scorer.size)
        return 0

    cdef inline double rate_parts(self, uint32_t guess, const uint64_t* parts,
                                  size_t count) noexcept nogil:
        cdef bint may_win = self.pairs.is_candidate(guess, self.candidates.data(), self.scorer.size)
        if count == 1 and not may_win:
            return INFINITY
        cdef double cost = self.cost_of(parts, count)
        if may_win:
            cost -= self.for_win * self.weight_of(guess) / self.weight
        return cost if self.penalties is None else cost + self.penalties[guess]

    cdef inline double cost_of(self, const uint64_t* parts, size_t count) noexcept nogil:
        cdef double total = 0, weight, size
        cdef size_t i
        for i in range(count):
            weight = <int64_t>(parts[i] >> SIZE_BITS)
            size = <int64_t>(parts[i] & ((1 << SIZE_BITS) - 1))
            total += weight * (log2(max(1.0, weight)) if self.by_entropy else size)
            if self.for_next:
                total -= self.for_next * weight / size
        return total / self.weight - (log2(<double>self.weight) if self.by_entropy else 0)
