"""Codes, rules, scoring, listings, the links of a tree, and the stop token."""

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
