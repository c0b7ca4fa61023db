# Writing the log. A fact is in it before the memo has what it proves, so any later task that leans
# on the memo hands back a log that holds the reason.

cdef enum:
    NOBODY = 0xFFFFFFFF  # The witness of a fact that names only guesses.
    NOTED_SUBSETS = 1024


cdef inline uint64_t hash_after(uint64_t before, uint32_t guess) noexcept nogil:
    return mix(before + guess + 1) | 1


cdef inline size_t words_for(size_t values) noexcept nogil:
    return (values + 3) // 4


cdef inline size_t member_words(const Fact* fact) noexcept nogil:
    return words_for(2 * <size_t>fact.size * (fact.flags & HAS_MEMBERS))


cdef inline int rows_of(NativeListing board):
    """Of a renaming."""
    return board.codes.pegs if board.relabellings.per_peg else 1


@cython.final
cdef class ProofLog:
    """The facts of one process, which its threads share."""

    cdef vector[uint64_t] words
    cdef size_t dropped
    cdef cython.pythread_type_lock lock

    cdef int append(self, const vector[uint64_t]& words) except -1 nogil:
        with self.lock:
            self.words.insert(self.words.end(), words.const_begin(), words.const_end())
        return 0

    def since(self, size_t received):
        """Forget so many bytes from the very start. Returns where the rest begin, and those."""
        cdef vector[uint64_t] rest
        cdef size_t start
        with nogil, self.lock:
            start = min(max(received // 8, self.dropped), self.dropped + self.words.size())
            self.words.erase(self.words.begin(), self.words.begin() + (start - self.dropped))
            self.dropped = start
            rest.assign(self.words.begin(), self.words.end())
        return 8 * start, (<const char*>rest.data())[:8 * rest.size()] if rest.size() else b""


cdef inline uint32_t witness_of(const uint32_t* candidates, size_t size) noexcept nogil:
    cdef uint32_t least = candidates[0]
    cdef size_t i
    for i in range(size):
        least = min(least, candidates[i])
    return least


cdef inline Subject subject_of(const Position* p, int64_t floor) noexcept nogil:
    cdef Subject subject = Subject(p.candidates, p.size, p.lower, floor, NULL, not p.demands)
    if p.keyed:
        subject.key = &p.key
    return subject


@cython.final
cdef class Logger(Observer):
    """For one thread. A `level` counts the guesses after the position that it was placed at.

    It is paused while a tree is built, as it is not told the way to each set. The memo then gets
    nothing, since it may hold only what the log has.
    """

    cdef ProofLog log
    cdef CanonicalForm canonical  # None unless the keys are of relabelled sets.
    cdef Symmetry symmetry        # None where the game has none.
    cdef int pegs, symbols, rows
    cdef public bint paused
    # The goal, and then the guesses to the position in hand; and the hash of those before each.
    cdef vector[uint32_t] guesses
    cdef vector[uint64_t] hashes
    cdef size_t base, named  # How many lead to the task's position; and how many the log has.
    cdef vector[uint64_t] words
    cdef vector[uint16_t] relabellings
    cdef uint64_t noted[NOTED_SUBSETS]  # Hashes of some of its last facts of MISSES.

    def __init__(self, ProofLog log not None, NativeListing board):
        self.log, self.paused = log, True
        if board is not None and board.relabellings.any:
            self.pegs, self.symbols = board.codes.pegs, board.codes.symbols
            self.rows = rows_of(board)
            self.symmetry = Symmetry(board, StopToken())  # No quota may cut a fact short.
            if not board.codes.rule.ignores_order:
                self.canonical = CanonicalForm(board)

    def place(self, uint32_t goal, guesses):
        """At the position after these guesses from the root."""
        self.guesses.resize(1)
        self.hashes.resize(1)
        self.guesses[0], self.base, self.named = goal, 1, 0
        self.words.clear()
        for guess in guesses:
            self.play(0, guess)
            self.base += 1
        self.paused = False

    def step(self, uint32_t parent, uint32_t guess, int64_t sum, parts):
        """A guess on that position, whose parts are each (candidates, lower, floor)."""
        cdef const uint32_t[::1] candidates
        self.play(0, guess)
        for candidates, lower, floor in parts:
            self.part(1, parent, sum,
                      Subject(&candidates[0], len(candidates), lower, floor, NULL, False))
        self.flush()

    cdef int begins(self, Bounds bounds, const Position* p) except -1 nogil:
        return 0 if self.paused else self.position(NAMED, 0, subject_of(p, 0))

    cdef int plays(self, size_t level, uint32_t guess) except -1 nogil:
        return 0 if self.paused else self.play(level, guess)

    cdef int has_tried(self, Bounds bounds, Frame frame, const Position* p, uint32_t guess,
                       int64_t lower) except -1 nogil:
        cdef Position part
        cdef int64_t floor
        cdef size_t i
        for i in range(0 if self.paused else frame.count):
            if not frame.parts[i].keyed:  # Then counting gave its bound.
                continue
            part = frame.parts[i]
            part.peel = p.peel  # A checker finds the caps of parts, but not their peels.
            floor = bounds.of_candidates(&part)
            if part.lower > floor:
                self.play(frame.level, guess)
                self.part(frame.level + 1, witness_of(p.candidates, p.size), lower,
                          subject_of(&part, floor))
        return self.flush()

    cdef int rests_on(self, size_t level, const Position* p, const Position* subset,
                      int64_t lower) except -1 nogil:
        """A checker tries a subset on every guess, so one fact will do for all that it refutes."""
        if self.paused:
            return 0
        cdef uint32_t parent = witness_of(p.candidates, p.size)
        cdef uint64_t name = self.hashes[self.base + level] + parent + mix(subset.left)
        cdef size_t i
        for i in range(subset.size):
            name = mix(name + subset.candidates[i])
        if subset.demands or self.noted[name % NOTED_SUBSETS] != name + lower:
            self.add(MISSES, level + 2, parent, lower, subject_of(subset, 0))
            self.flush()
            self.noted[name % NOTED_SUBSETS] = 0 if subset.demands else name + lower
        return 0

    cdef int has_searched(self, Bounds bounds, size_t level, const Position* p) except -1 nogil:
        cdef Subject subject = subject_of(p, bounds.of_candidates(p))
        if not self.paused and subject.lower > subject.floor:
            self.position(PROVED, level, subject)
        return not self.paused

    cdef int play(self, size_t level, uint32_t guess) except -1 nogil:
        cdef size_t kept = self.base + level
        if self.guesses.size() > kept and self.guesses[kept] == guess:
            return 0
        self.guesses.resize(kept)
        self.hashes.resize(kept)
        self.hashes.push_back(hash_after(self.hashes.back(), self.guesses.back()))
        self.guesses.push_back(guess)
        self.named = min(self.named, kept)
        return 0

    cdef int position(self, Kind kind, size_t level, Subject subject) except -1 nogil:
        self.add(kind, level, NOBODY, 0, subject)
        return self.flush()

    cdef int part(self, size_t level, uint32_t parent, int64_t sum,
                  Subject subject) except -1 nogil:
        """Those of one guess come together, and then a `flush`. Counting needs no fact."""
        if subject.lower > subject.floor:
            self.add(PART if self.words.size() else STEP, level, parent, sum, subject)
        return 0

    cdef int flush(self) except -1 nogil:
        if self.words.size():
            self.log.append(self.words)
        self.words.clear()
        return 0

    cdef int add(self, Kind kind, size_t level, uint32_t parent, int64_t sum,
                 Subject subject) except -1 nogil:
        cdef size_t last = self.base + level - 1, i
        cdef Fact fact = Fact(Key(0, 0), 0, 0, NOBODY, 0, 0, 0, NOBODY, 0, NAMED, 0, 0)
        cdef Costs costs = Costs(
            min(subject.lower, INFINITE), min(subject.floor, INFINITE), min(sum, INFINITE))
        self.relabellings.clear()
        if self.canonical is not None and subject.key and subject.symmetric:
            self.canonical.choose_labels(subject.candidates, subject.size)
            self.add_relabelling(self.canonical.source, self.canonical.renaming.data())
        elif self.symmetry is not None:
            self.add_relabelling(self.symmetry.in_place.data(), self.symmetry.unchanged.data())
        if (kind == NAMED or kind == PROVED) and subject.symmetric and self.symmetry is not None:
            self.add_symmetries(subject)
        while self.named < last:
            fact.before, fact.guess = self.hashes[self.named], self.guesses[self.named]
            put_fact(self.words, &fact, costs, vector[uint16_t](), NULL)
            self.named += 1
        if subject.key:
            fact.key = subject.key[0]
        fact.before, fact.guess, fact.kind = self.hashes[last], self.guesses[last], kind
        fact.witness, fact.size = witness_of(subject.candidates, subject.size), subject.size
        fact.lower, fact.floor = min(subject.lower, UINT32_MAX), min(subject.floor, UINT32_MAX)
        fact.parent, fact.sum = parent, min(sum, UINT32_MAX)
        if self.symmetry is not None:
            fact.relabellings = self.relabellings.size() // (self.pegs + self.rows * self.symbols)
        for i in range(1, last + 1):
            if self.guesses[i] >= SUBSET:
                fact.flags |= HAS_MEMBERS
        if widened(fact.lower) != costs.lower or widened(fact.sum) != costs.sum:
            fact.flags |= WIDE
        return put_fact(self.words, &fact, costs, self.relabellings, subject.candidates)

    cdef int add_symmetries(self, Subject subject) except -1 nogil:
        """Those that the search finds: its maps, and a swap of each symbol with the first of its
        class. The checker itself knows that absent symbols are alike."""
        cdef int map, label, first, labels = self.symmetry.labels
        cdef uint16_t* renaming
        self.symmetry.find_swaps(subject.candidates, subject.size)
        self.symmetry.find_maps()
        for map in range(self.symmetry.maps):
            self.add_relabelling(&self.symmetry.sources[map * self.pegs],
                                 &self.symmetry.renamings[map * labels])
        for label in range(labels):
            first = self.symmetry.first[label]
            if first != label and (self.rows > 1 or self.symmetry.blanked[label] == label):
                self.add_relabelling(self.symmetry.in_place.data(), self.symmetry.unchanged.data())
                renaming = &self.relabellings[self.relabellings.size() - labels]
                renaming[label], renaming[first] = renaming[first], renaming[label]
        return 0

    cdef int add_relabelling(self, const int* source, const uint16_t* renaming) except -1 nogil:
        cdef int i
        for i in range(self.pegs):
            self.relabellings.push_back(source[i])
        for i in range(self.rows * self.symbols):
            self.relabellings.push_back(renaming[i])
        return 0


cdef int put_fact(vector[uint64_t]& out, const Fact* fact, Costs costs,
                  const vector[uint16_t]& relabellings, const uint32_t* members) except -1 nogil:
    cdef size_t start = out.size(), head = head_words(fact)
    cdef size_t tail = start + head + words_for(relabellings.size())
    out.resize(tail + member_words(fact))
    if fact.flags & WIDE:
        memcpy(&out[start + sizeof(Fact) // 8], &costs, sizeof(Costs))
    if fact.flags & HAS_MEMBERS:
        memcpy(&out[tail], members, 4 * fact.size)
    memcpy(&out[start], fact, sizeof(Fact))
    if relabellings.size():
        memcpy(&out[start + head], relabellings.const_data(), 2 * relabellings.size())
    return 0
