# A strategy written out for every secret, as greedy/builder.pxi does for the packed rules.

cdef struct Pending:
    uint32_t start, size  # A range of the secrets.
    uint32_t depth, reply


@cython.final
cdef class Builder:
    """Builds subtrees on one thread. Threads may share the secrets, each on its own range."""

    cdef Chooser chooser
    cdef Splitter splitter
    cdef vector[Node] nodes
    cdef vector[Pending] pending
    cdef vector[uint32_t] copy
    cdef atomic[size_t] placed  # Only this builder's thread writes it.

    def __init__(self, Chooser chooser not None):
        self.chooser, self.splitter = chooser, Splitter()

    @property
    def found(self):
        """The secrets placed so far, for progress. Any thread may ask."""
        return self.placed.load()

    def build(self, uint32_t[::1] secrets not None, size_t start, size_t size, uint32_t depth,
              uint32_t reply, tuple played not None, Py_ssize_t first, size_t grain):
        """Build the tree for a range of the secrets, which it overwrites, from `first` if not -1.

        Parts of more than `grain` secrets are put off. Returns the nodes, and for each such part
        its place among them and its (start, size, depth, reply, played).
        """
        if (not 0 < size <= start + size <= <size_t>secrets.shape[0]
                or first >= <Py_ssize_t>self.chooser.pairs.count):
            raise IndexError("no such range or guess")
        demands_after(self.chooser.pairs, played, secrets[start:start + size])
        cdef Pending part = Pending(start, size, depth, reply)
        cdef size_t before = len(played)
        put_off, self.chooser.path = [], played
        self.nodes.clear()
        self.pending.clear()
        with nogil:
            self.split(&secrets[start], part, first)
            while not self.pending.empty():
                part = self.pending.back()
                self.pending.pop_back()
                self.chooser.path.resize(before + part.depth - depth)
                if part.size <= grain or part.size == 1:
                    self.split(&secrets[part.start], part, -1)
                    continue
                with gil:
                    played = tuple(self.chooser.path) if self.chooser.pairs.hard else ()
                    put_off.append((self.nodes.size(), (
                        part.start, part.size, part.depth, part.reply, played)))
        return to_array(self.nodes.data(), self.nodes.size(), NODE), put_off

    cdef int split(self, uint32_t* secrets, Pending part, Py_ssize_t guess) except -1 nogil:
        """Add the node, and sort its secrets into parts."""
        cdef Demands demands
        cdef uint32_t start = 0, end, reply
        cdef size_t i
        if guess < 0 and part.size == 1:
            guess = secrets[0]
        elif guess < 0:
            demands.count = 0
            for i in range(self.chooser.path.size() * self.chooser.pairs.hard):
                add_demands(self.chooser.pairs, &demands, self.chooser.path[i], secrets[0])
            guess = self.chooser.choose(secrets, part.size, &demands, part.depth - 1)
        cdef bint wins = is_among(guess, secrets, part.size)
        self.nodes.push_back(Node(guess, part.depth, part.reply, wins))
        self.placed.store(self.placed.load() + wins, memory_order.memory_order_relaxed)
        self.chooser.path.push_back(guess)
        self.copy.assign(secrets, secrets + part.size)
        self.splitter.by_guess(self.chooser.pairs, guess, self.copy.data(), part.size)
        self.splitter.sort_into(self.copy.data(), secrets)
        for i in range(self.splitter.count):
            end, reply = self.splitter.sizes[i], self.splitter.replies[i]
            if reply != self.chooser.pairs.replies - 1:
                self.pending.push_back(
                    Pending(part.start + start, end - start, part.depth + 1, reply))
            start = end
        return self.chooser.token.spend(30 + 30 * <size_t>part.size)
