# The classes that a back end or an observer extends, and what each does unless told otherwise.
# search.pxd says what is asked of them.


cdef class Splitter:
    cdef int check(self, const uint32_t[::1] numbers, bint secrets) except -1:
        raise NotImplementedError

    cdef int split(self, uint32_t guess, const uint32_t* candidates, size_t size) except -1 nogil:
        raise NotImplementedError

    cdef void add_demands(self, Demands* demands, uint32_t guess, uint32_t secret) noexcept nogil:
        pass

    cdef bint is_legal(self, const Demands* demands, uint32_t guess) noexcept nogil:
        return True

    cdef Demands demands_after(self, tuple played, const uint32_t[::1] candidates) except *:
        cdef Demands demands
        self.check(candidates, True)
        if not candidates.shape[0]:
            raise ValueError("no candidates")
        demands.count = 0
        for guess in played:
            if not 0 <= guess < self.guesses:
                raise IndexError("no such code")
            self.add_demands(&demands, guess, candidates[0])
        return demands


cdef class Backend:
    cdef Frame new_frame(self):
        raise NotImplementedError

    cdef float likely_total(self, uint32_t size) noexcept nogil:
        return 0

    cdef double capped_total(self, const Position* p) noexcept nogil:
        return capped_total(p.size, p.cap, GROWTH)


cdef class Frame:
    cdef int open(self, Position* p, Frame above) except -1 nogil:
        raise NotImplementedError

    cdef int64_t gather(self, const Position* p, int64_t cutoff, bint at_once,
                        size_t beam) except -1 nogil:
        raise NotImplementedError

    cdef int64_t filter(self, const Position* p, int64_t cutoff) except -1 nogil:
        return INFINITE

    cdef int exclude(self, const Position* subset) except -1 nogil:
        return False

    cdef bint is_excluded(self, uint32_t guess) noexcept nogil:
        return False

    cdef int prepare(self, const Position* p, size_t tried, size_t untried) except -1 nogil:
        return 0

    cdef int split(self, const Position* p, uint32_t guess) except -1 nogil:
        raise NotImplementedError

    cdef int split_gathered(self, const Position* p, size_t index) except -1 nogil:
        return self.split(p, self.gathered[index])

    cdef int new_demands(self, const Position* p, uint32_t guess) noexcept nogil:
        return 0

    cdef bint merges(self, const Position* p, bint symmetric) noexcept nogil:
        return False

    cdef Key partition_key(self, const Position* p, uint32_t guess) noexcept nogil:
        return Key(0, guess)

    cdef int open_parts(self, const Position* p, uint32_t guess) except -1 nogil:
        raise NotImplementedError

    cdef void list_part(self, Position* part) noexcept nogil:
        pass

    cdef int glance(self, Position* part) except -1 nogil:
        return 0

    cdef int tighten(self, Position* part) except -1 nogil:
        return False

    cdef int64_t least_largest(self, const Position* p, uint32_t enough) except -1 nogil:
        return 0

    cdef void recover(self) noexcept nogil:
        pass


cdef class Observer:
    cdef int begins(self, Bounds bounds, const Position* p) except -1 nogil:
        return 0

    cdef int plays(self, size_t level, uint32_t guess) except -1 nogil:
        return 0

    cdef int has_tried(self, Bounds bounds, Frame frame, const Position* p, uint32_t guess,
                       int64_t lower) except -1 nogil:
        return 0

    cdef int rests_on(self, size_t level, const Position* p, const Position* subset,
                      int64_t lower) except -1 nogil:
        return 0

    cdef int has_searched(self, Bounds bounds, size_t level, const Position* p) except -1 nogil:
        return True
