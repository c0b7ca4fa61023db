"""What a certificate says, and the first claim that must hold for it to be true."""

from dataclasses import dataclass

from .._base.errors import TooLarge
from .._base.names import Objective
from .._game.clues import Clue
from .._game.game import Game, view_of
from .._game.spaces import Code
from .._game.view import GameView
from .._tree.nodes import UNLIMITED, Nodes

OBJECTIVES = ("total", "worst", "wins")
MOST_GUESSES, MOST_CANDIDATES = 1 << 24, 1 << 20


@dataclass(frozen=True)
class Statement:
    """No strategy does better than `bound`; or with neither that nor a tree, none is in time."""

    game: Game
    clues: list[Clue]
    objective: Objective
    max_guesses: int | None
    first: Code | None
    candidates_only: bool
    bound: int | None
    tree: Nodes | None

    @property
    def opening(self) -> str | None:
        return None if self.first is None else view_of(self.game).write(self.first)

    def first_claim(self, candidates: int) -> tuple[bool, int, int]:
        """Whether it counts guesses or else misses, the guesses left, and the least cost."""
        left = self.max_guesses or UNLIMITED
        if self.bound is None:
            return False, left, 1
        if self.objective == "worst":
            return False, self.bound - 1, 1
        if self.objective == "wins":
            return False, left, candidates - self.bound
        return True, left, self.bound


def require_checkable(game: GameView, candidates: int) -> None:
    if game.guesses.size > MOST_GUESSES or candidates > MOST_CANDIDATES:
        raise TooLarge(
            f"a certificate is for at most {MOST_CANDIDATES:,} candidates and {MOST_GUESSES:,} "
            "guesses, since its checker tries each on each; use a smaller game"
        )
