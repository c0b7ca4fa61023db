from libc.stdint cimport int64_t


cdef struct Prospect:
    double size
    double gap    # How far its low bound is thought to be from its cost.
    double price  # Room for `share_of_first`.


cdef int64_t share_of_first(Prospect* parts, size_t count, int64_t lacking, int top) noexcept nogil
