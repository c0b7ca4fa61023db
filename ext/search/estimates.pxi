# What a set is likely to cost, and its proof to take. These order the work, and never prune it.

FITTED = {"FIRST_GUESS": FIRST_GUESS, "GROWTH": GROWTH, "EASE": EASE, "STEEP_FROM": STEEP_FROM}


cpdef float likely_total(uint32_t size, double split, double first_guess) noexcept nogil:
    """Each guess divides a set by the rule's typical `split`. A small set nearly meets 2n - 1."""
    cdef double n = size
    if not size:
        return 0
    return max(2 * n - 1 + (0.02 * (n - 1) * (n - 2) if size < 8 else 0),
               n * (first_guess + log(n) / log(split)))


cpdef double capped_total(double size, int cap, double growth) noexcept nogil:
    """The same, knowing the cap: each guess multiplies the candidates in reach by a share of it,
    and a set fills that room only by degrees."""
    cdef double total = 3 * size - cap, room = cap
    while room < 10 * size:
        room *= max(2.0, growth * cap)
        total += size - size / sqrt(1 + size * size / (room * room))
    return total


cpdef double likely_gap(double size, int cap, int64_t lower) noexcept nogil:
    """How far a set's bound can still rise. To expect a little more does the least harm."""
    return 1.1 * max(capped_total(size, cap, GROWTH) - lower, 0.005 * size)


cpdef double proof_work(double size, int top, double steep_from) noexcept nogil:
    """Of a proof with no slack, up to a factor. It grows slowly while three guesses find most of a
    set. Slack divides it by e for each EASE * size."""
    cdef double least = 1.5 * top, steep = steep_from * top * top, past = size / steep
    return least * sqrt(least) + size * sqrt(size) + steep * sqrt(steep) * (
        past * past * past * past * past)
