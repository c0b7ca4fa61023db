# The normal guesses: those that take up the symbols of each class in order. Any other has an
# equivalent among them that comes earlier, its `normal_image`. Where many symbols fall into few
# classes they are a handful, and are listed with no look at the rest.


@cython.final
cdef class NormalGuesses:
    """Of a whole board. The `symmetry` that each call takes has found the swaps of a set."""

    def __init__(self, NativeListing listing not None, StopToken token not None):
        self.codes, self.relabellings, self.token = listing.codes, listing.relabellings, token
        self.choices.resize(self.codes.pegs if self.relabellings.per_peg else 1)

    cdef double most(self, Symmetry symmetry) noexcept nogil:
        """A bound on their number: a peg has a symbol of an earlier peg, or the next of a class."""
        cdef double count = 1, classes = <double>symmetry.classes / symmetry.invariants.rows
        cdef int peg
        for peg in range(self.codes.pegs):
            count *= classes + (0 if self.relabellings.per_peg else peg)
        return count

    cdef int list(self, Symmetry symmetry, vector[uint32_t]& out) except -1 nogil:
        """Add them to `out`, in code order."""
        cdef int rows = symmetry.invariants.rows, symbols = self.codes.symbols
        cdef int row, head, label, before, _
        cdef const int* first = symmetry.first.data()
        for row in range(rows):
            self.choices[row].clear()
            for head in range(row * symbols, (row + 1) * symbols):
                if first[head] != head:
                    continue
                label, before = head, -1
                for _ in range(self.codes.pegs // rows):
                    self.choices[row].push_back(pair[int, int](label - row * symbols, before))
                    label, before = symmetry.after[label], label
                    if label == before:
                        break
            sort(self.choices[row].begin(), self.choices[row].end())
        return self.complete(0, 0, out)

    cdef int complete(self, int peg, size_t number, vector[uint32_t]& out) except -1 nogil:
        """Add those that start as `code` does. `number` is the place of that start among all."""
        cdef bint repeats = self.relabellings.repeats, allowed, taken
        cdef int row = peg if self.relabellings.per_peg else 0
        cdef int barred = -1 if peg else self.relabellings.zero, symbol, skipped, earlier
        cdef pair[int, int] choice
        number *= self.codes.symbols - (0 if repeats else peg)
        for choice in self.choices[row]:
            symbol, allowed = choice.first, choice.second < 0
            taken, skipped = symbol == barred, 0 <= barred < symbol
            for earlier in range(peg):
                allowed |= self.code[earlier] == choice.second
                if not repeats:
                    taken |= self.code[earlier] == symbol
                    skipped += self.code[earlier] < symbol
            if taken or not allowed:
                continue
            self.code[peg] = symbol
            if peg + 1 < self.codes.pegs:
                self.complete(peg + 1, number + symbol - skipped, out)
            else:
                out.push_back(number + symbol - skipped)
        return self.token.spend(4 * self.choices[row].size())
