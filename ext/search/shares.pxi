# How much of a bound to ask of each part of a guess. This orders the work, and never prunes it.
#
# The parts' gaps add up to more than the sum lacks, and the rest is slack. A proof's work falls
# exponentially with its slack, so the slack goes where the next unit of a bound has the highest
# price, until all prices are equal. A part whose first unit costs more is not asked.

cdef struct Gap:
    double size   # Of a part.
    double gap    # How far its lower bound is thought to be from its cost.
    double price  # The log of the work for the last unit of that.


def share(parts, int64_t lacking, int top):
    """For the first of these (size, gap). `top` is the greatest branching."""
    cdef vector[Gap] gaps
    for size, gap in parts:
        gaps.push_back(Gap(size, gap, 0))
    return share_of_first(gaps.data(), gaps.size(), lacking, top) if parts else 0


cdef int64_t share_of_first(Gap* parts, size_t count, int64_t lacking, int top) noexcept nogil:
    """All that is lacking if it gets no slack, or if no later part has a gap."""
    cdef double slack = -lacking, cheap = -20, dear = 100, price, given
    cdef size_t i, later = 0
    for i in range(count):
        slack += parts[i].gap
        later += i > 0 and parts[i].gap > 0
    if slack <= 0 or not later or parts[0].gap <= 0:
        return lacking
    for i in range(count):
        if parts[i].gap > 0:
            parts[i].price = log(proof_work(parts[i].size, top, STEEP_FROM)
                                 / min(EASE * parts[i].size, parts[i].gap))
    while dear - cheap > 0.02:  # Bisect for the price that takes up all the slack.
        price, given = (cheap + dear) / 2, 0
        for i in range(count):
            given += slack_at(&parts[i], price)
        cheap, dear = (price, dear) if given > slack else (cheap, price)
    given = slack_at(parts, dear)
    return min(lacking, <int64_t>ceil(parts[0].gap - given)) if given else lacking


cdef int64_t share_by_gap(const Gap* parts, size_t count, int64_t lacking) noexcept nogil:
    """Where no prices are known, each part is asked in proportion to its gap."""
    cdef double total = 0
    cdef size_t i
    for i in range(count):
        total += parts[i].gap
    return lacking if lacking >= total else <int64_t>ceil(lacking * parts[0].gap / total)


cdef inline double slack_at(const Gap* part, double price) noexcept nogil:
    """What brings its price down to this one."""
    return max(0.0, min(part.gap, EASE * part.size * (part.price - price)))
