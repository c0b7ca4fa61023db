"""A game after some clues, as a `Solver` keeps it: one kind for listed games, one for the rest."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._base.errors import Contradiction, Undecided
from .._base.feedback import Reply
from .._base.wording import option
from .._game.clues import Clue, fitting_rows, require_unfinished
from .._game.spaces import Code, Rows, Space, as_codes, in_pieces, no_rows
from .._game.view import GameView
from .._game.weights import WeightArray
from .._game.word_games import with_guesses
from .._jobs.tasks import Problem
from .._native.core import Stopped, StopToken
from .._partition.listing import Listing, Numbers, Played, Sizes
from .._partition.listings import listed, listed_bytes, listing_of_rows, require_listable
from .._partition.part_costs import Tabulated
from .._partition.repairs import fitting_secrets
from .._partition.strategies import Strategy
from .._partition.weighted import LOW_AVERAGE, WIN_BITS, weighted_chooser
from .._runtime.budget import Budget
from .._search.known import known_trees
from .arguments import Settings
from .finder import (
    MOST_CLUES,
    SAMPLE,
    Found,
    can_find,
    find,
    found_contradiction,
    in_pages,
    opening_sample,
    plainly_refuted,
)
from .generators import generator
from .optimal import Outlook, optimal_move
from .sampler import sampled_guesses

# The memory up to which a solver lists a board: less under a time limit, as listing takes time.
_LISTED_BYTES, _LISTED_BYTES_IN_HASTE = 300_000_000, 100_000_000
_LISTED_AT_ONCE = 4_000_000  # Bytes that take a few milliseconds.
_LISTED_IN_A_SECOND = 500_000_000  # Bytes, on a slow machine.
_QUICK_SCORES = 1 << 27  # To mend a contradiction, each clue may be left out in turn.
_MOVES_KEPT = 20_000


class Move(NamedTuple):
    guess: Code
    exact: bool
    outlook: Outlook | None = None


def opening_state(game: GameView, budget: Budget) -> "State":
    if (listing := _listing(game, budget)) is not None:
        return ListedState(game, listing, (), listing.secrets)
    rows = game.secrets.rows(StopToken()) if game.secrets.words else no_rows(game.pegs)
    return UnlistedState(game, (), Found(rows, game.secrets.size))


def further_state(game: GameView, clues: Sequence[Clue], error: Contradiction) -> "ListedState":
    """That of the further guess words, where no secret fits. If none of those does either, the
    error stands; unless only they have a repair."""
    game = with_guesses(game, (clue.guess for clue in clues))
    if (wider := game.with_further_secrets) is game:
        raise error
    listing = listed(wider, StopToken())
    try:
        return ListedState(
            wider, listing, tuple(clues), fitting_secrets(listing, listing.secrets, (), clues)
        )
    except Contradiction as other:
        raise (error if error.repairs else other) from None


def is_quick(game: GameView, clues: int) -> bool:
    """Is the state after so many clues, or their contradiction, a fraction of a second away?"""
    size = listed_bytes(game)
    only_filtered = game.secrets.words and not _must_list(game) and size > _LISTED_BYTES
    cheap = bool(game.guesses.words or only_filtered) or size <= _LISTED_BYTES_IN_HASTE
    return cheap and game.secrets.size * clues**2 <= _QUICK_SCORES


def check_at_a_glance(game: GameView, clues: Sequence[Clue]) -> None:
    """Raise what making their state would, as far as that takes no listing and no search."""
    if not can_find(game) or game.has_uneven_weights:
        require_listable(game, "solving a game")
    elif len(clues) > MOST_CLUES and listed_bytes(game) <= _LISTED_BYTES:
        return  # The finder would refuse so many, but a listing takes them.
    elif not game.secrets.words and plainly_refuted(game, clues):
        raise Contradiction("no secret fits these clues")


def is_listed(game: GameView) -> bool:
    """By a solver with no time limit."""
    return _must_list(game) or listed_bytes(game) <= _LISTED_BYTES


def _must_list(game: GameView) -> bool:
    """To look through words for candidates would take as long, and not every rule has a finder."""
    return bool(game.guesses.words) or not can_find(game) or game.has_uneven_weights


def _listing(game: GameView, budget: Budget) -> Listing | None:
    """None if it would take too much memory, or too much of the move's time."""
    size, seconds = listed_bytes(game), budget.seconds_left(0.7)
    if _must_list(game):
        return listed(game, StopToken())
    if size > (_LISTED_BYTES if seconds is None else _LISTED_BYTES_IN_HASTE):
        return None
    if seconds is None or size <= _LISTED_AT_ONCE:
        return listed(game, StopToken())
    if size <= seconds * _LISTED_IN_A_SECOND:
        with suppress(Stopped):
            return listed(game, StopToken(seconds=seconds))
    return None


@dataclass(frozen=True, eq=False)
class ListedState:
    game: GameView  # That of the listing lacks equal weights.
    listing: Listing
    clues: tuple[Clue, ...]
    candidates: Numbers

    @property
    def count(self) -> int:
        return len(self.candidates)

    in_hand = count

    @property
    def rows(self) -> Rows:
        return self._guesses.codes(np.sort(self.candidates))

    @property
    def weights(self) -> WeightArray | None:
        """Of the `rows`; None where they count alike, as they do if all weigh nothing."""
        weights = self.listing.weights
        if weights is None or not weights[self.candidates[0]]:
            return None
        return np.asarray(weights[np.sort(self.candidates)])

    @property
    def _guesses(self) -> Space:
        return self.game.guesses

    @property
    def _played(self) -> Played:
        return self.listing.played(self.clues)

    def after(self, clues: Sequence[Clue], budget: Budget, seed: int) -> "ListedState":
        state = self._holding(clue.guess for clue in clues)
        candidates = fitting_secrets(state.listing, state.candidates, self.clues, clues)
        return replace(state, clues=(*self.clues, *clues), candidates=candidates)

    def _holding(self, guesses: Iterable[Code]) -> "ListedState":
        """The same state, in a listing that has these guesses of the player's own."""
        if (game := with_guesses(self.game, guesses)) is self.game:
            return self
        candidates = game.guesses.numbers(self._guesses.codes(self.candidates))
        return ListedState(game, listed(game, StopToken()), self.clues, candidates)

    def codes(self, seconds: float | None) -> Iterator[Code]:
        return map(self._guesses.code, map(int, np.sort(self.candidates)))

    def partition(self, guess: Code) -> dict[Reply, int]:
        state = self._holding([guess])
        replies = state.listing.replies_to(state.candidates, guess)
        return self.listing.game.scorer.count_replies([replies], len(guess))

    def sizes(self, guesses: Sequence[Code]) -> Sizes:
        state = self._holding(guesses)
        numbers = np.array([*map(state.game.guesses.number, guesses)], np.uint32)
        return state.listing.part_sizes(numbers, state.candidates, StopToken())

    def costs(self, guesses: Rows) -> NDArray[np.float64]:
        """In bits, by "low-average". They are guesses that the game lists."""
        chooser = weighted_chooser(self.listing, LOW_AVERAGE, False, StopToken())
        return chooser.rate(self._guesses.numbers(guesses), self.candidates)

    def rank(self, settings: Settings, count: int, budget: Budget) -> list[Code]:
        strategy = Strategy(self.listing, settings.cost, settings.candidates_only)
        try:
            count = min(count, self.listing.count)
            best = strategy.rank(self.candidates, self._played, count, budget.token(0.7, 1))
        except Stopped:
            return self._sampled(settings, count, budget)
        return list(map(self._guesses.code, best))

    def move(self, settings: Settings, guesses_left: int | None, budget: Budget) -> Move:
        # Only what is slow to find, and asked for again and again, is worth keeping.
        if not settings.optimal and (self.clues or callable(settings.cost) or settings.search):
            return self._one_step(settings, budget)
        cost = settings.cost.digest if isinstance(settings.cost, Tabulated) else settings.cost
        limits = settings.candidates_only, settings.optimal, guesses_left
        key = cost, *limits, self.clues, self.game.weight_unit
        move = self.listing.known_moves.get(key)
        if not isinstance(move, Move):
            if settings.optimal:
                move = self._optimal(settings, guesses_left, budget)
            else:
                move = self._one_step(settings, budget)
            if move.exact and len(self.listing.known_moves) < _MOVES_KEPT:
                self.listing.known_moves[key] = move
        return move

    def _optimal(self, settings: Settings, guesses_left: int | None, budget: Budget) -> Move:
        only = settings.candidates_only
        problem = Problem(self.listing, self.candidates, None, only, self._played)
        if problem.lacks_table:
            return Move(self._one_step(settings, budget).guess, False)
        known = [*known_trees(problem, self.clues)]
        # A search may take all the time and end with no tree, so a guess is found first.
        spare = None if known or budget.seconds is None else self._one_step(settings, budget)
        guess, exact, outlook = optimal_move(self.game, problem, known, guesses_left, budget)
        if guess is None:
            return Move((spare or self._one_step(settings, budget)).guess, False)
        return Move(self._guesses.code(guess), exact, outlook)

    def _one_step(self, settings: Settings, budget: Budget) -> Move:
        token = budget.token(0.7, 0.5)
        try:
            if not settings.search:
                strategy = Strategy(self.listing, settings.cost, settings.candidates_only)
                guess = strategy.chooser(token).guess_for(self.candidates, self._played)
            elif self.clues:
                guess = settings.search.chooser(token).guess_for(np.sort(self.candidates), ())
            else:
                return Move(settings.search.opening(token), True)
        except Stopped:
            return Move(self._sampled(settings, 1, budget)[0], False)
        return Move(self._guesses.code(guess), True)

    def _sampled(self, settings: Settings, count: int, budget: Budget) -> list[Code]:
        numbers = self.candidates
        if (weights := self.weights) is not None and len(numbers) > SAMPLE:
            ends = weights.cumsum()  # Evenly spaced by weight, so that a sample may count alike.
            places = ends.searchsorted(np.arange(SAMPLE) * (ends[-1] / SAMPLE), "right")
            numbers = np.sort(numbers)[places]
        elif len(numbers) > 10_000:
            numbers = numbers[generator(settings.seed, budget).integers(0, len(numbers), 10_000)]
        numbers = np.sort(numbers)  # The first call of `np.unique` imports a slow module.
        rows = self._guesses.codes(numbers[np.append(True, numbers[1:] != numbers[:-1])])
        return sampled_guesses(self.listing.game, self.clues, settings, rows, count, budget).guesses


@dataclass(frozen=True, eq=False)
class UnlistedState:
    game: GameView
    clues: tuple[Clue, ...]
    found: Found
    weights = None  # A game with uneven ones is listed.

    @property
    def count(self) -> int | None:
        return self.found.count

    @property
    def in_hand(self) -> int:
        return len(self.found.rows)

    @property
    def rows(self) -> Rows:
        return self.found.rows

    def after(self, clues: Sequence[Clue], budget: Budget, seed: int) -> "UnlistedState":
        """Clues that could not be refuted in time are kept."""
        found = Found.all(fitting_rows(self.game, self.found.rows, clues))
        every = (*self.clues, *clues)
        if not self.found.complete:
            # With no time limit, what is found must not depend on the way to these clues: a
            # solver that is given them all at once plays the same. So the known are a last resort.
            known = no_rows(self.game.pegs) if budget.seconds is None else found.rows
            fresh = find(self.game, every, known, budget, seed + 2 * len(every))
            found = fresh if len(fresh.rows) else Found(found.rows, fresh.count)
        if found.count == 0:
            raise found_contradiction(self.game, every, budget)
        require_unfinished(self.game, every)
        return UnlistedState(self.game, every, found)

    def with_candidate(self, budget: Budget, seed: int) -> "UnlistedState":
        if not self.clues:  # Any code will do, so this cannot fail.
            return UnlistedState(self.game, (), opening_sample(self.game, budget, seed))
        # With no time limit, `after` has done all the work that a move may.
        state = self if budget.seconds is None else self.after((), budget, seed + 1_000_003)
        if not state.in_hand:
            raise Undecided(
                "time ran out before a secret that fits the clues was found or ruled out; "
                f"allow more with {option('time_limit')}, or add a clue"
            )
        return state

    def codes(self, seconds: float | None) -> Iterator[Code]:
        for start in range(0, self.in_hand, 256):
            yield from as_codes(self.found.rows[start : start + 256])
        if not self.found.complete:
            given = set(as_codes(self.found.rows))
            for rows in in_pages(self.game, self.clues, seconds):
                yield from (code for code in as_codes(rows) if code not in given)

    def partition(self, guess: Code) -> dict[Reply, int]:
        return self.game.scorer.partition(in_pieces(self.rows), guess)

    def sizes(self, guesses: Sequence[Code]) -> Sizes:
        listing, numbers = self._listing_with(np.array(guesses, np.uint16))
        return listing.part_sizes(numbers, listing.secrets, StopToken())

    def costs(self, guesses: Rows) -> NDArray[np.float64]:
        listing, numbers = self._listing_with(guesses)
        sizes = listing.part_sizes(numbers, listing.secrets, StopToken()) / self.in_hand
        bits = (sizes * np.log2(np.maximum(sizes, 1 / self.in_hand))).sum(axis=1)
        return np.asarray(bits - WIN_BITS * sizes[:, -1])

    def _listing_with(self, guesses: Rows) -> tuple[Listing, Numbers]:
        rows = np.concatenate([self.found.rows, guesses])
        listing = listing_of_rows(self.game, rows, self.in_hand, StopToken())
        return listing, np.arange(self.in_hand, len(rows), dtype=np.uint32)

    def rank(self, settings: Settings, count: int, budget: Budget) -> list[Code]:
        return sampled_guesses(self.game, self.clues, settings, self.rows, count, budget).guesses

    def move(self, settings: Settings, guesses_left: int | None, budget: Budget) -> Move:
        rows, cost = self.found.rows, settings.cost
        if search := settings.search:
            with suppress(Stopped):
                token, whole = budget.token(0.7, 0.5), self.found.complete
                if not self.clues:
                    return Move(search.opening(token), True)
                return Move(search.chooser(token).guess_for_rows(rows, whole), whole)
        if len(rows) == 1 or (not callable(cost) and (len(rows) == 2 or cost == "simple")):
            return Move(as_codes(rows[:1])[0], self.found.complete)
        sampled = sampled_guesses(self.game, self.clues, settings, rows, 1, budget)
        no_others = sampled.rated_all and settings.candidates_only and not settings.optimal
        return Move(sampled.guesses[0], self.found.complete and (sampled.unbeatable or no_others))


State: TypeAlias = ListedState | UnlistedState
