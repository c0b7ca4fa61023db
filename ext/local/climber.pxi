# Hill climbing on one set. A round rates a line of guesses: the neighbours of the last, or to start
# again, some candidates. All that it draws follows from the seed and the set.

cdef enum:
    NOISE = 1 << 13
    PATIENCE = 2  # Rounds without a gain, before it starts again.

ctypedef pair[uint32_t, Code] Found  # A cost, and its guess.

ctypedef fused Member:  # Of a set: a code, or its number.
    uint64_t
    uint32_t


cdef inline Code code_of(Board board, Member member) noexcept nogil:
    if Member is uint32_t:
        return board.code(member)
    else:
        return member


@cython.final
cdef class Climber:
    """For one thread. `rounds` is for each doubling of a set's size."""

    cdef Board board
    cdef Costs costs
    cdef bint candidates_only
    cdef int64_t rounds
    cdef uint64_t seed, state
    cdef StopToken token
    cdef uint8_t any_peg[NOISE + LINE_LANES]
    cdef uint8_t any_symbol[NOISE + LINE_LANES]
    cdef uint8_t any_kind[NOISE + LINE_LANES]

    cdef vector[Code] members  # Those of the sample.
    cdef vector[uint8_t] octets
    cdef Sample sample
    cdef vector[CacheLine] candidates, neighbours  # [peg]
    cdef vector[Found] peaks  # Where each climb on the last set ended, and the best of all.

    def __init__(self, Board board not None, Costs costs not None, bint candidates_only,
                 int64_t rounds, uint64_t seed, StopToken token not None):
        cdef int i
        self.board, self.costs, self.candidates_only = board, costs, candidates_only
        self.rounds, self.seed, self.token = rounds, mix(seed), token
        self.candidates.resize(board.pegs)
        self.neighbours.resize(board.pegs)
        for i in range(NOISE + LINE_LANES):
            self.any_peg[i], self.any_symbol[i] = self.below(board.pegs), self.below(board.symbols)
            self.any_kind[i] = self.below(16)

    cdef inline uint64_t draw(self) noexcept nogil:
        self.state += 0x9E3779B97F4A7C15ULL
        return mix(self.state)

    cdef inline uint64_t below(self, uint64_t end) noexcept nogil:
        return (self.draw() >> 32) * end >> 32

    cdef int load(self, bint whole) except -1 nogil:
        """Turn the members into bits."""
        cdef int pegs = self.board.pegs, symbols = self.board.symbols, peg
        cdef size_t size = self.members.size(), row = 16 * ((symbols + 15) // 16), i
        cdef size_t slots = min(<size_t>MAX_PAGED, <size_t>(pegs * symbols + 16) // 16 * 16)
        cdef size_t stride = pegs * row + slots, slot, last = 0
        cdef uint16_t next_slot[MAX_SEARCHED_SYMBOLS]
        cdef uint8_t* octet
        cdef uint8_t bit
        cdef Code code
        self.octets.assign((size + 7) // 8 * stride + MAX_PAGED, 0)
        for i in range(size):
            octet, bit, code = &self.octets[i // 8 * stride], 1 << i % 8, self.members[i]
            for peg in range(pegs):
                octet[peg * row + symbol_at(code, peg)] |= bit
            octet += pegs * row
            if not self.board.tells_common:  # Then take every symbol for shared.
                for slot in range(16):
                    octet[slot] |= bit
                continue
            memset(next_slot, 0, sizeof(next_slot))
            for peg in range(pegs):
                slot = next_slot[symbol_at(code, peg)] + symbol_at(code, peg)
                next_slot[symbol_at(code, peg)] += symbols
                if slot + 1 < slots:  # The last stays empty. To miss a rare one only blurs a cost.
                    octet[slot] |= bit
                    last = max(last, slot + 1)
        self.sample.pegs, self.sample.symbols, self.sample.size = pegs, symbols, size
        self.sample.symbol_pages, self.sample.slot_pages = row // 16, last // 16 + 1
        self.sample.octets, self.sample.stride = self.octets.data(), stride
        self.costs.fit(&self.sample, whole)
        return self.token.spend(15 * size)

    cdef Code climb(self) except? 0 nogil:
        """The best guess that it meets for the loaded sample."""
        cdef size_t size = self.members.size()
        cdef bint all_rated = size <= LINE_LANES
        cdef Found here = self.best_candidate(), best = here, step
        cdef int64_t rounds = self.rounds * bit_length(size)
        cdef int stale = 0
        self.peaks.clear()
        if all_rated and self.candidates_only:
            rounds = 0
        # No guess but a candidate costs less than one that tells them all apart.
        while rounds and best.first > all_rated * self.sample.miss:
            rounds -= 1
            self.token.spend(150 + self.board.pegs * size)
            if stale == PATIENCE or self.candidates_only:
                self.peaks.push_back(here)
                stale = 0
                here = (self.best_neighbour(self.members[self.below(size)]) if all_rated
                        else self.best_candidate())
            else:
                step = self.best_neighbour(here.second)
                stale = 0 if step.first < here.first else stale + 1
                here = step if step.first <= here.first else here
            best = here if here.first < best.first else best
        self.peaks.push_back(here)
        self.peaks.push_back(best)
        return best.second

    cdef Found best_candidate(self) noexcept nogil:
        cdef uint8_t* symbols = <uint8_t*>self.candidates.data()
        cdef size_t size = self.members.size(), lane, place = 0
        cdef int pegs = self.board.pegs, peg
        cdef Code code
        for lane in range(<size_t>LINE_LANES):
            code = self.members[self.below(size) if size > LINE_LANES else place]
            place = place + 1 if place + 1 < size else 0
            for peg in range(pegs):
                symbols[peg * LINE_LANES + lane] = symbol_at(code, peg)
        return self.cheapest(self.candidates.data())

    cdef Found best_neighbour(self, Code code) noexcept nogil:
        """One of a lane's new symbols is some candidate's, since those tell the most."""
        cdef uint8_t guess[16]
        cdef uint64_t noise = self.draw()
        cdef int pegs = self.board.pegs, peg
        cdef Changes changes
        for peg in range(16):
            guess[peg] = symbol_at(code, peg) if peg < pegs else 0
        changes.guess, changes.repeats = guess, self.board.repeats
        changes.peg[0] = &self.any_peg[noise % NOISE]
        changes.peg[1] = &self.any_peg[(noise >> 13) % NOISE]
        changes.kind = &self.any_kind[(noise >> 26) % NOISE]
        changes.symbol[1] = &self.any_symbol[(noise >> 39) % NOISE]
        changes.symbol[0] = <uint8_t*>self.candidates.data() + (
            (noise >> 52) * (LINE_LANES * (pegs - 1) + 1) >> 12)
        self.board.kernel.neighbours(changes, pegs, self.neighbours.data())
        return self.cheapest(self.neighbours.data())

    cdef inline Found cheapest(self, const CacheLine* guesses) noexcept nogil:
        cdef Rated rated = self.board.kernel.cheapest(self.sample, guesses, self.board.barred)
        cdef Code code = 0
        cdef int peg
        for peg in range(self.board.pegs):
            code |= <Code>guesses[peg].bytes[rated.lane] << 5 * peg
        return Found(rated.cost, code)


cdef Code search_guess(Climber climber, const Member* members, size_t size) except? 0 nogil:
    """A good guess for a set of three or more, in code order."""
    cdef size_t sampled = min(size, max(<size_t>SAMPLE, min(size // 16, <size_t>MOST_SAMPLED))), i
    climber.state = mix(climber.seed + size) ^ mix(code_of(climber.board, members[0])) ^ (
        code_of(climber.board, members[size - 1]))
    climber.members.resize(sampled)
    for i in range(sampled):  # One from each stretch, which varies less than a free draw.
        climber.members[i] = code_of(climber.board, members[
            i if sampled == size else (i * <uint64_t>size + climber.below(size)) // sampled])
    climber.load(sampled == size)
    return climber.climb()
