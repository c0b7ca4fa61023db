"""Guesses in byte lanes, grouped by their multiset: for bulls and cows on up to 16 symbols.

The symbols in common depend on the multiset alone. So a group's classes are found once, and their
sizes bound the cost of all its guesses: most groups are never opened.
"""

cimport cython
from cython.operator cimport dereference
from libc.math cimport sqrt
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset
from libcpp.unordered_map cimport unordered_map
from libcpp.utility cimport pair
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .codes cimport Codes
from .costs cimport Best
from .kernels cimport (BULLS_COWS, LARGEST, MAX_PEGS, MAX_WIDTH, TABLE_SYMBOLS, Pile, Screen,
                       lowest_one)
from .sifter cimport Layout, Sifter, first_lanes, worth_offering
from .symmetry cimport Symmetry
from .watch cimport Watch


cdef struct Group:
    uint32_t start, count  # Its lanes, which are in code order.
    uint32_t first         # The guess in the first of them.


@cython.final
cdef class Lanes:
    """Some guesses, with neighbours of one multiset joined into groups."""

    cdef vector[uint32_t] guesses
    cdef vector[uint8_t] symbols  # [peg][stride]
    cdef size_t stride
    cdef vector[Group] groups
    cdef vector[uint16_t] slots   # [group][peg]

    cdef int lay_out(self, Codes codes, Watch watch) except -1 nogil:
        cdef size_t pegs = codes.board.pegs, count = self.guesses.size(), peg, lane
        cdef size_t stride = count + MAX_WIDTH
        fill_zeros(&self.symbols, pegs * stride, watch)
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
                    and codes.same_multiset(guesses[lane], guesses[lane - 1])):
                self.groups.push_back(Group(lane, 0, guesses[lane]))
                self.slots.insert(self.slots.end(), row + pegs, row + 2 * pegs)
                group = &self.groups[self.groups.size() - 1]
            group.count += 1
            watch.spend(20)
        return 0


@cython.final
cdef class Groups(Layout):
    """Every guess of a board, the groups in the order of their first guesses."""

    cdef Lanes lanes
    cdef vector[uint8_t] has      # [slot][stride]: which groups have it.
    cdef vector[uint64_t] having  # [symbol][words]: the same, in bits.
    cdef size_t stride, words

    def __init__(self, Codes codes not None, Watch watch not None):
        if not Groups.serves(codes):
            raise ValueError("these codes cannot be grouped")
        Layout.__init__(self, codes)
        self.lanes = Lanes()
        with nogil:
            sort_by_multiset(codes, self.lanes.guesses, watch)
            self.lanes.lay_out(codes, watch)
        self.stride = self.lanes.groups.size() + MAX_WIDTH
        self.words = (self.lanes.groups.size() + 63) // 64
        self.has.resize(codes.board.slots * self.stride)
        self.having.resize(codes.board.symbols * self.words)
        cdef size_t pegs = codes.board.pegs, i, peg
        for i in range(self.lanes.groups.size()):
            row = codes.row(self.lanes.groups[i].first)
            for peg in range(pegs):
                self.has[row[pegs + peg] * self.stride + i] = 1
                self.having[row[peg] * self.words + i // 64] |= <uint64_t>1 << i % 64

    @staticmethod
    def serves(Codes codes not None):
        return (codes.board.rule == BULLS_COWS and codes.board.symbols <= TABLE_SYMBOLS
                and pow(<object>codes.board.pegs + 1, codes.board.symbols) < 1 << 64)

    cdef Sifter sifter(self, Best best, Watch watch):
        return GroupSifter(self, best, watch)

    cdef int arrange(self, uint32_t* secrets, size_t size, Watch watch) except -1:
        """Secrets of one multiset fall in one class, so most bytes of a pile then serve one."""
        cdef vector[uint8_t] is_secret = vector[uint8_t](self.codes.count)
        cdef size_t i
        with nogil:
            for i in range(size):
                is_secret[secrets[i]] = True
            for i in range(self.codes.count):
                if is_secret[self.lanes.guesses[i]]:
                    secrets[0] = self.lanes.guesses[i]
                    secrets += 1
                watch.spend(3)
        return 0


cdef int sort_by_multiset(Codes codes, vector[uint32_t]& out, Watch watch) except -1 nogil:
    cdef uint64_t weight[TABLE_SYMBOLS]  # A multiset is a number with a digit for each count.
    cdef unordered_map[uint64_t, uint32_t] numbered  # From 1, in order of appearance.
    cdef vector[uint32_t] group_of, start
    cdef unordered_map[uint64_t, uint32_t].iterator entry
    cdef uint32_t number
    cdef uint64_t key
    cdef size_t i
    cdef int peg
    for peg in range(TABLE_SYMBOLS):
        weight[peg] = weight[peg - 1] * (codes.board.pegs + 1) if peg else 1
    group_of.reserve(codes.count)
    start.push_back(0)
    for i in range(codes.count):
        key = 0
        for peg in range(codes.board.pegs):
            key += weight[codes.row(i)[peg]]
        entry = numbered.find(key)
        if entry == numbered.end():
            entry = numbered.insert(pair[uint64_t, uint32_t](key, start.size())).first
            start.push_back(0)
        number = dereference(entry).second
        start[number] += 1
        group_of.push_back(number - 1)
        watch.spend(20)
    for i in range(1, start.size()):
        start[i] += start[i - 1]
    fill_zeros(&out, codes.count, watch)
    for i in range(codes.count):
        out[start[group_of[i]]] = i
        start[group_of[i]] += 1
        watch.spend(5)
    return 0


@cython.final
cdef class GroupSifter(Sifter):
    cdef Groups layout
    cdef Lanes everything, some
    cdef Pile pile
    cdef vector[uint8_t] at
    cdef vector[uint64_t] has, members
    cdef vector[uint32_t] bytes
    cdef vector[uint64_t] spare  # A bit for each group whose guesses all have earlier twins.

    def __init__(self, Groups layout not None, Best best not None, Watch watch not None):
        Sifter.__init__(self, layout, best, watch)
        self.layout, self.everything, self.some = layout, layout.lanes, Lanes()
        self.sizes.resize(self.codes.replies * self.width)
        self.spare.resize(layout.words)
        self.uses_swaps = True
        # Each guess is tested for a twin, though few would be opened. This fits 4x10 to 7x7.
        self.twins_from = <size_t>max(2000.0, 16 * sqrt(<double>self.codes.count))

    cdef int load(self, const uint32_t* candidates, size_t size) except -1 nogil:
        cdef size_t pegs = self.codes.board.pegs, words = (size + 63) // 64, i
        if self.members.size() < (pegs + 1) * words:
            fill_zeros(&self.at, 8 * words * pegs * TABLE_SYMBOLS, self.watch)
            fill_zeros(&self.has, words * self.codes.board.slots, self.watch)
            fill_zeros(&self.bytes, pegs * 8 * words, self.watch)
            fill_zeros(&self.members, (pegs + 1) * words, self.watch)
        self.pile.size, self.pile.words, self.pile.runs = size, words, 0
        self.pile.at, self.pile.has = self.at.data(), self.has.data()
        self.pile.members, self.pile.bytes = self.members.data(), self.bytes.data()
        for i in range(0, size, 1 << 16):
            self.loops.fill_pile(
                self.codes.board, self.pile, candidates, i, min(size - i, <size_t>1 << 16))
            self.watch.spend(10 * min(size - i, <size_t>1 << 16))
        return 0

    cdef int sift(self, const uint32_t* guesses, size_t count, bint possible) except -1 nogil:
        cdef size_t group
        self.some.guesses.assign(guesses, guesses + count)
        self.some.lay_out(self.codes, self.watch)
        for group in range(self.some.groups.size()):
            self.sift_group(self.some, group, possible)
        return 0

    cdef int sift_all(self, Symmetry symmetry) except -1 nogil:
        cdef size_t start = 0, end = self.everything.groups.size()
        cdef Screen screens[MAX_PEGS + 1]  # For each class's size, while the best guess is...
        cdef Py_ssize_t screens_for = -2   # ...this one.
        cdef uint64_t live
        cdef int limit
        self.find_spare(symmetry)
        while start < end:
            limit = self.best.limit(self.everything.groups[start].first, False)
            if limit < 0:
                break
            live = first_lanes(min(self.width, end - start)) & ~(
                self.spare[start // 64] >> start % 64)
            if live and self.pile.runs:
                if screens_for != self.best.guess:
                    screens_for = self.best.guess
                    self.loops.fit_screens(self.codes.board, self.best.screen, screens)
                live &= self.loops.sift_groups(self.codes.board, self.pile, &self.layout.has[start],
                                               self.layout.stride, screens, limit)
            while live:
                self.sift_group(self.everything, start + lowest_one(live), False)
                live &= live - 1
            start += self.width
        return 0

    cdef int list_firsts(self, Symmetry symmetry, vector[uint32_t]& out) except -1 nogil:
        cdef const uint32_t* guesses = self.everything.guesses.data()
        cdef Group group
        cdef size_t i
        self.find_spare(symmetry)
        for i in range(self.everything.groups.size()):
            if not self.spare[i // 64] >> i % 64 & 1:
                group = self.everything.groups[i]
                out.insert(out.end(), guesses + group.start, guesses + group.start + group.count)
                self.watch.spend(group.count)
        return symmetry.keep_firsts(out)

    cdef void find_spare(self, Symmetry symmetry) noexcept nogil:
        """A guess that uses a class's symbol but not the one before it has an earlier twin."""
        cdef const uint64_t* having = self.layout.having.data()
        cdef uint64_t* spare = self.spare.data()
        cdef size_t words = self.spare.size(), i
        cdef int before[TABLE_SYMBOLS]  # -1 where a first twin never uses the symbol.
        cdef int symbols = 0 if symmetry is None else self.codes.board.symbols, symbol
        memset(spare, 0, words * sizeof(uint64_t))
        for symbol in range(symbols):
            before[symbol] = -1
        for symbol in range(symbols):
            if symmetry.after[symbol] != symbol:
                before[symmetry.after[symbol]] = symbol
        for symbol in range(symbols):
            for i in range(words if symmetry.first[symbol] != symbol else 0):
                spare[i] |= having[symbol * words + i] & ~(
                    having[before[symbol] * words + i] if before[symbol] >= 0 else 0)

    cdef bint loses_evenly(self) noexcept nogil:
        """The floors' bound by the true cost, since a screen is blind to large parts of a sum."""
        cdef uint32_t* size = self.sizes.data()
        cdef uint32_t pegs = self.codes.board.pegs, common, parts, part, share, larger
        for common in range(pegs + 1):
            parts = min(common + 1, pegs)
            share = self.pile.class_size[common] // parts
            larger = self.pile.class_size[common] % parts
            for part in range(parts):
                size[part] = share + (part < larger)
            size += parts
        return (self.best.measure.of(self.sizes.data(), 1) - self.best.cost
                > max(0, self.best.tolerance))

    cdef inline int sift_group(self, Lanes lanes, size_t index, bint possible) except -1 nogil:
        cdef Group group = lanes.groups[index]
        cdef size_t lane = group.start, end = lane + group.count
        cdef int limit = self.best.limit(group.first, possible), floor, passed
        cdef uint64_t live
        if limit < 0:
            return 0
        floor = self.loops.classify(self.codes.board, self.pile,
                                    &lanes.slots[index * self.codes.board.pegs], self.best.screen)
        self.watch.spend(10 * self.pile.words)
        if floor <= limit and self.best.curve > LARGEST and self.loses_evenly():
            return 0
        while floor <= limit:
            live = self.loops.sift_group(
                self.codes.board, self.pile, &lanes.symbols[lane], lanes.stride, self.best.screen,
                limit - floor, first_lanes(min(self.width, end - lane)), self.sizes.data())
            self.watch.spend(30 + self.pile.size // 2)
            live = worth_offering(self, live, self.sizes.data())
            while live:
                passed = lowest_one(live)
                self.best.offer(lanes.guesses[lane + passed], &self.sizes[passed], self.width)
                live &= live - 1
            lane += self.width
            if lane >= end:
                break
            if self.best.stale:
                self.best.refresh()
                floor = self.loops.classify(self.codes.board, self.pile, NULL, self.best.screen)
            limit = self.best.limit(lanes.guesses[lane], possible)
        return 0
