"""A game, as users make and ask it."""

import dataclasses
import random
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.checks import flag, is_list, read_seed, whole
from .._base.errors import InvalidCode, InvalidGame, KeypegError
from .._base.feedback import Reply
from .._base.names import RuleName
from .._base.pickles import NEWEST_PICKLE, PICKLE_VERSION, pickled_fields
from .._base.wording import quote
from .._native.core import MOST_PEGS
from .._text.codes import Alphabet, CodeLike
from .._text.exact import ExactAlphabet
from .._text.files import File
from .._text.graphemes import letters_of
from .._text.letters import Spelling, groups_for, is_turkish, read_groups
from .._text.symbols import default_symbols
from .._text.words import WordReader, text_of
from .board_games import board_game
from .code_games import code_game, read_codes
from .dicts import game_dict, read_game_dict
from .fields import read_view
from .presets import preset_arguments
from .rules import BULLS_COWS, OwnRule, rule_named
from .scoring import Scorer
from .spaces import Board, Names, Words
from .tables import own_rule
from .view import GameView, require_hard_rule
from .word_games import strike, word_game


class Game:
    """Which codes may be the secret and a guess, and what a guess is told.

    A game is immutable, hashable and picklable, and lists no code until it must.
    """

    _view: GameView

    def __init__(
        self,
        pegs: int = 4,
        colors: int | None = None,
        *,
        symbols: str | Iterable[str | int] | None = None,
        repeats: bool = True,
        guess_repeats: bool | None = None,
        leading_zero: bool = True,
        feedback: RuleName = "bulls-cows",
        hard: bool = False,
    ) -> None:
        vars(self)["_view"] = board_game(
            pegs, colors, symbols, repeats, guess_repeats, leading_zero, feedback, hard
        )

    @classmethod
    def preset(cls, name: str) -> Self:
        """`mastermind`, `super-mastermind`, `bulls-and-cows`, or pegs x colors, as in `6x9`."""
        return cls(**preset_arguments(name))

    @classmethod
    def from_words(
        cls,
        words: Iterable[str] | File,
        *,
        guesses: Iterable[str] | File | str | None = None,
        feedback: RuleName = "bulls-cows",
        hard: bool = False,
        pegs: int | None = None,
        encoding: str | None = None,
        keep_yo: bool = False,
        without: Iterable[str] = (),
        same_letters: str | Iterable[Iterable[str]] | None = None,
        column: str | int | None = None,
        guess_column: str | int | None = None,
        names: bool = True,
    ) -> Self:
        """A game whose secret is one of `words`, less those in `without`.

        A guess is one of them or of `guesses`; with `guesses="any"`, any string of their letters.
        The letters of each group in `same_letters`, as in "aá,eé", count as one.
        """
        if pegs is not None:
            pegs = whole("pegs", pegs, 1, MOST_PEGS, InvalidGame)
        any_guess = isinstance(guesses, str) and guesses == "any"
        texts = [text_of(words, encoding, column)]
        if guesses is not None and not any_guess:
            texts.append(text_of(guesses, encoding, guess_column, "guess_column"))
        spelling = Spelling(flag("keep_yo", keep_yo, InvalidGame), any(map(is_turkish, texts)))
        groups = () if same_letters is None else read_groups(same_letters, spelling)
        reader = WordReader(spelling, pegs is not None, flag("names", names, InvalidGame))
        secrets, pegs = reader.read(texts[0], pegs)
        if not secrets:
            raise InvalidGame(f"the list has no words of {pegs} letters")
        further = reader.read(texts[1], pegs)[0] if texts[1:] else ()
        letters = letters_of(secrets + further)
        spelling = spelling._replace(same_letters=groups_for(letters, groups))
        rule, hard = rule_named(feedback), flag("hard", hard, InvalidGame)
        view = word_game(
            secrets, None if any_guess else further, pegs, spelling, rule, hard, letters
        )
        return game_of(strike(view, without), cls)

    @classmethod
    def from_codes(
        cls,
        secrets: Iterable[str],
        *,
        guesses: Iterable[str] = (),
        feedback: RuleName | Callable[[str, str], Reply] | ArrayLike = "bulls-cows",
        hard: bool = False,
    ) -> Self:
        """A game of these codes as they stand, in the order given: `secrets`, then more `guesses`.

        `feedback` is the name of a rule; or a function of secret and guess that returns a str, an
        int or a tuple of these; or an integer array, [secret][code]. With the last two, a guess
        that is the secret gets the reply "win". A function is called once for each pair.
        """
        named = rule_named(feedback) if isinstance(feedback, str) else None
        require_hard_rule(hard := flag("hard", hard, InvalidGame), named)
        codes, size = read_codes(secrets, guesses)
        return game_of(code_game(codes, size, named or own_rule(feedback, size, codes), hard), cls)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """The game that `to_dict` gave this `data` for. Any other data is a `KeypegError`.

        >>> Game.from_dict(Game(5, 8).to_dict())
        Game(pegs=5, colors=8)
        """
        return game_of(read_game_dict(data), cls)

    def to_dict(self) -> dict[str, Any]:
        """The whole game as plain JSON data with a version, its word list or table included.

        >>> data = Game(2, 3).to_dict()
        >>> data["version"], data["pegs"], data["symbols"]
        (1, 2, ['1', '2', '3'])
        """
        return game_dict(self._view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._view == view_of(other)

    def __hash__(self) -> int:
        return hash(self._view)

    def __getstate__(self) -> tuple[Any, ...]:
        view = self._view
        spaces = [(type(each).__name__, _fields(each)) for each in (view.secrets, view.guesses)]
        rule = (view.rule.table, view.replies) if view.rule.table is not None else view.rule.name
        if view.rule.packed and not view.alphabet.exact:
            return PICKLE_VERSION, _fields(view.alphabet), spaces, rule
        return NEWEST_PICKLE, _fields(view.alphabet), spaces, rule, view.hard, view.alphabet.exact

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        letters, spaces, rule, *newer = pickled_fields(state)
        hard, exact = newer or (False, False)
        alphabet = (ExactAlphabet if exact else Alphabet)(**letters)
        secrets, guesses = (_SPACES[kind](**fields) for kind, fields in spaces)
        rule = rule_named(rule) if isinstance(rule, str) else OwnRule(*rule)
        vars(self)["_view"] = GameView(alphabet, secrets, guesses, rule, hard)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Game cannot be changed; make another")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        secrets, guesses, rule = self._view.secrets, self._view.guesses, self._view.rule
        hard = ", hard=True" * self._view.hard
        if isinstance(rule, OwnRule):
            return f"<Game of {self.size} secrets, with a rule of its own>"
        if secrets.words:
            kind = "codes" if self._view.alphabet.exact else "words"
            told = f"feedback={rule.name!r}{hard}"
            return f"<Game of {self.size} {kind} of {self.pegs} letters, {told}>"
        plain = self.symbols == default_symbols(len(self.symbols))
        arguments = [
            f"pegs={self.pegs}",
            f"colors={len(self.symbols)}" if plain else f"symbols={list(self.symbols)}",
            "" if secrets.repeats else "repeats=False",
            "" if guesses == secrets else "guess_repeats=True",
            "" if secrets.zero is None else "leading_zero=False",
            "" if rule is BULLS_COWS else f"feedback={rule.name!r}",
        ]
        return f"Game({', '.join(filter(None, arguments))}{hard})"

    @property
    def pegs(self) -> int:
        return self._view.pegs

    @property
    def symbols(self) -> tuple[str, ...]:
        return self._view.symbols

    @property
    def colors(self) -> int:
        """The number of symbols."""
        return len(self._view.symbols)

    @property
    def feedback(self) -> str:
        """The name of the rule; "table" for one of your own."""
        return self._view.rule.name

    @property
    def hard(self) -> bool:
        """Must a guess use what the earlier marks showed?"""
        return self._view.hard

    @property
    def repeats(self) -> bool:
        """May the secret repeat a symbol? True for a list, which has no rule against it."""
        return self._view.secrets.repeats

    @property
    def guess_repeats(self) -> bool:
        """May a guess repeat a symbol? True for a list."""
        return self._view.guesses.repeats

    @property
    def leading_zero(self) -> bool:
        """False if there is a symbol 0, and no code may start with it. True for a list."""
        return self._view.secrets.zero is None

    @property
    def size(self) -> int:
        """The number of secrets."""
        return self._view.secrets.size

    @property
    def replies(self) -> tuple[Reply, ...]:
        """Every reply, sorted, the win last. For words: every one that their length allows."""
        return self._view.replies

    def score(self, secret: CodeLike, guess: CodeLike) -> Reply:
        """The reply to a guess."""
        return self._view.score(self._view.read_secret(secret), self._view.read_guess(guess))

    def random_secret(self, seed: int | None = None) -> str:
        """Any secret, each as likely. The same `seed` gives the same one."""
        chance = random.SystemRandom() if seed is None else random.Random(read_seed(seed))
        return self._view.write(self._view.secrets.code(chance.randrange(self.size)))

    def codes(self) -> NDArray[np.unsignedinteger[Any]]:
        """Every secret in code order, as an array (size, pegs) of indices into `symbols`."""
        return self._view.secret_rows().astype(self._dtype)

    def encode(self, codes: Iterable[CodeLike]) -> NDArray[np.unsignedinteger[Any]]:
        """A list of codes as such an array."""
        if not is_list(codes):
            raise InvalidCode(f"encode takes a list of codes, not {quote(codes)}; put it in [ ]")
        rows = [self._view.read_guess(code) for code in codes]
        return np.array(rows, self._dtype).reshape(len(rows), self.pegs)

    def decode(self, array: ArrayLike) -> list[str]:
        """Such an array as a list of codes."""
        rows = self._view.read_rows("the array", array)
        pieces = (rows[start : start + 4096].tolist() for start in range(0, len(rows), 4096))
        return [self._view.write(row) for piece in pieces for row in piece]

    def score_many(
        self, secrets: ArrayLike, guesses: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """The bulls and the cows of m secrets against n guesses, as two arrays (m, n)."""
        view = self._view
        if isinstance(view.rule, OwnRule):
            raise KeypegError("a rule of your own has no bulls and cows; use score or partition")
        scorer = view.scorer if view.rule.packed else Scorer(BULLS_COWS, len(self.symbols))
        rows = view.read_rows("secrets", secrets), view.read_rows("guesses", guesses)
        return scorer.score_many(*rows)

    def partition(self, guess: CodeLike, *, secrets: ArrayLike | None = None) -> dict[Reply, int]:
        """How many secrets give each reply to the guess; replies that none gives are left out."""
        view, code = self._view, self._view.read_guess(guess)
        rows = view.secret_rows() if secrets is None else view.read_rows("secrets", secrets)
        if isinstance(view.rule, OwnRule) and rows.max(initial=0) >= self.size:
            other = quote(self.symbols[rows.max()])
            raise InvalidCode(f"secrets holds {other}, which is only a guess of this game")
        return view.scorer.partition(rows, code)

    @property
    def _dtype(self) -> type[np.unsignedinteger[Any]]:
        return np.uint8 if len(self.symbols) <= 256 else np.uint16


_SPACES = {"Board": Board, "Words": Words, "Names": Names}
_AnyGame = TypeVar("_AnyGame", bound=Game)


def _fields(value: Any) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


def view_of(game: object) -> GameView:
    if not isinstance(game, Game):
        raise InvalidGame(
            f"{quote(game)} is not a Game; make one with Game(...) or Game.preset(...)"
        )
    return game._view  # noqa: SLF001


def game_of(view: GameView, kind: type[_AnyGame]) -> _AnyGame:
    game = kind.__new__(kind)
    vars(game)["_view"] = view
    return game


def read_game(fields: dict[str, Any]) -> Game:
    return game_of(read_view(fields), Game)
