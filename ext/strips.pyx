"""A board's guesses in strips of bit lanes, each of one group, to be joined into blocks at will."""

cimport cython
from libc.string cimport memset

from .kernels cimport STRIP_LANES, block_vectors, lines_for
from .listing cimport Listing


@cython.final
cdef class Strips:
    def __init__(self, Listing listing not None, Watch watch not None):
        self.codes = listing.codes
        self.lanes, self.vectors = 8 * self.codes.kernel.width, block_vectors(self.codes.board)
        cdef vector[uint32_t] guesses
        cdef size_t guess
        for guess in range(self.codes.count):
            guesses.push_back(guess)
        listing.layout.arrange(guesses.data(), guesses.size(), watch)
        with nogil:
            self.cut(guesses, watch)
            self.list_groups(watch)

    cdef int cut(self, const vector[uint32_t]& guesses, Watch watch) except -1 nogil:
        cdef const uint32_t* guess = guesses.const_data()
        cdef size_t done = 0, some
        while done < guesses.size():
            if not (done and self.codes.same_multiset(guess[done], guess[done - 1])):
                self.first.push_back(self.count)
            some = 1
            while some < min(<size_t>STRIP_LANES, guesses.size() - done) and (
                    self.codes.same_multiset(guess[done], guess[done + some])):
                some += 1
            self.group_of.push_back(self.first.size() - 1)
            self.guesses.insert(self.guesses.end(), guess + done, guess + done + some)
            self.count, done = self.count + 1, done + some
            self.guesses.resize(self.count * STRIP_LANES, NO_GUESS)
            self.strips.resize((self.count + 1) * self.vectors)
            self.fill(<Strip*>self.strip(self.count - 1), guess + done - some, some)
            watch.spend(20 * some)
        self.groups = self.first.size()
        self.group_of.push_back(self.groups)
        self.first.push_back(self.count)
        return 0

    cdef int list_groups(self, Watch watch) except -1 nogil:
        cdef size_t pegs = self.codes.board.pegs, symbols = self.codes.board.symbols, i, peg
        cdef vector[uint32_t] firsts
        self.blocks = (self.groups - 1) // self.lanes + 1
        self.words = self.blocks * self.lanes // 64
        self.having.resize(symbols * self.words)
        for i in range(self.groups):
            firsts.push_back(self.guesses[self.first[i] * STRIP_LANES])
            row = self.codes.row(firsts[i])
            for peg in range(pegs):
                self.having[row[peg] * self.words + i // 64] |= <uint64_t>1 << i % 64
        self.multisets.resize(lines_for(self.blocks * self.vectors * self.lanes // 8))
        for i in range(self.blocks):
            self.codes.loops.fill_block(self.codes.board, self.block(i), &firsts[i * self.lanes],
                                        min(self.lanes, self.groups - i * self.lanes))
            memset(self.block(i), 0, pegs * symbols * self.lanes // 8)
        return watch.spend(20 * self.groups)

    cdef void fill(self, Strip* strip, const uint32_t* guesses, size_t count) noexcept nogil:
        cdef size_t pegs = self.codes.board.pegs, symbols = self.codes.board.symbols, lane, peg
        memset(strip, 0, self.vectors * sizeof(Strip))
        for lane in range(count):
            row = self.codes.row(guesses[lane])
            for peg in range(pegs):
                strip[peg * symbols + row[peg]] |= <Strip>1 << lane
                strip[pegs * symbols + row[pegs + peg]] |= <Strip>1 << lane
