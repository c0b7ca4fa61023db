# The rules of a game, in their plainest form. Codes are known by their numbers.

cdef enum:
    MOST_PEGS = 32


@cython.final
cdef class Referee:
    """`codes` is an array with a row for each; or for a board, (repeats, the symbol that may not
    lead or -1). A reply is `table[secret, guess]`, or `counts[bulls, cows]`, or else marks."""

    cdef int pegs, symbols, barred
    cdef bint repeats, hard, listed, by_table, by_counts
    cdef uint64_t size
    cdef uint32_t win
    cdef const uint16_t[:, ::1] rows, table, counts
    cdef uint32_t endings[MOST_PEGS]  # The codes of a board that share their symbols up to a peg.
    cdef vector[uint8_t] copies  # [symbol]. Zero when idle.

    def __init__(self, int pegs, int symbols, codes, table, counts, uint32_t win, bint hard):
        cdef int peg
        if not 1 <= pegs <= MOST_PEGS:
            raise ValueError("no such game")
        self.pegs, self.symbols, self.win, self.hard = pegs, symbols, win, hard
        self.listed, self.by_table = not isinstance(codes, tuple), table is not None
        self.table, self.counts, self.by_counts = table, counts, counts is not None
        self.copies.resize(symbols)
        if self.listed:
            self.rows, self.size = codes, len(codes)
            return
        (self.repeats, self.barred), self.size = codes, 1
        for peg in reversed(range(pegs)):
            self.endings[peg] = self.size
            self.size *= symbols - (self.barred >= 0 if peg == 0 else 0 if self.repeats else peg)

    cdef inline void spell(self, uint32_t number, uint16_t* code) noexcept nogil:
        cdef int peg, other
        if self.listed:
            memcpy(code, &self.rows[number, 0], 2 * self.pegs)
            return
        code[0], number = number // self.endings[0], number % self.endings[0]
        code[0] += 0 <= self.barred <= code[0]
        for peg in range(1, self.pegs):
            code[peg], number = number // self.endings[peg], number % self.endings[peg]
        # So far, each is a place among the symbols that no earlier peg has.
        for peg in reversed(range(0 if self.repeats else self.pegs)):
            for other in range(peg + 1, self.pegs):
                code[other] += code[other] >= code[peg]

    cdef inline uint32_t score(self, uint32_t number, uint32_t played,
                               const uint16_t* guess) noexcept nogil:
        """The reply of a secret to a guess, which is given by its number and spelt."""
        if self.by_table:
            return self.table[number, played]
        cdef uint16_t secret[MOST_PEGS]
        cdef uint8_t* unmatched = self.copies.data()
        cdef uint32_t bulls = 0, cows = 0, marks = 0, bull, cow
        cdef int pegs = self.pegs, peg
        self.spell(number, secret)
        for peg in range(pegs):
            unmatched[secret[peg]] += secret[peg] != guess[peg]
        for peg in range(pegs):
            bull = secret[peg] == guess[peg]
            cow = (unmatched[guess[peg]] != 0) & (bull ^ 1)
            unmatched[guess[peg]] -= cow
            bulls, cows, marks = bulls + bull, cows + cow, 3 * marks + 2 * bull + cow
        for peg in range(pegs):
            unmatched[secret[peg]] = 0
        return self.counts[bulls, cows] if self.by_counts else marks

    cdef bint allows(self, uint32_t number, uint32_t earlier, uint32_t later) noexcept nogil:
        """In hard mode, with this secret. A legal guess is marked all that the one before it was,
        so a game is legal if each guess is legal after the last."""
        cdef uint16_t codes[3][MOST_PEGS]
        cdef int held[3]
        cdef int peg, other, each
        self.spell(number, codes[0])
        self.spell(earlier, codes[1])
        self.spell(later, codes[2])
        for peg in range(self.pegs):
            for each in range(3):
                held[each] = 0
                for other in range(self.pegs):
                    held[each] += codes[each][other] == codes[1][peg]
            if codes[1][peg] == codes[0][peg] != codes[2][peg] or held[2] < min(held[0], held[1]):
                return False
        return True

    def secrets(self, const uint32_t[::1] among, bint distinct, clues, size_t most,
                StopToken token not None):
        """Those `among` some codes, or all, that fit the clues, each the numbers of a guess and a
        reply; if `distinct`, with no symbol twice. It stops at one more than `most`."""
        cdef const uint32_t[::1] guesses = np.array([guess for guess, _ in clues], np.uint32)
        cdef const uint32_t[::1] replies = np.array([reply for _, reply in clues], np.uint32)
        cdef vector[uint16_t] spelt = vector[uint16_t](MOST_PEGS * (len(clues) + 1))
        cdef bint every = among is None, fits
        cdef uint64_t end = self.size if every else among.shape[0], i
        cdef uint16_t* code = &spelt[MOST_PEGS * len(clues)]
        cdef size_t count = 0, clue
        cdef uint32_t number
        cdef int peg
        found = np.empty(min(most + 1, end), np.uint32)
        cdef uint32_t[::1] out = found
        for clue in range(<size_t>guesses.shape[0]):
            self.spell(guesses[clue], &spelt[MOST_PEGS * clue])
        with nogil:
            for i in range(end):
                number, fits = i if every else among[i], count <= most
                if not fits:
                    break
                for clue in range(<size_t>guesses.shape[0]):
                    fits = fits and replies[clue] == self.score(
                        number, guesses[clue], &spelt[MOST_PEGS * clue])
                if fits and distinct:
                    self.spell(number, code)
                    sort(code, code + self.pegs)
                    for peg in range(1, self.pegs):
                        fits &= code[peg] != code[peg - 1]
                if fits:
                    out[count] = number
                    count += 1
                token.spend(2 + 20 * (distinct or guesses.shape[0] > 0))
        return found[:count]
