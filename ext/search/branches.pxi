# The guesses that a search must try on one position: few, and the likeliest first.

cdef enum:
    ESTIMATED = 1024  # Set sizes.


@cython.final
cdef class Brancher:
    cdef Backend backend
    cdef Bounds bounds
    cdef StopToken token
    cdef Symmetry symmetry  # None where the game has none.
    cdef vector[float] likely_totals  # [size]
    cdef KeySet seen

    def __init__(self, Backend backend not None):
        self.backend, self.bounds, self.token = backend, backend.bounds, backend.token
        for size in range(ESTIMATED):
            self.likely_totals.push_back(backend.likely_total(size))
        if backend.board is not None and backend.board.relabellings.any:
            self.symmetry = Symmetry(backend.board, self.token)

    cdef int64_t list(self, Frame frame, const Position* p, int64_t cutoff, Py_ssize_t incumbent,
                      bint at_once) except -1 nogil:
        """Make a branch of each way to split the candidates that may cost less than the cutoff.

        The incumbent, unless -1, comes first. Returns a bound on the guesses that were refuted.
        """
        cdef int64_t lower = frame.gather(p, cutoff, at_once)
        cdef size_t most = self.backend.beam + (incumbent >= 0), i
        cdef bint in_time = self.bounds.counts_misses and cutoff == 1
        cdef vector[uint32_t]* guesses = &frame.gathered
        cdef Branch branch
        frame.branches.clear()
        if incumbent >= 0:
            guesses.erase(
                remove(guesses.begin(), guesses.end(), <uint32_t>incumbent), guesses.end())
            guesses.insert(guesses.begin(), <uint32_t>incumbent)
        if guesses.empty():
            return lower

        # Guesses with the same parts cost the same, since a cost depends on nothing else.
        cdef bint symmetric = not frame.shortlisted and self.drop_equivalents(frame, p)
        cdef bint merges = frame.merges(p, symmetric)
        clear_keys(&self.seen, guesses.size() if merges else 0, self.token)
        for i in range(guesses.size()):
            frame.split_gathered(p, i)
            branch.guess = guesses[0][i]
            branch.lower = self.bounds.of_parts(p, frame.sizes, frame.kinds, frame.with_win)
            if branch.lower >= cutoff and not frame.shortlisted:
                lower = min(lower, branch.lower)
            elif splits(frame, p) and (
                    not merges or is_new(&self.seen, frame.partition_key(p, branch.guess))):
                branch.estimate = -1 if branch.guess == incumbent else self.estimate(frame, in_time)
                frame.branches.push_back(branch)
        sort(frame.branches.begin(), frame.branches.end())
        if self.backend.beam and frame.branches.size() > most:
            frame.branches.resize(most)
            return lower if frame.shortlisted else cutoff  # A higher cutoff would let others in.
        return lower

    cdef int drop_equivalents(self, Frame frame, const Position* p) except -1 nogil:
        """They cost the same, since a relabelling of a board maps each tree for one onto a tree for
        the other; but it need not keep the demands. Tells whether it looked for them."""
        if self.symmetry is None or p.demands != NULL or (
                frame.gathered.size() * p.size <= SEARCH_SYMMETRY_FROM):
            return False
        self.symmetry.find_swaps(p.candidates, p.size)
        self.symmetry.find_maps()
        self.symmetry.drop_equivalents(frame.gathered)
        return True

    cdef inline float estimate(self, Frame frame, bint in_time) noexcept nogil:
        """The likely total; but where no miss is allowed, the few largest parts decide."""
        cdef float total = -frame.with_win, square
        cdef uint32_t size
        cdef size_t i
        if in_time:
            for i in range(frame.kinds):
                square = <float>frame.sizes[i] * frame.sizes[i]
                total += square * square
            return total
        for i in range(frame.kinds):
            size = frame.sizes[i]
            total += self.likely_totals[size] if size < ESTIMATED else (
                self.backend.likely_total(size))
        return total


cdef inline bint splits(Frame frame, const Position* p) noexcept nogil:
    """A guess that leaves the set whole only wastes a turn."""
    cdef size_t i
    cdef bint whole = False
    for i in range(frame.kinds):
        whole |= frame.sizes[i] == p.size
    return not whole
