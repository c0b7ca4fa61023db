"""The computer as a player."""

import random
from collections.abc import Callable
from contextlib import suppress

from .._base.checks import read_seed
from .._base.errors import KeypegError, Undecided
from .._base.wording import quote
from .._game.clues import legal_rows, read_clues
from .._game.game import Game, view_of
from .._solver.solver import Solver
from .._text.codes import CodeLike
from .._text.replies import FeedbackLike

LEVELS = ("easy", "medium", "hard")

_MOVE_SECONDS = 3.0
_CARELESS = 0.6  # The share of easy's guesses that ignore the clues.


class Computer:
    """Guesses a secret of which it is told only the replies.

    `hard` plays the best strategy known, and `medium` any code that fits its clues. `easy` often
    plays any code at all.
    """

    def __init__(
        self,
        game: Game,
        *,
        level: str = "medium",
        max_guesses: int | None = None,
        seed: int | None = None,
    ) -> None:
        if not isinstance(level, str) or level not in LEVELS:
            raise KeypegError(f"there is no level {quote(level)}; choose {', '.join(LEVELS)}")
        self._level = level
        self._chance = random.Random(None if seed is None else f"computer {read_seed(seed)}")
        self._solver = Solver(
            game,
            strategy="optimal" if level == "hard" else "random",
            max_guesses=max_guesses,
            time_limit=_MOVE_SECONDS,
            seed=self._chance.getrandbits(62),
        )

    def suggest(self) -> str:
        """The next guess, within a few seconds on any board."""
        if self._solver.solved:
            raise KeypegError("the secret is found; make a new Computer")
        careless = self._level == "easy" and self._chance.random() < _CARELESS
        if self._level == "hard" or (self._solver.clues and not careless):
            with suppress(Undecided):  # Then any guess will do: its reply narrows the search.
                return self._solver.suggest() or ""
        return self._any_new()

    def observe(self, guess: CodeLike, feedback: FeedbackLike) -> None:
        self._solver.observe(guess, feedback)

    def _any_new(self) -> str:
        """There is one, as the secret has not been guessed."""
        played = {guess for guess, _ in self._solver.clues}
        draw = self._legal_draw() if view_of(self._solver.game).hard and played else self._draw
        while (guess := draw()) in played:
            pass
        return guess

    def _draw(self) -> str:
        return self._solver.game.with_weights(None).random_secret(self._chance.getrandbits(62))

    def _legal_draw(self) -> Callable[[], str]:
        game = view_of(self._solver.game)
        rows = game.secret_rows()
        legal = rows[legal_rows(game, rows, read_clues(game, self._solver.clues))]
        return lambda: game.write(legal[self._chance.randrange(len(legal))].tolist())
