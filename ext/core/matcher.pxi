# Scoring a pair of codes, or arrays of them, by their match. simd/kernel.h says what that is.

cdef enum:
    KEPT_REPLIES = 1 << 12  # The marks of 20 pegs are billions.


@cython.final
cdef class Matcher:
    """Scores by a `table`, by `marks`, or else by counts. Threads share it.

    `reply_of(match, pegs)` is the reply of one pair.
    """

    cdef const uint16_t[:, ::1] table
    cdef bint marks
    cdef object reply_of
    cdef dict replies  # No entry is ever replaced: another thread's `get` may have borrowed it.

    def __init__(self, const uint16_t[:, ::1] table, bint marks, reply_of):
        self.table, self.marks, self.reply_of, self.replies = table, marks, reply_of, {}

    cdef int64_t match(self, const uint16_t* secret, const uint16_t* guess, int pegs) except -1:
        if self.table is not None:
            if secret[0] >= self.table.shape[0] or guess[0] >= self.table.shape[1]:
                raise IndexError("no such code")
            return self.table[secret[0], guess[0]]
        cdef uint32_t match = 0
        cdef int peg, at, spare
        cdef bint bull
        for peg in range(pegs):  # As `match_line` of simd/matching.h.
            spare, bull = 0, secret[peg] == guess[peg]
            for at in range(pegs):
                spare += secret[at] == guess[peg]
                spare -= (guess[at] == guess[peg]) & (
                    (at < peg) | (self.marks & (secret[at] == guess[at])))
            if self.marks:
                match = 3 * match + (2 if bull else <int>(spare > 0))
            else:
                match += bull * pegs + (spare > 0)
        return match

    cdef object reply(self, const uint16_t* secret, const uint16_t* guess, int pegs):
        cdef int64_t match = self.match(secret, guess, pegs)
        cdef object key = match * (MAX_PEGS + 1) + pegs
        reply = self.replies.get(key)
        if reply is None:
            reply = self.reply_of(match, pegs)
            if len(self.replies) < KEPT_REPLIES:
                self.replies.setdefault(key, reply)
        return reply

    def score(self, secret, guess):
        cdef uint16_t hidden[MAX_PEGS]
        cdef uint16_t played[MAX_PEGS]
        cdef int pegs = len(guess), peg
        if not 1 <= pegs <= MAX_PEGS:
            raise ValueError("no such code")
        for peg in range(pegs):
            hidden[peg], played[peg] = secret[peg], guess[peg]
        return self.reply(hidden, played, pegs)

    def score_texts(self, PlainReader secrets not None, PlainReader guesses not None, secret,
                    guess):
        """None unless the readers take both."""
        cdef uint16_t hidden[MAX_PEGS]
        cdef uint16_t played[MAX_PEGS]
        cdef int pegs = guesses.pegs
        if secrets.pegs == pegs and secrets.parse(secret, hidden) and guesses.parse(guess, played):
            return self.reply(hidden, played, pegs)

    def fill(self, out, secrets, guesses, const uint32_t[::1] values, str kernel_name,
             StopToken token not None):
        """Write `values[match]`, or with None the match, for each row; or each two, in a table.

        The arrays are contiguous, aligned and unsigned, and both of codes have one type.
        """
        cdef size_t rows = len(secrets), columns = len(guesses), pegs = secrets.shape[1]
        cdef bint crossed = out.ndim == 2
        if (list(out.shape) != [rows, columns][:1 + crossed] or not (crossed or rows == columns)
                or guesses.shape[1:] != (pegs,) or secrets.itemsize != guesses.itemsize
                or secrets.itemsize > 2 or out.itemsize > 4
                or not 1 <= pegs <= <size_t>(<int>MAX_MARKED if self.marks else <int>MAX_PEGS)):
            raise ValueError("the arrays do not agree")
        if not (rows and columns):
            return
        cdef const uint8_t[:, ::1] hidden = secrets.view("u1"), played = guesses.view("u1")
        cdef uint8_t[::1] written = out.data.cast("B")
        cdef const Kernel* kernel = find_kernel(kernel_name)
        cdef Matching job
        memset(&job, 0, sizeof(job))
        job.pegs, job.marks, job.symbol_bytes = pegs, self.marks, secrets.itemsize
        job.secrets, job.guesses = &hidden[0, 0], &played[0, 0]
        job.out, job.value_bytes, job.columns = &written[0], out.itemsize, columns * crossed
        if self.table is not None:
            job.table = &self.table[0, 0]
            job.table_rows, job.table_columns = self.table.shape[0], self.table.shape[1]
        elif values is not None:
            set_values(&job, values)
        with nogil:
            match_all(kernel, job, rows, token)


cdef int set_values(Matching* job, const uint32_t[::1] values) except -1:
    cdef Py_ssize_t match, matches = 3 ** <object>job.pegs if job.marks else (job.pegs + 1) ** 2
    if values.shape[0] < matches:
        raise ValueError("a match has no value")
    job.values = &values[0]
    if matches < 256 and job.value_bytes == 1:
        job.pages = (matches + 15) // 16
        for match in range(matches):
            job.byte_values[match] = values[match]
    return 0


cdef int match_all(const Kernel* kernel, const Matching& job, size_t rows,
                   StopToken token) except -1 nogil:
    cdef size_t row = 0, column, down, across
    while row < rows:
        column, down = 0, min(rows - row, <size_t>LINE_LANES)
        while column < max(job.columns, <size_t>1):
            across = min(job.columns - column, <size_t>LINE_LANES)
            kernel.match(job, row, down, column, across)
            token.spend(LINE_LANES * job.pegs * (1 + min(down, across)))
            column += LINE_LANES
        row += LINE_LANES
    return 0
