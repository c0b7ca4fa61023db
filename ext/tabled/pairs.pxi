# The reply to each pair of a secret and a guess. Codes are known by their numbers as guesses.

cdef enum:
    MARK_RADIX = 243  # Of a plane: a byte with the marks of PLANE_PEGS pegs.


@cython.final
cdef class Pairs:
    """Made by `of_codes` or `of_table`. It never changes, so threads share it."""

    cdef readonly size_t count
    cdef readonly uint32_t replies  # The last is the win.
    cdef readonly bint hard
    cdef const Kernel* kernel
    cdef int planes, radix  # A reply is so many bytes, as digits of this radix.
    cdef NativeListing board  # For its symmetries; None unless the codes are a whole board.

    cdef const int64_t[::1] weights  # [code], or None. Candidates come heaviest first.

    cdef int pegs, symbols  # Of codes; else 0.
    cdef vector[uint16_t] counted  # Under a rule of counts, the reply of each match.
    cdef uint8_t counted_bytes[256]
    cdef bint by_letters  # Does the kernel score it?
    cdef vector[uint16_t] rows
    cdef vector[CacheLine] blocks   # [block][peg]: the low bytes of its symbols, and the high.
    cdef vector[uint32_t] features  # [code][2 * pegs], in hard mode.
    cdef const uint16_t[:, ::1] table

    @staticmethod
    def of_codes(const uint16_t[:, ::1] rows not None, int symbols, counted, bint hard,
                 NativeListing board, weights, str kernel_name, StopToken token not None):
        """`counted` has the reply of each match of counts. With None, a reply is the marks as a
        number in base 3: 0 for neither, 1 elsewhere, 2 in place."""
        cdef Pairs pairs = Pairs()
        cdef size_t count = rows.shape[0], pegs = rows.shape[1], code
        cdef size_t most = <int>MAX_MARKED if counted is None else <int>MAX_PEGS
        if not (count and 1 <= pegs <= most and np.max(rows) < symbols <= 1 << 16):
            raise ValueError("no such codes")
        if board is not None and board.codes.count != count:
            raise ValueError("the board of another game")
        pairs.count, pairs.pegs, pairs.symbols, pairs.hard = count, pegs, symbols, hard
        pairs.board, pairs.kernel = board, find_kernel(kernel_name)
        pairs.by_letters = counted is None or pegs <= MAX_COUNTED
        pairs.take_weights(weights)
        if counted is None:
            pairs.replies, pairs.radix = 3 ** <object>pegs, MARK_RADIX
            pairs.planes = (pegs - 1) // PLANE_PEGS + 1
        else:
            pairs.take_replies(int(counted[pegs * (pegs + 1)]) + 1)
            for code in range(pegs * (pegs + 1) + 1):
                pairs.counted.push_back(min(counted[code], pairs.replies - 1))
                pairs.counted_bytes[code % 256] = pairs.counted.back()
        with nogil:
            pairs.rows.assign(&rows[0, 0], &rows[0, 0] + count * pegs)
            fill_zeros(&pairs.blocks, blocks_for(count) * 2 * pegs, token)
            fill_zeros(&pairs.features, hard * count * 2 * pegs, token)
            for code in range(count):
                pairs.put(code, &pairs.blocks[code // LINE_LANES * 2 * pegs], code % LINE_LANES)
                if hard:
                    list_features(pairs, code, &pairs.features[code * 2 * pegs])
                token.spend(10 * pegs)
        return pairs

    @staticmethod
    def of_table(const uint16_t[:, ::1] table not None, uint32_t replies, weights,
                 str kernel_name):
        """`table[secret, guess]` is a reply. The secrets are the first of the codes."""
        cdef Pairs pairs = Pairs()
        if not (0 < table.shape[0] <= table.shape[1] and np.max(table) < replies <= 1 << 16):
            raise ValueError("no such table")
        pairs.count, pairs.table, pairs.kernel = table.shape[1], table, find_kernel(kernel_name)
        pairs.take_replies(replies)
        pairs.take_weights(weights)
        return pairs

    cdef void take_replies(self, uint32_t replies) noexcept:
        self.replies, self.planes, self.radix = replies, 1 + (replies > MAX_TABLED), 256

    cdef int take_weights(self, const int64_t[::1] weights) except -1:
        if weights is not None and <size_t>weights.shape[0] != self.count:
            raise ValueError("the weights of another game")
        self.weights = weights
        return 0

    cdef inline bint is_candidate(self, uint32_t code, const uint32_t* candidates,
                                  size_t count) noexcept nogil:
        """They are in ascending order; with weights, only those that weigh the same are."""
        cdef size_t place = 0, half
        cdef uint32_t other
        if self.weights is None:
            return candidates[place_among(code, candidates, count)] == code
        while count > 1:
            half = count // 2
            other = candidates[place + half]
            place += half if self.weights[other] + (other <= code) > self.weights[code] else 0
            count -= half
        return candidates[place] == code

    cdef int check(self, const uint32_t[::1] numbers, bint secrets) except -1:
        cdef size_t end = self.table.shape[0] if secrets and not self.pegs else self.count
        cdef Py_ssize_t i
        for i in range(numbers.shape[0]):
            if numbers[i] >= end:
                raise IndexError("no such code")
        return 0

    cdef inline const uint16_t* row(self, size_t code) noexcept nogil:
        return self.rows.const_data() + code * self.pegs

    cdef inline void put(self, size_t code, CacheLine* block, size_t lane) noexcept nogil:
        cdef const uint16_t* row = self.row(code)
        cdef int peg
        for peg in range(self.pegs):
            block[2 * peg].bytes[lane], block[2 * peg + 1].bytes[lane] = row[peg], row[peg] >> 8

    cdef inline uint32_t reply(self, uint32_t secret, uint32_t guess) noexcept nogil:
        if not self.pegs:
            return self.table[secret, guess]
        cdef const uint16_t* hidden = self.row(secret)
        cdef const uint16_t* played = self.row(guess)
        cdef uint32_t spare = 0, same, marks = 0
        cdef int pegs = self.pegs, bulls = 0, cows = 0, peg, other
        for peg in range(pegs):
            spare |= <uint32_t>(hidden[peg] != played[peg]) << peg
        for peg in range(pegs):
            same = 0
            for other in range(pegs):
                same |= <uint32_t>(hidden[other] == played[peg]) << other
            same = 0 if hidden[peg] == played[peg] else same & spare
            marks = 3 * marks + 2 * (hidden[peg] == played[peg]) + (same != 0)
            bulls, cows = bulls + (hidden[peg] == played[peg]), cows + (same != 0)
            spare ^= same & -same
        return marks if self.counted.empty() else self.counted[bulls * (pegs + 1) + cows]

    def score(self, const uint32_t[::1] secrets not None, size_t guess, StopToken token not None):
        """The number of each secret's reply to the guess."""
        self.check(secrets, True)
        if guess >= self.count:
            raise IndexError("no such code")
        replies = np.empty(secrets.shape[0], np.uint32)
        cdef uint32_t[::1] out = replies
        cdef Py_ssize_t i
        with nogil:
            for i in range(secrets.shape[0]):
                out[i] = self.reply(secrets[i], guess)
                token.spend(20)
        return replies

    def legal(self, tuple played not None, const uint32_t[::1] candidates not None):
        """The guesses that may follow these, where they left these candidates."""
        cdef Demands demands = TabledSplitter(self).demands_after(played, candidates)
        cdef vector[uint32_t] guesses
        list_legal(self, &demands, guesses)
        return to_array(guesses.data(), guesses.size(), np.uint32)


cdef inline size_t blocks_for(size_t guesses) noexcept nogil:
    return (guesses + LINE_LANES - 1) // LINE_LANES


cdef inline uint64_t first_lanes(size_t count) noexcept nogil:
    return ~<uint64_t>0 >> (LINE_LANES - min(count, <size_t>LINE_LANES))


@cython.final
cdef class Scorer:
    """Scores a block of guesses at a time against some candidates, on one thread."""

    cdef Pairs pairs
    cdef const uint32_t* candidates
    cdef size_t size
    cdef vector[CacheLine] lines  # [plane][candidate]: the replies to the last block.
    cdef vector[uint32_t] in_turn  # 0, 1, 2 ...

    # A LETTER is a symbol with the pegs at which a secret has it. Many secrets share each.
    cdef SecretLetters letters
    cdef vector[uint64_t] found  # A letter, above 28 bits for its number; by open addressing.
    cdef vector[uint64_t] listed
    cdef vector[uint32_t] symbol, places, of_secret, renumbered
    cdef vector[CacheLine] scratch, block

    def __init__(self, Pairs pairs not None):
        self.pairs = pairs
        self.block.resize(2 * pairs.pegs)

    cdef int take(self, const uint32_t* candidates, size_t size, StopToken token) except -1 nogil:
        self.candidates, self.size = candidates, size
        if self.in_turn.size() < size:
            fill_zeros(&self.lines, size * self.pairs.planes, token)
        while self.in_turn.size() < size:
            self.in_turn.push_back(self.in_turn.size())
        return self.list_letters(token) if self.pairs.by_letters else 0

    cdef int list_letters(self, StopToken token) except -1 nogil:
        cdef size_t pegs = self.pairs.pegs, i, peg, other, slot, room = 16
        cdef const uint16_t* row
        cdef uint64_t letter
        while room < 2 * min(self.size * pegs, <size_t>self.pairs.symbols << pegs):
            room *= 2
        fill_zeros(&self.found, room, token)
        fill_zeros(&self.of_secret, self.size * pegs, token)
        self.listed.assign(1, 0)  # Letter 0 adds nothing. It stands in for a symbol's later pegs.
        for i in range(self.size):
            row = self.pairs.row(self.candidates[i])
            for peg in range(pegs):
                letter = <uint64_t>row[peg] << MAX_MARKED
                for other in range(pegs):
                    letter |= <uint64_t>(row[other] == row[peg]) << other
                if <size_t>lowest_one(letter) == peg:
                    slot = mix(letter) & (room - 1)
                    while self.found[slot] and self.found[slot] >> 28 != letter:
                        slot = (slot + 1) & (room - 1)
                    if not self.found[slot]:
                        self.found[slot] = letter << 28 | self.listed.size()
                        self.listed.push_back(self.found[slot])
                    self.of_secret[i * pegs + peg] = self.found[slot] & 0xFFFFFFF
            token.spend(15 * pegs)

        sort(self.listed.begin(), self.listed.end())
        cdef size_t count = self.listed.size()
        self.symbol.resize(count)
        self.places.resize(count)
        self.renumbered.resize(count)
        for i in range(count):
            letter = self.listed[i] >> 28
            self.symbol[i], self.places[i] = letter >> MAX_MARKED, letter & ((1 << MAX_MARKED) - 1)
            self.renumbered[self.listed[i] & 0xFFFFFFF] = i
        for i in range(self.size * pegs):
            self.of_secret[i] = self.renumbered[self.of_secret[i]]
        if self.scratch.size() < count * self.pairs.planes:
            fill_zeros(&self.scratch, count * self.pairs.planes, token)
        self.letters = SecretLetters(pegs, count, self.size, self.symbol.data(),
                                     self.places.data(), self.of_secret.data(), NULL)
        if not self.pairs.counted.empty():
            self.letters.replies = self.pairs.counted_bytes
        return 0

    cdef int score(self, const uint32_t* guesses, size_t count, StopToken token) except -1 nogil:
        """Fill `lines` for a block of guesses, or the first block of more."""
        cdef size_t lane, i
        cdef uint32_t first = guesses[0], stray = first % LINE_LANES
        cdef const CacheLine* block = self.block.data()
        cdef const uint16_t* replies
        count = min(count, <size_t>LINE_LANES)
        if self.pairs.by_letters:
            for lane in range(count):
                stray |= guesses[lane] ^ (first + <uint32_t>lane)
            if not stray:
                block = &self.pairs.blocks[first // LINE_LANES * 2 * self.pairs.pegs]
            else:
                for lane in range(count):
                    self.pairs.put(guesses[lane], self.block.data(), lane)
            self.pairs.kernel.mark(self.letters, block, self.scratch.data(), self.lines.data())
            return token.spend(100 + 10 * self.letters.letters + self.size * self.pairs.pegs)
        if self.pairs.pegs:
            return self.score_plainly(guesses, count, token)
        for i in range(self.size):
            replies = &self.pairs.table[self.candidates[i], 0]
            for lane in range(count):
                self.lines[i].bytes[lane] = replies[guesses[lane]]
            for lane in range(count * (self.pairs.planes - 1)):
                self.lines[self.size + i].bytes[lane] = replies[guesses[lane]] >> 8
        return token.spend(20 + self.size * count)

    cdef int score_plainly(self, const uint32_t* guesses, size_t count,
                           StopToken token) except -1 nogil:
        cdef size_t i, lane
        cdef uint32_t reply
        for i in range(self.size):
            for lane in range(count):
                self.lines[i].bytes[lane] = reply = self.pairs.reply(
                    self.candidates[i], guesses[lane])
                if self.pairs.planes > 1:
                    self.lines[self.size + i].bytes[lane] = reply >> 8
            token.spend(count * self.pairs.pegs * self.pairs.pegs)
        return 0

    cdef inline uint32_t reply(self, size_t candidate, size_t lane) noexcept nogil:
        cdef uint32_t reply = 0
        cdef int plane
        for plane in reversed(range(self.pairs.planes)):
            reply = reply * self.pairs.radix + self.lines[plane * self.size + candidate].bytes[lane]
        return reply
