# What is proved of positions. It may forget one, but never confuses two.

cdef enum:
    FIRST_BUCKETS = 1 << 12
    NO_CAP = 255
    NO_TREE = (1 << 23) - 1  # The stored form of an infinite cost.
    WAYS = 3
    SAMPLED = 64             # One new key in so many is counted, to spare the shared counter.


cdef struct Bucket:  # One cache line. All zeros is empty.
    Key key[WAYS]
    uint32_t facts[WAYS]  # The lower bound in 23 bits, the cap in 8, and whether it is exact.
    atomic[uint32_t] busy


cdef inline bint try_lock(Bucket* bucket) noexcept nogil:
    """No thread ever waits for a bucket: to pass one by is only to forget."""
    return not bucket.busy.exchange(1, memory_order.memory_order_acquire)


cdef inline void unlock(Bucket* bucket) noexcept nogil:
    bucket.busy.store(0, memory_order.memory_order_release)


cdef inline int way_of(const Bucket* bucket, Key key) noexcept nogil:
    """The entry with this key, or -1."""
    cdef int way
    for way in range(WAYS):
        if bucket.key[way].high == key.high and bucket.key[way].low == key.low:
            return way
    return -1


cdef inline bint put(Bucket* bucket, Key key, uint32_t facts) noexcept nogil:
    """Replace the key's entry, else the cheapest one. Tells whether the key is new."""
    cdef int way = way_of(bucket, key), other
    if way >= 0:
        if not bucket.facts[way] & 1 and (facts & 1 or facts >> 9 >= bucket.facts[way] >> 9):
            bucket.facts[way] = facts
        return False
    way = 0
    for other in range(1, WAYS):
        way = other if bucket.facts[other] < bucket.facts[way] else way
    bucket.key[way], bucket.facts[way] = key, facts
    return True


@cython.final
cdef class Memo:
    """A table that threads share. It doubles as it fills, up to `memory` bytes or one bucket."""

    cdef void* memory
    cdef Bucket* buckets
    cdef size_t most  # Buckets. The first mask + 1 of them are in use.
    cdef atomic[size_t] mask, filled
    cdef atomic[int] growing

    def __cinit__(self, size_t memory):
        self.most = 1
        while self.most <= memory // sizeof(Bucket) // 2:
            self.most *= 2
        self.memory = calloc(self.most + 1, sizeof(Bucket))  # Pages cost nothing until touched.
        if not self.memory:
            raise MemoryError
        self.buckets = <Bucket*>((<uintptr_t>self.memory | 63) + 1)
        self.mask.store(min(self.most, <size_t>FIRST_BUCKETS) - 1)
        self.filled.store(0)
        self.growing.store(0)

    def __dealloc__(self):
        free(self.memory)

    @property
    def size(self):
        """The bytes in use."""
        return (self.mask.load() + 1) * sizeof(Bucket)

    cdef bint recall(self, Position* p) noexcept nogil:
        """Tells whether it knew the position."""
        cdef Bucket* bucket = &self.buckets[p.key.low & self.mask.load()]
        if not try_lock(bucket):
            return False
        cdef int way = way_of(bucket, p.key)
        cdef uint32_t facts = bucket.facts[way] if way >= 0 else 0
        unlock(bucket)
        if way >= 0:
            p.lower = INFINITE if facts >> 9 == NO_TREE else max(p.lower, <int64_t>(facts >> 9))
            p.exact = facts & 1
            if facts >> 1 & 255 != NO_CAP:
                p.cap = min(p.cap, <int>(facts >> 1 & 255))
            p.best = p.cap
        return way >= 0

    cdef void store(self, const Position* p) noexcept nogil:
        cdef uint32_t lower = NO_TREE if p.lower >= INFINITE else min(p.lower, <int64_t>NO_TREE - 1)
        cdef bint exact = p.exact and (lower == p.lower or lower == NO_TREE)
        cdef size_t mask = self.mask.load()
        cdef Bucket* bucket = &self.buckets[p.key.low & mask]
        if not try_lock(bucket):
            return
        cdef bint new = put(bucket, p.key, lower << 9 | min(p.cap, <int>NO_CAP) << 1 | exact)
        unlock(bucket)
        if new and p.key.high % SAMPLED == 0 and mask + 1 < self.most:
            if self.filled.fetch_add(SAMPLED) > 2 * mask and not self.growing.exchange(1):
                self.grow()
                self.growing.store(0)

    cdef void grow(self) noexcept nogil:
        """Double the table while others use it. An entry that is missed is merely forgotten."""
        cdef size_t half = self.mask.load() + 1, i
        cdef Bucket* old
        cdef int way
        if half == self.most:
            return
        self.mask.store(2 * half - 1)
        for i in range(half):
            old = &self.buckets[i]
            if not try_lock(old):
                continue
            if try_lock(old + half):
                for way in range(WAYS):
                    if old.key[way].low & half:
                        put(old + half, old.key[way], old.facts[way])
                        old.key[way], old.facts[way] = Key(0, 0), 0
                unlock(old + half)
            unlock(old)
