# What any exact search builds on. position.pxi defines the cost, the branching and the cap.
cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libcpp.atomic cimport atomic
from libcpp.vector cimport vector

from .kernel cimport BoundFilter, Branching, Key
from .prooflog cimport PROVED, Logger, Subject, witness_of


cdef extern from * nogil:
    """
    constexpr int64_t INFINITE_COST = int64_t(1) << 50;
    struct Branch {
      float estimate;
      uint32_t guess;
      int64_t lower;
      uint32_t place;
      bool operator<(const Branch& b) const {
        return estimate != b.estimate ? estimate < b.estimate : guess < b.guess;
      }
    };
    """
    # Above any cost, and hundreds of them add up without overflow.
    const int64_t INFINITE "INFINITE_COST"

    struct Branch:
        float estimate
        uint32_t guess
        int64_t lower
        uint32_t place  # In its table, for a tabled rule.


cdef struct Position:
    const uint32_t* candidates
    uint32_t size
    int left
    int64_t lower   # The cost is at least this...
    bint exact      # ...or exactly this.
    int cap
    int best        # The best branching of the guesses before `next`. At `cap`, none is sought.
    size_t next
    int level       # These two are for `GroupBounds.tighten`.
    uint64_t* group_caps
    bint keyed      # `key` is set, and the memo was asked.
    Key key


cdef struct Scale:  # A sum of the kernel's filter stands for a cost of base + unit * sum.
    int64_t base, unit


@cython.final
cdef class Bounds:
    cdef Branching branching
    cdef int step, replies
    cdef readonly int top  # The greatest branching.
    cdef bint one_by_one
    cdef bint counts_misses           # Else a miss costs INFINITE.
    cdef vector[int64_t] charges      # [left]; empty unless the charge varies.
    cdef vector[uint32_t] capacities  # [cap][guesses]
    cdef vector[uint32_t] totals      # [cap][size]: `least_total`.

    cdef inline int64_t charge(self, int left) noexcept nogil:
        return self.step if self.charges.empty() else self.charges[left]

    cdef uint64_t tag(self, const Position* p) noexcept nogil
    cdef int free_guesses(self, int left) noexcept nogil
    cdef int64_t later_charges(self, int cap, int64_t size, int64_t parts,
                               int left) noexcept nogil
    cdef Scale fit_charges(self, const Position* p, BoundFilter* out) noexcept nogil
    cdef int64_t most_found(self, int cap, int guesses) noexcept nogil
    cdef int64_t capacity(self, int cap, int guesses) noexcept nogil
    cdef int64_t least_total(self, int cap, int64_t size) noexcept nogil
    cdef const uint32_t* totals_within(self, int cap, int64_t size, int left) noexcept nogil
    cdef int64_t of_size(self, int cap, int64_t size, int left) noexcept nogil
    cdef int64_t of_parts(self, const Position* p, const uint32_t* sizes) noexcept nogil
    cdef int64_t of_branching(self, const Position* p, int branching) noexcept nogil
    cdef Scale fit_filter(self, const Position* p, int64_t cutoff, BoundFilter* out) noexcept nogil
    cdef void start(self, Position* p, uint32_t size, int left, int cap) noexcept nogil
    cdef void settle(self, Position* p) noexcept nogil
    cdef Subject subject(self, const Position* p) noexcept nogil


cdef enum:
    WAYS = 3


cdef struct Bucket:  # One cache line. All zeros is empty.
    Key key[WAYS]
    uint32_t facts[WAYS]  # The lower bound in 23 bits, the cap in 8, and whether it is exact.
    atomic[uint32_t] busy


@cython.final
cdef class Memo:
    cdef void* memory
    cdef Bucket* buckets
    cdef size_t most  # Buckets. The first mask + 1 of them are in use.
    cdef atomic[size_t] mask, filled
    cdef atomic[int] growing

    cdef void recall(self, Position* p) noexcept nogil
    cdef void store(self, const Position* p) noexcept nogil
    cdef void grow(self) noexcept nogil


# A searcher's logger is paused while it builds a tree, as it is not told the way to each set.
cdef inline bint is_logging(Logger logger) noexcept nogil:
    return logger is not None and not logger.paused


cdef inline int remember(const Position* p, Memo memo, Logger logger, size_t level, Bounds bounds,
                         bint symmetric) except -1 nogil:
    """What a search has proved. Where there is a log, the memo gets only what that has."""
    if is_logging(logger) and p.lower > bounds.of_size(p.cap, p.size, p.left):
        logger.position(PROVED, level, bounds.subject(p), symmetric)
    if p.keyed and (logger is None or not logger.paused):
        memo.store(p)
    return 0


cdef inline int log_part(Logger logger, size_t level, const Position* p, uint32_t guess,
                         int64_t lower, Subject part) except -1 nogil:
    """Of a guess on `p`, which costs at least `lower`."""
    if part.lower > part.floor:
        logger.play(level, guess)
        logger.part(level + 1, witness_of(p.candidates, p.size), lower, part)
    return 0
