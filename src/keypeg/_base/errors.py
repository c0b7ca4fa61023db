"""Everything that a user can cause. Each message names the cause and the way out."""

from collections.abc import Iterable
from typing import NamedTuple

from .feedback import Reply


class KeypegError(ValueError):
    """The base of keypeg's errors; raised itself for a bad option or a call out of turn."""


class InvalidGame(KeypegError):
    """The arguments describe no game."""


class InvalidCode(KeypegError):
    """Not a code of this game."""


class InvalidFeedback(KeypegError):
    """A reply that cannot be read, or that the game never gives."""


class TooLarge(KeypegError):
    """The work would need more memory than there is, or the input is past a stated limit."""


class Repair(NamedTuple):
    """With this feedback in clue `row` (from 1), `remaining` secrets fit every clue."""

    row: int
    feedback: Reply
    remaining: int


class Contradiction(KeypegError):
    """No secret fits the clues. `repairs` lists the single replies that, changed, leave some."""

    def __init__(self, message: str, repairs: Iterable[Repair] = (), cause: str = "") -> None:
        super().__init__(message)
        self.repairs = list(repairs)
        self.cause = cause or message  # The message less the repairs, to list those apart.


class Infeasible(KeypegError):
    """It is proved that no strategy meets `max_guesses`."""


class InvalidTree(KeypegError):
    """Not a whole, right strategy."""


class Undecided(KeypegError):
    """The work was stopped before it found anything, and nothing is proved."""


class KeypegWarning(UserWarning):
    """Input was read, but something in it was left out or guessed at."""
