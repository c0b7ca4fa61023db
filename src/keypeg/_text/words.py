"""Word lists."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, islice
from os import PathLike

from .._base.checks import is_list
from .._base.errors import InvalidGame, KeypegWarning, TooLarge
from .._base.wording import quote
from .._native.core import MOST_PEGS
from .codes import fold_word
from .files import read_text
from .graphemes import code_points, graphemes, stand_alone
from .screens import screen_words
from .symbols import FORBIDDEN, MOST_SYMBOLS

MOST_WORDS = 5_000_000
MOST_BYTES = 100_000_000

_SEPARATORS = ',;"\ufeff\u037e'  # The last, the Greek question mark, is a semicolon in NFC.
_HUNSPELL_COUNT = re.compile(r"\s*[0-9]+[^\S\n]*\n(?![0-9\s,]*\Z)")  # Not a list of numbers.
_HUNSPELL_NOTES = re.compile(r"[/\t].*| \w\w:.*|\n#.*")  # Flags, grammar and comments.


@dataclass(frozen=True)
class WordReader:
    encoding: str | None
    keep_yo: bool

    def read(
        self, source: object, pegs: int | None, *, picking: bool
    ) -> tuple[tuple[str, ...], int]:
        """The different words of one length, sorted, and that length.

        If `picking`, entries that are not all letters are left out, as those of other lengths are.
        """
        words = self.entries(source)
        characters = code_points(words)
        if found := FORBIDDEN.search("".join(characters)):
            word = next(word for word in words if found[0] in word)
            raise InvalidGame(
                f"the word {quote(word)} holds a control character; is the list text?"
            )
        lengths = list(map(len, words if stand_alone(characters) else map(graphemes, words)))
        pegs = pegs or _one_length(lengths)
        kept = list(compress(words, map(pegs.__eq__, lengths)))
        if picking and (others := {each for each in characters if not _in_words(each)}):
            kept = list(filter(others.isdisjoint, kept))
        if len(kept) < len(words):
            message = (
                f"kept {len(kept):,} of the list's {len(words):,} entries, "
                f"and left out {len(words) - len(kept):,} that are not words of {pegs} letters"
            )
            warnings.warn(message, KeypegWarning, stacklevel=3)
        return tuple(sorted(kept)), pegs

    def entries(self, source: object) -> list[str]:
        text = _text_of(source, self.encoding)
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if isinstance(source, PathLike) and (count := _HUNSPELL_COUNT.match(text)):
            text = _HUNSPELL_NOTES.sub("", text[count.end() :])
        elif (on_screen := screen_words(text)) is not None:
            text = " ".join(on_screen)
        for separator in _SEPARATORS:
            text = text.replace(separator, " ")
        entries = fold_word(text, self.keep_yo).split(None, MOST_WORDS)
        if len(entries) > MOST_WORDS:
            raise TooLarge(f"a word list has at most {MOST_WORDS:,} entries; shorten it")
        return list(dict.fromkeys(entries))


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
            f"pick one length, as with pegs={pegs} (--pegs {pegs})"
        )
    if pegs > MOST_PEGS:
        raise InvalidGame(f"the words have {pegs:,} letters, and the limit is {MOST_PEGS}")
    return pegs


def letters_of(words: Iterable[str]) -> tuple[str, ...]:
    letters = code_points(words)
    if not stand_alone(letters):
        letters = {letter for word in words for letter in graphemes(word)}
    if len(letters) > MOST_SYMBOLS:
        raise TooLarge(
            f"the words have {len(letters):,} letters, and the limit is {MOST_SYMBOLS:,}"
        )
    return tuple(sorted(letters))


def _text_of(source: object, encoding: str | None) -> str:
    if isinstance(source, PathLike):
        return read_text(source, MOST_BYTES, encoding, InvalidGame)
    if not is_list(source):
        raise InvalidGame(
            f"words must be a list of words or a pathlib.Path, not {quote(source)}; "
            "wrap a file name in Path(...)"
        )
    words = list(islice(source, MOST_WORDS + 1))
    for word in words:
        if not isinstance(word, str):
            raise InvalidGame(f"a word must be a str, not {quote(word)}")
    return "\n".join(words)
