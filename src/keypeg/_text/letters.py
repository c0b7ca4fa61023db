"""The letters of a word game: their case, and which of them count as one."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._base.checks import is_list
from .._base.errors import InvalidGame
from .._base.wording import option, quote
from .graphemes import graphemes
from .symbols import FORBIDDEN, MOST_SYMBOLS

Groups = tuple[tuple[str, ...], ...]  # The letters of a group count as its first.

FINAL_FORMS: Groups = tuple(map(tuple, ("σς", "כך", "מם", "נן", "פף", "צץ")))
WITHOUT_FINALS = str.maketrans({final: letter for letter, final in FINAL_FORMS})

# Under one of these marks, е would be another letter when the word is next read.
_YO = re.compile(r"ё(?![^\w\s]*[\u0300\u0306\u0308])")


class Spelling(NamedTuple):
    keep_yo: bool = False
    turkish: bool = False  # I goes with ı, and İ with i.
    same_letters: Groups = ()

    @property
    def is_custom(self) -> bool:
        """Has it groups beyond those that any list gets?"""
        return not set(self.same_letters) <= set(FINAL_FORMS)

    def lower(self, text: str) -> str:
        """Words are kept in lower case and NFC, and by default with е for ё."""
        if self.turkish:
            text = unicodedata.normalize("NFC", text).replace("I", "ı")
        text = text.lower()
        if self.turkish:
            text = re.sub("i\u0307+", "i", text)  # As Python lowers İ.
        text = unicodedata.normalize("NFC", text)
        return text if self.keep_yo else _YO.sub("е", text)


def is_turkish(text: str) -> bool:
    return any(letter in text for letter in ("ı", "İ", "I\u0307"))


def letter_index(symbols: Sequence[str], groups: Groups) -> dict[str, int]:
    """The symbol that each letter counts as."""
    index = {symbol: number for number, symbol in enumerate(symbols)}
    return index | {
        each: index[group[0]] for group in groups if group[0] in index for each in group
    }


def read_groups(given: object, spelling: Spelling) -> Groups:
    """A list of groups, or a str with commas between them."""
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    if not is_list(given):
        raise _no_groups(given)
    groups = []
    for group in given:
        letters = graphemes(group) if isinstance(group, str) else group
        if not isinstance(letters, list | tuple) or len(letters) < 2:
            raise _no_groups(group)
        if not all(map(_is_letter, letters)):
            raise _no_groups(group)
        groups.append(tuple(map(spelling.lower, letters)))
        if len(groups) > MOST_SYMBOLS:
            raise InvalidGame(f"{option('same_letters')} takes at most {MOST_SYMBOLS:,} groups")
    return tuple(groups)


def _is_letter(given: object) -> bool:
    return isinstance(given, str) and len(graphemes(given)) == 1 and not FORBIDDEN.search(given)


def _no_groups(given: object) -> InvalidGame:
    return InvalidGame(
        f"{option('same_letters')} takes groups of two or more letters, "
        f"as in {option('same_letters', 'aá,eé')}, not {quote(given)}"
    )


def groups_for(letters: set[str], chosen: Groups) -> Groups:
    """Those that matter to words of these letters. Groups that share a letter become one."""
    finals = [group for group in FINAL_FORMS if group[1] in letters]
    group_of: dict[str, tuple[str, ...]] = {}
    for group in (*chosen, *finals):
        joined = tuple(dict.fromkeys(_members(group, group_of)))
        group_of |= dict.fromkeys(joined, (joined[0], *sorted(joined[1:])))
    groups = set(group_of.values())
    return tuple(sorted(each for each in groups if len(each) > 1 and not letters.isdisjoint(each)))


def _members(group: Iterable[str], group_of: dict[str, tuple[str, ...]]) -> list[str]:
    return [*(each for letter in group for each in group_of.get(letter, ())), *group]
