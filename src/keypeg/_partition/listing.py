"""A game with every guess listed and numbered in code order, or just some of its codes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.cached import cached_property
from .._game.clues import Clue
from .._game.spaces import Code, Rows
from .._game.view import GameView
from .._native.core import NativeListing, StopToken
from .._native.greedy import Cost
from .._native.search import Backend, Bounds, Chooser, PythonChooser, Splitter
from .._native.symmetry import first_equivalents
from .._native.tabled import Pairs
from .._runtime.kernels import kernel_in_use

Numbers = NDArray[np.uint32]  # Codes, by their numbers in a listed game.
Played = tuple[int, ...]  # The guesses so far, which in hard mode limit the next.
Sizes = NDArray[np.uint32]  # A row of part sizes for each guess, the win last.
Choice = Callable[[Numbers, Played], int]  # The guess for some candidates.
NewBackend = Callable[[Bounds, int, StopToken], Backend]  # For one thread, with this beam.


class Listing(ABC):
    """Numbered codes of a game, some of them secrets, ready for the kernel.

    It never changes, but for its known moves, so solvers and threads share it. With no `symmetry`,
    a board is taken for a list of words. Its secrets need not be in code order: with weights, they
    come heaviest first.
    """

    soon_finds_a_tree = False  # Does its search find a good one sooner than a strategy does?

    def __init__(self, game: GameView, count: int, secrets: Numbers, symmetry: bool) -> None:
        self.game, self.count, self.secrets, self.symmetry = game, count, secrets, symmetry
        self.weights = game.guess_weights if game.weights else None  # [code]
        if self.weights is not None:
            self.secrets = secrets[np.argsort(-self.weights[secrets], kind="stable")]
        self.secrets.flags.writeable = False
        self.replies = game.rule.reply_count(game.pegs)
        self.most_parts = self.replies  # That a guess can make, the win among them.
        self.board: NativeListing | None = None  # For its relabellings, if it may have any.
        self.known_moves: dict[tuple[object, ...], object] = {}

    @abstractmethod
    def score(self, secrets: Numbers, guess: int) -> NDArray[np.unsignedinteger[Any]]:
        """The number of each secret's reply."""

    @abstractmethod
    def part_sizes(
        self, guesses: Numbers, candidates: Numbers, token: StopToken, by_reply: bool = False
    ) -> Sizes:
        """If `by_reply`, with a column for each of the game's replies; else in any order."""

    @abstractmethod
    def legal(self, candidates: Numbers, played: Played) -> Numbers:
        """The guesses that may follow those that left these candidates, in code order."""

    @abstractmethod
    def cost_chooser(self, cost: Cost, candidates_only: bool, token: StopToken) -> Chooser: ...

    @abstractmethod
    def splitter(self, token: StopToken) -> Splitter: ...

    @abstractmethod
    def backends(
        self, candidates: Numbers, played: Played, candidates_only: bool, one_opening: bool
    ) -> NewBackend:
        """For a search of these candidates. The threads of a process share it."""

    def first_equivalents(self, candidates: Numbers, played: Played, token: StopToken) -> Numbers:
        """For each code, the first that is known to be equivalent to it."""
        if self.board is None or played:  # A relabelling need not keep what hard mode demands.
            return np.arange(self.count, dtype=np.uint32)
        return first_equivalents(self.board, candidates, token)

    def python_chooser(self, choice: Choice, token: StopToken) -> Chooser:
        return PythonChooser(self.splitter(token), choice, token)

    @cached_property
    def pairs(self) -> Pairs:
        """Its replies as numbers, which the strategies that follow weights ask for."""
        return self._pairs_of(self.game.guesses.rows(StopToken()), StopToken())

    def _pairs_of(self, rows: Rows, token: StopToken) -> Pairs:
        game = self.game
        rule = len(game.symbols), game.rule.match_numbers(game.pegs), game.hard
        return Pairs.of_codes(rows, *rule, self.board, self.weights, kernel_in_use(), token)

    @cached_property
    def reply_numbers(self) -> NDArray[np.uint32]:
        """Those of the game's replies."""
        return np.array([*map(self.game.reply_number, self.game.replies)], np.uint32)

    def played(self, clues: Iterable[Clue]) -> Played:
        return tuple(self.game.guesses.number(clue.guess) for clue in clues if self.game.hard)

    def partition(self, candidates: Numbers, guess: int) -> dict[int, Numbers]:
        """The parts, by their replies' numbers in ascending order."""
        replies = self.score(candidates, guess)
        order = np.argsort(replies, kind="stable")
        starts = np.flatnonzero(np.diff(replies[order], prepend=-1))
        parts = np.split(candidates[order], starts[1:])
        return dict(zip(replies[order[starts]].tolist(), parts, strict=True))

    def fitting(self, secrets: Numbers, clues: Iterable[Clue]) -> Numbers:
        for clue in clues:
            secrets = secrets[self.fits(secrets, clue)]
        return secrets

    def fits(self, secrets: Numbers, clue: Clue) -> NDArray[np.bool_]:
        reply = self.game.reply_number(clue.feedback)
        return np.asarray(self.replies_to(secrets, clue.guess) == reply)

    def replies_to(self, secrets: Numbers, guess: Code) -> NDArray[np.unsignedinteger[Any]]:
        return self.score(secrets, self.game.guesses.number(guess))
