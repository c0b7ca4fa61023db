"""One-step strategies: what a partition costs, and under a packed rule the guess of least cost."""

cimport cython
from libc.math cimport INFINITY, fabs, frexp, ldexp, llround, log2, sqrt
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport lower_bound, sort
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .core cimport ALWAYS, NEVER, ByteLanes, Codes, Group, Groups, NativeListing, StopToken
from .kernel cimport (LARGEST, MAX_HALVED, MAX_PEGS, MAX_SEPARATED, N_LOG_N, N_TIMES_N, NO_CURVE,
                      TABLE_SYMBOLS, WIDE, WIDE_PENALTIES, CacheLine, CandidateBits,
                      CandidateBlocks, Curve, GroupLanes, Penalties, bit_length, block_vectors,
                      class_size, lines_for, lowest_one, scratch_vectors, wide_index)
from .keys cimport mix
from .search cimport NO_GUESS, Chooser, Demands, Splitter
from .symmetry cimport FEW_SYMBOLS, NormalGuesses, Symmetry
from .tuning cimport (BLOCK_SYMMETRY_FROM, EARLY_BYTES, EARLY_GUESSES, GROUP_SYMMETRY_FROM,
                      GROUP_SYMMETRY_RISE, GROUP_SYMMETRY_SHARE, MANY_SYMBOLS_SYMMETRY_FROM,
                      OWN_RATED, SEPARATED, TWO_PART_BYTES)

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
