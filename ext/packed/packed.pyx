"""What the search asks of a set, answered for the packed rules."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset
from libcpp.vector cimport vector

from .core cimport ALWAYS, NEVER, Codes, Group, Groups, NativeListing, StopToken
from .greedy cimport PackedSplitter, Shortlister
from .kernel cimport (CHUNK_LANES, LEAST_GROUPED, MAX_REPLIES, MOST_GROUPED, MOST_OWN,
                      TABLE_SYMBOLS, BoundFilter, Branching, CacheLine, Chunk, Key, block_vectors,
                      branching_planes, lines_for, lowest_one, scratch_vectors)
from .keys cimport KeySet, absorb, clear_keys, is_new, mix, multiset_key, plus
from .search cimport (INFINITE, NO_GUESS, NO_SIZE, Backend, Bounds, Frame, Position, Scale,
                      Thresholds, largest_of, likely_total)
from .tuning cimport (BOUNDED_GUESSES, FEW_GROUPS, FIRST_GUESS, LIST_FROM, NORMAL_GUESSES,
                      NORMAL_SYMMETRY_FROM, RECALLED_FROM, SEARCH_SYMMETRY_FROM, SMALL_FOR_CAPS,
                      SMALL_FOR_LISTS, SMALL_FOR_STEPS, UNORDERED_SYMMETRY_FROM)

include "guess_lists.pxi"
include "chunks.pxi"
include "group_bounds.pxi"
include "frame.pxi"
