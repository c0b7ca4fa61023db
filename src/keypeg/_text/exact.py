"""Codes that are taken as they stand: in their case, and with their spaces and signs."""

from collections.abc import Callable, Iterable

import numpy as np

from .._base.cached import cached_property
from .._base.wording import quote
from .codes import Alphabet, refusal
from .graphemes import splitter


class ExactAlphabet(Alphabet):
    """With one peg, each code is a symbol, however long."""

    exact = True

    @cached_property
    def _letters(self) -> Callable[[str], list[str]]:
        return splitter(self.index) if self.pegs > 1 else lambda text: [text]

    @cached_property
    def plain_index(self) -> dict[str, int]:
        return self.index if self.pegs == 1 or self._letters is list else {}

    @cached_property
    def _longest(self) -> int:
        return self.pegs * max(map(len, self.symbols))

    def has_sign(self, sign: str) -> bool:
        return sign in self._characters

    def write(self, code: Iterable[int]) -> str:
        return "".join([self.symbols[index] for index in code])

    def read(self, code: object) -> tuple[int, ...]:
        if isinstance(code, np.ndarray):
            return super().read(code)  # Which refuses it.
        if not isinstance(code, str | list | tuple):
            raise refusal("type", f"a code is a str, not {quote(code)}; put it in quotes")
        names = self._letters(code[: self._longest + 1]) if isinstance(code, str) else code
        known = [self.index[name] for name in names if isinstance(name, str) and name in self.index]
        if not len(names) == len(known) == self.pegs:
            reason = "length" if len(names) != self.pegs else "symbol"
            message = f"{quote(code)} is not a code of this game; mind its case and spaces"
            raise refusal("unknown-word" if self.pegs == 1 else reason, message)
        return tuple(known)
