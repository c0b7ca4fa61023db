# For guesses that are made in advance: the one more that leaves the cheapest parts.
#
# A cost is 0 once all secrets are apart, and rises with each one that joins a part. So a guess is
# given up as soon as some of the secrets reach the cutoff. That rests on no property of the rule.

cdef enum Measure:
    BY_EXPECTED_SIZE
    BY_ENTROPY
    BY_PARTS
    BY_WORST

MEASURES = ("expected-size", "entropy", "most-parts", "knuth")

ctypedef fused Label:
    uint8_t
    uint32_t


cdef inline double w_log_w(double weight) noexcept nogil:
    return weight * log2(max(1.0, weight))


@cython.final
cdef class Refiner:
    """For one thread. The first two measures follow the weights of the pairs, if they have any."""

    cdef Pairs pairs
    cdef Measure measure
    cdef StopToken token
    cdef Scorer scorer
    cdef TabledSplitter splitter
    cdef const uint32_t[::1] secrets
    cdef vector[double] rises  # [size]: what one more secret adds to a part, with no weights.
    cdef double least_rise
    # The secrets that are not yet alone, by their parts, the largest first; and where those end.
    cdef vector[uint32_t] rows, ends
    cdef vector[pair[uint64_t, uint32_t]] keyed
    cdef vector[uint32_t] sizes  # [label]; zero when idle, as are...
    cdef vector[double] weights  # ...these.

    def __init__(self, Pairs pairs not None, const uint32_t[::1] secrets not None, str measure,
                 StopToken token not None):
        cdef size_t size
        self.pairs, self.secrets, self.token = pairs, secrets, token
        self.measure = <Measure><int>MEASURES.index(measure)
        self.scorer, self.splitter = Scorer(pairs), TabledSplitter(pairs)
        self.splitter.demands_after((), secrets)
        if pairs.weights is not None and self.measure > BY_ENTROPY:
            raise ValueError("that measure has no weights")
        for size in range(<size_t>secrets.shape[0] + 1):
            self.rises.push_back(
                2.0 * size if self.measure == BY_EXPECTED_SIZE else
                w_log_w(size + 1) - w_log_w(size) if self.measure == BY_ENTROPY else
                1.0 if size and self.measure == BY_PARTS else 0.0)
        self.least_rise = self.rises[1] if pairs.weights is None else 0
        self.sizes.resize(max(256, secrets.shape[0]))
        self.weights.resize(self.sizes.size())

    def best(self, tuple played not None, const uint32_t[::1] guesses not None, double cutoff):
        """The least cost of one of the guesses with those played, and the first that has it; or
        None, unless that is below the cutoff."""
        cdef size_t count = guesses.shape[0], start = 0, lane
        cdef Py_ssize_t best = -1
        cdef uint64_t lanes
        cdef double cost
        self.pairs.check(guesses, False)
        self.part(played)
        if self.rows.empty():
            return (0.0, guesses[0]) if count and cutoff > 0 else None
        with nogil:
            self.scorer.take(self.rows.data(), self.rows.size(), self.token)
            while start < count and cutoff > 0:
                self.scorer.score(&guesses[start], count - start, self.token)
                lanes = first_lanes(count - start) & self.with_few_repeats(cutoff)
                while lanes:
                    lane, lanes = lowest_one(lanes), lanes & (lanes - 1)
                    cost = self.cost_of_lane(lane, cutoff * (1 - CLOSE))
                    if cost < cutoff * (1 - CLOSE):
                        best, cutoff = guesses[start + lane], cost
                start += LINE_LANES
        return None if best < 0 else (cutoff, best)

    cdef int part(self, tuple played) except -1:
        cdef uint32_t guess
        self.pairs.check(np.array(played, np.uint32), False)
        self.rows.assign(&self.secrets[0], &self.secrets[0] + self.secrets.shape[0])
        self.ends.assign(1, self.rows.size())
        for guess in played:
            with nogil:
                self.refine(guess)
        return 0

    cdef int refine(self, uint32_t guess) except -1 nogil:
        """A row's key is the complement of its new part's size, above that part's number."""
        cdef size_t start = 0, parts = 0, i
        cdef uint64_t size
        cdef uint32_t end
        self.keyed.clear()
        for end in self.ends:
            self.splitter.split(guess, &self.rows[start], end - start)
            for i in range(end - start):
                size = self.splitter.sizes[self.splitter.part_of[i]]
                if size > 1:
                    self.keyed.push_back(pair[uint64_t, uint32_t](
                        ~size << 32 | parts + self.splitter.part_of[i], self.rows[start + i]))
            self.token.spend(50 * (end - start))
            start, parts = end, parts + self.splitter.count
        sort(self.keyed.begin(), self.keyed.end())
        self.rows.clear()
        self.ends.clear()
        for i in range(self.keyed.size()):
            self.rows.push_back(self.keyed[i].second)
            if i + 1 == self.keyed.size() or self.keyed[i + 1].first != self.keyed[i].first:
                self.ends.push_back(i + 1)
        return 0

    cdef uint64_t with_few_repeats(self, double cutoff) except? 0 nogil:
        """Of the last block. Each secret that is not the first of its part costs the least rise."""
        cdef uint32_t repeats[LINE_LANES]
        cdef uint32_t start = 0, end, fewest, limit
        cdef uint64_t lanes = 0
        cdef size_t lane
        cdef CacheLine parts
        if self.pairs.planes > 1 or cutoff >= self.least_rise * self.rows.size() / REPEATS_SHARE:
            return ~lanes
        limit = <uint32_t>ceil(cutoff / self.least_rise)
        memset(repeats, 0, sizeof(repeats))
        for end in self.ends:
            self.pairs.kernel.count_parts(self.scorer.lines.data(), &self.scorer.in_turn[start],
                                          end - start, self.pairs.replies, 0, 0, &parts)
            fewest = limit
            for lane in range(<size_t>LINE_LANES):
                repeats[lane] += end - start - parts.bytes[lane]
                fewest = min(fewest, repeats[lane])
            self.token.spend(30 + 3 * (end - start))
            if fewest >= limit:
                return 0
            start = end
        for lane in range(<size_t>LINE_LANES):
            lanes |= <uint64_t>(repeats[lane] < limit) << lane
        return lanes

    cdef inline double cost_of_lane(self, size_t lane, double cutoff) except -1 nogil:
        if self.pairs.planes == 1:
            return cost_by(self, <const uint8_t*>self.scorer.lines.data() + lane, LINE_LANES, cutoff)
        self.splitter.by_scorer(self.scorer, lane)
        self.token.spend(10 * self.rows.size())
        return cost_by(self, self.splitter.part_of.const_data(), 1, cutoff)

    cdef inline double weighted_rise(self, uint32_t label, uint32_t secret) noexcept nogil:
        cdef double before = self.weights[label], own = self.pairs.weights[secret]
        self.weights[label] = before + own
        if self.measure == BY_EXPECTED_SIZE:
            return before + own * self.sizes[label]
        return w_log_w(before + own) - w_log_w(before) - w_log_w(own) if before else 0


cdef inline uint32_t count_in(uint32_t* sizes, const Label* labels, size_t stride,
                              size_t count) noexcept nogil:
    """Add some rows to their parts. Returns the pairs of secrets that this joins."""
    cdef uint32_t joined = 0, size
    cdef uint32_t* part
    cdef size_t i
    for i in range(count):
        part = sizes + labels[i * stride]
        size = part[0]
        part[0], joined = size + 1, joined + size
    return joined


cdef inline double cost_by(Refiner refiner, const Label* labels, size_t stride,
                           double cutoff) except -1 nogil:
    """Of the guess that gives the rows these labels; or anything from the cutoff on."""
    cdef uint32_t* sizes = refiner.sizes.data()
    cdef const double* rises = refiner.rises.const_data()
    cdef bint weighted = refiner.pairs.weights is not None
    cdef bint counts_pairs = refiner.measure == BY_EXPECTED_SIZE and not weighted
    cdef size_t start = 0, stop = 0, i
    cdef uint32_t end, size, label, largest = 0
    cdef double cost = 0
    for end in refiner.ends:
        while stop < end and cost < cutoff:
            i, stop = stop, min(stop + LINE_LANES, <size_t>end)
            if counts_pairs:  # The usual case, which adds whole numbers.
                cost += 2.0 * count_in(sizes, labels + i * stride, stride, stop - i)
                continue
            while i < stop:
                label, size = labels[i * stride], sizes[labels[i * stride]]
                cost += refiner.weighted_rise(label, refiner.rows[i]) if weighted else rises[size]
                sizes[label], largest, i = size + 1, max(largest, size), i + 1
            cost = largest if refiner.measure == BY_WORST else cost
        for i in range(start, stop):
            sizes[labels[i * stride]] = 0
        for i in range(start, stop if weighted else start):
            refiner.weights[labels[i * stride]] = 0
        if cost >= cutoff:
            break
        start = end
    refiner.token.spend(20 + stop * (10 if weighted else 1))
    return cost
