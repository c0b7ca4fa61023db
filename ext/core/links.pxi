# Going down a tree whose nodes are in preorder.


@cython.final
cdef class Links:
    """`ends` has the first node past each subtree, and `replies` the bytes of the reply that leads
    to each node: one, or four that are not aligned. It never changes, so threads share it."""

    cdef const uint32_t[::1] ends
    cdef const uint8_t[:, :] replies

    def __init__(self, const uint32_t[::1] ends not None, const uint8_t[:, :] replies not None):
        if replies.shape[0] != ends.shape[0] or replies.shape[1] != 1 and (
                replies.shape[1] != 4 or replies.strides[1] != 1):
            raise ValueError("no such tree")
        self.ends, self.replies = ends, replies

    cdef size_t end(self, size_t node) except 0:
        if node >= <size_t>self.ends.shape[0]:
            raise IndexError("no such node")
        return self.ends[node]

    cdef inline uint32_t reply(self, size_t node) noexcept:
        cdef uint32_t reply = self.replies[node, 0]
        if self.replies.shape[1] == 4:
            memcpy(&reply, &self.replies[node, 0], 4)
        return reply

    def child(self, size_t node, uint32_t reply):
        """The node after a reply, or None."""
        cdef size_t child = node + 1, end = self.end(node)
        while child < end and self.reply(child) != reply:
            child = self.ends[child]
        return child if child < end else None

    def children(self, size_t node):
        """The node after each reply."""
        cdef size_t child = node + 1, end = self.end(node)
        found = {}
        while child < end:
            found[self.reply(child)] = child
            child = self.ends[child]
        return found

    def figures(self, const uint8_t[:] wins not None, StopToken token not None):
        """For each node: the secrets that end in its subtree, and the sum and the most of their
        guesses from it on."""
        cdef size_t count = self.ends.shape[0], node, child
        if <size_t>wins.shape[0] != count:
            raise ValueError("no such tree")
        found = np.empty(count, np.uint32), np.empty(count, np.uint64), np.empty(count, np.uint32)
        cdef uint32_t[::1] size = found[0], worst = found[2]
        cdef uint64_t[::1] total = found[1]
        with nogil:
            for node in reversed(range(count)):
                size[node], total[node], worst[node], child = wins[node], wins[node], 1, node + 1
                while child < self.ends[node]:
                    size[node] += size[child]
                    total[node] += total[child] + size[child]
                    worst[node] = max(worst[node], worst[child] + 1)
                    child = self.ends[child]
                token.spend(10)
        return found
