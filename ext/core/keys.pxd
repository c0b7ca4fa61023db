# 128-bit keys, and a set of them by open addressing. Inline only: there is no such module.
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from .buffers cimport fill_zeros
from .core cimport Codes, StopToken
from .kernel cimport Key, bit_length


cdef struct KeySet:
    vector[uint64_t] slots  # Pairs of a key's words. The low one is made odd, so zero is empty.
    size_t size
    int shift


cdef inline uint64_t mix(uint64_t x) noexcept nogil:
    """SplitMix64's finaliser: a bijection in which every bit depends on every other."""
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ x >> 27) * 0x94D049BB133111EBULL
    return x ^ x >> 31


cdef inline Key absorb(Key key, uint64_t word) noexcept nogil:
    """The hash of a run of words, after one more."""
    return Key(mix(key.high + word), mix(key.low ^ word))


cdef inline Key plus(Key a, Key b) noexcept nogil:
    """A sum of hashes is a hash of the items in any order."""
    return Key(a.high + b.high, a.low + b.low)


cdef inline Key exact_key(uint64_t number) noexcept nogil:
    return Key(number, number * 0x9E3779B97F4A7C15ULL)


cdef inline Key multiset_key(Codes codes, size_t code) noexcept nogil:
    cdef Key key = Key(0x2545F4914F6CDD1DULL, 0xD1342543DE82EF95ULL)
    cdef int w
    for w in range(codes.array.peg_words, codes.array.words):
        key = absorb(key, codes.packed[code * codes.array.words + w])
    return key


cdef inline int clear_keys(KeySet* keys, size_t room, StopToken token) except -1 nogil:
    """Empty the set, and make room for this many keys."""
    cdef int bits = bit_length(2 * room | 8)
    fill_zeros(&keys.slots, <size_t>2 << bits, token)
    keys.size, keys.shift = 0, 64 - bits
    return 0


cdef inline uint64_t* slot_of(KeySet* keys, Key key) noexcept nogil:
    cdef size_t i = 2 * (key.low >> keys.shift)
    while keys.slots[i] and (keys.slots[i] != key.low | 1 or keys.slots[i + 1] != key.high):
        i = (i + 2) & (keys.slots.size() - 1)
    return &keys.slots[i]


cdef inline bint has_key(KeySet* keys, Key key) noexcept nogil:
    return slot_of(keys, key)[0] != 0


cdef inline bint is_new(KeySet* keys, Key key) noexcept nogil:
    """Add a key, for which there must be room, and tell whether it was missing."""
    cdef uint64_t* slot = slot_of(keys, key)
    cdef bint missing = not slot[0]
    slot[0], slot[1] = key.low | 1, key.high
    keys.size += missing
    return missing
