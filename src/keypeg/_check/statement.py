"""What a certificate says, and the first claim that must hold for it to be true."""

import math
from dataclasses import dataclass

from .._base.errors import KeypegError, TooLarge
from .._game.view import GameView
from .._tree.nodes import UNLIMITED, Nodes
from .._tree.question import Question

OBJECTIVES = ("total", "worst", "wins")
MOST_GUESSES, MOST_CANDIDATES = 1 << 24, 1 << 20


@dataclass(frozen=True)
class Statement(Question):
    """No strategy does better than `bound`; or with neither that nor a tree, none is in time."""

    bound: int | None
    tree: Nodes | None

    @property
    def proven(self) -> bool:
        return self.tree is None or self.value(self.tree.histogram) == self.bound

    @property
    def strength(self) -> float:
        """Of two about one question, the stronger rules out more."""
        if self.bound is None:
            return math.inf
        return -self.bound if self.objective == "wins" else self.bound

    def first_claim(self, candidates: int) -> tuple[bool, int, int]:
        """Whether it counts guesses or else misses, the guesses left, and the least cost."""
        guesses_left = self.max_guesses or UNLIMITED
        if self.bound is None:
            return False, guesses_left, 1
        if self.objective == "worst":
            return False, self.bound - 1, 1
        if self.objective == "wins":
            return False, guesses_left, candidates - self.bound
        return True, guesses_left, self.bound


def require_checkable(game: GameView, candidates: int, error: type[KeypegError] = TooLarge) -> None:
    if game.guesses.size > MOST_GUESSES or candidates > MOST_CANDIDATES:
        raise error(
            f"a certificate is for at most {MOST_CANDIDATES:,} candidates and {MOST_GUESSES:,} "
            "guesses, since its checker tries each on each; use a smaller game"
        )
