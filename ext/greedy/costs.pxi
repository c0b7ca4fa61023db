# What each strategy charges for a partition.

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


cdef inline int64_t rough_cost(Cost cost, const uint32_t* sizes, size_t stride,
                               size_t count) noexcept nogil:
    cdef int64_t total = 0
    cdef size_t i
    if cost.strategy == KNUTH or cost.strategy == SORTED_MINIMAX:
        for i in range(count):
            total = max(total, <int64_t>sizes[i * stride])
    elif cost.strategy == EXPECTED_SIZE:  # Less the candidates, so that a lone secret is free.
        for i in range(count):
            total += <int64_t>sizes[i * stride] * (<int64_t>sizes[i * stride] - 1)
    elif cost.strategy == ENTROPY:
        for i in range(count):
            total += n_log_n(sizes[i * stride])
    elif cost.strategy == MOST_PARTS:  # The replies that no candidate gives.
        total = cost.replies
        for i in range(count):
            total -= sizes[i * stride] != 0
    elif cost.strategy == PART_COST:
        total = cost.bounds.costs.rough(sizes, stride, count)
    return total


cdef int check_rows(Cost cost, const uint32_t[:, :] sizes) except -1:
    if sizes.shape[1] != cost.replies:
        raise ValueError("a row needs a size for each reply")
    if cost.bounds is not None and np.max(sizes, initial=0) > cost.bounds.costs.largest:
        raise IndexError("no cost for so large a part")
    return 0


@cython.final
cdef class Cost:
    """A strategy's order on partitions, which are rows of part sizes. For one thread.

    A cost is first taken roughly, as one number. Only close ones need `compare_exactly`.
    """

    def __init__(self, strategy, int replies):
        """`strategy` is a name, or `SizeCosts`."""
        self.replies = replies
        if isinstance(strategy, SizeCosts):
            self.strategy, self.bounds = PART_COST, SumBounds(strategy, replies)
        else:
            self.strategy = <Strategy><int>STRATEGIES[strategy]

    cdef int64_t rough(self, const uint32_t* sizes, size_t stride) noexcept nogil:
        return rough_cost(self, sizes, stride, self.replies)

    cdef int64_t rough_of(self, const uint32_t* sizes, size_t count) noexcept nogil:
        """The same, of a list that may leave out empty parts."""
        return rough_cost(self, sizes, 1, count)

    cdef bint takes_first(self, size_t candidates) noexcept nogil:
        """Every guess that splits two candidates has the same parts, and the first may win."""
        return candidates <= 2 or self.strategy == SIMPLE

    cdef uint32_t too_few_parts(self, size_t candidates, int64_t rough,
                                size_t parts) noexcept nogil:
        """A guess with no more parts than this costs no less than one with so many `parts` and this
        rough cost. It rests on a cost that is least for equal parts, and falls as they get more."""
        cdef size_t low = 1, high = parts, middle, small, larger
        cdef uint32_t sizes[2]
        cdef int64_t even, margin = self.margin(candidates)
        if parts == candidates or self.strategy == MOST_PARTS:
            return parts
        while low < high:
            middle = (low + high + 1) // 2
            sizes[0], larger = candidates // middle, candidates % middle
            sizes[1], small = sizes[0] + 1, middle - larger
            if self.strategy == KNUTH or self.strategy == SORTED_MINIMAX:
                even = sizes[larger > 0]
            else:
                even = small * self.rough_of(sizes, 1) + larger * self.rough_of(sizes + 1, 1)
            low, high = (middle, high) if even > rough + margin else (low, middle - 1)
        return low

    cdef int64_t margin(self, size_t candidates) noexcept nogil:
        """How far apart two rough costs can be and still not tell the order; -1 if all do."""
        if self.strategy == ENTROPY and candidates > IN_ORDER:
            return 2 * LOG_ERROR * candidates
        return 0 if self.strategy == SORTED_MINIMAX else -1

    cdef int compare_exactly(self, const uint32_t* a, size_t stride,
                             const uint32_t* b) except -2 nogil:
        """The sign of a's cost less b's, where their rough costs are within the margin."""
        cdef int i
        self.ours.resize(self.replies)
        for i in range(self.replies):
            self.ours[i] = a[i * stride]
        self.theirs.assign(b, b + self.replies)
        return self.compare_lists()

    cdef int compare_parts(self, const uint32_t* a, size_t a_count, const uint32_t* b,
                           size_t b_count) except -2 nogil:
        """The same, of lists that may leave out empty parts."""
        self.ours.assign(a, a + a_count)
        self.theirs.assign(b, b + b_count)
        self.ours.resize(max(a_count, b_count))
        self.theirs.resize(max(a_count, b_count))
        return self.compare_lists()

    cdef int compare_lists(self) except -2 nogil:
        cdef size_t i
        sort(self.ours.begin(), self.ours.end())
        sort(self.theirs.begin(), self.theirs.end())
        for i in reversed(range(self.ours.size())):
            if self.ours[i] != self.theirs[i]:
                if self.strategy == ENTROPY:
                    return compare_products(self.ours.data(), self.theirs.data(), self.ours.size())
                return 1 if self.ours[i] > self.theirs[i] else -1
        return 0

    def rough_costs(self, const uint32_t[:, ::1] sizes not None, size_t candidates):
        """That of each row, and their margin."""
        check_rows(self, sizes)
        costs = np.empty(sizes.shape[0], np.int64)
        cdef int64_t[::1] out = costs
        cdef Py_ssize_t row
        for row in range(sizes.shape[0]):
            out[row] = self.rough(&sizes[row, 0], 1)
        return costs, self.margin(candidates)

    def compare(self, const uint32_t[::1] a not None, const uint32_t[::1] b not None,
                size_t candidates):
        """The sign of one row's cost less another's."""
        check_rows(self, a[None])
        check_rows(self, b[None])
        cdef int64_t over = self.rough(&a[0], 1) - self.rough(&b[0], 1)
        if abs(over) <= self.margin(candidates):
            return self.compare_exactly(&a[0], 1, &b[0])
        return (over > 0) - (over < 0)
