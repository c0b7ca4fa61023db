"""One-step strategies: what a partition costs, and under a packed rule the guess of least cost.

For a packed rule, `chooser.pxi` goes from cheap to dear:

1. Most sets are small, and some guess tells their candidates all apart. No guess costs less, so
  `separator.pxi` seeks the earliest such.
2. On a large set, `symmetry/finder.pxi` finds the relabellings that keep it. Counts suggest them,
  and each is checked by applying it. Only the first of equivalent guesses is rated, so ties fall as
  they would without symmetry.
3. The candidates are rated first, since they win ties, and then the other guesses.

On a board of more than 16 symbols, nearly all of them are absent from a set or may swap with each
other. One swap and one rotation check a whole run of them, since those two generate every order.
The normal guesses are then a few dozen on 2 pegs, or a few hundred on 3, and `normal_guesses.pxi`
lists them with no look at the rest, on small sets too. So a set takes time for its candidates and
its symbols, but not for the board's guesses. This rests on a `symmetric` rule. With one peg, all
candidates split a set alike, and the first is played.

The kernel knows no strategy. `incumbent.pxi` gives it a table of penalties by part size that never
overstates a cost, and the few guesses that pass are rated exactly in `costs.pxi`. Equal parts of
each class are the best that a group can do, so most groups fail unopened. Entropy is summed in
fixed point, and sums too close to tell are settled with whole numbers.

Knuth's strategy needs no penalties on groups, since only the largest part counts.
`knuth_filter.pxi` asks `minimax.h` for the next guess of a group that has no part above a limit,
and the most crowded class nearly always settles that. On more than 255 candidates, they are the
lanes of blocks and each guess is rated alone, so few are rated. With no part above m, all but m of
a class have a bull, all but 2m have two, and so on. A guess's bulls on a whole class are a sum over
its pegs, and most guesses have too few. The set's relabellings are applied to 64 guesses at once,
by a lookup for each peg, and a guess that one of them moves to an earlier code is passed over.

A `part_cost` is a table of costs by size (`size_costs.pxi`), so `sum_bounds.pxi` works out what the
named strategies take for granted:

- Penalties: Sizes add up to the same for every guess, so only a cost's excess over a line counts.
  The line touches the table's lower convex envelope at the mean size of a part.
- A guess that ends the search: The cheapest partition is found by listing up to 16 candidates, and
  by dynamic programming up to 512. Past that, the line bounds it.
- The separator: It is used for the sizes at which parts of one cost less than any other partition.
- A group's bound: The cheapest cut of each class, or equal parts on the envelope
  (`sum_filter.pxi`).
- The number of parts: Equal parts on the envelope bound each number. Where only two can do,
  `two_parts.pxi` finds the best such guess on a small set.
"""

cimport cython
from libc.math cimport INFINITY, fabs, frexp, ldexp, llround, log2, sqrt
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport copy_n, lower_bound, sort
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .core cimport ALWAYS, NEVER, ByteLanes, Codes, Group, Groups, NativeListing, StopToken
from .kernel cimport (LARGEST, MAX_HALVED, MAX_PEGS, MAX_SEPARATED, N_LOG_N, N_TIMES_N, NO_CURVE,
                      TABLE_SYMBOLS, WIDE, WIDE_PENALTIES, CacheLine, CandidateBits,
                      CandidateBlocks, Curve, GroupLanes, Penalties, Relabelling, bit_length,
                      block_vectors, class_size, lines_for, lowest_one, scratch_vectors, wide_index)
from .keys cimport mix
from .search cimport NO_GUESS, NO_SIZE, Chooser, Demands, Splitter
from .symmetry cimport FEW_SYMBOLS, NormalGuesses, Symmetry
from .tuning cimport (BLOCK_SYMMETRY_FROM, EARLY_BYTES, EARLY_GUESSES, GROUP_SYMMETRY_FROM,
                      GROUP_SYMMETRY_RISE, GROUP_SYMMETRY_SHARE, MANY_SYMBOLS_SYMMETRY_FROM,
                      ONE_PASS_FROM, OWN_RATED, SEPARATED, TWO_PART_BYTES)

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
