# Bit-packed codes, and branching them pair by pair.

MOST_SLOTS = 1 << 16


@cython.final
cdef class Codes:
    """The rows of an array of symbols, packed. A code is then known by its row number."""

    def __init__(self, const uint16_t[:, ::1] rows not None, int symbols, NativeRule rule not None,
                 str kernel_name, StopToken token not None):
        cdef int pegs = rows.shape[1], field_bits = bit_length(max(1, symbols - 1)), field
        if not (1 <= pegs <= MAX_PEGS and 1 <= symbols <= 1 << 16):
            raise ValueError("no such board")
        cdef vector[uint32_t] first_slot
        lay_out_slots(rows, symbols, first_slot, token)
        if first_slot.back() > MOST_SLOTS:
            raise OverflowError("too many different symbols, counting each repeat as another")

        self.count, self.rule = rows.shape[0], rule.info.properties
        self.array.pegs = self.pegs = pegs
        self.array.symbols = self.symbols = symbols
        self.array.replies = self.replies = rule.info.replies(pegs)
        self.typical_split = rule.info.typical_split(self.replies)
        self.array.slots = first_slot.back()
        self.array.peg_words = (pegs - 1) // (64 // field_bits) + 1
        self.array.words = self.array.peg_words + (first_slot.back() + 63) // 64
        for field in range(64 // field_bits):
            self.array.top_bits |= <uint64_t>1 << (field * field_bits + field_bits - 1)
            self.array.low_bits |= ((<uint64_t>1 << (field_bits - 1)) - 1) << (field * field_bits)
        cdef int bulls, common
        if self.array.slots > 64 * max(1, pegs * pegs // 2):
            self.reply_of.resize((pegs + 1) * (pegs + 1))
            for common in range(pegs + 1):
                for bulls in range(common + 1):
                    self.reply_of[bulls * (pegs + 1) + common] = rule.info.reply(
                        pegs, bulls, common)
        cdef const Kernel* kernel = find_kernel(kernel_name)
        self.loops, self.width = kernel.loops(rule.index, pegs), kernel.width
        self.lanes, self.block_size = 8 * self.width, block_vectors(self.array) * self.width
        with nogil:
            self.pack(&rows[0, 0], field_bits, first_slot.data(), token)

    cdef int pack(self, const uint16_t* rows, int field_bits, const uint32_t* first_slot,
                  StopToken token) except -1 nogil:
        cdef int pegs = self.pegs, fields = 64 // field_bits, peg, slot
        cdef int word_of[MAX_PEGS]
        cdef int shift_of[MAX_PEGS]
        cdef vector[uint8_t] seen
        cdef size_t code
        cdef uint16_t* feature
        cdef uint64_t* word
        for peg in range(pegs):
            word_of[peg], shift_of[peg] = peg // fields, peg % fields * field_bits
        seen.resize(self.symbols)
        fill_zeros(&self.features, self.count * 2 * pegs, token)
        fill_zeros(&self.packed, self.count * self.array.words, token)
        self.array.features, self.array.packed = self.features.data(), self.packed.data()

        for code in range(self.count):
            token.spend(4 * pegs)
            feature = self.features.data() + code * 2 * pegs
            word = self.packed.data() + code * self.array.words
            for peg in range(pegs):
                slot = first_slot[rows[peg]] + seen[rows[peg]]
                seen[rows[peg]] += 1
                feature[peg], feature[pegs + peg] = rows[peg], slot
                word[word_of[peg]] |= <uint64_t>rows[peg] << shift_of[peg]
                word[self.array.peg_words + (slot >> 6)] |= <uint64_t>1 << (slot & 63)
            for peg in range(pegs):
                seen[rows[peg]] = 0
            rows += pegs
        return 0

    cdef Py_ssize_t find(self, const uint16_t* symbols) noexcept nogil:
        """The number of a code, or -1. The codes must be in code order."""
        cdef size_t low = 0, high = self.count, middle
        cdef const uint16_t* row
        cdef int peg
        while low < high:
            middle = (low + high) // 2
            row, peg = self.row(middle), 0
            while peg < self.pegs and row[peg] == symbols[peg]:
                peg += 1
            if peg == self.pegs:
                return middle
            if row[peg] < symbols[peg]:
                low = middle + 1
            else:
                high = middle
        return -1

    cdef int check(self, const uint32_t[::1] numbers) except -1:
        cdef Py_ssize_t i
        for i in range(numbers.shape[0]):
            if numbers[i] >= self.count:
                raise IndexError("no such code")
        return 0

    cdef int score_into(self, uint32_t guess, const uint32_t* numbers, size_t count,
                        uint16_t* replies, StopToken token) except -1 nogil:
        cdef size_t done = 0, some
        cdef size_t work = self.array.words if self.reply_of.empty() else self.pegs * self.pegs
        while done < count:
            some = min(count - done, <size_t>1 << 16)
            if self.reply_of.empty():
                self.loops.score(self.array, guess, numbers + done, some, replies + done)
            elif self.pegs == 1:  # A constant lets the compiler unroll the loops.
                score_features(self, 1, guess, numbers + done, some, replies + done)
            elif self.pegs == 2:
                score_features(self, 2, guess, numbers + done, some, replies + done)
            elif self.pegs == 3:
                score_features(self, 3, guess, numbers + done, some, replies + done)
            else:
                score_features(self, self.pegs, guess, numbers + done, some, replies + done)
            token.spend(some * work)
            done += some
        return 0

    cdef int fill_block(self, vector[CacheLine]& blocks, size_t index, const uint32_t* numbers,
                        size_t count) except -1 nogil:
        if blocks.size() < lines_for((index + 1) * self.block_size):
            blocks.resize(lines_for((index + 1) * self.block_size))
        self.loops.fill_block(
            self.array, self.block(blocks, index), numbers, min(count, self.lanes))
        return 0

    cdef int fill_in_order(self, vector[CacheLine]& blocks, size_t index) except -1 nogil:
        cdef uint32_t numbers[8 * MAX_WIDTH]
        cdef size_t lane
        for lane in range(self.lanes):
            numbers[lane] = index * self.lanes + lane
        return self.fill_block(blocks, index, numbers, self.count - index * self.lanes)

    def score(self, const uint32_t[::1] secrets not None, size_t guess, StopToken token not None):
        """The number of each secret's reply to the guess."""
        self.check(secrets)
        if guess >= self.count:
            raise IndexError("no such code")
        replies = np.empty(secrets.shape[0], np.uint16)
        cdef uint16_t[::1] out = replies
        with nogil:
            self.score_into(guess, &secrets[0], secrets.shape[0], &out[0], token)
        return replies


cdef inline void score_features(Codes codes, int pegs, size_t guess, const uint32_t* numbers,
                                size_t count, uint16_t* replies) noexcept nogil:
    """As `loops.score`, in a time that does not grow with the symbols. A code has no slot twice,
    so its common with another is the number of pairs of equal slots."""
    cdef const uint16_t* features = codes.array.features
    cdef const uint16_t* reply_of = codes.reply_of.data()
    cdef const uint16_t* secret
    cdef uint16_t own[2 * MAX_PEGS]
    cdef int peg, other, bulls, common
    cdef size_t i
    for peg in range(2 * pegs):
        own[peg] = features[guess * 2 * pegs + peg]
    for i in range(count):
        secret, bulls, common = features + <size_t>numbers[i] * 2 * pegs, 0, 0
        for peg in range(pegs):
            bulls += secret[peg] == own[peg]
            for other in range(pegs):
                common += secret[pegs + peg] == own[pegs + other]
        replies[i] = reply_of[bulls * (pegs + 1) + common]


cdef int lay_out_slots(const uint16_t[:, ::1] rows, int symbols, vector[uint32_t]& out,
                       StopToken token) except -1:
    """Where each symbol's run of slots starts, and the last one ends."""
    cdef vector[uint32_t] longest = vector[uint32_t](symbols + 1)
    cdef vector[uint32_t] seen = vector[uint32_t](symbols + 1)
    cdef Py_ssize_t code, peg
    cdef uint32_t symbol, total = 0
    with nogil:
        for code in range(rows.shape[0]):
            for peg in range(rows.shape[1]):
                symbol = min(<int>rows[code, peg], symbols)
                seen[symbol] += 1
                longest[symbol] = max(longest[symbol], seen[symbol])
            for peg in range(rows.shape[1]):
                seen[min(<int>rows[code, peg], symbols)] = 0
            token.spend(20)
    if longest[symbols]:
        raise ValueError("a symbol is out of range")
    for symbol in range(<uint32_t>symbols + 1):
        longest[symbol], total = total, total + longest[symbol]
    out.swap(longest)
    return 0


def list_board(uint16_t[:, ::1] out not None, int symbols, bint repeats, int barred_first,
               StopToken token not None):
    """Fill `out` with the codes that follow its first row. None starts with `barred_first`."""
    cdef int pegs = out.shape[1], peg, i
    if not (out.shape[0] and 1 <= pegs <= MAX_PEGS and np.max(out[0]) < symbols <= 1 << 16):
        raise ValueError("no such board")
    cdef vector[uint8_t] taken = vector[uint8_t](symbols)
    cdef int code[MAX_PEGS]
    cdef Py_ssize_t row = 1
    for peg in range(pegs):
        code[peg] = out[0, peg]
        taken[code[peg]] = not repeats
    peg = pegs - 1
    with nogil:
        while peg >= 0 and row < out.shape[0]:
            if code[peg] >= 0:
                taken[code[peg]] = False
            code[peg] += 1
            while code[peg] < symbols and (taken[code[peg]] or code[0] == barred_first):
                code[peg] += 1
            if code[peg] == symbols:
                peg -= 1
                continue
            taken[code[peg]] = not repeats
            if peg + 1 < pegs:
                peg += 1
                code[peg] = -1
                continue
            for i in range(pegs):
                out[row, i] = code[i]
            row += 1
            token.spend(10)
