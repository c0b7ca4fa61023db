# The lower convex envelope of a table of costs.

cdef double ENVELOPE_ROUNDING = ldexp(1, -34)  # Room for corners that rounding has misjudged.


@cython.final
cdef class Envelope:
    """The greatest convex function that is below the costs of a range of sizes.

    Parts of those sizes cost no less than as many equal ones would on it, by Jensen's inequality.
    """

    def __init__(self, SizeCosts costs not None):
        self.costs = costs

    cdef int start(self, uint32_t size) except -1 nogil:
        self.corners.assign(1, size)
        self.gain = max(0.0, -self.costs.floats[size] / max(1u, size))
        return 0

    cdef int extend(self, uint32_t last) except -1 nogil:
        cdef const double* cost = self.costs.floats.data()
        cdef uint32_t a, b, c
        for c in range(self.corners.back() + 1, last + 1):
            while self.corners.size() > 1:
                a, b = self.corners[self.corners.size() - 2], self.corners.back()
                if (cost[b] - cost[a]) * (c - b) < (cost[c] - cost[b]) * (b - a):
                    break
                self.corners.pop_back()
            self.corners.push_back(c)
            if self.gain * c < -cost[c]:
                self.gain = -cost[c] / c
        return 0

    cdef size_t edge(self, size_t size, size_t parts, size_t near) noexcept nogil:
        """The corner that ends the edge under size / parts. It is sought from `near` on."""
        cdef size_t last = self.corners.size() - 1, end = min(max(near, <size_t>1), last)
        while end > 1 and self.corners[end - 1] * parts > size:
            end -= 1
        while end < last and self.corners[end] * parts <= size:
            end += 1
        return end

    cdef double least(self, size_t size, size_t parts, size_t* near) noexcept nogil:
        """A bound on so many parts of `size` in all."""
        near[0] = self.edge(size, parts, near[0])
        cdef int64_t a = self.corners[max(near[0], <size_t>1) - 1], b = self.corners[near[0]]
        cdef double total = parts * self.costs.floats[a]
        if a < b:
            total = ((b * <double>parts - size) / (b - a) * self.costs.floats[a]
                     + (size - a * <double>parts) / (b - a) * self.costs.floats[b])
        return total - (fabs(total) + 2 * self.gain * size) * ENVELOPE_ROUNDING
