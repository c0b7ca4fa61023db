# The parts that one guess makes of some candidates.

cdef struct Slot:
    uint32_t reply, part  # The part from 1, so that 0 is an empty slot.


@cython.final
cdef class TabledSplitter(Splitter):
    """Numbers the parts in the order of their first members, so equal partitions look equal."""

    cdef Pairs pairs
    cdef size_t size  # Of the candidates.
    cdef vector[Slot] slots
    cdef uint32_t numbers[256]  # For replies of one byte, in place of the slots. Zero when idle.

    def __init__(self, Pairs pairs not None):
        self.pairs, self.guesses, self.hard = pairs, pairs.count, pairs.hard
        self.win = pairs.replies - 1

    cdef int check(self, const uint32_t[::1] numbers, bint secrets) except -1:
        return self.pairs.check(numbers, secrets)

    cdef void add_demands(self, Demands* demands, uint32_t guess, uint32_t secret) noexcept nogil:
        if not self.hard:
            return
        cdef const uint32_t* played = features_of(self.pairs, guess)
        cdef const uint32_t* hidden = features_of(self.pairs, secret)
        cdef int pegs = self.pairs.pegs, i
        cdef bint shared
        for i in range(2 * pegs):
            shared = played[i] == hidden[i] if i < pegs else holds(hidden + pegs, pegs, played[i])
            if shared and not holds(demands.feature, demands.count, played[i]):
                demands.feature[demands.count] = played[i]
                demands.count += 1

    cdef bint is_legal(self, const Demands* demands, uint32_t guess) noexcept nogil:
        return is_legal(self.pairs, demands, guess)

    cdef inline int begin(self, size_t size) except -1 nogil:
        self.size = size
        if self.sizes.size() <= size:
            self.part_of.resize(size + 1)
            self.sizes.resize(size + 1)
            self.replies.resize(size + 1)
        return 0

    cdef inline int by_lane(self, const CacheLine* lines, const uint32_t* rows, size_t size,
                            size_t lane) except -1 nogil:
        """By one lane of some rows. No branch depends on a reply: none could be predicted."""
        self.begin(size)
        cdef const uint8_t* column = <const uint8_t*>lines + lane
        cdef uint32_t* part_of = self.part_of.data()
        cdef uint32_t* replies = self.replies.data()
        cdef uint32_t* sizes = self.sizes.data()
        cdef uint32_t* numbers = self.numbers
        cdef size_t count = 0, i
        cdef uint32_t reply
        for i in range(size):
            part_of[i] = replies[count] = reply = column[<size_t>rows[i] * LINE_LANES]
            count += not numbers[reply]
            numbers[reply] += 1
        for i in range(count):
            sizes[i], numbers[replies[i]] = numbers[replies[i]], i
        for i in range(size):
            part_of[i] = numbers[part_of[i]]
        for i in range(count):
            numbers[replies[i]] = 0
        self.count = count
        return 0

    cdef inline int sizes_by_lane(self, const CacheLine* lines, const uint32_t* rows, size_t size,
                                  size_t lane) except -1 nogil:
        """The same, less `part_of`."""
        self.begin(size)
        cdef const uint8_t* column = <const uint8_t*>lines + lane
        cdef uint32_t* replies = self.replies.data()
        cdef uint32_t* sizes = self.sizes.data()
        cdef uint32_t* numbers = self.numbers
        cdef size_t count = 0, i
        cdef uint32_t reply
        for i in range(size):
            replies[count] = reply = column[<size_t>rows[i] * LINE_LANES]
            count += not numbers[reply]
            numbers[reply] += 1
        for i in range(count):
            sizes[i], numbers[replies[i]] = numbers[replies[i]], 0
        self.count = count
        return 0

    cdef int by_scorer(self, Scorer scorer, size_t lane) except -1 nogil:
        """By a guess of its last block."""
        cdef size_t i
        if scorer.pairs.planes == 1:
            return self.by_lane(scorer.lines.data(), scorer.in_turn.data(), scorer.size, lane)
        self.begin(scorer.size)
        for i in range(scorer.size):
            self.part_of[i] = scorer.reply(i, lane)
        return self.number_parts()

    cdef int split(self, uint32_t guess, const uint32_t* candidates, size_t size) except -1 nogil:
        cdef size_t i
        self.begin(size)
        for i in range(size):
            self.part_of[i] = self.pairs.reply(candidates[i], guess)
        return self.number_parts()

    cdef int number_parts(self) except -1 nogil:
        """`part_of` holds the replies until now."""
        cdef size_t room = 8, count = 0, i, at
        cdef uint32_t reply
        while room < 2 * self.size:
            room *= 2
        self.slots.assign(room, Slot(0, 0))
        cdef Slot* slots = self.slots.data()
        for i in range(self.size):
            reply = self.part_of[i]
            at = (reply * 0x9E3779B97F4A7C15ULL >> 32) & (room - 1)
            while slots[at].part and slots[at].reply != reply:
                at = (at + 1) & (room - 1)
            if not slots[at].part:
                self.sizes[count], self.replies[count] = 0, reply
                count += 1
                slots[at] = Slot(reply, count)
            self.part_of[i] = slots[at].part - 1
            self.sizes[slots[at].part - 1] += 1
        self.count = count
        return 0

    cdef inline void sort_into(self, const uint32_t* candidates, uint32_t* out) noexcept nogil:
        """The candidates by part, keeping their order. It turns `sizes` into the parts' ends."""
        cdef uint32_t* sizes = self.sizes.data()
        cdef const uint32_t* part_of = self.part_of.const_data()
        cdef uint32_t end = 0
        cdef size_t i
        for i in range(self.count):
            sizes[i], end = end, end + sizes[i]
        for i in range(self.size):
            out[sizes[part_of[i]]] = candidates[i]
            sizes[part_of[i]] += 1


cdef inline size_t place_among(uint32_t number, const uint32_t* numbers,
                               size_t count) noexcept nogil:
    """Of some in ascending order, the last that is not above it; or else the first."""
    cdef size_t place = 0, half
    while count > 1:
        half = count // 2
        place += half if numbers[place + half] <= number else 0
        count -= half
    return place


def part_sizes(Pairs pairs not None, const uint32_t[::1] guesses not None,
               const uint32_t[::1] candidates not None, const uint32_t[::1] replies,
               StopToken token not None):
    """A row for each guess, the win last: with a column for each of the `replies`, which are all
    that occur, ascending; or if that is None, with the other parts in any order."""
    pairs.check(guesses, False)
    pairs.check(candidates, True)
    cdef size_t size = candidates.shape[0], count = guesses.shape[0], i, part, column
    cdef bint by_reply = replies is not None
    cdef size_t width = replies.shape[0] if by_reply else min(<size_t>pairs.replies, size + 1)
    sizes = np.zeros((count, width), np.uint32)
    cdef uint32_t[:, ::1] out = sizes
    cdef Scorer scorer = Scorer(pairs)
    cdef TabledSplitter splitter = TabledSplitter(pairs)
    if not size or not width:
        return sizes
    with nogil:
        scorer.take(&candidates[0], size, token)
        for i in range(count):
            if i % LINE_LANES == 0:
                scorer.score(&guesses[i], count - i, token)
            splitter.by_scorer(scorer, i % LINE_LANES)
            column = 0
            for part in range(splitter.count):
                if splitter.replies[part] == pairs.replies - 1:
                    out[i, width - 1] = splitter.sizes[part]
                else:
                    if by_reply:
                        column = place_among(splitter.replies[part], &replies[0], width)
                    out[i, column] = splitter.sizes[part]
                    column += 1
            token.spend(10 + 2 * size)
    return sizes
