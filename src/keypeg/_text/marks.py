"""Marks for each place, in the notations that people use."""

import re
import unicodedata
import warnings
from collections.abc import Callable

import numpy as np

from .._base.errors import InvalidFeedback, KeypegWarning
from .._base.feedback import Feedback, Marks
from .._base.wording import count, quote
from .graphemes import graphemes
from .languages import NOTHING, WIN
from .symbols import symbol_text

_LONGEST = 200

_SPELLINGS = {"G": "g2🟩🟧", "Y": "y1🟨🟦🟪", "-": "-._bwx0⬛⬜−–—"}
_MARK = {sign: mark for mark, signs in _SPELLINGS.items() for sign in signs}
_FILLER = re.compile(r"""[\s,;'"()\[\]\ufe0e\ufe0f]""")
# Chat programs copy a tile as its name.
_NAMED = {"green": "🟩", "orange": "🟧", "yellow": "🟨", "blue": "🟦", "purple": "🟪"}
_NAMED |= {"black": "⬛", "white": "⬜"}
_TILE_NAME = re.compile(rf":(?:large_)?({'|'.join(_NAMED)})_(?:large_)?square:")
_TILES = re.compile(rf"(?:[{''.join(_NAMED.values())}][\s\ufe0e\ufe0f]*)+")
_BLANKS = set("-._*?·−–—")
_WANTED = "G for the right place, Y for elsewhere and - for neither"


def read_marks(given: object, pegs: int) -> Marks:
    """Text, or a list of marks or of their digits. They may be no reply of the game."""
    text = _text(given)
    signs, word = _signs(text), text.lower().strip().rstrip(".!。")
    if not signs:
        if WIN.fullmatch(word) or NOTHING.fullmatch(word):
            return Marks(("G" if WIN.fullmatch(word) else "-") * pegs)
        raise InvalidFeedback(
            f"the reply {quote(given)} cannot be read; write {count(pegs, 'mark')}: {_WANTED}"
        )
    if len(signs) != pegs:
        raise InvalidFeedback(
            f"the reply {quote(given)} has {count(len(signs), 'mark')}, and a code has "
            f"{count(pegs, 'peg')}; write one for each: {_WANTED}"
        )
    if "🟩" in signs and "🟧" in signs:  # Some games have orange for elsewhere.
        raise InvalidFeedback(
            f"the reply {quote(given)} has both 🟩 and 🟧, and each is the right place; "
            f"write {_WANTED}"
        )
    return Marks("".join(_MARK[sign] for sign in signs))


def from_letters(given: object, guess: str, lower: Callable[[str], str]) -> Marks | None:
    """The marks, if the guess's own letters spell them: a capital green, a small letter yellow.

    Text that also reads as colours is left to `read_marks`, with a warning if the two differ.
    """
    if not isinstance(given, str) or len(given) > _LONGEST or set(given) <= set(_SPELLINGS):
        return None
    signs, letters = graphemes(_FILLER.sub("", given)), graphemes(guess)
    # With no blank, small letters may as well be the grey ones, or the guess typed again.
    if len(signs) != len(letters) or not (given.isupper() or _BLANKS.intersection(signs)):
        return None
    spelt = ""
    for sign, letter in zip(signs, letters, strict=True):
        if sign in _BLANKS:
            spelt += "-"
        elif lower(sign) == letter and sign.upper() != sign.lower():
            spelt += "G" if sign.isupper() else "Y"
        else:
            return None
    if not _signs(given):
        return Marks(spelt)
    if (marks := read_marks(given, len(letters))) != spelt:
        message = (
            f"{quote(given)} was read as colours, {marks}; if it shows the letters of "
            f"{quote(guess)}, a capital for green and a small one for yellow, write {spelt}"
        )
        warnings.warn(message, KeypegWarning, stacklevel=2)
    return None


def split_tiles(text: str) -> tuple[str, str] | None:
    """What stands beside one row of tiles, and that row."""
    rows = _TILES.findall(text := _with_tiles(text))
    return (_TILES.sub(" ", text), rows[0]) if len(rows) == 1 else None


def _with_tiles(text: str) -> str:
    return _TILE_NAME.sub(lambda found: _NAMED[found[1]], text)


def looks_like_marks(given: object, pegs: int) -> bool:
    """Is it a mark for each peg, and not two counts?"""
    return isinstance(given, str) and len(_signs(given)) == pegs > 2


def looks_all_grey(given: object, pegs: int) -> bool:
    """Is it Wordle's grey for each peg, in a sign that is also a key peg?"""
    return isinstance(given, str) and _signs(given) in [sign * pegs for sign in "bw⬛⬜"]


def _signs(text: str) -> str:
    """Empty, unless each is a mark."""
    text = _with_tiles(text)
    signs = _FILLER.sub("", unicodedata.normalize("NFKC", text[:_LONGEST]).lower())
    return signs if _MARK.keys() >= set(signs) and len(text) <= _LONGEST else ""


def _text(given: object) -> str:
    items = given.tolist() if isinstance(given, np.ndarray) else given
    if isinstance(items, list | tuple) and not isinstance(items, Feedback):
        return "".join(symbol_text(item) or "?" for item in items[:_LONGEST])
    return given if isinstance(given, str) else symbol_text(given) or ""
