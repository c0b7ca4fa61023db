"""Strategies: choosing one guess, and ranking many."""

import heapq
import inspect
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cmp_to_key
from numbers import Real
from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.errors import InvalidCode, KeypegError
from .._base.names import StrategyName
from .._base.wording import option, quote
from .._game.clues import Clue, require_legal
from .._game.spaces import Code
from .._game.view import GameView
from .._native.core import StopToken
from .._native.greedy import STRATEGIES, Cost
from .._native.search import Chooser
from . import local_search
from .listing import Listing, Numbers, Played, Sizes
from .part_costs import PartCost, Tabulated, tabulate
from .weighted import LOW_AVERAGE, best_rated, follows_weights, weighted_chooser

CostFunction = Callable[[NDArray[np.int64]], ArrayLike]
StrategyLike = StrategyName | CostFunction | PartCost  # As a user gives it.
ReadyCost = str | CostFunction | Tabulated

RANDOM = "random"
NAMES = (*STRATEGIES, LOW_AVERAGE, RANDOM, local_search.NAME)
_PLAYERS = "for one that picks a guess from the candidates, use Tree.from_player"
_BATCH = 1 << 18  # Part sizes rated at a time.


def check_strategy(strategy: object) -> StrategyLike:
    if isinstance(strategy, PartCost):
        return strategy
    if callable(strategy) and not _takes_one_argument(strategy):
        raise KeypegError(f"a function for strategy must take one array of part sizes; {_PLAYERS}")
    if callable(strategy) or (isinstance(strategy, str) and strategy in NAMES):
        return cast(StrategyLike, strategy)
    if isinstance(strategy, str) and strategy == "optimal":
        raise KeypegError("optimal is a strategy for one game at a time; for all, use optimize")
    raise KeypegError(
        f"there is no strategy {quote(strategy)}; choose {', '.join(NAMES)}, or pass a function"
    )


def _takes_one_argument(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return False
    except ValueError:  # A built-in function need not say.
        pass
    return True


def ready(cost: StrategyLike, candidates: int) -> ReadyCost:
    """The cost, for sets of up to so many."""
    if isinstance(cost, str) and cost == local_search.NAME:
        cost = local_search.PART_COST
    return tabulate(cost, candidates) if isinstance(cost, PartCost) else cost


def _native(cost: str | Tabulated, replies: int) -> Cost:
    return Cost(cost if isinstance(cost, str) else cost.native, replies)


def opening_number(
    game: GameView, clues: Sequence[Clue], opening: Code | None, candidates: Numbers, only: bool
) -> int | None:
    """The number of the guess given as `first`."""
    if opening is None:
        return None
    require_legal(game, clues, opening)
    number = game.guesses.number(opening)
    if only and number not in candidates:
        text = quote(game.write(opening))
        raise InvalidCode(
            f"the first guess {text} cannot be the secret; drop it or {option('candidates_only')}"
        )
    return number


def random_place(seed: int, first: Code, candidates: int) -> int:
    """It follows from the seed and the candidates, so a solver and a tree play alike."""
    return random.Random(f"{seed} {first} {candidates}").randrange(candidates)


@dataclass(frozen=True)
class Strategy:
    """A cost on partitions, applied to one listing."""

    listing: Listing
    cost: ReadyCost
    candidates_only: bool
    seed: int = 0

    def chooser(self, token: StopToken) -> Chooser:
        if isinstance(self.cost, str) and self.cost == RANDOM:
            return self.listing.python_chooser(self._any_candidate, token)
        if isinstance(self.cost, Tabulated) and self.cost.source is local_search.PART_COST:
            only = self.candidates_only
            return local_search.every_guess_chooser(self.listing, self.cost, only, token)
        if follows_weights(self.listing, self.cost):
            return weighted_chooser(self.listing, self.cost, self.candidates_only, token)
        if not callable(self.cost):
            cost = _native(self.cost, self.listing.most_parts)
            return self.listing.cost_chooser(cost, self.candidates_only, token)
        return self.listing.python_chooser(
            lambda candidates, played: self.rank(candidates, played, 1, token)[0], token
        )

    def _any_candidate(self, candidates: Numbers, played: Played) -> int:
        ordered = np.sort(candidates)
        first = self.listing.game.guesses.code(int(ordered[0]))
        return int(ordered[random_place(self.seed, first, len(ordered))])

    def rank(self, candidates: Numbers, played: Played, count: int, token: StopToken) -> list[int]:
        """The best guesses, best first."""
        if count == 1 and not callable(self.cost):
            return [self.chooser(token).guess_for(candidates, played)]
        only = self.candidates_only
        guesses = np.sort(candidates) if only else self.listing.legal(candidates, played)
        firsts = self.listing.first_equivalents(candidates, played, token)
        firsts = firsts[guesses]
        best = self.best(guesses[firsts == guesses], candidates, count, token)
        if count == 1 or (firsts == guesses).all():
            return list(best.tolist())
        # Equivalent guesses cost the same, so each of the best is early in one of their classes.
        chosen = np.isin(firsts, best)
        order = np.argsort(firsts[chosen], kind="stable")
        guesses, firsts = guesses[chosen][order], firsts[chosen][order]
        early = np.arange(len(firsts)) - np.searchsorted(firsts, firsts) < count
        return list(self.best(np.sort(guesses[early]), candidates, count, token).tolist())

    def best(self, guesses: Numbers, candidates: Numbers, count: int, token: StopToken) -> Numbers:
        """The best of these guesses, which are in code order."""
        if follows_weights(self.listing, self.cost):
            chooser = weighted_chooser(self.listing, self.cost, self.candidates_only, token)
            ties = self._ties(guesses, np.isin(guesses, candidates))
            return best_rated(chooser, guesses, candidates, ties)[:count]
        best, by_reply = guesses[:0], callable(self.cost)
        best_sizes = self.listing.part_sizes(best, candidates, token, by_reply)
        step = max(_BATCH // best_sizes.shape[1], count)
        for start in range(0, len(guesses), step):
            batch = guesses[start : start + step]
            sizes = self.listing.part_sizes(batch, candidates, token, by_reply)
            token.check()
            useful = sizes[:, :-1].max(axis=1, initial=0) < len(candidates)
            if not useful.all():
                batch, sizes = batch[useful], sizes[useful]
            batch, sizes = np.concatenate([best, batch]), np.concatenate([best_sizes, sizes])
            if len(batch):
                order = self._order(
                    sizes, self._ties(batch, sizes[:, -1] > 0), len(candidates), count
                )
                best, best_sizes = batch[order], sizes[order]
            token.check()
        return best

    def _ties(self, guesses: Numbers, may_win: NDArray[np.bool_]) -> NDArray[np.int64]:
        """Less is better: a guess that may win, and then a heavier one."""
        weights = self.listing.weights
        return np.where(may_win, 0 if weights is None else -weights[guesses], 1)

    def _order(
        self, sizes: Sizes, ties: NDArray[np.int64], candidates: int, count: int
    ) -> NDArray[np.intp]:
        """The best rows. Equal costs go by `ties`, then to the earlier row."""
        if callable(self.cost):
            return np.lexsort((ties, self._ask(self.cost, sizes)))[:count]
        cost = _native(self.cost, sizes.shape[1])
        rough, margin = cost.rough_costs(sizes, candidates)
        order = np.lexsort((ties, rough))
        if margin < 0:
            return order[:count]

        def compare(a: int, b: int) -> int:
            by_cost = cost.compare(sizes[a], sizes[b], candidates)
            return by_cost or int(ties[a]) - int(ties[b]) or a - b

        close = order[rough[order] <= rough[order[:count][-1]] + margin]
        return np.array(heapq.nsmallest(count, close.tolist(), key=cmp_to_key(compare)), np.intp)

    def _ask(self, function: CostFunction, sizes: Sizes) -> NDArray[np.generic]:
        answer = function(sizes.astype(np.int64))
        wanted = f"the strategy must return one number for each of its {len(sizes)} rows"
        try:
            # NumPy would round a list that mixes huge and small ints to floats.
            costs = np.asarray(answer, object if isinstance(answer, list | tuple) else None)
        except (ValueError, TypeError):
            raise KeypegError(f"{wanted}, not {quote(answer)}") from None
        if costs.shape != (len(sizes),):
            raise KeypegError(
                f"{wanted}, not shape {costs.shape}; reduce along axis=1, or {_PLAYERS}"
            )
        if costs.dtype.kind not in "biuf" and not all(isinstance(cost, Real) for cost in costs):
            raise KeypegError(f"{wanted}, not {quote(answer)}")
        if (costs != costs).any():
            raise KeypegError(f"{wanted}, not NaN; mind that an empty part has size 0")
        return np.unique(costs, return_inverse=True)[1] if costs.dtype == object else costs
