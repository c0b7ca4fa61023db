# The array of _tree/nodes.py, in either of its widths.

cdef packed struct Node:
    uint32_t guess, depth, reply
    uint8_t wins


cdef packed struct NarrowNode:
    uint32_t guess
    uint8_t depth, reply, wins


@cython.final
cdef class NodeArray:
    cdef const uint8_t[::1] data
    cdef bint narrow
    cdef size_t count

    def __init__(self, array not None):
        self.data, self.count = array.view(np.uint8), len(array)
        self.narrow = array.itemsize == sizeof(NarrowNode)
        if not self.count or not self.narrow and array.itemsize != sizeof(Node):
            raise ValueError("no such tree")

    cdef inline Node at(self, size_t place) noexcept nogil:
        if not self.narrow:
            return (<const Node*>&self.data[0])[place]
        cdef NarrowNode node = (<const NarrowNode*>&self.data[0])[place]
        return Node(node.guess, node.depth, node.reply, node.wins)

    cdef inline void put(self, size_t place, Node node) noexcept nogil:
        """Only into an array that may be written."""
        if self.narrow:
            (<NarrowNode*>&self.data[0])[place] = NarrowNode(
                node.guess, node.depth, node.reply, node.wins)
        else:
            (<Node*>&self.data[0])[place] = node

    cdef inline bint has_child(self, size_t place) noexcept nogil:
        return place + 1 < self.count and self.at(place + 1).depth > self.at(place).depth
