"""How much of a bound to ask of each part of a guess. This orders the work, and never prunes it.

The parts' gaps add up to more than the sum lacks, and the rest is slack. A proof's work falls by a
factor e for each size / 30 of slack that it gets, so the slack goes where the next unit of a bound
has the highest price, until all prices are equal. A part whose first unit costs more is not asked.
"""

from libc.math cimport ceil, log, sqrt
from libcpp.vector cimport vector

cdef double EASE = 1 / 30.0


def share(parts, int64_t lacking, int top):
    """For the first of these (size, gap). `top` is the greatest score."""
    cdef vector[Prospect] prospects
    for size, gap in parts:
        prospects.push_back(Prospect(size, gap, 0))
    return share_of_first(prospects.data(), prospects.size(), lacking, top) if parts else 0


cdef int64_t share_of_first(Prospect* parts, size_t count, int64_t lacking, int top) noexcept nogil:
    """All that is lacking if it gets no slack, or if no later part has a gap."""
    cdef double slack = -lacking, low = -20, high = 100, level, given
    cdef size_t i, later = 0
    for i in range(count):
        slack += parts[i].gap
        later += i > 0 and parts[i].gap > 0
    if slack <= 0 or not later or parts[0].gap <= 0:
        return lacking
    for i in range(count):
        if parts[i].gap > 0:
            parts[i].price = log(work(parts[i].size, top) / min(EASE * parts[i].size, parts[i].gap))
    while high - low > 0.02:
        level, given = (low + high) / 2, 0
        for i in range(count):
            given += slack_at(&parts[i], level)
        low, high = (level, high) if given > slack else (low, level)
    given = slack_at(parts, high)
    return min(lacking, <int64_t>ceil(parts[0].gap - given)) if given else lacking


cdef inline double slack_at(const Prospect* part, double level) noexcept nogil:
    """What brings the log of its price down to the level."""
    return max(0.0, min(part.gap, EASE * part.size * (part.price - level)))


cdef inline double work(double size, int top) noexcept nogil:
    """Of a proof with no slack, as measured. It grows slowly while three guesses find most."""
    cdef double least = 1.5 * top, knee = 0.7 * top * top, past = size / knee
    return least * sqrt(least) + size * sqrt(size) + knee * sqrt(knee) * (
        past * past * past * past * past)
