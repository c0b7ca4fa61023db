# Scoring a pair of codes, or arrays of them, by their match. matching.h says what that is.


cdef extern from "core/matching.h" namespace "keypeg" nogil:
    enum:
        MATCH_LANES

    struct Matching:
        bint marks
        const uint16_t* table
        size_t secrets, guesses

    struct MatchArrays:
        int pegs, symbol_bytes, value_bytes
        const void* secrets
        const void* guesses
        const uint32_t* values
        void* out
        size_t columns

    uint32_t match_one(const Matching&, int, const uint16_t*, const uint16_t*)
    void match_rows(const Matching&, const MatchArrays&, size_t, int, size_t, int)


@cython.final
cdef class Matcher:
    """Scores by a `table`, by `marks`, or else by counts. It never changes, so threads share it.

    `reply_of(match, pegs)` is the reply of one pair.
    """

    cdef Matching how
    cdef const uint16_t[:, ::1] table
    cdef object reply_of

    def __init__(self, const uint16_t[:, ::1] table, bint marks, reply_of):
        self.table, self.how.marks, self.reply_of = table, marks, reply_of
        if table is not None:
            self.how.table = &table[0, 0]
            self.how.secrets, self.how.guesses = table.shape[0], table.shape[1]

    def score(self, secret, guess):
        cdef uint16_t hidden[MAX_PEGS]
        cdef uint16_t played[MAX_PEGS]
        cdef int pegs = len(guess), peg
        if not 1 <= pegs <= MAX_PEGS:
            raise ValueError("no such code")
        for peg in range(pegs):
            hidden[peg], played[peg] = secret[peg], guess[peg]
        return self.reply_of(match_one(self.how, pegs, hidden, played), pegs)

    def score_texts(self, PlainReader secrets not None, PlainReader guesses not None, secret,
                    guess):
        """None unless the readers take both."""
        cdef uint16_t hidden[MAX_PEGS]
        cdef uint16_t played[MAX_PEGS]
        cdef int pegs = guesses.pegs
        if secrets.pegs == pegs and secrets.parse(secret, hidden) and guesses.parse(guess, played):
            return self.reply_of(match_one(self.how, pegs, hidden, played), pegs)

    def fill(self, out, secrets, guesses, const uint32_t[::1] values, StopToken token not None):
        """Write `values[match]`, or with None the match, for each row; or each two, in a table.

        The arrays are contiguous, aligned and unsigned, and both of codes have one type.
        """
        cdef size_t rows = len(secrets), columns = len(guesses), pegs = secrets.shape[1]
        cdef bint table = out.ndim == 2
        if (list(out.shape) != [rows, columns][:1 + table] or not (table or rows == columns)
                or guesses.shape[1:] != (pegs,) or secrets.itemsize != guesses.itemsize
                or secrets.itemsize > 2 or out.itemsize > 4 or not 1 <= pegs <= MAX_PEGS):
            raise ValueError("the arrays do not agree")
        if values is not None and values.shape[0] < self.matches(pegs):
            raise ValueError("a match has no value")
        if not (rows and columns):
            return
        cdef const uint8_t[:, ::1] hidden = secrets.view("u1"), played = guesses.view("u1")
        cdef uint8_t[::1] written = out.data.cast("B")
        cdef MatchArrays arrays
        arrays.pegs, arrays.symbol_bytes, arrays.value_bytes = pegs, secrets.itemsize, out.itemsize
        arrays.secrets, arrays.guesses = &hidden[0, 0], &played[0, 0]
        arrays.values = <const uint32_t*>NULL if values is None else &values[0]
        arrays.out, arrays.columns = &written[0], columns
        with nogil:
            if table:
                self.fill_table(arrays, rows, token)
            else:
                self.fill_pairs(arrays, rows, token)

    cdef object matches(self, pegs):
        return 1 << 16 if self.how.table else 3 ** pegs if self.how.marks else (pegs + 1) ** 2

    cdef int fill_pairs(self, const MatchArrays& arrays, size_t count,
                        StopToken token) except -1 nogil:
        cdef size_t first = 0
        while first < count:
            match_rows(self.how, arrays, first, lanes_from(first, count), 0, 0)
            token.spend(MATCH_LANES * arrays.pegs)
            first += MATCH_LANES
        return 0

    cdef int fill_table(self, const MatchArrays& arrays, size_t rows,
                        StopToken token) except -1 nogil:
        cdef size_t row = 0, column
        cdef int down, across
        while row < rows:
            column = 0
            while column < arrays.columns:
                down, across = lanes_from(row, rows), lanes_from(column, arrays.columns)
                match_rows(self.how, arrays, row, down, column, across)
                token.spend(MATCH_LANES * arrays.pegs * min(down, across))
                column += MATCH_LANES
            row += MATCH_LANES
        return 0


cdef inline int lanes_from(size_t first, size_t count) noexcept nogil:
    return min(count - first, <size_t>MATCH_LANES)
