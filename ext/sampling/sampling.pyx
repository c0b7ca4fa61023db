"""The candidates of a board too large to list: some of them, or all.

`_solver/finder.py` hands the clues to two searches. Simulated annealing gives a sample of up to
2,000. If the enumeration ends, the count is exact, and later clues only filter.
"""

cimport cython
from libc.math cimport log, pow, sqrt
from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .core cimport NativeRule, StopToken, to_array
from .kernel cimport MAX_PEGS, Key, bit_length, count_ones
from .keys cimport KeySet, absorb, clear_keys, is_new, mix

import numpy as np

include "constraints.pxi"
include "annealer.pxi"
include "partial_code.pxi"
include "endings.pxi"
include "enumerator.pxi"
