"""Choosers and the exact search for rules whose replies are only numbers to compare.

Those are marks for each place and a user's own table. Nothing here is sized by how many replies a
rule has, and nothing is assumed of it but that a guess wins just if it is the secret.
"""

cimport cython
from libc.math cimport ceil, log, pow
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport nth_element, sort
from libcpp.atomic cimport atomic, memory_order
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .core cimport NativeListing, StopToken, to_array
from .exact cimport INFINITE, Bounds, Branch, Memo, Position, is_logging, log_part, remember
from .greedy cimport Cost, Node
from .kernel cimport (LINE_LANES, MAX_MARKED, MAX_TABLED, PLANE_PEGS, CacheLine, Kernel, Key,
                      Penalties, SecretLetters, count_ones, lowest_one)
from .keys cimport KeySet, absorb, clear_keys, is_new, mix, plus
from .prooflog cimport NAMED, Logger
from .simd cimport find_kernel
from .symmetry cimport Symmetry

import numpy as np

from .core import Overrun
from .greedy import NODE

include "pairs.pxi"
include "hard_mode.pxi"
include "splitter.pxi"
include "chooser.pxi"
include "builder.pxi"
include "table.pxi"
include "estimates.pxi"
include "branches.pxi"
include "search.pxi"
include "subproblem.pxi"
include "optimal.pxi"

MOST_TABLE_CELLS = MOST_CELLS
