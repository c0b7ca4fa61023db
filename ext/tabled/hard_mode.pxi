# In hard mode a later guess keeps the greens, and each marked letter as often as it was marked. A
# code has a FEATURE for each "peg i is c", and for each "c occurs more than j times". So a guess
# DEMANDS of later ones just the features that it shares with the secret. Every candidate gave the
# same marks, so any of them tells which those are, and each of them stays legal.


cdef inline size_t all_features(Pairs pairs) noexcept nogil:
    return 2 * <size_t>pairs.pegs * pairs.symbols


cdef void list_features(Pairs pairs, size_t code, uint32_t* out) noexcept nogil:
    cdef const uint16_t* row = pairs.row(code)
    cdef int pegs = pairs.pegs, peg, other, before
    for peg in range(pegs):
        before = 0
        for other in range(peg):
            before += row[other] == row[peg]
        out[peg], out[pegs + peg] = 2 * pegs * row[peg] + peg, 2 * pegs * row[peg] + pegs + before


cdef inline const uint32_t* features_of(Pairs pairs, size_t code) noexcept nogil:
    return pairs.features.const_data() + code * 2 * pairs.pegs


cdef inline bint holds(const uint32_t* features, int count, uint32_t feature) noexcept nogil:
    cdef bint found = False
    cdef int i
    for i in range(count):
        found |= features[i] == feature
    return found


cdef inline bint is_legal(Pairs pairs, const Demands* demands, uint32_t guess) noexcept nogil:
    cdef int i
    for i in range(demands.count if demands else 0):
        if not holds(features_of(pairs, guess), 2 * pairs.pegs, demands.feature[i]):
            return False
    return True


cdef int list_legal(Pairs pairs, const Demands* demands, vector[uint32_t]& out) except -1 nogil:
    cdef size_t kept = 0, guess
    out.resize(pairs.count)
    for guess in range(pairs.count):
        out[kept] = guess
        kept += is_legal(pairs, demands, guess)
    out.resize(kept)
    return 0
