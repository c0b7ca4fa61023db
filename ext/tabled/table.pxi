# A TABLE serves a set and all its subsets. It has a byte for each candidate and each guess worth
# playing, which names the candidate's part. The guesses come by falling branching, and as none
# branches more on a subset, a scan ends at the first block whose cap is too low to matter.

cdef struct Table:
    uint32_t size             # Of its set; a row for each.
    uint32_t cap              # The greatest branching, with a candidate's bonus.
    vector[uint32_t] guesses  # A guess's index here is its PLACE. Empty if no byte holds the cap.
    vector[uint32_t] caps     # [block]
    uint32_t replies          # If the bytes are replies, how many there are; else 0.
    vector[CacheLine] lines   # [block][row]
    vector[uint32_t] row_of   # [code], for the candidates.
    vector[uint32_t] place_of  # [code], for the guesses.
    # In hard mode: the places with each feature of a candidate, at having[feature_at[feature]].
    vector[int32_t] feature_at
    vector[uint64_t] having


cdef inline const CacheLine* block_of(const Table* table, size_t block) noexcept nogil:
    return table.lines.const_data() + block * table.size


cdef inline int values_in(const Table* table, size_t block) noexcept nogil:
    """Its bytes are below this."""
    return table.replies if table.replies else table.caps[block]


cdef inline bint has_guess(const Table* table, uint32_t guess) noexcept nogil:
    cdef size_t place = table.place_of[guess]
    return place < table.guesses.size() and table.guesses[place] == guess


cdef inline void find_rows(const Table* table, const Position* p, uint32_t* rows) noexcept nogil:
    cdef size_t i
    for i in range(p.size):
        rows[i] = table.row_of[p.candidates[i]]


cdef int mark_legal(const Table* table, const Position* p, bint candidates_only,
                    vector[uint64_t]& out) except -1 nogil:
    """A word for each block, with the guesses that may be played on a subset."""
    cdef size_t blocks = table.caps.size(), block, place, i
    cdef const uint64_t* having
    if candidates_only:
        out.assign(blocks, 0)
        for i in range(p.size):
            place = table.place_of[p.candidates[i]]
            out[place // LINE_LANES] |= <uint64_t>1 << place % LINE_LANES
        return 0
    out.assign(blocks, ~<uint64_t>0)
    cdef uint64_t* legal = out.data()
    legal[blocks - 1] = first_lanes(table.guesses.size() - (blocks - 1) * LINE_LANES)
    for i in range(<size_t>p.demands.count if p.demands else 0):
        having = &table.having[table.feature_at[p.demands.feature[i]]]
        for block in range(blocks):
            legal[block] &= having[block]
    return 0


cdef inline Key column_key(const uint8_t* column, size_t words) noexcept nogil:
    cdef Key key = Key(0x9E3779B97F4A7C15ULL, 0x2545F4914F6CDD1DULL)
    cdef size_t word
    for word in range(words):
        key = absorb(key, (<const uint64_t*>column)[word])
    return key


@cython.final
cdef class Tabulator:
    """Makes tables, on one thread."""

    cdef Pairs pairs
    cdef bint candidates_only
    cdef bint raw  # Write the replies, and do not number the parts.
    cdef StopToken token
    cdef Scorer scorer
    cdef TabledSplitter splitter
    cdef KeySet seen
    cdef vector[uint32_t] rows, guesses, starts
    cdef vector[uint64_t] legal
    cdef vector[uint8_t] present  # [symbol]: has a candidate it?

    # The guesses that are kept, as they come:
    cdef vector[uint32_t] kept, branching
    cdef vector[uint64_t] columns  # [kept][words]
    cdef size_t words

    def __init__(self, Pairs pairs not None, bint candidates_only, StopToken token not None):
        self.pairs, self.candidates_only, self.token = pairs, candidates_only, token
        self.scorer, self.splitter = Scorer(pairs), TabledSplitter(pairs)

    cdef int fill(self, Table* table, const Position* p, const Table* parent) except -1 nogil:
        """From the table of a superset, or with none, from the rule."""
        cdef size_t most = parent.guesses.size() if parent else self.pairs.count, i
        table.size, table.cap, self.words = p.size, 0, (p.size + 7) // 8
        table.guesses.clear()
        self.kept.clear()
        self.branching.clear()
        table.replies = self.pairs.replies if self.raw else 0
        if not self.raw and self.columns.size() < (most + 1) * self.words:
            fill_zeros(&self.columns, (most + 1) * self.words, self.token)
        clear_keys(&self.seen, 2 * most, self.token)
        self.present.assign(self.pairs.symbols, False)
        for i in range(p.size * self.pairs.pegs):
            self.present[self.pairs.row(p.candidates[i // self.pairs.pegs])[
                i % self.pairs.pegs]] = True
        if parent:
            self.draw(table, p, parent)
        else:
            self.score(table, p)
        if table.cap <= MAX_TABLED:
            self.arrange(table, p)
        return 0

    cdef int draw(self, Table* table, const Position* p, const Table* parent) except -1 nogil:
        cdef size_t i, block, place
        cdef uint64_t lanes
        self.rows.resize(p.size)
        find_rows(parent, p, self.rows.data())
        mark_legal(parent, p, self.candidates_only, self.legal)
        for i in range(p.size):
            place = parent.place_of[p.candidates[i]]
            self.legal[place // LINE_LANES] &= ~(<uint64_t>1 << place % LINE_LANES)
            self.add_lane(table, p.candidates[i], True, block_of(parent, place // LINE_LANES),
                          self.rows.data(), place % LINE_LANES)
        for block in range(parent.caps.size()):
            lanes = self.legal[block]
            while lanes:
                i, lanes = lowest_one(lanes), lanes & (lanes - 1)
                if self.has_new_letters(parent.guesses[block * LINE_LANES + i]):
                    self.add_lane(table, parent.guesses[block * LINE_LANES + i], False,
                                  block_of(parent, block), self.rows.data(), i)
        return 0

    cdef int score(self, Table* table, const Position* p) except -1 nogil:
        cdef size_t kept = 0
        cdef uint32_t guess
        self.scorer.take(p.candidates, p.size, self.token)
        self.add_scored(table, p.candidates, p.size, True)
        if self.candidates_only:
            return 0
        list_legal(self.pairs, p.demands, self.guesses)
        for guess in self.guesses:
            self.guesses[kept] = guess
            kept += not self.pairs.is_candidate(guess, p.candidates, p.size) and (
                self.has_new_letters(guess))
        return self.add_scored(table, self.guesses.data(), kept, False)

    cdef int add_scored(self, Table* table, const uint32_t* guesses, size_t count,
                        bint possible) except -1 nogil:
        cdef size_t i, row
        cdef uint8_t* column
        cdef CacheLine parts
        for i in range(count):
            if i % LINE_LANES == 0:
                self.scorer.score(guesses + i, count - i, self.token)
            if table.replies:
                if i % LINE_LANES == 0:
                    self.pairs.kernel.count_parts(
                        self.scorer.lines.data(), self.scorer.in_turn.data(), table.size,
                        table.replies, 0, 0, &parts)
                    self.token.spend(10 * table.size)
                self.keep(table, guesses[i], possible, parts.bytes[i % LINE_LANES])
                continue
            if self.pairs.planes == 1:
                self.add_lane(table, guesses[i], possible, self.scorer.lines.data(),
                              self.scorer.in_turn.data(), i % LINE_LANES)
                continue
            self.splitter.by_scorer(self.scorer, i % LINE_LANES)
            column = self.next_column()
            for row in range(table.size):
                column[row] = self.splitter.part_of[row]
            self.add(table, guesses[i], possible, self.splitter.count)
        return 0

    cdef inline bint has_new_letters(self, uint32_t guess) noexcept nogil:
        """Guesses that differ only in symbols that no candidate has get the same replies, and meet
        the same demands. It rests on a named rule."""
        cdef Key key = Key(1, 2)
        cdef uint64_t word = 0
        cdef const uint16_t* row = self.pairs.row(guess)
        cdef int peg
        self.token.credit -= 20
        if not self.pairs.pegs:
            return True
        for peg in range(self.pairs.pegs):
            word = word << 21 | self.present[row[peg]] * (row[peg] + 1)
            if peg % 3 == 2:
                key, word = absorb(key, word), 0
        return is_new(&self.seen, absorb(key, word))

    cdef inline uint8_t* next_column(self) noexcept nogil:
        cdef uint64_t* column = &self.columns[self.kept.size() * self.words]
        column[self.words - 1] = 0
        return <uint8_t*>column

    cdef inline int add_lane(self, Table* table, uint32_t guess, bint possible,
                             const CacheLine* lines, const uint32_t* rows,
                             size_t lane) except -1 nogil:
        cdef uint8_t* column = self.next_column()
        cdef const uint8_t* replies = <const uint8_t*>lines + lane
        cdef uint8_t numbers[256]  # A reply's part, from 1.
        cdef size_t size = table.size, i
        cdef uint32_t count = 0, reply, number
        memset(numbers, 0, sizeof(numbers))
        for i in range(size):
            reply = replies[<size_t>rows[i] * LINE_LANES]
            number = numbers[reply]
            count += number == 0
            numbers[reply] = number = number | (count & -<uint32_t>(number == 0))
            column[i] = number - 1
        return self.add(table, guess, possible, count)

    cdef inline int add(self, Table* table, uint32_t guess, bint possible,
                        uint32_t parts) except -1 nogil:
        """Of guesses with the same parts, one is enough: they split every subset alike. But in
        hard mode they may leave other guesses."""
        cdef const uint8_t* column = <uint8_t*>&self.columns[self.kept.size() * self.words]
        table.cap = max(table.cap, parts + possible)  # A column may have lost some high bits.
        if self.pairs.hard or is_new(&self.seen, column_key(column, self.words)) or possible:
            self.keep(table, guess, possible, parts)
        return self.token.spend(30 + 2 * <size_t>table.size)

    cdef inline int keep(self, Table* table, uint32_t guess, bint possible,
                         uint32_t parts) except -1 nogil:
        table.cap = max(table.cap, parts + possible)
        if possible or parts > 1:
            self.kept.push_back(guess)
            self.branching.push_back(parts + possible)
        return 0

    cdef int arrange(self, Table* table, const Position* p) except -1 nogil:
        """Sort the kept guesses into blocks. The candidates were the first."""
        cdef size_t count = self.kept.size(), blocks = blocks_for(count), i, row, place, end = 0
        cdef size_t size = p.size
        cdef const uint8_t* column
        cdef uint8_t* out
        self.starts.assign(table.cap + 1, 0)
        for i in range(count):
            self.starts[self.branching[i]] += 1
        for i in reversed(range(table.cap + 1)):
            self.starts[i], end = end, end + self.starts[i]
        table.caps.resize(blocks)
        table.place_of.resize(self.pairs.count)
        table.row_of.resize(self.pairs.count)
        self.guesses.resize(count)  # The index among the kept, by place.
        for i in range(count):
            place = self.starts[self.branching[i]]
            self.starts[self.branching[i]] += 1
            self.guesses[place], table.place_of[self.kept[i]] = i, place
            if i < size:
                table.row_of[p.candidates[i]] = i
        if table.lines.size() < blocks * size:
            fill_zeros(&table.lines, blocks * size, self.token)
        for place in range(count):
            i = self.guesses[place]
            if place % LINE_LANES == 0:
                table.caps[place // LINE_LANES] = self.branching[i]
            self.guesses[place] = self.kept[i]
            if table.replies:
                continue
            column = <uint8_t*>&self.columns[i * self.words]
            out = <uint8_t*>&table.lines[place // LINE_LANES * size] + place % LINE_LANES
            for row in range(size):
                out[row * LINE_LANES] = column[row]
            self.token.spend(10 + size)
        for i in range(blocks if table.replies else 0):
            self.scorer.score(&self.guesses[i * LINE_LANES], count - i * LINE_LANES, self.token)
            memcpy(&table.lines[i * size], self.scorer.lines.data(), size * LINE_LANES)
        if self.pairs.hard:
            self.index_features(table, p)
        table.guesses.swap(self.guesses)  # Only now is it whole, whatever stops the work.
        return 0

    cdef int index_features(self, Table* table, const Position* p) except -1 nogil:
        cdef size_t blocks = table.caps.size(), each = 2 * self.pairs.pegs, end = blocks, i, place
        cdef const uint32_t* features
        table.feature_at.assign(all_features(self.pairs), 0)  # The others share the first row.
        for place in range(p.size):
            features = features_of(self.pairs, p.candidates[place])
            for i in range(each):
                if not table.feature_at[features[i]]:
                    table.feature_at[features[i]], end = end, end + blocks
        table.having.assign(end, 0)
        for place in range(self.guesses.size()):
            features = features_of(self.pairs, self.guesses[place])
            for i in range(each):
                table.having[table.feature_at[features[i]] + place // LINE_LANES] |= (
                    <uint64_t>1 << place % LINE_LANES)
        return self.token.spend(2 * each * self.guesses.size())


@cython.final
cdef class RootTable:
    """The table of a search's first position. It never changes, so threads share it.

    Numbering the parts shows equal partitions, and makes the bytes small, which speeds each scan.
    But the `raw` replies are many times quicker to write, where they fit a byte.
    """

    cdef Table table
    cdef Pairs pairs
    cdef bint candidates_only

    def __init__(self, Pairs pairs not None, const uint32_t[::1] candidates not None,
                 tuple played not None, bint candidates_only, bint raw,
                 StopToken token not None):
        cdef Demands demands = TabledSplitter(pairs).demands_after(played, candidates)
        cdef Tabulator tabulator = Tabulator(pairs, candidates_only, token)
        cdef Position p
        p.candidates, p.size, p.demands = &candidates[0], candidates.shape[0], &demands
        self.pairs, self.candidates_only = pairs, candidates_only
        tabulator.raw = raw and pairs.planes == 1
        with nogil:
            tabulator.fill(&self.table, &p, NULL)
