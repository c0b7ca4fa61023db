# What a search notes as it goes, so that a certificate can be made of it afterwards.
#
# A position is named by the guesses that lead to it and by its least candidate, the WITNESS. Hashes
# and keys only tie facts together: nothing here is trusted, since the checker does it all again.

cdef enum Kind:
    NAMED   # It only says which guesses a `before` stands for, or gives a position's key.
    PROVED  # A search of this position raised its bound to `lower`.
    STEP    # The bound `sum` of the guess rests on this part's `lower`, and on those of...
    PART    # ...the parts that follow it.
    MISSES  # This subset's `lower` gives the bound `sum` to its parent, or to the guess before it.


cdef enum:  # The flags of a fact.
    HAS_MEMBERS = 1
    WIDE = 2  # One of its costs needs more than 32 bits.


cdef struct Costs:
    int64_t lower, floor, sum


# If it is WIDE, its `Costs` follow it. Then come its relabellings: the one to its key's form, and
# its symmetries. Then its members, if it is of a subset, which no guesses name.
cdef struct Fact:
    Key key           # The memo's, or zeros.
    uint64_t before   # The hash of the guesses that lead to its parent; 0 for the root...
    uint32_t guess    # ...which has its goal here.
    uint32_t witness, size
    uint32_t lower    # Here the greatest number stands for an infinite cost.
    uint32_t floor    # What counting gave.
    uint32_t parent   # The witness of a part's parent.
    uint32_t sum
    uint8_t kind, flags
    uint16_t relabellings


cdef struct Subject:  # A position, as the log takes it.
    const uint32_t* candidates
    uint32_t size
    int64_t lower, floor
    const Key* key  # NULL if it has none.
    bint symmetric  # May it be relabelled?


cdef inline int64_t widened(uint32_t cost) noexcept nogil:
    return INFINITE if cost == UINT32_MAX else cost


cdef inline Costs costs_of(const Fact* fact) noexcept nogil:
    if fact.flags & WIDE:
        return (<const Costs*>(fact + 1))[0]
    return Costs(widened(fact.lower), widened(fact.floor), widened(fact.sum))


cdef inline size_t head_words(const Fact* fact) noexcept nogil:
    return (sizeof(Fact) + (sizeof(Costs) if fact.flags & WIDE else 0)) // 8
