"""What the search and the builder ask of a set, answered for rules whose replies are only numbers.

Those are marks for each place, a user's own table, and any rule where secrets have weights. Nothing
here is sized by how many replies a rule has, and nothing is assumed of it but that a guess wins
just if it is the secret.

The root's table is shared by the threads, and a position with many branches draws a smaller one
from its parent's. Guesses with the same parts are kept once; so, under marks, are those that differ
only in letters that no candidate has. A set on which some guess has more than 254 parts gets no
table, and is scored by the rule. So is the best branching of each of its parts.

Most sets are small. There, a glance at the candidates alone often settles the cost: one that tells
the others apart cannot be beaten. If none does, that still lowers the cap.

In hard mode, a table has a bit mask of its guesses for each feature, so the legal ones are a few
`and`s. The demands are part of the memo's key. Two guesses with the same parts may leave other
guesses, so they are not merged.
"""

cimport cython
from libc.math cimport INFINITY, ceil, fabs, log, log2, pow
from libc.stdint cimport (INT64_MAX, UINT16_MAX, UINT32_MAX, int32_t, int64_t, uint8_t, uint16_t,
                          uint32_t, uint64_t, uintptr_t)
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport sort
from libcpp.pair cimport pair
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .core cimport NativeListing, StopToken, to_array
from .greedy cimport Cost
from .kernel cimport (LINE_LANES, MAX_COUNTED, MAX_MARKED, MAX_PEGS, MAX_TABLED, MAX_WEIGHT,
                      PLANE_PEGS, CacheLine, Kernel, Key, Penalties, SecretLetters, count_ones,
                      lowest_one)
from .keys cimport KeySet, absorb, clear_keys, is_new, mix
from .search cimport (INFINITE, NO_SIZE, Backend, Bounds, Chooser, Demands, Frame, LinearBound,
                      Position, Splitter, Thresholds, largest_of)
from .simd cimport find_kernel
from .symmetry cimport Symmetry, add_to
from .tuning cimport (CAPPED_FROM, COMPARED_PAIRS, FEW_LANES, LEAST_PIVOTED, FILTERED,
                      FIRST_BRANCHES, FIRST_CROWDED, GLANCED_CANDIDATES, HARD_PAIRS, MERGED_BELOW,
                      PEELED_TABLE_FROM, RECALLED_FROM, REPEATS_SHARE, SAMPLED_WORDS,
                      SEARCH_SYMMETRY_FROM, TABLE_CELLS, TABLE_FROM, TABLE_SHARE, TABLE_WORK,
                      TABLED_SYMMETRY_FROM, VARIED_FROM, WEIGHED_BELOW)

import numpy as np

from .core import Overrun

cdef int64_t NO_QUOTA = INT64_MAX // 2

include "pairs.pxi"
include "hard_mode.pxi"
include "splitter.pxi"
include "chooser.pxi"
include "table.pxi"
include "scan.pxi"
include "scored_scan.pxi"
include "weighted_scan.pxi"
include "weighted_chooser.pxi"
include "frame.pxi"
include "refiner.pxi"
include "separation.pxi"

MOST_TABLE_CELLS = <int>TABLE_CELLS
