"""Word lists: from their entries to the words of a game."""

import unicodedata
import warnings
from collections import Counter
from itertools import compress, filterfalse
from typing import NamedTuple

from .._base.errors import InvalidGame, KeypegWarning, TooLarge
from .._base.wording import count, option, quote
from .._native.core import MOST_PEGS
from . import word_files
from .graphemes import code_points, graphemes, stand_alone
from .letters import Spelling
from .symbols import FORBIDDEN


def entries(text: str) -> list[str]:
    found = text.split(None, most := word_files.MOST_WORDS)
    if len(found) > most:
        raise TooLarge(f"a word list has at most {most:,} entries; shorten it")
    return found


class WordReader(NamedTuple):
    spelling: Spelling
    picking: bool  # Leave out entries that are not all letters, as those of other lengths are?
    names: bool  # Keep the capitalised entries of a list that is mostly in lower case?

    def read(self, text: str, pegs: int | None) -> tuple[tuple[str, ...], int]:
        """The different words of one length, sorted, and that length."""
        lowered = entries(self.spelling.lower(text))
        listed, names = list(dict.fromkeys(lowered)), self._names(text, lowered)
        words = listed if self.names else [word for word in listed if word not in names]
        characters = code_points(words)
        if found := FORBIDDEN.search("".join(characters)):
            word = next(word for word in words if found[0] in word)
            raise InvalidGame(f"{quote(word)} holds a control character; is the list text?")
        lengths = list(map(len, words if stand_alone(characters) else map(graphemes, words)))
        pegs = pegs or _one_length(lengths)
        kept = list(compress(words, map(pegs.__eq__, lengths)))
        if self.picking and (others := set(filterfalse(_in_words, characters))):
            numbers = 2 * sum(map(others.issuperset, words)) > len(words)  # Or equations.
            kept = list(filter(others.issuperset if numbers else others.isdisjoint, kept))
        if len(kept) < len(listed):
            message = self._account(len(listed), len(words), kept, names, pegs)
            warnings.warn(message, KeypegWarning, stacklevel=3)
        return tuple(sorted(kept)), pegs

    def _names(self, text: str, lowered: list[str]) -> set[str]:
        """The words that are only there with a capital, if most entries have none."""
        if text.islower() or text.isupper():
            return set()
        capitalised = [each for each in text.split() if each != each.lower()]
        if 2 * len(capitalised) >= len(lowered):
            return set()
        with_capital = Counter(self.spelling.lower(" ".join(capitalised)).split())
        in_all = Counter(filter(with_capital.__contains__, lowered))
        return {word for word, times in with_capital.items() if times == in_all[word]}

    def _account(self, listed: int, read: int, kept: list[str], names: set[str], pegs: int) -> str:
        causes = {
            f"that are not words of {pegs} letters": read - len(kept),
            "that are capitalised, as names are": listed - read,
        }
        left_out = " and ".join(f"{number:,} {why}" for why, number in causes.items() if number)
        message = f"kept {len(kept):,} of the list's {listed:,} entries, and left out {left_out}"
        if kept_names := len(names.intersection(kept)):
            further = count(kept_names, "capitalised word")
            message += f"; {option('names', False)} also leaves out {further}, as names are"
        return message


def _in_words(character: str) -> bool:
    """Letters and their marks, but not the apostrophe that Unicode counts as a letter."""
    return unicodedata.category(character)[0] in "LM" and character != "\u02bc"


def _one_length(lengths: list[int]) -> int:
    if not lengths:
        raise InvalidGame("the list has no words")
    (pegs, _), *others = Counter(lengths).most_common()
    if others:
        raise InvalidGame(
            f"the words have from {min(lengths)} to {max(lengths):,} letters; "
            f"pick one length, as with {option('pegs', pegs)}"
        )
    if pegs > MOST_PEGS:
        raise InvalidGame(f"the words have {pegs:,} letters, and the limit is {MOST_PEGS}")
    return pegs
