# The records of a compact file, as docs/files.md describes them: one for the root and for each
# other node that has a child. A leaf plays the one secret that reaches it, so it needs none.

cdef enum:
    HAS_CHILD = 1
    HAS_SIBLING = 2


def write_records(nodes, uint64_t replies, size_t width, StopToken token not None):
    """Their bytes."""
    cdef NodeArray array = NodeArray(nodes)
    cdef size_t count = 1, place, byte
    cdef vector[uint32_t] later  # The depths of the records that await their parent's.
    cdef uint64_t record
    cdef Node node
    with nogil:
        for place in range(1, array.count):
            count += array.has_child(place)
            token.spend(2)
    records = np.empty(count * width, np.uint8)
    cdef uint8_t[::1] out = records
    with nogil:
        for place in reversed(range(array.count)):
            token.spend(5)
            if place and not array.has_child(place):
                continue
            node, count = array.at(place), count - 1
            record = (node.guess * replies + (node.reply if place else 0)) * 4
            if not later.empty() and later.back() > node.depth:
                record |= HAS_CHILD
                later.pop_back()
            if not later.empty() and later.back() == node.depth:
                record |= HAS_SIBLING
            else:
                later.push_back(node.depth)
            for byte in range(width):
                out[count * width + byte] = record >> 8 * byte
    return records


@cython.final
cdef class RecordReplayer(Replayer):
    """Fills an array of `nodes` from the records that `read` gives, some at a time."""

    cdef object read
    cdef const uint8_t[::1] records
    cdef size_t width, offset, end
    cdef uint64_t reply_count
    cdef vector[uint8_t] follows  # [depth]: is another record to come there?
    cdef NodeArray nodes
    cdef size_t deepest
    cdef readonly size_t count  # Of the nodes so far.

    def __init__(self, Referee referee, secrets, read, size_t width, nodes, size_t deepest,
                 StopToken token):
        Replayer.__init__(self, referee, secrets, token)
        self.read, self.width, self.reply_count = read, width, <uint64_t>referee.win + 1
        self.nodes, self.deepest = NodeArray(nodes), deepest
        self.follows.resize(2)
        self.follows[1] = True

    @property
    def finished(self):
        """Has it taken every record that it was given?"""
        return self.offset == self.end

    cdef int take(self, size_t depth, Node* node) except -1 nogil:
        cdef uint64_t record = 0
        cdef size_t byte
        if not self.follows[depth]:
            return False
        if self.offset + self.width > self.end:
            with gil:
                self.records = self.read()
            self.offset, self.end = 0, self.records.shape[0]
            if self.end < self.width:
                flaw("ends too soon", 0, 0)
        for byte in range(self.width):
            record |= <uint64_t>self.records[self.offset + byte] << 8 * byte
        self.offset += self.width
        if record // 4 // self.reply_count >= self.referee.size:
            flaw("plays a code which is no guess of its game", 0, 0)
        node.guess, node.reply = record // 4 // self.reply_count, record // 4 % self.reply_count
        if depth == 1 and (node.reply or record & HAS_SIBLING):
            flaw("has more than a root at its top", 0, 0)
        self.follows.resize(depth + 2)
        self.follows[depth], self.follows[depth + 1] = record & HAS_SIBLING, record & HAS_CHILD
        return True

    cdef int played(self, Node node) except -1 nogil:
        if self.count == self.nodes.count or node.depth > self.deepest:
            flaw("is larger than it says", 0, 0)
        self.nodes.put(self.count, node)
        self.count += 1
        return 0

    cdef int left_alone(self, Node leaf) except -1 nogil:
        return self.played(leaf)
