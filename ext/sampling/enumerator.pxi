# All the candidates: the multisets that fit the clues' symbols in common, then their arrangements.
#
# Where only bulls are told, or the symbols are few, multisets do not narrow things down. The search
# then meets in the middle, with a table of endings. Either the first few pegs give as many bulls as
# the last few, or the last give more. So it runs once from each end, and tries only the starts that
# give their half, which few do.

cdef enum:
    FEW_SYMBOLS = 3


@cython.final
cdef class Enumerator:
    """Counts the candidates, in a fixed order, and keeps some. It runs once."""

    cdef Constraints clues
    cdef StopToken token
    cdef PartialCode code
    cdef Endings endings
    cdef int pegs

    # The multiset.
    cdef bint by_multisets
    cdef vector[int] order       # The symbols, those that were guessed first.
    cdef vector[int16_t] wanted  # [symbols taken][column]: the common symbols still needed...
    cdef vector[int16_t] later   # [rank][column]: ...and the guess's pegs from that rank on.
    cdef vector[int] stock       # [symbol]: the copies that are still to be placed.
    cdef vector[int] present     # The symbols that are in stock at the first step.

    # The start's half of the bulls. All are zero unless it meets in the middle.
    cdef vector[int] worth       # [step][symbol]: its bulls; twice those if it mirrors the ending.
    cdef int lack[MAX_PEGS + 1]  # [step]: the worth that is still needed from it on...
    cdef int best[MAX_PEGS + 1]  # ...and the most that there is.
    cdef vector[uint64_t] last_hashes  # [symbol]: of what it gives just before the ending.

    cdef uint64_t skip, keep
    cdef bint stop_when_full
    cdef vector[uint16_t] found
    cdef readonly uint64_t count

    def __init__(self, Constraints clues not None, StopToken token not None):
        self.clues, self.token, self.pegs = clues, token, clues.pegs
        self.code = PartialCode(clues, token)
        self.endings = Endings(self.code, token)
        self.by_multisets = clues.tells_common and not (
            clues.symbols <= FEW_SYMBOLS and self.code.words and clues.repeats)
        self.stock.resize(clues.symbols)
        self.worth.resize(self.pegs * clues.symbols)

        cdef int columns = clues.columns, clue, rank
        guessed = np.bincount(np.array(clues.guess) + 1, minlength=clues.symbols + 1)[1:]
        for symbol in np.argsort(-guessed, kind="stable").tolist():
            self.order.push_back(symbol)
        self.wanted.assign(clues.common.begin(), clues.common.end())
        self.wanted.resize((self.pegs + 1) * columns)
        self.later.resize((clues.symbols + 1) * columns)
        for rank in reversed(range(clues.symbols)):
            for clue in range(columns):
                self.later[rank * columns + clue] = (
                    self.later[(rank + 1) * columns + clue]
                    + clues.copies[self.order[rank] * columns + clue])

    @property
    def rows(self):
        """The candidates that were kept, also after a stop."""
        return self.clues.as_rows(self.found)

    def run(self, uint64_t skip, uint64_t keep, bint stop_when_full, uint32_t most_endings):
        """Keep `keep` candidates after the first `skip`. Tells whether it reached the end."""
        cdef bint full
        self.skip, self.keep, self.stop_when_full = skip, keep, stop_when_full
        with nogil:
            full = self.choose(0, self.pegs) if self.by_multisets else self.try_all(most_endings)
        return not full

    # Each method that returns an int returns true to end the search early.

    cdef int choose(self, int start, int left) except -1 nogil:
        """Put `left` more pegs into the multiset, with symbols from rank `start` on."""
        cdef int columns = self.clues.columns, rank, symbol, copies, clue
        cdef int16_t* wanted = &self.wanted[self.present.size() * columns]
        cdef bint lacking, over
        if not left:
            return self.arrange(0)
        for rank in range(start, self.clues.symbols):
            symbol = self.order[rank]
            self.present.push_back(symbol)
            for copies in range(1, (left if self.clues.repeats else 1) + 1):
                lacking = over = False
                for clue in range(columns):
                    wanted[columns + clue] = wanted[clue] - min(
                        <int16_t>copies, self.clues.copies[symbol * columns + clue])
                    over |= wanted[columns + clue] < 0
                    lacking |= wanted[columns + clue] > min(
                        <int16_t>(left - copies), self.later[(rank + 1) * columns + clue])
                self.token.spend(8 + columns)
                if over:
                    break
                self.stock[symbol] = copies
                if not lacking and self.choose(rank + 1, left - copies):
                    return True
            self.stock[symbol] = 0
            self.present.pop_back()
            for clue in range(columns):  # Without this symbol, some clue may be out of reach.
                if wanted[clue] > self.later[(rank + 1) * columns + clue]:
                    return False
        return False

    cdef int try_all(self, uint32_t most_endings) except -1 nogil:
        """With every symbol in stock; from both ends, if some endings fit the table."""
        cdef int symbol, backwards
        for symbol in range(self.clues.symbols):
            self.stock[symbol] = self.pegs if self.clues.repeats else 1
            self.present.push_back(symbol)
        if self.clues.repeats:
            self.endings.start -= min(ending_steps(self.code, False, most_endings),
                                      ending_steps(self.code, True, most_endings))
        for backwards in range(1 + (self.endings.start < self.pegs)):
            self.code.turn(backwards)
            if self.endings.start < self.pegs:
                self.weigh_starts(backwards)
                self.endings.fill()
            if self.arrange(0):
                return True
        return False

    cdef int weigh_starts(self, bint backwards) except -1 nogil:
        """The start gives its half if twice its bulls, and the middle's, make up all the bulls."""
        cdef int symbols = self.clues.symbols, end = self.endings.start, step, symbol, i, bulls
        self.lack[0] = backwards  # A tie is found going forwards.
        for i in range(self.clues.count):
            self.lack[0] += self.clues.bulls[i]
        for step in reversed(range(end)):
            self.best[step] = 0
            for symbol in range(symbols):
                bulls = 0
                for i in range(self.code.words):
                    bulls += count_ones(self.code.given(step, symbol)[i])
                bulls *= 1 + (step < self.pegs - end)
                self.worth[step * symbols + symbol] = bulls
                self.best[step] = max(self.best[step], self.best[step + 1] + bulls)
        self.last_hashes.clear()
        for symbol in range(symbols):
            self.last_hashes.push_back(self.code.hash_of(self.code.given(end - 1, symbol)))
        return False

    cdef inline bint may_put(self, int step, int symbol) noexcept nogil:
        self.lack[step + 1] = self.lack[step] - self.worth[step * self.clues.symbols + symbol]
        return self.lack[step + 1] <= self.best[step + 1] and self.stock[symbol]

    cdef int arrange(self, int step) except -1 nogil:
        """Fill the steps from this one on with the symbols in stock."""
        cdef int left = self.pegs - step - 1, symbol
        cdef size_t i
        if step + 1 == self.endings.start < self.pegs:
            return self.meet(step)
        self.token.spend(self.present.size() * (4 + self.code.words))
        for i in range(self.present.size()):
            symbol = self.present[i]
            if self.may_put(step, symbol) and self.code.place(step, symbol, left):
                self.stock[symbol] -= 1
                if self.arrange(step + 1) if left else self.emit():
                    return True
                self.stock[symbol] += 1
        return False

    cdef inline int meet(self, int step) except -1 nogil:
        """The last step before the endings. Most work is here, so the table is asked first."""
        cdef uint64_t needed = self.code.hash_of(self.code.needed(step)), hash
        cdef int symbol
        for symbol in range(self.clues.symbols):
            hash = scramble(needed - self.last_hashes[symbol])
            if (self.may_put(step, symbol) and self.endings.may_have(hash)
                    and self.code.place(step, symbol, self.pegs - step - 1) and self.finish(hash)):
                return True
        return self.token.spend(4 * self.clues.symbols)

    cdef int finish(self, uint64_t hash) except -1 nogil:
        cdef uint32_t at = self.endings.buckets[hash >> self.endings.shift]
        while at:
            if self.endings.completes(&self.endings.entries[at - 1], hash) and self.emit():
                return True
            at = self.endings.entries[at - 1].next
            self.token.spend(60)
        return False

    cdef int emit(self) except -1 nogil:
        """The code fits every clue's bulls. Count it if it fits the rest."""
        cdef int peg
        if not self.clues.tells_bulls and self.was_guessed():
            return False
        if self.clues.tells_common and not self.by_multisets and not self.fits_common():
            return False
        self.count += 1
        if self.skip < self.count <= self.skip + self.keep:
            for peg in range(self.pegs):
                self.found.push_back(self.code.code[peg])
            self.token.spend(4 * self.pegs)
        return self.stop_when_full and self.count >= self.skip + self.keep

    cdef bint was_guessed(self) noexcept nogil:
        """An anagram's reply still rules out the guess itself."""
        cdef int clue, peg
        for clue in range(self.clues.count):
            for peg in range(self.pegs):
                if self.code.code[peg] != self.clues.guess[peg * self.clues.columns + clue]:
                    break
            else:
                return True
        return False

    cdef bint fits_common(self) noexcept nogil:
        cdef int copies[FEW_SYMBOLS]
        cdef int columns = self.clues.columns, symbol, peg, clue, common
        copies[:] = [0, 0, 0]
        for peg in range(self.pegs):
            copies[self.code.code[peg]] += 1
        for clue in range(self.clues.count):
            common = 0
            for symbol in range(self.clues.symbols):
                common += min(copies[symbol], self.clues.copies[symbol * columns + clue])
            if common != self.clues.common[clue]:
                return False
        return True
