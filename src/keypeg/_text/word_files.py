"""The entries of a word list, in whichever form it comes."""

import io
import re
from itertools import islice
from os import PathLike

from .._base.checks import is_list
from .._base.errors import InvalidGame
from .._base.wording import option, quote
from .files import COMMENT, File, file_name, read_text
from .hunspell import Affixes, dictionary_words
from .screens import screen_words
from .tables import read_columns, word_column

MOST_WORDS = 5_000_000
MOST_BYTES = 100_000_000

_TITLE = re.compile(r'\s*"?(words?)"?[,; \t]*\n\s*"?([^\s",;]+)', re.IGNORECASE)
_QUOTED = re.compile(r"(?<![^\s,;])'([^\s,;']+)'(?![^\s,;])")


def is_file(source: object) -> bool:
    return isinstance(source, PathLike | io.IOBase)


def listed_text(source: object) -> str:
    """The entries of a list that is no file, with separators between them."""
    if not is_list(source):
        raise InvalidGame(
            f"words must be a list of words or a pathlib.Path, not {quote(source)}; "
            "wrap a file name in Path(...)"
        )
    words = list(islice(source, MOST_WORDS + 1))
    for word in words:
        if not isinstance(word, str):
            raise InvalidGame(f"a word must be a str, not {quote(word)}")
    text = "\n".join(words)
    return text if (on_screen := screen_words(text)) is None else "\n".join(on_screen)


def file_text(file: File, encoding: str | None, column: str | int | None, by: str) -> str:
    """The same of a file."""
    affixes, name = Affixes.beside(file), file_name(file)
    encoding = encoding or (affixes.encoding if affixes else None)
    text = read_text(file, MOST_BYTES, encoding, InvalidGame)
    if (words := dictionary_words(text, affixes)) is not None or (words := screen_words(text)):
        return "\n".join(words)
    plain = _without_comments(text)
    if columns := read_columns(text, plain):
        # A cell of several words stays one entry, which is no word.
        return "\n".join("-".join(cell.split()) for cell in word_column(columns, column, name, by))
    if column is not None and not _TITLE.match(plain):
        raise InvalidGame(f"{name} is no table, and has no columns; drop {option(by)}")
    plain = _QUOTED.sub(r"\1", plain) if "'" in plain[:100] else plain
    if (title := _TITLE.match(plain)) and (column or _is_title(title[1], title[2], name)):
        return plain[title.start(2) :]
    return plain


def _without_comments(text: str) -> str:
    if "#" not in text:
        return text
    plain = COMMENT.sub("", text)
    return plain if plain.strip() or re.search(r"(?<!\S)#\s", text) else text  # As in #ff8800.


def _is_title(first: str, second: str, name: str) -> bool:
    """Does `first`, which is `word` or `words`, head a lone column? It may be an entry too."""
    unlike = len(first) != len(second) or (first.istitle() and not second.istitle())
    return unlike or name.lower().endswith((".csv'", ".tsv'"))
