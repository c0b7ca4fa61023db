# What a user's function charges for a part of each size, and the sum of that over a partition.

cdef enum:
    DROPPED = 12  # A sum of floats keeps 40 of its 52 bits, so that their rounding breaks no tie.
    LARGEST_POWER = 900  # Floats are scaled to below this power of two, so that no bound overflows.

cdef double ENDLESS = ldexp(1, 990)  # It stands for an infinite cost...
cdef double ENDLESS_SUM = ldexp(1, 980)  # ...and all sums from this on are one.


cdef inline int64_t bits_of(double number) noexcept nogil:
    cdef int64_t bits
    memcpy(&bits, &number, sizeof(bits))
    return bits


cdef inline double of_bits(int64_t bits) noexcept nogil:
    cdef double number
    memcpy(&number, &bits, sizeof(number))
    return number


cdef inline int64_t rounded(double total) noexcept nogil:
    """A whole number that never falls as `total` rises."""
    cdef int64_t size = bits_of(min(fabs(total), ENDLESS_SUM)) + (1 << DROPPED - 1) >> DROPPED
    return -size if total < 0 else size


@cython.final
cdef class SizeCosts:
    """The costs of the sizes from 1 on, as int64 or float64. It never changes, so threads share it.

    No sum of the whole numbers may reach 2^62, and no float may be NaN or minus infinity.
    """

    def __init__(self, costs not None):
        cdef const int64_t[::1] wholes
        cdef const double[::1] floats = costs.astype(np.float64, copy=False)
        cdef double peak = 0, scale = 1
        cdef int power = 0
        cdef size_t n
        self.largest = floats.shape[0]
        if costs.dtype == np.int64:
            wholes = costs
            self.wholes.resize(self.largest + 1)
            for n in range(self.largest):
                self.wholes[n + 1] = wholes[n]
        else:
            for n in range(self.largest):
                peak = max(peak, fabs(floats[n]) if floats[n] < INFINITY else 0)
            frexp(peak, &power)
            scale = ldexp(1, min(LARGEST_POWER - power, 1023))
        self.floats.resize(self.largest + 1)
        for n in range(self.largest):
            self.floats[n + 1] = min(floats[n] * scale, ENDLESS)

    cdef int64_t rough(self, const uint32_t* sizes, size_t stride, size_t count) noexcept nogil:
        """The sum, as a number that orders sums. Neither the order of the parts nor the empty ones
        make a difference, since floats are added in a fixed point that the largest sets."""
        cdef int64_t total = 0, largest = 0, power
        cdef size_t parts = 0, i
        if not self.wholes.empty():
            for i in range(count):
                total += self.wholes[sizes[i * stride]]
            return total
        for i in range(count):
            largest = max(largest, bits_of(fabs(self.floats[sizes[i * stride]])))
            parts += sizes[i * stride] != 0
        power = max(<int64_t>1, (largest >> 52) + bit_length(parts) - 62)
        cdef double scale = of_bits(2046 - power << 52)
        for i in range(count):
            total += <int64_t>(self.floats[sizes[i * stride]] * scale)
        return rounded(total * of_bits(power << 52))

    cdef double estimate(self, const uint32_t* sizes, size_t stride, size_t count) noexcept nogil:
        """The sum in plain floats, which is quicker."""
        cdef const double* costs = self.floats.data()
        cdef double odd = 0, even = costs[sizes[0]] if count % 2 else 0
        cdef size_t i
        for i in range(count % 2, count, 2):
            even += costs[sizes[i * stride]]
            odd += costs[sizes[(i + 1) * stride]]
        return even + odd

    cdef double largest_sum(self, int64_t rough) noexcept nogil:
        """That whose number is at most `rough`."""
        if not self.wholes.empty():
            return rough
        if rough >= rounded(ENDLESS_SUM):
            return INFINITY
        if rough < 0:
            return -of_bits((-rough << DROPPED) - (1 << DROPPED - 1))
        return of_bits((rough << DROPPED) + (1 << DROPPED - 1))
