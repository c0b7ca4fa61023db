# A scan for a cost with weights. What branching is to the plain one, the weight of a guess's
# repeats is here: search.pxd has the `LinearBound` that it gives.


@cython.final
cdef class RepeatFilter:
    """Tells the guesses whose repeats weigh less than a limit, in the kernel's 16 bits. It rounds
    the weights down and the limit up, so it drops none of those."""

    cdef vector[uint16_t] weights
    cdef int64_t most, factor  # It scales an amount of up to `most` by the factor, and shifts it.
    cdef int shift
    cdef uint32_t start, limit

    cdef int fit(self, const int64_t* weights, size_t size, int64_t each, int64_t start,
                 int64_t most) except -1 nogil:
        """For sums of `start` and `each` times some weights, up to a limit of `most`."""
        cdef size_t i
        self.most, self.shift = max(1, most), 0
        while self.most >> self.shift >= MAX_WEIGHT:
            self.shift += 1
        self.factor = 1 if self.shift else MAX_WEIGHT // self.most
        self.weights.resize(size)
        for i in range(size):
            self.weights[i] = self.scaled(each * weights[i])
        self.start = self.scaled(start)
        self.lower_limit(most)
        return 0

    cdef inline uint32_t scaled(self, int64_t amount) noexcept nogil:
        return min(amount, self.most) * self.factor >> self.shift

    cdef inline void lower_limit(self, int64_t limit) noexcept nogil:
        self.limit = 0 if limit <= 0 else (
            (min(limit, self.most) * self.factor - 1) >> self.shift) + 1

    cdef uint32_t too_few_parts(self) noexcept nogil:
        """With no more parts than this, even the lightest repeats reach the limit."""
        cdef uint32_t parts = self.weights.size(), least = self.start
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
    cdef RepeatFilter filter
    cdef uint32_t met[256]  # [reply]; zero when idle.
    cdef uint32_t largest   # The largest part of the last guess that was weighed.

    def __init__(self, Pairs pairs not None, Bounds bounds not None, StopToken token not None):
        Scan.__init__(self, pairs, bounds, token)
        self.filter = RepeatFilter()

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
        return self.filter.fit(self.weights.data(), p.size, self.linear.for_repeat,
                               self.linear.base - self.least, cutoff - self.least)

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

    cdef inline uint64_t passing(self, const Position* p, size_t block,
                                 CacheLine* sums) except? 0 nogil:
        cdef const Table* table = self.table
        if not self.legal[block]:
            return 0
        self.token.spend(15 + p.size * (3 + table.caps[block] // 12))
        return self.legal[block] & self.pairs.kernel.weigh_repeats(
            block_of(table, block), self.rows.data(), self.filter.weights.data(), p.size,
            values_in(table, block), self.filter.start, self.filter.limit,
            table.size if block + 1 < table.caps.size() else 0, sums)

    cdef int mark_others(self, const Position* p) except -1 nogil:
        """The legal guesses that cannot win."""
        cdef size_t i, place
        mark_legal(self.table, p, self.bounds.branching.candidates_only, self.legal)
        for i in range(p.size):
            place = self.table.place_of[p.candidates[i]]
            self.legal[place // LINE_LANES] &= ~(<uint64_t>1 << place % LINE_LANES)
        return 0

    cdef int raise_lower(self, Position* p, bint every_guess) except -1 nogil:
        """To the least bound of any guess. One that cannot win has at least the `base`."""
        cdef int64_t lower = INFINITE, bound
        cdef uint32_t largest = 0, floor
        cdef uint64_t lanes
        cdef size_t i, block = 0
        cdef CacheLine sums
        for i in range(p.size):
            if self.linear.base - self.linear.for_win * self.weights[i] >= lower:
                break
            bound = self.bound_of(self.table.place_of[p.candidates[i]], self.weights[i])
            if bound < lower:
                lower, largest = bound, self.largest
        if lower > self.linear.base and not self.bounds.branching.candidates_only:
            if not every_guess:
                p.lower = max(p.lower, self.linear.base)
                return 0
            self.mark_others(p)
            self.fit_filter(p, lower)
            floor = self.filter.too_few_parts()
            while block < self.table.caps.size() and min(self.table.caps[block], p.size) > floor:
                lanes = self.passing(p, block, &sums)
                while lanes and lower > self.linear.base:
                    bound = self.bound_of(block * LINE_LANES + lowest_one(lanes), 0)
                    lanes &= lanes - 1
                    if bound < lower:
                        lower, largest = bound, self.largest
                        self.fit_filter(p, lower)
                        floor = self.filter.too_few_parts()
                block += 1
        p.lower, p.exact = max(p.lower, lower), largest <= self.linear.exact_up_to
        return 0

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
        cdef const Table* table = self.table
        cdef size_t i, block, place, lane
        cdef uint64_t lanes, merit
        cdef int64_t bound
        cdef CacheLine sums
        if not self.linear.for_repeat:
            return Scan.run(self, p, floor, largest, rising)
        self.found.clear()
        for i in range(p.size):
            place = table.place_of[p.candidates[i]]
            bound = self.bound_of(place, self.weights[i])
            if bound < self.cutoff:
                merit = 255 - (self.filter.scaled(bound - self.least) >> 8)
                self.found.push_back(merit << 32 | place)
        self.mark_others(p)
        cdef uint32_t too_few = max(1u, self.filter.too_few_parts())
        for block in range(table.caps.size()):
            if min(table.caps[block], p.size) <= too_few:
                break
            lanes = self.passing(p, block, &sums)
            if largest < p.size <= MAX_TABLED:
                lanes = self.pairs.kernel.parts_within(
                    block_of(table, block), self.rows.data(), p.size, largest, lanes)
            while lanes:
                lane, lanes = lowest_one(lanes), lanes & (lanes - 1)
                merit = 255 - sums.bytes[lane]
                self.found.push_back(merit << 32 | block * LINE_LANES + lane)
        return floor


cdef Scan new_scan(Pairs pairs, Bounds bounds, StopToken token):
    return WeightedScan(pairs, bounds, token) if bounds.weights else Scan(pairs, bounds, token)
