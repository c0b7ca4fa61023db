"""The checker of certificates. checker.h has its lemmas; this file only hands it the arrays.

It shares no code with the searches, the kernels, the memo or the symmetry finder.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libcpp.string cimport string
from libcpp.vector cimport vector

from .core cimport StopToken


cdef extern from "check/checker.h" namespace "check" nogil:
    enum Rule:
        pass

    cppclass Game:
        Rule rule
        size_t pegs, symbols
        vector[uint16_t] rows
        const uint16_t* table
        int64_t replies
        bint board, repeats, hard, candidates_only
        int zero
        const int64_t* weights

    cppclass Certificate:
        Game game
        vector[uint32_t] candidates, played
        int64_t first
        bint count_guesses
        int version
        size_t size()
        void open(const uint8_t* data, size_t size, int64_t left, int64_t lower) except +

    cppclass Check:
        string call "operator()"(size_t index) except +

    ctypedef int (*Spend)(void* token, int64_t work) except -1 nogil
    Check new_checker(const Certificate& certificate, Spend spend, void* token) except +

RULES = ("bulls-cows", "bulls", "total", "positions", "table")


class Flaw(Exception):
    """The number of a claim, and what is wrong with it. A "#" marks the number of a guess."""


@cython.final
cdef class Claims:
    """Those of a certificate, with the game and the statement that they are about."""

    cdef Certificate certificate
    cdef object kept  # The arrays that it points into.

    def __init__(self, const uint8_t[::1] data not None, *, int version, str rule, size_t pegs,
                 size_t symbols, codes, const uint16_t[:, ::1] table, bint hard,
                 const int64_t[::1] weights,
                 const uint32_t[::1] candidates not None, played, int64_t first,
                 bint candidates_only, bint count_guesses, int64_t left, int64_t lower):
        """`codes` has a row for each word of the file. For a board, whose codes the checker lists
        itself, it is (repeats, the symbol that may not lead or -1)."""
        cdef Certificate* certificate = &self.certificate
        cdef Game* game = &certificate.game
        cdef const uint16_t[:, ::1] rows
        self.kept = data, table, weights
        game.weights = NULL
        if weights is not None:
            game.weights = &weights[0]
        game.rule, game.pegs, game.symbols = <Rule><int>RULES.index(rule), pegs, symbols
        game.board, game.hard = isinstance(codes, tuple), hard
        game.repeats, game.zero = codes if game.board else (True, -1)
        game.candidates_only = candidates_only
        if not game.board:
            rows = codes
            game.rows.assign(&rows[0, 0], &rows[0, 0] + rows.shape[0] * pegs)
        if table is not None:
            game.table, game.replies = &table[0, 0], table[0, 0] + 1
        certificate.candidates.assign(&candidates[0], &candidates[0] + candidates.shape[0])
        for guess in played:
            certificate.played.push_back(guess)
        certificate.first, certificate.count_guesses = first, count_guesses
        certificate.version = version
        try:
            with nogil:
                certificate.open(&data[0], data.shape[0], left, lower)
        except ValueError as flaw:
            raise Flaw(certificate.size(), str(flaw)) from None

    def __len__(self):
        return self.certificate.size()


cdef int spend(void* token, int64_t work) except -1 nogil:
    return (<StopToken>token).spend(work)


@cython.final
cdef class Checker:
    """For one thread."""

    cdef Claims claims
    cdef StopToken token
    cdef Check check_claim

    def __init__(self, Claims claims not None, StopToken token not None):
        self.claims, self.token = claims, token
        self.check_claim = new_checker(claims.certificate, spend, <void*>token)

    def __call__(self, claims):
        """Of those in a range, the number of the first that fails, and the cause; or None."""
        cdef size_t index = claims.start, stop = min(claims.stop, len(self.claims))
        cdef string flaw
        with nogil:
            while index < stop and flaw.empty():
                flaw, index = self.check_claim.call(index), index + 1
        return None if flaw.empty() else (index - 1, flaw.decode())
