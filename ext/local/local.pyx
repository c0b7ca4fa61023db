"""Strategies for boards too large to try every guess: a local search for a good one.

The cost of a guess is the sum, over its parts, of the guesses that a part of that size is likely to
take (`costs.pxi`), and the win is free. The kernel (`local_search.h`) rates 64 guesses at once, a
byte lane for each, on candidates that are bits. A set of more than 4,096 is rated on a sample.

`climber.pxi` starts from the best of some candidates, and moves to the best of 64 neighbours: one
peg changed, two changed, or two swapped. After two rounds without a gain it starts again. Its costs
are whole numbers, and what it draws follows from the seed and the set, so neither a kernel nor a
thread can change a guess.

A cost is only an estimate. So on the first set of 16 to 150 on each path, `local/builder.pxi` plays
out the best few guesses where climbs ended, and keeps the least total. From an effort of 4, it does
so on the first set of up to 2,000 too. For the time, that gains more than longer climbs do.

Openings differ only in how often each symbol comes, so all are rated, on 65,536 secrets. One with
many lone symbols is charged a little more, as it leaves more sets of near anagrams.

The secrets are numbers of four bytes, sorted in place by their replies, and a node takes seven. A
task unpacks only its own set.
"""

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
