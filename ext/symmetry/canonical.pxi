# The 128-bit key of a set of candidates: the same for sets that a relabelling maps onto each other,
# as far as their invariants tell the labels apart.


@cython.final
cdef class CanonicalForm:
    def __init__(self, NativeListing listing):
        """With no listing, the candidates are only numbers."""
        if listing is None:
            return
        self.codes, self.weights = listing.codes, listing.weights
        if listing.relabellings.any:
            self.invariants = Invariants(self.codes, listing.relabellings)
            self.marks.resize(self.invariants.rows * self.codes.symbols)
            self.renaming.resize(self.marks.size())
            self.recent.resize(RECENT_FORMS)

    cdef Key key_of(self, const uint32_t* candidates, size_t size, uint64_t tag,
                    bint relabelled) noexcept nogil:
        """The sum of the hashes of the candidates, and of a small number."""
        cdef Key key = Key(0, 0)
        cdef size_t i
        add_to(&key, ~tag)
        # To exchange two anagrams changes no reply.
        if self.codes is not None and self.codes.rule.ignores_order:
            for i in range(size):
                key = plus(
                    key, self.with_weight(multiset_key(self.codes, candidates[i]), candidates[i]))
            return key
        relabelled &= self.invariants is not None
        if relabelled and size > MOST_IN_RECENT:
            return self.key_of_form(candidates, size, tag)
        for i in range(size):
            add_to(&key, candidates[i])
        if not relabelled:
            return key
        # Many guesses leave the very same small part.
        cdef pair[Key, Key]* recent = &self.recent[key.low % RECENT_FORMS]
        if recent.first.low != key.low or recent.first.high != key.high:
            recent.first, recent.second = key, self.key_of_form(candidates, size, tag)
        return recent.second

    cdef Key key_of_form(self, const uint32_t* candidates, size_t size,
                         uint64_t tag) noexcept nogil:
        cdef Key key = Key(0, 0)
        cdef uint64_t images[BATCH]
        cdef size_t i, some, done = 0
        add_to(&key, ~tag)
        self.choose_labels(candidates, size)
        while done < size:
            some = self.invariants.images(candidates + done, size - done, images)
            if self.weights is None:
                for i in range(some):
                    add_to(&key, images[i])
            else:
                for i in range(some):
                    key = plus(key, self.with_weight(
                        absorb(exact_key(images[i]), 1), candidates[done + i]))
            done += some
        return key

    cdef inline Key with_weight(self, Key key, uint32_t candidate) noexcept nogil:
        """Sets cost the same only if each candidate is as heavy as the one it stands for."""
        return key if self.weights is None else absorb(key, self.weights[candidate])

    cdef void choose_labels(self, const uint32_t* candidates, size_t size) noexcept nogil:
        """Sort the pegs, and then the symbols, by their invariants.

        Under a `symmetric` rule, any relabelling that maps guesses onto guesses keeps the cost.
        """
        cdef int pegs = self.codes.pegs, symbols = self.codes.symbols, peg, other, rank, row
        cdef const uint64_t* mark = self.invariants.peg_mark.data()
        cdef int* source = self.source
        self.invariants.take(candidates, size)
        self.invariants.mark_pegs()
        for peg in range(pegs):
            rank = 0
            for other in range(pegs):
                rank += mark[other] + other < mark[peg] + peg
            source[rank] = peg
        self.invariants.sort_symbols(source, self.marks.data())
        for row in range(self.invariants.rows):
            for rank in range(symbols):
                self.renaming[row * symbols + symbol_of(self.marks[row * symbols + rank])] = rank
        self.invariants.relabel(source, self.renaming.data())
