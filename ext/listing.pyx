"""A listed game, as the native code knows it."""

cimport cython
from libc.stdint cimport uint16_t, uint32_t

from .kernels cimport BULLS, MAX_PEGS
from .sifter cimport Layout
from .symmetry cimport Symmetry
from .watch cimport Watch

import numpy as np

from .blocks import Blocks
from .groups import Groups


@cython.final
cdef class Listing:
    """Guesses, secrets, a feedback rule and the relabellings that keep the guesses.

    `secrets` are code numbers, ascending. `board` is None for a word list; where the guesses are a
    whole board, it is (do they repeat symbols, the symbol that may not lead or -1). Unless it is
    `laid_out`, no chooser can use it.
    """

    def __init__(self, Codes codes not None, secrets, board, Watch watch not None,
                 bint laid_out=True):
        self.codes = codes
        self.freedom = Freedom(False, False, False, -1)
        if board is not None and codes.board.pegs > 1:
            repeats, zero = board
            if not -1 <= zero < codes.board.symbols:
                raise ValueError("no such symbol")
            self.freedom = Freedom(True, repeats, repeats and codes.board.rule == BULLS, zero)
        grouped = self.freedom.any and codes.board.pegs > 2 and Groups.serves(codes)
        if not laid_out:
            self.layout = Layout(codes)
        else:
            self.layout = (Groups if grouped else Blocks)(codes, watch)

        self.secrets = np.array(secrets, np.uint32)
        cdef uint32_t[::1] order = self.secrets
        codes.check(order)
        self.layout.arrange(&order[0], order.shape[0], watch)
        self.secrets.flags.writeable = False

    def first_twins(self, const uint32_t[::1] candidates not None, Watch watch not None):
        """For each guess, one that splits the candidates alike and is no later in code order."""
        self.codes.check(candidates)
        twins = np.arange(self.codes.count, dtype=np.uint32)
        if not self.freedom.any:
            return twins
        cdef Symmetry symmetry = Symmetry(self.codes, self.freedom, watch)
        cdef uint32_t[::1] out = twins
        cdef uint16_t twin[MAX_PEGS]
        cdef size_t guess
        with nogil:
            symmetry.find_swaps(&candidates[0], candidates.shape[0])
            symmetry.find_maps()
            for guess in range(self.codes.count):
                if symmetry.earlier_twin(self.codes.row(guess), twin):
                    out[guess] = out[self.codes.find(twin)]
                watch.spend(200)
        return twins
