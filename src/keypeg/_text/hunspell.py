"""Hunspell dictionaries, by hunspell(5): a .dic file, and the .aff file beside it."""

import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .._base.errors import InvalidGame
from .files import File, read_text

_MOST_BYTES = 100_000_000

# Some text may follow the count, but a list of numbers is no dictionary.
_COUNT = re.compile(r"\s*[0-9]+[^\S\n]*(?:#.*)?\n(?!(?:[0-9\s,]|#.*)*+\Z)")
_ANY_COUNT = re.compile(r"\s*[0-9]+\b.*\n")
# A word or a phrase, and its flags. Grammar and comments may follow, or have lines of their own.
_ENTRY = re.compile(r"^([^\s/#][^\s/]*+(?: (?!\w\w:|#)[^\s/]++)*+)(?:/(\S*+))?", re.MULTILINE)
_NO_WORD = ("NEEDAFFIX", "PSEUDOROOT", "FORBIDDENWORD", "ONLYINCOMPOUND")
_SETTING = re.compile(
    rf"^(?:\xef\xbb\xbf)?[ \t]*(SET|FLAG|AF|{'|'.join(_NO_WORD)})[ \t]+([^ \t\n]+)", re.MULTILINE
)
_PYTHON_NAMES = {"microsoft-cp1251": "cp1251", "TIS620-2533": "tis-620"}


@dataclass(frozen=True)
class Affixes:
    """What an .aff file says of its dictionary's entries. Flags are bytes, as they are there."""

    encoding: str | None
    flag_kind: str | None
    aliases: list[bytes]  # If there are any, an entry has the number of one in place of its flags.
    no_word: set[bytes]  # The flags of entries that are no word as they stand.

    @classmethod
    def beside(cls, file: File) -> "Affixes | None":
        path = Path(file) if isinstance(file, os.PathLike) else Path()
        if path.suffix.lower() != ".dic":
            return None
        if not os.path.isfile(
            path := path.with_suffix(".AFF" if path.suffix.isupper() else ".aff")
        ):
            return None
        lines = _SETTING.findall(read_text(path, _MOST_BYTES, "latin-1", InvalidGame))
        settings = dict(lines)
        return cls(
            _PYTHON_NAMES.get(settings.get("SET", ""), settings.get("SET")),
            settings.get("FLAG"),
            [value.encode("latin-1") for key, value in lines if key == "AF"],  # The count is first.
            {settings[key].encode("latin-1") for key in _NO_WORD if key in settings},
        )

    def is_word(self, flags: str) -> bool:
        data = flags.encode(self.encoding or "latin-1", "replace")
        if data.isdigit() and len(data) < 10 and 0 < int(data) < len(self.aliases):
            data = self.aliases[int(data)]
        if self.flag_kind == "long":
            return self.no_word.isdisjoint(data[at : at + 2] for at in range(0, len(data), 2))
        if self.flag_kind == "num":
            numbers = {flag.lstrip(b"0") for flag in data.split(b",")}
            return not any(flag.lstrip(b"0") in numbers for flag in self.no_word)
        return not any(flag in data for flag in self.no_word)


def dictionary_words(text: str, affixes: Affixes | None) -> list[str] | None:
    """None if the text does not start with a count."""
    if not (count := (_ANY_COUNT if affixes else _COUNT).match(text)):
        return None
    found = _ENTRY.findall(text, count.end())
    if affixes and affixes.no_word:
        is_word = cache(affixes.is_word)
        found = [entry for entry in found if is_word(entry[1])]
    return [word.replace(" ", "-") for word, _ in found]  # A phrase stays one entry, and no word.
