"""Arrays of replies as users get them: as indices into `game.replies`."""

import numpy as np

from .._base.errors import InvalidCode
from .._base.feedback import mention
from .._base.wording import quote
from .._runtime.memory import require_memory
from .scoring import require_table
from .spaces import Unsigned, in_pieces
from .view import GameView

_MOST_LOOKED_UP = 3**12  # Reply numbers. Among more, each is searched for.


class ReplyIndices:
    """It never changes, so threads share it."""

    def __init__(self, game: GameView) -> None:
        self._game, rule = game, game.rule
        self._dtype = np.min_scalar_type(len(game.replies))
        self._absent = np.iinfo(self._dtype).max  # For a reply that is not one of the game's.
        self._numbers = np.array([*map(game.reply_number, game.replies)], np.uint32)
        self._searched = rule.reply_count(game.pegs) > _MOST_LOOKED_UP
        self._values = None
        if rule.table is None and not self._searched:
            by_number = np.full(rule.reply_count(game.pegs), self._absent, np.uint32)
            by_number[self._numbers] = np.arange(len(self._numbers))
            numbers = rule.match_numbers(game.pegs)
            self._values = by_number if numbers is None else by_number[numbers]

    @property
    def _pair_bytes(self) -> int:
        return self._dtype.itemsize + 4 * self._searched

    def pairs(self, secrets: Unsigned, guesses: Unsigned) -> Unsigned:
        if len(secrets) == 1 or len(guesses) == 1:
            return self.table(secrets, guesses).ravel()
        if len(secrets) != len(guesses):
            raise InvalidCode(
                f"there are {len(secrets):,} secrets and {len(guesses):,} guesses; "
                "give a guess for each secret or one for all, or use score_table"
            )
        work = f"scoring {len(secrets):,} pairs"
        require_memory(self._pair_bytes * len(secrets), work, "score fewer at a time")
        return self._score((len(secrets),), secrets, guesses)

    def table(self, secrets: Unsigned, guesses: Unsigned) -> Unsigned:
        require_table(shape := (len(secrets), len(guesses)), self._pair_bytes)
        return self._score(shape, secrets, guesses)

    def _score(self, shape: tuple[int, ...], secrets: Unsigned, guesses: Unsigned) -> Unsigned:
        out = np.empty(shape, np.uint32 if self._searched else self._dtype)
        self._game.scorer.fill(out, secrets, guesses, self._values)
        indices = self._search(out.ravel()).reshape(shape) if self._searched else out
        if indices.max(initial=0) == self._absent:
            at = np.unravel_index(indices.argmax(), shape)
            raise self._no_reply(secrets[at[0]].tolist(), guesses[at[-1]].tolist())
        return indices

    def _search(self, numbers: Unsigned) -> Unsigned:
        """Only marks are this many, and their numbers are in the order of their replies."""
        indices = np.empty(len(numbers), self._dtype)
        for piece, out in zip(in_pieces(numbers), in_pieces(indices), strict=True):
            places = self._numbers.searchsorted(piece)
            out[:] = np.where(self._numbers[places] == piece, places, self._absent)
        return indices

    def _no_reply(self, secret: list[int], guess: list[int]) -> InvalidCode:
        game = self._game
        return InvalidCode(
            f"the secret {quote(game.write(secret))} gives {mention(game.score(secret, guess))} to "
            f"the guess {quote(game.write(guess))}, which is no reply of this game; "
            "pass only its secrets and its guesses"
        )
