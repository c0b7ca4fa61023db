"""The best guesses to make before any reply is heard."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

import numpy as np

from .._base.checks import is_list, read_seed, seconds, whole
from .._base.errors import InvalidGame, KeypegError, TooLarge, Undecided
from .._base.wording import count as counted
from .._base.wording import option, quote
from .._game.game import Game, holding_guesses, view_of
from .._game.spaces import Code
from .._game.view import GameView
from .._native.core import Stopped
from .._native.tabled import MEASURES
from .._partition.listings import listed, require_listable
from .._runtime.monitor import Monitor, Progress, ProgressFunction
from .._text.codes import CodeLike
from .search import Best, Fewest
from .tasks import Shared, entropy, refined

_MOST_SECRETS, _MOST_GUESSES = 1 << 20, 1 << 24
_BYTES_A_SECRET = 400  # For each thread.


class GuessSet(NamedTuple):
    """Guesses that are all played before any reply is heard, and the parts that they leave.

    Attributes:
        guesses: Those of the `start` first, and the others in code order.
        parts: How many groups of secrets their replies tell apart.
        worst: The largest of those.
        expected: The secrets that are left on average, by any weights.
        entropy: What the replies tell, in bits, by any weights.
        bound: No fewer guesses tell every secret apart. None if a `count` was given.
        proven: Is it proved that no set is better? In the game of a language, that is about the
            sets of its listed words.
    """

    guesses: tuple[str, ...]
    parts: int
    worst: int
    expected: float
    entropy: float
    bound: int | None
    proven: bool


def static(
    game: Game,
    count: int | None = None,
    start: Iterable[CodeLike] = (),
    strategy: Literal["expected-size", "entropy", "most-parts", "knuth"] = "expected-size",
    time_limit: float | None = None,
    *,
    seed: int = 0,
    threads: int | None = None,
    progress: ProgressFunction | None = None,
) -> GuessSet:
    """The fewest guesses that together tell every secret apart; or the best so many.

    If it is stopped, the result is the best so far, and is not `proven`. After Ctrl-C, the
    exception has that as its `result`.

    Args:
        game: One of up to 2²⁰ secrets, and not in hard mode.
        count: The number of guesses. With None it seeks the fewest, less the one that then wins.
        start: Guesses that the set must hold. They count.
        strategy: With a `count`, what the parts are rated by.
        time_limit: In seconds.
        seed: For the local search.
        threads, progress: As for `optimize`.

    >>> from keypeg import Game, static
    >>> found = static(Game(3, 4))
    >>> len(found.guesses), found.worst, found.proven
    (3, 1, True)
    """
    monitor = Monitor(threads, progress, Progress, seconds("time_limit", time_limit))
    codes = _read_start(view_of(game), start)
    view = view_of(holding_guesses(game, codes))
    _require_searchable(view, strategy, monitor.threads)
    if count is not None:
        count = whole("count", count, max(1, len(codes)), view.guesses.size)
    measure = "expected-size" if count is None else strategy
    weighs = count is not None and measure in ("expected-size", "entropy")
    patient, played = monitor.with_grace(), tuple(map(view.guesses.number, codes))
    search: Fewest | Best
    try:
        listing = listed(
            view if weighs or not view.weights else view.without_weights, patient.token
        )
        arguments = Shared(listing, measure), played, read_seed(seed), monitor
        search = Fewest(*arguments, patient) if count is None else Best(*arguments, patient, count)
    except Stopped:
        raise Undecided("stopped before any set of guesses was found; allow more time") from None

    def best() -> GuessSet:
        others = sorted(search.best.guesses[len(played) :])
        bound = search.bound if isinstance(search, Fewest) else None
        return _rated(view, [*codes, *map(view.guesses.code, others)], bound, search.proven)

    with monitor.watching(search.status):
        try:
            with suppress(Stopped):
                search.run()
        except KeyboardInterrupt as interrupt:
            vars(interrupt)["result"] = best()
            raise
        monitor.finish()
    return best()


def _read_start(game: GameView, start: Iterable[CodeLike]) -> list[Code]:
    if not is_list(start):
        raise KeypegError(f"start must be a list of guesses, not {quote(start)}; put it in [ ]")
    codes = list(map(game.read_guess, start))
    if len(set(codes)) < len(codes):
        twice = next(code for place, code in enumerate(codes) if code in codes[:place])
        raise KeypegError(f"the guess {quote(game.write(twice))} is given twice; give it once")
    return codes


def _require_searchable(game: GameView, strategy: object, threads: int) -> None:
    if not isinstance(strategy, str) or strategy not in MEASURES:
        raise KeypegError(
            f"a set of guesses cannot be rated by {quote(strategy)}; choose {', '.join(MEASURES)}"
        )
    if game.hard:
        raise InvalidGame(
            f"a guess that is made in advance cannot keep to the marks; leave {option('hard')} out"
        )
    if game.secrets.size > _MOST_SECRETS or game.guesses.size > _MOST_GUESSES:
        raise TooLarge(
            f"guesses in advance are for at most {counted(_MOST_SECRETS, 'secret')} and "
            f"{counted(_MOST_GUESSES, 'guess')}; use a smaller game"
        )
    require_listable(game, "seeking guesses", threads * _BYTES_A_SECRET * game.secrets.size)


def _rated(game: GameView, guesses: list[Code], bound: int | None, proven: bool) -> GuessSet:
    """Its figures are counted afresh, and not taken from the search."""
    rows, parts = game.secret_rows(), np.zeros(game.secrets.size, np.int64)
    for guess in guesses:
        parts = refined(parts, game.scorer.replies(rows, np.array([guess], np.uint16)).ravel())
    sizes = np.bincount(parts)
    weights = np.bincount(parts, game.weights.array if game.weights else None).astype(float)
    if bound is not None and sizes.max() > 1:
        raise AssertionError("the guesses leave two secrets together; this is a bug in keypeg")
    figures = len(sizes), int(sizes.max()), float(weights @ sizes / weights.sum()), entropy(weights)
    return GuessSet(tuple(map(game.write, guesses)), *figures, bound, proven)
