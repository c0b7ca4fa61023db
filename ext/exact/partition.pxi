# One position's candidates, split by one guess after another.

cdef struct Partition:
    const uint32_t* candidates
    uint32_t size
    vector[CacheLine] blocks  # The candidates, as bit lanes.

    # Under the last guess:
    size_t words, stride
    vector[uint64_t] members  # [reply][stride]: a bit for each candidate.
    vector[uint32_t] sizes    # [reply]

    # Its parts of more than two, once they are opened, the largest first:
    int count
    vector[Position] parts
    vector[uint16_t] replies
    vector[uint32_t] listed   # Room for their candidates...
    uint32_t* unused          # ...which is free from here on.
    vector[uint64_t] group_caps, order


cdef int load(Partition* partition, const Position* p, Codes codes,
              StopToken token) except -1 nogil:
    cdef size_t blocks = (p.size - 1) // codes.lanes + 1, block
    partition.candidates, partition.size = p.candidates, p.size
    partition.words, partition.stride = (p.size + 63) // 64, blocks * codes.lanes // 64
    partition.members.resize(codes.replies * partition.stride)
    partition.sizes.resize(codes.replies)
    for block in range(blocks):
        codes.fill_block(partition.blocks, block, p.candidates + block * codes.lanes,
                         p.size - block * codes.lanes)
        token.spend(10 * min(codes.lanes, <size_t>p.size))
    return 0


cdef inline void split(Partition* partition, uint32_t guess, Codes codes) noexcept nogil:
    partition.count = 0
    codes.loops.split(codes.array, codes.block(partition.blocks, 0), partition.size, guess,
                      partition.members.data(), partition.stride, partition.sizes.data())


cdef inline bint splits(const Partition* partition) noexcept nogil:
    """A guess that leaves the set whole only wastes a turn."""
    cdef size_t reply
    cdef bint whole = False
    for reply in range(partition.sizes.size() - 1):
        whole |= partition.sizes[reply] == partition.size
    return not whole


cdef inline int open_parts(Partition* partition, const Position* p, Bounds bounds,
                           size_t caps_room) except -1 nogil:
    """Make a position of each part that counting does not settle."""
    cdef int count = 0, reply, rank, i, j
    if partition.listed.size() < p.size:
        partition.listed.resize(p.size)
        partition.order.resize(bounds.replies)
        partition.group_caps.resize(bounds.replies * caps_room)
        partition.replies.resize(bounds.replies)
        partition.parts.resize(bounds.replies)
    cdef uint64_t* order = partition.order.data()  # A size, above 16 bits for its reply.
    cdef Position* part
    for reply in range(bounds.replies - 1):
        order[count] = <uint64_t>partition.sizes[reply] << 16 | reply
        count += partition.sizes[reply] > 2
    for i in range(count):
        rank = 0
        for j in range(count):  # Counting has no branch to mispredict.
            rank += order[j] > order[i]
        part, partition.replies[rank] = &partition.parts[rank], order[i] & 0xFFFF
        bounds.start(part, order[i] >> 16, p.left - 1, p.cap)
        part.candidates = NULL
        part.group_caps = partition.group_caps.data() + rank * caps_room
    partition.count, partition.unused = count, partition.listed.data()
    return 0


cdef inline void list_part(Partition* partition, int index) noexcept nogil:
    """List a part's candidates, if that is not done. Most guesses lose before all are needed."""
    cdef const uint64_t* part = &partition.members[partition.replies[index] * partition.stride]
    cdef uint32_t* out = partition.unused
    cdef uint64_t members
    cdef size_t word
    if partition.parts[index].candidates:
        return
    partition.parts[index].candidates = out
    for word in range(partition.words):
        members = part[word]
        while members:
            out[0] = partition.candidates[64 * word + lowest_one(members)]
            out += 1
            members &= members - 1
    partition.unused = out


cdef inline Key partition_key(const Partition* partition, uint32_t guess,
                              Codes codes) noexcept nogil:
    """128 bits that depend on the parts that do not win, and not on their replies.

    Of parts of one or two, which cost the same whatever they hold, only the number counts. Where
    the rule `ignores_order`, candidates that are anagrams share a key too: to exchange two of them
    changes no reply.
    """
    cdef const uint32_t* sizes = partition.sizes.const_data()
    if codes.rule.ignores_order and sizes[codes.replies - 1]:
        return multiset_key(codes, guess)
    cdef const uint64_t* members
    cdef uint16_t large[MAX_REPLIES]
    cdef uint64_t small = 0
    cdef size_t count = 0, reply, i, word
    for reply in range(partition.sizes.size() - 1):
        large[count] = reply
        count += sizes[reply] > 2
        small += (sizes[reply] == 1) + (<uint64_t>(sizes[reply] == 2) << 32)
    cdef Key key = absorb(Key(0xD1342543DE82EF95ULL, 0x9E3779B97F4A7C15ULL), small), part
    for i in range(count):
        part = Key(0x9E3779B97F4A7C15ULL, 0x2545F4914F6CDD1DULL)
        members = partition.members.const_data() + large[i] * partition.stride
        for word in range(partition.words):
            part = absorb(part, members[word])
        key = plus(key, part)
    return key
