# What a set is likely to cost. These order the work, and never prune it.


cdef inline float likely_total(uint32_t size, double reach) noexcept nogil:
    """`reach` is about how many parts the best guess makes of a very large set."""
    cdef double n = size, parts = 1 + n * reach / pow(pow(n, 1.3) + pow(reach, 1.3), 1 / 1.3)
    if size < 3:
        return max(0, 2 * n - 1)
    return 3 * n - parts + likely_gap(n, parts, reach)


cdef inline double likely_gap(double size, double branching, double reach) noexcept nogil:
    """How far the cost of a set is above the bound that its best branching gives."""
    cdef double crowded = max(0.0, size - branching) + 1
    return 0.36 * crowded * crowded / size * max(1.0, log(size) / log(reach + 2) - 0.4)
