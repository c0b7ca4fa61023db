"""A listing for a tabled rule: marks for each place, or one of the user's own."""

import numpy as np
from numpy.typing import NDArray

from .._game.rules import BULLS_COWS
from .._game.spaces import Rows, board_of
from .._game.view import GameView
from .._native import tabled
from .._native.core import Codes, NativeListing, StopToken
from .._native.greedy import Cost
from .._native.symmetry import equivalence_classes, first_equivalents
from .._runtime.kernels import kernel_in_use
from .listing import Choice, Listing, Numbers, Played, Sizes


class TabledListing(Listing):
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
        symbols, kernel = len(game.symbols), kernel_in_use()
        self.most_parts = min(self.replies, len(secrets) + 1)
        if (table := game.rule.table) is not None:
            if not whole:
                table = table[np.ix_(rows[secrets, 0], rows[:, 0])]
            self.pairs = tabled.Pairs.of_table(table, self.replies, kernel)
            return
        if symmetry and (board := board_of(game.guesses)):
            # Marks tell which pegs are right, and how many copies of each symbol are shared. So a
            # relabelling that keeps bulls and cows keeps their parts too.
            codes = Codes(rows, symbols, BULLS_COWS.native, kernel, token)
            self.board = NativeListing(codes, secrets, board, token, False)
        self.pairs = tabled.Pairs.of_marks(rows, symbols, game.hard, self.board, kernel, token)

    @staticmethod
    def bytes_for(game: GameView) -> int:
        pegs, symbols = game.pegs, len(game.symbols)
        board = 0 if game.guesses.words else 2 * pegs + 24 + pegs * symbols // 8
        return game.guesses.size * (16 + (6 + 8 * game.hard) * pegs + board)

    def score(self, secrets: Numbers, guess: int) -> NDArray[np.uint32]:
        return self.pairs.score(secrets, guess, StopToken())

    def part_sizes(
        self, guesses: Numbers, candidates: Numbers, token: StopToken, by_reply: bool = False
    ) -> Sizes:
        replies = self.reply_numbers if by_reply else None
        return tabled.part_sizes(self.pairs, guesses, candidates, replies, token)

    def legal(self, candidates: Numbers, played: Played) -> Numbers:
        return self.pairs.legal(played, candidates)

    def first_equivalents(self, candidates: Numbers, played: Played, token: StopToken) -> Numbers:
        if self.board is None or played:  # A relabelling need not keep what hard mode demands.
            return np.arange(self.count, dtype=np.uint32)
        return first_equivalents(self.board, candidates, token)

    def equivalence_classes(self, candidates: Numbers, played: Played, token: StopToken) -> Numbers:
        if played or self.board is None:
            return self.first_equivalents(candidates, played, token)
        return equivalence_classes(self.board, candidates, token)

    def cost_chooser(self, cost: Cost, candidates_only: bool, token: StopToken) -> tabled.Chooser:
        return tabled.CostChooser(self.pairs, cost, candidates_only, token)

    def python_chooser(self, choice: Choice, token: StopToken) -> tabled.Chooser:
        return tabled.PythonChooser(self.pairs, choice, token)
