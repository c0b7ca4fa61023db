"""Characters as the eye sees them, however many code points each takes."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

_FIRST_MARK = "\u0300"  # Nothing before this joins its neighbour, but for CR LF.


def graphemes(text: str) -> list[str]:
    if max(text, default="") < _FIRST_MARK:
        return list(text)
    import regex  # Slow to import, and most games never need it.

    return list(regex.findall(r"\X", text))


def code_points(texts: Iterable[str]) -> set[str]:
    """Every code point that occurs; for millions of words, many times faster than a plain set."""
    points = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    return set(map(chr, np.flatnonzero(np.bincount(points)).tolist()))


def stand_alone(characters: set[str]) -> bool:
    """Is each of these code points a character of its own, whichever comes beside it?"""
    if max(characters, default="") < _FIRST_MARK:
        return True
    import regex

    return not regex.search(r"[^\p{GCB=Other}\p{GCB=LV}\p{GCB=LVT}]", "".join(characters))


def splitter(letters: Collection[str]) -> Callable[[str], list[str]]:
    """Splits a text into these letters, the longest first; any other code point stands alone.

    Where the letters are a text's own characters, this finds those again, and unlike `graphemes`
    it does so under every version of Unicode.
    """
    longer = sorted((letter for letter in letters if len(letter) > 1), key=len, reverse=True)
    if not longer:
        return list
    # Sorted by their first code points, so that a script of thousands of letters tries only a few.
    endings = defaultdict(list)
    for letter in longer:
        endings[re.escape(letter[0])].append(re.escape(letter[1:]))
    starts = (f"{start}(?:{'|'.join(rest)})" for start, rest in endings.items())
    return re.compile("|".join([*starts, "."]), re.DOTALL).findall


def letters_of(words: Sequence[str], known: Collection[str] | None = None) -> set[str]:
    """Their characters; or with `known` letters, those of them that they use."""
    points = code_points(words)
    split = graphemes if known is None else splitter(known)
    if split is list or (known is None and stand_alone(points)):
        return points
    return {letter for word in words for letter in split(word)}


def index_words(words: Sequence[str], index: Mapping[str, int]) -> NDArray[np.uint16]:
    """The letters of all the words in one run, each as its number in `index`."""
    if (split := splitter(index)) is not list:
        return np.array([index[letter] for word in words for letter in split(word)], np.uint16)
    table = np.zeros(ord(max(index)) + 1, np.uint16)
    table[list(map(ord, index))] = list(index.values())
    return np.asarray(table[np.frombuffer("".join(words).encode("utf-32-le"), "<u4")])
