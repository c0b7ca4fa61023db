# Lower bounds by counting: with a cap and a peel, each depth of a tree holds only so many
# candidates. They rest on no property of the rule, apart from `one_by_one`.

cdef enum:
    TABULATED = 256  # Set sizes.
    TABULATED_CAPS = 1024
    DEPTHS = 32

cdef int64_t EVERYTHING = 1 << 30  # More candidates than any listed game has.


@cython.final
cdef class Bounds:
    """The bounds for one game and one cost: the guesses if `count_guesses`; else the `costs` of
    the games by their lengths, if there are any; else the misses."""

    def __init__(self, int replies, bint one_by_one, bint count_guesses, bint candidates_only,
                 costs=(), const int64_t[::1] weights=None):
        """No guess makes more parts than `replies`, the win among them. With `one_by_one`, all
        wrong guesses get one reply and rule out only themselves, as on one peg of a `symmetric`
        rule. The `weights` are those of all the codes."""
        cdef int cap, size, guesses
        cdef Position p
        self.step, self.replies = count_guesses, replies
        self.peel = p.peel = 1 if one_by_one else NO_SIZE
        self.top, self.branching = self.replies + self.step, Branching(self.step, candidates_only)
        self.counts_misses = not count_guesses and not costs
        if weights is not None:
            self.weights, self.kept = &weights[0], weights
        for charge in (0, *np.diff(costs, prepend=0)[::-1]) if costs else ():
            self.charges.push_back(charge)
        for cap in range(min(self.top, <int>TABULATED_CAPS) + 1):
            for guesses in range(DEPTHS + 1):
                self.capacities.push_back(self.most_found(max(cap, 1), guesses))
            p.cap = cap
            for size in range(TABULATED if cap <= TABULATED else 0):  # Higher caps give the same.
                self.totals.push_back(self.least_total(&p, size))

    def least(self, uint32_t size, int left, cap=None, branching=None, peel=None,
              const uint32_t[::1] candidates=None):
        """A bound for any set of this size, cap and peel; or for its guesses of at most a
        `branching`. With weights, it is for these `candidates`."""
        cdef Position p
        if self.weights:
            if candidates is None or candidates.shape[0] != size or (
                    np.max(candidates) >= len(self.kept)):
                raise ValueError("no such candidates")
            p.candidates = &candidates[0]
        p.size, p.left = size, max(self.charges.empty(), left)
        if not self.charges.empty() and <size_t>p.left >= self.charges.size():
            raise ValueError("more guesses than costs")
        p.cap = self.top if cap is None else min(self.top, max(1, cap))
        p.peel = self.peel if peel is None else min(self.peel, max(1, peel))
        if branching is None:
            return self.of_candidates(&p)
        return self.of_branching(&p, branching)

    cdef int64_t most_found(self, int cap, int guesses) noexcept nogil:
        """One guess finds one candidate, and two find one in each part. Later, a guess finds one
        itself and leaves at most `cap` other parts, each with one guess fewer."""
        cdef int64_t found = guesses if guesses < 2 else min(cap, self.replies)
        if guesses >= DEPTHS:
            return EVERYTHING
        for _ in range(guesses - 2):
            found = min(EVERYTHING, 1 + min(cap, self.replies - 1) * found)
        return found

    cdef int64_t capacity(self, const Position* p, int guesses) noexcept nogil:
        """The most candidates that can be found within so many guesses, in any subset.

        Each guess but the last peels some off the largest part, and the last finds one of the rest.
        """
        cdef int64_t peeled = max(0, 1 + <int64_t>p.peel * (guesses - 1))
        if p.cap > TABULATED_CAPS:
            return min(peeled, self.most_found(p.cap, guesses))
        return min(
            peeled, <int64_t>self.capacities[p.cap * (DEPTHS + 1) + min(guesses, <int>DEPTHS)])

    cdef int useful_peel(self, const Position* p) noexcept nogil:
        """The greatest that would lower a capacity which is not above the position's size."""
        cdef int64_t found = 0, useful = 0
        cdef int guesses = 2
        while found < p.size and guesses < min(p.left, <int>DEPTHS):
            guesses += 1
            found = min(<int64_t>p.size, self.capacity(p, guesses))
            useful = max(useful, (found - 2) // (guesses - 1))
        return useful

    cdef int64_t least_total(self, const Position* p, int64_t size) noexcept nogil:
        """A total is the sum, over d >= 0, of the candidates not found within d guesses.

        Those found within one and those found within two add up to the first guess's branching.
        """
        cdef int64_t within_two = max(1, min(p.cap - 2, p.peel) + 1)
        cdef int64_t total = max(0, 2 * size - 1) + max(0, size - within_two)
        cdef int64_t rest = size - self.capacity(p, 3), terms
        cdef int guesses = 3
        while rest > 0 and guesses < DEPTHS:
            total, guesses = total + rest, guesses + 1
            rest = size - self.capacity(p, guesses)
        terms = max(0, rest + p.peel - 1) // p.peel if rest > 0 else 0  # Each less by the peel.
        return total + terms * rest - p.peel * (terms * (terms - 1) // 2)

    cdef int64_t later_charges(self, const Position* p, int64_t size, int64_t parts,
                               int left) noexcept nogil:
        """Those after the first guess, on some candidates in so many sets: each is paid by all that
        the guesses before it cannot have found."""
        cdef int64_t total = 0, rest
        cdef int guesses
        for guesses in range(1, left):
            rest = size - parts * self.capacity(p, guesses)
            if rest <= 0:
                break
            total += rest * self.charges[left - guesses]
        return total

    cdef int free_guesses(self, int left) noexcept nogil:
        """Any two trees cost the same if they find every candidate within so many."""
        cdef int guesses = 1
        if self.counts_misses:
            return left
        while guesses < left and not self.charge(left - guesses):
            guesses += 1
        return guesses

    cdef const uint32_t* totals_within(self, const Position* p, int left) noexcept nogil:
        """`of_size` for each size up to its own; or NULL, unless that is a total in the table."""
        if self.step and p.size < TABULATED and p.peel == self.peel and (
                p.size <= self.capacity(p, left)):
            return self.totals.const_data() + min(p.cap, <int>TABULATED) * TABULATED
        return NULL

    cdef int64_t of_size(self, const Position* p, int64_t size, int left) noexcept nogil:
        """The counting bound of a subset of the position."""
        cdef int64_t missed = size - self.capacity(p, left)
        if self.counts_misses:
            return max(0, missed)
        if missed > 0:
            return INFINITE
        if not self.step:
            return self.charges[left] * size + self.later_charges(p, size, 1, left)
        if size < TABULATED and p.peel == self.peel:
            return self.totals[min(p.cap, <int>TABULATED) * TABULATED + size]
        return self.least_total(p, size)

    cdef int64_t of_candidates(self, const Position* p) noexcept nogil:
        """That of the position itself."""
        return weighed_sizes(self, p, 0) if self.weights else self.of_size(p, p.size, p.left)

    cdef int64_t of_parts(self, const Position* p, const uint32_t* sizes, size_t count,
                          bint with_win) noexcept nogil:
        """The counting bound of a guess with these parts. The win, if among them, is free."""
        cdef const uint32_t* totals = self.totals_within(p, p.left - 1)
        cdef int64_t lower = self.charge(p.left) * p.size
        cdef size_t i
        if with_win:
            lower -= self.of_size(p, 1, p.left - 1)
        if totals:
            for i in range(count):
                lower += totals[sizes[i]]
            return lower
        for i in range(count):
            lower = min(INFINITE, lower + self.of_size(p, sizes[i], p.left - 1))
        return lower

    cdef int64_t of_branching(self, const Position* p, int branching) noexcept nogil:
        """A bound on the cost of every guess of at most this branching."""
        if self.weights:
            return weighed_branching(self, p, branching)
        return self.of_size_and_branching(p, p.size, branching)

    cdef int64_t of_size_and_branching(self, const Position* p, int64_t size,
                                       int branching) noexcept nogil:
        """The guess finds one candidate at most, and leaves the rest in at most so many parts, each
        of which finds no more than its capacity. A guess that does find one has two parts fewer,
        which pays for it in the term of `least_total` for two guesses."""
        cdef int64_t missed = size - 1 - branching * self.capacity(p, p.left - 1)
        if self.counts_misses:
            return max(0, missed)
        if missed > 0:
            return INFINITE
        if not self.step:
            return self.charges[p.left] * size + self.charges[p.left - 1] * (size - 1) + (
                self.later_charges(p, size - 1, branching, p.left - 1))
        return 3 * size - branching + max(0, size - branching * max(1, p.cap - 1))

    cdef LinearBound linear(self, const Position* p) noexcept nogil:
        return linear_bound(self, p)

    cdef Scale fit_filter(self, const Position* p, int64_t cutoff, BoundFilter* out) noexcept nogil:
        """Set up the kernel to work out `of_parts` for whole blocks, and hold it to the cutoff.

        `of_size` grows by one more for each candidate past each of a few breakpoints, and to drop
        one only weakens it.
        """
        cdef int64_t size = p.size, in_time = min(size, self.capacity(p, p.left - 1))
        cdef Scale scale = Scale(self.step * (3 * size - self.top), 1)
        cdef int guesses
        out.branching, out.breakpoints = self.branching, 0
        out.largest = size if self.counts_misses else in_time
        if self.counts_misses:
            out.breakpoint[0], out.breakpoints = in_time, in_time < size
        elif not self.step:
            scale = self.fit_charges(p, out)
        elif size > 2 * p.cap:
            out.breakpoint[0], out.breakpoints = max(1, p.cap - 1), 1
            for guesses in range(3, MAX_BREAKPOINTS + 2):
                if self.capacity(p, guesses) < size:
                    out.breakpoint[out.breakpoints] = self.capacity(p, guesses)
                    out.breakpoints += 1
        out.limit = max(0, cutoff - scale.base)
        if scale.unit > 1:
            out.limit = (out.limit + scale.unit - 1) // scale.unit
        return scale

    cdef Scale fit_charges(self, const Position* p, BoundFilter* out) noexcept nogil:
        """The kernel has no weights, so a breakpoint comes once for each unit of its charge."""
        cdef int64_t size = p.size, total = 0, least = INFINITE, most = 1, charge, unit
        cdef int guesses, end = 1
        while end < p.left - 1 and self.capacity(p, end) < size:
            charge, end = self.charges[p.left - 1 - end], end + 1
            total, least, most = total + charge, min(least, charge or least), max(most, charge)
        unit = min(most, max(least, total // MAX_BREAKPOINTS))
        for guesses in range(1, end):
            for _ in range(min(self.charges[p.left - 1 - guesses] // unit,
                               <int64_t>MAX_BREAKPOINTS - out.breakpoints)):
                out.breakpoint[out.breakpoints] = self.capacity(p, guesses)
                out.breakpoints += 1
        return Scale(self.charges[p.left] * size + self.charges[p.left - 1] * (size - 1), unit)

    cdef void start(self, Position* p, uint32_t size, int left, int cap, int peel) noexcept nogil:
        """Begin on a subset of a set with this cap and peel. The caller lists its candidates;
        and if they have weights, it then calls `weigh`."""
        p.candidates = NULL
        p.demands = NULL
        p.size, p.left, p.lower, p.peel = size, left, 0, peel
        p.cap, p.best, p.next, p.keyed = min(cap, <int>size + self.step), 0, 0, False
        if not self.weights:
            self.settle(p)

    cdef void settle(self, Position* p) noexcept nogil:
        """Draw what follows from a position's cap and best branching."""
        cdef int64_t size = p.size
        p.lower = max(p.lower, self.of_candidates(p))
        if size <= 2 or p.left <= 1 or p.lower >= INFINITE:
            p.exact = True  # Guessing the candidates in turn meets the bound, or nothing can.
        elif self.weights:  # A total is settled by its `LinearBound` alone.
            p.exact |= not self.step and size - max(p.best, 2) + 1 < self.free_guesses(p.left)
        elif self.step:
            # Such a guess leaves parts of one, or wins and leaves one pair: the bound is met.
            p.exact = p.best == p.cap and (p.best > size or p.best == size and p.left > 2)
        else:
            # The best guess leaves no part above size - best + 1, and m guesses find m candidates.
            # The last guess finds one candidate in each part of the guess before it.
            p.exact = (size - max(p.best, 2) + 1 < self.free_guesses(p.left)) or (
                p.left == 2 and p.best == p.cap and self.counts_misses)

    cdef uint64_t tag(self, const Position* p) noexcept nogil:
        """What a memo's key has beside the candidates. No tree of guesses that win or split is
        deeper than its set is large, but a charge goes by the very number left."""
        if not self.charges.empty():
            return 4 * <uint64_t>p.left + 2
        cdef int kind = 3 if self.weights and self.counts_misses else self.step
        return 4 * <uint64_t>min(<uint32_t>p.left, p.size) + kind
