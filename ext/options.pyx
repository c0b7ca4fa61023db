"""The guesses that a search must try on one set: few, and the likeliest first."""

cimport cython
from libc.stdint cimport uint16_t
from libcpp.algorithm cimport remove, sort

from .bounds cimport INFINITE
from .kernels cimport BULLS_COWS, MAX_REPLIES, TOTAL, Key, Sieve, lines_for, scratch_vectors
from .keys cimport absorb, clear_keys, is_new, plus
from .listing cimport Listing

cdef size_t SYMMETRY_FROM = 400  # Guesses times candidates: less does not repay the look.
# In a narrow search, pools pick better guesses for small sets, but read every guess to do so.
cdef size_t POOLED_FOR_WIDTH = 20_000  # The most guesses for which that pays, at a width of 1.


@cython.final
cdef class Options:
    """One thread's means to list them."""

    def __init__(self, Listing listing not None, Pools pools not None, size_t width,
                 Watch watch not None):
        self.codes, self.bounds, self.loops = pools.codes, pools.bounds, pools.loops
        self.pools, self.width = pools, width
        self.scratch.resize(lines_for(scratch_vectors(self.codes.board) * pools.lanes // 8))
        if listing.freedom.any:
            self.symmetry = Symmetry(self.codes, listing.freedom, Watch())
        self.brief_from = <size_t>-1
        if width:
            pooled = self.codes.count <= POOLED_FOR_WIDTH * width
            self.brief_from = 2 * self.codes.replies if pooled else 0
            self.shortlister = Shortlister(
                listing, 2 * width + 2, self.bounds.scoring.candidates_only)
        if self.brief_from and Multisets.serves(listing) and not (
                self.bounds.scoring.candidates_only):
            self.multisets = Multisets(listing, self.bounds.step, watch)

    cdef void answer_to(self, Watch watch) noexcept:
        self.watch = watch
        if self.multisets is not None:
            self.multisets.watch = watch
        if self.symmetry is not None:
            self.symmetry.watch = watch
        if self.width:
            self.shortlister.answer_to(watch)

    cdef int load(self, Splitter* splitter, const Set* p) except -1 nogil:
        cdef size_t lanes = self.pools.lanes, blocks = (p.size - 1) // lanes + 1, block
        splitter.candidates, splitter.size = p.candidates, p.size
        splitter.words, splitter.stride = (p.size + 63) // 64, blocks * lanes // 64
        splitter.blocks.resize(lines_for(blocks * self.pools.block_size))
        splitter.parts.resize(self.codes.replies * splitter.stride)
        splitter.sizes.resize(self.codes.replies)
        for block in range(blocks):
            self.loops.fill_block(
                self.codes.board, <uint8_t*>splitter.blocks.data() + block * self.pools.block_size,
                p.candidates + block * lanes, min(lanes, p.size - block * lanes))
            self.watch.spend(10 * min(lanes, <size_t>p.size))
        return 0

    cdef int64_t list(self, const Set* p, int64_t bound, Py_ssize_t favourite, Pool* pool,
                      Splitter* splitter, vector[Option]& out) except -1 nogil:
        """List a guess for each way to split the set that may cost less than `bound`.

        The favourite, unless -1, comes first. Returns a bound on the cost of the guesses that were
        refuted on the way.
        """
        cdef bint brief = p.size >= self.brief_from
        cdef int64_t low = INFINITE
        cdef Option option
        cdef uint32_t guess
        if brief:
            self.shortlister.find(p.candidates, p.size, self.guesses)
        else:
            low = self.sieve(p, bound, pool)
        if favourite >= 0:
            self.guesses.erase(
                remove(self.guesses.begin(), self.guesses.end(), <uint32_t>favourite),
                self.guesses.end())
            self.guesses.insert(self.guesses.begin(), <uint32_t>favourite)
        out.clear()
        if self.guesses.empty():
            return low

        # Twins cost the same, since a relabelling maps each tree for one onto a tree for the other.
        cdef bint twins = self.symmetry is not None and not brief and (
            self.guesses.size() * p.size > SYMMETRY_FROM)
        if twins:
            self.symmetry.find_swaps(p.candidates, p.size)
            self.symmetry.find_maps()
            self.symmetry.drop_twins(self.guesses)

        # So do guesses with the same parts, since a cost depends on nothing else.
        # On a large set of a board, twins are nearly the only such.
        cdef bint by_parts = not twins or p.size <= 2 * <uint32_t>self.codes.replies or (
            self.codes.board.rule != BULLS_COWS)
        self.load(splitter, p)
        clear_keys(&self.seen, by_parts * self.guesses.size(), self.watch)
        for guess in self.guesses:
            option = self.rate(p, splitter, guess)
            option.hope = -1 if guess == favourite else option.hope
            if option.low >= bound and not brief:
                low = min(low, option.low)
            elif splits(splitter) and (
                    not by_parts or is_new(&self.seen, kind_of(self.codes, guess, splitter))):
                out.push_back(option)
            self.watch.spend(60 + p.size)
        sort(out.begin(), out.end())
        if self.width and out.size() > self.width + (favourite >= 0):
            out.resize(self.width + (favourite >= 0))
            return low if brief else bound  # A higher bound would let other guesses in.
        return low

    cdef int64_t sieve(self, const Set* p, int64_t bound, Pool* pool) except -1 nogil:
        """Find the guesses whose counting bound is below `bound`, and a bound for the others."""
        cdef uint64_t passed[8]  # The widest vector.
        cdef Sieve sieve
        cdef int64_t base = self.bounds.sieve(p, bound, &sieve), low = INFINITE, least
        cdef size_t block = 0, word, lane
        cdef int most
        self.guesses.clear()
        if self.multisets is not None:
            return self.multisets.sieve(p, sieve, base, self.guesses)
        while pool.cap[block]:
            most = min(p.cap, <int>p.size + self.bounds.step * (block < pool.candidate_blocks))
            least = self.bounds.after_score(p, min(pool.cap[block], most))
            if least >= bound:
                return min(low, least)
            least = self.loops.bound_block(
                self.codes.board, self.pools.block(pool, block), p.candidates, p.size, sieve,
                passed, <uint8_t*>self.scratch.data())
            if least >= 0:
                low = min(low, base + least)
            for word in range(self.pools.lanes // 64):
                while passed[word]:
                    lane = block * self.pools.lanes + 64 * word + lowest_one(passed[word])
                    if lane < pool.guesses.size():
                        self.guesses.push_back(pool.guesses[lane])
                    passed[word] &= passed[word] - 1
            self.watch.spend(50 + 20 * <size_t>p.size)
            block += 1
        return low

    cdef Option rate(self, const Set* p, Splitter* splitter, uint32_t guess) noexcept nogil:
        cdef const uint32_t* sizes = splitter.sizes.data()
        cdef float hope = 0
        cdef int reply
        self.split(splitter, guess)
        for reply in range(self.codes.replies - 1):
            hope += self.bounds.typical(sizes[reply])
        return Option(hope, guess, self.bounds.of_parts(p, sizes))


cdef inline Key kind_of(Codes codes, uint32_t guess, const Splitter* splitter) noexcept nogil:
    """128 bits that depend on the parts that do not win, and not on their replies.

    Of parts of one or two, which cost the same whatever they hold, only the number counts.
    Where only the total is told, candidates that are anagrams are of one kind too: to exchange
    two of them changes no reply.
    """
    if codes.board.rule == TOTAL and splitter.sizes[codes.replies - 1]:
        return codes.multiset_key(guess)
    cdef const uint32_t* sizes = splitter.sizes.data()
    cdef const uint64_t* members
    cdef uint16_t large[MAX_REPLIES]
    cdef uint64_t small = 0
    cdef size_t count = 0, reply, i, word
    for reply in range(splitter.sizes.size() - 1):
        large[count] = reply
        count += sizes[reply] > 2
        small += (sizes[reply] == 1) + (<uint64_t>(sizes[reply] == 2) << 32)
    cdef Key total = absorb(Key(0xD1342543DE82EF95ULL, 0x9E3779B97F4A7C15ULL), small), part
    for i in range(count):
        part = Key(0x9E3779B97F4A7C15ULL, 0x2545F4914F6CDD1DULL)
        members = splitter.parts.data() + large[i] * splitter.stride
        for word in range(splitter.words):
            part = absorb(part, members[word])
        total = plus(total, part)
    return total
