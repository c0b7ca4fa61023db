# Hard subsets. A tree for a position is also one for each subset with the same demands, and finds
# its candidates no later. So a position misses at least what a subset does. That rests on the legal
# guesses being the same, which they are not with `candidates_only`.

cdef enum:
    MOST_MEMBERS = 64  # Of a subset, as in a certificate.

MOST_IN_FAMILY = <int>MOST_MEMBERS


@cython.final
cdef class Families:
    """Small sets of secrets that guesses hardly tell apart. Any sets would be sound."""

    cdef const uint32_t[::1] starts, numbers  # A code's families are from numbers[starts[code]] on.
    cdef size_t count
    cdef readonly int largest

    def __init__(self, codes, numbers, size_t guesses):
        """Each of the codes is in the family of that number. The game has so many guesses."""
        sizes = np.bincount(numbers, minlength=1)
        self.count, self.largest = len(sizes), sizes.max()
        if self.largest > MOST_MEMBERS:
            raise ValueError("too large a family")
        self.numbers = numbers[np.argsort(codes, kind="stable")].astype(np.uint32)
        self.starts = np.cumsum(np.bincount(codes + 1, minlength=guesses + 1), dtype=np.uint32)


cdef bint is_larger(Subset a, Subset b) noexcept nogil:
    return a.size > b.size or a.size == b.size and a.family < b.family


cdef inline float fourth_power(float x) noexcept nogil:
    return (x * x) * (x * x)


@cython.final
cdef class SubsetBounds:
    """Bounds by the families among a position's candidates, for one thread.

    They are small and they recur, so an exact search of their misses is mostly a look at its memo.
    """

    cdef Families families
    cdef object new_searcher  # For that search. Most games never need it.
    cdef Searcher searcher
    cdef Frame frame
    cdef Bounds bounds  # Of the search that it serves.
    cdef Splitter splitter
    cdef Observer observer
    cdef StopToken token
    cdef bint hard, merges_anagrams
    cdef vector[uint32_t] sizes, ends  # [family]
    cdef vector[uint32_t] met          # The families whose sizes may not be 0.
    cdef uint32_t part[MOST_MEMBERS]

    def __init__(self, Families families not None, new_searcher):
        self.families, self.new_searcher = families, new_searcher
        self.sizes.resize(families.count)
        self.ends.resize(families.count)
        self.met.reserve(families.count)

    cdef int serve(self, Backend backend, Observer observer) except -1:
        if backend.bounds.branching.candidates_only or (
                <size_t>self.families.starts.shape[0] != backend.splitter.guesses + 1):
            raise ValueError("the families of another game")
        self.bounds, self.observer, self.token = backend.bounds, observer, backend.token
        self.hard = backend.splitter.hard
        self.merges_anagrams = backend.board is not None and backend.board.codes.rule.ignores_order
        return 0

    cdef int begin(self) except -1 with gil:
        cdef Searcher searcher = self.new_searcher()
        if not searcher.bounds.counts_misses or searcher.backend.beam:
            raise ValueError("subsets need an exact search of their misses")
        self.frame, self.splitter = searcher.top_frame(), searcher.backend.splitter
        self.searcher = searcher
        return 0

    cdef int list(self, Frame frame, const Position* p) except -1 nogil:
        """Give the frame those that a guess may leave too large to be guessed in turn."""
        cdef const uint32_t* starts = &self.families.starts[0]
        cdef uint32_t family, end = 0
        cdef size_t i, j
        for family in self.met:
            self.sizes[family] = 0
        self.met.clear()
        for i in range(p.size):
            for j in range(starts[p.candidates[i]], starts[p.candidates[i] + 1]):
                family = self.families.numbers[j]
                if not self.sizes[family]:
                    self.met.push_back(family)
                self.sizes[family] += 1
        for family in self.met:
            if <int>self.sizes[family] < p.left:
                self.sizes[family] = 0
                continue
            frame.subsets.push_back(Subset(family, end, self.sizes[family]))
            self.ends[family] = end = end + self.sizes[family]
        frame.members.resize(end)
        for i in range(<size_t>p.size if end else 0):
            for j in range(starts[p.candidates[i]], starts[p.candidates[i] + 1]):
                family = self.families.numbers[j]
                if self.sizes[family]:
                    frame.members[self.ends[family] - self.sizes[family]] = p.candidates[i]
                    self.sizes[family] -= 1
        sort(frame.subsets.begin(), frame.subsets.end(), is_larger)
        if end and self.searcher is None:
            self.begin()
        return self.token.spend(10 * <size_t>p.size)

    cdef int bound_position(self, Frame frame, Position* p, int64_t cutoff) except -1 nogil:
        """Raise its bound to the cutoff, if a subset can. Else leave the frame those that may
        refute a guess: outside hard mode, none can that has a guess to spare."""
        cdef int64_t needed = cutoff if self.bounds.counts_misses else 1
        cdef Position subset
        cdef Subset each
        cdef size_t kept = 0
        if not 3 <= p.left <= self.families.largest:
            return 0
        self.list(frame, p)
        for each in frame.subsets:
            if each.size - p.left < needed or self.bounds.counts_misses and each.size == p.size:
                continue
            self.start(&subset, &frame.members[each.start], each.size, p.demands, p.left)
            if self.misses(frame, NO_GUESS, each.family, &subset, needed, True):
                p.lower = subset.lower if self.bounds.counts_misses else INFINITE
                frame.subsets.clear()
                return self.observer.rests_on(frame.level, p, &subset, p.lower)
        if needed > 1:
            frame.subsets.clear()
        for each in frame.subsets:
            self.start(&subset, &frame.members[each.start], each.size, p.demands, p.left - 1)
            if self.hard or self.misses(frame, LOST_TURN, each.family, &subset, 1, True):
                frame.subsets[kept] = each
                kept += 1
        frame.subsets.resize(kept)
        return 0

    cdef int refutes(self, Frame frame, const Position* p, uint32_t guess) except -1 nogil:
        """Does the guess leave part of a subset with a miss? Most often that takes no search."""
        cdef size_t i
        for i in range(<size_t>p.size if self.merges_anagrams else 0):
            if p.candidates[i] == guess:  # It stands for its anagrams, which leave other subsets.
                return False
        return self.find_miss(frame, p, guess, False) or self.find_miss(frame, p, guess, True)

    cdef int find_miss(self, Frame frame, const Position* p, uint32_t guess,
                       bint searching) except -1 nogil:
        """A subset that refutes one guess may well refute the next, so it moves to the front."""
        cdef Subset* subsets = frame.subsets.data()
        cdef Position part
        cdef Demands demands
        cdef size_t i
        cdef int size
        for i in range(frame.subsets.size()):
            size = self.largest_part(&frame.members[subsets[i].start], subsets[i].size, guess)
            if size < p.left:
                continue
            demands.count = 0
            if p.demands:
                demands = p.demands[0]
            self.splitter.add_demands(&demands, guess, self.part[0])
            self.start(&part, self.part, size, &demands if demands.count else NULL, p.left - 1)
            if self.misses(frame, guess, subsets[i].family, &part, 1, searching):
                rotate(subsets, subsets + i, subsets + i + 1)
                frame.exclude(&part)
                self.observer.rests_on(frame.level, p, &part, self.bounds.of_miss(1))
                return True
        return False

    cdef float crowding(self, Frame frame, uint32_t guess) except -1 nogil:
        """How much of the subsets a guess leaves together. It orders the work, and never prunes."""
        cdef float total = 0
        cdef Subset each
        for each in frame.subsets:
            total += fourth_power(self.largest_part(&frame.members[each.start], each.size, guess))
        return total

    cdef int largest_part(self, const uint32_t* members, size_t size,
                          uint32_t guess) except -1 nogil:
        """Write it to `part`, and return its size."""
        cdef size_t largest = 0, count = 0, i
        self.splitter.split(guess, members, size)
        for i in range(self.splitter.count):
            if self.splitter.sizes[i] > self.splitter.sizes[largest]:
                largest = i
        for i in range(size):
            self.part[count] = members[i]
            count += self.splitter.part_of[i] == largest
        self.token.spend(30 + 15 * size)
        return count

    cdef inline void start(self, Position* subset, const uint32_t* members, uint32_t size,
                           const Demands* demands, int left) noexcept nogil:
        self.searcher.bounds.start(subset, size, left, self.searcher.bounds.top, self.bounds.peel)
        subset.candidates, subset.demands = members, demands

    cdef int misses(self, Frame above, uint32_t step, uint32_t family, Position* subset,
                    int64_t cutoff, bint searching) except -1 nogil:
        """Is it shown to miss so many? The step leads to it from the position above."""
        self.observer.plays(above.level, step)
        self.observer.plays(above.level + 1, SUBSET + 1 + family)
        self.token.spend(50 + 5 * <size_t>subset.size)
        self.searcher.recall(self.frame, subset)
        cdef bint known = subset.best
        if not (subset.exact or subset.lower >= cutoff or known and not searching):
            self.frame.level, self.frame.work = above.level + 2, 0
            self.frame.open(subset, None)
            if not known:
                self.frame.glance(subset)
            self.searcher.tighten(self.frame, subset, 0)
            if searching and not subset.exact and subset.lower < cutoff:
                self.searcher.search(self.frame, subset, cutoff)
            else:
                if not subset.exact:
                    self.searcher.bound_position(self.frame, subset, cutoff)
                self.searcher.memo.store(subset)
        return subset.lower >= cutoff
