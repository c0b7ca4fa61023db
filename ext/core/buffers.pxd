# Making room in C++ vectors. Inline only, so there is no module of this name.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .core cimport StopToken
from .kernel cimport CacheLine

ctypedef fused Store:
    vector[CacheLine]
    vector[uint8_t]
    vector[uint16_t]
    vector[uint32_t]
    vector[uint64_t]


cdef inline int fill_zeros(Store* store, size_t size, StopToken token) except -1 nogil:
    """Make `store` that many zeros, in pieces: a gigabyte at once would keep Ctrl-C waiting."""
    store.clear()
    store.reserve(size)
    while size - store.size() > 1 << 16:
        store.resize(store.size() + (1 << 16))
        token.spend(1 << 16)
    store.resize(size)
    return 0
