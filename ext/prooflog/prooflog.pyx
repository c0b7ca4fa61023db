"""The log of a proof, and the claims of a certificate that are drawn from it.

The search tells an `Observer` of each step, and knows nothing of certificates. This one notes each
position whose bound rose above counting, and each guess that needed such a bound of a part. A
position is named by the guesses that lead to it and one of its candidates; a subset, by its
members. A note also has the relabelling that the memo's key was taken under, so that a hit in the
memo can be spelt out later. Caps are not noted: there are a hundred times more of them, and the
checker finds them again.

A note is made before the memo has what it proves, and a worker keeps its notes until a task says
that they arrived (`transcript.py`). So a lost task leaves no gap. In the end, `trimmer.pxi` walks
down from the root. It keeps only the claims that the bound needs, and lowers each as far as the
claims above it allow.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy
from libcpp.algorithm cimport lower_bound, pop_heap, push_heap, sort
from libcpp.pair cimport pair
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from .core cimport NativeListing, StopToken
from .kernel cimport Key
from .keys cimport mix
from .search cimport INFINITE, LOST_TURN, NO_GUESS, SUBSET, Bounds, Frame, Observer, Position
from .symmetry cimport CanonicalForm, Symmetry

include "format.pxi"
include "logger.pxi"
include "facts.pxi"
include "trimmer.pxi"
