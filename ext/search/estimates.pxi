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


cdef enum:
    SIZE_CLASSES = 64  # Two for each doubling.
    CAP_CLASSES = 32   # The last is for all higher caps.


cdef struct Mean:
    float value, weight


cdef inline void add_to_mean(Mean* mean, float value, bint exact) noexcept nogil:
    """A lower bound counts only if it shows that the mean is too low."""
    if exact or mean.weight and value > mean.value:
        mean.weight = min(mean.weight + 1, <float>REMEMBERED)
        mean.value += (value - mean.value) / mean.weight


@cython.final
cdef class Estimator:
    """Corrects a back end's estimates by the totals that a search finds, for one thread. They were
    fitted to a few games, and are far too low wherever a guess tells little."""

    cdef Backend backend
    # How far they fell short, for each candidate.
    cdef Mean by_size[SIZE_CLASSES]
    cdef Mean by_cap[SIZE_CLASSES][CAP_CLASSES]

    def __init__(self, Backend backend not None):
        self.backend = backend

    cdef void learn(self, const Position* p) noexcept nogil:
        cdef int size = <int>(2 * log2(p.size)), cap = min(p.cap, CAP_CLASSES - 1)
        cdef float error = (p.lower - self.backend.capped_total(p)) / p.size
        if p.lower < INFINITE:
            add_to_mean(&self.by_size[size], error, p.exact)
            add_to_mean(&self.by_cap[size][cap], error, p.exact)

    cdef double gap(self, const Position* p) noexcept nogil:
        """How far its bound can still rise. To expect a little more does the least harm."""
        if self.backend.bounds.weights:
            return self.weighted_gap(p)
        cdef int size = <int>(2 * log2(p.size))
        cdef Mean error = self.by_cap[size][min(p.cap, CAP_CLASSES - 1)]
        while size >= 0 and not error.weight:
            error, size = self.by_size[size], size - 1
        cdef double total = self.backend.capped_total(p) + error.value * p.size
        return 1.2 * max(total - p.lower, 0.005 * p.size, 0.25)

    cdef double weighted_gap(self, const Position* p) noexcept nogil:
        """It grows with the square of the share of the weight that two guesses cannot find."""
        cdef double weight = p.weight + 1, late = max(0.0, p.lower / weight - 2) + 1.0 / p.size
        return weight * max(0.005, 0.4 * min(1.0, late * late))
