"""The rules of one game."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _scoring
from ._cached import cached_property
from ._checks import flag, is_list, read_seed, whole
from ._errors import InvalidCode, InvalidFeedback, InvalidGame
from ._feedback import RULES, Feedback, outcomes, spell
from ._memory import require_memory
from ._native.kernels import MOST_PEGS
from ._native.watch import Watch
from ._presets import preset_arguments
from ._spaces import Board, Code, Rows, Space, Words
from ._text.alphabet import Alphabet, CodeLike
from ._text.replies import FeedbackLike, read_reply
from ._text.symbols import default_symbols, read_symbols
from ._text.words import WordReader, letters_of
from ._wording import quote


class Game:
    """Which codes may be the secret and a guess, and what a guess is told.

    A game is immutable, hashable and picklable, and lists no code until it must.
    """

    _alphabet: Alphabet
    _secrets: Space
    _guesses: Space
    _rule: str

    def __init__(
        self,
        pegs: int = 4,
        colors: int | None = None,
        *,
        symbols: str | Iterable[str | int] | None = None,
        repeats: bool = True,
        guess_repeats: bool | None = None,
        leading_zero: bool = True,
        feedback: str = "bulls-cows",
    ) -> None:
        pegs = whole("pegs", pegs, 1, MOST_PEGS, InvalidGame)
        if symbols is None:
            names = default_symbols(6 if colors is None else colors)
        else:
            names = read_symbols(symbols)
            if colors is not None and whole("colors", colors, 1, None, InvalidGame) != len(names):
                raise InvalidGame(
                    f"colors is {colors}, but {len(names)} symbols are given; drop one"
                )

        repeats = flag("repeats", repeats, InvalidGame)
        if guess_repeats is None:
            guess_repeats = repeats
        guess_repeats = flag("guess_repeats", guess_repeats, InvalidGame)
        if pegs == 1:
            repeats = guess_repeats = True
        if repeats and not guess_repeats:
            raise InvalidGame(
                "a secret that repeats a symbol could never be guessed; "
                "set repeats=False too, or leave guess_repeats out"
            )
        if not repeats and pegs > len(names):
            raise InvalidGame(
                f"{pegs} pegs with no repeats need at least {pegs} symbols, not {len(names)}; "
                "add symbols or allow repeats"
            )
        barred = not flag("leading_zero", leading_zero, InvalidGame) and "0" in names
        if barred and len(names) == 1:
            raise InvalidGame("with 0 as the only symbol, every code has a leading zero; allow it")
        zero = names.index("0") if barred else None
        self._set(
            Alphabet(names, pegs),
            Board(pegs, len(names), repeats, zero),
            Board(pegs, len(names), guess_repeats, zero),
            feedback,
        )

    @classmethod
    def preset(cls, name: str) -> Self:
        """`mastermind`, `super-mastermind`, `bulls-and-cows`, or pegs x colors, as in `6x9`."""
        return cls(**preset_arguments(name))

    @classmethod
    def from_words(
        cls,
        words: Iterable[str] | Path,
        *,
        guesses: Iterable[str] | Path | str | None = None,
        feedback: str = "bulls-cows",
        pegs: int | None = None,
        encoding: str | None = None,
        keep_yo: bool = False,
        without: Iterable[str] = (),
    ) -> Self:
        """A game whose secret is one of `words`, less those in `without`.

        A guess is one of them or of `guesses`; with `guesses="any"`, any string of their letters.
        """
        if pegs is not None:
            pegs = whole("pegs", pegs, 1, MOST_PEGS, InvalidGame)
        keep_yo = flag("keep_yo", keep_yo, InvalidGame)
        reader, picking = WordReader(encoding, keep_yo), pegs is not None
        secrets, pegs = reader.read(words, pegs, picking=picking)
        if not secrets:
            raise InvalidGame(f"the list has no words of {pegs} letters")
        further: tuple[str, ...] | None = ()
        if isinstance(guesses, str) and guesses == "any":
            further = None
        elif guesses is not None:
            further, _ = reader.read(guesses, pegs, picking=picking)
        return cls._of_words(secrets, further, pegs, keep_yo, feedback)._without(without)

    @classmethod
    def _of_words(
        cls,
        secrets: tuple[str, ...],
        further: Iterable[str] | None,
        pegs: int,
        keep_yo: bool,
        rule: str,
    ) -> Self:
        """`further` are the other words that may be guessed; None allows any string."""
        allowed = tuple(sorted({*secrets, *further})) if further else secrets
        letters = letters_of(allowed)
        return cls._of(
            Alphabet(letters, pegs, words=True, keep_yo=keep_yo),
            Words(secrets, letters, pegs),
            Board(pegs, len(letters), True) if further is None else Words(allowed, letters, pegs),
            rule,
        )

    def _without(self, words: Iterable[str], guessed: Iterable[str] = ()) -> Self:
        """The word game with these struck. Those already `guessed` stay legal, for their clues."""
        keep_yo, secrets, guesses = self._alphabet.keep_yo, self._secrets, self._guesses
        struck = set(WordReader(None, keep_yo).entries(words))
        if not struck or not isinstance(secrets, Words):
            return self
        allowed = set(guesses.words if isinstance(guesses, Words) else secrets.words)
        if unknown := struck - allowed:
            raise InvalidGame(f"{quote(min(unknown))} cannot be struck: it is not in the list")
        if not (left := tuple(word for word in secrets.words if word not in struck)):
            raise InvalidGame("every word is struck; one must be the secret")
        further = (allowed - struck).union(guessed) if isinstance(guesses, Words) else None
        return self._of_words(left, further, self.pegs, keep_yo, self._rule)

    @classmethod
    def _of(cls, alphabet: Alphabet, secrets: Space, guesses: Space, rule: str) -> Self:
        game = cls.__new__(cls)
        game._set(alphabet, secrets, guesses, rule)
        return game

    def _set(self, alphabet: Alphabet, secrets: Space, guesses: Space, rule: str) -> None:
        if not isinstance(rule, str) or rule not in RULES:
            raise InvalidGame(f"there is no feedback rule {quote(rule)}; choose {', '.join(RULES)}")
        guesses = secrets if guesses == secrets else guesses
        vars(self).update(_alphabet=alphabet, _secrets=secrets, _guesses=guesses, _rule=rule)

    def _key(self) -> tuple[Alphabet, Space, Space, str]:
        return self._alphabet, self._secrets, self._guesses, self._rule

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, self._key()

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Game cannot be changed; make another")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        if isinstance(self._secrets, Words) or isinstance(self._guesses, Words):
            return f"<Game of {self.size} words of {self.pegs} letters, feedback={self._rule!r}>"
        plain = self.symbols == default_symbols(len(self.symbols))
        arguments = [
            f"pegs={self.pegs}",
            f"colors={len(self.symbols)}" if plain else f"symbols={list(self.symbols)}",
            "" if self._secrets.repeats else "repeats=False",
            "" if self._guesses == self._secrets else "guess_repeats=True",
            "" if self._secrets.zero is None else "leading_zero=False",
            "" if self._rule == "bulls-cows" else f"feedback={self._rule!r}",
        ]
        return f"Game({', '.join(filter(None, arguments))})"

    @property
    def pegs(self) -> int:
        return self._alphabet.pegs

    @property
    def symbols(self) -> tuple[str, ...]:
        return self._alphabet.symbols

    @property
    def size(self) -> int:
        """The number of secrets."""
        return self._secrets.size

    @cached_property
    def replies(self) -> tuple[Feedback, ...]:
        """Every reply, sorted, the win last. For words: every one that their length allows."""
        secrets, guesses, pairs = self._secrets, self._guesses, outcomes(self.pegs)
        if isinstance(secrets, Board) and isinstance(guesses, Board):
            pairs = [pair for pair in pairs if secrets.allows(guesses, *pair)]
        return tuple(sorted({RULES[self._rule](self.pegs, *pair) for pair in pairs}))

    def score(self, secret: CodeLike, guess: CodeLike) -> Feedback:
        """The reply to a guess."""
        return self._score(self._read_secret(secret), self._read_guess(guess))

    def random_secret(self, seed: int | None = None) -> str:
        """Any secret, each as likely. The same `seed` gives the same one."""
        chance = random.SystemRandom() if seed is None else random.Random(read_seed(seed))
        return self._alphabet.write(self._secrets.code(chance.randrange(self.size)))

    def codes(self) -> NDArray[np.unsignedinteger[Any]]:
        """Every secret in code order, as an array (size, pegs) of indices into `symbols`."""
        return self._secret_rows().astype(self._dtype)

    def encode(self, codes: Iterable[CodeLike]) -> NDArray[np.unsignedinteger[Any]]:
        """A list of codes as such an array."""
        if not is_list(codes):
            raise InvalidCode(f"encode takes a list of codes, not {quote(codes)}; put it in [ ]")
        rows = [self._read_guess(code) for code in codes]
        return np.array(rows, self._dtype).reshape(len(rows), self.pegs)

    def decode(self, array: ArrayLike) -> list[str]:
        """Such an array as a list of codes."""
        rows = self._read_rows("the array", array)
        pieces = (rows[start : start + 4096].tolist() for start in range(0, len(rows), 4096))
        return [self._alphabet.write(row) for piece in pieces for row in piece]

    def score_many(
        self, secrets: ArrayLike, guesses: ArrayLike
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """The bulls and the cows of m secrets against n guesses, as two arrays (m, n)."""
        rows = self._read_rows("secrets", secrets), self._read_rows("guesses", guesses)
        return _scoring.score_pairs(*rows, len(self.symbols), self._rule)

    def partition(
        self, guess: CodeLike, *, secrets: ArrayLike | None = None
    ) -> dict[Feedback, int]:
        """How many secrets give each reply to the guess; replies that none gives are left out."""
        code = self._read_guess(guess)
        rows = self._secret_rows() if secrets is None else self._read_rows("secrets", secrets)
        return _scoring.partition(rows, code, len(self.symbols), self._rule)

    @property
    def _win(self) -> Feedback:
        return self.replies[-1]

    @property
    def _dtype(self) -> type[np.unsignedinteger[Any]]:
        return np.uint8 if len(self.symbols) <= 256 else np.uint16

    def _score(self, secret: Sequence[int], guess: Sequence[int]) -> Feedback:
        return _scoring.score(secret, guess, len(self.symbols), self._rule)

    def _secret_rows(self) -> Rows:
        require_memory(
            self.size * self.pegs * 4,
            f"listing the {self.size:,} secrets",
            "use fewer pegs or colors",
        )
        return self._secrets.rows(Watch())

    def _read_secret(self, text: CodeLike) -> Code:
        return self._read_code(text, self._secrets, "secret", "repeats=True")

    def _read_guess(self, text: CodeLike) -> Code:
        return self._read_code(text, self._guesses, "guess", "guess_repeats=True (--guess-repeats)")

    def _read_code(self, text: CodeLike, space: Space, role: str, option: str) -> Code:
        code = self._alphabet.read(text)
        if space.holds(code):
            return code
        if isinstance(space, Words):
            cause = "is not in the word list; add it"
            if role == "guess":
                cause += ', or allow any string with guesses="any" (--any-guess)'
        elif code[0] == space.zero:
            cause = "starts with 0, which this game forbids; leading_zero=True allows that"
        else:
            cause = f"repeats a symbol, which this game forbids; {option} allows that"
        raise InvalidCode(f"the {role} {quote(self._alphabet.write(code))} {cause}")

    def _read_reply(self, text: FeedbackLike) -> Feedback:
        reply = read_reply(text, self.pegs, self._rule)
        if reply in self.replies:
            return reply
        if sum(reply) > self.pegs:
            cause = f"it counts {sum(reply)} pegs, and a code has {self.pegs}"
        elif reply == (self.pegs - 1, 1) and self._rule == "bulls-cows":
            cause = "with every other peg right, the last one cannot be out of place"
        else:
            cause = f"its replies are {' '.join(map(spell, self.replies[:40]))}"
        raise InvalidFeedback(
            f"no secret of this game gives the reply {spell(reply)}: {cause}; "
            "check it, and write it as bulls,cows"
        )

    def _read_rows(self, name: str, array: ArrayLike) -> Rows:
        wanted = f"{name} must be an integer array of shape (n, {self.pegs}), as encode makes"
        try:
            rows = np.asarray(array)
        except (ValueError, TypeError):
            raise InvalidCode(f"{wanted}, not {quote(array)}") from None
        if rows.dtype.kind not in "iu" or rows.ndim != 2 or rows.shape[1] != self.pegs:
            raise InvalidCode(f"{wanted}, not one of {rows.dtype} with shape {rows.shape}")
        require_memory(rows.size * 4, f"copying {name}", "pass fewer rows at a time")
        for value in (rows.min(initial=0), rows.max(initial=0)):
            if not 0 <= int(value) < len(self.symbols):
                raise InvalidCode(
                    f"{name} holds {value}, but its values are indices into the symbols, "
                    f"from 0 to {len(self.symbols) - 1}; encode makes them from codes"
                )
        return np.ascontiguousarray(rows, np.uint16)


def require_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InvalidGame(
            f"{quote(game)} is not a Game; make one with Game(...) or Game.preset(...)"
        )
    return game
