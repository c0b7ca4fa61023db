# Some of the candidates, by simulated annealing. It finds them, but proves nothing.

cdef double HOT = 0.7, COLD = 0.22
cdef double LONGEST_CYCLE = 2e6  # Steps.

cdef enum:
    STAGES = 8  # Temperatures in a cycle.

cdef float SLACK[256]  # Quantiles of -log(uniform): a rise of less than this * heat is taken.

for _i in range(256):
    SLACK[_i] = -log((_i + 0.5) / 256)


@cython.final
cdef class Annealer:
    """Walks among the codes. A code's energy is how far its replies are from the clues', summed."""

    cdef Constraints clues
    cdef uint64_t random
    cdef int code[MAX_PEGS]
    cdef vector[int16_t] copies           # [symbol]: how often the code has it.
    cdef vector[int16_t] errors, changed  # [2][column]: its bulls and common, less the clue's.
    cdef int energy
    cdef vector[uint16_t] found
    cdef KeySet seen

    def __init__(self, Constraints clues not None, uint64_t seed):
        self.clues, self.random = clues, mix(seed + 1)
        self.copies.resize(clues.symbols)
        self.errors.resize(2 * clues.columns)
        self.changed.resize(2 * clues.columns)

    @property
    def rows(self):
        """The different codes of no energy that were met, also after a stop."""
        return self.clues.as_rows(self.found)

    def run(self, size_t wanted, StopToken token not None):
        """Cool from a random code, again and again, until so many are found or it is stopped."""
        cdef double cycle = 20 * self.clues.pegs, heat
        cdef double scale = sqrt(max(1.0, 0.4 * self.clues.count / self.clues.symbols))
        cdef int stage, steps
        self.found.clear()
        with nogil:
            clear_keys(&self.seen, wanted, token)
            while self.seen.size < wanted:
                self.scatter()
                token.spend(self.clues.pegs * self.clues.columns + self.clues.symbols)
                for stage in range(STAGES):
                    heat, steps = scale * HOT * pow(COLD / HOT, stage / (STAGES - 1.0)), 0
                    while self.energy and steps < cycle / STAGES:
                        self.step(heat)
                        steps += 1
                        token.spend(25 + self.clues.columns // 2)
                if not self.energy:
                    self.keep()
                cycle = min(LONGEST_CYCLE, cycle * 1.3) if self.energy else max(20, cycle * 0.85)

    cdef inline uint64_t draw(self) noexcept nogil:
        self.random += 0x9E3779B97F4A7C15ULL
        return mix(self.random)

    cdef void scatter(self) noexcept nogil:
        cdef int columns = self.clues.columns, peg, symbol, clue
        self.copies.assign(self.copies.size(), <int16_t>0)
        for clue in range(columns):
            self.errors[clue] = -self.clues.bulls[clue] * self.clues.tells_bulls
            self.errors[columns + clue] = -self.clues.common[clue] * self.clues.tells_common
        for peg in range(self.clues.pegs):
            symbol = -1
            while symbol < 0 or (peg == 0 and symbol == self.clues.zero) or (
                    self.copies[symbol] and not self.clues.repeats):
                symbol = self.draw() % self.clues.symbols
            self.code[peg] = symbol
            self.copies[symbol] += 1
            for clue in range(columns):
                self.errors[clue] += self.clues.tells_bulls & (
                    self.clues.guess[peg * columns + clue] == symbol)
                self.errors[columns + clue] += self.clues.tells_common & (
                    self.clues.copies[symbol * columns + clue] >= self.copies[symbol])
        self.energy = 0
        for clue in range(2 * columns):
            self.energy += abs(<int>self.errors[clue])

    cdef inline void step(self, double heat) noexcept nogil:
        """Try to swap two pegs, or to give one another symbol."""
        cdef uint64_t bits = self.draw()
        cdef int pegs = self.clues.pegs, columns = self.clues.columns, clue
        cdef int peg = (bits & 0xFFFF) * pegs >> 16, other = (bits >> 16 & 0xFFFF) * pegs >> 16
        cdef bint swap = bits >> 32 & 3 < (2 if self.clues.tells_common else 1)
        cdef int16_t old = self.code[peg], energy = 0
        cdef int16_t fresh = self.code[other] if swap else (bits >> 42) * self.clues.symbols >> 22
        if (fresh == old or (peg == 0 and fresh == self.clues.zero)
                or (swap and other == 0 and old == self.clues.zero)
                or (not swap and self.copies[fresh] and not self.clues.repeats)):
            return

        cdef const int16_t* here = &self.clues.guess[peg * columns]
        cdef const int16_t* there = &self.clues.guess[other * columns]
        cdef const int16_t* olds = &self.clues.copies[old * columns]
        cdef const int16_t* news = &self.clues.copies[fresh * columns]
        cdef const int16_t* errors = self.errors.data()
        cdef int16_t* changed = self.changed.data()
        cdef int16_t bull = self.clues.tells_bulls, swapped = swap and bull
        cdef int16_t common = self.clues.tells_common and not swap, error
        cdef int16_t had_old = self.copies[old], had_new = self.copies[fresh]
        for clue in range(columns):
            error = (errors[clue] + bull * ((here[clue] == fresh) - (here[clue] == old))
                     + swapped * ((there[clue] == old) - (there[clue] == fresh)))
            changed[clue] = error
            energy += max(error, <int16_t>-error)
        for clue in range(columns):
            error = errors[columns + clue] + common * (
                (news[clue] > had_new) - (olds[clue] >= had_old))
            changed[columns + clue] = error
            energy += max(error, <int16_t>-error)
        if energy - self.energy > heat * SLACK[bits >> 34 & 255]:
            return

        self.errors.swap(self.changed)
        self.energy, self.code[peg] = energy, fresh
        if swap:
            self.code[other] = old
        else:
            self.copies[old] -= 1
            self.copies[fresh] += 1

    cdef int keep(self) except -1 nogil:
        cdef Key key = Key(1, 2)
        cdef int peg
        for peg in range(self.clues.pegs):
            key = absorb(key, self.code[peg])
        if is_new(&self.seen, key):
            for peg in range(self.clues.pegs):
                self.found.push_back(self.code[peg])
        return 0
