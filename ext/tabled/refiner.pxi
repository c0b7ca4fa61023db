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
    cdef bint counts_pairs  # Is the cost twice the pairs of secrets that stay together?
    # The secrets that are not yet alone, by their parts, the largest first; and where those end.
    cdef vector[uint32_t] rows, ends
    # While those are sorted: each new part's size and number, and where its next row goes; and
    # each row's part and secret.
    cdef vector[pair[uint32_t, uint32_t]] parts, keyed
    cdef vector[uint32_t] places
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
        self.counts_pairs = self.measure == BY_EXPECTED_SIZE and pairs.weights is None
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
                lanes = self.with_few_joined(lanes, cutoff)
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
        cdef size_t start = 0, i
        cdef uint32_t end, number
        self.parts.clear()
        self.keyed.clear()
        for end in self.ends:
            self.splitter.split(guess, &self.rows[start], end - start)
            for i in range(end - start):
                number = self.parts.size() + self.splitter.part_of[i]
                if self.splitter.sizes[self.splitter.part_of[i]] > 1:
                    self.keyed.push_back(pair[uint32_t, uint32_t](number, self.rows[start + i]))
            for i in range(<size_t>self.splitter.count):
                self.parts.push_back(
                    pair[uint32_t, uint32_t](self.splitter.sizes[i], self.parts.size()))
            self.token.spend(20 * (end - start))
            start = end
        sort(self.parts.begin(), self.parts.end())
        self.places.resize(self.parts.size())
        self.ends.clear()
        end = 0
        for i in reversed(range(self.parts.size())):
            if self.parts[i].first > 1:
                self.places[self.parts[i].second], end = end, end + self.parts[i].first
                self.ends.push_back(end)
        self.rows.resize(end)
        for i in range(self.keyed.size()):
            self.rows[self.places[self.keyed[i].first]] = self.keyed[i].second
            self.places[self.keyed[i].first] += 1
        return 0

    cdef uint64_t with_few_repeats(self, double cutoff) except? 0 nogil:
        """Of the last block. Each secret that is not the first of its part costs the least rise."""
        cdef uint32_t repeats[LINE_LANES]
        cdef uint32_t start = 0, end, fewest, limit
        cdef uint64_t lanes = 0
        cdef size_t lane
        cdef CacheLine parts
        cdef double share = 1 if self.measure == BY_PARTS else REPEATS_SHARE
        if self.pairs.planes > 1 or cutoff >= self.least_rise * self.rows.size() / share:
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

    cdef uint64_t with_few_joined(self, uint64_t lanes, double cutoff) except? 0 nogil:
        """Of these lanes of the last block. The expected size counts the pairs of secrets that stay
        together, so some of those pairs bound it. The sums stay below 2³¹."""
        cdef uint32_t joined[LINE_LANES]
        cdef uint32_t start = 0, end, limit = <uint32_t>ceil(min(cutoff / 2, 2.0 ** 31))
        cdef size_t lane
        if self.pairs.planes > 1 or not self.counts_pairs or self.rows.size() > UINT16_MAX:
            return lanes
        memset(joined, 0, sizeof(joined))
        for end in self.ends:
            if count_ones(lanes) <= FEW_LANES or end - start < LEAST_PIVOTED:
                break
            self.pairs.kernel.count_joined(&self.scorer.lines[start], end - start, joined)
            for lane in range(<size_t>LINE_LANES):
                lanes &= ~(<uint64_t>(joined[lane] >= limit) << lane)
            self.token.spend(200 + 5 * (end - start))
            start = end
        return lanes

    cdef inline double cost_of_lane(self, size_t lane, double cutoff) except -1 nogil:
        if self.pairs.planes == 1:
            return cost_by(self, <const uint8_t*>self.scorer.lines.data() + lane, LINE_LANES,
                           cutoff)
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
    cdef size_t start = 0, stop = 0, i
    cdef uint32_t end, size, label, largest = 0
    cdef double cost = 0
    for end in refiner.ends:
        while stop < end and cost < cutoff:
            i, stop = stop, min(stop + LINE_LANES, <size_t>end)
            if refiner.counts_pairs:  # The usual case, which adds whole numbers.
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
