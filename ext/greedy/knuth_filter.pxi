# Groups, for Knuth's strategy. Only the largest part counts, so the kernel needs no penalties: it
# goes straight to the next guess that may replace the incumbent.

cdef size_t BYTE_SIZED = 255  # Of more candidates, a part's size may not fit a byte lane.
cdef size_t PAIRS = 1 << 25   # Of a guess and a candidate, between two looks at the token.


@cython.final
cdef class KnuthFilter(GroupFilter):
    cdef const uint32_t* candidates
    cdef size_t batch  # The guesses of one call to the kernel.
    cdef CandidateBlocks large
    cdef vector[CacheLine] blocks, scratch
    cdef vector[uint16_t] replies
    cdef vector[Relabelling] symmetries
    cdef size_t halvings  # Of the work, as each of those passes over about half of the guesses.

    def __init__(self, NativeListing listing not None, Incumbent incumbent not None,
                 StopToken token not None):
        GroupFilter.__init__(self, listing, incumbent, token)
        self.replies.resize(BYTE_SIZED)
        self.symmetry_from = BYTE_SIZED + 1
        self.one_pass_from = ONE_PASS_FROM

    cdef int load(self, const uint32_t* candidates, size_t size) except -1 nogil:
        cdef size_t lanes = self.codes.lanes, blocks = (size - 1) // lanes + 1, i
        self.candidates, self.batch = candidates, max(<size_t>16, PAIRS // size)
        self.halvings = 0
        if size <= BYTE_SIZED:
            return GroupFilter.load(self, candidates, size)
        self.blocks.reserve(lines_for(blocks * self.codes.block_size))
        for i in range(blocks):
            self.codes.fill_block(self.blocks, i, candidates + i * lanes, size - i * lanes)
            self.token.spend(10 * lanes)
        self.scratch.resize(lines_for(self.codes.pegs * blocks * self.width))
        self.large = CandidateBlocks(
            size, self.codes.block(self.blocks, 0), <uint8_t*>self.scratch.data(), NULL, 0)
        self.bits.size, self.bits.runs = size, 0
        return 0

    cdef int skips_equivalents(self, Symmetry symmetry) except -1 nogil:
        """Its maps, and a swap of each symbol with the next of its class."""
        cdef int pegs = self.codes.pegs, symbols = self.codes.symbols, map, symbol, other
        self.symmetries.clear()
        for map in range(symmetry.maps):
            self.add_symmetry(&symmetry.sources[map * pegs], &symmetry.renamings[map * symbols])
        for symbol in range(symbols):
            other = symmetry.after[symbol]
            if other != symbol:
                self.add_symmetry(symmetry.in_place.data(), symmetry.unchanged.data())
                self.symmetries.back().name[symbol] = other
                self.symmetries.back().name[other] = symbol
        self.large.symmetries = self.symmetries.data()
        self.large.symmetry_count = self.symmetries.size()
        self.halvings = min(self.symmetries.size(), <size_t>10)
        return True

    cdef int add_symmetry(self, const int* source, const uint16_t* name) except -1 nogil:
        self.symmetries.resize(self.symmetries.size() + 1)
        copy_n(source, self.codes.pegs, &self.symmetries.back().source[0])
        copy_n(name, self.codes.symbols, &self.symmetries.back().name[0])
        return 0

    cdef int filter_group(self, ByteLanes lanes, size_t index, size_t after,
                          bint possible) except -1 nogil:
        cdef size_t lane = lanes.groups[index].start, end = lane + lanes.groups[index].count, passed
        cdef uint32_t largest = self.incumbent.largest(lanes.groups[index].first, possible)
        cdef GroupLanes group
        group.slots, group.stride = &lanes.slots[index * self.codes.pegs], lanes.stride
        group.next = &lanes.symbols[lanes.groups[after].start]
        while largest:
            group.symbols, group.count = &lanes.symbols[lane], min(end - lane, self.batch)
            if self.bits.size > BYTE_SIZED:
                passed = self.codes.loops.first_within_blocks(
                    self.codes.array, self.large, group, largest, self.sizes.data())
            else:
                passed = self.codes.loops.first_within(self.codes.array, self.bits, group, largest)
            self.token.spend(50 + ((passed + 32) * (self.bits.size + 16) // 128 >> self.halvings))
            lane += passed
            # Past the incumbent in code order, a tie is no longer enough.
            if passed < group.count and (
                    self.incumbent.largest(lanes.guesses[lane], possible) == largest):
                if self.bits.size <= BYTE_SIZED:
                    self.count_parts(lanes.guesses[lane])
                self.incumbent.offer(lanes.guesses[lane], self.sizes.data(), 1)
                lane += 1
            largest = self.incumbent.largest(lanes.guesses[lane], possible) if lane < end else 0
        return 0

    cdef void count_parts(self, uint32_t guess) noexcept nogil:
        cdef size_t i
        self.codes.loops.score(
            self.codes.array, guess, self.candidates, self.bits.size, self.replies.data())
        memset(self.sizes.data(), 0, self.codes.replies * sizeof(uint32_t))
        for i in range(self.bits.size):
            self.sizes[self.replies[i]] += 1
