# The first guess that tells a few candidates all apart. Most sets of a tree are such.

cdef enum:
    UNKNOWN = NO_GUESS - 1


@cython.final
cdef class Separator:
    cdef Codes codes
    cdef vector[CacheLine] blocks  # Of the first guesses in code order, filled as they are needed.
    cdef size_t filled

    def __init__(self, Codes codes not None):
        self.codes = codes

    cdef size_t among(self, const uint32_t* candidates, size_t size) noexcept nogil:
        """The first such candidate, or NO_GUESS."""
        cdef uint16_t replies[SEPARATED]
        cdef size_t first = NO_GUESS, i
        for i in range(size):
            if candidates[i] > first:
                continue
            self.codes.loops.score(self.codes.array, candidates[i], candidates, size, replies)
            first = first if has_repeat(replies, size, self.codes.replies) else candidates[i]
        return first

    cdef Py_ssize_t early(self, const uint32_t* candidates, size_t size,
                          StopToken token) except -1 nogil:
        """The first such guess, or NO_GUESS; UNKNOWN if none of the early ones is.

        No candidate may be one.
        """
        cdef size_t blocks = (self.codes.count - 1) // self.codes.lanes + 1, done = 0
        cdef size_t end = min(
            blocks, EARLY_GUESSES // self.codes.lanes, EARLY_BYTES // self.codes.block_size)
        cdef Py_ssize_t lane
        if size > <size_t>self.codes.replies:
            return NO_GUESS
        if size > MAX_SEPARATED or not (
                self.codes.rule.tells_bulls or self.codes.rule.tells_common):
            return UNKNOWN
        while done < end:
            if done == self.filled:
                self.codes.fill_in_order(self.blocks, done)
                self.filled += 1
            lane = self.codes.loops.first_separating(
                self.codes.array, self.codes.block(self.blocks, done), self.filled - done,
                candidates, size)
            token.spend(10 * size * (self.filled - done))
            if lane >= 0:
                return done * self.codes.lanes + lane
            done = self.filled
        return UNKNOWN if end < blocks else NO_GUESS


cdef inline bint has_repeat(const uint16_t* replies, size_t size, int kinds) noexcept nogil:
    cdef uint64_t seen = 0, again = 0
    cdef size_t i, j
    for i in range(size):
        if kinds <= 64:  # Then a word has a bit for each.
            again |= seen & <uint64_t>1 << replies[i]
            seen |= <uint64_t>1 << replies[i]
        else:
            for j in range(i):
                again |= replies[i] == replies[j]
    return again != 0
