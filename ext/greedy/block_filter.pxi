# The filter for guesses in bit lanes: for every feedback rule, word list and number of symbols.

# The candidates counted between two looks at the token; and the same if it has a deadline.
cdef size_t PIECE = 255 * 256, TIMED_PIECE = 255 * 16
cdef size_t TIMED_LINES = 1 << 14  # Likewise, the cache lines of fresh memory.
cdef double LANE_WORK = 20  # To list a guess and put it into a lane.


@cython.final
cdef class BlockFilter(Filter):
    cdef vector[CacheLine] block, scratch
    cdef const uint32_t* candidates
    cdef size_t size
    cdef NormalGuesses normal  # None unless it `uses_swaps`.
    cdef vector[uint32_t] guesses

    def __init__(self, NativeListing listing not None, Incumbent incumbent,
                 StopToken token not None):
        Filter.__init__(self, listing, incumbent, token)
        self.scratch.resize(lines_for(scratch_vectors(self.codes.array) * self.width))
        self.sizes.resize(self.codes.lanes * self.codes.replies)
        self.symmetry_from = BLOCK_SYMMETRY_FROM
        self.uses_swaps = listing.relabellings.any and self.codes.symbols > FEW_SYMBOLS
        if self.uses_swaps:
            self.normal = NormalGuesses(listing, token)
            if self.codes.pegs == 2:  # The normal guesses are then about as few as this.
                self.symmetry_from = MANY_SYMBOLS_SYMMETRY_FROM

    cdef int load(self, const uint32_t* candidates, size_t size) except -1 nogil:
        self.candidates, self.size = candidates, size
        return 0

    cdef int offer(self, const uint32_t* guesses, size_t count, bint possible) except -1 nogil:
        cdef size_t start = 0, some
        while start < count and self.incumbent.limit(guesses[start], possible) >= 0:
            some = min(self.codes.lanes, count - start)
            self.filter_block(
                self.block_of(guesses + start, some), guesses + start, 0, some, possible)
            start += some
        return 0

    cdef int offer_every(self, Symmetry symmetry, bint possible) except -1 nogil:
        cdef size_t start = 0, lanes = self.codes.lanes
        if self.listing.blocks.empty():
            raise ValueError("the listing is not laid out")
        if self.uses_swaps and self.normal_is_quicker(symmetry):
            self.guesses.clear()
            self.normal.list(symmetry, self.guesses)
            return self.offer(self.guesses.data(), self.guesses.size(), possible)
        while start < self.codes.count and self.incumbent.limit(start, possible) >= 0:
            self.filter_block(self.codes.block(self.listing.blocks, start // lanes), NULL, start,
                              min(lanes, self.codes.count - start), possible)
            start += lanes
        return 0

    cdef bint normal_is_quicker(self, Symmetry symmetry) noexcept nogil:
        """Is it less work to lay out the normal guesses than to filter all, which are laid out?"""
        cdef double filtering = <double>(self.size + 20) * self.codes.replies / self.codes.lanes
        return self.normal.most(symmetry) * (LANE_WORK + filtering) < self.codes.count * filtering

    cdef bint uses_maps(self, Symmetry symmetry) noexcept nogil:
        return not self.uses_swaps or self.normal.most(symmetry) > 2 * self.codes.lanes

    cdef int list_firsts(self, Symmetry symmetry, vector[uint32_t]& out) except -1 nogil:
        cdef size_t guess
        if self.uses_swaps and symmetry.swaps:
            self.normal.list(symmetry, out)
            return symmetry.keep_firsts(out) if symmetry.maps else 0
        for guess in range(self.codes.count):
            out.push_back(guess)
            self.token.spend(1)
        return symmetry.keep_firsts(out)

    cdef const uint8_t* block_of(self, const uint32_t* guesses, size_t count) except NULL nogil:
        cdef size_t lines = lines_for(self.codes.block_size)  # Megabytes, with very many symbols.
        self.block.reserve(lines)
        while self.token.deadline < INFINITY and self.block.size() + TIMED_LINES < lines:
            self.block.resize(self.block.size() + TIMED_LINES)
            self.token.look()
        self.codes.fill_block(self.block, 0, guesses, count)
        return self.codes.block(self.block, 0)

    cdef inline uint32_t* sizes_of(self, size_t lane) noexcept nogil:
        """A lane's part sizes, which are `width` apart."""
        return &self.sizes[lane % 8 * self.codes.replies * self.width + lane // 8]

    cdef int count(self, const uint8_t* block) except -1 nogil:
        """Find the part sizes of every lane."""
        cdef size_t done = 0, some, piece = TIMED_PIECE if self.token.deadline < INFINITY else PIECE
        memset(self.sizes.data(), 0, self.sizes.size() * sizeof(uint32_t))
        while done < self.size:
            some = min(piece, self.size - done)
            self.codes.loops.count_block(self.codes.array, block, self.candidates + done, some,
                                         self.sizes.data(), <uint8_t*>self.scratch.data())
            self.token.spend((some + 50) * self.codes.replies)
            done += some
        return 0

    cdef int filter_block(self, const uint8_t* block, const uint32_t* guesses, size_t first,
                          size_t count, bint possible) except -1 nogil:
        """Filter a block that holds `guesses`, or if that is NULL, the guesses from `first` on."""
        cdef uint64_t passed[8]
        cdef size_t lane, lanes, j
        cdef uint32_t earliest = guesses[0] if guesses else first
        cdef int limit
        if self.size > 255:
            self.count(block)
            for j in range(8):
                passed[j] = ~<uint64_t>0
        else:
            limit = self.incumbent.limit(earliest, possible)
            self.codes.loops.filter_block(
                self.codes.array, block, self.candidates, self.size, self.incumbent.penalties,
                limit, passed, self.sizes.data(), <uint8_t*>self.scratch.data())
            self.token.spend((self.size + 20) * self.codes.replies)
        for j in range(8):
            lanes = (count + 7 - j) // 8  # The others are empty.
            passed[j] &= (<uint64_t>1 << lanes) - 1 if lanes < 64 else ~<uint64_t>0
            passed[j] = self.worth_offering(passed[j], self.sizes_of(j), earliest, possible)
            while passed[j]:
                lane = 8 * lowest_one(passed[j]) + j
                self.offer_lane(guesses[lane] if guesses else first + lane, self.sizes_of(lane))
                passed[j] &= passed[j] - 1
        return 0


def part_sizes(NativeListing listing not None, const uint32_t[::1] guesses not None,
               const uint32_t[::1] candidates not None, StopToken token not None):
    """The partition of the candidates by each guess: a row a guess, a column a reply number."""
    listing.codes.check(guesses)
    listing.codes.check(candidates)
    cdef BlockFilter filter = BlockFilter(listing, None, token)
    sizes = np.empty((guesses.shape[0], listing.codes.replies), np.uint32)
    cdef uint32_t[:, ::1] out = sizes
    cdef size_t count = guesses.shape[0], row, reply
    with nogil:
        filter.load(&candidates[0], candidates.shape[0])
        for row in range(count):
            if row % listing.codes.lanes == 0:
                filter.count(filter.block_of(&guesses[row], count - row))
            for reply in range(<size_t>out.shape[1]):
                out[row, reply] = filter.sizes_of(row % listing.codes.lanes)[reply * filter.width]
    return sizes
