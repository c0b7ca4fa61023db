# From a log to the claims of a certificate: only those that the final bound needs, and each no
# higher than it needs. A part is smaller than its parent, and so is a subset, unless only the
# parent counts guesses. So by taking the largest sets first, all that rest on a claim have said
# what they need of it before its turn comes.

cdef struct Citation:
    uint32_t claim  # Its place in `wanted`.
    Source source   # It gives the relabelling; with no `keyed`, there is none.


cdef struct Wanted:
    const Fact* fact
    int64_t lower
    uint32_t number
    size_t hints, citations  # Where its own end, in the lists of those.
    size_t subsets           # The last so many of its citations.


@cython.final
cdef class Trimmer:
    cdef Facts facts
    cdef StopToken token
    cdef size_t pegs, symbols, rows
    cdef vector[Wanted] wanted
    cdef unordered_map[uint64_t, uint32_t] places  # By position.
    cdef vector[pair[uint64_t, int64_t]] waiting  # A heap of sizes, each with a place negated.
    cdef vector[uint32_t] order, hints, guesses
    cdef vector[Citation] citations
    cdef vector[FactRef] steps, parts
    cdef vector[uint16_t] relabelling, inverse
    cdef vector[uint8_t] out

    def __init__(self, log, NativeListing board, StopToken token not None):
        if board is not None and board.relabellings.any:
            self.pegs, self.symbols = board.codes.pegs, board.codes.symbols
            self.rows = rows_of(board)
        self.relabelling.resize(self.pegs + self.rows * self.symbols)
        self.inverse.resize(self.symbols)
        self.facts, self.token = Facts(log, self.relabelling.size(), token), token

    def claims(self, uint32_t goal, uint32_t witness, int64_t lower):
        """The first is that the root costs at least `lower`."""
        cdef Fact root = Fact(
            Key(0, 0), 0, goal, witness, UINT32_MAX, 0, 0, NOBODY, 0, NAMED, 0, 0)
        cdef size_t number
        with nogil:
            self.want(&root, lower)
            while not self.waiting.empty():
                self.order.push_back(-self.waiting.front().second)
                pop_heap(self.waiting.begin(), self.waiting.end())
                self.waiting.pop_back()
                self.justify(self.order.back())
            for number in range(self.order.size()):
                self.write(number)
        return (<const char*>self.out.data())[:self.out.size()]

    cdef int64_t want(self, const Fact* fact, int64_t lower) except -1 nogil:
        if not self.places.count(id_of(fact)):
            self.places.insert(pair[uint64_t, uint32_t](id_of(fact), self.wanted.size()))
            self.facts.list_guesses(fact, self.guesses)
            self.waiting.push_back(pair[uint64_t, int64_t](
                2 * <uint64_t>fact.size + self.counts_guesses(fact), -<int64_t>self.wanted.size()))
            push_heap(self.waiting.begin(), self.waiting.end())
            self.wanted.push_back(Wanted(fact, 0, 0, 0, 0, 0))
        cdef uint32_t place = self.places[id_of(fact)]
        self.wanted[place].lower = max(self.wanted[place].lower, lower)
        return place

    cdef inline bint counts_guesses(self, const Fact* fact) noexcept nogil:
        """Once its `guesses` are listed. Of a subset, only the misses count."""
        return self.guesses.back() % 2 and not fact.flags & HAS_MEMBERS

    cdef int justify(self, uint32_t place) except -1 nogil:
        cdef uint64_t name = id_of(self.wanted[place].fact)
        cdef int64_t lower = self.wanted[place].lower
        cdef size_t before = self.citations.size()
        if not self.cite_subsets(name, lower, True):
            self.cite_steps(name, lower)
            before = self.citations.size()
            self.cite_subsets(name, lower, False)
        self.wanted[place].number = self.order.size() - 1
        self.wanted[place].hints = self.hints.size()
        self.wanted[place].citations = self.citations.size()
        self.wanted[place].subsets = self.citations.size() - before
        return 0

    cdef int cite_subsets(self, uint64_t name, int64_t lower, bint alone) except -1 nogil:
        """One that reaches the claim `alone`, and tell if there is one; or all that refute some
        guess."""
        cdef const Entry* entry = find(self.facts.subsets_by_parent, name)
        cdef const Fact* subset
        while is_for(entry, name):
            subset, entry = entry.second, entry + 1
            if costs_of(subset).sum >= lower and (
                    alone == (self.facts.step_before(subset).guess == NO_GUESS)):
                self.cite(subset, 1 if costs_of(subset).sum == INFINITE else lower)
                self.token.spend(500)
                if alone:
                    return True
        return False

    cdef int cite_steps(self, uint64_t name, int64_t lower) except -1 nogil:
        """For each guess, take the step that reaches the claim with the least to spare."""
        cdef const Entry* entry = find(self.facts.steps_by_parent, name)
        cdef const Fact* step
        cdef size_t i
        self.steps.clear()
        while is_for(entry, name):
            step, entry = entry.second, entry + 1
            if costs_of(step).sum >= lower:
                self.steps.push_back(step)
        sort(self.steps.begin(), self.steps.end(), by_guess_and_sum)
        for i in range(self.steps.size()):
            if not i or self.steps[i].guess != self.steps[i - 1].guess:
                self.cite_parts(self.steps[i], lower)
        return self.token.spend(500 + 500 * self.steps.size())

    cdef int cite_parts(self, const Fact* step, int64_t lower) except -1 nogil:
        """What the step has to spare goes to its largest parts, whose claims are the dearest."""
        cdef int64_t spare = costs_of(step).sum - lower, cut
        cdef Costs costs
        cdef size_t cited = self.citations.size(), i
        cdef const Fact* part = step
        self.parts.clear()
        while part == step or self.facts.is_whole(part) and part.kind == PART:
            self.parts.push_back(part)
            part = self.facts.after(part)
        sort(self.parts.begin(), self.parts.end(), is_larger)
        for i in range(self.parts.size()):
            part, costs = self.parts[i], costs_of(self.parts[i])
            cut = min(spare, costs.lower - costs.floor)
            if costs.sum == INFINITE:  # One part has no tree, and the others do not matter.
                if costs.lower == INFINITE and self.citations.size() == cited:
                    self.cite(part, lower)
            elif cut < costs.lower - costs.floor:
                self.cite(part, costs.lower - cut)
            spare -= cut
        if self.citations.size() > cited:
            self.hints.push_back(step.guess)
        return 0

    cdef int cite(self, const Fact* part, int64_t lower) except -1 nogil:
        """The search that the memo had it from; or else the part itself, which a plan worked on."""
        cdef Source source = self.facts.source(part)
        if not source.proved or costs_of(source.proved).lower < lower:
            source.proved = part
        if id_of(source.proved) == id_of(part):
            source.keyed = NULL
        self.citations.push_back(Citation(self.want(source.proved, lower), source))
        return 0

    cdef int write(self, size_t number) except -1 nogil:
        cdef Wanted claim = self.wanted[self.order[number]], earlier = Wanted(NULL, 0, 0, 0, 0, 0)
        cdef const Fact* fact = self.facts.most_symmetric(claim.fact)
        cdef size_t i
        if number:
            earlier = self.wanted[self.order[number - 1]]
        self.put_position(fact, claim.lower)
        self.put(claim.hints - earlier.hints)
        for i in range(earlier.hints, claim.hints):
            self.put(self.hints[i])
        self.put(max(1, fact.relabellings) - 1)
        for i in range(1, fact.relabellings):
            self.put_relabelling(relabellings_of(fact) + i * self.relabelling.size())
        self.put_citations(earlier.citations, claim.citations - claim.subsets)
        self.put_citations(claim.citations - claim.subsets, claim.citations)
        return self.token.spend(500)

    cdef int put_position(self, const Fact* fact, int64_t lower) except -1 nogil:
        cdef size_t played = 0, lost = 0, members = fact.size if fact.flags & HAS_MEMBERS else 0, i
        self.facts.list_guesses(fact, self.guesses)
        for i in range(self.guesses.size() - 1):
            played += self.guesses[i] < SUBSET
            lost += self.guesses[i] == LOST_TURN
        self.put(self.guesses.back() // 2 - played - lost)
        self.put(lower)
        self.put(fact.witness)
        self.put(played)
        for i in reversed(range(self.guesses.size() - 1)):
            if self.guesses[i] < SUBSET:
                self.put(self.guesses[i])
        self.put(self.counts_guesses(fact))
        self.put(members)
        for i in range(members):
            self.put(self.facts.members_of(fact)[i])
        return 0

    cdef int put_citations(self, size_t start, size_t end) except -1 nogil:
        cdef Citation citation
        cdef size_t i
        self.put(end - start)
        for i in range(start, end):
            citation = self.citations[i]
            self.put(self.wanted[citation.claim].number)
            if citation.source.keyed and self.pegs:
                self.compose(citation.source.proved, citation.source.keyed)
            self.put_relabelling(self.relabelling.data() if citation.source.keyed else NULL)
        return 0

    cdef void compose(self, const Fact* known, const Fact* part) noexcept nogil:
        """Set `relabelling` to go from the known set to the form of their key, and back from that
        to the part."""
        cdef const uint16_t* there = relabellings_of(known)
        cdef const uint16_t* back = relabellings_of(part)
        cdef size_t pegs = self.pegs, symbols = self.symbols, peg, symbol, row
        for peg in range(pegs):
            self.relabelling[back[peg] % pegs] = there[peg]
        for peg in range(self.rows):
            row = pegs + back[peg] % self.rows * symbols
            for symbol in range(symbols):
                self.inverse[back[pegs + peg * symbols + symbol] % symbols] = symbol
            for symbol in range(symbols):
                self.relabelling[row + symbol] = self.inverse[
                    there[pegs + peg * symbols + symbol] % symbols]

    cdef int put_relabelling(self, const uint16_t* values) except -1 nogil:
        cdef size_t i
        cdef bint moves = False
        for i in range(self.relabelling.size() if values else 0):
            moves |= values[i] != (i if i < self.pegs else (i - self.pegs) % self.symbols)
        self.put(self.rows * moves)
        for i in range(self.relabelling.size() * moves):
            self.put(values[i])
        return 0

    cdef int put(self, uint64_t number) except -1 nogil:
        while number > 127:
            self.out.push_back(number & 127 | 128)
            number >>= 7
        self.out.push_back(number)
        return 0


cdef bint is_larger(FactRef a, FactRef b) noexcept nogil:
    return a.size > b.size or a.size == b.size and a < b


cdef bint by_guess_and_sum(FactRef a, FactRef b) noexcept nogil:
    if a.guess != b.guess:
        return a.guess < b.guess
    return costs_of(a).sum < costs_of(b).sum or costs_of(a).sum == costs_of(b).sum and a < b
