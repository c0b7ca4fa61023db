"""The one branch and bound and the one tree builder. search.pxd says what they ask of a rule.

The peel is sought before a position is searched, and only for as long as it could lower a limit. On
a board that has groups it never paid, and is not sought.

Under a limit on the guesses, the families among a position's candidates are asked first. They are
small and they recur, so a second, exact search of their misses is mostly a look at the memo. If a
subset misses with one guess fewer, in the part that a guess leaves of it, that guess is refuted
before it is tried on the whole set, and takes no place in a beam. On a small set, a part that has
refuted one guess is used in the same way. To bound a total by the total of a subset, with no limit
on the guesses, saved nothing on Wordle's long list.

The estimates by which slack is shared are fitted by `benchmarks/fit_estimates.py`. Where a guess
tells little they are far too low, so each thread corrects them by the totals that it finds. They
fit only the packed rules, so under a tabled rule each part is asked in proportion to its gap.

For `cost`, a guess has a charge for each candidate that gets that far: the rise from one cost to
the next. Counting weighs each depth by its charge. The costs are first put in their lowest terms,
and if they then are 1, 2, 3, ..., the search is that for `total`.

`worst` asks, for one depth after another, whether some tree misses nothing. No sum is needed there:
one part that cannot be finished refutes a guess, and it is nearly always the largest. So
`find_miss` takes the parts one at a time, the largest first, and seeks no cap for a crowded one.
Guesses are tried by the sum of the fourth powers of their parts, and beam searches run from the
start, since they find a tree long before the proof would. `ties.py` then shortens the games.
"""

cimport cython
from libc.math cimport ceil, log, log2, sqrt
from libc.stdint cimport INT64_MAX, int64_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free
from libcpp.algorithm cimport remove, reverse, rotate, sort
from libcpp.atomic cimport atomic, memory_order
from libcpp.vector cimport vector

from .core cimport StopToken, to_array
from .kernel cimport MAX_BREAKPOINTS, BoundFilter, Branching, Key
from .keys cimport KeySet, clear_keys, is_new, mix
from .symmetry cimport CanonicalForm, NormalGuesses, Symmetry, add_to
from .tuning cimport (DEMAND_WEIGHT, EASE, EXCLUDED_FROM, FIRST_GUESS, GROWTH, NOTED_GUESSES,
                      RANKED_PARTS, REMEMBERED, SIEVE_PASSES, SIEVE_SHARE,
                      STEEP_FROM, STEPPED_GAP, SUBSETS_DECIDE_FROM)

import numpy as np

from .core import Overrun

globals()["INFINITE"] = INFINITE

include "backend.pxi"
include "builder.pxi"
include "bounds.pxi"
include "weights.pxi"
include "estimates.pxi"
include "shares.pxi"
include "memo.pxi"
include "subsets.pxi"
include "branches.pxi"
include "searcher.pxi"
include "subproblem.pxi"
include "optimal.pxi"
