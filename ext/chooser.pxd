cimport cython
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from .codes cimport Codes
from .costs cimport Best
from .listing cimport Listing
from .separator cimport Separator
from .sifter cimport Sifter
from .symmetry cimport Symmetry
from .watch cimport Watch


cdef class Chooser:
    cdef Listing listing
    cdef Watch watch

    # The guess for candidates in the layout's order, after so many guesses. It wins or splits them.
    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size,
                           int played) except -1 nogil


@cython.final
cdef class NamedChooser(Chooser):
    cdef Codes codes
    cdef bint candidates_only
    cdef Best best
    cdef Separator separator
    cdef Sifter sifter
    cdef Symmetry symmetry  # None where the game has none.
    cdef vector[uint32_t] firsts

    cdef int offer_all(self, const uint32_t* candidates, size_t size,
                       bint inseparable) except -1 nogil
