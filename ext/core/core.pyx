"""Codes, rules, scoring, listings, the links of a tree, and the stop token.

All the native code must survive a failed allocation. Cython turns most C++ exceptions into
Python's, but lets some end the process. So in place of each of these, use what follows it:

- `v.assign(count, value)`: `clear`, then `resize`
- `v = other`, or returning a vector: `v.assign(other.begin(), other.end())`, or `swap`
- `v = [...]`, from any Python object: `push_back` in a loop
- `map[key]` for a new key: `insert`
- A `deque` in a class, as even an empty one allocates: A vector with `reserve`

It must also run without the GIL. What threads share is safe for these reasons:

- A listing's native arrays, the tables of bounds and of `part_cost`, a search's first table: They
  never change once made. All scratch space, and each `StopToken`, belongs to one thread.
- What a `Game` or a `Tree` works out on first use, the cache of listings, and their known moves:
  Each is made whole, and then stored in one step. Threads that start together may each make it,
  with equal results. So eight threads on a new, large game may list it eight times; make one
  `Solver` first to spare that.
- A search's memo: Each bucket has an atomic flag, and a thread passes a busy one by.
- Jobs and their results: They pass through queues.

Cython does not guard the attributes of a `cdef class`. So one that threads share must set them all
as it is made. Its `dict.get` borrows the value, so a shared dict may gain entries, by `setdefault`,
but never lose or change one.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_FromObject, PyUnicode_ReadChar
from cython.operator cimport dereference
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.unordered_map cimport unordered_map
from libcpp.utility cimport pair
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .kernel cimport (LINE_LANES, MAX_MARKED, MAX_PEGS, MAX_WIDTH, TABLE_SYMBOLS, CacheLine, Kernel,
                      Matching, bit_length, block_vectors, lines_for, rule_at)
from .simd cimport find_kernel

import numpy as np

include "stop_token.pxi"
include "rule.pxi"
include "codes.pxi"
include "groups.pxi"
include "listing.pxi"
include "reader.pxi"
include "matcher.pxi"
include "links.pxi"

MOST_PEGS = <int>MAX_PEGS


cdef object to_array(const void* data, size_t count, dtype):
    """A copy of some items, as a NumPy array."""
    array = np.empty(count, dtype)
    cdef uint8_t[::1] out = array.view(np.uint8)
    if count:
        memcpy(&out[0], data, out.shape[0])
    return array
