# What each named strategy charges for a partition.

cdef enum Strategy:
    KNUTH
    SORTED_MINIMAX
    EXPECTED_SIZE
    ENTROPY
    MOST_PARTS
    SIMPLE

STRATEGIES = {
    "knuth": <int>KNUTH,
    "sorted-minimax": <int>SORTED_MINIMAX,
    "expected-size": <int>EXPECTED_SIZE,
    "entropy": <int>ENTROPY,
    "most-parts": <int>MOST_PARTS,
    "simple": <int>SIMPLE,
}

# Entropy is summed in fixed point, where log n is the sum of the logs of n's prime factors, so
# equal products of n^n get equal sums. Up to IN_ORDER candidates, the sums are also in the order of
# the products (a test tries every partition). On more, sums too close to tell are settled with
# whole numbers.
cdef enum:
    IN_ORDER = 32
    TABULATED = 4096
    ONE_BIT = 1 << 30
    LOG_ERROR = 7  # A tabulated n has at most 12 prime factors, each rounded by at most a half.

cdef int64_t TABLE[TABULATED]


cdef void tabulate() noexcept:
    cdef int n, factor
    for n in range(2, TABULATED):
        factor = 2
        while n % factor and factor * factor < n:
            factor += 1
        if n % factor or factor == n:
            TABLE[n] = n * llround(log2(n) * ONE_BIT)
        else:
            TABLE[n] = TABLE[factor] * (n // factor) + TABLE[n // factor] * factor


tabulate()


cdef inline int64_t n_log_n(uint32_t n) noexcept nogil:
    return TABLE[n] if n < TABULATED else n * llround(log2(n) * ONE_BIT)


cdef int compare_products(const uint32_t* a, const uint32_t* b, int count) except -2 with gil:
    ours, theirs = [a[i] for i in range(count)], [b[i] for i in range(count)]
    left = math.prod([pow(n, n * (ours.count(n) - theirs.count(n)))
                      for n in set(ours) if ours.count(n) > theirs.count(n)])
    right = math.prod([pow(n, n * (theirs.count(n) - ours.count(n)))
                       for n in set(theirs) if theirs.count(n) > ours.count(n)])
    return (left > right) - (left < right)


@cython.final
cdef class Cost:
    """A named strategy's order on partitions, which are rows of part sizes.

    A cost is first taken roughly, as one number. Only close ones need `compare_exactly`.
    """

    cdef Strategy strategy
    cdef int replies

    def __init__(self, str name, int replies):
        if not 0 < replies <= MAX_REPLIES:
            raise ValueError("no such number of replies")
        self.strategy, self.replies = <Strategy><int>STRATEGIES[name], replies

    cdef int64_t rough(self, const uint32_t* sizes, size_t stride) noexcept nogil:
        cdef int64_t cost = 0
        cdef int reply
        if self.strategy == KNUTH or self.strategy == SORTED_MINIMAX:
            for reply in range(self.replies):
                cost = max(cost, <int64_t>sizes[reply * stride])
        elif self.strategy == EXPECTED_SIZE:  # Less the candidates, so that a lone secret is free.
            for reply in range(self.replies):
                cost += <int64_t>sizes[reply * stride] * (<int64_t>sizes[reply * stride] - 1)
        elif self.strategy == ENTROPY:
            for reply in range(self.replies):
                cost += n_log_n(sizes[reply * stride])
        elif self.strategy == MOST_PARTS:
            for reply in range(self.replies):
                cost += sizes[reply * stride] == 0
        return cost

    cdef int64_t margin(self, size_t candidates) noexcept nogil:
        """How far apart two rough costs can be and still not tell the order; -1 if all do."""
        if self.strategy == ENTROPY and candidates > IN_ORDER:
            return 2 * LOG_ERROR * candidates
        return 0 if self.strategy == SORTED_MINIMAX else -1

    cdef int compare_exactly(self, const uint32_t* a, size_t stride,
                             const uint32_t* b) except -2 nogil:
        """The sign of a's cost less b's, where their rough costs are within the margin."""
        cdef uint32_t x[MAX_REPLIES]
        cdef uint32_t y[MAX_REPLIES]
        cdef int i
        for i in range(self.replies):
            x[i], y[i] = a[i * stride], b[i]
        sort(x, x + self.replies)
        sort(y, y + self.replies)
        for i in reversed(range(self.replies)):
            if x[i] != y[i]:
                if self.strategy == ENTROPY:
                    return compare_products(x, y, self.replies)
                return 1 if x[i] > y[i] else -1
        return 0

    def rough_costs(self, const uint32_t[:, ::1] sizes not None, size_t candidates):
        """That of each row, and their margin."""
        if sizes.shape[1] != self.replies:
            raise ValueError("a row needs a size for each reply")
        costs = np.empty(sizes.shape[0], np.int64)
        cdef int64_t[::1] out = costs
        cdef Py_ssize_t row
        for row in range(sizes.shape[0]):
            out[row] = self.rough(&sizes[row, 0], 1)
        return costs, self.margin(candidates)

    def compare(self, const uint32_t[::1] a not None, const uint32_t[::1] b not None,
                size_t candidates):
        """The sign of one row's cost less another's."""
        if a.shape[0] != self.replies or b.shape[0] != self.replies:
            raise ValueError("a row needs a size for each reply")
        cdef int64_t over = self.rough(&a[0], 1) - self.rough(&b[0], 1)
        if abs(over) <= self.margin(candidates):
            return self.compare_exactly(&a[0], 1, &b[0])
        return (over > 0) - (over < 0)
