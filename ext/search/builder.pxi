# A strategy written out for every secret, in the form that _tree/nodes.py describes.

cdef struct Range:  # Of the secrets. It awaits its subtree.
    uint32_t start, size
    uint32_t depth, reply


NODE = np.dtype([("guess", "u4"), ("depth", "u4"), ("reply", "u4"), ("wins", "?")])


cdef class Chooser:
    """A strategy, with what one thread needs to follow it."""

    def __init__(self, Splitter splitter not None, StopToken token not None):
        self.splitter, self.token = splitter, token

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size, const Demands* demands,
                           int played) except -1 nogil:
        raise NotImplementedError

    cdef int start_after(self, tuple played) except -1:
        self.played.clear()
        for guess in played:  # Cython's own conversion would not catch a lack of memory.
            self.played.push_back(guess)
        return 0

    def builder(self):
        return Builder(self)

    def guess_for(self, const uint32_t[::1] candidates not None, tuple played not None):
        cdef Demands demands = self.splitter.demands_after(played, candidates)
        cdef Py_ssize_t guess
        self.start_after(played)
        with nogil:
            guess = self.choose(&candidates[0], candidates.shape[0], &demands, 0)
        return guess


@cython.final
cdef class PythonChooser(Chooser):
    """Asks a Python function, which maps the candidates and the guesses played to the next."""

    cdef object function

    def __init__(self, Splitter splitter not None, function, StopToken token not None):
        Chooser.__init__(self, splitter, token)
        self.function = function

    cdef Py_ssize_t choose(self, const uint32_t* candidates, size_t size, const Demands* demands,
                           int played) except -1 nogil:
        with gil:
            guess = self.function(to_array(candidates, size, np.uint32), tuple(self.played))
            if not 0 <= guess < self.splitter.guesses:
                raise IndexError("no such code")
            return guess


@cython.final
cdef class Builder:
    """Builds subtrees on one thread. Threads may share the secrets, each on its own range."""

    cdef Chooser chooser
    cdef Splitter splitter
    cdef vector[Node] nodes
    cdef vector[Range] pending
    cdef vector[uint32_t] copy
    cdef atomic[size_t] placed  # Only this builder's thread writes it.

    def __init__(self, Chooser chooser not None):
        self.chooser, self.splitter = chooser, chooser.splitter

    @property
    def found(self):
        """The secrets placed so far, for progress. Any thread may ask."""
        return self.placed.load()

    def build(self, uint32_t[::1] secrets not None, uint32_t depth, uint32_t reply,
              tuple played not None, Py_ssize_t first, size_t grain):
        """Build the tree of the secrets, which it overwrites, from `first` if that is not -1.

        Parts of more than `grain` secrets are put off. Returns the nodes, and for each such part
        its place among them and its (start, size, depth, reply, played).
        """
        cdef Range part = Range(0, secrets.shape[0], depth, reply)
        cdef size_t before = len(played)
        self.splitter.demands_after(played, secrets)
        if first >= <Py_ssize_t>self.splitter.guesses:
            raise IndexError("no such code")
        put_off = []
        self.chooser.start_after(played)
        self.nodes.clear()
        self.pending.clear()
        with nogil:
            self.nodes.reserve(part.size + part.size // 4 if grain >= part.size else 0)
            self.split(&secrets[0], part, first)
            while not self.pending.empty():
                part = self.pending.back()
                self.pending.pop_back()
                if self.splitter.hard:
                    self.chooser.played.resize(before + part.depth - depth)
                if part.size <= grain:
                    self.split(&secrets[part.start], part, -1)
                    continue
                with gil:
                    put_off.append((self.nodes.size(), (
                        part.start, part.size, part.depth, part.reply, tuple(self.chooser.played))))
        return to_array(self.nodes.data(), self.nodes.size(), NODE), put_off

    cdef Py_ssize_t choose(self, const uint32_t* secrets, Range part) except -1 nogil:
        cdef Demands demands
        cdef uint32_t guess
        if part.size == 1:
            return secrets[0]
        demands.count = 0
        for guess in self.chooser.played:
            self.splitter.add_demands(&demands, guess, secrets[0])
        return self.chooser.choose(secrets, part.size, &demands, part.depth - 1)

    cdef int split(self, uint32_t* secrets, Range part, Py_ssize_t guess) except -1 nogil:
        """Add the node, and sort its secrets into parts without changing their order in each."""
        cdef size_t node = self.nodes.size()
        cdef uint32_t size, end = 0, rest = 0, i
        if guess < 0:
            guess = self.choose(secrets, part)
        if self.splitter.hard:
            self.chooser.played.push_back(guess)
        self.nodes.push_back(Node(guess, part.depth, part.reply, False))
        self.splitter.split(guess, secrets, part.size)
        if self.copy.size() < part.size:
            self.copy.resize(part.size)
        cdef const uint32_t* replies = self.splitter.replies.data()
        cdef uint32_t* part_of = self.splitter.part_of.data()
        cdef uint32_t* sizes = self.splitter.sizes.data()
        cdef uint32_t* copy = self.copy.data()

        # A secret that is alone in its part is simply guessed. On a small set, most are.
        for i in range(part.size):
            if sizes[part_of[i]] > 1:
                copy[rest], part_of[rest] = secrets[i], part_of[i]
                rest += 1
            elif replies[part_of[i]] == self.splitter.win:
                self.nodes[node].wins = True
            else:
                self.nodes.push_back(Node(secrets[i], part.depth + 1, replies[part_of[i]], True))
        self.placed.store(self.placed.load() + part.size - rest, memory_order.memory_order_relaxed)
        for i in range(self.splitter.count if rest else 0):
            size, sizes[i] = sizes[i], end  # From here on, where the part's next secret goes.
            if size > 1:
                self.pending.push_back(Range(part.start + end, size, part.depth + 1, replies[i]))
            if size > 1 or not self.splitter.closes_gaps:
                end += size
        for i in range(rest):
            secrets[sizes[part_of[i]]] = copy[i]
            sizes[part_of[i]] += 1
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
