"""The log of a proof, and the claims of a certificate that are drawn from it."""

cimport cython
from libc.stdint cimport UINT32_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy
from libcpp.algorithm cimport lower_bound, pop_heap, push_heap, sort
from libcpp.pair cimport pair
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from .core cimport NativeListing, StopToken
from .kernel cimport Key
from .keys cimport mix
from .search cimport INFINITE, LOST_TURN, NO_GUESS, SUBSET, Bounds, Frame, Observer, Position
from .symmetry cimport CanonicalForm, Symmetry

include "format.pxi"
include "logger.pxi"
include "facts.pxi"
include "trimmer.pxi"
