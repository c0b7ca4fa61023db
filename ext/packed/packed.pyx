"""What the search asks of a set, answered for the packed rules.

It has two ways to find a cap and to gather guesses.

Guess lists (`guess_lists.pxi`) keep a set's guesses in blocks, by falling branching. That bounds
their branching on every subset, so a subset reads only the first block or two. Where most symbols
of a set may swap, as on three pegs and many colours, its normal guesses are listed and filtered
instead.

Group bounds (`group_bounds.pxi`) serve instead for bulls and cows on boards of four to eight pegs.
A guess cuts class t into at most t + 1 parts, one for each number of bulls. So for a whole group:

- The branching is at most the sum, over the classes, of the lesser of a class's size and its
  replies.
- The counting bound is at least that of cutting each class into equal parts, since that bound is
  convex.

5x8 has 32,768 guesses but 792 groups, and the kernel bounds all of them at once. Only those that
could still matter are opened, by joining their chunks into a block. A quicker cap comes first: a
group that holds no candidate has an empty last class, so on 5 pegs only the candidates' own groups
can branch more than 15.
"""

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
