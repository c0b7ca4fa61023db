"""The entries of a word list, in whichever form it comes."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from .._base.checks import is_list
from .._base.errors import InvalidGame
from .._base.wording import quote
from .arrays import array_table
from .columns import WORD_TITLE, Table, word_cells
from .files import File, file_name, is_file, read_text
from .hunspell import dictionary_words, read_affixes
from .screens import screen_words
from .tables import Row, figure_table, text_table

MOST_WORDS = 5_000_000
MOST_BYTES = 100_000_000

# A # may also head a column, number a row, or start a cell that a spreadsheet spoiled.
_COMMENT = r"(?m)#(?<!\S#)(?![,;\t\d]| \||[A-Z/0]+[!?]|N/A|##+[,;\t]|[\da-fA-F]{6}$).*"
_FENCE = r"```(?<![^\n]```).*\n?"  # At the start of a line.
_RULE = r"(?m)\n[-=+|: \t]{3,}$"  # Under a header.
_QUOTED = r"""['`*“‘«](?<![^\s,;|].)\*?([^\s,;|'`*’]+)['`*”’»]{1,2}(?![^\s,;|])"""


def text_of(
    source: Any, encoding: str | None = None, column: str | int | None = None, by: str = "column"
) -> str:
    """The entries of a list or a file, between white space. `by` is the option for `column`."""
    if is_file(source):
        chosen = "" if column is None else str(column).casefold()
        words = _file_words(source, encoding, chosen, by)
    elif is_list(source):
        words = list(islice(source, MOST_WORDS + 1))
        if others := [word for word in words if not isinstance(word, str)]:
            raise InvalidGame(f"a word must be a str, not {quote(others[0])}")
        words = screen_words("\n".join(words)) or words
    else:
        raise InvalidGame(
            f"words must be a list of words or a pathlib.Path, not {quote(source)}; "
            "wrap a file name in Path(...)"
        )
    return re.sub('[,;"\ufeff\u037e]', " ", "\n".join(words))  # In NFC, the last is a semicolon.


def _file_words(file: Any, encoding: str | None, chosen: str, by: str) -> list[str]:
    affixes = read_affixes(file, MOST_BYTES)
    encoding = encoding or (affixes.encoding if affixes else None)
    text = read_text(file, MOST_BYTES, encoding, InvalidGame)
    words = dictionary_words(text, affixes) or screen_words(text)
    if words is None:
        text = _fenced(text) or text
        chosen = chosen or _lone_title(file, text)
        table = array_table(text, chosen, file_name(file)) or text_table(_bare(text), chosen)
        words = word_cells(table, chosen, file_name(file), by)
    # A phrase stays one entry, which is no word.
    return [word if word.isalpha() else "-".join(word.split()) for word in words]


def read_table(
    file: File, encoding: str | None, chosen: str, is_header: Callable[[Row], bool]
) -> Table:
    """Of a file that has figures beside its codes."""
    text = read_text(file, MOST_BYTES, encoding, InvalidGame)
    text = _fenced(text) or text
    return array_table(text, chosen, file_name(file)) or figure_table(_bare(text), is_header)


def _fenced(text: str) -> str:
    """What stands between the fences of Markdown."""
    return "".join(re.split(_FENCE, text)[1::2])


def _lone_title(file: object, text: str) -> str:
    """The first line of a spreadsheet's file, if it is a title and no more."""
    first = text[:100].partition("\n")[0].strip('"').casefold()
    is_spreadsheet = str(file).lower().endswith((".csv", ".tsv"))
    return first if is_spreadsheet and WORD_TITLE.fullmatch(first) else ""


def _bare(text: str) -> str:
    """Without comments, ruled lines, and the quotes around words."""
    text = re.sub(_COMMENT, "", text)
    text = re.sub(_RULE, "", text)
    return re.sub(_QUOTED, r"\1", text)
