# What is proved of positions. It may forget one, but never confuses two.

cdef enum:
    FIRST_BUCKETS = 1 << 12
    NO_CAP = 255
    WAYS = 3
    SAMPLED = 64  # One new key in so many is counted, to spare the shared counter.


# One cache line. All zeros is empty. In a WIDE one, the last key makes way for 32 more bits of the
# other two bounds.
cdef struct Bucket:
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


cdef inline uint64_t facts_at(const Bucket* bucket, int way, bint wide) noexcept nogil:
    if not wide:
        return bucket.facts[way]
    return (bucket.key[WAYS - 1].high if way else bucket.key[WAYS - 1].low) << 32 | (
        bucket.facts[way])


cdef inline void set_entry(Bucket* bucket, int way, Key key, uint64_t facts,
                           bint wide) noexcept nogil:
    bucket.key[way], bucket.facts[way] = key, facts
    if wide and way:
        bucket.key[WAYS - 1].high = facts >> 32
    elif wide:
        bucket.key[WAYS - 1].low = facts >> 32


cdef inline bint put(Bucket* bucket, Key key, uint64_t facts, bint wide) noexcept nogil:
    """Replace the key's entry, else the cheapest one. Tells whether the key is new."""
    cdef int way = way_of(bucket, key), other
    cdef uint64_t old
    if way >= 0:
        old = facts_at(bucket, way, wide)
        if not old & 1 and (facts & 1 or facts >> 9 >= old >> 9):
            set_entry(bucket, way, key, facts, wide)
        return False
    way = 0
    for other in range(1, WAYS - wide):
        way = other if facts_at(bucket, other, wide) < facts_at(bucket, way, wide) else way
    set_entry(bucket, way, key, facts, wide)
    return True


@cython.final
cdef class Memo:
    """A table that threads share. It doubles as it fills, up to `memory` bytes or one bucket.

    A `wide` one has room for any cost, as weights need, and for a third fewer positions.
    """

    cdef void* memory
    cdef Bucket* buckets
    cdef size_t most  # Buckets. The first mask + 1 of them are in use.
    cdef atomic[size_t] mask, filled
    cdef atomic[int] growing
    cdef bint wide
    cdef int64_t no_tree  # The stored form of an infinite cost.

    def __cinit__(self, size_t memory, bint wide=False):
        self.wide, self.no_tree = wide, INFINITE if wide else (1 << 23) - 1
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
        cdef uint64_t facts = facts_at(bucket, way, self.wide) if way >= 0 else 0
        cdef int64_t lower = facts >> 9
        unlock(bucket)
        if way >= 0:
            p.lower = INFINITE if lower == self.no_tree else max(p.lower, lower)
            p.exact = facts & 1
            if facts >> 1 & 255 != NO_CAP:
                p.cap = min(p.cap, <int>(facts >> 1 & 255))
            p.best = p.cap
        return way >= 0

    cdef void store(self, const Position* p) noexcept nogil:
        cdef int64_t lower = self.no_tree if p.lower >= INFINITE else min(p.lower, self.no_tree - 1)
        cdef bint exact = p.exact and (lower == p.lower or lower == self.no_tree)
        cdef size_t mask = self.mask.load()
        cdef Bucket* bucket = &self.buckets[p.key.low & mask]
        if not try_lock(bucket):
            return
        cdef bint new = put(
            bucket, p.key, lower << 9 | min(p.cap, <int>NO_CAP) << 1 | exact, self.wide)
        unlock(bucket)
        if new and p.key.high % SAMPLED == 0 and mask + 1 < self.most:
            if self.filled.fetch_add(SAMPLED) > (2 - self.wide) * mask and (
                    not self.growing.exchange(1)):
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
                for way in range(WAYS - self.wide):
                    if old.key[way].low & half:
                        put(old + half, old.key[way], facts_at(old, way, self.wide), self.wide)
                        set_entry(old, way, Key(0, 0), 0, self.wide)
                unlock(old + half)
            unlock(old)
