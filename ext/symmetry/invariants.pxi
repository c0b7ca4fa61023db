# Counts of a set of candidates that tell its pegs and symbols apart, whatever their labels.

cdef enum:
    BATCH = 32  # Images at a time.

cdef uint64_t LAST = ~<uint64_t>0xFFFF  # The mark of what may not move: no hash reaches it.
cdef uint64_t NOISE[256]

for _count in range(256):
    NOISE[_count] = mix(_count + 1)


cdef inline int symbol_of(uint64_t mark) noexcept nogil:
    return mark & 0xFFFF


@cython.final
cdef class Invariants:
    def __init__(self, Codes codes not None, Relabellings relabellings):
        self.codes, self.relabellings = codes, relabellings
        self.pegs, self.symbols = codes.pegs, codes.symbols
        self.rows = self.pegs if relabellings.per_peg else 1
        self.stride = self.symbols if relabellings.per_peg else 0
        self.count.resize(self.pegs * self.symbols)
        self.weights.resize(self.count.size())
        self.peg_mark.resize(self.pegs)
        self.unsorted.resize(self.symbols)
        self.runs.resize(self.symbols)

    cdef void take(self, const uint32_t* candidates, size_t size) noexcept nogil:
        memset(self.count.data(), 0, self.count.size() * sizeof(uint32_t))
        self.codes.loops.tally(self.codes.array, candidates, size, self.count.data())

    cdef void relabel(self, const int* source, const uint16_t* renaming) noexcept nogil:
        """Make `images` put peg source[p] at p, and rename its symbol."""
        cdef int symbols = self.symbols, stride = self.stride, peg, symbol
        cdef uint64_t* weights = self.weights.data()
        cdef uint64_t unit = 1
        for peg in reversed(range(self.pegs)):
            for symbol in range(symbols):
                weights[source[peg] * symbols + symbol] = unit * renaming[peg * stride + symbol]
            unit *= symbols

    cdef void subtract_codes(self) noexcept nogil:
        """Make `images` tell how far each code moves in code order, with wraparound."""
        cdef int symbols = self.symbols, peg, symbol
        cdef uint64_t unit = 1
        for peg in reversed(range(self.pegs)):
            for symbol in range(symbols):
                self.weights[peg * symbols + symbol] -= unit * symbol
            unit *= symbols

    cdef size_t images(self, const uint32_t* numbers, size_t count, uint64_t* out) noexcept nogil:
        """Write the first codes, relabelled, as numbers in code order. Returns how many."""
        count = min(count, <size_t>BATCH)
        self.codes.loops.add_pegs(self.codes.array, numbers, count, self.weights.data(), out)
        return count

    cdef void mark_pegs(self) noexcept nogil:
        """Hash each peg's counts, each weighed by its symbol's counts at all pegs."""
        cdef int pegs = self.pegs, symbols = self.symbols, peg, symbol
        cdef const uint32_t* count = self.count.data()
        cdef uint64_t* weight = self.unsorted.data()
        cdef uint64_t mark
        for symbol in range(symbols):
            mark = 1
            for peg in range(0 if self.relabellings.per_peg else pegs):
                mark += NOISE[count[peg * symbols + symbol] & 255] >> 32
            weight[symbol] = mark
        for peg in range(pegs):
            mark = 0
            for symbol in range(symbols):
                mark += weight[symbol] * NOISE[count[peg * symbols + symbol] & 255]
            self.peg_mark[peg] = mark >> 17 << 16
        if self.relabellings.zero >= 0:
            self.peg_mark[0] = LAST

    cdef void sort_symbols(self, const int* source, uint64_t* marks) noexcept nogil:
        """Sort each row's symbols by their counts, with the pegs in the order of `source`.

        A mark is a hash of those counts, above 16 bits that hold the symbol.
        """
        cdef int pegs = self.pegs // self.rows, symbols = self.symbols
        cdef int row, peg, symbol, other, rank
        cdef const uint32_t* count = self.count.data()
        cdef uint64_t* unsorted = self.unsorted.data()
        cdef uint64_t mark
        for row in range(self.rows):
            for symbol in range(symbols):
                mark = 0
                for peg in range(row, row + pegs):
                    mark = mark * 0x9E3779B1ULL + count[source[peg] * symbols + symbol]
                unsorted[symbol] = mark << 17 >> 1 | symbol
            if self.relabellings.zero >= 0:
                unsorted[self.relabellings.zero] = LAST | self.relabellings.zero
            if symbols > FEW_SYMBOLS:
                self.sort_runs(marks + row * symbols)
                continue
            for symbol in range(symbols):  # Counting has no branch to mispredict.
                rank = 0
                for other in range(symbols):
                    rank += unsorted[other] < unsorted[symbol]
                marks[row * symbols + rank] = unsorted[symbol]

    cdef void sort_runs(self, uint64_t* marks) noexcept nogil:
        """Sort `unsorted` into `marks`. Most of many symbols have the counts of the one before, and
        such a run stays together."""
        cdef const uint64_t* unsorted = self.unsorted.data()
        cdef uint64_t* runs = self.runs.data()
        cdef int symbols = self.symbols, count = 0, run, symbol
        for symbol in range(symbols):
            if not symbol or unsorted[symbol] != unsorted[symbol - 1] + 1:
                runs[count] = unsorted[symbol]
                count += 1
        sort(runs, runs + count)
        for run in range(count):
            for symbol in range(symbol_of(runs[run]), symbols):
                if unsorted[symbol] >> 16 != runs[run] >> 16:
                    break
                marks[0] = unsorted[symbol]
                marks += 1
