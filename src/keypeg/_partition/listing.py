"""A game with every guess listed and numbered in code order, or just some of its codes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from .._base.cached import cached_property
from .._base.feedback import Reply
from .._game.clues import Clue
from .._game.spaces import Code
from .._game.view import GameView
from .._native.core import NativeListing, StopToken
from .._native.greedy import Cost

Numbers = NDArray[np.uint32]  # Codes, by their numbers in a listed game.
Played = tuple[int, ...]  # The guesses so far, which in hard mode limit the next.
Sizes = NDArray[np.uint32]  # A row of part sizes for each guess, the win last.
Choice = Callable[[Numbers, Played], int]  # The guess for some candidates.

_FEW_REPLIES = 1 << 12  # Up to so many, a counter for each is quicker than a sort.


class Chooser(Protocol):
    """A strategy, on one thread."""

    def guess_for(self, candidates: Numbers, played: Played) -> int: ...

    def builder(self) -> "Builder": ...


class Builder(Protocol):
    @property
    def found(self) -> int: ...

    def build(
        self,
        secrets: Numbers,
        start: int,
        size: int,
        depth: int,
        reply: int,
        played: Played,
        first: int,
        grain: int,
    ) -> tuple[NDArray[np.void], list[tuple[int, tuple[int, int, int, int, Played]]]]: ...


class Listing(ABC):
    """Numbered codes of a game, some of them secrets, ready for the kernel.

    It never changes, but for its known moves, so solvers and threads share it. With no `symmetry`,
    a board is taken for a list of words. Its secrets need not be in code order.
    """

    def __init__(self, game: GameView, count: int, secrets: Numbers, symmetry: bool) -> None:
        self.game, self.count, self.secrets, self.symmetry = game, count, secrets, symmetry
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
    def first_equivalents(self, candidates: Numbers, played: Played, token: StopToken) -> Numbers:
        """For each code, the first that is known to be equivalent to it."""

    @abstractmethod
    def equivalence_classes(self, candidates: Numbers, played: Played, token: StopToken) -> Numbers:
        """The same, but never two firsts for codes that the symmetries found make equivalent."""

    @abstractmethod
    def cost_chooser(self, cost: Cost, candidates_only: bool, token: StopToken) -> Chooser: ...

    @abstractmethod
    def python_chooser(self, choice: Choice, token: StopToken) -> Chooser: ...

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

    def reply_counts(self, secrets: Numbers, guess: Code) -> dict[Reply, int]:
        """The size of each part, in the order of the game's replies."""
        game, replies = self.game, self.replies_to(secrets, guess)
        if self.replies <= _FEW_REPLIES:
            numbers = (counts := np.bincount(replies)).nonzero()[0]
            counts = counts[numbers]
        else:
            numbers, counts = np.unique(replies, return_counts=True)
        sizes = dict(zip(numbers.tolist(), counts.tolist(), strict=True))
        rule, pegs = game.rule, game.pegs
        order = sorted(sizes, key=lambda number: rule.sort_key(number, pegs))
        return {rule.reply_of(number, pegs): sizes[number] for number in order}

    def fitting(self, secrets: Numbers, clues: Iterable[Clue]) -> Numbers:
        for clue in clues:
            secrets = secrets[self.fits(secrets, clue)]
        return secrets

    def fits(self, secrets: Numbers, clue: Clue) -> NDArray[np.bool_]:
        reply = self.game.reply_number(clue.feedback)
        return np.asarray(self.replies_to(secrets, clue.guess) == reply)

    def replies_to(self, secrets: Numbers, guess: Code) -> NDArray[np.unsignedinteger[Any]]:
        return self.score(secrets, self.game.guesses.number(guess))
