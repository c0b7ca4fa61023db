# The clues on a board too large to list, from which its candidates are found.


@cython.final
cdef class Constraints:
    """`replies` has the bulls and the cows of each guess, as the rule tells them. None is a win."""

    cdef int pegs, symbols, zero  # `zero` may not lead; -1 if any symbol may.
    cdef bint repeats, tells_bulls, tells_common
    cdef int count, columns      # A column for each clue. Those past `count` ask nothing.
    cdef vector[int16_t] guess   # [peg][column]
    cdef vector[int16_t] copies  # [symbol][column]: how often the guess has it.
    cdef vector[int16_t] bulls, common

    def __init__(self, const uint16_t[:, ::1] guesses not None, replies, NativeRule rule not None,
                 int symbols, bint repeats, int zero):
        self.count, self.pegs = guesses.shape[0], guesses.shape[1]
        if not (1 <= self.pegs <= MAX_PEGS and -1 <= zero < symbols < 1 << 15 and symbols > 1
                and (repeats or self.pegs <= symbols) and len(replies) == self.count):
            raise ValueError("no such board")
        self.symbols, self.repeats, self.zero = symbols, repeats, zero
        self.tells_bulls = rule.info.properties.tells_bulls
        self.tells_common = rule.info.properties.tells_common
        if not (self.tells_bulls or self.tells_common):
            raise ValueError("the rule must state which counts it tells")
        self.columns = (self.count // 8 + 1) * 8
        self.guess.resize(self.pegs * self.columns, -1)
        self.copies.resize(symbols * self.columns)
        self.bulls.resize(self.columns)
        self.common.resize(self.columns)
        cdef int clue, peg, bulls, cows
        for clue, (bulls, cows) in enumerate(replies):
            if not (0 <= bulls < self.pegs and 0 <= cows <= self.pegs - bulls):
                raise ValueError("no such reply")
            self.bulls[clue], self.common[clue] = bulls, bulls + cows
            for peg in range(self.pegs):
                if guesses[clue, peg] >= symbols:
                    raise ValueError("a symbol is out of range")
                self.guess[peg * self.columns + clue] = guesses[clue, peg]
                self.copies[guesses[clue, peg] * self.columns + clue] += 1

    cdef object as_rows(self, const vector[uint16_t]& symbols):
        return to_array(symbols.const_data(), symbols.size(), np.uint16).reshape(-1, self.pegs)
