"""A game as the layers above see it: in codes and numbers, where `Game` speaks in text."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.cached import cached_property
from .._base.errors import InvalidCode, InvalidFeedback, InvalidGame, KeypegWarning, TooLarge
from .._base.feedback import Reply, spell
from .._base.wording import option, quote, size_text
from .._native.core import PlainReader, StopToken
from .._runtime.memory import require_memory
from .._text.codes import Alphabet, CodeLike, refusal
from .._text.marks import from_letters, looks_all_grey, looks_like_marks
from .._text.replies import FeedbackLike
from .rules import POSITIONS, CountingRule, Rule
from .scoring import Scorer
from .spaces import MOST_LISTED, Code, Role, Rows, Space, Unsigned
from .weights import WeightArray, Weights

_PIECE = 1 << 14  # Secrets numbered at a time.
_FOR_WORDLE = "Wordle's colours need --game wordle, or feedback='positions' in Python"


def require_hard_rule(hard: bool, rule: object) -> None:
    if hard and rule is not POSITIONS:
        raise InvalidGame(
            f"hard mode is about marks for each place; add {option('feedback', POSITIONS.name)}, "
            f"or leave {option('hard')} out"
        )


@dataclass(frozen=True)
class GameView:
    alphabet: Alphabet
    secrets: Space
    guesses: Space  # They hold the secrets.
    rule: Rule
    hard: bool = False  # Must a guess use what the earlier marks showed?
    weights: Weights | None = None
    any_own_guess: bool = (
        False  # May a player guess any string, though only `guesses` are suggested?
    )

    def __post_init__(self) -> None:
        require_hard_rule(self.hard, self.rule)
        if self.pegs > self.rule.most_pegs:
            raise InvalidGame(
                f"with {self.rule.name} feedback a code has at most {self.rule.most_pegs} pegs, "
                f"not {self.pegs:,}"
            )
        if self.guesses == self.secrets:  # So that a list is indexed once.
            object.__setattr__(self, "guesses", self.secrets)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what is cached, some of which is native."""
        return GameView, tuple(getattr(self, each.name) for each in fields(self))

    @property
    def pegs(self) -> int:
        return self.alphabet.pegs

    @property
    def symbols(self) -> tuple[str, ...]:
        return self.alphabet.symbols

    @property
    def has_counts(self) -> bool:
        """Is a reply two counts, a `Feedback`?"""
        return isinstance(self.rule, CountingRule)

    @property
    def has_marks(self) -> bool:
        """Is a reply a mark for each peg?"""
        return self.rule is POSITIONS

    @property
    def has_letters(self) -> bool:
        """Are its codes the words of a language, rather than pegs or exact codes?"""
        return self.alphabet.words and not self.alphabet.exact

    @property
    def has_uneven_weights(self) -> bool:
        """Are some secrets likelier than others?"""
        return self.weights is not None and self.weights.uneven

    @property
    def weight_unit(self) -> int:
        return self.weights.unit if self.weights else 1

    @cached_property
    def without_weights(self) -> "GameView":
        return replace(self, weights=None)

    @cached_property
    def with_further_secrets(self) -> "GameView":
        """In which each guess word may be the secret. A user's rule says nothing of those."""
        if not self.guesses.words or self.secrets is self.guesses or self.rule.table is not None:
            return self
        return replace(self, secrets=self.guesses, weights=None)

    def weights_of(self, numbers: NDArray[Any]) -> WeightArray:
        """Of some secrets, by their numbers among the guesses. With no weights, each has 1."""
        if self.weights is None:
            return np.ones(len(numbers), np.int64)
        if self.secrets is not self.guesses:
            numbers = self.secrets.numbers(self.guesses.codes(numbers))
        return np.asarray(self.weights.array[numbers])

    @cached_property
    def guess_weights(self) -> WeightArray:
        """That of each guess in lowest terms, as native code takes them; 0 if it is no secret."""
        assert self.weights
        weights = np.zeros(self.guesses.size, np.int64)
        weights[self.secret_numbers(StopToken())] = self.weights.array // self.weights.unit
        return weights

    def secret_numbers(self, token: StopToken) -> NDArray[np.uint32]:
        """Among the guesses, in code order."""
        if self.secrets is self.guesses:
            return np.arange(self.secrets.size, dtype=np.uint32)
        rows, pieces = self.secrets.rows(token), []
        for start in range(0, len(rows), _PIECE):
            token.check()
            pieces.append(self.guesses.numbers(rows[start : start + _PIECE]))
        return np.concatenate(pieces).astype(np.uint32, copy=False)

    @property
    def dtype(self) -> np.dtype[np.unsignedinteger[Any]]:
        """Of the arrays of codes that users get."""
        return np.dtype(np.uint8 if len(self.symbols) <= 256 else np.uint16)

    @cached_property
    def replies(self) -> tuple[Reply, ...]:
        """Only for those who ask: the marks of 12 pegs are half a million."""
        return self.rule.replies(self.secrets, self.guesses)

    @cached_property
    def win(self) -> Reply:
        return self.reply_of(self.rule.reply_count(self.pegs) - 1)

    def reply_of(self, number: int) -> Reply:
        return self.rule.reply_of(int(number), self.pegs)

    def reply_number(self, reply: Reply) -> int:
        return self.rule.number(reply, self.pegs)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.rule, len(self.symbols))

    def score(self, secret: Sequence[int], guess: Sequence[int]) -> Reply:
        return self.scorer.matcher.score(secret, guess)

    @cached_property
    def score_plain_texts(self) -> Callable[[object, object], Reply]:
        """Gives None unless secret and guess are both legal, and written as keypeg writes them."""
        return partial(self.scorer.matcher.score_texts, *self._readers)

    @cached_property
    def _readers(self) -> tuple[PlainReader, PlainReader]:
        symbols = self.alphabet.plain_index, bool(self.alphabet.joiner)
        return self.secrets.reader(*symbols), self.guesses.reader(*symbols)

    def secret_pieces(self) -> Iterator[Unsigned]:
        if (size := self.secrets.size) > MOST_LISTED:
            raise TooLarge(
                f"the {size:,} secrets, about {size_text(size * self.pegs * self.dtype.itemsize)}, "
                f"are more than the {MOST_LISTED:,} codes that can be listed; use fewer pegs or "
                "colors, or take some secrets with random_secret and encode"
            )
        return self.secrets.pieces()

    def secret_rows(self) -> Rows:
        size = self.secrets.size
        require_memory(
            size * self.pegs * 4, f"listing the {size:,} secrets", "use fewer pegs or colors"
        )
        return self.secrets.rows(StopToken())

    def write(self, code: Iterable[int]) -> str:
        if self.alphabet.same_letters:  # A word is written as its list spells it.
            listed, code = self.guesses if self.guesses.words else self.secrets, tuple(code)
            if listed.holds(code):
                return listed.words[listed.number(code)]
        return self.alphabet.write(code)

    def read_secret(self, text: CodeLike) -> Code:
        return self._readers[0].read(text) or self._read_code(text, self.secrets, "secret")

    def read_guess(self, text: CodeLike) -> Code:
        return self._readers[1].read(text) or self._read_code(text, self.guesses, "guess")

    def _read_code(self, text: CodeLike, space: Space, role: Role) -> Code:
        code = self.alphabet.read(text)
        if space.holds(code) or (self.any_own_guess and role == "guess"):
            return code
        reason, cause, advice = space.why_not(code, role)
        if self.alphabet.exact:
            cause, advice = f"is no {role} of this game", ""
        raise refusal(reason, f"the {role} {quote(self.write(code))} {cause}", advice)

    def read_reply(self, text: FeedbackLike, guess: Code | None = None) -> Reply:
        """With its `guess`, the marks of a word may also be spelt in its own letters."""
        if guess and self.has_marks and self.has_letters:
            text = from_letters(text, self.write(guess), self.alphabet.spelling.lower) or text
        mistakable = self.has_counts and self.has_letters
        try:
            reply = self.rule.read(text, self.secrets, self.guesses)
        except InvalidFeedback as error:
            if mistakable and looks_like_marks(text, self.pegs):
                error.add_note(_FOR_WORDLE)
            raise
        if mistakable and looks_all_grey(text, self.pegs):
            message = f"{quote(text)} was read as key pegs, {spell(reply)}; {_FOR_WORDLE}"
            warnings.warn(message, KeypegWarning, stacklevel=2)
        return reply

    def is_guess(self, text: str) -> bool:
        try:
            self.read_guess(text)
        except InvalidCode:
            return False
        return True

    def is_reply(self, text: str) -> bool:
        try:
            self.read_reply(text)
        except InvalidFeedback:
            return False
        return True

    def read_rows(self, name: str, array: ArrayLike, lone: bool = False) -> Unsigned:
        """With `lone`, one code may come without the brackets of a row."""
        wanted = f"{name} must be an integer array of shape (n, {self.pegs}), as encode makes"
        try:
            rows = np.asarray(array)
        except (ValueError, TypeError):
            raise InvalidCode(f"{wanted}, not {quote(array)}") from None
        if lone and rows.shape == (self.pegs,):
            rows = rows[None]
        if rows.dtype.kind not in "iu" or rows.ndim != 2 or rows.shape[1] != self.pegs:
            raise InvalidCode(f"{wanted}, not one of {rows.dtype} with shape {rows.shape}")
        if rows.dtype != self.dtype or not rows.flags.c_contiguous:
            require_memory(rows.size * 4, f"copying {name}", "pass fewer rows at a time")
        for value in (rows.min(initial=0), rows.max(initial=0)):
            if not 0 <= int(value) < len(self.symbols):
                raise InvalidCode(
                    f"{name} holds {value}, but its values are indices into the symbols, "
                    f"from 0 to {len(self.symbols) - 1}; encode makes them from codes"
                )
        return np.ascontiguousarray(rows, self.dtype)

    def read_secret_rows(self, array: ArrayLike, lone: bool = False) -> Unsigned:
        rows = self.read_rows("secrets", array, lone)
        if self.rule.table is not None and rows.max(initial=0) >= self.secrets.size:
            other = quote(self.symbols[rows.max()])
            raise InvalidCode(f"secrets holds {other}, which is only a guess of this game")
        return rows
