"""Codes as text: between what people type and indices into a game's symbols."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from .._base.cached import cached_property
from .._base.errors import InvalidCode, with_reason
from .._base.wording import count, quote
from .graphemes import graphemes, splitter, stand_alone
from .letters import WITHOUT_FINALS, Groups, Spelling, letter_index
from .symbols import LONGEST_SYMBOL, is_picture, symbol_text

CodeLike = str | Sequence[str | int]

_SYMBOLS_SHOWN = 12
_BRACKETS = ("[]", "()")


def refusal(reason: str, message: str, advice: str = "") -> InvalidCode:
    return with_reason(InvalidCode(message), reason, advice)


def _loosely(text: str) -> str:
    """Without what people do not see as a difference: case, width, an emoji's style or keycap."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(WITHOUT_FINALS)
    return re.sub("[\ufe0e\ufe0f\u20e3]", "", text)


@dataclass(frozen=True)
class Alphabet:
    symbols: tuple[str, ...]
    pegs: int
    words: bool = False
    keep_yo: bool = False  # These three are the `Spelling` of words.
    turkish: bool = False
    same_letters: Groups = ()
    exact: ClassVar[bool] = False  # Are codes taken as they stand?

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.keep_yo, self.turkish, self.same_letters)

    @cached_property
    def index(self) -> dict[str, int]:
        return letter_index(self.symbols, self.same_letters)

    @cached_property
    def plain_index(self) -> dict[str, int]:
        """The symbols that `read` finds again in any code that `write` makes of them."""
        joined = not self.joiner and self.pegs > 1
        if joined and (self._split or max(map(len, self.index)) > 1):
            return {}
        return {name: at for name, at in self.index.items() if self._fold(name) == name}

    @cached_property
    def _loose_index(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, symbol in enumerate(self.symbols):
            found[_loosely(symbol)].append(index)
        return dict(found)

    @cached_property
    def joiner(self) -> str:
        together = self.words or all(len(graphemes(symbol)) == 1 for symbol in self.symbols)
        return "" if together else " "

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Emoji are hard to type, so each may be given by its number, from 1."""
        if self.words or not any(map(is_picture, self.symbols)):
            return {}
        if any(symbol.isdigit() for symbol in self._loose_index):
            return {}
        return {str(index + 1): index for index in range(len(self.symbols))}

    @cached_property
    def _characters(self) -> set[str]:
        return set("".join(self.index))

    @cached_property
    def _split(self) -> Callable[[str], list[str]] | None:
        """For symbols that may join into one character, which must be told apart by name."""
        return None if stand_alone(self._characters) else splitter(self.index)

    @cached_property
    def _separators(self) -> re.Pattern[str]:
        """As in 1-2-3-4 and ['red', 'blue'], unless a symbol holds such a character."""
        separators = [r"[\s,]+"]
        if self._characters.isdisjoint("-–"):
            separators.append(r"(?<=[^\s,])[-–](?=[^\s,])")
        if quotes := "".join({"'", '"'} - self._characters):
            separators.append(rf"(?<![^\s,])[{quotes}]|[{quotes}](?![^\s,])")
        return re.compile("|".join(separators))

    def has_sign(self, sign: str) -> bool:
        """May this quote or comment sign be part of a code?"""
        return sign in self.symbols

    def write(self, code: Iterable[int]) -> str:
        names = [self.symbols[index] for index in code]
        text = self.joiner.join(names)
        if self._split and not self.joiner and self._split(self._fold(text)) != names:
            return " ".join(names)  # Joined, as 👍 and 🏽 are, they would read as another symbol.
        return text

    def read(self, code: object) -> tuple[int, ...]:
        names = self._names(code)
        if len(names) != self.pegs:
            example = self.write(index % len(self.symbols) for index in range(self.pegs))
            raise refusal(
                "length",
                f"{quote(code)} has {count(len(names), 'letter' if self.words else 'symbol')}, "
                f"and a code of this game has {self.pegs}"
                + ("" if self.words else f", as in {quote(example)}"),
            )
        if all(name in self.numbers for name in names):  # Else a short guess might take its reply.
            return tuple([self.numbers[name] for name in names])
        if self.numbers:  # A number is blamed only if all else is right.
            for name in names:
                if name not in self.numbers:
                    self._find(name, code)
        return tuple([self._find(name, code) for name in names])

    def is_code(self, text: str) -> bool:
        try:
            self.read(text)
        except InvalidCode:
            return False
        return True

    def is_spaced(self, words: Sequence[str]) -> bool:
        """Do these words start a code with gaps between its symbols, right or mistyped?"""
        if self.words or self.pegs == 1 or len(words) < 2:
            return False
        named = any(_loosely(word) in self._loose_index for word in words[:2])
        return len(words[0]) == 1 or (named and bool(self.joiner))

    def _names(self, code: object) -> Sequence[str]:
        if isinstance(code, np.ndarray):
            raise refusal(
                "type",
                "a NumPy array holds indices, not symbols; turn it into codes with game.decode",
            )
        if isinstance(code, list | tuple):
            return [self._fold(symbol_text(symbol) or quote(symbol)) for symbol in code]
        if not isinstance(code, str):
            raise refusal(
                "type",
                f"{quote(code)} is not a code",
                "give a str or a list of symbols; put it in quotes",
            )
        if len(code) > 4 * self.pegs * LONGEST_SYMBOL:
            raise refusal(
                "length", f"{quote(code)} is far longer than a code of {self.pegs} symbols"
            )
        text = self._fold(code).strip()
        if (ends := text[:1] + text[-1:]) in _BRACKETS and self._characters.isdisjoint(ends):
            text = text[1:-1]
        names = [name for name in self._separators.split(text) if name]
        if len(names) != 1 or self.pegs == 1 or names[0] in self.index:
            return names
        own = self._split(names[0]) if self._split else []
        if len(own) == self.pegs and self.index.keys() >= set(own):
            return own
        characters = graphemes(names[0])
        if len(characters) != self.pegs and self.index.keys() >= set(names[0]):
            return names[0]  # Such symbols as the halves of a flag fuse when they are joined.
        return characters

    def _fold(self, text: str) -> str:
        return self.spelling.lower(text) if self.words else unicodedata.normalize("NFC", text)

    def _find(self, name: str, code: object) -> int:
        if name in self.index:
            return self.index[name]
        loose = _loosely(name)
        matches = self._loose_index.get(loose, [])
        if not matches and loose[:1].isalpha() and self.joiner:
            starts = [key for key in self._loose_index if key.startswith(loose)]
            matches = [index for key in starts for index in self._loose_index[key]]
        if len(matches) == 1:
            return matches[0]
        if matches:
            choices = " or ".join(self.symbols[index] for index in matches[:_SYMBOLS_SHOWN])
            raise refusal(
                "symbol", f"{quote(name)} in {quote(code)} could be {choices}; write it out"
            )
        if self.words:
            reason = "unknown-word" if name.isalpha() else "symbol"
            raise refusal(
                reason, f"{quote(code)} has {quote(name)}, which is in no word of the list"
            )
        shown = list(self.symbols)
        if len(shown) > _SYMBOLS_SHOWN:
            shown[_SYMBOLS_SHOWN - 2 : -1] = ["..."]
        use = " ".join(shown)
        if self.numbers:
            use += f", or only their numbers, 1 to {len(self.symbols)}"
        raise refusal(
            "symbol", f"{quote(name)} in {quote(code)} is not a symbol of this game; use {use}"
        )
