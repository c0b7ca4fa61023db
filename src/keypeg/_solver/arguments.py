"""What a `Solver` is made with, beside its game and its clues; and what it makes of that."""

from typing import Literal, NamedTuple

from .._base.checks import flag, read_seed, seconds, whole
from .._game.game import Game
from .._game.view import GameView
from .._partition.local_search import LocalSearch
from .._partition.strategies import ReadyCost, StrategyLike
from .._partition.weighted import default_strategy
from .._tree.files import require_same_game
from .._tree.tree import Tree

SolverStrategy = StrategyLike | Literal["optimal"] | Tree


def fallback(game: GameView, strategy: object) -> str:
    """What plays where a game has left a tree, or where "optimal" has no proof at hand.

    It also ranks the guesses that a strategy with no costs has not chosen.
    """
    if isinstance(strategy, Tree) or game.has_uneven_weights:
        return default_strategy(game)
    return "entropy"


class Arguments(NamedTuple):
    candidates_only: bool
    seed: int
    max_guesses: int | None
    strategy: SolverStrategy
    time_limit: float | None
    unlisted: bool = False

    def checked(self, game: Game) -> "Arguments":
        if isinstance(self.strategy, Tree):
            require_same_game(self.strategy.game, game)
        return Arguments(
            flag("candidates_only", self.candidates_only),
            read_seed(self.seed),
            None if self.max_guesses is None else whole("max_guesses", self.max_guesses, 1),
            self.strategy,
            seconds("time_limit", self.time_limit),
            flag("unlisted", self.unlisted),
        )


class Settings(NamedTuple):
    """How a solver plays. Where it is `optimal`, the cost serves if no proof is at hand."""

    cost: ReadyCost
    candidates_only: bool
    optimal: bool
    seed: int
    local: bool  # The strategy is "local-search"...
    search: LocalSearch | None  # ...and need not try every guess.
    random: bool = False  # It plays any candidate, and the cost only ranks the other guesses.
