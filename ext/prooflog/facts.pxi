# Reading the log.

ctypedef const Fact* FactRef
ctypedef pair[uint64_t, FactRef] Entry


cdef struct Source:  # Two facts of one key. Each has the relabelling to that key's form.
    const Fact* proved
    const Fact* keyed


cdef inline uint64_t position_id(uint64_t guesses, uint32_t witness) noexcept nogil:
    return mix(guesses ^ mix(witness))


cdef inline uint64_t id_of(const Fact* fact) noexcept nogil:
    return position_id(hash_after(fact.before, fact.guess), fact.witness)


cdef inline const uint16_t* relabellings_of(const Fact* fact) noexcept nogil:
    return <const uint16_t*>(<const uint64_t*>fact + head_words(fact))


cdef inline bint has_key(const Fact* fact) noexcept nogil:
    return fact.key.high or fact.key.low


cdef inline bint same_key(const Fact* a, const Fact* b) noexcept nogil:
    return a.key.high == b.key.high and a.key.low == b.key.low


cdef inline bint is_stronger(const Fact* fact, const Fact* other) noexcept nogil:
    return not other or costs_of(fact).lower > costs_of(other).lower


cdef const Entry* find(const vector[Entry]& index, uint64_t name) noexcept nogil:
    """The first entry of that name, if any. An index ends with one that has no fact."""
    cdef const Entry* first = index.const_data()
    return lower_bound(first, first + index.size() - 1, Entry(name, NULL))


cdef inline bint is_for(const Entry* entry, uint64_t name) noexcept nogil:
    return entry.first == name and entry.second


@cython.final
cdef class Facts:
    """A log, with its indices."""

    cdef const uint8_t[::1] log
    cdef const uint64_t* end
    cdef size_t width                 # Of a relabelling.
    cdef vector[Entry] by_guesses     # One for each hash of some guesses.
    cdef vector[Entry] by_position    # Those that have a key or symmetries.
    cdef vector[Entry] proved_by_key
    cdef vector[Entry] steps_by_parent, subsets_by_parent

    def __init__(self, const uint8_t[::1] log not None, size_t width, StopToken token not None):
        cdef const Fact* fact = <const Fact*>&log[0]
        self.log, self.width = log, width
        self.end = <const uint64_t*>fact + log.shape[0] // 8
        with nogil:
            while self.is_whole(fact):
                self.index(fact)
                fact = self.after(fact)
                token.spend(50)
            close(self.by_guesses)
            self.index_subsets()
            close(self.by_position)
            close(self.proved_by_key)
            close(self.steps_by_parent)

    cdef int index(self, const Fact* fact) except -1 nogil:
        if fact.kind == NAMED:
            self.by_guesses.push_back(Entry(hash_after(fact.before, fact.guess), fact))
        if has_key(fact) or fact.relabellings > 1:
            self.by_position.push_back(Entry(id_of(fact), fact))
        if fact.kind == PROVED and has_key(fact):
            self.proved_by_key.push_back(Entry(fact.key.low, fact))
        if fact.kind == STEP:
            self.steps_by_parent.push_back(Entry(position_id(fact.before, fact.parent), fact))
        if fact.kind == MISSES:
            self.subsets_by_parent.push_back(Entry(0, fact))
        return 0

    cdef int index_subsets(self) except -1 nogil:
        """The parent of a subset is two steps up."""
        cdef const Fact* fact
        cdef uint64_t above
        cdef size_t i
        for i in range(self.subsets_by_parent.size()):
            fact = self.subsets_by_parent[i].second
            above = self.step_before(fact).before
            self.subsets_by_parent[i].first = position_id(above, fact.parent)
        return close(self.subsets_by_parent)

    cdef inline const uint32_t* members_of(self, const Fact* fact) noexcept nogil:
        return <const uint32_t*>(
            <const uint64_t*>fact + head_words(fact) + words_for(fact.relabellings * self.width))

    cdef inline const Fact* after(self, const Fact* fact) noexcept nogil:
        return <const Fact*>(<const uint64_t*>self.members_of(fact) + member_words(fact))

    cdef inline bint is_whole(self, const Fact* fact) noexcept nogil:
        return <const uint64_t*>(fact + 1) <= self.end and (
            <const uint64_t*>self.after(fact) <= self.end)

    cdef Source source(self, const Fact* fact) noexcept nogil:
        """The strongest search of a position that has the same key as this one. A log that was
        begun by another release may have the position under two keys."""
        cdef uint64_t name = id_of(fact)
        cdef const Entry* entry = find(self.by_position, name)
        cdef const Fact* proved
        cdef Source best = Source(NULL, NULL)
        while is_for(entry, name):
            if has_key(entry.second) and not (best.keyed and same_key(best.keyed, entry.second)):
                proved = self.strongest(entry.second.key)
                if proved and is_stronger(proved, best.proved):
                    best = Source(proved, entry.second)
            entry += 1
        return best

    cdef const Fact* most_symmetric(self, const Fact* fact) noexcept nogil:
        cdef uint64_t name = id_of(fact)
        cdef const Entry* entry = find(self.by_position, name)
        while is_for(entry, name):
            fact = entry.second if entry.second.relabellings > fact.relabellings else fact
            entry += 1
        return fact

    cdef const Fact* strongest(self, Key key) noexcept nogil:
        """Of the searches of a position with this key; or NULL."""
        cdef const Entry* entry = find(self.proved_by_key, key.low)
        cdef const Fact* best = NULL
        while is_for(entry, key.low):
            if entry.second.key.high == key.high and is_stronger(entry.second, best):
                best = entry.second
            entry += 1
        return best

    cdef const Fact* step_before(self, const Fact* fact) except NULL nogil:
        cdef const Entry* entry = find(self.by_guesses, fact.before)
        if not is_for(entry, fact.before):
            raise_gap()
        return entry.second

    cdef int list_guesses(self, const Fact* fact, vector[uint32_t]& out) except -1 nogil:
        """The steps that lead to it, the last first; and then the goal."""
        out.clear()
        out.push_back(fact.guess)
        while fact.before:
            if out.size() > self.by_guesses.size():
                raise_gap()
            fact = self.step_before(fact)
            out.push_back(fact.guess)
        return 0


cdef int raise_gap() except -1 with gil:
    raise AssertionError("the log of the proof has a gap; this is a bug in keypeg")


cdef int close(vector[Entry]& index) except -1 nogil:
    sort(index.begin(), index.end())
    index.push_back(Entry(0, NULL))
    return 0
