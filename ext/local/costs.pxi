# What a part is likely to cost, in the kernel's whole numbers. The win is free.

cdef enum:
    SAMPLE = 4096        # Larger sets are rated on a sample, of this many at least...
    MOST_SAMPLED = 32768  # ...and at most.
    WIDE_UNIT = 64       # Of a guess, in the tables for a sample of MAX_PAGED or more.
    FINE_FROM = 16       # On fewer candidates, a byte is fine enough.


cdef double part_loss(double size) noexcept nogil:
    """The guesses that a part is likely to take, beyond one for each of its candidates.

    The constants were fitted to the subtrees of boards from 5x15 to 7x7. Others near them give
    totals within 0.1%.
    """
    return size - 1 + 0.4 * size * log1p((size - 2) / 5) if size > 2 else max(0.0, size - 1)


def part_losses(const double[::1] sizes not None):
    losses = np.empty(sizes.shape[0])
    cdef double[::1] out = losses
    cdef Py_ssize_t i
    for i in range(sizes.shape[0]):
        out[i] = part_loss(sizes[i])
    return losses


@cython.final
cdef class Costs:
    """It never changes, so threads share it."""

    # [candidates][size of a part]
    cdef uint8_t high[MAX_PAGED][MAX_PAGED]
    cdef uint8_t low[MAX_PAGED][MAX_PAGED]
    cdef uint32_t unit[MAX_PAGED]
    cdef uint32_t wide[SAMPLE + 1]
    cdef uint32_t sampled[MOST_SAMPLED + 1]  # Of parts so large that only their entropy counts.

    def __init__(self):
        cdef double losses[MAX_PAGED]
        cdef int candidates, size, step, cost
        for size in range(MAX_PAGED):
            losses[size] = part_loss(size)
        for candidates in range(3, MAX_PAGED):
            # The loss is convex, so no parts cost more than the whole. That leaves room to round.
            step = 16 if candidates < FINE_FROM else 1
            self.unit[candidates] = step * <int>floor(3900 / losses[candidates] / step)
            for size in range(candidates + 1):
                cost = step * llround(self.unit[candidates] * losses[size] / step)
                self.high[candidates][size], self.low[candidates][size] = cost // 16, cost % 16
        for size in range(SAMPLE + 1):
            self.wide[size] = llround(WIDE_UNIT * part_loss(size))
        for size in range(1, MOST_SAMPLED + 1):
            self.sampled[size] = llround(32 * size * log(size))

    cdef inline void fit(self, Sample* sample, bint whole) noexcept nogil:
        cdef uint32_t size = sample.size
        if size < MAX_PAGED:
            sample.high, sample.miss = self.high[size], self.unit[size]
            sample.low = &self.low[size][0] if size >= FINE_FROM else NULL
        elif whole:
            sample.wide, sample.miss = self.wide, WIDE_UNIT
        else:
            sample.wide, sample.miss = self.sampled, 0
