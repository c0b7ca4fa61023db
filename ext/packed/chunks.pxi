# A board's guesses in chunks of bit lanes, each of one group, so that any groups can make a block.

cdef enum:
    MOST_CHUNKS = 16  # In the widest block.


@cython.final
cdef class Chunks:
    cdef Codes codes
    cdef size_t vectors             # Of a block, and so the words of a chunk.
    cdef size_t count               # One more, with no guess, follows them.
    cdef vector[Chunk] chunks       # [chunk][vectors]
    cdef vector[uint32_t] guesses   # [chunk][CHUNK_LANES], or NO_GUESS
    cdef vector[uint32_t] group_of  # [count + 1]
    cdef vector[uint32_t] first     # [groups + 1]: each group's first chunk.

    # The block in hand:
    cdef const Chunk* taken[MOST_CHUNKS]
    cdef uint32_t numbers[MOST_CHUNKS]  # Of those chunks.
    cdef size_t held, room
    cdef vector[Chunk] loose            # Chunks of any guesses.
    cdef vector[CacheLine] block

    def __init__(self, Groups groups not None, StopToken token not None):
        self.codes, self.vectors = groups.codes, block_vectors(groups.codes.array)
        self.room = self.codes.lanes // CHUNK_LANES
        self.loose.resize(self.room * self.vectors)
        self.block.resize(lines_for(self.codes.block_size))
        cdef size_t i
        with nogil:
            for i in range(groups.count):
                self.first.push_back(self.count)
                self.cut(groups.lanes.guesses.data(), groups.lanes.groups[i], token)
            self.first.push_back(self.count)
            self.group_of.push_back(groups.count)

    cdef int cut(self, const uint32_t* guesses, Group group, StopToken token) except -1 nogil:
        cdef size_t start = group.start, end = start + group.count, some
        while start < end:
            some = min(<size_t>CHUNK_LANES, end - start)
            self.group_of.push_back(self.first.size() - 1)
            self.guesses.insert(self.guesses.end(), guesses + start, guesses + start + some)
            self.guesses.resize((self.count + 1) * CHUNK_LANES, NO_GUESS)
            self.chunks.resize((self.count + 2) * self.vectors)
            self.fill(&self.chunks[self.count * self.vectors], guesses + start, some)
            self.count, start = self.count + 1, start + some
        return token.spend(20 * (group.count + 1))

    cdef void fill(self, Chunk* chunk, const uint32_t* guesses, size_t count) noexcept nogil:
        cdef size_t pegs = self.codes.pegs, symbols = self.codes.symbols, lane, peg
        memset(chunk, 0, self.vectors * sizeof(Chunk))
        for lane in range(count):
            row = self.codes.row(guesses[lane])
            for peg in range(pegs):
                chunk[peg * symbols + row[peg]] |= <Chunk>1 << lane
                chunk[pegs * symbols + row[pegs + peg]] |= <Chunk>1 << lane

    cdef inline bint full(self) noexcept nogil:
        return self.held == self.room

    cdef inline void take(self, size_t number) noexcept nogil:
        """Add a chunk to the block in hand."""
        self.taken[self.held], self.numbers[self.held] = &self.chunks[number * self.vectors], number
        self.held += 1

    cdef inline void take_guesses(self, const uint32_t* guesses, size_t count) noexcept nogil:
        """The same with the first of these guesses, as many as a chunk holds."""
        self.fill(&self.loose[self.held * self.vectors], guesses, min(count, <size_t>CHUNK_LANES))
        self.taken[self.held] = &self.loose[self.held * self.vectors]
        self.held += 1

    cdef const uint8_t* join(self) noexcept nogil:
        """The block in hand. The next starts empty."""
        while not self.full():
            self.take(self.count)
        self.codes.loops.join_chunks(self.codes.array, self.taken, <Chunk*>self.block.data())
        self.held = 0
        return <uint8_t*>self.block.data()
