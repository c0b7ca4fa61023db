"""A set's best score and its options, found by bounding whole groups: most are never opened.

It serves in place of pools where groups are large. simd/multisets.h has the bounds.
"""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memset

from .bounds cimport INFINITE
from .kernels cimport (LEAST_GROUPED, MOST_GROUPED, MOST_OWN, STRIP_LANES, lines_for,
                       lowest_one, score_planes, scratch_vectors)
from .listing cimport Listing
from .strips cimport NO_GUESS

from .groups import Groups

cdef size_t FEW_GROUPS = 512  # To cap so many takes no longer than to cap a set's own.
cdef size_t CAPPED = 2  # A set's `next` once every group has its cap. From there it counts strips.


@cython.final
cdef class Multisets:
    """One thread's means to do so."""

    def __init__(self, Listing listing not None, bint bonus, Watch watch not None):
        self.codes, self.loops = listing.codes, listing.codes.loops
        self.strips = Strips(listing, watch)
        self.scoring, self.freedom = Scoring(bonus, False), listing.freedom
        self.planes, self.most = score_planes(self.codes.board), self.strips.lanes // STRIP_LANES
        self.foreign = self.codes.replies - self.codes.board.pegs
        self.most_own = MOST_OWN if self.strips.groups > FEW_GROUPS else 0
        self.room = (self.planes + 1) * self.strips.words
        self.block.resize(lines_for(self.strips.vectors * self.strips.lanes // 8))
        self.scratch.resize(lines_for(scratch_vectors(self.codes.board) * self.strips.lanes // 8))
        self.own.resize(self.most * self.strips.vectors)
        self.passed.resize(self.strips.words)
        self.spare.resize(self.strips.words)

    @staticmethod
    def serves(Listing listing not None):
        return isinstance(listing.layout, Groups) and (
            LEAST_GROUPED <= listing.codes.board.pegs <= MOST_GROUPED)

    cdef int look(self, Set* p) except -1 nogil:
        """Take a step toward the set's best score. Each costs more than the one before."""
        if not p.next and p.size <= self.most_own and p.cap > self.foreign:
            return self.cap_own_groups(p)
        return self.cap_groups(p) if p.next < CAPPED else self.score_block(p)

    cdef int cap_own_groups(self, Set* p) except -1 nogil:
        """A group that holds no candidate gets no reply with every symbol right, so it scores
        `foreign` at most. Only the candidates' own groups can score more, and they are few."""
        cdef int parts = self.loops.cap_own_groups(self.codes.board, p.candidates, p.size)
        p.cap, p.next = min(p.cap, max(self.foreign, parts + self.scoring.bonus)), CAPPED - 1
        return self.watch.spend(p.size)

    cdef int cap_groups(self, Set* p) except -1 nogil:
        if self.runs.size() < 2 * p.size + 2:
            self.runs.resize(2 * p.size + 2)
        p.tier = self.loops.cap_groups(
            self.codes.board, self.strips.block(0), self.strips.blocks, p.candidates, p.size,
            self.scoring.bonus, p.caps, self.runs.data())
        p.cap, p.next = min(p.cap, p.tier), CAPPED
        return self.watch.spend(self.strips.blocks * (40 + 2 * <size_t>p.size))

    cdef int score_block(self, Set* p) except -1 nogil:
        """The candidates come first, and then the groups by falling cap.

        No guess that is still to come scores more than the `tier`.
        """
        cdef size_t own = (p.size - 1) // STRIP_LANES + 1, at = p.next - CAPPED, lane
        cdef Strip* strip
        self.count = 0
        while at < own and self.count < self.most:
            strip, lane = &self.own[self.count * self.strips.vectors], at * STRIP_LANES
            self.strips.fill(strip, p.candidates + lane, min(<size_t>STRIP_LANES, p.size - lane))
            self.joined[self.count] = strip
            self.count, at = self.count + 1, at + 1
            if at == own:  # No group's cap is higher.
                p.tier = min(p.tier, <int>p.size, self.codes.replies - 1)
                self.find_spare(p, p.caps + self.planes * self.strips.words)
        if at >= own:
            at = self.seek(p, at - own)
            while at < self.strips.count and self.count < self.most:
                self.joined[self.count] = self.strips.strip(at)
                self.count, at = self.count + 1, at + 1
                if self.strips.group_of[at] != self.strips.group_of[at - 1]:
                    at = self.seek(p, at)
            at += own
        self.join()
        p.best = max(p.best, self.loops.best_score(
            self.codes.board, <uint8_t*>self.block.data(), p.candidates, p.size, self.scoring))
        p.cap, p.next = max(p.best, min(p.cap, p.tier)), at + CAPPED
        return self.watch.spend(200 + 12 * <size_t>p.size)

    cdef size_t seek(self, Set* p, size_t strip) noexcept nogil:
        """The next strip whose group's cap is the tier, which falls while one may beat the best."""
        cdef size_t words = self.strips.words, group = self.strips.group_of[strip], word, plane
        cdef uint64_t lanes, later
        while p.tier > max(p.best, 1):
            later = ~<uint64_t>0 << group % 64
            for word in range(group // 64, (self.strips.groups + 63) // 64):
                lanes, later = later & ~p.caps[self.planes * words + word], ~<uint64_t>0
                for plane in range(self.planes):
                    lanes &= p.caps[plane * words + word] ^ (<uint64_t>(p.tier >> plane & 1) - 1)
                if lanes:
                    return max(strip, <size_t>self.strips.first[64 * word + lowest_one(lanes)])
            p.tier, group, strip = p.tier - 1, 0, 0
        return self.strips.count

    cdef int64_t sieve(self, const Set* p, const Sieve& sieve, int64_t base,
                       vector[uint32_t]& out) except -1 nogil:
        """Add the guesses that pass. Returns `base` plus the least sum that is too high."""
        cdef size_t block, word, group, strip
        cdef int64_t low = INFINITE, least
        cdef uint64_t lanes
        for block in range(self.strips.blocks):
            least = self.loops.bound_groups(
                self.codes.board, self.strips.block(block), p.candidates, p.size, sieve,
                &self.passed[block * self.strips.lanes // 64], <uint8_t*>self.scratch.data())
            if least >= 0:
                low = min(low, base + least)
            self.watch.spend(200 + 10 * <size_t>p.size)
        self.find_spare(p, self.spare.data())
        self.count = 0
        for word in range(self.strips.words):
            lanes = self.passed[word] & ~self.spare[word]
            while lanes and 64 * word + lowest_one(lanes) < self.strips.groups:
                group, lanes = 64 * word + lowest_one(lanes), lanes & (lanes - 1)
                for strip in range(self.strips.first[group], self.strips.first[group + 1]):
                    self.joined[self.count] = self.strips.strip(strip)
                    self.numbers[self.count] = strip
                    self.count += 1
                    if self.count == self.most:
                        least = self.sieve_block(p, sieve, base, out)
                        low, self.count = min(low, least), 0
        least = self.sieve_block(p, sieve, base, out) if self.count else INFINITE
        return min(low, least)

    cdef int64_t sieve_block(self, const Set* p, const Sieve& sieve, int64_t base,
                             vector[uint32_t]& out) except -1 nogil:
        cdef uint64_t passed[MOST_STRIPS]
        cdef const uint32_t* guesses
        cdef uint32_t lanes
        cdef size_t i
        self.join()
        cdef int64_t least = self.loops.bound_block(
            self.codes.board, <uint8_t*>self.block.data(), p.candidates, p.size, sieve, passed,
            <uint8_t*>self.scratch.data())
        for i in range(self.count):
            lanes = <uint32_t>(passed[i // 2] >> i % 2 * STRIP_LANES)
            guesses = &self.strips.guesses[self.numbers[i] * STRIP_LANES]
            while lanes and guesses[lowest_one(lanes)] != NO_GUESS:
                out.push_back(guesses[lowest_one(lanes)])
                lanes &= lanes - 1
        self.watch.spend(100 + 20 * <size_t>p.size)
        return INFINITE if least < 0 else base + least

    cdef void join(self) noexcept nogil:
        cdef size_t i
        for i in range(self.count, self.most):
            self.joined[i] = self.strips.strip(self.strips.count)
        self.loops.join_strips(self.codes.board, self.joined, <Strip*>self.block.data())

    cdef void find_spare(self, const Set* p, uint64_t* spare) noexcept nogil:
        """Mark the groups that use a symbol of no candidate where an earlier such would do."""
        cdef size_t words = self.strips.words, pegs = self.codes.board.pegs, i, peg
        cdef uint32_t present = 1 << self.freedom.zero if self.freedom.zero >= 0 else 0
        cdef uint64_t taken = 0 if self.freedom.repeats else ~<uint64_t>0
        cdef const uint64_t* earlier = NULL
        cdef const uint64_t* having
        cdef int symbol
        for i in range(p.size):
            row = self.codes.row(p.candidates[i])
            for peg in range(pegs):
                present |= 1 << row[peg]
        memset(spare, 0, words * sizeof(uint64_t))
        for symbol in range(self.codes.board.symbols):
            if not present >> symbol & 1:
                having = &self.strips.having[symbol * words]
                for i in range(words if earlier else 0):
                    spare[i] |= having[i] & ~(taken & earlier[i])
                earlier = having
