# For meeting in the middle: every way to fill the last few steps, found by the bulls that it gives.

cdef struct Ending:
    uint32_t number  # Its symbols, as digits.
    uint32_t check   # Further bits of the hash of its bulls.
    uint32_t next    # In its bucket, from 1.


cdef inline uint64_t scramble(uint64_t hash) noexcept nogil:
    return (hash ^ hash >> 32) * 0xD1342543DE82EF95ULL


cdef int ending_steps(PartialCode code, bint backwards, uint32_t most) noexcept nogil:
    """The steps, up to half of them, that surely have no more than `most` endings."""
    cdef uint64_t size = 1, numbers = 1
    cdef int count
    code.turn(backwards)
    for count in range(code.pegs // 2):
        size *= max(1ULL, code.start_at(code.pegs - 1 - count))
        numbers *= code.symbols
        if size > most or numbers >> 32:
            return count
    return code.pegs // 2


@cython.final
cdef class Endings:
    """A hash table of them, with chained buckets."""

    cdef PartialCode code
    cdef StopToken token
    cdef int start  # Their first step.
    cdef vector[Ending] entries
    cdef vector[uint32_t] buckets
    cdef vector[uint64_t] present  # A bit for each of 16 times as many buckets: most look-ups miss.
    cdef int shift

    def __init__(self, PartialCode code not None, StopToken token not None):
        self.code, self.token, self.start = code, token, code.pegs

    cdef int fill(self) except -1 nogil:
        cdef uint64_t size = 1
        cdef int step
        for step in reversed(range(self.start, self.code.pegs)):
            size *= self.code.start_at(step)
        self.shift = 64 - bit_length(size // 4 | 16)
        fill_zeros(&self.buckets, <size_t>1 << (64 - self.shift), self.token)
        fill_zeros(&self.present, self.buckets.size() // 4, self.token)
        self.entries.clear()
        self.entries.reserve(size)
        return self.add(self.start, 0, self.code.hash_of(self.code.needed(0)))

    cdef int add(self, int step, uint32_t number, uint64_t needed) except -1 nogil:
        """Add all whose symbols before this step are the digits of `number`."""
        cdef uint64_t hash
        cdef int symbol
        if step == self.code.pegs:
            hash = scramble(needed - self.code.hash_of(self.code.needed(step)))
            self.entries.push_back(Ending(number, <uint32_t>hash, self.buckets[hash >> self.shift]))
            self.buckets[hash >> self.shift] = self.entries.size()
            self.present[hash >> (self.shift + 2)] |= <uint64_t>1 << (hash >> (self.shift - 4) & 63)
            return self.token.spend(30)
        for symbol in range(self.code.symbols):
            if self.code.place(step, symbol, self.code.pegs):
                self.add(step + 1, number * self.code.symbols + symbol, needed)
        return self.token.spend(4 * self.code.symbols)

    cdef inline bint may_have(self, uint64_t hash) noexcept nogil:
        return self.present[hash >> (self.shift + 2)] >> (hash >> (self.shift - 4) & 63) & 1

    cdef bint completes(self, const Ending* ending, uint64_t hash) noexcept nogil:
        """Place it if its hash is right, and tell whether it fits. So no collision gets by."""
        cdef int symbols[MAX_PEGS]
        cdef int pegs = self.code.pegs, step
        cdef uint32_t number = ending.number
        if ending.check != <uint32_t>hash:
            return False
        for step in reversed(range(self.start, pegs)):
            symbols[step], number = number % self.code.symbols, number // self.code.symbols
        for step in range(self.start, pegs):
            if not self.code.place(step, symbols[step], pegs - step - 1):
                return False
        return True
