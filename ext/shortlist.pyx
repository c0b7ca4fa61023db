"""The few guesses of best entropy on a large set, for a narrow search."""

cimport cython

from .costs cimport Cost
from .keys cimport mix
from .listing cimport Listing


@cython.final
cdef class Shortlist(Best):
    """To a sifter it is the worst guess on the list, so the screen passes all that could join."""

    def __init__(self, int replies, size_t room):
        Best.__init__(self, Cost("entropy", replies))
        self.room = max(<size_t>1, room)
        self.entries.reserve(self.room + 1)
        self.candidates_kept.reserve(self.room)

    cdef void reset(self, size_t candidates) noexcept nogil:
        Best.reset(self, candidates)
        self.entries.clear()
        self.candidates_kept.clear()
        self.possible, self.cost = True, <int64_t>1 << 62  # So a tie joins no full list.

    cdef int offer(self, uint32_t guess, const uint32_t* sizes, size_t stride) except -1 nogil:
        cdef Entry entry = Entry(self.measure.of(sizes, stride), 0, guess)
        cdef size_t replies = self.measure.replies, reply, place, tie
        if entry.cost >= self.cost:
            return False
        if not sizes[(replies - 1) * stride] and self.candidates_kept.empty():
            self.keep_candidates()
        for reply in range(replies):
            entry.shape = mix(entry.shape + sizes[reply * stride] + 1)
        place = tie = self.count_within(entry.cost)
        while tie and self.entries[tie - 1].cost == entry.cost:
            tie -= 1
            if self.entries[tie].shape == entry.shape:
                return False
        self.entries.insert(self.entries.begin() + place, entry)
        if not entry.cost:  # It tells all apart, and no later guess does better.
            self.guess, self.cost, self.even, self.stale = 0, 0, True, True
        elif self.entries.size() >= self.room:
            self.entries.resize(self.room)
            entry = self.entries[self.room - 1]
            self.guess, self.cost, self.stale = entry.guess, entry.cost, True
        return True

    cdef size_t count_within(self, int64_t cost) noexcept nogil:
        cdef size_t low = 0, high = self.entries.size(), middle
        while low < high:
            middle = (low + high) // 2
            if self.entries[middle].cost <= cost:
                low = middle + 1
            else:
                high = middle
        return low

    cdef void keep_candidates(self) noexcept nogil:
        """They are offered first, and entropy gives them too little credit, so the best stay."""
        cdef Entry entry
        for entry in self.entries:
            self.candidates_kept.push_back(entry.guess)


@cython.final
cdef class Shortlister:
    """One thread's means to make such lists."""

    def __init__(self, Listing listing not None, size_t room, bint candidates_only):
        self.shortlist = Shortlist(listing.codes.replies, room)
        self.chooser = NamedChooser(listing, self.shortlist, candidates_only, Watch())

    cdef void answer_to(self, Watch watch) noexcept:
        self.chooser.watch = self.chooser.sifter.watch = watch
        if self.chooser.symmetry is not None:
            self.chooser.symmetry.watch = watch

    cdef int find(self, const uint32_t* candidates, size_t size,
                  vector[uint32_t]& out) except -1 nogil:
        """A guess may come twice."""
        cdef Entry entry
        self.chooser.offer_all(candidates, size, False)
        out.assign(self.shortlist.candidates_kept.begin(), self.shortlist.candidates_kept.end())
        for entry in self.shortlist.entries:
            out.push_back(entry.guess)
        return 0
