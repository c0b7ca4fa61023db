"""The rules of a match."""

import random
from collections.abc import Sequence
from types import NoneType
from typing import Any, NamedTuple, Self

from .._base.checks import is_list, read_seed, whole
from .._base.errors import InvalidFeedback, KeypegError
from .._base.feedback import Reply, mention
from .._base.pickles import PICKLE_VERSION, pickled_fields
from .._base.wording import count, quote
from .._game.clue_data import clue_data, max_guesses_data, read_clue_data, read_max_guesses
from .._game.clues import Clue, plain_clues, require_legal, write_clues
from .._game.dicts import as_dict, game_data, reading, require_known
from .._game.fields import field
from .._game.game import Game, stored_game, view_of
from .._game.spaces import Code
from .._text.codes import CodeLike
from .._text.replies import FeedbackLike

_KEYS = "game", "secrets", "starter", "max_guesses", "clues", "resigned", "cheat"
_OPTIONAL = int, NoneType


class FalseReply(NamedTuple):
    """The `guess` in `row` (from 1) was `told` one reply, and the secret gives the `true` one."""

    row: int
    guess: str
    told: Reply
    true: Reply


class Match:
    """One player guesses a secret, or two guess each other's in turn.

    A round is always played out: if the starter finds the secret, the other has one last guess,
    and a hit is a draw.

    Args:
        game: The game that is played.
        secrets: For each player, the code that they must find; None where it is hidden elsewhere.
        starter: The player who starts, 0 or 1. By default, a lot decides.
        max_guesses: The tries of each player.
        seed: For the lot.

    >>> from keypeg import Game, Match
    >>> match = Match(Game(), ["1234", "5566"], starter=0)
    >>> match.guess("1243"), match.turn
    (Feedback(bulls=2, cows=2), 1)
    """

    def __init__(
        self,
        game: Game,
        secrets: Sequence[CodeLike | None],
        *,
        starter: int | None = None,
        max_guesses: int | None = None,
        seed: int | None = None,
    ) -> None:
        self._game, self._view = game, view_of(game)
        if not is_list(secrets) or not isinstance(secrets, Sequence) or len(secrets) not in (1, 2):
            raise KeypegError(
                f"secrets must be a list of a code for each of one or two players, "
                f"not {quote(secrets)}"
            )
        self._secrets = [None if each is None else self._view.read_secret(each) for each in secrets]
        self._max_guesses = None if max_guesses is None else whole("max_guesses", max_guesses, 1)
        self._players = range(len(secrets))
        lot = random.Random(None if seed is None else f"lot {read_seed(seed)}")
        self._starter = lot.choice(self._players) if starter is None else self._player(starter)
        self._clues: list[list[Clue]] = [[] for _ in self._players]
        self._resigned: list[int] = []
        self._cheats: list[int] = []

    def __repr__(self) -> str:
        """It gives no secret away."""
        made = count(sum(map(len, self._clues)), "guess")
        ending = "no winner" if self.winner is None else f"player {self.winner} won"
        position = ending if self.over else f"player {self.turn} to guess"
        return f"<Match of {self._game!r}: {made}, {position}>"

    def copy(self) -> Self:
        """A match in the same position, which goes on by itself.

        >>> from keypeg import Game, Match
        >>> match = Match(Game(), ["1234"])
        >>> match.copy().guess("1234"), match.over
        (Feedback(bulls=4, cows=0), False)
        """
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._secrets, other._clues = self._secrets[:], [own[:] for own in self._clues]
        other._resigned, other._cheats = self._resigned[:], self._cheats[:]
        return other

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def to_dict(self, *, with_game: bool = True) -> dict[str, Any]:
        """The whole match as plain JSON data with a version.

        The data holds the secrets in plain text: never hand it to a player. With
        `with_game=False`, a digest stands for the game, and `from_dict` must be given that.

        >>> from keypeg import Game, Match
        >>> Match(Game(), ["1234"]).to_dict()["secrets"]
        ['1234']
        """
        fields = {
            "game": game_data(self._view, with_game),
            "secrets": [*map(self.secret, self._players)],
            "starter": self._starter,
            "max_guesses": max_guesses_data(self._max_guesses),
            "clues": [clue_data(self._view, own) for own in self._clues],
            "resigned": self._resigned[0] if self._resigned else None,
            "cheat": self.cheat,
        }
        return as_dict("match", fields)

    @classmethod
    def from_dict(cls, data: dict[str, Any], *, game: Game | None = None) -> Self:
        """The match that `to_dict` gave this `data` for.

        It is played again, so data that no match could have led to is a `KeypegError`. Data
        with a digest needs its `game`, and another is refused.

        >>> from keypeg import Game, Match
        >>> Match.from_dict(Match(Game(), ["1234"]).to_dict()).guess("1243")
        Feedback(bulls=2, cows=2)
        """
        with reading("match", data) as fields:
            require_known(fields, _KEYS)
            game = stored_game(fields, game)
            secrets, clues = field(fields, "secrets", list), field(fields, "clues", list)
            if len(secrets) not in (1, 2) or len(clues) != len(secrets):
                raise KeypegError('its "secrets" and "clues" are not those of one or two players')
            starter, max_guesses = field(fields, "starter", int), read_max_guesses(fields)
            match = cls(game, [None] * len(secrets), starter=starter, max_guesses=max_guesses)
            match._play_again([read_clue_data(view_of(game), own) for own in clues])
            if (resigned := field(fields, "resigned", _OPTIONAL)) is not None:
                match.resign(resigned)
            match._reveal_again(secrets, field(fields, "cheat", _OPTIONAL))
            return match

    def _play_again(self, clues: list[list[Clue]]) -> None:
        for _ in range(sum(map(len, clues))):
            if (player := self.turn) is None or self._clues[player] == clues[player]:
                raise KeypegError("it has a guess out of turn, or after the end")
            clue = clues[player][len(self._clues[player])]
            require_legal(self._view, self._clues[player], clue.guess)
            self._clues[player].append(clue)

    def _reveal_again(self, secrets: list[object], cheat: int | None) -> None:
        """If both sides told false replies, the `cheat` is the one that was found out first."""
        for player in sorted(self._players, key=lambda player: player == cheat):
            if isinstance(secret := secrets[player], str):
                self.reveal(player, secret)
            elif secret is not None:
                raise KeypegError(f"its secret {quote(secret)} is no text")
        if self.cheat != cheat:
            raise KeypegError('its replies, its "secrets" and its "cheat" do not agree')

    def __getstate__(self) -> tuple[Any, ...]:
        arguments = self._game, self._secrets, self._starter, self._max_guesses
        clues = list(map(plain_clues, self._clues))
        return PICKLE_VERSION, *arguments, clues, self._resigned, self._cheats

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        game, secrets, starter, max_guesses, clues, resigned, cheats = pickled_fields(state)
        Match.__init__(self, game, [None] * len(secrets), starter=starter, max_guesses=max_guesses)
        self._secrets, self._resigned, self._cheats = list(secrets), list(resigned), list(cheats)
        self._clues = [[Clue(*clue) for clue in own] for own in clues]

    @property
    def game(self) -> Game:
        """The game that is played."""
        return self._game

    @property
    def starter(self) -> int:
        """The player who guesses first."""
        return self._starter

    @property
    def max_guesses(self) -> int | None:
        """The tries of each player."""
        return self._max_guesses

    @property
    def turn(self) -> int | None:
        """The player who guesses next; None once the match is over."""
        if self._resigned or self._cheats:
            return None
        made = [len(clues) for clues in self._clues]
        if min(made) < max(made):
            return 1 - self._starter
        return None if self._finders or made[0] == self._max_guesses else self._starter

    @property
    def over(self) -> bool:
        """Has it ended?"""
        return self.turn is None

    @property
    def last_chance(self) -> bool:
        """Has the starter found the secret, so that the next guess can only draw or lose?"""
        return bool(self._finders) and not self.over

    @property
    def winner(self) -> int | None:
        """None while the match goes on, after a draw, and where a lone player has failed."""
        if losers := self._cheats or self._resigned:
            winners = [player for player in self._players if player not in losers]
        else:
            winners = self._finders if self.over else []
        return winners[0] if len(winners) == 1 else None

    @property
    def cheat(self) -> int | None:
        """The side whose replies `reveal` showed to be false. A lone player's other side is 1."""
        return self._cheats[0] if self._cheats else None

    def clues(self, player: int = 0) -> list[tuple[str, Reply]]:
        """The guesses of a `player`, each with its reply.

        >>> from keypeg import Game, Match
        >>> match = Match(Game(), ["3632"])
        >>> reply = match.guess("1122")
        >>> match.clues()
        [('1122', Feedback(bulls=1, cows=0))]
        """
        return write_clues(self._view, self._clues[self._player(player)])

    def secret(self, player: int = 0) -> str | None:
        """The code that a `player` must find, if it is known here.

        >>> from keypeg import Game, Match
        >>> match = Match(Game(), ["3632", None])
        >>> match.secret(0), match.secret(1)
        ('3632', None)
        """
        code = self._secrets[self._player(player)]
        return None if code is None else self._view.write(code)

    def guess(self, code: CodeLike, feedback: FeedbackLike | None = None) -> Reply:
        """Play `code` as the guess of the player in turn. It returns the reply.

        Where the secret is hidden elsewhere, give that reply as `feedback`.

        >>> from keypeg import Game, Match
        >>> Match(Game(), [None]).guess("1122", "1,0")
        Feedback(bulls=1, cows=0)
        """
        player, game = self._require_turn(), self._view
        guess, secret = game.read_guess(code), self._secrets[player]
        require_legal(game, self._clues[player], guess)
        told = None if feedback is None else game.read_reply(feedback, guess)
        reply = told if secret is None else game.score(secret, guess)
        if reply is None:
            raise KeypegError("this secret is hidden elsewhere; pass the reply as feedback")
        if told not in (None, reply):
            true = mention(reply)
            raise InvalidFeedback(f"the secret gives the reply {true}; leave feedback out")
        self._clues[player].append(Clue(guess, reply))
        return reply

    def resign(self, player: int | None = None) -> None:
        """End the match as lost for a `player`: by default, the one in turn.

        >>> from keypeg import Game, Match
        >>> match = Match(Game(), ["3632", "1234"])
        >>> match.resign(0)
        >>> match.winner
        1
        """
        turn = self._require_turn()
        self._resigned.append(turn if player is None else self._player(player))

    def reveal(self, player: int, secret: CodeLike) -> list[FalseReply]:
        """Check every reply that a `player` was told against the `secret`, and list the false ones.

        A false one loses the other side the match.

        >>> from keypeg import Game, Match
        >>> match = Match(Game(), [None])
        >>> told = match.guess("1122", (0, 0))
        >>> [each.true for each in match.reveal(0, "1345")], match.cheat
        ([Feedback(bulls=1, cows=0)], 1)
        """
        player, game = self._player(player), self._view
        code: Code = game.read_secret(secret)
        if self._secrets[player] not in (None, code):
            raise KeypegError(f"the secret of player {player} is known, and is another")
        self._secrets[player] = code
        false = [
            FalseReply(row, game.write(guess), told, true)
            for row, (guess, told) in enumerate(self._clues[player], 1)
            if told != (true := game.score(code, guess))
        ]
        if false:
            self._cheats.append(1 - player)
        return false

    @property
    def _finders(self) -> list[int]:
        win = self._view.win
        return [p for p, clues in enumerate(self._clues) if clues and clues[-1].feedback == win]

    def _player(self, player: object) -> int:
        return whole("the player", player, 0, self._players[-1])

    def _require_turn(self) -> int:
        if (turn := self.turn) is None:
            raise KeypegError("the match is over; start another")
        return turn
