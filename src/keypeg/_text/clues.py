"""A clue as one piece of text: a guess, then its reply."""

import re
from collections.abc import Callable

from .._base.errors import InvalidFeedback
from .._base.wording import quote
from .codes import Alphabet
from .marks import split_tiles

LONGEST_LINE = 10_000

_JOINERS = ("->", "=>", *"=:\t→＝：")
_JOINER = re.compile("|".join(_JOINERS))
_AROUND_GUESS = " \xa0,;|!<*`" + "".join(_JOINERS)  # With the signs that hide a spoiler.
_WORD = re.compile(r"[^\s,;]+")


def looks_like_clue(text: str, alphabet: Alphabet) -> bool:
    """Is it meant as a guess and its reply, right or mistyped, rather than as a reply alone?"""
    if alphabet.exact:
        return len(text) <= LONGEST_LINE and bool(_exact_splits(text, alphabet))
    words = _WORD.findall(text)
    if "=" in text or (len(words) > 1 and len(words[0]) >= max(3, alphabet.pegs - 1)):
        return True
    if alphabet.joiner and len(words) == alphabet.pegs and alphabet.is_spaced(words):
        return True
    try:
        return alphabet.is_code(split_clue(text, alphabet)[0])
    except InvalidFeedback:
        return False


def split_clue(
    text: str,
    alphabet: Alphabet,
    notation: str = "REPLY",
    is_clue: Callable[[str, str], bool] = lambda guess, reply: False,
) -> tuple[str, str]:
    """The guess is the text before a joiner, else the first word, else the first `pegs` words.

    Exact codes and their replies may hold any joiner, so there `is_clue` picks the reading.
    """
    if len(text) > LONGEST_LINE:
        raise InvalidFeedback(f"a clue has at most {LONGEST_LINE:,} characters")
    if alphabet.exact and (splits := _exact_splits(text, alphabet)):
        right = [split for split in splits if is_clue(*split)]
        if len({guess.strip() for guess, _ in right}) > 1:
            raise InvalidFeedback(f"{quote(text)} is ambiguous; give the guess and its reply apart")
        return (right or splits)[0]
    text = text.strip()
    if alphabet.words and (tiled := split_tiles(text)) and not alphabet.has_sign(tiled[1][0]):
        if not (guess := tiled[0].strip(_AROUND_GUESS)):
            raise InvalidFeedback(f"{quote(text)} has no guess; write the word beside its tiles")
        return guess, tiled[1]
    # A joiner may also be a symbol, or part of the reply (likeness=3), so a whole code decides.
    joined = [(text[: at.start()], text[at.end() :]) for at in _JOINER.finditer(text)]
    words = list(_WORD.finditer(text))
    spaced = [
        (text[: words[count - 1].end()], text[words[count].start() :])
        for count in (1, alphabet.pegs)
        if count < len(words)
    ]
    for guess, reply in joined[: 2 * alphabet.pegs] + spaced:
        if alphabet.is_code(guess):
            return guess, reply
    if not joined + spaced or alphabet.is_code(text):
        raise InvalidFeedback(f"{quote(text)} has no reply; write a clue as GUESS={notation}")
    # Reading the guess will say what is wrong with it.
    if not joined and alphabet.is_spaced([word[0] for word in words]):
        return spaced[-1] if len(words) > alphabet.pegs else (text, "")
    return (joined + spaced)[0]


def _exact_splits(text: str, alphabet: Alphabet) -> list[tuple[str, str]]:
    """Each way to part a code from what follows it: at a joiner, and then at a gap."""
    joiners = *map(re.escape, _JOINERS), r"[\s,;]"
    return [
        (guess, text[at.end() :])
        for joiner in joiners
        for at in re.finditer(joiner, text)
        for guess in (trim(text[: at.start()]) for trim in (str, str.rstrip, str.strip))
        if alphabet.is_code(guess)
    ]
