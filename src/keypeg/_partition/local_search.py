"""The strategy "local-search": a low total, with no list of the guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from .._base.checks import whole
from .._game.clues import Clue
from .._game.rules import CountingRule
from .._game.spaces import Code, Rows, board_of
from .._game.view import GameView
from .._native import local
from .._native.core import StopToken
from .._native.greedy import Cost
from .._native.search import Chooser
from .._runtime.kernels import kernel_in_use
from .listing import Listing, Numbers, Played
from .listings import listing_of_rows
from .part_costs import PartCost, Tabulated

NAME: Final = "local-search"
DEFAULT_EFFORT, MOST_EFFORT = 2, 1000
MOST_NUMBERED = 1 << 32

_OPENING_SAMPLE = 1 << 16
# An opening with many lone symbols leaves more parts of near anagrams, which take longer than
# their sizes say. Guesses a game, for the square of their share of six pegs or more, as fitted on
# boards from 5x8 to 8x5.
_LONE_SYMBOLS = 0.058

_costs = cache(local.Costs)


def part_losses(sizes: NDArray[Any]) -> NDArray[np.float64]:
    """The guesses that parts of these sizes are likely to take, beyond one for each candidate."""
    return local.part_losses(np.asarray(sizes, np.float64).ravel()).reshape(np.shape(sizes))


PART_COST = PartCost(part_losses)  # The cost, but for the guess that a win saves.


def can_search(game: GameView) -> bool:
    """Else the strategy tries every guess."""
    return (
        not game.secrets.words
        and game.rule.states("tells_bulls")
        and 2 <= game.pegs <= local.MOST_PEGS
        and 2 <= len(game.symbols) <= local.MOST_SYMBOLS
    )


@lru_cache(maxsize=4)
def _board(game: GameView, kernel: str) -> local.Board:
    board = board_of(game.guesses)
    assert board
    assert isinstance(game.rule, CountingRule)
    return local.Board(game.pegs, len(game.symbols), *board, game.rule.native, kernel)


@dataclass(frozen=True)
class LocalSearch:
    """For a game that it `can_search`."""

    game: GameView
    candidates_only: bool
    effort: int
    seed: int

    def chooser(self, token: StopToken) -> local.Builder:
        """The effort goes first into longer climbs, and then into playing more guesses out."""
        board, effort = _board(self.game, kernel_in_use()), self.effort
        rounds, tries = 2 * min(effort, 2) + effort // 4, (min(2 * effort, 6), 1 + effort // 4)
        climber = local.Climber(board, _costs(), self.candidates_only, rounds, self.seed, token)
        return local.Builder(climber, tries)

    def secrets(self, clues: Sequence[Clue], token: StopToken) -> Numbers:
        """Those that fit, by their numbers as guesses."""
        game = self.game
        if game.secrets is game.guesses and not clues:
            return np.arange(game.secrets.size, dtype=np.uint32)
        told = [(game.guesses.number(guess), game.reply_number(reply)) for guess, reply in clues]
        return _board(game, kernel_in_use()).secrets(game.secrets.repeats, told, token)

    def opening(self, token: StopToken) -> Code:
        """Openings differ only in how often each symbol comes, so every one is rated."""
        game, secrets = self.game, self.game.secrets
        repeats = (secrets if self.candidates_only else game.guesses).repeats
        patterns = [*_patterns(game.pegs, game.pegs if repeats else 1, len(game.symbols))]
        symbols = sorted(range(len(game.symbols)), key=lambda symbol: symbol == secrets.zero)
        rows = np.array([np.repeat(symbols[: len(each)], each) for each in patterns], np.uint16)
        if len(rows) > 1:
            sample = _sample(game, token)
            listing = listing_of_rows(game, np.concatenate([sample, rows]), len(sample), token)
            guesses = np.arange(len(sample), listing.count, dtype=np.uint32)
            sizes = listing.part_sizes(guesses, listing.secrets, token)
            losses = part_losses(sizes * (secrets.size / len(sample))).sum(axis=1) / secrets.size
            losses += [
                _LONE_SYMBOLS * (each.count(1) / max(6, game.pegs)) ** 2 for each in patterns
            ]
            rows = rows[[losses.round(9).argmin()]]
        return tuple(rows[0].tolist())


def read_effort(effort: object) -> int:
    return DEFAULT_EFFORT if effort is None else whole("effort", effort, 1, MOST_EFFORT)


def _patterns(pegs: int, most: int, symbols: int) -> Iterator[tuple[int, ...]]:
    """The ways to share the pegs among at most so many symbols, the commonest first."""
    if not pegs:
        yield ()
    for copies in range(min(pegs, most) if symbols else 0, 0, -1):
        for rest in _patterns(pegs - copies, copies, symbols - 1):
            yield copies, *rest


def _sample(game: GameView, token: StopToken) -> Rows:
    """Secrets at even steps of the golden ratio, which no peg keeps time with."""
    size = game.secrets.size
    if size <= _OPENING_SAMPLE:
        return game.secrets.rows(token)
    steps = np.arange(_OPENING_SAMPLE, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    if size > 1 << 53:  # Past the whole numbers of a float.
        return game.secrets.codes(steps.astype(object) * size >> 64)
    return game.secrets.codes((steps / 2.0**64 * size).astype(np.uint64) % np.uint64(size))


def every_guess_chooser(
    listing: Listing, costs: Tabulated, candidates_only: bool, token: StopToken
) -> Chooser:
    """The same cost, where every guess is tried. A win saves one guess, so the best is the better
    of two: the best candidate by `PART_COST`, and the best of all."""
    choosers = [
        listing.cost_chooser(Cost(costs.native, listing.most_parts), only, token)
        for only in (True, candidates_only)
    ]

    def choice(candidates: Numbers, played: Played) -> int:
        own, other = (chooser.guess_for(candidates, played) for chooser in choosers)
        if own == other:
            return own
        sizes = listing.part_sizes(np.array([own, other], np.uint32), candidates, token)
        losses = part_losses(np.sort(sizes)).sum(axis=1)
        return own if losses[0] <= losses[1] + 1 + 1e-9 else other

    return listing.python_chooser(choice, token)
