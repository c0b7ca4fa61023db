# The back end: a set's candidates as bit lanes, and its guesses from guess lists or from groups.


@cython.final
cdef class PackedBackend(Backend):
    cdef Codes codes
    cdef GuessLists lists
    cdef GroupBounds groups       # Unless None, it serves in place of the lists.
    cdef Shortlister shortlister  # With a beam, it picks the guesses of sets...
    cdef size_t shortlist_from    # ...of this many candidates or more.
    cdef vector[uint32_t] candidates
    cdef GuessList everything
    cdef GuessList given  # Those that a frame is asked to filter.

    def __init__(self, NativeListing listing not None, const uint32_t[::1] candidates not None,
                 Bounds bounds not None, size_t beam, StopToken token not None):
        cdef bint only = bounds.branching.candidates_only
        cdef uint32_t replies = listing.codes.replies, small = SMALL_FOR_CAPS * replies
        cdef Position p
        listing.codes.check(candidates)
        if not candidates.shape[0] or bounds.replies != listing.codes.replies:
            raise ValueError("no candidates, or the bounds of another game")
        self.board, self.codes, self.bounds, self.beam = listing, listing.codes, bounds, beam
        self.token, self.splitter = token, PackedSplitter(self.codes, token)
        self.has_prices = True
        self.lists, self.shortlist_from = GuessLists(self.codes, bounds, token), NO_SIZE
        self.thresholds = Thresholds(max(<uint32_t>RECALLED_FROM, small + 1), RECALLED_FROM, 0,
                                     NO_SIZE, small, SMALL_FOR_STEPS * replies, 0,
                                     SEARCH_SYMMETRY_FROM)
        if beam:  # Bounds pick better guesses for small sets than entropy, but read every guess.
            self.shortlist_from = small if self.codes.count <= BOUNDED_GUESSES * beam else 0
            self.shortlister = Shortlister(listing, 2 * beam + 2, only, token)
        if not self.shortlist_from:
            self.thresholds.capped = self.thresholds.capped_in_time = self.thresholds.stepped = 0
        elif not only and can_bound_groups(listing):  # That is quicker than to ask the memo.
            self.groups = GroupBounds(listing, bounds, token)
            self.thresholds.recalled_first = self.thresholds.recalled_second = NO_SIZE
        elif self.codes.rule.ignores_order:
            self.thresholds.symmetry_from = UNORDERED_SYMMETRY_FROM
        elif not (only or beam):
            self.thresholds.normal_guesses = NORMAL_GUESSES
            self.thresholds.symmetry_from = NORMAL_SYMMETRY_FROM
        self.candidates.assign(&candidates[0], &candidates[0] + candidates.shape[0])
        bounds.start(&p, self.candidates.size(), 0, bounds.top, bounds.peel)
        p.candidates = self.candidates.data()
        self.lists.open(&self.everything, &p, NULL)

    cdef Frame new_frame(self):
        return PackedFrame(self)

    cdef float likely_total(self, uint32_t size) noexcept nogil:
        return likely_total(size, self.codes.typical_split, FIRST_GUESS)


@cython.final
cdef class PackedFrame(Frame):
    cdef PackedBackend backend
    cdef Codes codes
    cdef GuessList* inherited
    cdef GuessList* guesses  # That, or its own.
    cdef GuessList own
    cdef const uint32_t* candidates  # Once they are in the blocks; else NULL.
    cdef vector[CacheLine] blocks

    # Under the last guess:
    cdef size_t words, stride
    cdef vector[uint64_t] members     # [reply][stride]: a bit for each candidate.
    cdef vector[uint32_t] part_sizes  # [reply]
    cdef vector[uint32_t] listed      # Room for the candidates of its parts...
    cdef uint32_t* unused             # ...which is free from here on.
    cdef size_t caps_room
    cdef vector[uint64_t] group_caps  # For each part, and last for the position of a top frame.

    def __init__(self, PackedBackend backend not None):
        self.backend, self.codes = backend, backend.codes
        self.part_sizes.resize(self.codes.replies)
        self.sizes, self.kinds = self.part_sizes.data(), self.codes.replies - 1
        self.caps_room = 0 if backend.groups is None else backend.groups.caps_room
        self.group_caps.resize(self.codes.replies * self.caps_room)

    cdef int open(self, Position* p, Frame above) except -1 nogil:
        if above is None:
            self.inherited = &self.backend.everything
            p.group_caps = self.group_caps.data() + self.kinds * self.caps_room
        else:
            self.inherited = (<PackedFrame>above).guesses
        self.guesses = self.inherited
        self.candidates = NULL
        return 0

    cdef void recover(self) noexcept nogil:
        self.guesses = self.inherited

    cdef int64_t gather(self, const Position* p, int64_t cutoff, bint at_once,
                        size_t beam) except -1 nogil:
        self.gathered.clear()
        self.shortlisted = beam and p.size >= self.backend.shortlist_from
        if self.shortlisted:
            self.backend.shortlister.find(p.candidates, p.size, self.gathered)
            return INFINITE
        if self.backend.groups is not None:
            return self.backend.groups.filter(p, cutoff, self.gathered)
        return self.backend.lists.filter(p, cutoff, self.inherited, self.gathered)

    cdef int64_t filter(self, const Position* p, int64_t cutoff) except -1 nogil:
        self.backend.lists.open_on(&self.backend.given, p, self.gathered)
        return self.backend.lists.filter(p, cutoff, &self.backend.given, self.gathered)

    cdef int prepare(self, const Position* p, size_t tried, size_t untried) except -1 nogil:
        """Take a guess list of its own, if the untried branches would gain from one."""
        if self.backend.groups is None and self.guesses != &self.own and (
                untried * p.size > LIST_FROM) and (
                tried or p.size > SMALL_FOR_LISTS * <size_t>self.codes.replies):
            self.backend.lists.open(&self.own, p, self.inherited)
            self.guesses = &self.own
        return 0

    cdef int load(self, const Position* p) except -1 nogil:
        cdef size_t lanes = self.codes.lanes, blocks = (p.size - 1) // lanes + 1, block
        self.words, self.stride = (p.size + 63) // 64, blocks * lanes // 64
        self.members.resize(self.codes.replies * self.stride)
        if self.listed.size() < p.size:
            self.listed.resize(p.size)
        for block in range(blocks):
            self.codes.fill_block(
                self.blocks, block, p.candidates + block * lanes, p.size - block * lanes)
            self.backend.token.spend(10 * min(lanes, <size_t>p.size))
        self.candidates = p.candidates
        return 0

    cdef inline int split(self, const Position* p, uint32_t guess) except -1 nogil:
        if not self.candidates:
            self.load(p)
        self.codes.loops.split(self.codes.array, self.codes.block(self.blocks, 0), p.size, guess,
                               self.members.data(), self.stride, self.part_sizes.data())
        return self.backend.token.spend(70 + p.size)

    cdef int split_gathered(self, const Position* p, size_t index) except -1 nogil:
        return self.split(p, self.gathered[index])

    cdef bint merges(self, const Position* p, bint symmetric) noexcept nogil:
        """On a large set, with replies in classes, symmetry has found nearly all such guesses."""
        return not (symmetric and self.codes.rule.in_classes) or (
            p.size <= SMALL_FOR_CAPS * <uint32_t>self.codes.replies)

    cdef Key partition_key(self, const Position* p, uint32_t guess) noexcept nogil:
        """128 bits that depend on the parts that do not win, and not on their replies.

        Of parts of one or two, which cost the same whatever they hold, only the number counts.
        Where the rule `ignores_order`, candidates that are anagrams share a key too: to exchange
        two of them changes no reply.
        """
        cdef const uint32_t* sizes = self.sizes
        if self.codes.rule.ignores_order and sizes[self.kinds]:
            return multiset_key(self.codes, guess)
        cdef const uint64_t* members
        cdef uint16_t large[MAX_REPLIES]
        cdef uint64_t small = 0
        cdef size_t count = 0, reply, i, word
        for reply in range(self.kinds):
            large[count] = reply
            count += sizes[reply] > 2
            small += (sizes[reply] == 1) + (<uint64_t>(sizes[reply] == 2) << 32)
        cdef Key key = absorb(Key(0xD1342543DE82EF95ULL, 0x9E3779B97F4A7C15ULL), small), part
        for i in range(count):
            part = Key(0x9E3779B97F4A7C15ULL, 0x2545F4914F6CDD1DULL)
            members = self.members.const_data() + large[i] * self.stride
            for word in range(self.words):
                part = absorb(part, members[word])
            key = plus(key, part)
        return key

    cdef int open_parts(self, const Position* p, uint32_t guess) except -1 nogil:
        """Most guesses lose before the candidates of all their parts are needed."""
        self.unused = self.listed.data()
        return 0

    cdef void list_part(self, Position* part) noexcept nogil:
        cdef const uint64_t* own = &self.members[part.part * self.stride]
        cdef uint32_t* out = self.unused
        cdef uint64_t members
        cdef size_t word
        part.candidates = out
        part.group_caps = self.group_caps.data() + part.part * self.caps_room
        for word in range(self.words):
            members = own[word]
            while members:
                out[0] = self.candidates[64 * word + lowest_one(members)]
                out += 1
                members &= members - 1
        self.unused = out

    cdef int64_t least_largest(self, const Position* p, uint32_t enough) except -1 nogil:
        """A candidate is likely to be enough. Then each guess that is tried beats the last. A
        board that has groups cuts its sets too evenly to repay the look."""
        if self.backend.groups is not None:
            return 0
        cdef Py_ssize_t guess = p.candidates[p.size // 2]
        cdef uint32_t least = p.size
        cdef size_t block = 0
        while guess >= 0:
            self.split(p, guess)
            least = largest_of(self.sizes, self.kinds)
            if least <= enough:
                break
            guess = self.backend.lists.next_within(p, least - 1, self.inherited, &block)
        return least

    cdef int tighten(self, Position* part) except -1 nogil:
        if self.backend.groups is not None:
            self.backend.groups.tighten(part)
        else:
            self.backend.lists.tighten(part, self.guesses)
        return True
