"""The exact search. position.pxi defines its cost, and search.pxi is the branch and bound."""

cimport cython
from libc.math cimport ceil, log, sqrt
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset
from libcpp.algorithm cimport remove, sort
from libcpp.atomic cimport memory_order
from libcpp.vector cimport vector

from .core cimport ALWAYS, NEVER, Codes, Group, Groups, NativeListing, StopToken, to_array
from .greedy cimport Chooser, Shortlister
from .kernel cimport (CHUNK_LANES, LEAST_GROUPED, MAX_BREAKPOINTS, MAX_REPLIES, MOST_GROUPED,
                      MOST_OWN, TABLE_SYMBOLS, BoundFilter, Branching, CacheLine, Chunk, Key,
                      block_vectors, branching_planes, lines_for, lowest_one, scratch_vectors)
from .keys cimport KeySet, absorb, clear_keys, is_new, mix, multiset_key, plus
from .prooflog cimport NAMED, Logger, Subject
from .symmetry cimport CanonicalForm, Symmetry

import numpy as np

from .core import Overrun

include "position.pxi"
include "bounds.pxi"
include "estimates.pxi"
include "shares.pxi"
include "memo.pxi"
include "partition.pxi"
include "guess_lists.pxi"
include "chunks.pxi"
include "group_bounds.pxi"
include "branches.pxi"
include "search.pxi"
include "subproblem.pxi"
include "optimal.pxi"
