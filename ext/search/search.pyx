"""The one branch and bound and the one tree builder. search.pxd says what they ask of a rule."""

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
