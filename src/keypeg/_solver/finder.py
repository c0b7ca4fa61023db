"""The candidates of a game too large to list, found from its clues."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from .._base.errors import Contradiction, Repair, TooLarge, Undecided
from .._game.clues import Clue, fitting_rows
from .._game.rules import BULLS_COWS
from .._game.scoring import Scorer
from .._game.spaces import Rows, in_code_order, in_pieces, no_rows
from .._game.view import GameView
from .._native.core import Stopped, StopToken
from .._native.sampling import Annealer, Constraints, Enumerator
from .._partition.repairs import contradiction, swapped_clues
from .._runtime.budget import Budget

MOST_CLUES = 1000
SAMPLE = 2000
_MOST_KEPT = 1 << 22  # Symbols, in all the candidates of one problem.
_ALWAYS_DECIDED = 1 << 21  # Secrets so few that finding one, or none, takes milliseconds.
_MOST_ENDINGS = 10_000_000  # 12 bytes each.


@dataclass(frozen=True, eq=False)
class Found:
    """Some candidates, or all, in code order. `count` is how many there are, if that is known."""

    rows: Rows
    count: int | None

    @classmethod
    def all(cls, rows: Rows) -> "Found":
        return cls(rows, len(rows))

    @property
    def complete(self) -> bool:
        return self.count == len(self.rows)


def can_find(game: GameView) -> bool:
    return game.rule.states("tells_bulls") or game.rule.states("tells_common")


def find(game: GameView, clues: Sequence[Clue], known: Rows, budget: Budget, seed: int) -> Found:
    """All candidates if the budget allows, else a sample. `known` are some that fit."""
    if (plain := _at_a_glance(game, clues)) is not None:
        return plain
    constraints = _constraints(game, clues)

    def sample(wanted: int, token: StopToken, seed: int) -> Rows:
        annealer = Annealer(constraints, seed)
        with suppress(Stopped):
            annealer.run(wanted, token)
        return fitting_rows(game, annealer.rows, clues)

    # Candidates that are easy to come by are many, and then only a quick count is worth trying.
    rows = np.concatenate([known, sample(SAMPLE, budget.token(0.15, 0.02, capped=True), seed)])
    many = len(rows) >= SAMPLE
    time_share, work_share = (0.25, 0.1) if many else (0.5, 0.35)
    endings = min(budget.work(time_share), Budget(None).work(work_share)) // 200
    listed = _enumerate(
        constraints, game, budget.token(time_share, work_share, capped=many), endings
    )
    if listed.complete:
        return Found.all(in_code_order(listed.rows))
    # The first of a search are alike, so they are no sample unless nothing else is known.
    rows = rows if len(rows) > 20 else np.concatenate([rows, listed.rows[:SAMPLE]])
    if not len(rows) and game.secrets.size <= _ALWAYS_DECIDED:
        enumerator = Enumerator(constraints, StopToken())
        ended = enumerator.run(0, 64, True, 0)
        return Found(in_code_order(enumerator.rows), enumerator.count if ended else None)
    if not len(rows):
        rows = sample(1, budget.token(0.8, 0.6), seed + 1)
    return Found(in_code_order(rows), listed.count)


def plainly_refuted(game: GameView, clues: Sequence[Clue]) -> bool:
    """Is it clear without a search that no secret fits?"""
    return (found := _at_a_glance(game, clues)) is not None and not found.count


def opening_sample(game: GameView, budget: Budget, seed: int) -> Found:
    """It is never empty, as a token first looks at the clock after some work."""
    annealer = Annealer(_constraints(game, ()), seed)
    with suppress(Stopped):
        annealer.run(min(SAMPLE, game.secrets.size), StopToken(seconds=budget.seconds_left(0.5)))
    return Found(in_code_order(annealer.rows), game.secrets.size)


def _find_all(game: GameView, clues: Sequence[Clue], token: StopToken, work: int) -> Rows | None:
    """Every candidate, or None if that takes more than the token allows, which is about `work`."""
    found = _at_a_glance(game, clues) or _enumerate(
        _constraints(game, clues), game, token, work // 200
    )
    return found.rows if found.complete else None


def in_pages(game: GameView, clues: Sequence[Clue], seconds: float | None) -> Iterator[Rows]:
    """Every candidate, more each time. Raises `Undecided` if the next is not found in time."""
    constraints, skip, keep, ended = _constraints(game, clues), 0, 64, False
    while not ended:
        try:
            enumerator = Enumerator(constraints, Budget(seconds).token(1, 1))
            ended = enumerator.run(skip, keep, True, 0)
        except Stopped:
            raise Undecided(
                "time ran out before the next candidate was found or ruled out"
            ) from None
        yield enumerator.rows
        skip, keep = skip + keep, min(4 * keep, _MOST_KEPT // game.pegs)


def found_contradiction(game: GameView, clues: Sequence[Clue], budget: Budget) -> Contradiction:
    """A clue's repairs are known only if all the secrets that fit the others can be found."""
    swapped = swapped_clues(game, clues)
    quick = Budget(budget.seconds_left(0.2))
    fit_swapped = bool(swapped) and len(find(game, swapped, no_rows(game.pegs), quick, 0).rows) > 0
    repairs, unchecked = [], 0
    for row, (guess, _) in enumerate(clues):
        time_share, work_share = 1 / (len(clues) - row), 1 / len(clues)
        rows, others = None, [*clues[:row], *clues[row + 1 :]]
        if work := budget.work(work_share if budget.seconds is None else time_share):
            rows = _find_all(game, others, budget.token(time_share, work_share), work)
        if rows is None:
            unchecked += 1
        else:
            parts = game.scorer.partition(in_pieces(rows), guess)
            repairs += [Repair(row + 1, *part) for part in parts.items()]
    return contradiction(game, clues, repairs, fit_swapped, unchecked)


def _enumerate(constraints: Constraints, game: GameView, token: StopToken, endings: int) -> Found:
    enumerator = None
    with suppress(Stopped):
        enumerator = Enumerator(constraints, token)
        enumerator.run(0, _MOST_KEPT // game.pegs, False, min(endings, _MOST_ENDINGS))
        return Found(enumerator.rows, enumerator.count)
    return Found(enumerator.rows if enumerator else no_rows(game.pegs), None)


def _constraints(game: GameView, clues: Sequence[Clue]) -> Constraints:
    board = game.secrets
    guesses = np.array([guess for guess, _ in clues], np.uint16).reshape(-1, game.pegs)
    zero = -1 if board.zero is None else board.zero
    replies = [feedback for _, feedback in clues]
    return Constraints(guesses, replies, game.rule.native, len(game.symbols), board.repeats, zero)


def _at_a_glance(game: GameView, clues: Sequence[Clue]) -> Found | None:
    """The candidates, where they take no search."""
    if game.secrets.words:
        return Found.all(fitting_rows(game, game.secrets.rows(StopToken()), clues))
    most = min(MOST_CLUES, (1 << 26) // (game.pegs * len(game.symbols)))
    if len(clues) > most:
        raise TooLarge(f"a game too large to list takes at most {most:,} clues; drop some")
    for guess, feedback in clues:
        if feedback == game.win:
            winner = np.array([guess], np.uint16)
            return Found.all(fitting_rows(game, winner[game.secrets.holds_each(winner)], clues))
    return Found.all(no_rows(game.pegs)) if _clash(game, clues) else None


def _clash(game: GameView, clues: Sequence[Clue]) -> bool:
    """Do one or two clues rule out every code? A search might not see that for ages."""
    if not clues:
        return False
    guesses = np.array([guess for guess, _ in clues], np.uint16)
    bulls, cows = np.array([feedback for _, feedback in clues]).T
    same, moved = Scorer(BULLS_COWS, len(game.symbols)).score_many(guesses, guesses)
    counts = {"tells_bulls": (bulls, same), "tells_common": (bulls + cows, same + moved)}
    stated = [pair for name, pair in counts.items() if game.rule.states(name)]
    for told, shared in stated:
        # Pegs less a count is a distance between codes, so the triangle inequality holds.
        away, apart = game.pegs - told, game.pegs - shared.astype(int)
        if ((abs(away - away[:, None]) > apart) | (away + away[:, None] < apart)).any():
            return True
    one_symbol = (guesses == guesses[:, :1]).all(axis=1)  # Such a guess has no cows.
    return len(stated) == len(counts) and bool((one_symbol & (cows > 0)).any())
