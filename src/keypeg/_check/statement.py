"""What a certificate says, and the first claim that must hold for it to be true."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._base.errors import KeypegError, TooLarge
from .._game.game import view_of
from .._game.view import GameView
from .._game.weights import WeightArray
from .._tree.nodes import UNLIMITED, Nodes
from .._tree.question import Question

OBJECTIVES = ("total", "worst", "wins")
MOST_GUESSES, MOST_CANDIDATES = 1 << 24, 1 << 20
_MOST_WEIGHT = 10**11  # In lowest terms, so that a total stays below the checker's infinity.


@dataclass(frozen=True)
class Statement(Question):
    """No strategy does better than `bound`; or with neither that nor a tree, none is in time."""

    bound: int | None
    tree: Nodes | None

    @property
    def proven(self) -> bool:
        return self.tree is None or self.value(self.tree) == self.bound

    @property
    def strength(self) -> float:
        """Of two about one question, the stronger rules out more."""
        if self.bound is None:
            return math.inf
        return -self.bound if self.objective == "wins" else self.bound

    @property
    def weights(self) -> WeightArray | None:
        """By guess and in lowest terms, where its claims count them."""
        game, counted = view_of(self.game), self.bound is not None and self.objective != "worst"
        return game.guess_weights if counted and game.has_uneven_weights else None

    def first_claim(self, candidates: NDArray[np.uint32]) -> tuple[bool, int, int]:
        """Whether it counts guesses or else misses, the guesses left, and the least cost."""
        game, guesses_left = view_of(self.game), self.max_guesses or UNLIMITED
        if self.bound is None:
            return False, guesses_left, 1
        if self.objective == "worst":
            return False, self.bound - 1, 1
        if self.objective == "wins":
            missed = int(game.weights_of(candidates).sum()) - self.bound
            return False, guesses_left, -(-missed // game.weight_unit)
        return True, guesses_left, -(-self.bound // game.weight_unit)


def require_checkable(game: GameView, candidates: int, error: type[KeypegError] = TooLarge) -> None:
    if game.guesses.size > MOST_GUESSES or candidates > MOST_CANDIDATES:
        raise error(
            f"a certificate is for at most {MOST_CANDIDATES:,} candidates and {MOST_GUESSES:,} "
            "guesses, since its checker tries each on each; use a smaller game"
        )
    if game.weights and game.weights.total // game.weights.unit > _MOST_WEIGHT:
        raise error(
            f"a certificate is for weights that add up to at most {_MOST_WEIGHT:,}; divide them all"
        )
