"""Strategies for boards too large to try every guess: a local search for a good one."""

cimport cython
from libc.math cimport floor, llround, log, log1p
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport sort
from libcpp.atomic cimport atomic, memory_order
from libcpp.utility cimport pair
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .core cimport NativeRule, StopToken, to_array
from .kernel cimport (LINE_LANES, MAX_PAGED, MAX_SEARCHED_PEGS, MAX_SEARCHED_SYMBOLS, CacheLine,
                      Changes, Kernel, Rated, Sample, bit_length, count_ones, lowest_one)
from .keys cimport mix
from .simd cimport find_kernel

import numpy as np

include "board.pxi"
include "costs.pxi"
include "climber.pxi"
include "builder.pxi"

MOST_PEGS, MOST_SYMBOLS = <int>MAX_SEARCHED_PEGS, <int>MAX_SEARCHED_SYMBOLS
