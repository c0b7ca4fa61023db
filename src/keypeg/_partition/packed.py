"""A listing for a packed rule, whose replies the kernel works out from bulls and common."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from .._base.errors import TooLarge
from .._base.wording import size_text
from .._game.spaces import MOST_LISTED, Rows, board_of
from .._game.view import GameView
from .._native import greedy
from .._native.core import NativeListing, StopToken
from .._native.packed import PackedBackend
from .._native.search import Chooser, Splitter
from .._runtime.memory import require_memory
from .listing import Listing, NewBackend, Numbers, Played, Sizes


class PackedListing(Listing):
    most_codes = MOST_LISTED

    def __init__(
        self,
        game: GameView,
        rows: Rows,
        secrets: Numbers,
        token: StopToken,
        *,
        whole: bool,
        symmetry: bool,
    ) -> None:
        super().__init__(game, len(rows), secrets, symmetry)
        self.codes = game.scorer.pack(rows, token)
        board = board_of(game.guesses) if symmetry else None
        self.native = self.board = NativeListing(self.codes, secrets, board, token, whole)
        self.secrets = self.native.secrets  # By their groups, which the kernel is quickest on.

    @staticmethod
    def bytes_for(game: GameView) -> int:
        pegs, symbols = game.pegs, len(game.symbols)
        slots = symbols * (min(pegs, 3) if game.guesses.words else pegs)
        packed = 8 * (2 + pegs * symbols.bit_length() // 64 + slots // 64)
        grouped = symbols <= 16 and game.rule.states("in_classes") and not game.guesses.words
        lanes = pegs + 8 if grouped else (pegs * symbols + slots) // 8
        return game.guesses.size * (6 * pegs + packed + lanes) + 16 * game.secrets.size

    @classmethod
    def require_room(cls, codes: int, size: int, work: str) -> None:
        way_out = "use a smaller game, or play one secret at a time with Solver or hint"
        require_memory(size, work, way_out)
        if codes > cls.most_codes:
            raise TooLarge(
                f"{work} would need about {size_text(size)} of memory, and no more than "
                f"{cls.most_codes:,} codes can be listed; {way_out}"
            )

    @staticmethod
    def searcher_bytes(game: GameView) -> int:
        """Blocks, and the guess lists below them."""
        return 2 * game.guesses.size * (16 + game.pegs * len(game.symbols) // 2)

    def score(self, secrets: Numbers, guess: int) -> NDArray[np.uint16]:
        return self.codes.score(secrets, guess, StopToken())

    def part_sizes(
        self, guesses: Numbers, candidates: Numbers, token: StopToken, by_reply: bool = False
    ) -> Sizes:
        sizes = greedy.part_sizes(self.native, guesses, candidates, token)
        return sizes[:, self.reply_numbers] if by_reply else sizes

    def legal(self, candidates: Numbers, played: Played) -> Numbers:
        return np.arange(self.count, dtype=np.uint32)

    def cost_chooser(self, cost: greedy.Cost, candidates_only: bool, token: StopToken) -> Chooser:
        return greedy.cost_chooser(self.native, cost, candidates_only, token)

    def splitter(self, token: StopToken) -> Splitter:
        return greedy.PackedSplitter(self.codes, token)

    def backends(
        self, candidates: Numbers, played: Played, candidates_only: bool, one_opening: bool
    ) -> NewBackend:
        return partial(PackedBackend, self.native, candidates)
