# The filter for guesses in groups. The sizes of a group's classes bound the cost of all its
# guesses, so most groups are never opened.


cdef class GroupFilter(Filter):
    cdef Groups groups
    cdef ByteLanes everything, some
    cdef CandidateBits bits
    cdef vector[uint8_t] at
    cdef vector[uint64_t] has, members
    cdef vector[uint32_t] bytes
    cdef vector[uint64_t] redundant  # The groups whose guesses all have earlier equivalents.

    def __init__(self, NativeListing listing not None, Incumbent incumbent not None,
                 StopToken token not None):
        Filter.__init__(self, listing, incumbent, token)
        self.groups, self.everything, self.some = listing.groups, listing.groups.lanes, ByteLanes()
        self.sizes.resize(self.codes.replies * self.width)
        self.redundant.resize(self.groups.words)
        self.uses_swaps = True
        cdef double guesses = self.codes.count
        self.symmetry_from = <size_t>max(<double>GROUP_SYMMETRY_FROM, min(
            guesses / <int>GROUP_SYMMETRY_SHARE, <int>GROUP_SYMMETRY_RISE * sqrt(guesses)))

    cdef int load(self, const uint32_t* candidates, size_t size) except -1 nogil:
        cdef size_t pegs = self.codes.pegs, words = (size + 63) // 64, i
        if self.members.size() < (pegs + 1) * words:
            fill_zeros(&self.at, 8 * words * pegs * TABLE_SYMBOLS, self.token)
            fill_zeros(&self.has, words * self.codes.array.slots, self.token)
            fill_zeros(&self.bytes, pegs * 8 * words, self.token)
            fill_zeros(&self.members, (pegs + 1) * words, self.token)
        self.bits.size, self.bits.words, self.bits.runs = size, words, 0
        self.bits.at, self.bits.has = self.at.data(), self.has.data()
        self.bits.members, self.bits.bytes = self.members.data(), self.bytes.data()
        for i in range(0, size, 1 << 16):
            self.codes.loops.fill_bits(
                self.codes.array, self.bits, candidates, i, min(size - i, <size_t>1 << 16))
            self.token.spend(10 * min(size - i, <size_t>1 << 16))
        return 0

    cdef int offer(self, const uint32_t* guesses, size_t count, bint possible) except -1 nogil:
        cdef size_t group
        self.some.guesses.assign(guesses, guesses + count)
        self.some.lay_out(self.codes, self.token)
        for group in range(self.some.groups.size()):
            self.filter_group(self.some, group, group, possible)
        return 0

    cdef int offer_every(self, Symmetry symmetry) except -1 nogil:
        cdef size_t start = 0, end = self.everything.groups.size(), group
        cdef Penalties by_class[MAX_PEGS + 1]  # For each class's size, while the incumbent is...
        cdef Py_ssize_t fitted_for = -2        # ...this one.
        cdef uint64_t live
        cdef int limit
        self.mark_redundant(symmetry)
        while start < end:
            limit = self.incumbent.limit(self.everything.groups[start].first, False)
            if limit < 0:
                break
            live = first_lanes(min(self.width, end - start)) & ~(
                self.redundant[start // 64] >> start % 64)
            if live and self.bits.runs:
                if fitted_for != self.incumbent.guess:
                    fitted_for = self.incumbent.guess
                    self.fit_classes(by_class)
                live &= self.codes.loops.filter_groups(
                    self.codes.array, self.bits, &self.groups.has[start], self.groups.stride,
                    by_class, limit)
            while live:
                group = start + lowest_one(live)
                live &= live - 1
                self.filter_group(
                    self.everything, group, start + lowest_one(live) if live else group, False)
            start += self.width
        return 0

    cdef int list_firsts(self, Symmetry symmetry, vector[uint32_t]& out) except -1 nogil:
        cdef const uint32_t* guesses = self.everything.guesses.data()
        cdef Group group
        cdef size_t i
        self.mark_redundant(symmetry)
        for i in range(self.everything.groups.size()):
            if not self.redundant[i // 64] >> i % 64 & 1:
                group = self.everything.groups[i]
                out.insert(out.end(), guesses + group.start, guesses + group.start + group.count)
                self.token.spend(group.count)
        return symmetry.keep_firsts(out)

    cdef void mark_redundant(self, Symmetry symmetry) noexcept nogil:
        """Of symbols that may swap, a first guess uses each only with the one before it."""
        cdef int only_with[TABLE_SYMBOLS]
        cdef int symbol
        for symbol in range(self.codes.symbols):
            only_with[symbol] = (
                ALWAYS if symmetry is None or symmetry.first[symbol] == symbol else NEVER)
        for symbol in range(0 if symmetry is None else self.codes.symbols):
            if symmetry.after[symbol] != symbol:
                only_with[symmetry.after[symbol]] = symbol
        self.groups.mark_redundant(only_with, self.redundant.data())

    cdef void fit_classes(self, Penalties* by_class) noexcept nogil:
        self.codes.loops.fit_penalties(self.codes.array, self.incumbent.penalties, by_class)

    cdef int classify(self, const uint16_t* slots, uint32_t first, bint possible) noexcept nogil:
        """The least penalty of a group's guesses from `first` on. No slots: the last group."""
        return self.codes.loops.classify(
            self.codes.array, self.bits, slots, self.incumbent.penalties)

    @cython.final
    cdef bint loses_evenly(self) noexcept nogil:
        """Do even equal parts of each class cost too much? Penalties miss that on large parts."""
        cdef uint32_t* size = self.sizes.data()
        cdef uint32_t pegs = self.codes.pegs, common, parts, part, share, larger
        for common in range(pegs + 1):
            parts = class_size(pegs, common)
            share = self.bits.member_count[common] // parts
            larger = self.bits.member_count[common] % parts
            for part in range(parts):
                size[part] = share + (part < larger)
            size += parts
        return (self.incumbent.cost.rough(self.sizes.data(), 1) - self.incumbent.rough
                > max(0, self.incumbent.margin))

    cdef int filter_group(self, ByteLanes lanes, size_t index, size_t after,
                          bint possible) except -1 nogil:
        """Offer those of a group that pass. The group `after` is likely to be next."""
        cdef Group group = lanes.groups[index]
        cdef size_t lane = group.start, end = lane + group.count
        cdef int limit = self.incumbent.limit(group.first, possible), least, passed
        cdef uint64_t live
        if limit < 0:
            return 0
        least = self.classify(&lanes.slots[index * self.codes.pegs], group.first, possible)
        self.token.spend(10 * self.bits.words)
        if least <= limit and self.incumbent.curve >= N_TIMES_N and self.loses_evenly():
            return 0
        while least <= limit:
            live = self.codes.loops.filter_group(
                self.codes.array, self.bits, &lanes.symbols[lane], lanes.stride,
                self.incumbent.penalties, limit - least, first_lanes(min(self.width, end - lane)),
                self.sizes.data())
            self.token.spend(30 + self.bits.size // 2)
            live = self.worth_offering(live, self.sizes.data(), lanes.guesses[lane], possible)
            while live:
                passed = lowest_one(live)
                self.offer_lane(lanes.guesses[lane + passed], &self.sizes[passed])
                live &= live - 1
            lane += self.width
            if lane >= end:
                break
            if self.incumbent.stale:
                self.incumbent.refresh()
                least = self.classify(NULL, lanes.guesses[lane], possible)
            limit = self.incumbent.limit(lanes.guesses[lane], possible)
        return 0
