# A board that is never listed. A code is a word with five bits for each peg, the first lowest.

ctypedef uint64_t Code

cdef uint64_t MOST_NUMBERED = <uint64_t>1 << 32


cdef inline uint32_t symbol_at(Code code, int peg) noexcept nogil:
    return code >> 5 * peg & 31


cdef struct Guess:
    Code code
    uint8_t copies[MAX_SEARCHED_SYMBOLS]


@cython.final
cdef class Board:
    """The guesses of a game whose rule tells the bulls. It never changes, so threads share it.

    `barred` is the symbol that may not lead, or -1. Codes have numbers only if they fit 32 bits.
    """

    cdef int pegs, symbols, barred, replies
    cdef bint repeats, tells_common
    cdef const Kernel* kernel
    cdef uint8_t reply_of[MAX_SEARCHED_PEGS + 1][MAX_SEARCHED_PEGS + 1]  # [bulls][common]
    cdef uint64_t size
    cdef uint64_t endings[MAX_SEARCHED_PEGS]  # The codes that share their symbols up to each peg.
    cdef vector[Code] heads, tails  # With repeats, a code is one of each.

    def __init__(self, int pegs, int symbols, bint repeats, int barred, NativeRule rule not None,
                 str kernel_name):
        cdef int peg, bulls, common
        if not (2 <= pegs <= MAX_SEARCHED_PEGS and 2 <= symbols <= MAX_SEARCHED_SYMBOLS
                and (repeats or pegs <= symbols) and rule.info.properties.tells_bulls):
            raise ValueError("no board for a local search")
        self.pegs, self.symbols, self.repeats, self.barred = pegs, symbols, repeats, barred
        self.kernel, self.replies = find_kernel(kernel_name), rule.info.replies(pegs)
        self.tells_common = rule.info.properties.tells_common
        for common in range(pegs + 1):
            for bulls in range(common + 1):
                self.reply_of[bulls][common] = rule.info.reply(pegs, bulls, common)
        self.size = 1
        for peg in reversed(range(pegs)):
            self.endings[peg] = self.size
            self.size *= symbols - (barred >= 0 if peg == 0 else 0 if repeats else peg)
        cdef uint64_t tails = self.endings[(pegs - 1) // 2], i
        cdef Code head = (<Code>1 << 5 * ((pegs + 1) // 2)) - 1
        if repeats and self.size <= MOST_NUMBERED:
            for i in range(self.size // tails):
                self.heads.push_back(self.spell(i * tails) & head)
            for i in range(tails):
                self.tails.push_back(self.spell(i) & ~head)

    cdef Code spell(self, uint32_t number) noexcept nogil:
        cdef uint32_t used = 0, free, endings
        cdef Code code = 0
        cdef int peg
        for peg in range(self.pegs):
            free, endings = ~self.unusable(peg, used), self.endings[peg]
            for _ in range(number // endings):
                free &= free - 1
            number, used = number % endings, used | (free & -free)
            code |= <Code>lowest_one(free) << 5 * peg
        return code

    cdef inline uint32_t unusable(self, int peg, uint32_t used) noexcept nogil:
        """A bit for each symbol that may not come at this peg, after those `used`."""
        if peg == 0:
            return 1u << self.barred if self.barred >= 0 else 0
        return 0 if self.repeats else used

    cdef inline Code code(self, uint32_t number) noexcept nogil:
        cdef uint32_t tails = self.tails.size()
        if not tails:
            return self.spell(number)
        return self.heads[number // tails] | self.tails[number % tails]

    cdef inline uint32_t number(self, Code code) noexcept nogil:
        cdef uint32_t used = 0, number = 0, symbol, skipped
        cdef int peg
        for peg in range(self.pegs):
            symbol = symbol_at(code, peg)
            skipped = self.unusable(peg, used) & ((1u << symbol) - 1)
            number += (symbol - (count_ones(skipped) if skipped else 0)) * self.endings[peg]
            used |= 1u << symbol
        return number

    cdef Code pack(self, const uint16_t[::1] row) except? 0:
        cdef Code code = 0
        cdef int peg
        for peg in range(self.pegs):
            if row.shape[0] != self.pegs or row[peg] >= self.symbols:
                raise ValueError("no such code")
            code |= <Code>row[peg] << 5 * peg
        return code

    cdef int check(self, const uint32_t[::1] numbers) except -1:
        """Of numbers in ascending order."""
        cdef Py_ssize_t count = numbers.shape[0]
        if not count or not numbers[count - 1] < self.size <= MOST_NUMBERED:
            raise IndexError("no such codes")
        return 0

    cdef inline Guess as_guess(self, Code code) noexcept nogil:
        cdef Guess guess
        cdef int peg
        guess.code = code
        memset(guess.copies, 0, sizeof(guess.copies))
        for peg in range(self.pegs):
            guess.copies[symbol_at(code, peg)] += 1
        return guess

    cdef inline uint8_t reply(self, Code secret, Guess guess) noexcept nogil:
        cdef uint32_t symbol, shared, bulls = 0, common = 0
        for _ in range(self.pegs):
            symbol = secret & 31
            shared = guess.copies[symbol] != 0
            guess.copies[symbol] -= shared
            bulls, common = bulls + (symbol == guess.code & 31), common + shared
            secret, guess.code = secret >> 5, guess.code >> 5
        return self.reply_of[bulls][common]

    def secrets(self, bint repeats, clues, StopToken token not None):
        """The numbers of the codes that fit the clues, each a guess's number and a reply's; unless
        they may have `repeats`, of those that have none."""
        cdef vector[pair[Guess, int]] wanted
        cdef vector[uint32_t] found
        cdef uint64_t number, start
        cdef size_t i
        cdef uint32_t used
        cdef Code code
        cdef int peg
        for guess, reply in clues:
            self.check(np.array([guess], np.uint32))
            wanted.push_back(pair[Guess, int](self.as_guess(self.code(guess)), reply))
        self.check(np.zeros(1, np.uint32))
        pieces = []
        for start in range(0, self.size, 1 << 24):
            found.clear()
            with nogil:
                for number in range(start, min(self.size, start + (1 << 24))):
                    code, i, used = self.code(number), 0, 0
                    while i < wanted.size() and (
                            self.reply(code, wanted[i].first) == wanted[i].second):
                        i += 1
                    for peg in range(0 if repeats else self.pegs):
                        used |= 1u << symbol_at(code, peg)
                    if i == wanted.size() and (repeats or count_ones(used) == self.pegs):
                        found.push_back(number)
                    token.spend(10 + 10 * i)
            pieces.append(to_array(found.data(), found.size(), np.uint32))
        return np.concatenate(pieces)
