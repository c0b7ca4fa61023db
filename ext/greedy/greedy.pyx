"""One-step strategies: the guess whose parts cost least, and the whole tree of such guesses."""

cimport cython
from libc.math cimport INFINITY, llround, log2, sqrt
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset
from libcpp.algorithm cimport sort
from libcpp.atomic cimport atomic, memory_order
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .core cimport (ALWAYS, NEVER, ByteLanes, Codes, Group, Groups, NativeListing, StopToken,
                    to_array)
from .kernel cimport (LARGEST, MAX_PEGS, MAX_SEPARATED, N_LOG_N, N_TIMES_N, NO_CURVE,
                      TABLE_SYMBOLS, CacheLine, CandidateBits, Curve, Penalties, bit_length,
                      block_vectors, class_size, lines_for, lowest_one, scratch_vectors)
from .keys cimport mix
from .symmetry cimport Symmetry

import math

import numpy as np

include "costs.pxi"
include "incumbent.pxi"
include "filter.pxi"
include "block_filter.pxi"
include "group_filter.pxi"
include "separator.pxi"
include "chooser.pxi"
include "shortlist.pxi"
include "builder.pxi"
