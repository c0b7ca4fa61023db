# Counting, where candidates have weights. They come heaviest first.
#
# A tree's weighted cost is a sum of unweighted ones: of its k heaviest candidates, times the amount
# by which the k-th outweighs the next. So a bound by size becomes one by weight if each candidate
# pays what that bound rises by at its rank. It rests on no property of the rule.


cdef inline void weigh(Bounds bounds, Position* p) noexcept nogil:
    """Finish the `start` of a position, once its candidates are listed."""
    cdef size_t i
    p.weight, p.exact = 0, False
    for i in range(p.size):
        p.weight += bounds.weights[p.candidates[i]]
    bounds.settle(p)


cdef int64_t weighed_sizes(Bounds bounds, const Position* p, int64_t paid) noexcept nogil:
    """`of_size` by weight, less up to so much that each candidate has `paid` already."""
    cdef const uint32_t* totals = bounds.totals_within(p, p.left)
    cdef int64_t lower = 0, before = 0, now
    cdef size_t rank
    if bounds.of_size(p, p.size, p.left) >= INFINITE:  # Even those that weigh nothing count here.
        return INFINITE
    for rank in range(p.size):
        now = totals[rank + 1] if totals else bounds.of_size(p, rank + 1, p.left)
        lower += bounds.weights[p.candidates[rank]] * max(0, now - before - paid)
        before = now
    return lower


cdef int64_t weighed_branching(Bounds bounds, const Position* p, int branching) noexcept nogil:
    cdef int64_t lower = 0, before = 0, now
    cdef size_t rank
    if bounds.of_size_and_branching(p, p.size, branching) >= INFINITE:
        return INFINITE
    for rank in range(p.size):
        now = max(bounds.of_size_and_branching(p, rank + 1, branching),
                  bounds.of_size(p, rank + 1, p.left))
        lower += bounds.weights[p.candidates[rank]] * (now - before)
        before = now
    return lower


cdef int64_t weighed_parts(Bounds bounds, Frame frame, const Position* p,
                           uint32_t guess) except -1 nogil:
    """`of_parts` by weight. It leaves the frame the `ranks` of the candidates."""
    cdef const uint32_t* totals = bounds.totals_within(p, p.left - 1)
    cdef int64_t lower = bounds.charge(p.left) * p.weight
    cdef uint32_t rank
    cdef size_t i
    if not totals and bounds.of_parts(p, frame.sizes, frame.kinds, frame.with_win) >= INFINITE:
        return INFINITE
    if frame.ranks.size() < p.size:
        frame.ranks.resize(p.size)
    frame.met.assign(frame.kinds, 0)
    cdef uint32_t* met = frame.met.data()
    for i in range(p.size):
        rank = frame.ranks[i] = met[frame.part_of[i]]
        met[frame.part_of[i]] = rank + 1
        lower += bounds.weights[p.candidates[i]] * (
            <int64_t>totals[rank + 1] - totals[rank] if totals else
            bounds.of_size(p, rank + 1, p.left - 1) - bounds.of_size(p, rank, p.left - 1))
    if frame.with_win:
        lower -= bounds.weights[guess] * bounds.of_size(p, 1, p.left - 1)
    return lower


cdef inline int64_t of_split(Bounds bounds, Frame frame, const Position* p,
                             uint32_t guess) except -1 nogil:
    """The counting bound of the guess that the frame has just split by."""
    if bounds.weights:
        return weighed_parts(bounds, frame, p, guess)
    return bounds.of_parts(p, frame.sizes, frame.kinds, frame.with_win)


cdef LinearBound linear_bound(Bounds bounds, const Position* p) noexcept nogil:
    """With two guesses left or more. The first finds one candidate and the second one in each part,
    so the weight of the repeats needs a third. What still later guesses cost is counted."""
    cdef int64_t first = bounds.charge(p.left), second = bounds.of_size(p, 1, p.left - 1)
    cdef int64_t third = bounds.of_size(p, 2, p.left - 1) - 2 * second
    cdef LinearBound bound = LinearBound((first + second) * p.weight, second, 0, 1)
    if third >= INFINITE // 2:
        return bound
    bound.for_repeat, bound.exact_up_to = third, NO_SIZE if p.left == 2 else 2
    if p.size > bounds.capacity(p, 3):
        bound.base += weighed_sizes(bounds, p, first + second + third)
    return bound
