# What the filters of the two layouts, groups and blocks, have in common.


cdef inline uint64_t first_lanes(size_t count) noexcept nogil:
    return ~<uint64_t>0 >> (64 - count)


cdef class Filter:
    """Runs many guesses against one set, and offers to the incumbent the few that may beat it."""

    cdef NativeListing listing
    cdef Codes codes
    cdef size_t width
    cdef Incumbent incumbent
    cdef StopToken token
    cdef vector[uint32_t] sizes, own_sizes  # Where the kernel leaves part sizes.
    cdef vector[uint64_t] own_scratch
    cdef bint uses_swaps       # Does `offer_every` gain from them?
    cdef size_t symmetry_from  # The set size from which it pays to seek each guess's equivalents.
    cdef size_t one_pass_from  # From this size on, ties are too rare to put candidates first.

    def __init__(self, NativeListing listing not None, Incumbent incumbent,
                 StopToken token not None):
        self.listing, self.codes, self.width = listing, listing.codes, listing.codes.width
        self.incumbent, self.token, self.one_pass_from = incumbent, token, NO_SIZE

    cdef int load(self, const uint32_t* candidates, size_t size) except -1 nogil:
        """Take the candidates, in the order of the listing's secrets, for the calls below."""
        raise NotImplementedError

    cdef int offer(self, const uint32_t* guesses, size_t count, bint possible) except -1 nogil:
        """Offer those of the guesses that pass. `possible`: any may be candidates."""
        raise NotImplementedError

    cdef int offer_every(self, Symmetry symmetry, bint possible) except -1 nogil:
        """The same for every guess. If it `uses_swaps`, `symmetry` is None or has found them."""
        raise NotImplementedError

    cdef int list_firsts(self, Symmetry symmetry, vector[uint32_t]& out) except -1 nogil:
        """Fill the empty `out` with the first of each class of equivalent guesses."""
        raise NotImplementedError

    cdef bint uses_maps(self, Symmetry symmetry) noexcept nogil:
        """Do the swaps that it has found leave so many guesses that it pays to seek its maps?"""
        return True

    cdef int skips_equivalents(self, Symmetry symmetry) except -1 nogil:
        """After `load`: will the offers pass over those of these symmetries, with no list?"""
        return False

    cdef int offer_own(self, const uint32_t* candidates, size_t size) except -1 nogil:
        """Offer the candidates of a small set. This needs no `load`."""
        cdef size_t replies = self.codes.replies, start = 0
        cdef uint32_t* sizes
        cdef uint64_t live
        if self.own_sizes.size() < (size + self.width) * replies:
            self.own_sizes.resize((size + self.width) * replies)
            self.own_scratch.resize(block_vectors(self.codes.array))
        self.codes.loops.count_own(
            self.codes.array, candidates, size, self.own_scratch.data(), self.own_sizes.data())
        self.token.spend(size * (size // 64 + 2) * replies // 2)
        while start < size:
            self.incumbent.refresh()
            sizes = &self.own_sizes[start * replies]
            live = self.worth_offering(first_lanes(min(self.width, size - start)), sizes, 0, True)
            while live:
                self.offer_lane(candidates[start + lowest_one(live)], sizes + lowest_one(live))
                live &= live - 1
            start += self.width
        return 0

    @cython.final
    cdef inline int offer_lane(self, uint32_t guess, const uint32_t* sizes) except -1 nogil:
        """A tie takes a sort. On long codes, enough of them would make a token miss its time."""
        self.incumbent.offer(guess, sizes, self.width)
        if self.token.deadline < INFINITY:
            self.token.spend(self.codes.replies * bit_length(self.codes.replies))
        return 0

    @cython.final
    cdef inline uint64_t worth_offering(self, uint64_t lanes, const uint32_t* sizes, uint32_t first,
                                        bint possible) noexcept nogil:
        """Of lanes within the penalties, those that pass the finer test. One is not worth it."""
        cdef int limit
        if self.incumbent.curve == NO_CURVE or not lanes & (lanes - 1):
            return lanes
        if self.incumbent.curve == WIDE:
            limit = self.incumbent.limit(first, possible)
            if limit < 0 or self.incumbent.guess < 0:
                return 0 if limit < 0 else lanes
            return self.codes.loops.within_penalties(
                sizes, lanes, self.codes.replies, self.incumbent.penalties, limit)
        return self.codes.loops.within_cost(
            sizes, lanes, self.codes.replies, self.incumbent.curve, self.incumbent.most)
