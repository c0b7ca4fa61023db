# The secrets go down a tree together. Each guess sorts them into parts, and each part but the win
# must have just one child.

cdef struct Part:
    size_t start, size  # A range of the secrets. The size is 0 once a child has taken it.
    uint32_t reply


cdef struct Level:
    uint32_t guess
    size_t parts  # Where its parts begin.


cdef int flaw(str text, int64_t code, int64_t other) except -1 with gil:
    raise Flaw(text, code, other)


cdef class Replayer:
    """It overwrites the secrets. A subclass says where the nodes come from, in preorder."""

    cdef Referee referee
    cdef StopToken token
    cdef uint32_t[::1] secrets
    cdef vector[Level] levels
    cdef vector[Part] parts
    cdef vector[uint64_t] keyed
    cdef vector[uint8_t] replies

    def __init__(self, Referee referee not None, uint32_t[::1] secrets not None,
                 StopToken token not None):
        self.referee, self.secrets, self.token = referee, secrets, token

    cdef int take(self, size_t depth, Node* node) except -1 nogil:
        """Tell whether the next node is at this depth. If so, give its guess and its reply."""
        raise NotImplementedError

    cdef int played(self, Node node) except -1 nogil:
        """The node that was just taken, now with its `wins`."""
        raise NotImplementedError

    cdef int left_alone(self, Node leaf) except -1 nogil:
        """A part of one secret has no node."""
        return flaw("never finds the secret {}", leaf.guess, 0)

    def run(self):
        cdef Node node
        cdef Part part = Part(0, self.secrets.shape[0], 0)
        with nogil:
            if not self.take(1, &node):
                flaw("miscounts its guesses", 0, 0)
            self.enter(node, part)
            while not self.levels.empty():
                if self.take(self.levels.size() + 1, &node):
                    self.enter(node, self.part_for(node))
                else:
                    self.leave()

    cdef Part part_for(self, Node node) noexcept nogil:
        cdef size_t low = self.levels.back().parts, high = self.parts.size(), middle
        cdef Part part = Part(0, 0, 0)
        while low < high:
            middle = (low + high) // 2
            if self.parts[middle].reply == node.reply:
                part = self.parts[middle]
                self.parts[middle].size = 0
                break
            low, high = (middle + 1, high) if self.parts[middle].reply < node.reply else (
                low, middle)
        return part

    cdef int enter(self, Node node, Part part) except -1 nogil:
        if node.guess >= self.referee.size:
            flaw("plays a code which is no guess of its game", 0, 0)
        if not part.size:
            flaw("has the guess {}, but no secret leads to it", node.guess, 0)
        if self.referee.hard and not self.levels.empty() and not self.referee.allows(
                self.secrets[part.start], self.levels.back().guess, node.guess):
            flaw("breaks hard mode: it plays {} after {}", node.guess, self.levels.back().guess)
        cdef size_t before = self.parts.size()
        self.levels.push_back(Level(node.guess, before))
        node.depth, node.wins = self.levels.size(), True
        if part.size > 1 or self.secrets[part.start] != node.guess:
            if part.size > 200 and self.referee.win < 256:
                self.count_parts(node.guess, part)
            else:
                self.sort_parts(node.guess, part)
            node.wins = self.parts.back().reply == self.referee.win
            if node.wins:
                self.parts.pop_back()
        self.token.spend(30)
        return self.played(node)

    cdef int leave(self) except -1 nogil:
        cdef size_t start = self.levels.back().parts, i
        cdef Part part
        for i in range(start, self.parts.size()):
            part = self.parts[i]
            if part.size > 1:
                flaw("never finds the secret {}", self.secrets[part.start], 0)
            if part.size:
                self.left_alone(
                    Node(self.secrets[part.start], self.levels.size() + 1, part.reply, True))
        self.parts.resize(start)
        self.levels.pop_back()
        return 0

    cdef int sort_parts(self, uint32_t played, Part whole) except -1 nogil:
        """Add the parts, by ascending reply."""
        cdef uint32_t* secrets = &self.secrets[whole.start]
        cdef uint16_t guess[MOST_PEGS]
        cdef size_t i
        self.referee.spell(played, guess)
        self.keyed.resize(whole.size)
        for i in range(whole.size):
            self.keyed[i] = <uint64_t>self.referee.score(secrets[i], played, guess) << 32 | (
                secrets[i])
            self.token.spend(40)
        sort(self.keyed.begin(), self.keyed.end())
        for i in range(whole.size):
            if not i or self.keyed[i] >> 32 != self.keyed[i - 1] >> 32:
                self.parts.push_back(Part(whole.start + i, 0, self.keyed[i] >> 32))
            secrets[i] = <uint32_t>self.keyed[i]
            self.parts[self.parts.size() - 1].size += 1
        return 0

    cdef int count_parts(self, uint32_t played, Part whole) except -1 nogil:
        """The same in place, with a byte more for each secret."""
        cdef uint32_t* secrets = &self.secrets[whole.start]
        cdef uint16_t guess[MOST_PEGS]
        cdef size_t filled[256]
        cdef size_t ends[256]
        cdef size_t end = 0, i, place
        cdef uint32_t reply
        self.referee.spell(played, guess)
        self.replies.clear()
        self.replies.reserve(whole.size)
        for reply in range(256):
            ends[reply] = 0
        for i in range(whole.size):
            self.replies.push_back(self.referee.score(secrets[i], played, guess))
            ends[self.replies.back()] += 1
            self.token.spend(20)
        for reply in range(256):
            if ends[reply]:
                self.parts.push_back(Part(whole.start + end, ends[reply], reply))
            filled[reply], end = end, end + ends[reply]
            ends[reply] = end
        cdef uint8_t* replies = self.replies.data()
        for reply in range(256):
            while filled[reply] < ends[reply]:  # Each exchange puts one secret in its part.
                for i in range(filled[reply], ends[reply]):
                    place = filled[replies[i]]
                    filled[replies[i]] += 1
                    secrets[i], secrets[place] = secrets[place], secrets[i]
                    replies[i], replies[place] = replies[place], replies[i]
                    self.token.spend(3)
        return 0


@cython.final
cdef class NodeReplayer(Replayer):
    """Checks an array of nodes. If it is to `mark` their wins, the array must be writable."""

    cdef NodeArray nodes
    cdef size_t next
    cdef bint mark

    def __init__(self, Referee referee, secrets, nodes, bint mark, StopToken token):
        Replayer.__init__(self, referee, secrets, token)
        self.nodes, self.mark = NodeArray(nodes), mark

    cdef int take(self, size_t depth, Node* node) except -1 nogil:
        if self.next == self.nodes.count:
            return False
        node[0] = self.nodes.at(self.next)
        if node.depth > depth or node.depth <= (self.next > 0):
            flaw("miscounts its guesses", 0, 0)
        return node.depth == depth

    cdef int played(self, Node node) except -1 nogil:
        if self.mark:
            self.nodes.put(self.next, node)
        elif node.wins != self.nodes.at(self.next).wins:
            flaw("miscounts its secrets", 0, 0)
        self.next += 1
        return 0
