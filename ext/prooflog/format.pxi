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


# Its relabellings follow it: the one to its key's form, then its symmetries. Then its members, if
# it is of a subset, which no guesses name.
cdef struct Fact:
    Key key           # The memo's, or zeros.
    uint64_t before   # The hash of the guesses that lead to its parent; 0 for the root...
    uint32_t guess    # ...which has its goal here.
    uint32_t witness, size, lower
    uint32_t floor    # What counting gave.
    uint32_t parent   # The witness of a part's parent.
    uint32_t sum
    uint8_t kind, has_members
    uint16_t relabellings


cdef struct Subject:  # A position, as the log takes it.
    const uint32_t* candidates
    uint32_t size
    int64_t lower, floor
    const Key* key  # NULL if it has none.
    bint symmetric  # May it be relabelled?
