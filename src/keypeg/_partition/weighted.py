"""The strategies that follow the weights."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from .._base.names import StrategyName
from .._game.view import GameView
from .._native.core import StopToken
from .._native.tabled import COST_TOLERANCE, WeightedChooser
from .listing import Listing, Numbers

LOW_AVERAGE: Final = "low-average"

# In bits, for "low-average": what it is worth to win now, and with the next guess; and what a word
# costs that is no secret.
WIN_BITS, _NEXT_BITS, _UNFAMILIAR_BITS = 5.0, 5.0, 0.5


def default_strategy(game: GameView) -> StrategyName:
    return LOW_AVERAGE if game.has_uneven_weights else "knuth"


def follows_weights(listing: Listing, cost: object) -> bool:
    """Else it rates the sizes of the parts, which comes to the same where there are no weights."""
    if not isinstance(cost, str):
        return False
    has_weights = listing.weights is not None
    return cost == LOW_AVERAGE or (has_weights and cost in ("entropy", "expected-size"))


def weighted_chooser(
    listing: Listing, name: object, candidates_only: bool, token: StopToken
) -> WeightedChooser:
    costs = (WIN_BITS, _NEXT_BITS, _penalties(listing)) if name == LOW_AVERAGE else (0.0, 0.0, None)
    return WeightedChooser(listing.pairs, name != "expected-size", *costs, candidates_only, token)


def _penalties(listing: Listing) -> NDArray[np.float64] | None:
    """People like a word that they know. Those that may be the secret are such, by their weight."""
    if not listing.game.has_letters:
        return None
    familiar = np.zeros(listing.count)
    familiar[listing.secrets] = 1
    if listing.weights is not None:
        familiar = listing.weights / listing.weights.max()
    return _UNFAMILIAR_BITS * (1 - familiar)


def best_rated(
    chooser: WeightedChooser, guesses: Numbers, candidates: Numbers, ties: NDArray[np.int64]
) -> Numbers:
    """The guesses that win or split, the best first. Equal costs go by `ties`, then as given."""
    costs = chooser.rate(guesses, candidates)
    order = np.argsort(costs)[: np.isfinite(costs).sum()]
    rising = np.diff(costs[order], prepend=0) > COST_TOLERANCE * (1 + np.abs(costs[order]))
    return guesses[order[np.lexsort((order, ties[order], np.cumsum(rising)))]]
