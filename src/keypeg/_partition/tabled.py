"""A listing for the tabled back end: marks, a rule of the user's own, or any rule with weights."""

import threading

import numpy as np
from numpy.typing import NDArray

from .._base.errors import TooLarge
from .._game.rules import BULLS_COWS
from .._game.spaces import Rows, board_of
from .._game.view import GameView
from .._native import tabled
from .._native.core import Codes, NativeListing, StopToken
from .._native.greedy import Cost
from .._native.search import Backend, Bounds, Chooser, Splitter
from .._runtime.kernels import kernel_in_use
from .._runtime.memory import require_memory
from .listing import Listing, NewBackend, Numbers, Played, Sizes

MOST_ROOT_CELLS = 1 << 28


class TabledListing(Listing):
    most_codes = 1 << 24  # Each guess is scored against each candidate.
    soon_finds_a_tree = True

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
            self.pairs = tabled.Pairs.of_table(table, self.replies, self.weights, kernel)
            return
        if symmetry and (board := board_of(game.guesses)):
            # Marks tell which pegs are right, and how many copies of each symbol are shared. So a
            # relabelling that keeps bulls and cows keeps their parts too.
            rule = game.rule if game.has_counts else BULLS_COWS
            codes = Codes(rows, symbols, rule.native, kernel, token)
            self.board = NativeListing(codes, secrets, board, token, False, self.weights)
        self.pairs = self._pairs_of(rows, token)

    @staticmethod
    def bytes_for(game: GameView) -> int:
        pegs, symbols = game.pegs, len(game.symbols)
        board = 0 if game.guesses.words else 2 * pegs + 24 + pegs * symbols // 8
        return game.guesses.size * (24 + (6 + 8 * game.hard) * pegs + board)

    @classmethod
    def require_room(cls, codes: int, size: int, work: str) -> None:
        if codes > cls.most_codes:
            raise TooLarge(
                f"{work} is not possible with marks for each place, or with weights: they need "
                f"every code listed, and no more than {cls.most_codes:,} can be; use fewer pegs or "
                "colors, or a word list"
            )
        require_memory(size, work, "use a smaller game")

    @staticmethod
    def searcher_bytes(game: GameView) -> int:
        cells = min(game.guesses.size * game.secrets.size, tabled.MOST_TABLE_CELLS)
        return 128 * game.guesses.size + 3 * cells

    def score(self, secrets: Numbers, guess: int) -> NDArray[np.uint32]:
        return self.pairs.score(secrets, guess, StopToken())

    def part_sizes(
        self, guesses: Numbers, candidates: Numbers, token: StopToken, by_reply: bool = False
    ) -> Sizes:
        if not by_reply:
            return tabled.part_sizes(self.pairs, guesses, candidates, None, token)
        ascending = np.sort(self.reply_numbers)
        sizes = tabled.part_sizes(self.pairs, guesses, candidates, ascending, token)
        return sizes[:, ascending.searchsorted(self.reply_numbers)]

    def legal(self, candidates: Numbers, played: Played) -> Numbers:
        return self.pairs.legal(played, candidates)

    def cost_chooser(self, cost: Cost, candidates_only: bool, token: StopToken) -> Chooser:
        return tabled.CostChooser(self.pairs, cost, candidates_only, token)

    def splitter(self, token: StopToken) -> Splitter:
        return tabled.TabledSplitter(self.pairs)

    def backends(
        self, candidates: Numbers, played: Played, candidates_only: bool, one_opening: bool
    ) -> NewBackend:
        """The first thread makes the root's table. After one opening it is scanned only for the
        parts of that guess, so the raw replies will do."""
        cells, lock = len(candidates) * self.count, threading.Lock()
        root: tabled.RootTable | None = None

        def new_backend(bounds: Bounds, beam: int, token: StopToken) -> Backend:
            nonlocal root
            with lock:
                if root is None and cells <= MOST_ROOT_CELLS:
                    require_memory(2 * cells, "the search's table of replies", "use fewer codes")
                    start = candidates, played, candidates_only, one_opening
                    root = tabled.RootTable(self.pairs, *start, token)
            return tabled.TabledBackend(self.pairs, root, bounds, beam, token)

        return new_backend
