# A position is some candidates, with `left` guesses to go. A tree for it costs
#
#     step * (its guesses, summed over the candidates) + miss * (the candidates not found in time).
#
# That serves every objective. `total` has step 1 and an infinite miss. `wins` has step 0 and
# miss 1, and `worst` asks for the least `left` at which that cost is 0.
#
# A guess's BRANCHING on a set is its number of parts, plus `step` if it is a candidate. No guess
# branches more on a subset, so a CAP on the branching of a set holds in its whole tree.

cdef extern from *:
    """
    constexpr int64_t INFINITE_COST = int64_t(1) << 50;
    """
    # Above any cost, and hundreds of them add up without overflow.
    const int64_t INFINITE "INFINITE_COST"

globals()["INFINITE"] = INFINITE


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
