"""Codes as text: between what people type and indices into a game's symbols."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from .._base.cached import cached_property
from .._base.errors import InvalidCode
from .._base.wording import count, quote
from .graphemes import graphemes
from .symbols import LONGEST_SYMBOL, symbol_text

CodeLike = str | Sequence[str | int]

_SEPARATORS = re.compile(r"[\s,]+")
_SYMBOLS_SHOWN = 12

# Under one of these marks, е would be another letter when the word is next read.
_YO = re.compile(r"ё(?![^\w\s]*[\u0300\u0306\u0308])")


def fold_word(text: str, keep_yo: bool) -> str:
    """Words are kept in lower case and NFC, and by default with е for ё."""
    text = unicodedata.normalize("NFC", text.lower())
    return text if keep_yo else _YO.sub("е", text)


def _loosely(text: str) -> str:
    """Without what people do not see as a difference: case, width, an emoji's style selector."""
    return (
        unicodedata.normalize("NFKC", text).casefold().replace("\ufe0f", "").replace("\ufe0e", "")
    )


@dataclass(frozen=True)
class Alphabet:
    symbols: tuple[str, ...]
    pegs: int
    words: bool = False
    keep_yo: bool = False

    @cached_property
    def _index(self) -> dict[str, int]:
        return {symbol: index for index, symbol in enumerate(self.symbols)}

    @cached_property
    def _loose_index(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, symbol in enumerate(self.symbols):
            found[_loosely(symbol)].append(index)
        return dict(found)

    @cached_property
    def joiner(self) -> str:
        return "" if all(len(graphemes(symbol)) == 1 for symbol in self.symbols) else " "

    def write(self, code: Iterable[int]) -> str:
        return self.joiner.join([self.symbols[index] for index in code])

    def read(self, code: object) -> tuple[int, ...]:
        names = self._names(code)
        if len(names) != self.pegs:
            example = self.write(index % len(self.symbols) for index in range(self.pegs))
            raise InvalidCode(
                f"{quote(code)} has {count(len(names), 'letter' if self.words else 'symbol')}, "
                f"and a code of this game has {self.pegs}"
                + ("" if self.words else f", as in {quote(example)}")
            )
        return tuple([self._find(name, code) for name in names])

    def is_code(self, text: str) -> bool:
        try:
            self.read(text)
        except InvalidCode:
            return False
        return True

    def _names(self, code: object) -> Sequence[str]:
        if isinstance(code, np.ndarray):
            raise InvalidCode(
                "a NumPy array holds indices, not symbols; turn it into codes with game.decode"
            )
        if isinstance(code, list | tuple):
            return [self._fold(symbol_text(symbol) or quote(symbol)) for symbol in code]
        if not isinstance(code, str):
            raise InvalidCode(
                f"a code is a str or a list of symbols, not {quote(code)}; put it in quotes"
            )
        if len(code) > 4 * self.pegs * LONGEST_SYMBOL:
            raise InvalidCode(f"{quote(code)} is far longer than a code of {self.pegs} symbols")
        names = [name for name in _SEPARATORS.split(self._fold(code)) if name]
        if len(names) != 1 or self.pegs == 1 or names[0] in self._index:
            return names
        characters = graphemes(names[0])
        if len(characters) != self.pegs and self._index.keys() >= set(names[0]):
            return names[0]  # Such symbols as the halves of a flag fuse when they are joined.
        return characters

    def _fold(self, text: str) -> str:
        return fold_word(text, self.keep_yo) if self.words else unicodedata.normalize("NFC", text)

    def _find(self, name: str, code: object) -> int:
        if name in self._index:
            return self._index[name]
        loose = _loosely(name)
        matches = self._loose_index.get(loose, [])
        if not matches and loose[:1].isalpha() and self.joiner:
            starts = [key for key in self._loose_index if key.startswith(loose)]
            matches = [index for key in starts for index in self._loose_index[key]]
        if len(matches) == 1:
            return matches[0]
        if matches:
            choices = " or ".join(self.symbols[index] for index in matches[:_SYMBOLS_SHOWN])
            raise InvalidCode(f"{quote(name)} in {quote(code)} could be {choices}; write it out")
        if self.words:
            raise InvalidCode(f"{quote(code)} has {quote(name)}, which is in no word of the list")
        shown = list(self.symbols)
        if len(shown) > _SYMBOLS_SHOWN:
            shown[_SYMBOLS_SHOWN - 2 : -1] = ["..."]
        raise InvalidCode(
            f"{quote(name)} in {quote(code)} is not a symbol of this game; use {' '.join(shown)}"
        )
