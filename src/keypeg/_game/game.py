"""A game, as users make and ask it."""

import dataclasses
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NoReturn, Self, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.cached import cached_property
from .._base.checks import flag, is_list, read_seed, whole
from .._base.errors import InvalidCode, InvalidGame, KeypegError
from .._base.feedback import Reply
from .._base.names import RuleName
from .._base.pickles import PICKLE_VERSION, pickled_fields
from .._base.wording import quote
from .._native.core import MOST_PEGS
from .._runtime.memory import require_memory
from .._text.codes import Alphabet, CodeLike
from .._text.exact import ExactAlphabet
from .._text.files import File
from .._text.graphemes import letters_of
from .._text.letters import Spelling, groups_for, is_turkish, read_groups
from .._text.symbols import default_symbols
from .._text.weight_files import column_entries
from .._text.word_files import text_of
from .._text.words import WordReader
from .board_games import board_game
from .code_games import code_game, read_codes
from .dicts import game_dict, read_game_dict
from .fields import field, game_digest, read_view
from .indices import ReplyIndices
from .languages import SAME_LETTERS, language_weights
from .presets import preset_arguments
from .rules import BULLS_COWS, OwnRule, rule_named
from .scoring import Scorer
from .spaces import Board, Code, Names, Words, in_pieces
from .tables import own_rule
from .view import GameView, require_hard_rule
from .weighted_games import weighted, weighted_by_column
from .weights import Weights
from .word_games import strike, with_guesses, word_game

_Table = NDArray[Any] | Sequence[Sequence[int]]  # An `ArrayLike` may be any str, even a wrong name.


class Game:
    """Which codes may be the secret and a guess, and what a guess is told.

    A code has `pegs` symbols, out of `colors` (by default 6) or out of your own `symbols`. With
    `repeats=False` no secret repeats a symbol, nor a guess unless `guess_repeats=True`. With
    `leading_zero=False` no code starts with 0. `feedback` names the rule, and "positions" may be
    played in `hard` mode. For a list of secrets there are `from_words` and `from_codes`.

    A game is immutable, hashable and picklable, and lists no code until it must.

    >>> game = Game(4, 10, repeats=False)
    >>> game.size, game.score("3219", "2310")
    (5040, Feedback(bulls=1, cows=2))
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
        """By `name`: "mastermind", "super-mastermind", "bulls-and-cows", or pegs x colors, "6x9".

        >>> Game.preset("super-mastermind")
        Game(pegs=5, colors=8)
        """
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
        weight_column: str | int | None = None,
        names: bool = True,
    ) -> Self:
        """A game whose secret is one of `words`, less those in `without`.

        A guess is one of them or of `guesses`; with `guesses="any"`, any string of their letters.
        The letters of each group in `same_letters`, as in "aá,eé", count as one. `feedback` and
        `hard` are as for a board. `pegs` picks one length from a mixed list.

        Either list may be a `Path` or an open file, in this `encoding`; in a table, its words are
        in `column` or `guess_column`, and the weights of the secrets may be in `weight_column`.
        `names=False` leaves capitalised entries out, and `keep_yo` keeps ё apart from е.

        >>> Game.from_words(["those", "geese"], feedback="positions").score("those", "geese")
        Marks('---GG')
        """
        if pegs is not None:
            pegs = whole("pegs", pegs, 1, MOST_PEGS, InvalidGame)
        any_guess = isinstance(guesses, str) and guesses == "any"
        weighed = None
        if weight_column is not None:
            weighed = column_entries(words, encoding, column, weight_column)
            words = ["-".join(word.split()) for _, word, _ in weighed]
        texts = [text_of(words, encoding, column)]
        if guesses is not None and not any_guess:
            texts.append(text_of(guesses, encoding, guess_column, "guess_column"))
        spelling = Spelling(flag("keep_yo", keep_yo, InvalidGame), any(map(is_turkish, texts)))
        groups = () if same_letters is None else read_groups(same_letters, spelling)
        reader = WordReader(spelling, pegs is not None, flag("names", names, InvalidGame))
        secrets, pegs = reader.read(texts[0], pegs)
        if not secrets:
            raise InvalidGame(f"the list has no words of {pegs} letters")
        further = reader.read(texts[1], pegs)[0] if len(texts) > 1 else ()
        letters = letters_of(secrets + further)
        spelling = spelling._replace(same_letters=groups_for(letters, groups))
        rule, hard = rule_named(feedback), flag("hard", hard, InvalidGame)
        view = word_game(
            secrets, None if any_guess else further, pegs, spelling, rule, hard, letters
        )
        if weighed is not None:
            view = weighted_by_column(view, weighed)
        return game_of(strike(view, without), cls)

    @classmethod
    def from_language(
        cls,
        language: str,
        *,
        pegs: int = 5,
        feedback: RuleName = "bulls-cows",
        hard: bool = False,
        guesses: Iterable[str] | File | str | None = None,
        keep_yo: bool = False,
        without: Iterable[str] = (),
        same_letters: str | Iterable[Iterable[str]] | None = None,
    ) -> Self:
        """A game of the words of `pegs` letters in a `language`, weighted by how common they are.

        Words and counts are those of pyspellchecker. A player's own guess may be any string of
        their letters. `feedback`, `hard`, `guesses`, `keep_yo`, `without` and `same_letters` are as
        for `from_words`. In Dutch, French, Italian, Portuguese and Spanish, accents make no
        difference unless you give `same_letters`, which may be empty.

        >>> game = Game.from_language("en", pegs=5, feedback="positions")
        >>> game.score("crane", "soare")
        Marks('--GYG')
        """
        pegs = whole("pegs", pegs, 1, MOST_PEGS, InvalidGame)
        weights = language_weights(language, pegs, Spelling(flag("keep_yo", keep_yo, InvalidGame)))
        same_letters = SAME_LETTERS.get(language.lower()) if same_letters is None else same_letters
        listed = cls.from_words(
            weights.keys(),
            guesses=guesses,
            feedback=feedback,
            hard=hard,
            pegs=pegs,
            keep_yo=keep_yo,
            same_letters=same_letters,
        )
        view = view_of(listed)
        # Of the spellings that count as one word, the commonest comes last.
        by_code = {view.read_secret(word): weight for word, weight in weights.items()}
        own = Weights(np.array([by_code[view.read_secret(word)] for word in view.secrets.words]))
        view = dataclasses.replace(view, weights=own, any_own_guess=bool(view.guesses.words))
        return game_of(strike(view, without), cls)

    @classmethod
    def from_codes(
        cls,
        secrets: Iterable[str],
        *,
        guesses: Iterable[str] = (),
        feedback: RuleName | Callable[[str, str], Reply] | _Table = "bulls-cows",
        hard: bool = False,
    ) -> Self:
        """A game of these codes as they stand, in the order given: `secrets`, then more `guesses`.

        `feedback` is the name of a rule; or a function of secret and guess that returns a str, an
        int or a tuple of these; or an integer array, by secret and code. With the last two, a guess
        that is the secret gets the reply "win". A function is called once for each pair.
        `hard` is for "positions".

        With the name of a rule, the codes have one length, and each character is a peg. With a
        function or an array, each code is one symbol on one peg, and no two replies may have the
        same `str()`. A `set` of codes is sorted first. If the function raises, or returns anything
        else, the `InvalidGame` names the secret and the guess.

        >>> game = Game.from_codes(["1", "2"], feedback=lambda s, g: "up" if s > g else "down")
        >>> game.replies
        ('down', 'up', 'win')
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

    def with_weights(
        self,
        weights: Mapping[Any, float] | Iterable[float] | File | None,
        *,
        default: float | None = None,
    ) -> Self:
        """The same game, in which each secret is as likely as its weight says.

        `weights` maps codes to numbers from 0, and `default` is for the secrets that it leaves out.
        It may also be a sequence in code order, the `Path` of a file with a code and a number on
        each line, or None for no weights. Numbers that are not whole are scaled until they are.

        >>> game = Game(2, 2).with_weights({"12": 3, "21": 5}, default=1)
        >>> game.weights.tolist()
        [1, 3, 5, 1]
        """
        return game_of(weighted(self._view, weights, default), type(self))

    def to_dict(self) -> dict[str, Any]:
        """The whole game as plain JSON data with a version, its word list or table included.

        >>> data = Game(2, 3).to_dict()
        >>> data["version"], data["pegs"], data["symbols"]
        (2, 2, ['1', '2', '3'])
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
        newer = view.hard, view.alphabet.exact, self.weights, view.any_own_guess
        return PICKLE_VERSION, _fields(view.alphabet), spaces, rule, *newer

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        letters, spaces, rule, *newer = pickled_fields(state)
        hard, exact, array, any_own_guess = newer + _OLDER_FIELDS[len(newer) :]
        alphabet = (ExactAlphabet if exact else Alphabet)(**letters)
        secrets, guesses = (_SPACES[kind](**fields) for kind, fields in spaces)
        rule = rule_named(rule) if isinstance(rule, str) else OwnRule(*rule)
        weights = None if array is None else Weights(array)
        vars(self)["_view"] = GameView(
            alphabet, secrets, guesses, rule, hard, weights, any_own_guess
        )

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Game cannot be changed; make another")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        if self._view.weights is None:
            return self._plain_repr()
        return f"<{self._plain_repr().strip('<>')}, with weights>"

    def _plain_repr(self) -> str:
        secrets, guesses, rule = self._view.secrets, self._view.guesses, self._view.rule
        hard = ", hard=True" if self.hard else ""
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
        """How many symbols a code has."""
        return self._view.pegs

    @property
    def symbols(self) -> tuple[str, ...]:
        """Those that a peg may hold, in code order."""
        return self._view.symbols

    @property
    def colors(self) -> int:
        """The number of symbols."""
        return len(self._view.symbols)

    @property
    def feedback(self) -> RuleName | Literal["table"]:
        """The name of the rule; "table" for one of your own."""
        return cast("RuleName | Literal['table']", self._view.rule.name)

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
    def weights(self) -> NDArray[np.int64] | None:
        """How likely each secret is, in code order; None if the game has no weights."""
        return self._view.weights.array if self._view.weights else None

    @property
    def replies(self) -> tuple[Reply, ...]:
        """Every reply, sorted, the win last. For words: every one that their length allows.

        But where marks have 9 or more pegs, and the pairs of a secret and a listed guess are fewer
        than 3 to that power, it has just those that occur.
        """
        return self._view.replies

    def score(self, secret: CodeLike, guess: CodeLike) -> Reply:
        """The reply that a `secret` gives to a `guess`: a `Feedback`, `Marks`, or your rule's own.

        >>> Game().score("3632", "1233")
        Feedback(bulls=1, cows=2)
        """
        view = self._view
        if (reply := view.score_plain_texts(secret, guess)) is None:
            return view.score(view.read_secret(secret), view.read_guess(guess))
        return reply

    def random_secret(self, seed: int | None = None) -> str:
        """Any secret, each as likely as its weight says. The same `seed` gives the same one.

        >>> Game().random_secret(7) == Game().random_secret(7)
        True
        """
        chance = random.SystemRandom() if seed is None else random.Random(read_seed(seed))
        view, weights = self._view, self._view.weights
        if weights and weights.uneven:
            return view.write(view.secrets.code(weights.secret_at(chance.randrange(weights.total))))
        return view.write(view.secrets.code(chance.randrange(self.size)))

    def codes(self) -> NDArray[np.unsignedinteger[Any]]:
        """Every secret in code order, as an array (size, pegs) of indices into `symbols`.

        Over 2²⁸ secrets are `TooLarge`.

        It is of `uint8` for up to 256 symbols, and else of `uint16`.

        >>> Game(2, 2).codes().tolist()
        [[0, 0], [0, 1], [1, 0], [1, 1]]
        """
        pieces, dtype, start = self._view.secret_pieces(), self._view.dtype, 0
        work = f"listing the {self.size:,} secrets"
        require_memory(self.size * self.pegs * dtype.itemsize, work, "use fewer pegs or colors")
        rows = np.empty((self.size, self.pegs), dtype)
        for piece in pieces:
            rows[start : start + len(piece)] = piece
            start += len(piece)
        return rows

    def encode(self, codes: Iterable[CodeLike]) -> NDArray[np.unsignedinteger[Any]]:
        """A list of `codes` as an array (n, pegs) of indices into `symbols`.

        >>> Game().encode(["1122", "6543"]).tolist()
        [[0, 0, 1, 1], [5, 4, 3, 2]]
        """
        if not is_list(codes):
            raise InvalidCode(f"encode takes a list of codes, not {quote(codes)}; put it in [ ]")
        rows = [self._view.read_guess(code) for code in codes]
        return np.array(rows, self._view.dtype).reshape(len(rows), self.pegs)

    def decode(self, array: ArrayLike) -> list[str]:
        """An `array` (n, pegs) of indices into `symbols`, as a list of codes.

        >>> Game().decode([[0, 0, 1, 1]])
        ['1122']
        """
        rows = self._view.read_rows("the array", array)
        pieces = (rows[start : start + 4096].tolist() for start in range(0, len(rows), 4096))
        return [self._view.write(row) for piece in pieces for row in piece]

    def score_pairs(
        self, secrets: ArrayLike, guesses: ArrayLike
    ) -> NDArray[np.unsignedinteger[Any]]:
        """The reply of each secret to the guess in its row, as n indices into `replies`.

        `secrets` and `guesses` are arrays (n, pegs), as `codes` and `encode` make. Either may be
        one code, which meets every row of the other.

        The indices are `uint8` for up to 255 replies, `uint16` for up to 65,535, and else `uint32`.
        It releases the GIL, and reads such arrays in place. A row need not be a legal code; but a
        reply that is not one of `replies` is an `InvalidCode`.

        >>> game = Game()
        >>> found = game.score_pairs(game.encode(["3632", "1122"]), game.encode(["1122"]))
        >>> [game.replies[index] for index in found]
        [Feedback(bulls=1, cows=0), Feedback(bulls=4, cows=0)]
        """
        view = self._view
        rows = view.read_secret_rows(secrets, True), view.read_rows("guesses", guesses, True)
        return self._indices.pairs(*rows)

    def score_table(
        self, secrets: ArrayLike, guesses: ArrayLike
    ) -> NDArray[np.unsignedinteger[Any]]:
        """The replies of m `secrets` to n `guesses`, as an array (m, n) of indices into `replies`.

        >>> game = Game(1, 3)
        >>> game.score_table(game.codes(), game.encode(["1", "2"])).tolist()
        [[1, 0], [0, 1], [0, 0]]
        """
        view = self._view
        rows = view.read_secret_rows(secrets), view.read_rows("guesses", guesses)
        return self._indices.table(*rows)

    def score_many(
        self, secrets: ArrayLike, guesses: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """The bulls and the cows of m `secrets` against n `guesses`, as two arrays (m, n).

        Both are of `uint8`. Of marks, they count the greens and the yellows. A rule of your own has
        none.

        >>> game = Game()
        >>> bulls, cows = game.score_many(game.encode(["3632"]), game.encode(["1122", "1233"]))
        >>> bulls.tolist(), cows.tolist()
        ([[1, 1]], [[0, 2]])
        """
        view = self._view
        if isinstance(view.rule, OwnRule):
            raise KeypegError("a rule of your own has no bulls and cows; use score_table")
        scorer = view.scorer if view.has_counts else Scorer(BULLS_COWS, len(self.symbols))
        rows = view.read_rows("secrets", secrets), view.read_rows("guesses", guesses)
        return scorer.score_many(*rows)

    def partition(self, guess: CodeLike, *, secrets: ArrayLike | None = None) -> dict[Reply, int]:
        """How many secrets give each reply to the `guess`; replies that none gives are left out.

        It counts the array `secrets`, or else all of the game's. Over 2²⁸ of those are `TooLarge`.

        >>> Game(2, 3, feedback="bulls").partition("12")
        {Feedback(bulls=0, cows=0): 4, Feedback(bulls=1, cows=0): 4, Feedback(bulls=2, cows=0): 1}
        """
        view, code = self._view, self._view.read_guess(guess)
        if secrets is None:
            return view.scorer.partition(view.secret_pieces(), code)
        return view.scorer.partition(in_pieces(view.read_secret_rows(secrets)), code)

    @cached_property
    def _indices(self) -> ReplyIndices:
        return ReplyIndices(self._view)


_SPACES = {"Board": Board, "Words": Words, "Names": Names}
_OLDER_FIELDS = [False, False, None, False]  # For the last fields of a pickle that has fewer.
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


def holding_guesses(game: Game, guesses: Iterable[Code]) -> Game:
    """The game, with those of a player's own guesses that its list lacks."""
    view = with_guesses(view_of(game), guesses)
    return game if view is view_of(game) else game_of(view, type(game))


def stored_game(fields: dict[str, Any], given: Game | None) -> Game:
    """That of a solver's or a match's data. If one is given, it must be the same."""
    stored = field(fields, "game", (dict, str))
    if given is None and isinstance(stored, str):
        raise KeypegError("it has only a digest of its game; pass that game as game=")
    if given is None:
        return Game.from_dict(stored)
    digest = stored if isinstance(stored, str) else game_digest(read_game_dict(stored))
    if digest != game_digest(view_of(given)):
        raise KeypegError(f"it is of another game than {given!r}")
    return given


def read_game(fields: dict[str, Any]) -> Game:
    return game_of(read_view(fields), Game)
