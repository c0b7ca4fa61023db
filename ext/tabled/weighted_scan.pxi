# A scan for a cost with weights. What branching is to the plain one, the weight of a guess's
# repeats is here: search.pxd has the `LinearBound` that it gives.


@cython.final
cdef class RepeatFilter:
    """Tells the guesses whose repeats weigh less than a limit, in the kernel's 16 bits. It rounds
    the weights down and the limit up, so it drops none of those."""

    cdef vector[uint16_t] weights
    cdef int64_t most, factor  # It scales an amount of up to `most` by the factor, and shifts it.
    cdef int shift
    cdef uint32_t limit

    cdef int fit(self, const int64_t* weights, size_t size, int64_t each,
                 int64_t most) except -1 nogil:
        """For sums of `each` times some weights, up to a limit of `most`."""
        cdef size_t i
        self.most, self.shift = max(1, most), 0
        while self.most >> self.shift >= MAX_WEIGHT:
            self.shift += 1
        self.factor = 1 if self.shift else MAX_WEIGHT // self.most
        self.weights.resize(size)
        for i in range(size):
            self.weights[i] = self.scaled(each * weights[i])
        self.lower_limit(most)
        return 0

    cdef inline uint32_t scaled(self, int64_t amount) noexcept nogil:
        return min(amount, self.most) * self.factor >> self.shift

    cdef inline void lower_limit(self, int64_t limit) noexcept nogil:
        self.limit = 0 if limit <= 0 else (
            (min(limit, self.most) * self.factor - 1) >> self.shift) + 1

    cdef uint32_t too_few_parts(self, uint32_t least) noexcept nogil:
        """With no more parts than this, even the lightest repeats take a sum from `least` to the
        limit."""
        cdef uint32_t parts = self.weights.size()
        while parts and least < self.limit:
            parts -= 1
            least += self.weights[parts]
        return parts


@cython.final
cdef class WeightedScan(Scan):
    """In place of a branching, a guess has a merit: 255, less the high byte of its bound's excess
    over the `least`. Where repeats cost nothing, it is a plain scan."""

    cdef LinearBound linear
    cdef int64_t least, cutoff
    cdef vector[int64_t] weights  # Of the candidates.
    cdef int64_t heaviest         # Of those that the filter meets.
    cdef RepeatFilter filter
    cdef uint32_t too_few_parts
    cdef vector[CacheLine] sums   # One. Python would not align it as a member.
    cdef uint32_t met[256]  # [reply]; zero when idle.
    cdef uint32_t largest   # The largest part of the last guess that was weighed.

    def __init__(self, Pairs pairs not None, Bounds bounds not None, StopToken token not None):
        Scan.__init__(self, pairs, bounds, token)
        self.filter = RepeatFilter()
        self.sums.resize(1)

    cdef int take_weights(self, const Position* p) except -1 nogil:
        """Tells whether repeats cost anything."""
        cdef size_t i
        self.linear = self.bounds.linear(p)
        self.weights.resize(p.size)
        for i in range(p.size):
            self.weights[i] = self.bounds.weights[p.candidates[i]]
        self.least = self.linear.base - self.linear.for_win * self.weights[0]
        return self.linear.for_repeat > 0

    cdef inline int fit_filter(self, const Position* p, int64_t cutoff) except -1 nogil:
        self.cutoff = cutoff
        cutoff = min(cutoff, self.linear.base + self.linear.for_repeat * p.weight + 1)
        self.filter.fit(self.weights.data(), p.size, self.linear.for_repeat, cutoff - self.least)
        self.too_few_parts = self.filter.too_few_parts(self.start(self.heaviest))
        return 0

    cdef inline int64_t bound_of(self, size_t place, int64_t own) except -1 nogil:
        """Of the guess at this place, which wins so much weight."""
        cdef const uint8_t* replies = <const uint8_t*>block_of(self.table, place // LINE_LANES)
        cdef const uint32_t* rows = self.rows.const_data()
        cdef size_t size = self.weights.size(), i
        cdef uint32_t largest = 0, before
        cdef int64_t repeats = 0
        replies += place % LINE_LANES
        for i in range(size):
            before = self.met[replies[<size_t>rows[i] * LINE_LANES]]
            self.met[replies[<size_t>rows[i] * LINE_LANES]] = before + 1
            repeats += self.weights[i] & -<int64_t>(before > 0)
            largest = max(largest, before + 1)
        for i in range(size):
            self.met[replies[<size_t>rows[i] * LINE_LANES]] = 0
        self.largest = largest
        self.token.spend(5 + 2 * size)
        return self.linear.base - self.linear.for_win * own + self.linear.for_repeat * repeats

    cdef int mark_guesses(self, const Position* p, size_t weighed) except -1 nogil:
        """The legal ones, less the first so many candidates; the others get a `bonus`."""
        cdef size_t i, place
        mark_legal(self.table, p, self.bounds.branching.candidates_only, self.legal)
        self.bonus.assign(self.table.caps.size(), 0)
        for i in range(p.size):
            place = self.table.place_of[p.candidates[i]]
            if i < weighed:
                self.legal[place // LINE_LANES] &= ~(<uint64_t>1 << place % LINE_LANES)
            else:
                self.bonus[place // LINE_LANES] |= <uint64_t>1 << place % LINE_LANES
        self.heaviest = self.weights[weighed] if weighed < p.size else 0
        return 0

    cdef inline uint64_t passing(self, const Position* p, size_t block) except? 0 nogil:
        """Those that may be below the cutoff, each with its high byte in `sums`. In a block with a
        candidate, all get the benefit of a win."""
        cdef const Table* table = self.table
        if not self.legal[block]:
            return 0
        self.token.spend(15 + p.size * (3 + table.caps[block] // 12))
        return self.legal[block] & self.pairs.kernel.weigh_repeats(
            block_of(table, block), self.rows.data(), self.filter.weights.data(), p.size,
            values_in(table, block), self.start(self.heaviest if self.bonus[block] else 0),
            self.filter.limit, table.size if block + 1 < table.caps.size() else 0, self.sums.data())

    cdef inline uint32_t start(self, int64_t won) noexcept nogil:
        return self.filter.scaled(self.linear.for_win * (self.weights[0] - won))

    cdef inline int64_t bound_in(self, size_t block, size_t lane) except -1 nogil:
        cdef size_t place = block * LINE_LANES + lane
        cdef bint wins = self.bonus[block] >> lane & 1
        return self.bound_of(place, self.bounds.weights[self.table.guesses[place]] if wins else 0)

    cdef inline bint has_parts(self, const Position* p, size_t block) noexcept nogil:
        """Have the guesses from this block on enough of them?"""
        return block < self.table.caps.size() and (
            min(self.table.caps[block], p.size) > self.too_few_parts)

    cdef int raise_lower(self, Position* p, bint every_guess) except -1 nogil:
        """To the least bound of any guess. The heaviest candidates come first, as they often
        settle it: no guess has less than the `base`, less what it wins."""
        cdef int64_t lower = INFINITE, others = self.least, bound
        cdef uint32_t largest = 0
        cdef size_t weighed = 0, block = 0
        cdef uint64_t lanes
        while others < lower and weighed < min(p.size, <uint32_t>GLANCED_CANDIDATES):
            bound = self.bound_of(self.table.place_of[p.candidates[weighed]], self.weights[weighed])
            if bound < lower:
                lower, largest = bound, self.largest
            weighed, others = weighed + 1, self.linear.base
            if weighed < p.size:
                others -= self.linear.for_win * self.weights[weighed]
        if others < lower and not every_guess:
            p.lower = max(p.lower, others)
            return 0
        if others < lower:
            self.mark_guesses(p, weighed)
            self.fit_filter(p, lower)
        while others < lower and self.has_parts(p, block):
            lanes = self.passing(p, block)
            while lanes and others < lower:
                bound = self.bound_in(block, self.lightest(&lanes))
                if bound < lower:
                    lower, largest = bound, self.largest
                    self.fit_filter(p, lower)
                    lanes = lanes & self.passing(p, block) if lanes else 0
            block += 1
        p.lower, p.exact = max(p.lower, lower), largest <= self.linear.exact_up_to
        return 0

    cdef inline size_t lightest(self, uint64_t* lanes) noexcept nogil:
        """Take out the lane with the least of the `sums`."""
        cdef size_t best = lowest_one(lanes[0]), lane
        cdef uint64_t rest = lanes[0]
        while rest and self.sums[0].bytes[best]:
            lane, rest = lowest_one(rest), rest & (rest - 1)
            best = lane if self.sums[0].bytes[lane] < self.sums[0].bytes[best] else best
        lanes[0] ^= <uint64_t>1 << best
        return best

    cdef int try_candidates(self, Position* p) except -1 nogil:
        return self.raise_lower(p, False) if self.take_weights(p) else Scan.try_candidates(self, p)

    cdef int tighten(self, Position* p) except -1 nogil:
        """The cap adds little to a total's bound, unless much of the weight is in repeats."""
        if self.take_weights(p):
            self.raise_lower(p, True)
            if p.exact or self.bounds.step and CAPPED_FROM * (p.lower - self.least) <= p.weight:
                p.best = p.cap
                return 0
        p.best = p.cap = Scan.run(self, p, max(1, p.best), p.size, True)
        return 0

    cdef int aim(self, const Position* p, int64_t cutoff, size_t beam) except -1 nogil:
        if not self.take_weights(p):
            return Scan.aim(self, p, cutoff, beam)
        self.heaviest = self.weights[0]
        self.fit_filter(p, cutoff)
        return self.floor_for(p, cutoff)

    cdef int floor_for(self, const Position* p, int64_t cutoff) noexcept nogil:
        if not self.linear.for_repeat:
            return Scan.floor_for(self, p, cutoff)
        self.cutoff = cutoff
        self.filter.lower_limit(cutoff - self.least)
        return 255 - (self.filter.limit + 255) // 256

    cdef int64_t bound_at(self, const Position* p, int floor) noexcept nogil:
        return self.cutoff if self.linear.for_repeat else Scan.bound_at(self, p, floor)

    cdef int run(self, const Position* p, int floor, uint32_t largest, bint rising) except -1 nogil:
        cdef size_t block = 0, lane
        cdef uint64_t lanes, merit
        cdef int64_t bound
        if not self.linear.for_repeat:
            return Scan.run(self, p, floor, largest, rising)
        self.found.clear()
        self.mark_guesses(p, 0)
        self.too_few_parts = max(1u, self.filter.too_few_parts(0))
        while self.has_parts(p, block):
            lanes = self.passing(p, block)
            if largest < p.size <= MAX_TABLED:
                lanes = self.pairs.kernel.parts_within(
                    block_of(self.table, block), self.rows.data(), p.size, largest, lanes)
            while lanes:
                lane, lanes = lowest_one(lanes), lanes & (lanes - 1)
                merit = 255 - self.sums[0].bytes[lane]
                if self.bonus[block] >> lane & 1:
                    bound = self.bound_in(block, lane)
                    merit = (255 - (self.filter.scaled(bound - self.least) >> 8)) * (
                        bound < self.cutoff)
                elif self.bonus[block]:
                    merit -= min(merit, <uint64_t>(self.start(0) >> 8))
                if <int>merit > floor:
                    self.found.push_back(merit << 32 | block * LINE_LANES + lane)
            block += 1
        return floor


cdef Scan new_scan(Pairs pairs, Bounds bounds, StopToken token):
    return WeightedScan(pairs, bounds, token) if bounds.weights else Scan(pairs, bounds, token)
