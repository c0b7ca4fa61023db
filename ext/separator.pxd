cimport cython
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from .codes cimport Codes
from .kernels cimport Line
from .watch cimport Watch


cdef enum:
    FEW = 12  # Of more candidates, one too seldom tells them all apart to be worth seeking.
    NONE = 0x7FFFFFFF  # Later than any guess.
    UNKNOWN = 0x7FFFFFFE


@cython.final
cdef class Separator:
    cdef Codes codes
    cdef size_t lanes, block_size, filled
    cdef vector[Line] blocks  # Of the first guesses in code order, filled as they are needed.

    cdef size_t among(self, const uint32_t* candidates, size_t size) noexcept nogil
    cdef Py_ssize_t early(self, const uint32_t* candidates, size_t size,
                          Watch watch) except -1 nogil
