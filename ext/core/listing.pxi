# A listed game, as the native code knows it.


cdef class NativeListing:
    """Guesses, secrets, a feedback rule and the relabellings that keep the guesses.

    `secrets` are code numbers, ascending. `board` is None for a word list; where the guesses are a
    whole board, it is (do they repeat symbols, the symbol that may not lead or -1). Unless it is
    `laid_out`, it serves for part sizes alone. It never changes, so threads share it.
    """

    def __init__(self, Codes codes not None, secrets, board, StopToken token not None,
                 bint laid_out, const int64_t[::1] weights=None):
        if weights is not None and <size_t>weights.shape[0] != codes.count:
            raise ValueError("the weights of another game")
        self.weights = weights
        self.codes, self.secrets = codes, np.array(secrets, np.uint32)
        cdef uint32_t[::1] order = self.secrets
        codes.check(order)
        self.relabellings = Relabellings(False, False, False, -1)
        if board is not None and codes.pegs > 1 and codes.rule.symmetric:
            repeats, zero = board
            if not -1 <= zero < codes.symbols:
                raise ValueError("no such symbol")
            self.relabellings = Relabellings(
                True, repeats, repeats and codes.rule.symmetric_per_peg, zero)
        if laid_out and self.relabellings.any and can_group(codes):
            self.groups = Groups(codes, token)
            with nogil:
                self.groups.arrange(&order[0], order.shape[0], token)
        elif laid_out:
            with nogil:
                fill_blocks(codes, self.blocks, token)
        self.secrets.flags.writeable = False


cdef int fill_blocks(Codes codes, vector[CacheLine]& blocks, StopToken token) except -1 nogil:
    cdef size_t count = (codes.count - 1) // codes.lanes + 1, block
    fill_zeros(&blocks, lines_for(count * codes.block_size), token)
    for block in range(count):
        codes.fill_in_order(blocks, block)
        token.spend(codes.block_size + 10 * codes.lanes)
    return 0
