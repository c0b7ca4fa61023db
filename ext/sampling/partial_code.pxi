# A code that is filled a peg at a time, and the bulls that each clue still needs of it.
#
# Those are bytes, eight clues to a word, each with its top bit set: a subtraction that clears that
# bit has overdrawn a clue.

cdef uint64_t TOPS = 0x8080808080808080ULL


@cython.final
cdef class PartialCode:
    """Step s fills peg s, or counts from the last peg if it goes backwards."""

    cdef int pegs, symbols, zero
    cdef int words               # 0 where no bulls are told.
    cdef int code[MAX_PEGS]
    cdef int peg_of[MAX_PEGS]    # [step]
    cdef vector[uint64_t] gives  # [peg][symbol][word]: the bulls that it gives.
    cdef vector[uint64_t] needs  # [step][word]: the bulls needed from this step on.

    def __init__(self, Constraints clues not None, StopToken token not None):
        self.pegs, self.symbols, self.zero = clues.pegs, clues.symbols, clues.zero
        self.words = (clues.count + 7) // 8 if clues.tells_bulls else 0
        self.needs.resize((self.pegs + 2) * self.words + 1, TOPS)
        fill_zeros(&self.gives, self.pegs * self.symbols * self.words + 1, token)
        self.turn(False)
        cdef int clue, peg, place
        for clue in range(clues.count if self.words else 0):
            self.needs[clue // 8] |= <uint64_t>clues.bulls[clue] << clue % 8 * 8
            for peg in range(self.pegs):
                place = peg * self.symbols + clues.guess[peg * clues.columns + clue]
                self.gives[place * self.words + clue // 8] |= <uint64_t>1 << clue % 8 * 8

    cdef void turn(self, bint backwards) noexcept nogil:
        cdef int step
        for step in range(self.pegs):
            self.peg_of[step] = self.pegs - 1 - step if backwards else step

    cdef inline const uint64_t* given(self, int step, int symbol) noexcept nogil:
        return &self.gives[(self.peg_of[step] * self.symbols + symbol) * self.words]

    cdef inline uint64_t* needed(self, int step) noexcept nogil:
        return &self.needs[step * self.words]

    cdef inline bint place(self, int step, int symbol, uint64_t pegs_left) noexcept nogil:
        """Set the needs after this step. Tells whether so many more pegs could meet them."""
        cdef const uint64_t* gives = self.given(step, symbol)
        cdef uint64_t* needs = self.needed(step)
        cdef uint64_t reach = pegs_left * (TOPS >> 7) | TOPS, fine = TOPS, need
        cdef int words = self.words, w
        for w in range(words):
            need = needs[words + w] = needs[w] - gives[w]
            fine &= need & (reach - (need & ~TOPS))
        self.code[self.peg_of[step]] = symbol
        return fine == TOPS and (symbol != self.zero or self.peg_of[step] > 0)

    cdef uint64_t start_at(self, int step) noexcept nogil:
        """Make this step the first. Returns how many symbols overdraw no clue there."""
        cdef int symbol, w, count = 0
        for w in range(self.words):
            self.needed(step)[w] = self.needs[w]
        for symbol in range(self.symbols):
            count += self.place(step, symbol, self.pegs)
        return count

    cdef inline uint64_t hash_of(self, const uint64_t* bulls) noexcept nogil:
        """It is linear: a difference of bulls has the difference of their hashes."""
        cdef uint64_t sum = 0
        cdef int w
        for w in range(self.words):
            sum = (sum + (bulls[w] & ~TOPS)) * 0x9E3779B97F4A7C15ULL
        return sum
