# The best guess of two parts. Where a cost favours few parts, most small sets need no other.


@cython.final
cdef class TwoParts:
    cdef Codes codes
    cdef SumIncumbent incumbent
    cdef vector[CacheLine] blocks  # In code order, filled as they are needed.
    cdef size_t filled
    cdef vector[uint32_t] sizes

    def __init__(self, Codes codes not None, SumIncumbent incumbent not None):
        self.codes, self.incumbent = codes, incumbent
        self.sizes.resize(codes.replies)

    cdef bint settle(self, const uint32_t* candidates, size_t size,
                     StopToken token) except -1 nogil:
        """After the candidates, offer those guesses. Tell whether that leaves none to offer."""
        cdef int lanes[MAX_HALVED]  # [smaller part]: -1 until found; past the block once offered.
        cdef size_t blocks = (self.codes.count - 1) // self.codes.lanes + 1, block, smaller
        cdef uint32_t floor, ceiling
        if (size > MAX_HALVED or not self.codes.rule.tells_bulls or self.codes.replies < 3
                or blocks * self.codes.block_size > TWO_PART_BYTES
                or not self.incumbent.bounds.favours_two_parts()):
            return False
        for smaller in range(size // 2 + 1):
            lanes[smaller] = -1
        for block in range(blocks):
            if block == self.filled:
                self.codes.fill_in_order(self.blocks, block)
                self.filled += 1
                token.spend(10 * self.codes.lanes)
            self.codes.loops.find_two_parts(
                self.codes.array, self.codes.block(self.blocks, block), candidates, size, lanes)
            token.spend(10 * size)
            for smaller in range(1, size // 2 + 1):
                if 0 <= lanes[smaller] < <int>self.codes.lanes:
                    # If it is a candidate, it has been offered as one, and this changes nothing.
                    self.sizes[0], self.sizes[1] = smaller, size - smaller
                    self.incumbent.offer(
                        block * self.codes.lanes + lanes[smaller], self.sizes.data(), 1)
                    lanes[smaller] = self.codes.lanes
            if self.incumbent.even:
                break
        # An earlier guess of more parts could still tie.
        self.incumbent.bounds.bound_parts(self.incumbent.to_tie, &floor, &ceiling)
        return ceiling <= 2
