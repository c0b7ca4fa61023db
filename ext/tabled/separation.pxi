# Is there a set of so many guesses that tells every secret apart?
#
# Such a set has, for any pair of secrets, a guess that SEPARATES them. So the search branches on
# those of one pair, and a guess that has been tried is left out of the later branches. The last
# guess must separate every pair that is left: an `and` of their masks. The pairs that it keeps are
# those that few guesses separate, but any would be sound. It rests on no property of the rule.

ctypedef pair[uint32_t, uint32_t] Rows


@cython.final
cdef class HardPairs:
    """The replies of a game, and the masks of its hardest pairs. Threads share it."""

    cdef Pairs pairs
    cdef size_t size, words
    cdef vector[CacheLine] lines  # [word][plane][secret]
    cdef vector[uint64_t] masks   # [pair][word], the hardest first.

    def __init__(self, Pairs pairs not None, const uint32_t[::1] secrets not None,
                 StopToken token not None):
        cdef Scorer scorer = Scorer(pairs)
        cdef const uint32_t[::1] guesses = np.arange(pairs.count, dtype=np.uint32)
        cdef size_t block = secrets.shape[0] * pairs.planes, word
        TabledSplitter(pairs).demands_after((), secrets)
        self.pairs, self.size, self.words = pairs, secrets.shape[0], blocks_for(pairs.count)
        with nogil:
            fill_zeros(&self.lines, self.words * block, token)
            scorer.take(&secrets[0], self.size, token)
            for word in range(self.words):
                scorer.score(&guesses[word * LINE_LANES], pairs.count - word * LINE_LANES, token)
                memcpy(&self.lines[word * block], scorer.lines.data(), block * LINE_LANES)
            self.find_hardest(token)

    cdef int find_hardest(self, StopToken token) except -1 nogil:
        """By a sample of the guesses."""
        cdef vector[pair[uint32_t, Rows]] found
        cdef size_t step = self.words // SAMPLED_WORDS + 1, word, i
        cdef uint32_t most = UINT32_MAX, count, a, b
        for a in range(self.size):
            for b in range(a):
                count, word = 0, 0
                while word < self.words and count < most:
                    count, word = count + count_ones(self.separating(Rows(a, b), word)), word + step
                if count < most:
                    found.push_back(pair[uint32_t, Rows](count, Rows(a, b)))
            token.spend(5 * a * (self.words // step + 1))
            if found.size() > 2 * <size_t>HARD_PAIRS or a + 1 == self.size:
                sort(found.begin(), found.end())
                if found.size() > HARD_PAIRS:
                    found.resize(HARD_PAIRS)
                    most = found.back().first
        for i in range(found.size()):
            self.add_mask(found[i].second, self.masks)
            token.spend(5 * self.words)
        return 0

    cdef inline uint64_t separating(self, Rows two, size_t word) noexcept nogil:
        cdef const CacheLine* lines = &self.lines[word * self.pairs.planes * self.size]
        cdef uint64_t live = first_lanes(self.pairs.count - word * LINE_LANES), lanes = 0
        cdef uint32_t[2] rows = [two.first, two.second]
        cdef int plane
        for plane in range(self.pairs.planes):
            lanes |= self.pairs.kernel.parts_within(lines + plane * self.size, rows, 2, 1, live)
        return lanes

    cdef int add_mask(self, Rows two, vector[uint64_t]& out) except -1 nogil:
        cdef size_t word
        for word in range(self.words):
            out.push_back(self.separating(two, word))
        return 0

    cdef inline uint64_t reply(self, uint32_t row, uint32_t guess) noexcept nogil:
        cdef size_t first = guess // LINE_LANES * self.pairs.planes, plane
        cdef uint64_t reply = 0
        for plane in range(first, first + self.pairs.planes):
            reply = reply << 8 | self.lines[plane * self.size + row].bytes[guess % LINE_LANES]
        return reply


cdef inline bint has_bit(const uint64_t* mask, uint32_t guess) noexcept nogil:
    return mask[guess // LINE_LANES] >> guess % LINE_LANES & 1


cdef struct Level:
    vector[uint64_t] allowed  # A mask of the guesses.
    vector[uint64_t] learned  # Masks of further pairs, found once the hard ones are all separated.
    vector[uintptr_t] open    # The masks of the pairs that are still together.
    vector[uint32_t] branches


@cython.final
cdef class Separation:
    """For one thread."""

    cdef HardPairs hard
    cdef StopToken token
    cdef vector[Level] levels
    cdef vector[uint32_t] chosen
    cdef vector[uint64_t] live, more
    cdef vector[pair[uint64_t, uint32_t]] keyed

    def __init__(self, HardPairs hard not None, StopToken token not None):
        self.hard, self.token = hard, token

    def complete(self, tuple played not None, const uint32_t[::1] allowed not None, int left,
                 int64_t quota):
        """Seek `left` of the allowed guesses that tell all apart, with those played; fewer must
        not do. Returns the whole set or None; and if the quota of work was not enough for that,
        the branches, each of which needs only the guesses that follow it."""
        cdef size_t i
        cdef uint32_t guess
        cdef bint found
        if left < 1:
            raise ValueError("no guesses left")
        self.hard.pairs.check(allowed, False)
        self.hard.pairs.check(np.array(played, np.uint32), False)
        self.levels.resize(max(<size_t>left, self.levels.size()))
        cdef Level* top = self.levels.data()
        top.allowed.assign(self.hard.words, 0)
        for i in range(<size_t>allowed.shape[0]):
            top.allowed[allowed[i] // LINE_LANES] |= <uint64_t>1 << allowed[i] % LINE_LANES
        top.open.clear()
        top.branches.clear()
        for i in range(self.hard.masks.size() // self.hard.words):
            top.open.push_back(<uintptr_t>&self.hard.masks[i * self.hard.words])
        self.chosen.clear()
        for guess in played:
            self.chosen.push_back(guess)
            self.keep_open(top, guess, top)
        try:
            with nogil:
                found = self.extend(top, left, quota if left > 2 else -1)
        except Overrun:
            return None, to_array(top.branches.data(), top.branches.size(), np.uint32)
        finally:
            self.token.set_quota(NO_QUOTA)
        return tuple(self.chosen) if found else None, None

    cdef int extend(self, Level* level, int left, int64_t quota) except -1 nogil:
        """Tells whether it has made a whole set of the `chosen`."""
        cdef uint32_t guess
        cdef bint found
        if left == 1:
            return self.add_last(level, False)
        if level.open.empty() and not self.learn(level):
            return True
        self.list_branches(level)
        if quota >= 0:
            self.token.set_quota(quota)
        for guess in level.branches:
            level.allowed[guess // LINE_LANES] ^= <uint64_t>1 << guess % LINE_LANES
            self.chosen.push_back(guess)
            if left == 2:
                found = self.add_last(level, True)
            else:
                self.keep_open(level, guess, level + 1)
                level[1].allowed.assign(level.allowed.begin(), level.allowed.end())
                found = self.extend(level + 1, left - 1, -1)
            if found:
                return True
            self.chosen.pop_back()
        return False

    cdef int keep_open(self, const Level* level, uint32_t guess, Level* out) except -1 nogil:
        cdef size_t count = level.open.size(), kept = 0, i
        out.open.resize(count)
        for i in range(count):
            out.open[kept] = level.open[i]
            kept += not has_bit(<const uint64_t*>level.open[i], guess)
        out.open.resize(kept)
        return self.token.spend(50 + 3 * count)

    cdef int list_branches(self, Level* level) except -1 nogil:
        """The allowed guesses that separate one pair: of the first few, that which has fewest."""
        cdef const uint64_t* best = NULL
        cdef size_t fewest = 0, count, word, i
        cdef uint64_t lanes
        for i in range(min(level.open.size(), <size_t>COMPARED_PAIRS)):
            count = 0
            for word in range(self.hard.words):
                count += count_ones((<const uint64_t*>level.open[i])[word] & level.allowed[word])
            if not best or count < fewest:
                best, fewest = <const uint64_t*>level.open[i], count
        level.branches.clear()
        for word in range(self.hard.words):
            lanes = best[word] & level.allowed[word]
            while lanes:
                level.branches.push_back(word * LINE_LANES + lowest_one(lanes))
                lanes &= lanes - 1
        return self.token.spend(2 * COMPARED_PAIRS * self.hard.words)

    cdef int add_last(self, const Level* level, bint after_one) except -1 nogil:
        """`after_one` more guess than the level's open pairs have met."""
        cdef size_t words = self.hard.words, word, i
        cdef const uint64_t* mask
        self.live.assign(level.allowed.const_begin(), level.allowed.const_end())
        for i in range(level.open.size()):
            mask = <const uint64_t*>level.open[i]
            if not (after_one and has_bit(mask, self.chosen.back()) or self.keep_live(mask)):
                return self.token.spend(20 + i * (3 + words // 4))
        for word in range(words):
            while self.live[word]:
                self.chosen.push_back(word * LINE_LANES + lowest_one(self.live[word]))
                if not self.find_together(self.more):
                    return True
                self.chosen.pop_back()
                for i in range(self.more.size() // words):
                    self.keep_live(&self.more[i * words])
        return self.token.spend(20 + level.open.size() * words)

    cdef inline bint keep_live(self, const uint64_t* mask) noexcept nogil:
        """Tells whether any guess is left."""
        cdef uint64_t* live = self.live.data()
        cdef uint64_t some = 0
        cdef size_t words = self.hard.words, word
        for word in range(words):
            live[word] &= mask[word]
            some |= live[word]
        return some != 0

    cdef int learn(self, Level* level) except -1 nogil:
        cdef size_t i
        self.find_together(level.learned)
        for i in range(level.learned.size() // self.hard.words):
            level.open.push_back(<uintptr_t>&level.learned[i * self.hard.words])
        return not level.open.empty()

    cdef int find_together(self, vector[uint64_t]& masks) except -1 nogil:
        """Write those of some pairs that no chosen guess separates, and tell if there is one."""
        cdef size_t size = self.hard.size, row, other
        cdef uint32_t guess, a, b
        cdef uint64_t key
        cdef bint same
        self.keyed.clear()
        for row in range(size):
            key = 0
            for guess in self.chosen:
                key = mix(key + self.hard.reply(row, guess) + 1)
            self.keyed.push_back(pair[uint64_t, uint32_t](key, row))
        sort(self.keyed.begin(), self.keyed.end())
        masks.clear()
        for row in range(size):
            other, same = row + 1, False
            while not same and other < size and self.keyed[other].first == self.keyed[row].first:
                a, b = self.keyed[row].second, self.keyed[other].second
                other, same = other + 1, True
                for guess in self.chosen:
                    same &= self.hard.reply(a, guess) == self.hard.reply(b, guess)
            if same and masks.size() < COMPARED_PAIRS * self.hard.words:
                self.hard.add_mask(Rows(a, b), masks)
        self.token.spend(size * (40 + 3 * self.chosen.size()))
        return not masks.empty()
