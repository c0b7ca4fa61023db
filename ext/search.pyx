"""The exact search: branch and bound over sets of candidates. bounds.pxd defines its cost."""

cimport cython

from .bounds cimport INFINITE
from .keys cimport mix
from .options cimport Option, list_part
from .shares cimport share_of_first

cdef size_t DEEPEST = 500  # Levels; a thread's stack may be small.


@cython.final
cdef class Searcher:
    """One thread's means to search subsets of the candidates.

    With a `width`, it tries only that many guesses on each set. A low bound is then no proof, and
    "exact" is only a cost that can be reached, so its memo must serve no other width.
    """

    def __init__(self, Listing listing not None, const uint32_t[::1] candidates not None,
                 Bounds bounds not None, Memo memo not None, size_t width, Watch watch not None):
        listing.codes.check(candidates)
        if not candidates.shape[0] or bounds.replies != listing.codes.replies:
            raise ValueError("no candidates, or the bounds of another game")
        self.listing, self.codes, self.loops = listing, listing.codes, listing.codes.loops
        self.bounds, self.memo, self.keys = bounds, memo, Keys(listing)
        self.replies = listing.codes.replies
        self.frames.reserve(DEEPEST)
        self.pools = Pools(listing.codes, bounds)
        self.options = Options(listing, self.pools, width, watch)
        self.multisets = self.options.multisets
        if self.multisets is not None:
            self.caps.resize(self.multisets.room)
        self.prospects.resize(self.replies)
        self.candidates.assign(&candidates[0], &candidates[0] + candidates.shape[0])
        self.winners.resize(WINNERS, NO_WINNER)
        cdef Set p
        bounds.start(&p, self.candidates.size(), 0, bounds.top)
        p.candidates = self.candidates.data()
        self.pools.open(&self.everything, &p, NULL)

    cdef void answer_to(self, Watch watch) noexcept:
        """Begin a piece of work, even after an exception."""
        self.level = 0
        self.watch = self.pools.watch = watch
        self.options.answer_to(watch)

    cdef int start(self, Set* p, const uint32_t* candidates, size_t size, int left) except -1 nogil:
        """Begin on any subset of the candidates, and learn what takes no search."""
        self.bounds.start(p, size, left, self.bounds.top)
        p.candidates, p.caps = candidates, self.caps.data()
        if self.options.brief_from:
            self.look_ahead(p, &self.everything, 0)
        if not p.keyed and not p.exact:
            self.recall(p)
        return 0

    cdef Py_ssize_t search(self, Set* p, int64_t bound, Pool* pool) except -2 nogil:
        """If the cost is below `bound`, make the set exact and return its best guess.

        Else raise its low bound to `bound` or more, and return -1. A stop stores nothing.
        """
        cdef Frame* frame = self.descend()
        cdef int64_t low = self.options.list(p, bound, -1, pool, &frame.splitter, frame.options)
        cdef size_t count = frame.options.size(), i
        cdef Py_ssize_t best = -1
        cdef Option option
        for i in range(count):
            option = frame.options[i]
            if option.low < bound:
                if pool != &frame.pool and self.needs_pool(p, i, count - i):
                    self.pools.open(&frame.pool, p, pool)
                    pool = &frame.pool
                self.options.split(&frame.splitter, option.guess)
                option.low = self.try_guess(p, bound, frame, pool)
            low = min(low, option.low)
            if option.low < bound:
                best, bound = option.guess, option.low
                if bound <= p.low:
                    break

        p.low = low
        p.exact = best >= 0 or p.low >= INFINITE
        if p.keyed:
            self.memo.store(p)
        if best >= 0:
            self.winner_of(p)[0] = best
        self.level -= 1
        return best

    cdef int64_t try_guess(self, const Set* p, int64_t bound, Frame* frame,
                           Pool* pool) except -1 nogil:
        """The cost of the guess just split if that is below `bound`, else a low bound no less.

        The cost is a sum over the parts, and ever dearer means raise their bounds.
        """
        cdef const uint32_t* sizes = frame.splitter.sizes.data()
        cdef int64_t total = self.bounds.of_parts(p, sizes), target
        cdef int count = 0, reply, floor, i, j
        cdef uint64_t* order
        cdef uint32_t* unused
        cdef uint16_t* replies
        cdef Set* parts
        cdef Set* part
        cdef bint open = True, small
        if frame.candidates.size() < p.size or frame.parts.empty():
            frame.candidates.resize(p.size)
            frame.order.resize(self.replies)
            frame.caps.resize(self.replies * self.caps.size())
            frame.replies.resize(self.replies)
            frame.parts.resize(self.replies)
        parts, order, unused = frame.parts.data(), frame.order.data(), frame.candidates.data()
        replies, frame.count = frame.replies.data(), 0
        self.watch.spend(100 + p.size)

        # 1. Counting. It is exact on parts of one or two.
        if total >= bound:
            return total
        for reply in range(<int>self.replies - 1):
            order[count] = <uint64_t>sizes[reply] << 16 | reply
            count += sizes[reply] > 2
        for i in range(count):
            j = 0
            for reply in range(count):
                j += order[reply] > order[i]
            self.bounds.start(&parts[j], order[i] >> 16, p.left - 1, p.cap)
            parts[j].candidates = NULL
            parts[j].caps = frame.caps.data() + j * self.caps.size()
            replies[j] = order[i] & 0xFFFF
        frame.count = count

        # 2. Each part's best score, which lowers its cap, a step at a time, the cheapest first.
        for floor in reversed(range(parts[0].cap if count and self.options.brief_from else 0)):
            for i in reversed(range(count)):
                part = &parts[i]
                if part.cap > max(floor, part.best) and not part.exact:
                    unused = list_part(&frame.splitter, replies[i], part, unused)
                    total -= part.low
                    self.look_ahead(part, pool, floor)
                    total += part.low
                    if total >= bound:
                        return min(total, INFINITE)

        # 3. The memo.
        for i in range(count):
            part = &parts[i]
            if not part.exact and not part.keyed:
                unused = list_part(&frame.splitter, replies[i], part, unused)
                total -= part.low
                self.recall(part)
                total += part.low
                if total >= bound:
                    return min(total, INFINITE)

        # 4. Searches. The last units of a bound cost the most to prove, so where guesses are
        # counted, each part is asked only for its share of what the sum lacks, the smallest first.
        # Misses are likeliest in the largest part.
        while open:
            open = False
            for j in range(count):
                i = count - 1 - j if self.bounds.step else j
                part = &parts[i]
                if part.exact:
                    continue
                target = part.low + self.share(parts, i, bound - total)
                total -= part.low
                while not part.exact and part.low < target:
                    # A small set's bound is seldom far off, and a low target lists few options.
                    small = part.size <= 3 * self.replies and self.options.brief_from
                    self.search(part, part.low + 1 if small else target, pool)
                total += part.low
                if total >= bound:
                    return min(total, INFINITE)
                open |= not part.exact
        return total

    cdef int64_t share(self, const Set* parts, int last, int64_t lacking) noexcept nogil:
        """What to ask of the last of these parts, before the others."""
        cdef int i
        if not self.bounds.step or not last:
            return lacking
        for i in range(last + 1):
            self.prospects[last - i] = Prospect(parts[i].size, self.bounds.gap(&parts[i]), 0)
        return share_of_first(self.prospects.data(), last + 1, lacking, self.bounds.top)

    cdef int look_ahead(self, Set* p, Pool* pool, int floor) except -1 nogil:
        """Lower the set's cap to `floor`, or to its best score."""
        cdef int most
        while p.cap > max(floor, p.best) and not p.exact:
            if self.multisets is not None:  # This is quicker than to ask the memo.
                self.multisets.look(p)
                self.bounds.settle(p)
                continue
            if not p.keyed and p.size >= 8 and (p.next or p.size > 2 * self.replies):
                self.recall(p)
                continue
            p.best = max(p.best, self.loops.best_score(
                self.codes.board, self.pools.block(pool, p.next), p.candidates, p.size,
                self.bounds.scoring))
            p.next += 1
            # A later guess has no more parts than the set has candidates, and may be none of them.
            most = p.size + self.bounds.step * (p.next < pool.candidate_blocks)
            p.cap = max(p.best, min(p.cap, pool.cap[p.next], most))
            self.bounds.settle(p)
            if p.keyed and (p.best == p.cap or p.exact):
                self.memo.store(p)
            self.watch.spend(20 + 10 * <size_t>p.size)
        return 0

    cdef uint32_t* winner_of(self, const Set* p) noexcept nogil:
        """Where a set's best guess is noted, to grow its tree sooner. It may hold another's."""
        cdef uint64_t hash = p.left
        cdef size_t i
        for i in range(p.size):
            hash = hash * 0x9E3779B97F4A7C15ULL + p.candidates[i] + 1
        return &self.winners[mix(hash) % WINNERS]

    cdef void recall(self, Set* p) noexcept nogil:
        p.key, p.keyed = self.keys.key_of(p, self.bounds.step), True
        self.memo.recall(p)

    cdef Frame* descend(self) except NULL nogil:
        if self.level == self.frames.size():
            if self.level == DEEPEST:
                too_deep()
            self.frames.resize(self.level + 1)
        self.level += 1
        return &self.frames[self.level - 1]


cdef int too_deep() except -1 with gil:
    raise RecursionError(f"the search is more than {DEEPEST} guesses deep")
