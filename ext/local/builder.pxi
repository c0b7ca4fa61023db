# A strategy written out for every secret, as search/builder.pxi does for a listed game.
#
# A cost only estimates a subtree. So on a set of the right size, the best few guesses are each
# PLAYED OUT, and the least total is kept. No set below it is, unless it is of the smaller kind.

cdef enum:
    MOST_REPLIES = 96
    LEAST_PLAYED_OUT = 16
    SMALL = 150
    MEDIUM = 2000
    DEEPEST = 255

cdef packed struct NarrowNode:
    uint32_t guess
    uint8_t depth, reply, wins

NARROW_NODE = np.dtype([("guess", "u4"), ("depth", "u1"), ("reply", "u1"), ("wins", "?")])


cdef int sort_into(Builder builder, Member* members, size_t size, Code code, Member* out,
                   size_t* starts) except -1 nogil:
    """By reply, keeping their order. Tells whether the guess splits them."""
    cdef Guess guess = builder.board.as_guess(code)
    cdef size_t ends[MOST_REPLIES]
    cdef size_t i, start, largest = 0
    cdef int reply
    if builder.replies.size() < size:
        fill_zeros(&builder.replies, size, builder.token)
    cdef uint8_t* replies = builder.replies.data()
    memset(ends, 0, builder.board.replies * sizeof(size_t))
    for start in range(0, size, 4096):
        for i in range(start, min(size, start + 4096)):
            replies[i] = builder.board.reply(code_of(builder.board, members[i]), guess)
            ends[replies[i]] += 1
        builder.token.spend(10 * min(size, <size_t>4096))
    starts[0] = 0
    for reply in range(builder.board.replies):
        largest = max(largest, ends[reply])
        starts[reply + 1] = starts[reply] + ends[reply]
        ends[reply] = starts[reply]
    for start in range(0, size, 4096):
        for i in range(start, min(size, start + 4096)):
            out[ends[replies[i]]] = members[i]
            ends[replies[i]] += 1
        builder.token.spend(2 * min(size, <size_t>4096))
    return largest < size


@cython.final
cdef class Builder:
    """Chooses guesses and builds subtrees, on one thread. Sets are in code order.

    So many `tries` are played out on a small set, and on a medium one.
    """

    cdef Board board
    cdef Climber climber
    cdef StopToken token
    cdef size_t small_tries, medium_tries
    cdef vector[NarrowNode] nodes
    cdef vector[uint64_t] codes
    cdef vector[uint8_t] replies
    cdef Code opening  # Of the last set that was played out.
    cdef atomic[size_t] placed  # Only this builder's thread writes it.

    def __init__(self, Climber climber not None, tuple tries not None):
        self.board, self.climber, self.token = climber.board, climber, climber.token
        self.small_tries, self.medium_tries = tries

    @property
    def found(self):
        """The secrets placed so far, for progress. Any thread may ask."""
        return self.placed.load()

    def builder(self):
        return self

    def guess_for(self, const uint32_t[::1] candidates not None, tuple played):
        self.board.check(candidates)
        cdef size_t size = candidates.shape[0]
        cdef Code guess
        with nogil:
            if size > MEDIUM:
                guess = search_guess(self.climber, &candidates[0], size)
            else:
                self.spell(&candidates[0], size)
                guess = self.played_out(size)
        return self.board.number(guess)

    def guess_for_rows(self, const uint16_t[:, ::1] rows not None, bint whole):
        """The same for codes that need have no numbers: all the candidates, or a sample."""
        cdef size_t size = rows.shape[0], i
        cdef Code guess
        if not size:
            raise ValueError("no candidates")
        self.codes.resize(2 * size)
        for i in range(size):
            self.codes[i] = self.board.pack(rows[i])
        with nogil:
            if size > MEDIUM or size > 2 and not whole:
                guess = search_guess(self.climber, self.codes.data(), size)
            else:
                guess = self.played_out(size)
        return tuple([symbol_at(guess, peg) for peg in range(self.board.pegs)])

    cdef Code played_out(self, size_t size) except? 0 nogil:
        """The guess for the first of the codes."""
        if size <= 2:
            return self.codes[0]
        if size < LEAST_PLAYED_OUT or self.tries_for(size, MEDIUM) == 1:
            return search_guess(self.climber, self.codes.data(), size)
        self.nodes.clear()
        self.grow(self.codes.data(), self.codes.data() + size, size, 1, 0, MEDIUM)
        return self.opening

    def build(self, uint32_t[::1] secrets not None, int depth, int reply, tuple played,
              int64_t first, size_t grain):
        """Build the tree of the secrets, which it overwrites, from `first` if that is not -1.

        If they are more than `grain`, the larger parts are put off. Returns the nodes, and for each
        such part its place among them and its (start, size, depth, reply, played).
        """
        cdef size_t size = secrets.shape[0]
        if not size or first >= <int64_t>self.board.size:
            raise IndexError("no secrets, or no such code")
        self.board.check(secrets)
        cdef uint32_t* members = &secrets[0]
        cdef size_t starts[MOST_REPLIES + 1]
        cdef size_t part
        put_off = []
        self.nodes.clear()
        with nogil:
            if first < 0 and size <= max(grain, <size_t>MEDIUM):
                self.build_whole(members, size, depth, reply)
            else:
                self.split(members, size, first, depth, reply, starts)
                for reply in range(self.board.replies - 1):
                    part = starts[reply + 1] - starts[reply]
                    if part <= max(grain if size <= grain else grain // 8, <size_t>MEDIUM):
                        self.build_whole(members + starts[reply], part, depth + 1, reply)
                        continue
                    with gil:
                        later = starts[reply], part, depth + 1, reply, played
                        put_off.append((self.nodes.size(), later))
        return to_array(self.nodes.data(), self.nodes.size(), NARROW_NODE), put_off

    cdef int split(self, uint32_t* members, size_t size, int64_t first, int depth, int reply,
                   size_t* starts) except -1 nogil:
        """Add the node of a set that stays as numbers, which take half the room."""
        cdef Code guess = self.board.code(first) if first >= 0 else search_guess(
            self.climber, members, size)
        cdef vector[uint32_t] by_reply
        cdef size_t start
        fill_zeros(&by_reply, size, self.token)
        if not sort_into(self, members, size, guess, by_reply.data(), starts) and first < 0:
            guess = self.board.code(members[0])
            sort_into(self, members, size, guess, by_reply.data(), starts)
        for start in range(0, size, 1 << 16):
            memcpy(members + start, &by_reply[start], 4 * min(size - start, <size_t>1 << 16))
            self.token.spend(1 << 14)
        vector[uint8_t]().swap(self.replies)
        self.add(guess, depth, reply, starts[self.board.replies - 1] < size)
        self.count(self.nodes.back().wins)
        return 0

    cdef int spell(self, const uint32_t* members, size_t size) except -1 nogil:
        """Make them the first of the codes, with as much room after them."""
        cdef size_t i
        if self.codes.size() < 2 * size:
            fill_zeros(&self.codes, 2 * size, self.token)
        for i in range(size):
            self.codes[i] = self.board.code(members[i])
            self.token.spend(3)
        return 0

    cdef int build_whole(self, const uint32_t* members, size_t size, int depth,
                         int reply) except -1 nogil:
        self.spell(members, size)
        self.grow(self.codes.data(), self.codes.data() + size, size, depth, reply, MEDIUM)
        self.count(size)
        return 0

    cdef inline void count(self, size_t secrets) noexcept nogil:
        self.placed.store(self.placed.load() + secrets, memory_order.memory_order_relaxed)

    cdef inline int add(self, Code guess, int depth, int reply, bint wins) except -1 nogil:
        if depth > DEEPEST:
            with gil:
                raise RecursionError(f"the tree is more than {<int>DEEPEST} guesses deep")
        self.nodes.push_back(NarrowNode(self.board.number(guess), depth, reply, wins))
        return 0

    cdef inline size_t tries_for(self, size_t size, size_t limit) noexcept nogil:
        if not LEAST_PLAYED_OUT <= size <= limit:
            return 1
        return self.small_tries if size <= SMALL else self.medium_tries

    cdef int64_t grow(self, Code* members, Code* spare, size_t size, int depth, int reply,
                      size_t limit) except -1 nogil:
        """Add the subtree of a set, and return its total. None above `limit` is played out."""
        if size <= 2:
            if size:
                self.add(members[0], depth, reply, True)
            if size == 2:
                reply = self.board.reply(members[1], self.board.as_guess(members[0]))
                self.add(members[1], depth + 1, reply, True)
            return size + size // 2
        cdef Code guess = search_guess(self.climber, members, size)
        if self.tries_for(size, limit) == 1:
            return self.play(members, spare, size, guess, depth, reply, limit)
        return self.play_each(members, spare, size, depth, reply, self.tries_for(size, limit))

    cdef int64_t play_each(self, const Code* members, Code* spare, size_t size, int depth,
                           int reply, size_t tries) except -1 nogil:
        """Play out the best of the climber's peaks, and keep the first of the least total."""
        cdef vector[Found] peaks = self.climber.peaks
        cdef vector[Code] copy
        cdef size_t start = self.nodes.size(), end, i
        cdef int64_t least = -1, total
        cdef Code best = 0
        sort(peaks.begin(), peaks.end())
        for i in range(peaks.size()):
            if not tries or i and peaks[i] == peaks[i - 1]:
                continue
            tries, end = tries - 1, self.nodes.size()
            copy.assign(members, members + size)
            total = self.play(copy.data(), spare, size, peaks[i].second, depth, reply,
                              SMALL if size > SMALL else 0)
            if least < 0 or total < least:
                least, best = total, peaks[i].second
                self.nodes.erase(self.nodes.begin() + start, self.nodes.begin() + end)
            else:
                self.nodes.resize(end)
        self.opening = best
        return least

    cdef int64_t play(self, Code* members, Code* spare, size_t size, Code guess, int depth,
                      int reply, size_t limit) except -1 nogil:
        cdef size_t starts[MOST_REPLIES + 1]
        cdef int win = self.board.replies - 1
        cdef int64_t total = size
        if not sort_into(self, members, size, guess, spare, starts):  # A candidate always does.
            guess = members[0]
            sort_into(self, members, size, guess, spare, starts)
        self.add(guess, depth, reply, starts[win] < size)
        for reply in range(win):
            if starts[reply + 1] > starts[reply]:
                total += self.grow(spare + starts[reply], members + starts[reply],
                                   starts[reply + 1] - starts[reply], depth + 1, reply, limit)
        return total
