cimport cython
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from .core cimport NativeListing, StopToken


cdef class Chooser:
    cdef NativeListing listing
    cdef StopToken token

    # The guess for candidates in the listing's order, after so many guesses. It wins or splits.
    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size,
                           int played) except -1 nogil


@cython.final
cdef class Shortlister:
    cdef Chooser chooser

    cdef int find(self, const uint32_t* candidates, size_t size,
                  vector[uint32_t]& out) except -1 nogil
