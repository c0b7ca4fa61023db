# A guess list serves a set and all its subsets: its candidates, then the other guesses by falling
# branching, drawn from its parent's list only when asked for. As no guess branches more on a
# subset, cap[j] bounds the branching in block j and after, and most scans end after a block or two.

cdef struct GuessList:
    GuessList* parent  # NULL for the list of every guess.
    const uint32_t* candidates
    uint32_t size
    vector[uint32_t] guesses
    vector[CacheLine] blocks
    vector[int] cap              # One more than there are blocks so far; 0 where the guesses end.
    size_t candidate_blocks      # No later block holds a candidate.
    int level                    # The least branching drawn so far.
    size_t measured              # The parent's blocks whose branching is known...
    vector[uint64_t] shortfalls  # ...as `Loops.branch_block` leaves it.
    vector[Key] weights          # By feature: see `weigh`.


@cython.final
cdef class GuessLists:
    """Fills and scans them, for one thread."""

    cdef Codes codes
    cdef Bounds bounds
    cdef StopToken token
    cdef KeySet seen
    cdef vector[CacheLine] scratch

    def __init__(self, Codes codes not None, Bounds bounds not None, StopToken token not None):
        self.codes, self.bounds, self.token = codes, bounds, token
        self.scratch.resize(lines_for(scratch_vectors(codes.array) * codes.width))

    cdef int open(self, GuessList* own, const Position* p, GuessList* parent) except -1 nogil:
        """Begin the list of a set. With no parent, it holds every guess that may be played."""
        cdef size_t guess
        own.parent, own.candidates, own.size = parent, p.candidates, p.size
        own.level, own.measured = p.cap + 1, 0
        own.cap.clear()
        own.cap.push_back(p.cap)
        own.guesses.assign(p.candidates, p.candidates + p.size)
        if not parent and not self.bounds.branching.candidates_only:
            own.guesses.clear()
            for guess in range(self.codes.count):
                own.guesses.push_back(guess)
        own.candidate_blocks = (own.guesses.size() - 1) // self.codes.lanes + 1
        return 0

    cdef int open_on(self, GuessList* own, const Position* p,
                     vector[uint32_t]& guesses) except -1 nogil:
        """Begin a list of these guesses alone, and take them."""
        own.parent = NULL
        own.candidate_blocks = guesses.size()
        own.cap.assign(1, p.cap)
        own.guesses.swap(guesses)
        guesses.clear()
        return 0

    cdef inline int cap_from(self, GuessList* guesses, size_t block,
                             const Position* p) noexcept nogil:
        """A guess in this block or after has no more parts than there are candidates, and past
        the candidates' blocks it is none of them."""
        cdef int most = p.size + self.bounds.step * (block < guesses.candidate_blocks)
        return min(p.cap, guesses.cap[block], most)

    cdef inline int tighten(self, Position* p, GuessList* guesses) except -1 nogil:
        """Take a step toward the best branching of a subset: try the next block."""
        p.best = max(p.best, self.codes.loops.best_branching(
            self.codes.array, self.block(guesses, p.next), p.candidates, p.size,
            self.bounds.branching))
        p.next += 1
        p.cap = max(p.best, self.cap_from(guesses, p.next, p))
        return self.token.spend(20 + 10 * <size_t>p.size)

    cdef int64_t filter(self, const Position* p, int64_t cutoff, GuessList* guesses,
                        vector[uint32_t]& out) except -1 nogil:
        """Add the guesses whose counting bound is below the cutoff. Returns one for the others."""
        cdef uint64_t passed[8]  # The widest vector.
        cdef BoundFilter filter
        cdef Scale scale = self.bounds.fit_filter(p, cutoff, &filter)
        cdef int64_t lower = INFINITE, least
        cdef size_t block = 0, word, lane
        while guesses.cap[block]:
            least = self.bounds.of_branching(p, self.cap_from(guesses, block, p))
            if least >= cutoff:
                return min(lower, least)
            least = self.codes.loops.bound_block(
                self.codes.array, self.block(guesses, block), p.candidates, p.size, filter, passed,
                <uint8_t*>self.scratch.data())
            if least >= 0:
                lower = min(lower, scale.base + scale.unit * least)
            for word in range(self.codes.lanes // 64):
                while passed[word]:
                    lane = block * self.codes.lanes + 64 * word + lowest_one(passed[word])
                    if lane < guesses.guesses.size():
                        out.push_back(guesses.guesses[lane])
                    passed[word] &= passed[word] - 1
            self.token.spend(50 + 20 * <size_t>p.size)
            block += 1
        return lower

    cdef Py_ssize_t next_within(self, const Position* p, uint32_t largest, GuessList* guesses,
                                size_t* block) except -2 nogil:
        """A guess with no part above `largest`, or -1. It goes on from a block, to the guess's."""
        cdef uint64_t passed[8]  # The widest vector.
        cdef BoundFilter filter
        cdef size_t word
        filter.branching = Branching(False, self.bounds.branching.candidates_only)
        filter.breakpoints, filter.largest, filter.limit = 0, largest, INFINITE
        while guesses.cap[block[0]]:
            self.codes.loops.bound_block(
                self.codes.array, self.block(guesses, block[0]), p.candidates, p.size, filter,
                passed, <uint8_t*>self.scratch.data())
            self.token.spend(50 + 20 * <size_t>p.size)
            for word in range(self.codes.lanes // 64):
                if passed[word]:  # An empty lane leaves the set whole.
                    return guesses.guesses[
                        block[0] * self.codes.lanes + 64 * word + lowest_one(passed[word])]
            block[0] += 1
        return -1

    cdef inline const uint8_t* block(self, GuessList* own, size_t index) except NULL nogil:
        """A block whose cap is not 0. It stays in place until the list next grows."""
        if index + 1 == own.cap.size():
            self.grow(own)
        return self.codes.block(own.blocks, index)

    cdef int grow(self, GuessList* own) except -1 nogil:
        cdef size_t index = own.cap.size() - 1, start = index * self.codes.lanes
        cdef size_t end = start + self.codes.lanes
        if own.parent and not self.bounds.branching.candidates_only:
            while own.guesses.size() <= end and own.level > 2:  # A branching of 1 splits nothing.
                if own.level > own.cap[0]:
                    self.weigh(own)
                own.level -= 1
                self.draw(own)
        self.codes.fill_block(own.blocks, index, &own.guesses[start], own.guesses.size() - start)
        if own.guesses.size() <= end:
            own.cap.push_back(0)
        else:
            own.cap.push_back(own.cap[0] if index + 1 < own.candidate_blocks else own.level)
        return self.token.spend(10 * self.codes.lanes)

    cdef int draw(self, GuessList* own) except -1 nogil:
        """Add the parent's guesses whose branching is the level, and that are not candidates."""
        cdef size_t words = self.codes.lanes // 64, planes = branching_planes(self.codes.array)
        cdef size_t start = own.guesses.size(), room = (planes + 1) * words, block, word, plane
        cdef int shortfall = self.bounds.top - own.level
        cdef const uint64_t* measured
        cdef uint64_t lanes, ones
        while own.parent.cap[own.measured] >= own.level:
            own.shortfalls.resize((own.measured + 1) * room)
            self.codes.loops.branch_block(
                self.codes.array, self.block(own.parent, own.measured), own.candidates, own.size,
                self.bounds.branching, &own.shortfalls[own.measured * room])
            own.measured += 1
            self.token.spend(10 * own.size)
        for block in range(own.measured):
            measured = &own.shortfalls[block * room]
            for word in range(words):
                lanes = ~measured[word]
                for plane in range(planes):
                    ones = measured[(plane + 1) * words + word]
                    lanes &= ones if shortfall >> plane & 1 else ~ones
                while lanes:
                    own.guesses.push_back(
                        own.parent.guesses[64 * (block * words + word) + lowest_one(lanes)])
                    lanes &= lanes - 1
        if self.codes.rule.tells_bulls or self.codes.rule.tells_common:
            self.drop_alike(own, start)
        return 0

    cdef int weigh(self, GuessList* own) except -1 nogil:
        """Give each feature a weight, so that a guess's weights add up to a hash of its replies.

        Each candidate gets a random number, and these sum to 0. The hash is the sum of each number
        times that candidate's reply, written as bulls * (pegs + 1) + common, or what is told of it.
        """
        cdef size_t pegs = self.codes.pegs, symbols = self.codes.symbols, i, peg
        cdef uint64_t bull = self.codes.rule.tells_bulls * (pegs + 1)
        cdef uint64_t common = self.codes.rule.tells_common
        cdef Key number, rest = Key(0, 0)
        cdef Key* weight
        own.weights.clear()
        own.weights.resize(block_vectors(self.codes.array))
        for i in range(own.size):
            number = Key(mix(2 * i + 1), mix(2 * i + 2)) if i + 1 < own.size else rest
            rest = Key(rest.high - number.high, rest.low - number.low)
            row = self.codes.row(own.candidates[i])
            for peg in range(pegs):
                weight = &own.weights[peg * symbols + row[peg]]
                weight[0] = plus(weight[0], Key(bull * number.high, bull * number.low))
                weight = &own.weights[pegs * symbols + row[pegs + peg]]
                weight[0] = plus(weight[0], Key(common * number.high, common * number.low))
        return self.token.spend(20 * own.size)

    cdef int drop_alike(self, GuessList* own, size_t start) except -1 nogil:
        """Guesses whose told counts differ by a constant split every subset alike, so one is
        enough. It rests on a rule that `tells_bulls` or `tells_common`."""
        cdef size_t count = own.guesses.size() - start, kept = 0, done = 0, some, i
        cdef uint32_t* guesses = own.guesses.data() + start
        cdef Key hashes[64]
        clear_keys(&self.seen, count, self.token)
        while done < count:
            some = min(count - done, <size_t>64)
            self.codes.loops.add_features(
                self.codes.array, guesses + done, some, own.weights.data(), hashes)
            for i in range(some):
                guesses[kept] = guesses[done + i]
                kept += is_new(&self.seen, hashes[i])
            done += some
        own.guesses.resize(start + kept)
        return self.token.spend(10 * count)
