"""What the two ways to put guesses into vector lanes, groups and blocks, have in common."""

from .kernels cimport block_vectors, lowest_one


cdef class Layout:
    """Every guess of a game, laid out for one kernel. It never changes, so threads share it."""

    def __init__(self, Codes codes not None):
        self.codes = codes

    cdef Sifter sifter(self, Best best, Watch watch):
        raise NotImplementedError

    cdef int arrange(self, uint32_t* secrets, size_t size, Watch watch) except -1:
        """Reorder secrets from code order to the one that sifts fastest. Subsets keep it."""
        return 0


cdef class Sifter:
    """One thread's means to run many guesses against one set of candidates."""

    def __init__(self, Layout layout not None, Best best, Watch watch not None):
        self.codes, self.loops = layout.codes, layout.codes.loops
        self.width = layout.codes.kernel.width
        self.best, self.watch = best, watch

    cdef int sift_own(self, const uint32_t* candidates, size_t size) except -1 nogil:
        cdef size_t replies = self.codes.replies, start = 0
        cdef uint32_t* sizes
        cdef uint64_t live
        if self.own_sizes.size() < (size + self.width) * replies:
            self.own_sizes.resize((size + self.width) * replies)
            self.own_scratch.resize(block_vectors(self.codes.board))
        self.loops.count_own(
            self.codes.board, candidates, size, self.own_scratch.data(), self.own_sizes.data())
        self.watch.spend(size * (size // 64 + 2) * replies // 2)
        while start < size:
            self.best.refresh()
            sizes = &self.own_sizes[start * replies]
            live = worth_offering(self, first_lanes(min(self.width, size - start)), sizes)
            while live:
                self.best.offer(
                    candidates[start + lowest_one(live)], sizes + lowest_one(live), self.width)
                live &= live - 1
            start += self.width
        return 0

    cdef int load(self, const uint32_t* candidates, size_t size) except -1 nogil:
        raise NotImplementedError

    cdef int sift(self, const uint32_t* guesses, size_t count, bint possible) except -1 nogil:
        raise NotImplementedError

    cdef int sift_all(self, Symmetry symmetry) except -1 nogil:
        raise NotImplementedError

    cdef int list_firsts(self, Symmetry symmetry, vector[uint32_t]& out) except -1 nogil:
        raise NotImplementedError
