"""One strategy's guess for one set of candidates."""

cimport cython
from libc.string cimport memcpy

from .costs cimport SIMPLE
from .separator cimport FEW, NONE, UNKNOWN
from .symmetry cimport Symmetry

import numpy as np

cdef size_t SMALL = 128  # Up to so many candidates, `sift_own` rates them faster than `sift`.


cdef class Chooser:
    """A strategy, with what one thread needs to follow it."""

    def __init__(self, Listing listing not None, Watch watch not None):
        self.listing, self.watch = listing, watch

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size,
                           int played) except -1 nogil:
        raise NotImplementedError

    def guess_for(self, const uint32_t[::1] candidates not None):
        self.listing.codes.check(candidates)
        if not candidates.shape[0]:
            raise ValueError("no candidates")
        cdef Py_ssize_t guess
        with nogil:
            guess = self.choose(&candidates[0], candidates.shape[0], 0)
        return guess


@cython.final
cdef class PythonChooser(Chooser):
    """Asks a Python function, which maps an array of candidates to a guess."""

    cdef object function

    def __init__(self, Listing listing not None, function, Watch watch not None):
        Chooser.__init__(self, listing, watch)
        self.function = function

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size,
                           int played) except -1 nogil:
        return candidates[0] if size == 1 else self.ask(candidates, size)

    cdef Py_ssize_t ask(self, const uint32_t* candidates, size_t size) except -1 with gil:
        copy = np.empty(size, np.uint32)
        cdef uint32_t[::1] view = copy
        memcpy(&view[0], candidates, size * sizeof(uint32_t))
        guess = self.function(copy)
        if not 0 <= guess < self.listing.codes.count:
            raise IndexError("no such code")
        return guess


@cython.final
cdef class NamedChooser(Chooser):
    """One of the named strategies, on the kernel."""

    def __init__(self, Listing listing not None, Best best not None, bint candidates_only,
                 Watch watch not None):
        if best.measure.replies != listing.codes.replies:
            raise ValueError("the cost of another game")
        Chooser.__init__(self, listing, watch)
        self.codes, self.candidates_only = listing.codes, candidates_only
        self.best, self.separator = best, Separator(self.codes)
        self.sifter = listing.layout.sifter(self.best, watch)
        if listing.freedom.any:
            self.symmetry = Symmetry(self.codes, listing.freedom, watch)

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size,
                           int played) except -1 nogil:
        cdef size_t i
        cdef uint32_t first = candidates[0]
        cdef size_t guess = UNKNOWN

        # On two candidates, the first one separates them and may win: nothing costs less.
        if size <= 2 or self.best.measure.strategy == SIMPLE:
            for i in range(size):
                first = min(first, candidates[i])
            return first
        # The same goes for any that does so; failing that, for any other guess that does.
        if size <= FEW:
            guess = self.separator.among(candidates, size)
            if guess == NONE and not self.candidates_only:
                guess = self.separator.early(candidates, size, self.watch)
            if guess < UNKNOWN:
                return guess
        self.offer_all(candidates, size, guess == NONE)
        return self.best.guess

    cdef int offer_all(self, const uint32_t* candidates, size_t size,
                       bint inseparable) except -1 nogil:
        """Offer to `best` every guess that it might keep."""
        cdef bint twins = False

        # 1. On a large set, find the symmetries that spare most guesses.
        self.best.reset(size)
        self.best.inseparable = inseparable
        if self.symmetry is not None and size >= self.sifter.twins_from:
            self.symmetry.find_swaps(candidates, size)
            self.symmetry.find_maps()
            twins = self.symmetry.swaps or self.symmetry.maps
        if twins and not self.candidates_only:
            self.sifter.load(candidates, size)
            self.firsts.clear()
            self.sifter.list_firsts(self.symmetry, self.firsts)
            return self.sifter.sift(self.firsts.data(), self.firsts.size(), True)

        # 2. Candidates win ties, so they go first, and one that splits evenly ends the search.
        if size <= SMALL:
            self.sifter.sift_own(candidates, size)
        else:
            self.sifter.load(candidates, size)
            if twins:
                self.firsts.assign(candidates, candidates + size)
                self.symmetry.keep_firsts(self.firsts)
                self.sifter.sift(self.firsts.data(), self.firsts.size(), True)
            else:
                self.sifter.sift(candidates, size, True)
        if self.best.even or self.candidates_only or size == self.codes.count:
            return 0

        # 3. Any other guess must cost less.
        if size <= SMALL:
            self.sifter.load(candidates, size)
        if self.symmetry is not None and self.sifter.uses_swaps and size < self.sifter.twins_from:
            self.symmetry.find_swaps(candidates, size)
        return self.sifter.sift_all(self.symmetry)
