"""Bit-packed codes, and scoring them pair by pair."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from .buffers cimport fill_zeros
from .kernels cimport MAX_PEGS, RULE_COUNT, Rule, bit_length, find_kernel, reply_count

import numpy as np

MOST_SLOTS = 1 << 16


@cython.final
cdef class Codes:
    """The rows of an array of symbols, packed. A code is then known by its row number."""

    def __init__(self, const uint16_t[:, ::1] rows not None, int symbols, int rule, str kernel,
                 Watch watch not None):
        cdef int pegs = rows.shape[1], field_bits = bit_length(max(1, symbols - 1)), field
        if not (1 <= pegs <= MAX_PEGS and 1 <= symbols <= 1 << 16 and 0 <= rule < RULE_COUNT):
            raise ValueError("no such board")
        cdef vector[uint32_t] first_slot
        lay_out_slots(rows, symbols, first_slot, watch)
        if first_slot.back() > MOST_SLOTS:
            raise OverflowError("too many different symbols, counting each repeat as another")

        self.count = rows.shape[0]
        self.replies = reply_count(<Rule>rule, pegs)
        self.board.peg_words = (pegs - 1) // (64 // field_bits) + 1
        self.board.words = self.board.peg_words + (first_slot.back() + 63) // 64
        for field in range(64 // field_bits):
            self.board.top_bits |= <uint64_t>1 << (field * field_bits + field_bits - 1)
            self.board.low_bits |= ((<uint64_t>1 << (field_bits - 1)) - 1) << (field * field_bits)
        self.board.rule, self.board.pegs = <Rule>rule, pegs
        self.board.symbols, self.board.slots = symbols, first_slot.back()
        self.kernel = find_kernel(kernel)
        self.loops = self.kernel.loops(<Rule>rule, pegs)
        with nogil:
            self.pack(&rows[0, 0], field_bits, first_slot.data(), watch)

    cdef int pack(self, const uint16_t* rows, int field_bits, const uint32_t* first_slot,
                  Watch watch) except -1 nogil:
        cdef int pegs = self.board.pegs, fields = 64 // field_bits, peg, slot
        cdef int word_of[MAX_PEGS]
        cdef int shift_of[MAX_PEGS]
        cdef vector[uint8_t] seen
        cdef size_t code
        cdef uint16_t* feature
        cdef uint64_t* word
        for peg in range(pegs):
            word_of[peg], shift_of[peg] = peg // fields, peg % fields * field_bits
        seen.resize(self.board.symbols)
        fill_zeros(&self.features, self.count * 2 * pegs, watch)
        fill_zeros(&self.packed, self.count * self.board.words, watch)
        self.board.features, self.board.packed = self.features.data(), self.packed.data()

        for code in range(self.count):
            watch.spend(4 * pegs)
            feature = self.features.data() + code * 2 * pegs
            word = self.packed.data() + code * self.board.words
            for peg in range(pegs):
                slot = first_slot[rows[peg]] + seen[rows[peg]]
                seen[rows[peg]] += 1
                feature[peg], feature[pegs + peg] = rows[peg], slot
                word[word_of[peg]] |= <uint64_t>rows[peg] << shift_of[peg]
                word[self.board.peg_words + (slot >> 6)] |= <uint64_t>1 << (slot & 63)
            for peg in range(pegs):
                seen[rows[peg]] = 0
            rows += pegs
        return 0

    cdef Py_ssize_t find(self, const uint16_t* symbols) noexcept nogil:
        """The number of a code, or -1. The codes must be in code order."""
        cdef size_t low = 0, high = self.count, middle
        cdef const uint16_t* row
        cdef int peg
        while low < high:
            middle = (low + high) // 2
            row, peg = self.row(middle), 0
            while peg < self.board.pegs and row[peg] == symbols[peg]:
                peg += 1
            if peg == self.board.pegs:
                return middle
            if row[peg] < symbols[peg]:
                low = middle + 1
            else:
                high = middle
        return -1

    cdef int check(self, const uint32_t[::1] indices) except -1:
        cdef Py_ssize_t i
        for i in range(indices.shape[0]):
            if indices[i] >= self.count:
                raise IndexError("no such code")
        return 0

    def numbers(self, const uint16_t[:, ::1] rows not None, Watch watch not None):
        """The number of each row, which must be among the codes."""
        if rows.shape[1] != self.board.pegs:
            raise ValueError("the rows have another length")
        found = np.empty(rows.shape[0], np.uint32)
        cdef uint32_t[::1] out = found
        cdef Py_ssize_t i
        with nogil:
            for i in range(rows.shape[0]):
                out[i] = self.find(&rows[i, 0])
                watch.spend(200)
        self.check(out)
        return found

    def rows(self, const uint32_t[::1] codes not None, Watch watch not None):
        """The symbols of the codes with these numbers."""
        self.check(codes)
        found = np.empty((codes.shape[0], self.board.pegs), np.uint16)
        cdef uint16_t[:, ::1] out = found
        cdef Py_ssize_t i
        with nogil:
            for i in range(codes.shape[0]):
                memcpy(&out[i, 0], self.row(codes[i]), self.board.pegs * sizeof(uint16_t))
                watch.spend(10)
        return found

    def score(self, const uint32_t[::1] secrets not None, size_t guess, Watch watch not None):
        """The number of each secret's reply to the guess."""
        self.check(secrets)
        if guess >= self.count:
            raise IndexError("no such code")
        replies = np.empty(secrets.shape[0], np.uint16)
        cdef uint16_t[::1] out = replies
        with nogil:
            self.score_into(guess, &secrets[0], secrets.shape[0], &out[0], watch)
        return replies

    def score_pairs(self, const uint8_t[:, ::1] told not None, uint8_t[:, :] bulls not None,
                    uint8_t[:, :] cows not None, Watch watch not None):
        """Score the first codes against the rest. `told[reply]` is its bulls and cows."""
        cdef size_t secrets = bulls.shape[0], guesses = bulls.shape[1], secret, guess
        cdef const uint32_t[::1] numbers = np.arange(secrets, self.count, dtype=np.uint32)
        cdef uint16_t[::1] replies = np.empty(guesses, np.uint16)
        cdef int reply
        if (secrets + guesses != self.count or told.shape[0] != self.replies or told.shape[1] != 2
                or cows.shape[0] != bulls.shape[0] or cows.shape[1] != bulls.shape[1]):
            raise ValueError("the shapes do not agree")
        with nogil:
            for secret in range(secrets):
                self.score_into(secret, &numbers[0], guesses, &replies[0], watch)
                for guess in range(guesses):
                    reply = replies[guess]
                    bulls[secret, guess], cows[secret, guess] = told[reply, 0], told[reply, 1]


cdef int lay_out_slots(const uint16_t[:, ::1] rows, int symbols, vector[uint32_t]& out,
                       Watch watch) except -1:
    """Where each symbol's run of slots starts, and the last one ends."""
    cdef vector[uint32_t] longest = vector[uint32_t](symbols + 1)
    cdef vector[uint32_t] seen = vector[uint32_t](symbols + 1)
    cdef Py_ssize_t code, peg
    cdef uint32_t symbol, total = 0
    with nogil:
        for code in range(rows.shape[0]):
            for peg in range(rows.shape[1]):
                symbol = min(<int>rows[code, peg], symbols)
                seen[symbol] += 1
                longest[symbol] = max(longest[symbol], seen[symbol])
            for peg in range(rows.shape[1]):
                seen[min(<int>rows[code, peg], symbols)] = 0
            watch.spend(20)
    if longest[symbols]:
        raise ValueError("a symbol is out of range")
    for symbol in range(<uint32_t>symbols + 1):
        longest[symbol], total = total, total + longest[symbol]
    out.swap(longest)
    return 0


def list_board(uint16_t[:, ::1] out not None, int symbols, bint repeats, int barred_first,
               Watch watch not None):
    """Fill `out` with a board's codes in code order. None starts with `barred_first`."""
    cdef int pegs = out.shape[1], peg = 0, i
    if not (1 <= pegs <= MAX_PEGS and 1 <= symbols <= 1 << 16):
        raise ValueError("no such board")
    cdef vector[uint8_t] taken = vector[uint8_t](symbols)
    cdef int code[MAX_PEGS]
    cdef Py_ssize_t row = 0
    code[0] = -1
    with nogil:
        while peg >= 0 and row < out.shape[0]:
            if code[peg] >= 0:
                taken[code[peg]] = False
            code[peg] += 1
            while code[peg] < symbols and (taken[code[peg]] or code[0] == barred_first):
                code[peg] += 1
            if code[peg] == symbols:
                peg -= 1
                continue
            taken[code[peg]] = not repeats
            if peg + 1 < pegs:
                peg += 1
                code[peg] = -1
                continue
            for i in range(pegs):
                out[row, i] = code[i]
            row += 1
            watch.spend(10)
