"""Relabellings of pegs and symbols: those that keep a set, and one that makes it canonical."""

cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport sort, upper_bound
from libcpp.pair cimport pair
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .core cimport Codes, NativeListing, Relabellings, StopToken
from .kernel cimport MAX_PEGS, Key
from .keys cimport absorb, clear_keys, exact_key, has_key, is_new, mix, multiset_key, plus
from .tuning cimport MOST_IN_RECENT, PEG_ORDERS, RECENT_FORMS

import numpy as np

include "invariants.pxi"
include "images.pxi"
include "finder.pxi"
include "normal_guesses.pxi"
include "canonical.pxi"
