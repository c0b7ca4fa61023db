# The few guesses of best entropy on a large set, for a beam search.

cdef struct Entry:
    int64_t rough
    uint64_t shape  # A hash of its part sizes, which equivalent guesses share.
    uint32_t guess


@cython.final
cdef class Shortlist(Incumbent):
    """To a filter it is the worst guess on the list, so all that could join are offered."""

    cdef size_t room
    cdef vector[Entry] entries  # The best so far, best first.
    cdef vector[uint32_t] candidates_kept

    def __init__(self, int replies, size_t room):
        Incumbent.__init__(self, Cost("entropy", replies))
        self.room = max(<size_t>1, room)
        self.entries.reserve(self.room + 1)
        self.candidates_kept.reserve(self.room)

    cdef void reset(self, size_t candidates) noexcept nogil:
        Incumbent.reset(self, candidates)
        self.entries.clear()
        self.candidates_kept.clear()
        self.possible, self.rough = True, <int64_t>1 << 62  # So a tie joins no full list.

    cdef int offer(self, uint32_t guess, const uint32_t* sizes, size_t stride) except -1 nogil:
        cdef Entry entry = Entry(self.cost.rough(sizes, stride), 0, guess)
        cdef size_t replies = self.cost.replies, reply, place = 0
        if entry.rough >= self.rough:
            return False
        if not sizes[(replies - 1) * stride] and self.candidates_kept.empty():
            self.keep_candidates()
        for reply in range(replies):
            entry.shape = mix(entry.shape + sizes[reply * stride] + 1)
        while place < self.entries.size() and self.entries[place].rough <= entry.rough:
            if self.entries[place].shape == entry.shape:
                return False
            place += 1
        self.entries.insert(self.entries.begin() + place, entry)
        if not entry.rough:  # It tells all apart, and no later guess does better.
            self.guess, self.rough, self.even, self.stale = 0, 0, True, True
        elif self.entries.size() >= self.room:
            self.entries.resize(self.room)
            entry = self.entries[self.room - 1]
            self.guess, self.rough, self.stale = entry.guess, entry.rough, True
        return True

    cdef void keep_candidates(self) noexcept nogil:
        """They are offered first, and entropy gives them too little credit, so the best stay."""
        cdef Entry entry
        for entry in self.entries:
            self.candidates_kept.push_back(entry.guess)

    cdef int list(self, vector[uint32_t]& out) except -1 nogil:
        """A guess may come twice."""
        cdef Entry entry
        out.assign(self.candidates_kept.begin(), self.candidates_kept.end())
        for entry in self.entries:
            out.push_back(entry.guess)
        return 0


@cython.final
cdef class Shortlister:
    def __init__(self, NativeListing listing not None, size_t room, bint candidates_only,
                 StopToken token not None):
        shortlist = Shortlist(listing.codes.replies, room)
        self.chooser = CostChooser(listing, shortlist, candidates_only, token)

    cdef int find(self, const uint32_t* candidates, size_t size,
                  vector[uint32_t]& out) except -1 nogil:
        (<CostChooser>self.chooser).offer_all(candidates, size, False)
        return (<Shortlist>(<CostChooser>self.chooser).incumbent).list(out)
