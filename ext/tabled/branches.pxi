# The guesses that a search must try on one position: few, and the likeliest first.

cdef enum:
    NO_PLACE = 0xFFFFFFFF
    ESTIMATED = 1024  # Set sizes.
    LEAST_VARIED = 60


cdef struct Part:  # A position, with what its guesses must hold in hard mode.
    Position p
    double gap  # How far its bound is thought to be from its cost.
    Demands demands


cdef struct Scan:  # What a table tells of one position.
    const Table* table
    vector[uint32_t] rows
    vector[uint64_t] legal
    vector[uint64_t] found  # A branching, above 32 bits for its place.


@cython.final
cdef class Brancher:
    cdef Pairs pairs
    cdef Bounds bounds
    cdef StopToken token
    cdef Scorer scorer
    cdef Splitter splitter
    cdef Symmetry symmetry  # None where the game has none.
    cdef double reach
    cdef bint varied  # For a beam: guesses that look alike on a large set are likely equivalent.
    cdef vector[float] likely_totals  # [size]
    cdef vector[uint32_t] guesses
    cdef vector[uint64_t] bonus
    cdef KeySet seen

    def __init__(self, Pairs pairs not None, Bounds bounds not None, double reach, bint varied,
                 StopToken token not None):
        self.pairs, self.bounds, self.token, self.reach = pairs, bounds, token, reach
        self.scorer, self.splitter, self.varied = Scorer(pairs), Splitter(), varied
        for size in range(ESTIMATED):
            self.likely_totals.push_back(likely_total(size, reach))
        if pairs.board is not None:
            self.symmetry = Symmetry(pairs.board, token)

    cdef inline int open(self, Scan* scan, const Table* table, const Part* part) except -1 nogil:
        scan.table = table
        if scan.rows.size() < part.p.size:
            scan.rows.resize(part.p.size)
        find_rows(table, &part.p, scan.rows.data())
        return 0

    cdef inline int try_candidates(self, Scan* scan, Position* p) except -1 nogil:
        """Seek a candidate that tells the others apart, or all but two. If none does the first,
        no guess branches more than there are candidates."""
        cdef uint8_t seen[256]
        cdef const uint32_t* rows = scan.rows.const_data()
        cdef const uint8_t* replies
        cdef size_t size = p.size, place, i, j
        cdef uint32_t repeats, reply
        memset(seen, 0, sizeof(seen))
        for i in range(size):
            place, repeats = scan.table.place_of[rows[i]], 0
            replies = <const uint8_t*>block_of(scan.table, place // LINE_LANES) + place % LINE_LANES
            for j in range(size):
                reply = replies[<size_t>rows[j] * LINE_LANES]
                repeats += seen[reply] == i + 1
                seen[reply] = i + 1
            p.best = max(p.best, <int>(size - repeats) + self.bounds.step)
            if not repeats:
                break
        p.cap = max(p.best, min(p.cap, <int>size))
        return self.token.spend(20 + size * size)

    cdef int scan(self, Scan* scan, const Part* part, int floor, bint rising) except -1 nogil:
        """Find the guesses that branch more than `floor`; if `rising`, only the best branching.
        Returns that, or the floor if none is above."""
        cdef const Table* table = scan.table
        cdef size_t size = part.p.size, blocks = table.caps.size(), block, place, lane, i
        cdef int step = self.bounds.step, best = floor, cap = part.p.cap, branching
        cdef uint64_t lanes, bonus
        cdef CacheLine parts
        mark_legal(table, scan.rows.data(), size, &part.demands,
                   self.bounds.branching.candidates_only, scan.legal)
        self.bonus.assign(blocks, 0)
        for i in range(size * step):
            place = table.place_of[scan.rows[i]]
            self.bonus[place // LINE_LANES] |= <uint64_t>1 << place % LINE_LANES
        scan.found.clear()
        for block in range(blocks):
            if min(<int>table.caps[block], cap) <= floor:
                break
            if not scan.legal[block]:
                continue
            bonus = self.bonus[block]
            lanes = scan.legal[block] & self.pairs.kernel.count_parts(
                block_of(table, block), scan.rows.data(), size, values_in(table, block),
                max(1, floor - (bonus != 0)), table.size if block + 1 < blocks else 0, &parts)
            while lanes:
                lane, lanes = lowest_one(lanes), lanes & (lanes - 1)
                branching = parts.bytes[lane] + (bonus >> lane & 1)
                best = max(best, branching)
                if branching > floor and not rising:
                    scan.found.push_back(<uint64_t>branching << 32 | block * LINE_LANES + lane)
            floor = best if rising else floor
            self.token.spend(15 + size * (2 + table.caps[block] // 12))
        return best

    cdef int floor_for(self, const Position* p, int64_t cutoff) noexcept nogil:
        """The greatest branching that counting refutes."""
        cdef int low = 1, high = p.cap, middle
        while low < high:
            middle = (low + high + 1) // 2
            if self.bounds.of_branching(p, middle) >= cutoff:
                low = middle
            else:
                high = middle - 1
        return low

    cdef inline int64_t below(self, const Position* p, int floor) noexcept nogil:
        """A bound on the guesses that branch no more. One part alone only wastes a turn."""
        return self.bounds.of_branching(p, floor) if floor > 1 else INFINITE

    cdef inline int begin(self, size_t most) except -1 nogil:
        return clear_keys(&self.seen, most, self.token)

    cdef int64_t add_found(self, Scan* scan, const Part* part, size_t start, size_t end,
                           int64_t cutoff, vector[Branch]& out) except -1 nogil:
        """Add some of the guesses that a scan found. Returns a bound on those that it refutes."""
        cdef int64_t lower = INFINITE
        cdef size_t i, place
        for i in range(start, end):
            place = <uint32_t>scan.found[i]
            self.splitter.by_lane(block_of(scan.table, place // LINE_LANES), scan.rows.data(),
                                  part.p.size, place % LINE_LANES)
            lower = min(lower, self.add(&part.p, scan.table.guesses[place], place, cutoff, out))
        return lower

    cdef int64_t add_every(self, const Part* part, int64_t cutoff,
                           vector[Branch]& out) except -1 nogil:
        """The same for every guess, with no table."""
        cdef const Position* p = &part.p
        cdef int64_t lower = INFINITE
        cdef size_t i
        if self.bounds.branching.candidates_only:
            self.guesses.assign(p.candidates, p.candidates + p.size)
        else:
            list_legal(self.pairs, &part.demands, self.guesses)
        if self.find_symmetries(part):
            self.symmetry.keep_firsts(self.guesses)
        self.begin(self.guesses.size())
        self.scorer.take(p.candidates, p.size, self.token)
        for i in range(self.guesses.size()):
            if i % LINE_LANES == 0:
                self.scorer.score(&self.guesses[i], self.guesses.size() - i, self.token)
            self.splitter.by_scorer(self.scorer, i % LINE_LANES)
            lower = min(lower, self.add(p, self.guesses[i], NO_PLACE, cutoff, out))
        return lower

    cdef inline int64_t add(self, const Position* p, uint32_t guess, uint32_t place,
                            int64_t cutoff, vector[Branch]& out) except -1 nogil:
        """The guess of the splitter. One with the same parts as an earlier costs the same, unless
        it may leave other guesses."""
        cdef bint wins = is_among(guess, p.candidates, p.size)
        cdef const uint32_t* sizes = self.splitter.sizes.const_data()
        cdef size_t count = self.splitter.count, i
        cdef int64_t lower = of_parts(self.bounds, p, sizes, count, wins)
        cdef float estimate = -wins
        self.token.spend(40 + 3 * <size_t>p.size)
        if count == 1:
            return INFINITE
        if lower >= cutoff:
            return lower
        if self.varied and p.size >= LEAST_VARIED:
            if not is_new(&self.seen, sizes_key(self.splitter, wins)):
                return cutoff
        elif not self.pairs.hard and not is_new(&self.seen, partition_key(self.splitter, wins)):
            return INFINITE
        for i in range(count):
            estimate += self.likely_totals[sizes[i]] if sizes[i] < ESTIMATED else (
                likely_total(sizes[i], self.reach))
        out.push_back(Branch(estimate, guess, lower, place))
        return INFINITE

    cdef int find_symmetries(self, const Part* part) except -1 nogil:
        """Equivalent guesses cost the same, since a relabelling maps each tree for one onto a tree
        for the other. It need not keep the demands. Tells whether it looked for any."""
        if self.symmetry is None or part.demands.count or part.p.size < 16:
            return False
        self.symmetry.find_swaps(part.p.candidates, part.p.size)
        self.symmetry.find_maps()
        return True

    cdef int drop_equivalents(self, const Part* part, vector[Branch]& branches) except -1 nogil:
        cdef size_t kept = 0, i
        if branches.size() < 8 or not self.find_symmetries(part):
            return 0
        self.guesses.clear()
        for i in range(branches.size()):
            self.guesses.push_back(branches[i].guess)
        self.symmetry.drop_equivalents(self.guesses)
        for i in range(branches.size()):
            if kept < self.guesses.size() and branches[i].guess == self.guesses[kept]:
                branches[kept] = branches[i]
                kept += 1
        branches.resize(kept)
        return 0


cdef inline int64_t of_parts(Bounds bounds, const Position* p, const uint32_t* sizes, size_t count,
                             bint wins) noexcept nogil:
    """The counting bound of a guess with these parts. If it `wins`, one of them is the win."""
    cdef int64_t lower = bounds.charge(p.left) * p.size
    cdef size_t i
    if not bounds.counts_misses and p.left <= 1:
        return lower if wins and count == 1 else INFINITE
    lower -= wins * bounds.of_size(p.cap, 1, p.left - 1)
    cdef const uint32_t* totals = bounds.totals_within(p.cap, p.size, p.left - 1)
    if totals:
        for i in range(count):
            lower += totals[sizes[i]]
        return lower
    for i in range(count):
        lower = min(INFINITE, lower + bounds.of_size(p.cap, sizes[i], p.left - 1))
    return lower


cdef inline Key sizes_key(Splitter splitter, bint wins) noexcept nogil:
    cdef Key key = key_of(<uint64_t>1 << 40 | wins)
    cdef size_t i
    for i in range(splitter.count):
        key = plus(key, key_of(splitter.sizes[i]))
    return key


cdef inline Key partition_key(Splitter splitter, bint wins) noexcept nogil:
    """128 bits that depend on the parts. Of those of one or two, only the number counts."""
    cdef const uint32_t* sizes = splitter.sizes.const_data()
    cdef const uint32_t* part_of = splitter.part_of.const_data()
    cdef uint32_t* names = splitter.replies.data()
    cdef uint64_t small = wins, word = 0
    cdef uint32_t large = 0
    cdef size_t i
    for i in range(splitter.count):
        large += sizes[i] > 2
        names[i] = large if sizes[i] > 2 else 0
        small += (sizes[i] == 2) << 1
    cdef Key key = absorb(Key(0xD1342543DE82EF95ULL, 0x9E3779B97F4A7C15ULL), small)
    cdef int bits = 4 if large < 16 else 8 if large < 256 else 32, filled = 0
    for i in range(splitter.size):
        word, filled = word << bits | names[part_of[i]], filled + bits
        if filled == 64:
            key, word, filled = absorb(key, word), 0, 0
    return absorb(absorb(key, word), bits)
