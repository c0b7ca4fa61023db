"""The entries of a word list, in whichever form it comes."""

import io
import re
from itertools import islice
from os import PathLike
from typing import Any

from .._base.checks import is_list
from .._base.errors import InvalidGame
from .._base.wording import option, quote
from .arrays import array_table
from .columns import word_cells
from .files import file_name, read_text
from .hunspell import dictionary_words, read_affixes
from .screens import screen_words
from .tables import text_table

MOST_WORDS = 5_000_000
MOST_BYTES = 100_000_000

# A # may also head a column, number a row, or start a cell that a spreadsheet spoiled.
_COMMENT = r"#(?<!\S#)(?![,;\t\d]| \||[A-Z/0]+[!?]|N/A|##+[,;\t]|[\da-fA-F]{6}$).*"
_RULE = r"\n[-=+|: \t]{3,}$"
_QUOTED = r"""(?<![^\s,;|])['`*“‘«]{1,2}([^\s,;|'`*’]+)['`*”’»]{1,2}(?![^\s,;|])"""


def text_of(
    source: Any, encoding: str | None = None, column: str | int | None = None, by: str = "column"
) -> str:
    """The entries of a list or a file, between white space. `by` is the option for `column`."""
    if isinstance(source, PathLike | io.IOBase):
        text = _file_text(source, encoding, "" if column is None else str(column).casefold(), by)
    else:
        text = _listed_text(source)
    return re.sub('[,;"\ufeff\u037e]', " ", text)  # In NFC, the last is a semicolon too.


def _listed_text(source: object) -> str:
    if not is_list(source):
        raise InvalidGame(
            f"words must be a list of words or a pathlib.Path, not {quote(source)}; "
            "wrap a file name in Path(...)"
        )
    words = list(islice(source, MOST_WORDS + 1))
    for word in words:
        if not isinstance(word, str):
            raise InvalidGame(f"a word must be a str, not {quote(word)}")
    return "\n".join(screen_words("\n".join(words)) or words)


def _file_text(file: Any, encoding: str | None, chosen: str, by: str) -> str:
    affixes = read_affixes(file)
    encoding = encoding or (affixes.encoding if affixes else None)
    way_out = f"save it as UTF-8, or name its encoding with {option('encoding')}"
    text = read_text(file, MOST_BYTES, encoding, InvalidGame, way_out)
    if (words := dictionary_words(text, affixes) or screen_words(text)) is None:
        text = "".join(re.split(r"(?m)^```.*\n?", text)[1::2]) or text  # What Markdown fences.
        if not (table := array_table(text, chosen, file_name(file))):
            text = re.sub(f"(?m){_COMMENT}|{_RULE}", "", text)
            table = text_table(re.sub(_QUOTED, r"\1", text), chosen)
        words = word_cells(table, chosen, file_name(file), by)
    # A cell of several words stays one entry, which is no word.
    return re.sub(r"\s+", "-", "\0".join(words)).replace("\0", "\n")
