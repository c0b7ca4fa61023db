"""A game as the layers above see it: in codes and numbers, where `Game` speaks in text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._base.cached import cached_property
from .._base.errors import InvalidCode, InvalidFeedback
from .._base.feedback import Feedback, spell
from .._base.wording import quote
from .._native.core import StopToken
from .._runtime.memory import require_memory
from .._text.codes import Alphabet, CodeLike
from .._text.replies import FeedbackLike
from .rules import Rule
from .scoring import Scorer
from .spaces import Code, Role, Rows, Space


@dataclass(frozen=True)
class GameView:
    alphabet: Alphabet
    secrets: Space
    guesses: Space  # They hold the secrets.
    rule: Rule

    def __post_init__(self) -> None:
        if self.guesses == self.secrets:  # So that a list is indexed once.
            object.__setattr__(self, "guesses", self.secrets)

    @property
    def pegs(self) -> int:
        return self.alphabet.pegs

    @property
    def symbols(self) -> tuple[str, ...]:
        return self.alphabet.symbols

    @cached_property
    def replies(self) -> tuple[Feedback, ...]:
        return self.rule.replies(self.secrets, self.guesses)

    @property
    def win(self) -> Feedback:
        return self.replies[-1]

    @cached_property
    def numbered_replies(self) -> tuple[Feedback, ...]:
        return self.rule.numbered(self.pegs)

    def reply_number(self, reply: Feedback) -> int:
        return self.numbered_replies.index(reply)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.rule, len(self.symbols))

    def score(self, secret: Sequence[int], guess: Sequence[int]) -> Feedback:
        return self.scorer.score(secret, guess)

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
        return self._read_code(text, self.secrets, "secret")

    def read_guess(self, text: CodeLike) -> Code:
        return self._read_code(text, self.guesses, "guess")

    def _read_code(self, text: CodeLike, space: Space, role: Role) -> Code:
        code = self.alphabet.read(text)
        if not space.holds(code):
            raise InvalidCode(f"the {role} {quote(self.write(code))} {space.why_not(code, role)}")
        return code

    def read_reply(self, text: FeedbackLike) -> Feedback:
        reply = self.rule.read(text, self.pegs)
        if reply in self.replies:
            return reply
        listed = f"its replies are {' '.join(map(spell, self.replies[:40]))}"
        raise InvalidFeedback(
            f"no secret of this game gives the reply {spell(reply)}: "
            f"{self.rule.why_never(reply, self.pegs) or listed}; "
            "check it, and write it as bulls,cows"
        )

    def read_rows(self, name: str, array: ArrayLike) -> Rows:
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
