# Guesses in byte lanes, grouped by their multiset: for a rule `in_classes`, on up to 16 symbols.
#
# The symbols in common depend on the multiset alone. So a group sorts the candidates into classes
# once for all its guesses, and the sizes of the classes bound what any of them can do.


cdef bint can_group(Codes codes):
    return (codes.rule.in_classes and codes.pegs > 2 and codes.symbols <= TABLE_SYMBOLS
            and pow(<object>codes.pegs + 1, codes.symbols) < 1 << 64)


cdef inline bint same_multiset(Codes codes, size_t a, size_t b) noexcept nogil:
    cdef int words = codes.array.words, w
    for w in range(codes.array.peg_words, words):
        if codes.packed[a * words + w] != codes.packed[b * words + w]:
            return False
    return True


@cython.final
cdef class ByteLanes:
    """Some guesses, with neighbours of one multiset joined into groups."""

    cdef int lay_out(self, Codes codes, StopToken token) except -1 nogil:
        cdef size_t pegs = codes.pegs, count = self.guesses.size(), peg, lane
        cdef size_t stride = count + MAX_WIDTH
        fill_zeros(&self.symbols, pegs * stride, token)
        cdef uint8_t* symbols = self.symbols.data()
        cdef const uint32_t* guesses = self.guesses.data()
        cdef const uint16_t* row
        cdef Group* group = NULL
        self.stride = stride
        self.groups.clear()
        self.slots.clear()
        for lane in range(count):
            row = codes.row(guesses[lane])
            for peg in range(pegs):
                symbols[peg * stride + lane] = row[peg]
            if not (lane and guesses[lane] > guesses[lane - 1]
                    and same_multiset(codes, guesses[lane], guesses[lane - 1])):
                self.groups.push_back(Group(lane, 0, guesses[lane]))
                self.slots.insert(self.slots.end(), row + pegs, row + 2 * pegs)
                group = &self.groups[self.groups.size() - 1]
            group.count += 1
            token.spend(20)
        return 0


@cython.final
cdef class Groups:
    """Every guess of a board, the groups in the order of their first guesses."""

    def __init__(self, Codes codes not None, StopToken token not None):
        self.codes, self.lanes = codes, ByteLanes()
        with nogil:
            sort_by_multiset(codes, self.lanes.guesses, token)
            self.lanes.lay_out(codes, token)
        self.count = self.lanes.groups.size()
        self.blocks, self.stride = (self.count - 1) // codes.lanes + 1, self.count + MAX_WIDTH
        self.words = self.blocks * codes.lanes // 64
        self.has.resize(codes.array.slots * self.stride)
        self.having.resize(codes.symbols * self.words)
        cdef size_t pegs = codes.pegs, i, peg
        for i in range(self.count):
            row = codes.row(self.lanes.groups[i].first)
            for peg in range(pegs):
                self.has[row[pegs + peg] * self.stride + i] = 1
                self.having[row[peg] * self.words + i // 64] |= <uint64_t>1 << i % 64

    cdef int arrange(self, uint32_t* secrets, size_t size, StopToken token) except -1 nogil:
        """Put secrets in group order. Neighbours then fall in one class, and are taken at once."""
        cdef vector[uint8_t] is_secret
        cdef size_t i
        is_secret.resize(self.codes.count)
        for i in range(size):
            is_secret[secrets[i]] = True
        for i in range(self.codes.count):
            if is_secret[self.lanes.guesses[i]]:
                secrets[0] = self.lanes.guesses[i]
                secrets += 1
            token.spend(3)
        return 0

    cdef void mark_redundant(self, const int* only_with, uint64_t* out) noexcept nogil:
        """Set a bit for each group that uses some symbol, but not `only_with[symbol]`.

        That is an earlier symbol that would do as well, or ALWAYS or NEVER.
        """
        cdef const uint64_t* having = self.having.data()
        cdef size_t words = self.words, i
        cdef int symbol, other
        memset(out, 0, words * sizeof(uint64_t))
        for symbol in range(self.codes.symbols):
            other = only_with[symbol]
            for i in range(0 if other == ALWAYS else words):
                out[i] |= having[symbol * words + i] & ~(
                    0 if other == NEVER else having[other * words + i])


cdef int sort_by_multiset(Codes codes, vector[uint32_t]& out, StopToken token) except -1 nogil:
    cdef uint64_t weight[TABLE_SYMBOLS]  # A multiset is a number with a digit for each count.
    cdef unordered_map[uint64_t, uint32_t] numbered  # From 1, in order of appearance.
    cdef vector[uint32_t] group_of, start
    cdef unordered_map[uint64_t, uint32_t].iterator entry
    cdef uint32_t number
    cdef uint64_t key
    cdef size_t i
    cdef int peg
    for peg in range(TABLE_SYMBOLS):
        weight[peg] = weight[peg - 1] * (codes.pegs + 1) if peg else 1
    group_of.reserve(codes.count)
    start.push_back(0)
    for i in range(codes.count):
        key = 0
        for peg in range(codes.pegs):
            key += weight[codes.row(i)[peg]]
        entry = numbered.find(key)
        if entry == numbered.end():
            entry = numbered.insert(pair[uint64_t, uint32_t](key, start.size())).first
            start.push_back(0)
        number = dereference(entry).second
        start[number] += 1
        group_of.push_back(number - 1)
        token.spend(20)
    for i in range(1, start.size()):
        start[i] += start[i - 1]
    fill_zeros(&out, codes.count, token)
    for i in range(codes.count):
        out[start[group_of[i]]] = i
        start[group_of[i]] += 1
        token.spend(5)
    return 0
