"""Everything that a user can cause. Each message names the cause and the way out."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from .feedback import Reply


class KeypegError(ValueError):
    """The base of keypeg's errors; raised itself for a bad option or a call out of turn.

    A call that fails changes nothing, and the message is fit to show to whoever gave the input.

    >>> from keypeg import Game, KeypegError
    >>> try:
    ...     Game().score("3632", "1127")
    ... except KeypegError as error:
    ...     print(error)
    '7' in '1127' is not a symbol of this game; use 1 2 3 4 5 6
    """


class InvalidGame(KeypegError):
    """The arguments describe no game."""


class InvalidCode(KeypegError):
    """Not a code of this game. The message is fit for a player, and any advice is in a note.

    Attributes:
        reason: "length", "symbol", "repeat", "leading-zero", "unknown-word", "hard-mode",
            "type", or else "other".
    """

    reason = "other"


class InvalidFeedback(KeypegError):
    """A reply that cannot be read, or that the game never gives.

    Marks that no guess could get, such as GGGGY, are such a reply. Those that just this guess
    cannot get are a `Contradiction`.

    Attributes:
        reason: "unreadable" or "impossible".
    """

    reason = "unreadable"


class TooLarge(KeypegError):
    """The work would need more memory than there is, or the input is past a stated limit."""


class Repair(NamedTuple):
    """With this `feedback` in clue `row` (from 1), `remaining` secrets fit every clue."""

    row: int
    feedback: Reply
    remaining: int


class Contradiction(KeypegError):
    """No secret fits the clues. `repairs` lists the single replies that, changed, leave some.

    `cause` is the `message` less the repairs, for a program that lists those in its own way.
    Under marks, `pattern` says what a word that the lists lack would look like, or is None.

    A repair has no win before the last clue, and no guess that breaks hard mode; of marks, those
    that change the fewest come first. The message also says if the clues fit with their two counts
    swapped. On a board too large to list, the repairs cover only the clues without which all
    candidates could be listed.

    >>> from keypeg import Contradiction, Game, Solver
    >>> try:
    ...     Solver(Game(), clues=["1122=0,0", "1122=1,0"])
    ... except Contradiction as error:
    ...     print(error.repairs[0])
    Repair(row=1, feedback=Feedback(bulls=1, cows=0), remaining=256)
    """

    def __init__(
        self,
        message: str,
        repairs: Iterable[Repair] = (),
        cause: str = "",
        pattern: str | None = None,
    ) -> None:
        super().__init__(message)
        self.repairs, self.pattern = list(repairs), pattern
        self.cause = cause or message


class Infeasible(KeypegError):
    """It is proved that no strategy meets `max_guesses`.

    Attributes:
        game, clues: The position that this is about.
        max_guesses, first, candidates_only: What the strategies had to keep to.
    """

    def __init__(
        self,
        message: str,
        *,
        game: Any = None,  # A `Game`, which is of a higher layer.
        clues: Iterable[tuple[str, Reply]] = (),
        max_guesses: int | None = None,
        first: str | None = None,
        candidates_only: bool = False,
    ) -> None:
        super().__init__(message)
        self.game, self.clues, self.max_guesses = game, list(clues), max_guesses
        self.first, self.candidates_only = first, candidates_only


class InvalidTree(KeypegError):
    """A tree, or its file, is not a whole, right strategy for the game."""


class InvalidProof(KeypegError):
    """A certificate does not prove what it states."""


class Undecided(KeypegError):
    """The work was stopped before it found anything, and nothing is proved."""


class KeypegWarning(UserWarning):
    """Input was read, but something in it was left out or guessed at."""


_Error = TypeVar("_Error", bound=KeypegError)


def with_reason(error: _Error, reason: str, advice: str = "") -> _Error:
    """The advice is for the programmer, so it goes into a note."""
    vars(error)["reason"] = reason
    if advice:
        error.add_note(advice)
    return error


def located(error: _Error, where: str) -> _Error:
    """The same error, with a message that starts with these words."""
    error.args = (f"{where}{error}",)
    return error
