# A strategy written out for every secret, in the form that _tree/nodes.py describes.

cdef struct Part:
    uint32_t start, size  # A range of the secrets.
    uint32_t depth
    uint16_t reply
    uint32_t place  # Once it is put off: where its nodes belong among the others.


NODE = np.dtype([("guess", "u4"), ("depth", "u4"), ("reply", "u4"), ("wins", "?")])


@cython.final
cdef class Builder:
    """Builds subtrees on one thread. Threads may share the secrets, each on its own range."""

    cdef Chooser chooser
    cdef Codes codes
    cdef vector[Node] nodes
    cdef vector[Part] pending, put_off
    cdef vector[uint16_t] replies
    cdef vector[uint32_t] copy, ends
    cdef atomic[size_t] placed  # Only this builder's thread writes it.

    def __init__(self, Chooser chooser not None):
        self.chooser, self.codes = chooser, chooser.listing.codes
        self.ends.resize(self.codes.replies)

    @property
    def found(self):
        """The secrets placed so far, for progress. Any thread may ask."""
        return self.placed.load()

    def build(self, uint32_t[::1] secrets not None, size_t start, size_t size, uint32_t depth,
              uint16_t reply, tuple played, Py_ssize_t first, size_t grain):
        """Build the tree for a range of the secrets, which it overwrites, from `first` if not -1.

        Parts of more than `grain` secrets are put off. Returns the nodes, and for each such part
        its place among them and its (start, size, depth, reply, played).
        """
        if (not 0 < size <= start + size <= <size_t>secrets.shape[0]
                or first >= <Py_ssize_t>self.codes.count):
            raise IndexError("no such range or guess")
        self.codes.check(secrets[start:start + size])
        cdef Part part = Part(start, size, depth, reply, 0)
        self.nodes.clear()
        self.pending.clear()
        self.put_off.clear()
        with nogil:
            self.nodes.reserve(size + size // 4 if grain >= size else 0)
            self.split(&secrets[start], part, first)
            while not self.pending.empty():
                part = self.pending.back()
                self.pending.pop_back()
                if part.size > grain:
                    part.place = self.nodes.size()
                    self.put_off.push_back(part)
                else:
                    self.split(&secrets[part.start], part, -1)
        return to_array(self.nodes.data(), self.nodes.size(), NODE), [
            (each.place, (each.start, each.size, each.depth, each.reply, played))
            for each in self.put_off]

    cdef int split(self, uint32_t* secrets, Part part, Py_ssize_t guess) except -1 nogil:
        """Add the node, and sort its secrets into parts without changing their order in each."""
        cdef int win = self.codes.replies - 1, reply
        cdef uint32_t i, size, end = 0
        if guess < 0:
            guess = self.chooser.choose(secrets, part.size, part.depth - 1)
        if self.copy.size() < part.size:
            fill_zeros(&self.replies, part.size, self.chooser.token)
            fill_zeros(&self.copy, part.size, self.chooser.token)
        cdef uint16_t* replies = self.replies.data()
        cdef uint32_t* copy = self.copy.data()
        cdef uint32_t* ends = self.ends.data()
        self.codes.score_into(guess, secrets, part.size, replies, self.chooser.token)
        memset(ends, 0, (win + 1) * sizeof(uint32_t))
        for i in range(part.size):
            copy[i] = secrets[i]
            ends[replies[i]] += 1
        self.nodes.push_back(Node(guess, part.depth, part.reply, ends[win]))

        # A secret that is alone in its part is simply guessed. On a small set, most are.
        cdef uint32_t rest = 0
        for i in range(part.size):
            if ends[replies[i]] > 1:
                copy[rest], replies[rest] = copy[i], replies[i]
                rest += 1
            elif replies[i] != win:
                self.nodes.push_back(Node(copy[i], part.depth + 1, replies[i], True))
        self.placed.store(self.placed.load() + part.size - rest, memory_order.memory_order_relaxed)
        for reply in range(win if rest else 0):
            size, ends[reply] = ends[reply], end
            if size > 1:
                self.pending.push_back(Part(part.start + end, size, part.depth + 1, reply, 0))
                end += size
        for i in range(rest):
            secrets[ends[replies[i]]] = copy[i]
            ends[replies[i]] += 1
        return self.chooser.token.spend(20 + 8 * <size_t>part.size)


def subtree_ends(const uint32_t[::1] depth not None, StopToken token not None):
    """For each node of a tree in preorder, the first that is past its subtree."""
    ends = np.empty(depth.shape[0], np.uint32)
    cdef uint32_t[::1] out = ends
    cdef Py_ssize_t node, end
    with nogil:
        for node in reversed(range(depth.shape[0])):
            end = node + 1
            while end < depth.shape[0] and depth[end] > depth[node]:
                end = out[end]
            out[node] = end
            token.spend(5)
    return ends
