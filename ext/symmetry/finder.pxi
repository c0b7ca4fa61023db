# The symmetries of one set of candidates.


@cython.final
cdef class Symmetry:
    def __init__(self, NativeListing listing not None, StopToken token not None):
        self.codes, self.weights, self.token = listing.codes, listing.weights, token
        self.invariants = Invariants(listing.codes, listing.relabellings)
        self.pegs, self.symbols = self.codes.pegs, self.codes.symbols
        self.stride, self.labels = self.invariants.stride, self.invariants.rows * self.symbols
        cdef int peg, label
        for peg in range(self.pegs):
            self.in_place.push_back(peg)
        for label in range(self.labels):
            self.unchanged.push_back(label % self.symbols)
        self.first.resize(self.labels)
        self.after.resize(self.labels)
        self.renamed.resize(self.labels)
        self.unused.resize(self.labels)
        self.marks.resize(self.labels)
        self.moved_marks.resize(self.labels)

    cdef int find_swaps(self, const uint32_t* candidates, size_t size) except -1 nogil:
        """Start on a set, and find its classes of symbols."""
        cdef int symbols = self.symbols, pegs = self.pegs // self.invariants.rows
        cdef int rank, row, symbol, earlier, peg, present, checked, classes = self.labels
        cdef bint repeats = self.invariants.relabellings.repeats
        cdef const uint64_t* marks = self.marks.data()
        cdef const uint32_t* count = self.invariants.count.data()
        cdef int* first = self.first.data()
        cdef int* after = self.after.data()
        self.candidates, self.size, self.listed = candidates, size, False
        self.present_swaps, self.maps = False, 0
        self.weighed[0].clear()
        self.token.spend(size * self.pegs + self.labels)
        self.invariants.take(candidates, size)
        self.invariants.sort_symbols(self.in_place.data(), self.marks.data())
        self.renaming.assign(self.unchanged.begin(), self.unchanged.end())
        self.blanked.assign(self.unchanged.begin(), self.unchanged.end())
        cdef uint16_t* blanked = self.blanked.data()

        for row in range(self.invariants.rows):
            checked = 0
            for rank in range(row * symbols, (row + 1) * symbols):
                symbol = row * symbols + symbol_of(marks[rank])
                first[symbol] = after[symbol] = symbol
                if rank == row * symbols or marks[rank] >> 16 != marks[rank - 1] >> 16:
                    continue
                earlier, present = row * symbols + symbol_of(marks[rank - 1]), rank < checked
                for peg in range(0 if present else pegs):
                    present |= count[peg * symbols + symbol] | count[peg * symbols + earlier]
                if present and rank >= checked:
                    checked = self.swapping_end(row, rank - 1)
                    if rank == checked:
                        continue
                    self.present_swaps = True
                first[symbol], classes = first[earlier], classes - 1
                if not present:
                    blanked[symbol] = blanked[earlier]
                if present or not repeats:
                    after[earlier] = symbol
        self.classes, self.swaps = classes, classes < self.labels
        return 0

    cdef int swapping_end(self, int row, int start) except -1 nogil:
        """A rank up to which the symbols from `start` on may all swap; the next, if two may not.

        A swap of the first two and a rotation of them all generate every order of them, and what
        two relabellings keep, so does their product.
        """
        cdef const uint64_t* marks = self.marks.data()
        cdef int end = start + 2, last = (row + 1) * self.symbols
        if not self.may_rotate(row, start, end):
            return start + 1
        if self.symbols > FEW_SYMBOLS:
            end = upper_bound(marks + end, marks + last, marks[start] | 0xFFFF) - marks
        while end > start + 2 and not self.may_rotate(row, start, end):
            end = (start + 2 + end) // 2
        return end

    cdef int may_rotate(self, int row, int start, int end) except -1 nogil:
        """Are the candidates kept if each symbol of these ranks takes the name of the next?"""
        cdef const uint64_t* marks = self.marks.data()
        cdef uint16_t* renaming = &self.renaming[row * self.symbols]
        cdef int rank
        for rank in range(start + 1, end):
            renaming[symbol_of(marks[rank - 1])] = symbol_of(marks[rank])
        renaming[symbol_of(marks[end - 1])] = symbol_of(marks[start])
        cdef bint kept = self.keeps_candidates(self.in_place.data())
        for rank in range(start, end):
            renaming[symbol_of(marks[rank])] = symbol_of(marks[rank])
        return kept

    cdef int find_maps(self) except -1 nogil:
        """After `find_swaps`, find enough relabellings that move pegs to generate the others."""
        cdef int source[MAX_PEGS]
        cdef int orbit[MAX_PEGS]  # The same number for pegs that the maps so far can exchange.
        cdef int peg, other, i, j, old
        self.invariants.mark_pegs()
        self.sources.clear()
        self.renamings.clear()
        for peg in range(self.pegs):
            orbit[peg] = peg
        for peg in reversed(range(self.pegs - 1)):
            for other in range(peg + 1, self.pegs):
                if (orbit[peg] == orbit[other]
                        or self.invariants.peg_mark[peg] != self.invariants.peg_mark[other]):
                    continue
                for i in range(self.pegs):
                    source[i] = i
                source[peg], source[other], self.tries = other, peg, PEG_ORDERS
                if not self.complete_map(source, peg + 1):
                    continue
                self.maps += 1
                self.renamings.insert(
                    self.renamings.end(), self.renaming.begin(), self.renaming.end())
                for i in range(self.pegs):
                    self.sources.push_back(source[i])
                    old = orbit[source[i]]
                    for j in range(self.pegs):
                        orbit[j] = orbit[i] if orbit[j] == old else orbit[j]
        return 0

    cdef int complete_map(self, int* source, int peg) except -1 nogil:
        """Order the pegs from `peg` on, and rename the symbols, so as to keep the candidates."""
        cdef const uint64_t* mark = self.invariants.peg_mark.data()
        cdef int other, rank
        if peg == self.pegs:
            self.tries -= 1
            self.invariants.sort_symbols(source, self.moved_marks.data())
            for rank in range(self.labels):
                if self.moved_marks[rank] >> 16 != self.marks[rank] >> 16:
                    return False
                other = rank // self.symbols * self.stride + symbol_of(self.moved_marks[rank])
                self.renaming[other] = symbol_of(self.marks[rank])
            return self.keeps_candidates(source)
        for other in range(peg, self.pegs):
            if self.tries and mark[source[other]] == mark[peg]:
                source[peg], source[other] = source[other], source[peg]
                if self.complete_map(source, peg + 1):
                    return True
                source[peg], source[other] = source[other], source[peg]
        return False

    cdef int keeps_candidates(self, const int* source) except -1 nogil:
        """Do this peg order and `renaming` map every candidate onto a candidate?"""
        cdef uint64_t images[BATCH]
        cdef size_t done = 0, some
        if self.size == self.codes.count:
            return self.weights is None or self.keeps_weights(source)
        if not self.listed:
            clear_images(&self.members, self.codes, self.size, self.token)
            self.invariants.relabel(self.in_place.data(), self.unchanged.data())
            while done < self.size:
                some = self.invariants.images(self.candidates + done, self.size - done, images)
                add_images(&self.members, images, some)
                done += some
                self.token.spend(8 * some)
            self.listed, done = True, 0
        self.invariants.relabel(source, self.renaming.data())
        while done < self.size:
            some = self.invariants.images(self.candidates + done, self.size - done, images)
            if not has_images(&self.members, images, some):
                return False
            done += some
            self.token.spend(8 * some)
        return self.weights is None or self.keeps_weights(source)

    cdef int keeps_weights(self, const int* source) except -1 nogil:
        """Is each candidate's image as heavy as itself?"""
        if self.weighed[0].empty():
            self.invariants.relabel(self.in_place.data(), self.unchanged.data())
            self.list_weighed(self.weighed[0])
        self.invariants.relabel(source, self.renaming.data())
        self.list_weighed(self.weighed[1])
        return self.weighed[0] == self.weighed[1]

    cdef int list_weighed(self, vector[pair[uint64_t, int64_t]]& out) except -1 nogil:
        cdef uint64_t images[BATCH]
        cdef size_t some, i
        self.token.spend(50 * self.size)
        out.clear()
        out.reserve(self.size)
        while out.size() < self.size:
            some = self.invariants.images(
                self.candidates + out.size(), self.size - out.size(), images)
            for i in range(some):
                out.push_back(
                    pair[uint64_t, int64_t](images[i], self.weights[self.candidates[out.size()]]))
        sort(out.begin(), out.end())
        return 0

    cdef uint64_t normal_image(self, const uint16_t* code, int map, uint16_t* out) noexcept nogil:
        """Apply a map (none if -1), then use each class's symbols in order; also as a number."""
        cdef const int* source = self.in_place.data()
        cdef const uint16_t* renaming = self.unchanged.data()
        cdef const int* first = self.first.data()
        cdef const int* after = self.after.data()
        cdef int* renamed = self.renamed.data()
        cdef int* unused = self.unused.data()
        cdef int pegs = self.pegs, stride = self.stride, symbols = self.symbols
        cdef int peg, label, head, name, next
        cdef int labels[MAX_PEGS]
        cdef uint64_t key = 0
        cdef bint fresh
        if map >= 0:
            source, renaming = &self.sources[map * pegs], &self.renamings[map * self.labels]
        if not self.swaps:
            for peg in range(pegs):
                name = out[peg] = renaming[peg * stride + code[source[peg]]]
                key = key * symbols + name
            return key
        for peg in range(pegs):
            label = labels[peg] = peg * stride + renaming[peg * stride + code[source[peg]]]
            renamed[label], unused[first[label]] = -1, first[label]
        for peg in range(pegs):  # With no branch, since none could be predicted.
            label = labels[peg]
            head = first[label]
            fresh, name, next = renamed[label] < 0, unused[head], after[unused[head]]
            unused[head] = name + (next - name) * fresh
            name = renamed[label] = renamed[label] + (name + 1) * fresh
            out[peg] = name - peg * stride
            key = key * symbols + (name - peg * stride)
        return key

    cdef bint has_earlier_equivalent(self, const uint16_t* code) noexcept nogil:
        """Look one step for an equivalent guess that comes earlier in code order."""
        cdef uint16_t image[MAX_PEGS]
        cdef uint64_t own = 0
        cdef int map, peg
        for peg in range(self.pegs):
            own = own * self.symbols + code[peg]
        for map in range(-1 if self.swaps else 0, self.maps):
            if self.normal_image(code, map, image) < own:
                return True
        return False

    cdef int keep_firsts(self, vector[uint32_t]& guesses) except -1 nogil:
        """Drop those with an earlier equivalent. Most go by a map alone, which is far quicker."""
        cdef size_t kept = 0, i
        for i in range(<size_t>self.maps):
            self.invariants.relabel(&self.sources[i * self.pegs], &self.renamings[i * self.labels])
            self.drop_lowered(guesses)
        if self.swaps:
            for i in range(guesses.size()):
                guesses[kept] = guesses[i]
                kept += not self.has_earlier_equivalent(self.codes.row(guesses[i]))
                self.token.spend(40)
            guesses.resize(kept)
        return 0

    cdef int drop_lowered(self, vector[uint32_t]& guesses) except -1 nogil:
        """Drop those that the last relabelling moves to an earlier code."""
        cdef size_t count = guesses.size(), kept = 0, done = 0, some, i
        cdef uint32_t* guess = guesses.data()
        cdef uint64_t moves[BATCH]
        self.invariants.subtract_codes()
        while done < count:
            some = self.invariants.images(guess + done, count - done, moves)
            for i in range(some):
                guess[kept] = guess[done + i]
                kept += <int64_t>moves[i] >= 0
            done += some
            self.token.spend(3 * some)
        guesses.resize(kept)
        return 0

    cdef int drop_blanked(self, vector[uint32_t]& guesses) except -1 nogil:
        """Keep the first of the guesses that differ only in absent symbols: the quick part."""
        cdef size_t count = guesses.size(), kept = 0, done = 0, some, i
        cdef uint32_t* guess = guesses.data()
        cdef uint64_t images[BATCH]
        clear_images(&self.met, self.codes, count, self.token)
        self.invariants.relabel(self.in_place.data(), self.blanked.data())
        while done < count:
            some = self.invariants.images(guess + done, count - done, images)
            for i in range(some):
                guess[kept] = guess[done + i]
                kept += add_image(&self.met, images[i])
            done += some
            self.token.spend(5 * some)
        guesses.resize(kept)
        return 0

    cdef int drop_equivalents(self, vector[uint32_t]& guesses) except -1 nogil:
        """Keep the first of each class of equivalents, in a list that need not hold them all."""
        if self.swaps:
            self.drop_blanked(guesses)
        cdef size_t pegs = self.pegs, room = 8 * guesses.size(), kept = 0, reached, i
        cdef uint16_t* code
        cdef uint64_t image
        cdef bint fresh
        cdef int map
        if not self.present_swaps and not self.maps:
            return 0
        clear_images(&self.met, self.codes, room + guesses.size() + self.maps, self.token)
        if self.walk.size() < (room + self.maps + 2) * pegs:
            self.walk.resize((room + self.maps + 2) * pegs)
        if self.normal.size() < guesses.size():
            self.normal.resize(guesses.size())
        for i in range(guesses.size()):  # Apart, so that no branch waits for each.
            self.normal[i] = self.normal_image(self.codes.row(guesses[i]), -1, self.walk.data())
            self.token.spend(15)
        for i in range(guesses.size()):
            guesses[kept] = guesses[i]
            fresh = add_image(&self.met, self.normal[i])
            kept += fresh
            if not (self.maps and fresh):
                continue
            code, reached = self.walk.data(), 1
            self.normal_image(self.codes.row(guesses[i]), -1, code)
            while code < &self.walk[reached * pegs] and self.met.size < room:
                for map in range(self.maps):
                    image = self.normal_image(code, map, &self.walk[reached * pegs])
                    reached += add_image(&self.met, image)
                code += pegs
                self.token.spend(20 * self.maps)
        guesses.resize(kept)
        return 0


def first_equivalents(NativeListing listing not None, const uint32_t[::1] candidates not None,
                      StopToken token not None):
    """For each guess, the first in code order of those that the symmetries make equivalent."""
    listing.codes.check(candidates)
    firsts = np.arange(listing.codes.count, dtype=np.uint32)
    if not listing.relabellings.any:
        return firsts
    cdef Symmetry symmetry = Symmetry(listing, token)
    cdef uint32_t[::1] out = firsts
    cdef uint16_t image[MAX_PEGS]
    cdef uint32_t own, other
    cdef size_t guess
    cdef int map
    with nogil:
        symmetry.find_swaps(&candidates[0], candidates.shape[0])
        symmetry.find_maps()
        for guess in range(listing.codes.count):
            for map in range(-1 if symmetry.swaps else 0, symmetry.maps):
                symmetry.normal_image(listing.codes.row(guess), map, image)
                own = first_of_class(&out[0], guess)
                other = first_of_class(&out[0], listing.codes.find(image))
                out[max(own, other)] = min(own, other)
                token.spend(100)
        for guess in range(listing.codes.count):
            out[guess] = out[out[guess]]
    return firsts


cdef inline uint32_t first_of_class(uint32_t* earlier, uint32_t guess) noexcept nogil:
    """The find of a union-find, in which each guess points to an earlier one or to itself."""
    while earlier[guess] != guess:
        earlier[guess] = earlier[earlier[guess]]
        guess = earlier[guess]
    return guess
