# Branch and bound, on the cost and the counting bounds of exact/. A call is given a cutoff: it
# finds the cost if that is below the cutoff, and else a lower bound that is not.

cdef enum:
    DEEPEST = 500  # Levels; a thread's stack may be small.
    NOTED = 1 << 16
    NO_GUESS = 0xFFFFFFFF
    # These were tuned on Wordle, boards with marks and Mastermind as a table.
    LEAST_RECALLED = 8    # Candidates, for which the memo is asked before anything else.
    MOST_TRIED = 10       # Candidates, which are tried as guesses before a scan.
    LEAST_TABULATED = 25  # Candidates, for a table of their own...
    TABLE_SHARE = 12      # ...if one in so many of their inherited table's guesses is a branch.
    FIRST_BRANCHES = 16

cdef size_t MOST_CELLS = 1 << 26  # In a table that is not the root's; twice that in all levels.


cdef struct Frame:  # What one level of the search keeps, and reuses for its next position.
    Scan scan  # With no table, guesses are scored by the rule.
    Table own
    vector[Branch] branches
    # Under the last guess: its parts of more than two, the smallest first.
    size_t count
    vector[Part] parts
    vector[uint64_t] order
    vector[uint32_t] listed


@cython.final
cdef class Searcher:
    """Searches subsets of the root's candidates, on one thread. With a `beam`, it tries only that
    many guesses on each, and proves nothing."""

    cdef Pairs pairs
    cdef Bounds bounds
    cdef Memo memo
    cdef size_t beam
    cdef Logger logger  # None unless a certificate is wanted.
    cdef StopToken token
    cdef RootTable root
    cdef const Table* root_table  # NULL if there is none.
    cdef Brancher brancher
    cdef Tabulator tabulator
    cdef Splitter splitter
    cdef vector[Frame] frames  # With room for the deepest search, so that none ever moves.
    cdef size_t level
    cdef Scan scan     # Of a part...
    cdef Table spare   # ...and its table, if it inherits none.
    cdef vector[Key] keys  # [code]: a set's key is the sum of its members'.
    cdef vector[uint32_t] noted_guesses

    def __init__(self, Pairs pairs not None, RootTable root, Bounds bounds not None,
                 Memo memo not None, size_t beam, StopToken token not None, Logger logger=None):
        cdef bint only = bounds.branching.candidates_only
        cdef size_t code
        if root is not None and (root.pairs is not pairs or root.candidates_only != only):
            raise ValueError("the table of another game")
        self.pairs, self.root, self.bounds, self.memo = pairs, root, bounds, memo
        self.beam, self.logger, self.token = beam, logger, token
        if root is not None and not root.table.guesses.empty():
            self.root_table = &root.table
        cap = bounds.top if root is None else min(bounds.top, <int>root.table.cap)
        self.brancher = Brancher(pairs, bounds, max(2, cap), beam > 0, token)
        self.tabulator, self.splitter = Tabulator(pairs, only, token), Splitter()
        self.frames.reserve(DEEPEST)
        self.noted_guesses.resize(NOTED, NO_GUESS)
        self.keys.resize(pairs.count)
        for code in range(pairs.count):
            self.keys[code] = key_of(code)

    cdef Py_ssize_t search(self, Part* part, int64_t cutoff, const Table* table) except -2 nogil:
        """Make the position exact and return its best guess; or raise its bound and return -1."""
        cdef Frame* frame = self.descend()
        cdef Position* p = &part.p
        cdef Py_ssize_t best = -1
        cdef int64_t lower = INFINITE
        cdef int floor
        self.open(frame, part, table)
        if not frame.scan.table:
            lower = self.list_all(frame, part, cutoff)
            lower = min(lower, self.try_branches(frame, part, &cutoff, &best))
        else:
            # The few that branch most go first, since their costs leave fewer of the others.
            floor = self.find(frame, part, cutoff)
            lower = self.list_first(frame, part, cutoff)
            lower = min(lower, self.try_branches(frame, part, &cutoff, &best))
            if self.beam and not frame.scan.found.empty():
                lower = min(lower, cutoff)
            elif best < 0 or cutoff > p.lower:
                lower = min(lower, self.list_rest(frame, part, cutoff, floor))
                lower = min(lower, self.try_branches(frame, part, &cutoff, &best))

        p.lower, p.exact = max(p.lower, lower) if best < 0 else cutoff, best >= 0 or (
            lower >= INFINITE)
        remember(p, self.memo, self.logger, self.level, self.bounds, not part.demands.count)
        if best >= 0:
            self.noted_guess(part)[0] = best
        self.level -= 1
        return best

    cdef int open(self, Frame* frame, const Part* part, const Table* table) except -1 nogil:
        """Serve the position from this table; or with none, from its own if there can be one."""
        frame.scan.table = NULL
        if table:
            return self.brancher.open(&frame.scan, table, part)
        if part.p.cap <= MAX_TABLED and self.has_room(frame, part.p.size * self.pairs.count):
            self.take_own_table(frame, part)
        return 0

    cdef int take_own_table(self, Frame* frame, const Part* part) except -1 nogil:
        self.tabulator.fill(&frame.own, &part.p, &part.demands, frame.scan.table)
        if not frame.own.guesses.empty():
            self.brancher.open(&frame.scan, &frame.own, part)
        return 0

    cdef inline bint repays_a_table(self, const Frame* frame, const Part* part,
                                    size_t branches) noexcept nogil:
        cdef const Table* table = frame.scan.table
        return (table != &frame.own and table.size > part.p.size
                and part.p.size >= LEAST_TABULATED
                and branches * TABLE_SHARE > table.guesses.size()
                and self.has_room(frame, part.p.size * table.guesses.size()))

    cdef bint has_room(self, const Frame* frame, size_t cells) noexcept nogil:
        """For a table of its own. Else a deep search would hold a large one at every level."""
        cdef size_t held = cells, level
        for level in range(self.frames.size()):
            if &self.frames[level] != frame:
                held += self.frames[level].own.lines.size() * LINE_LANES
        return cells <= MOST_CELLS and held <= 2 * MOST_CELLS

    cdef int find(self, Frame* frame, const Part* part, int64_t cutoff) except -1 nogil:
        """Scan for the guesses that counting does not refute. Returns the floor of the scan."""
        cdef int floor = self.brancher.floor_for(&part.p, cutoff)
        if self.beam and part.p.best == part.p.cap:
            floor = max(floor, <int>(part.p.cap * (0.7 if self.beam < 8 else 0.4)) - 1)
        self.brancher.scan(&frame.scan, part, floor, False)
        return floor

    cdef int64_t list_first(self, Frame* frame, const Part* part, int64_t cutoff) except -1 nogil:
        """Take the found guesses that branch most out of the scan, and make them the branches."""
        cdef vector[uint64_t]* found = &frame.scan.found
        cdef size_t count = found.size(), first = min(count, FIRST_BRANCHES * (1 + self.beam))
        cdef int64_t lower
        if is_crowded(&part.p):
            first = count if self.beam else 0
        if first < count:
            nth_element(found.begin(), found.end() - first, found.end())
        frame.branches.clear()
        self.brancher.begin(count)
        lower = self.brancher.add_found(
            &frame.scan, part, count - first, count, cutoff, frame.branches)
        found.resize(count - first)
        sort(frame.branches.begin(), frame.branches.end())
        self.brancher.drop_equivalents(part, frame.branches)
        if frame.branches.size() > self.beam > 0:
            frame.branches.resize(self.beam)
            return min(lower, cutoff)
        return lower

    cdef int64_t list_rest(self, Frame* frame, const Part* part, int64_t cutoff,
                           int floor) except -1 nogil:
        """Make branches of what is left of the scan. Returns a bound on all other guesses."""
        cdef vector[uint64_t]* found = &frame.scan.found
        cdef size_t kept = 0
        cdef uint64_t entry
        floor = max(floor, self.brancher.floor_for(&part.p, cutoff))
        for entry in found[0]:
            found[0][kept] = entry
            kept += <int>(entry >> 32) > floor
        found.resize(kept)
        if self.repays_a_table(frame, part, kept):
            self.take_own_table(frame, part)
            self.brancher.scan(&frame.scan, part, floor, False)
        frame.branches.clear()
        self.brancher.begin(found.size())
        cdef int64_t lower = self.brancher.add_found(
            &frame.scan, part, 0, found.size(), cutoff, frame.branches)
        sort(frame.branches.begin(), frame.branches.end())
        self.brancher.drop_equivalents(part, frame.branches)
        return min(lower, self.brancher.below(&part.p, floor))

    cdef int64_t list_all(self, Frame* frame, const Part* part, int64_t cutoff) except -1 nogil:
        """The same at once for a position that has no table."""
        frame.branches.clear()
        cdef int64_t lower = self.brancher.add_every(part, cutoff, frame.branches)
        sort(frame.branches.begin(), frame.branches.end())
        if frame.branches.size() > self.beam > 0:
            frame.branches.resize(self.beam)
            return min(lower, cutoff)
        return lower

    cdef int64_t try_branches(self, Frame* frame, const Part* part, int64_t* cutoff,
                              Py_ssize_t* best) except -1 nogil:
        """Each that succeeds is the best, and lowers the cutoff. Returns a bound on them all."""
        cdef int64_t lower = INFINITE
        cdef Branch branch
        for branch in frame.branches:
            if branch.lower < cutoff[0]:
                branch.lower = self.try_guess(frame, part, branch.guess, branch.place, cutoff[0])
            lower = min(lower, branch.lower)
            if branch.lower < cutoff[0]:
                best[0], cutoff[0] = branch.guess, branch.lower
                if branch.lower <= part.p.lower:  # It meets the position's own bound.
                    break
        return lower

    cdef int64_t try_guess(self, Frame* frame, const Part* part, uint32_t guess, uint32_t place,
                           int64_t cutoff) except -1 nogil:
        """A guess costs the sum over its parts. Ever dearer steps raise their bounds."""
        cdef const Position* p = &part.p
        frame.count = 0
        if place == NO_PLACE:
            self.splitter.by_guess(self.pairs, guess, p.candidates, p.size)
        else:
            self.splitter.by_lane(block_of(frame.scan.table, place // LINE_LANES),
                                  frame.scan.rows.data(), p.size, place % LINE_LANES)
        cdef int64_t lower = of_parts(self.bounds, p, self.splitter.sizes.data(),
                                      self.splitter.count, is_among(guess, p.candidates, p.size))
        self.token.spend(100 + (25 if place == NO_PLACE else 5) * <size_t>p.size)
        if lower < cutoff:
            self.open_parts(frame, part, guess)
            if is_logging(self.logger):
                self.logger.play(self.level, guess)
            if self.bounds.counts_misses and cutoff == 1:
                lower = self.find_miss(frame)
            else:
                lower = self.bound_parts(frame, lower, cutoff)
            if is_logging(self.logger):
                self.log_step(p, guess, lower, frame)
        return min(lower, INFINITE)

    cdef inline int64_t bound_parts(self, Frame* frame, int64_t lower,
                                    int64_t cutoff) except -1 nogil:
        lower = self.bound_by_memo(frame, lower, cutoff)
        if lower < cutoff:
            lower = self.bound_by_branching(frame, lower, cutoff)
        if lower < cutoff:
            lower = self.bound_by_search(frame, lower, cutoff)
        return lower

    cdef inline int64_t find_miss(self, Frame* frame) except -1 nogil:
        """Where no miss is allowed, one part is enough to refute a guess. Each is seen through
        before the next, the largest first."""
        cdef Part* part
        cdef size_t i
        if self.bound_by_memo(frame, 0, 1):
            return 1
        for i in reversed(range(frame.count)):
            part = &frame.parts[i]
            self.tighten(part, frame.scan.table)
            if not (part.p.exact or part.p.lower):
                self.search(part, 1, frame.scan.table)
            if part.p.lower:
                return part.p.lower
        return 0

    cdef int log_step(self, const Position* p, uint32_t guess, int64_t lower,
                      const Frame* frame) except -1 nogil:
        cdef size_t i
        for i in range(frame.count):
            log_part(self.logger, self.level, p, guess, lower,
                     self.bounds.subject(&frame.parts[i].p))
        return self.logger.flush()

    cdef inline int open_parts(self, Frame* frame, const Part* part,
                               uint32_t guess) except -1 nogil:
        """Make a position of each part that counting does not settle."""
        cdef const Position* p = &part.p
        cdef size_t count = 0, size, i
        cdef Part* own
        if frame.listed.size() < p.size:
            frame.listed.resize(p.size)
            frame.order.resize(p.size + 1)
        cdef uint64_t* order = frame.order.data()  # A size, above 32 bits for its part.
        for i in range(self.splitter.count):
            order[count] = <uint64_t>self.splitter.sizes[i] << 32 | i
            count += self.splitter.sizes[i] > 2
        sort(order, order + count)
        if frame.parts.size() < count:
            frame.parts.resize(count)
        self.splitter.sort_into(p.candidates, frame.listed.data())
        for i in range(count):
            own, size = &frame.parts[i], order[i] >> 32
            self.bounds.start(&own.p, size, p.left - 1, p.cap)
            own.p.candidates = &frame.listed[self.splitter.sizes[<uint32_t>order[i]] - size]
            own.demands.count = 0
            if self.pairs.hard:
                own.demands = part.demands
                add_demands(self.pairs, &own.demands, guess, own.p.candidates[0])
        frame.count = count
        return 0

    cdef inline int64_t bound_by_memo(self, Frame* frame, int64_t lower,
                                      int64_t cutoff) except -1 nogil:
        """Ask the memo of the larger parts, and try the candidates of the smaller."""
        cdef Part* part
        cdef size_t i
        for i in reversed(range(frame.count)):
            part = &frame.parts[i]
            if part.p.exact:
                continue
            lower -= part.p.lower
            if part.p.size >= LEAST_RECALLED:
                self.recall(part)
            if part.p.size <= MOST_TRIED and part.p.best < part.p.cap and frame.scan.table:
                self.brancher.open(&self.scan, frame.scan.table, part)
                self.brancher.try_candidates(&self.scan, &part.p)
                self.bounds.settle(&part.p)
            lower += part.p.lower
            if lower >= cutoff:
                break
        return lower

    cdef inline int64_t bound_by_branching(self, Frame* frame, int64_t lower,
                                           int64_t cutoff) except -1 nogil:
        """Lower the parts' caps to their best branching. The largest gain the most."""
        cdef Part* part
        cdef size_t i
        for i in reversed(range(frame.count)):
            part = &frame.parts[i]
            lower -= part.p.lower
            self.tighten(part, frame.scan.table)
            lower += part.p.lower
            if lower >= cutoff:
                break
        return lower

    cdef inline int64_t bound_by_search(self, Frame* frame, int64_t lower,
                                        int64_t cutoff) except -1 nogil:
        """Search the parts in rounds, until all are exact or the sum reaches the cutoff.

        The last units of a bound cost the most to prove, so each part is asked only for its share,
        the smallest first. But misses are likeliest in the largest.
        """
        cdef Part* part
        cdef int64_t target
        cdef double gaps
        cdef size_t turn
        cdef bint exact = False
        while not exact:
            exact, gaps = True, 0
            for turn in range(frame.count):
                part = &frame.parts[turn]
                part.gap = 0 if part.p.exact else max(0.3, (
                    3 * part.p.size - part.p.cap - part.p.lower
                    + likely_gap(part.p.size, part.p.cap, self.brancher.reach)))
                gaps += part.gap
            for turn in range(frame.count):
                part = &frame.parts[turn if self.bounds.step else frame.count - 1 - turn]
                if part.p.exact:
                    continue
                target = cutoff - lower
                if self.bounds.step and target < gaps:
                    target = min(target, <int64_t>ceil(target * part.gap / gaps))
                lower, gaps = lower - part.p.lower, gaps - part.gap
                self.search(part, min(INFINITE, part.p.lower + target), frame.scan.table)
                lower += part.p.lower
                if lower >= cutoff:
                    return lower
                exact &= part.p.exact
        return lower

    cdef int tighten(self, Part* part, const Table* table) except -1 nogil:
        """Lower a position's cap to its best branching."""
        cdef Position* p = &part.p
        if p.exact or p.best == p.cap:
            return 0
        if not table:
            if p.size * self.pairs.count > MOST_CELLS:
                return 0
            self.tabulator.fill(&self.spare, p, &part.demands, NULL)
            table = &self.spare
        if table.guesses.empty():  # Its cap has the bonus, so it is not known to be reached.
            p.cap = min(p.cap, <int>table.cap)
            p.lower = max(p.lower, self.bounds.of_size(p.cap, p.size, p.left))
            return 0
        self.brancher.open(&self.scan, table, part)
        p.best = p.cap = self.brancher.scan(&self.scan, part, max(1, p.best), True)
        self.bounds.settle(p)
        if not p.keyed and not p.exact:
            self.recall(part)
        if p.keyed:
            self.memo.store(p)
        return 0

    cdef inline void recall(self, Part* part) noexcept nogil:
        """In hard mode, a position is its candidates and its demands."""
        cdef Position* p = &part.p
        cdef const Key* keys = self.keys.const_data()
        cdef size_t i
        cdef Key key = key_of(<uint64_t>1 << 40 | self.bounds.tag(p))
        for i in range(p.size):
            key = plus(key, keys[p.candidates[i]])
        for i in range(<size_t>part.demands.count):
            key = plus(key, key_of(<uint64_t>2 << 40 | part.demands.feature[i]))
        p.key, p.keyed = key, True
        self.memo.recall(p)
        self.token.credit -= 50

    cdef int start(self, Part* part, const uint32_t* candidates, size_t size,
                   const Demands* demands, int left) except -1 nogil:
        """Begin on any subset of the candidates, and learn what takes no search."""
        self.level = 0
        self.bounds.start(&part.p, size, left, self.bounds.top)
        part.p.candidates, part.demands = candidates, demands[0]
        if not part.p.exact:
            self.recall(part)
        return self.tighten(part, self.root_table)

    cdef uint32_t* noted_guess(self, const Part* part) noexcept nogil:
        """Where a position's best guess is noted, to build its tree sooner. It may be another's."""
        cdef uint64_t hash = part.p.left
        cdef size_t i
        for i in range(part.p.size):
            hash = hash * 0x9E3779B97F4A7C15ULL + part.p.candidates[i] + 1
        return &self.noted_guesses[mix(hash) % NOTED]

    cdef Frame* descend(self) except NULL nogil:
        if self.level == self.frames.size():
            if self.level == DEEPEST:
                with gil:
                    raise RecursionError(f"the search is more than {<int>DEEPEST} guesses deep")
            self.frames.resize(self.level + 1)
        self.level += 1
        return &self.frames[self.level - 1]


cdef inline bint is_crowded(const Position* p) noexcept nogil:
    """Then many guesses reach the cap, and their branching tells little of their cost."""
    return p.size > 3 * <size_t>p.cap


cdef inline Key key_of(uint64_t number) noexcept nogil:
    return Key(mix(2 * number + 1), mix(~(2 * number)))
