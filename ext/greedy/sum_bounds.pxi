# Lower bounds on a sum over the parts, whatever the shape of their costs.

cdef enum:
    LISTED = 16  # Up to so many candidates, the cost of every partition is listed.
    SPLIT = 512  # Up to so many, the cheapest partition is found.

cdef double ROUNDING = ldexp(1, -51)


cdef inline double sum_error(double total, double gain, size_t parts) noexcept nogil:
    """How far off a sum can be, however it is added, if its negative terms come to `gain`."""
    return (fabs(total) + 2 * gain) * parts * (1 + parts / 256.0) * ROUNDING


@cython.final
cdef class SumBounds:
    """What the partitions of one set can cost. For one thread."""

    def __init__(self, SizeCosts costs not None, size_t replies):
        self.costs, self.replies = costs, replies
        self.envelope, self.nonempty = Envelope(costs), Envelope(costs)
        self.listed.resize(LISTED + 1)
        self.lines.resize(WIDE_PENALTIES)
        self.excess.reserve(WIDE_PENALTIES)

    cdef int take(self, size_t candidates) except -1 nogil:
        """Turn to a set of so many, which is more than two."""
        cdef uint32_t parts[LISTED]
        if candidates > self.costs.largest:
            with gil:
                raise IndexError("no cost for so many candidates")
        self.candidates = candidates
        self.excess.clear()
        if candidates <= LISTED and self.listed[candidates].empty():
            self.list_from(parts, 0, candidates, candidates - 1)
            sort(self.listed[candidates].begin(), self.listed[candidates].end())
        if candidates >= self.lines.size():
            return self.fit_line()
        if not self.lines[candidates].fitted:
            self.fit_line()
            self.lines[candidates] = self.line
        self.line = self.lines[candidates]
        return 0

    cdef int list_from(self, uint32_t* parts, size_t count, size_t rest,
                       size_t largest) except -1 nogil:
        cdef size_t size
        if not rest:
            self.listed[self.candidates].push_back(self.costs.rough(parts, 1, count))
        for size in range(1, min(rest, largest) + 1):
            parts[count] = size
            self.list_from(parts, count + 1, rest - size, size)
        return 0

    cdef int fit_line(self) except -1 nogil:
        """The line under the cost of every part that is highest at the mean size of a part."""
        cdef const double* cost = self.costs.floats.data()
        cdef size_t size, end
        cdef Line line
        self.envelope.start(0)
        self.envelope.extend(self.candidates - 1)
        end = self.envelope.edge(self.candidates - 1, max(self.replies, <size_t>2) - 1, 0)
        cdef uint32_t a = self.envelope.corners[end - 1], b = self.envelope.corners[end]
        line.fitted, line.gain = True, self.envelope.gain * self.candidates
        line.slope, line.at_zero = (cost[b] - cost[a]) / (b - a), 0
        for size in range(1, self.candidates):
            line.at_zero = min(line.at_zero, cost[size] - line.slope * size)
        line.total = line.slope * self.candidates + line.at_zero * self.replies
        line.total -= 8 * ROUNDING * (
            fabs(line.slope) * self.candidates - line.at_zero * self.replies)
        line.least = line.total
        if LISTED < self.candidates <= SPLIT:
            line.least = max(line.least, self.cheapest_split(self.candidates))
        self.line = line
        return 0

    cdef double cheapest_split(self, size_t size) except? -1 nogil:
        """The least sum of two parts or more, however many replies there are."""
        cdef const double* cost = self.costs.floats.data()
        cdef double least = INFINITY
        cdef size_t part
        while self.cheapest.size() < size:
            part = self.cheapest.size()
            self.cheapest.push_back(min(cost[part], self.cheapest_split(part)))
        for part in range(1, size // 2 + 1):  # The smallest part.
            least = min(least, cost[part] + self.cheapest[size - part])
        return least

    cdef bint apart_is_best(self) noexcept nogil:
        """Do parts of one cost less than any other partition? It may not know."""
        cdef uint32_t ones[LISTED]
        cdef size_t i
        if self.candidates > LISTED:
            return False
        for i in range(self.candidates):
            ones[i] = 1
        return self.costs.rough(ones, 1, self.candidates) < self.listed[self.candidates][1]

    cdef double to_tie(self, int64_t rough) noexcept nogil:
        """The most that parts can add up to, however they are added, if they cost `rough`."""
        cdef double most = self.costs.largest_sum(rough)
        return most + sum_error(most, self.line.gain, min(self.replies, self.candidates))

    cdef double to_beat(self, int64_t rough) noexcept nogil:
        """The same if they cost less; minus infinity if none can."""
        cdef vector[int64_t]* costs
        cdef size_t cheaper
        if self.candidates <= LISTED:
            costs = &self.listed[self.candidates]
            cheaper = lower_bound(costs.begin(), costs.end(), rough) - costs.begin()
            return self.to_tie(costs.data()[cheaper - 1]) if cheaper else -INFINITY
        cdef double most = self.to_tie(rough - 1)
        return most if most >= self.line.least else -INFINITY

    cdef Scale scale_for(self, double most) noexcept nogil:
        """Sizes add up to the same for every guess, so only a cost's excess over the line counts.
        It is scaled until that of the sum `most` just fits a byte."""
        cdef Scale scale = Scale(self.line.slope, self.line.at_zero, self.line.total, 0)
        if 1e-300 < most - scale.total < INFINITY:
            scale.factor = 254.5 / (most - scale.total)
        return scale

    cdef void find_excess(self) noexcept nogil:
        cdef size_t size, index
        self.shift = 0
        while wide_index(self.candidates, self.shift) >= WIDE_PENALTIES:
            self.shift += 1
        # A guess that leaves all the candidates is never played, so their own size is left out.
        self.excess.assign(wide_index(self.candidates, self.shift) + 1, ENDLESS)
        for size in range(self.candidates):
            index = wide_index(size, self.shift)
            self.excess[index] = min(self.excess[index], self.costs.floats[size]
                                     - self.line.slope * size - self.line.at_zero)

    cdef int fit_penalties(self, double most, Penalties* penalties) noexcept nogil:
        """Set the wide ones, which last until the next call. Returns the limit for that sum."""
        cdef Scale scale = self.scale_for(most)
        cdef size_t index
        if self.excess.empty():
            self.find_excess()
        cdef const double* excess = self.excess.data()
        for index in range(self.excess.size()):
            self.wide[index] = to_byte(excess[index] * scale.factor)
        penalties.wide, penalties.shift = self.wide, self.shift
        penalties.pages = (self.excess.size() + 15) // 16
        return limit_for(scale, most)

    cdef int find_floors(self) except -1 nogil:
        """With so many parts, none is empty, and the largest leaves one candidate to each other."""
        cdef size_t size = self.candidates, parts, near = 0
        if self.floors_for == size:
            return 0
        self.floors.resize(min(size, self.replies) + 1)
        self.nonempty.start(1)
        for parts in range(self.floors.size() - 1, 1, -1):
            self.nonempty.extend(size - parts + 1)
            self.floors[parts] = self.nonempty.least(size, parts, &near)
        self.floors_for = size
        return 0

    cdef bint favours_two_parts(self) except -1 nogil:
        """Is the bound on two parts the lowest? It only orders the work."""
        cdef size_t parts
        self.find_floors()
        for parts in range(3, self.floors.size()):
            if self.floors[parts] <= self.floors[2]:
                return False
        return True

    cdef int bound_parts(self, double most, uint32_t* floor, uint32_t* ceiling) except -1 nogil:
        """A sum of `most` takes more parts than the floor, and no more than the ceiling."""
        cdef size_t parts
        floor[0] = ceiling[0] = self.candidates
        if most == -INFINITY:
            return 0
        self.find_floors()
        for parts in range(2, self.floors.size()):
            if self.floors[parts] <= most:
                floor[0], ceiling[0] = min(floor[0], <uint32_t>parts - 1), parts
        return 0


cdef inline uint8_t to_byte(double excess) noexcept nogil:
    return <uint8_t>min(max(excess, 0.0), 255.0)


cdef inline uint8_t penalty(Scale scale, double cost, size_t size, size_t parts) noexcept nogil:
    """That of so many parts, some perhaps empty, which have this size and cost in all."""
    return to_byte((cost - scale.slope * <int>size - scale.at_zero * <int>parts) * scale.factor)


cdef inline int limit_for(Scale scale, double most) noexcept nogil:
    if most < scale.total:
        return -1
    return <int>((most - scale.total) * scale.factor + 0.01) if scale.factor else 0
