"""One-step strategies: the guess whose parts cost least, and the whole tree of such guesses."""

cimport cython
from libc.math cimport INFINITY, fabs, frexp, ldexp, llround, log2, sqrt
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport lower_bound, sort
from libcpp.atomic cimport atomic, memory_order
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .core cimport (ALWAYS, NEVER, ByteLanes, Codes, Group, Groups, NativeListing, StopToken,
                    to_array)
from .kernel cimport (LARGEST, MAX_HALVED, MAX_PEGS, MAX_SEPARATED, N_LOG_N, N_TIMES_N, NO_CURVE,
                      TABLE_SYMBOLS, WIDE, WIDE_PENALTIES, CacheLine, CandidateBits,
                      CandidateBlocks, Curve, GroupLanes, Penalties, bit_length, block_vectors,
                      class_size, lines_for, lowest_one, scratch_vectors, wide_index)
from .keys cimport mix
from .symmetry cimport FEW_SYMBOLS, NormalGuesses, Symmetry

import math

import numpy as np

include "size_costs.pxi"
include "envelope.pxi"
include "sum_bounds.pxi"
include "costs.pxi"
include "incumbent.pxi"
include "sum_incumbent.pxi"
include "filter.pxi"
include "block_filter.pxi"
include "group_filter.pxi"
include "knuth_filter.pxi"
include "sum_filter.pxi"
include "separator.pxi"
include "two_parts.pxi"
include "chooser.pxi"
include "shortlist.pxi"
include "builder.pxi"
