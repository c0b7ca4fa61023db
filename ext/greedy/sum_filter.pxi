# Groups, for a sum over the parts: the cheapest cut of a class need not be an equal one.

cdef enum:
    SOLVED = 48     # Up to this size, the cheapest cut of a class is found exactly.
    KEPT = 1 << 15  # Up to this size, a class is bounded by the envelope of the sizes that fit it.


@cython.final
cdef class ClassBounds:
    """The least that a class can cost, by its size and the most parts that it may be cut into."""

    cdef SumBounds bounds
    cdef Envelope envelope
    cdef size_t most_parts, known
    cdef vector[double] table  # [size][parts - 1], for the sizes below `known`.
    cdef size_t near[MAX_PEGS + 2]

    def __init__(self, SumBounds bounds not None, size_t most_parts):
        self.bounds, self.envelope, self.most_parts = bounds, Envelope(bounds.costs), most_parts
        self.envelope.start(0)
        self.table.resize(most_parts)
        self.known = 1

    cdef int reach(self, size_t last) except -1 nogil:
        """Be ready for classes up to this size."""
        cdef size_t size, parts
        last = min(last, <size_t>KEPT)
        self.table.resize(max(self.known, last + 1) * self.most_parts)
        for size in range(self.known, last + 1):
            self.envelope.extend(size)
            self.table[size * self.most_parts] = self.bounds.costs.floats[size]
            for parts in range(2, self.most_parts + 1):
                self.table[size * self.most_parts + parts - 1] = (
                    self.cheapest(size, parts) if size <= SOLVED
                    else self.envelope.least(size, parts, &self.near[parts]))
            self.known = size + 1
        return 0

    cdef double cheapest(self, size_t size, size_t parts) noexcept nogil:
        cdef const double* fewer = &self.table[parts - 2]
        cdef double least = INFINITY
        cdef size_t part
        for part in range(size // parts + 1):  # The smallest is no larger than the mean.
            least = min(least, self.bounds.costs.floats[part]
                        + fewer[(size - part) * self.most_parts])
        return least - sum_error(least, self.envelope.gain * size, 1)

    cdef inline double least(self, size_t size, size_t parts) noexcept nogil:
        if size < self.known:
            return self.table[size * self.most_parts + parts - 1]
        return self.bounds.envelope.least(size, parts, &self.near[parts])


@cython.final
cdef class SumFilter(GroupFilter):
    cdef SumIncumbent best
    cdef ClassBounds classes
    cdef uint8_t wide[MAX_PEGS + 1][WIDE_PENALTIES]

    def __init__(self, NativeListing listing not None, SumIncumbent incumbent not None,
                 StopToken token not None):
        GroupFilter.__init__(self, listing, incumbent, token)
        self.best, self.classes = incumbent, ClassBounds(incumbent.bounds, self.codes.pegs)
        self.symmetry_from //= 3  # Under most costs, more groups are opened.

    cdef int load(self, const uint32_t* candidates, size_t size) except -1 nogil:
        self.classes.reach(size)
        return GroupFilter.load(self, candidates, size)

    cdef void fit_classes(self, Penalties* by_class) noexcept nogil:
        cdef Scale scale = self.best.scale
        cdef size_t common, parts, size, row = self.classes.most_parts
        cdef const double* least
        for common in range(<size_t>self.codes.pegs + 1):
            parts = class_size(self.codes.pegs, common)
            least = &self.classes.table[parts - 1]
            by_class[common].wide = self.wide[common]
            by_class[common].pages = self.bits.size // 16 + 1
            for size in range(<size_t>self.bits.size + 1):
                self.wide[common][size] = penalty(scale, least[size * row], size, parts)

    cdef int classify(self, const uint16_t* slots, uint32_t first, bint possible) noexcept nogil:
        """Each class costs at least its cheapest cut, so a guess costs at least their sum."""
        cdef Penalties none
        cdef int pegs = self.codes.pegs, common, parts, penalties = 0
        cdef double least[MAX_PEGS + 1]
        cdef double total = 0
        memset(&none, 0, sizeof(none))
        none.offset = self.bits.size  # So the kernel only sorts.
        self.codes.loops.classify(self.codes.array, self.bits, slots, none)
        for common in range(pegs + 1):
            parts = class_size(pegs, common)
            least[common] = self.classes.least(self.bits.member_count[common], parts)
            total += least[common]
        if total > self.best.most_for(first, possible):
            return 255
        for common in range(pegs + 1 if self.bits.runs else 0):
            self.bits.least[common] = penalty(self.best.scale, least[common],
                                              self.bits.member_count[common],
                                              class_size(pegs, common))
            penalties += self.bits.least[common]
        return penalties
