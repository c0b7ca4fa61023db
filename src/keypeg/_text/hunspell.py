"""Hunspell dictionaries, by hunspell(5): a .dic file, and the .aff file beside it."""

import os
import re
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path

from .._base.errors import InvalidGame
from .files import File, read_text

# Some text may follow the count, but a list of numbers is no dictionary.
_COUNT = r"\s*[0-9]+[^\S\n]*(?:#.*)?\n(?=(?:\s|#.*)*+[^#\n]*[^\W\d])"
# A word or a phrase, and its flags. Grammar and comments may follow, or have lines of their own.
_ENTRY = r"(?m)^([^\s/#][^\s/]*+(?: (?!\w\w:|#)[^\s/]++)*+)(?:/(\S*+))?"
# One that adds what it strips makes a word of each stem that meets its condition.
_ZERO_AFFIX = r"(?am)^([PS])FX[ \t]+(\S+)[ \t]+(\S+)[ \t]+\3(?:/(\S*))?(?!\S)[ \t]*(\S*)"
_FLAG = {"long": "..", "num": "[1-9][0-9]*", "UTF-8": ".[\x80-\xbf]*"}
_ENCODING = r"(?ai)utf-?8|iso-?8859-(?:1[03-6]|[1-9])|koi8-[ru]|cp125[0-8]|tis620"


class Affixes:
    """What an .aff file says of its dictionary's entries. Flags are bytes, held as Latin-1."""

    def __init__(self, text: str) -> None:
        lines = re.findall(r"(?am)^(?:ï»¿)?[ \t]*([A-Z]+)[ \t]+(\S+)", text)
        settings = defaultdict(str, lines)
        self.encoding = next(iter(re.findall(_ENCODING, settings["SET"])), None)
        self.flag = re.compile(_FLAG.get(settings["FLAG"], "."))
        aliases = (flags for key, flags in lines if key == "AF")  # Their count is the first.
        self.aliases = {str(number): flags for number, flags in enumerate(aliases)}
        marks = defaultdict(set, {key: set(self.flag.findall(flag)[-1:]) for key, flag in lines})
        self.stem = marks["NEEDAFFIX"] | marks["PSEUDOROOT"]
        self.part, self.forbidden = marks["ONLYINCOMPOUND"], marks["FORBIDDENWORD"]
        self.zero_affixes = defaultdict(list)
        for side, flag, _, further, condition in re.findall(_ZERO_AFFIX, text):
            if not self.flags(further) & (self.stem | self.part | marks["CIRCUMFIX"]):
                glob = condition.encode("latin-1").decode(self.encoding or "latin-1", "replace")
                glob = glob.replace("[^", "[!").replace(".", "?")
                self.zero_affixes[flag].append(f"{glob}*" if side == "P" else f"*{glob}")

    def flags(self, text: str) -> set[str]:
        return set(self.flag.findall(self.aliases.get(text, text)))

    def is_whole(self, word: str, flags: set[str]) -> bool:
        globs = (glob for flag in flags for glob in self.zero_affixes[flag])
        stands = flags.isdisjoint(self.stem) or any(fnmatchcase(word, glob) for glob in globs)
        return stands and flags.isdisjoint(self.part)

    def words(self, entries: list[tuple[str, str]]) -> set[str]:
        texts, encoding = {text for _, text in entries}, self.encoding or "latin-1"
        flags = {t: self.flags(t.encode(encoding, "replace").decode("latin-1")) for t in texts}
        forbidden = {word for word, text in entries if flags[text] & self.forbidden}
        return {word for word, text in entries if self.is_whole(word, flags[text])} - forbidden


def affix_file(file: File) -> Path | None:
    """Where it would be, if this is named as a dictionary."""
    if not isinstance(file, os.PathLike) or (path := Path(file)).suffix.lower() != ".dic":
        return None
    return path.with_suffix(".AFF" if path.suffix.isupper() else ".aff")


def read_affixes(file: File, most_bytes: int) -> Affixes | None:
    if (path := affix_file(file)) is None or not os.path.isfile(path):
        return None
    return Affixes(read_text(path, most_bytes, "latin-1", InvalidGame))


def dictionary_words(text: str, affixes: Affixes | None) -> list[str] | None:
    """None if the text does not start with a count."""
    if not (count := re.match(r"\s*[0-9]+\b.*\n" if affixes else _COUNT, text)):
        return None
    entries = re.findall(_ENTRY, text[count.end() :])
    words = affixes.words(entries) if affixes else {word for word, _ in entries}
    # Where one length must be picked, a hyphen gets a stem counted among what that leaves out.
    counted = len(set(map(len, words))) > 1
    return [w if w in words else f"{w}-" for w, _ in entries if counted or w in words]
