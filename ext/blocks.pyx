"""Guesses in bit lanes: for every feedback rule, word list and number of symbols."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .codes cimport Codes
from .costs cimport Best
from .kernels cimport MAX_WIDTH, Line, block_vectors, lines_for, lowest_one, scratch_vectors
from .sifter cimport Layout, Sifter, worth_offering
from .symmetry cimport Symmetry
from .watch cimport Watch

import numpy as np

cdef size_t PIECE = 255 * 256  # The candidates counted between two looks at the watch.


@cython.final
cdef class Blocks(Layout):
    """Every guess of a game, in code order."""

    cdef vector[Line] blocks

    def __init__(self, Codes codes not None, Watch watch not None):
        Layout.__init__(self, codes)
        cdef size_t lanes = 8 * codes.kernel.width, block, lane
        cdef size_t size = block_vectors(codes.board) * codes.kernel.width
        cdef uint32_t guesses[8 * MAX_WIDTH]
        with nogil:
            fill_zeros(&self.blocks, lines_for((codes.count // lanes + 1) * size), watch)
            for block in range(codes.count // lanes + 1):
                for lane in range(lanes):
                    guesses[lane] = block * lanes + lane
                codes.loops.fill_block(codes.board, <uint8_t*>self.blocks.data() + block * size,
                                       guesses, min(lanes, codes.count - block * lanes))
                watch.spend(size + 10 * lanes)

    cdef Sifter sifter(self, Best best, Watch watch):
        return BlockSifter(self, best, watch)


@cython.final
cdef class BlockSifter(Sifter):
    cdef Layout layout
    cdef size_t lanes, block_size
    cdef vector[Line] block_store, scratch_store
    cdef uint8_t* block
    cdef uint8_t* scratch
    cdef const uint32_t* candidates
    cdef size_t size

    def __init__(self, Layout layout not None, Best best, Watch watch not None):
        Sifter.__init__(self, layout, best, watch)
        self.layout, self.lanes = layout, 8 * self.width
        self.block_size = block_vectors(self.codes.board) * self.width
        self.block_store.resize(lines_for(self.block_size))
        self.scratch_store.resize(lines_for(scratch_vectors(self.codes.board) * self.width))
        self.block = <uint8_t*>self.block_store.data()
        self.scratch = <uint8_t*>self.scratch_store.data()
        self.sizes.resize(self.lanes * self.codes.replies)
        self.twins_from = 200

    cdef int load(self, const uint32_t* candidates, size_t size) except -1 nogil:
        self.candidates, self.size = candidates, size
        return 0

    cdef int sift(self, const uint32_t* guesses, size_t count, bint possible) except -1 nogil:
        cdef size_t start = 0, some
        while start < count and self.best.limit(guesses[start], possible) >= 0:
            some = min(self.lanes, count - start)
            self.fill(guesses + start, some)
            self.sift_block(self.block, guesses + start, 0, some, possible)
            start += some
        return 0

    cdef int sift_all(self, Symmetry symmetry) except -1 nogil:
        cdef const uint8_t* block = <const uint8_t*>(<Blocks>self.layout).blocks.data()
        cdef size_t start = 0
        while start < self.codes.count and self.best.limit(start, False) >= 0:
            self.sift_block(block, NULL, start, min(self.lanes, self.codes.count - start), False)
            start += self.lanes
            block += self.block_size
        return 0

    cdef int list_firsts(self, Symmetry symmetry, vector[uint32_t]& out) except -1 nogil:
        cdef size_t guess
        for guess in range(self.codes.count):
            out.push_back(guess)
            self.watch.spend(1)
        return symmetry.keep_firsts(out)

    cdef void fill(self, const uint32_t* guesses, size_t count) noexcept nogil:
        self.loops.fill_block(self.codes.board, self.block, guesses, count)

    cdef inline uint32_t* sizes_of(self, size_t lane) noexcept nogil:
        """A lane's part sizes, which are `width` apart."""
        return &self.sizes[lane % 8 * self.codes.replies * self.width + lane // 8]

    cdef int count(self, const uint8_t* block) except -1 nogil:
        """Find the part sizes of every lane."""
        cdef size_t done = 0, some
        memset(self.sizes.data(), 0, self.sizes.size() * sizeof(uint32_t))
        while done < self.size:
            some = min(PIECE, self.size - done)
            self.loops.count_block(self.codes.board, block, self.candidates + done, some,
                                   self.sizes.data(), self.scratch)
            self.watch.spend((some + 50) * self.codes.replies)
            done += some
        return 0

    cdef int sift_block(self, const uint8_t* block, const uint32_t* guesses, size_t first,
                        size_t count, bint possible) except -1 nogil:
        """Sift a block that holds `guesses`, or if that is NULL, the guesses from `first` on."""
        cdef uint64_t passed[8]
        cdef size_t lane, lanes, j
        cdef int limit
        if self.size > 255:
            self.count(block)
            for j in range(8):
                passed[j] = ~<uint64_t>0
        else:
            limit = self.best.limit(guesses[0] if guesses else first, possible)
            self.loops.sift_block(self.codes.board, block, self.candidates, self.size,
                                  self.best.screen, limit, passed, self.sizes.data(), self.scratch)
            self.watch.spend((self.size + 20) * self.codes.replies)
        for j in range(8):
            lanes = (count + 7 - j) // 8  # The others are empty.
            passed[j] &= (<uint64_t>1 << lanes) - 1 if lanes < 64 else ~<uint64_t>0
            passed[j] = worth_offering(self, passed[j], self.sizes_of(j))
            while passed[j]:
                lane = 8 * lowest_one(passed[j]) + j
                self.best.offer(guesses[lane] if guesses else first + lane, self.sizes_of(lane),
                                self.width)
                passed[j] &= passed[j] - 1
        return 0


def part_sizes(Layout layout not None, const uint32_t[::1] guesses not None,
               const uint32_t[::1] candidates not None, Watch watch not None):
    """The partition of the candidates by each guess: a row a guess, a column a reply number."""
    layout.codes.check(guesses)
    layout.codes.check(candidates)
    cdef BlockSifter sifter = BlockSifter(layout, None, watch)
    sizes = np.empty((guesses.shape[0], layout.codes.replies), np.uint32)
    cdef uint32_t[:, ::1] out = sizes
    cdef size_t count = guesses.shape[0], row, reply
    with nogil:
        sifter.load(&candidates[0], candidates.shape[0])
        for row in range(count):
            if row % sifter.lanes == 0:
                sifter.fill(&guesses[row], min(sifter.lanes, count - row))
                sifter.count(sifter.block)
            for reply in range(<size_t>out.shape[1]):
                out[row, reply] = sifter.sizes_of(row % sifter.lanes)[reply * sifter.width]
    return sizes
