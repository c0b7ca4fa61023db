# What a table tells of one subset: its best branching, and the guesses that branch enough.


cdef class Scan:
    cdef Pairs pairs
    cdef Bounds bounds
    cdef StopToken token
    cdef const Table* table
    cdef vector[uint32_t] rows
    cdef vector[uint64_t] legal, bonus  # [block]
    cdef vector[uint64_t] found         # A branching, above 32 bits for its place.

    def __init__(self, Pairs pairs not None, Bounds bounds not None, StopToken token not None):
        self.pairs, self.bounds, self.token = pairs, bounds, token

    cdef inline int open(self, const Table* table, const Position* p) except -1 nogil:
        if self.rows.size() < p.size:
            self.rows.resize(p.size)
        find_rows(table, p, self.rows.data())
        self.table = table
        return 0

    cdef int try_candidates(self, Position* p) except -1 nogil:
        """Seek a candidate that tells the others apart, or all but two. If none does the first,
        no guess branches more than there are candidates."""
        cdef uint8_t seen[256]
        cdef const uint32_t* rows = self.rows.const_data()
        cdef const uint8_t* replies
        cdef size_t size = p.size, place, i, j
        cdef uint32_t repeats, reply
        memset(seen, 0, sizeof(seen))
        for i in range(size):
            place, repeats = self.table.place_of[p.candidates[i]], 0
            replies = <const uint8_t*>block_of(self.table, place // LINE_LANES) + place % LINE_LANES
            for j in range(size):
                reply = replies[<size_t>rows[j] * LINE_LANES]
                repeats += seen[reply] == i + 1
                seen[reply] = i + 1
            p.best = max(p.best, <int>(size - repeats) + self.bounds.step)
            if not repeats:
                break
        p.cap = max(p.best, min(p.cap, <int>size))
        return self.token.spend(20 + size * size)

    cdef int tighten(self, Position* p) except -1 nogil:
        p.best = p.cap = self.run(p, max(1, p.best), p.size, True)
        return 0

    cdef int aim(self, const Position* p, int64_t cutoff, size_t beam) except -1 nogil:
        """Begin to gather guesses, and return the floor. A beam may take a higher one."""
        cdef int floor = self.floor_for(p, cutoff)
        if beam and p.best == p.cap:
            return max(floor, <int>(p.cap * (0.7 if beam < 8 else 0.4)) - 1)
        return floor

    cdef int64_t bound_at(self, const Position* p, int floor) noexcept nogil:
        """Of the guesses that branch no more. One part alone only wastes a turn."""
        return self.bounds.of_branching(p, floor) if floor > 1 else INFINITE

    cdef int run(self, const Position* p, int floor, uint32_t largest, bint rising) except -1 nogil:
        """Find the guesses that branch more than `floor`, less most of those with a part above
        `largest`; if `rising`, only the best branching. Returns that, or else the floor."""
        cdef const Table* table = self.table
        cdef size_t size = p.size, blocks = table.caps.size(), block, place, lane, i
        cdef int best = floor, cap = p.cap, branching
        cdef uint64_t lanes, bonus
        cdef CacheLine parts
        mark_legal(table, p, self.bounds.branching.candidates_only, self.legal)
        self.bonus.assign(blocks, 0)
        for i in range(size if self.bounds.step else 0):
            place = table.place_of[p.candidates[i]]
            self.bonus[place // LINE_LANES] |= <uint64_t>1 << place % LINE_LANES
        self.found.clear()
        for block in range(blocks):
            if min(<int>table.caps[block], cap) <= floor:
                break
            if not self.legal[block]:
                continue
            bonus = self.bonus[block]
            lanes = self.legal[block] & self.pairs.kernel.count_parts(
                block_of(table, block), self.rows.data(), size, values_in(table, block),
                max(1, floor - (bonus != 0)), table.size if block + 1 < blocks else 0, &parts)
            if largest < size <= MAX_TABLED:
                lanes = self.pairs.kernel.parts_within(
                    block_of(table, block), self.rows.data(), size, largest, lanes)
            while lanes:
                lane, lanes = lowest_one(lanes), lanes & (lanes - 1)
                branching = parts.bytes[lane] + (bonus >> lane & 1)
                best = max(best, branching)
                if branching > floor and not rising:
                    self.found.push_back(<uint64_t>branching << 32 | block * LINE_LANES + lane)
            floor = best if rising else floor
            self.token.spend(15 + size * (2 + table.caps[block] // 12))
        return best

    cdef int64_t least_largest(self, const Position* p, uint32_t enough,
                               TabledSplitter parts) except -1 nogil:
        cdef const CacheLine* lines
        cdef uint32_t least = p.size
        cdef uint64_t lanes
        cdef size_t block
        mark_legal(self.table, p, self.bounds.branching.candidates_only, self.legal)
        for block in range(self.table.caps.size()):
            lines, lanes = block_of(self.table, block), self.legal[block]
            while lanes:
                if p.size <= MAX_TABLED:
                    lanes = self.pairs.kernel.parts_within(
                        lines, self.rows.data(), p.size, least - 1, lanes)
                if lanes:
                    parts.sizes_by_lane(lines, self.rows.data(), p.size, lowest_one(lanes))
                    least = min(least, largest_of(parts.sizes.data(), parts.count))
                    lanes &= lanes - 1
                self.token.spend(20 + 4 * <size_t>p.size)
                if least <= enough:
                    return least
        return least

    cdef int mark_whole(self, const Position* p, uint64_t* marked) except -1 nogil:
        """Mark the guesses that meet its demands, and do not split it."""
        cdef uint64_t lanes
        cdef size_t block
        mark_legal(self.table, p, False, self.legal)
        for block in range(self.table.caps.size()):
            if lanes := self.legal[block] & ~marked[block]:
                marked[block] |= lanes & ~self.pairs.kernel.parts_within(
                    block_of(self.table, block), self.rows.data(), p.size, p.size - 1, lanes)
        return self.token.spend(self.table.caps.size() * (5 + p.size))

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

    cdef void keep_above(self, int floor) noexcept nogil:
        cdef size_t kept = 0
        cdef uint64_t entry
        for entry in self.found:
            self.found[kept] = entry
            kept += <int>(entry >> 32) > floor
        self.found.erase(self.found.begin() + kept, self.found.end())

    cdef int take(self, size_t count, vector[uint32_t]& out) except -1 nogil:
        """Move so many of the found guesses to `out`: those that branch most, and of equals the
        earliest."""
        cdef uint32_t times[256]
        cdef size_t kept = 0, above = 0, least = 255, branching
        cdef uint64_t entry
        memset(times, 0, sizeof(times))
        for entry in self.found:
            times[entry >> 32] += 1
        while least and above + times[least] < count:
            above, least = above + times[least], least - 1
        out.clear()
        for entry in self.found:
            branching = entry >> 32
            if branching > least or branching == least and above < count:
                out.push_back(self.table.guesses[<uint32_t>entry])
                above += branching == least
            else:
                self.found[kept] = entry
                kept += 1
        self.found.resize(kept)
        return 0
