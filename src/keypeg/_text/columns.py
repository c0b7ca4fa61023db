"""Every form of a word list gives columns, and one rule picks the column of the words."""

import re
from collections import Counter
from typing import NamedTuple

from .._base.errors import InvalidGame
from .._base.wording import option, quote

HEAD = 1 << 16  # The characters that tell the form of a file.
SAMPLE = 200  # The rows that tell what a column holds.
WORD_TITLE = re.compile(
    r"(?i)(\w+[ _])?(word|guess|answer|solution|secret|term|lemma|token|code|mot|palabra)"
    r"(s|es|[ _]?list)?|entry|wort|wörter|parola|слов[оа]"
)
_KIND = re.compile(
    r"(?P<equation>[\W\d]+=[\W\d]+)"
    r"|(?P<number>[\W\d_]*([eE][-+]?\d+)?)"  # Or a date, or a dash.
    r"|(?P<word>[^\s\d<>{}()\[\]/\\|:=,;.]+)|(?P<code>[-#\w]+)"
)


class Column(NamedTuple):
    """In a table, the cells of one row have the same index in each column."""

    title: str
    cells: list[str]

    @property
    def sample(self) -> list[str]:
        return [cell for cell in self.cells[:SAMPLE] if cell] or [""]

    @property
    def kind(self) -> str:
        return Counter(map(kind_of, self.sample)).most_common(1)[0][0]

    @property
    def words(self) -> set[str]:
        return {cell for cell in self.sample if kind_of(cell) in ("word", "equation")}


class Table(NamedTuple):
    columns: list[Column]
    doubt: str = ""  # The reason, if any, why the user must name the column.


def kind_of(cell: str) -> str:
    found = _KIND.fullmatch(cell[:100])
    return str(found.lastgroup) if found else "text"


def word_cells(table: Table, chosen: str, name: str, by: str) -> list[str]:
    """The cells of the column with the `chosen` title or number, else of the one with words."""
    columns, doubt = table
    if wanted := chosen_columns(columns, chosen):
        return [cell for each in wanted for cell in each.cells]
    # Numbers, phrases and a few labels that recur are not the words, if another column may be.
    likely = [each for each in columns if 2 * len(each.words) > len(each.sample)] or columns
    titled = [each for each in columns if each.words and WORD_TITLE.fullmatch(each.title)]
    best = titled[0] if len(titled) == 1 else likely[0]
    words_elsewhere = {word for each in columns for word in each.words} - best.words
    if chosen:
        doubt = f"it has no column {quote(chosen)}" if len(columns) > 1 else "it is no table"
    elif len(titled) != 1 and len(likely) > 1:
        doubt = doubt or "several columns could be the words"
    elif best.kind == "text":
        doubt = f"most entries are more than a word, as {quote(max(best.sample, key=len))} is"
    elif not titled and len(words_elsewhere) > len(best.sample):
        likely, doubt = columns, f"the column {quote(best.title)} holds few of the words in it"
    if not doubt:
        return best.cells
    raise InvalidGame(
        f"cannot tell the words of {name}: {doubt}. "
        f"Its columns include {', '.join(quote(each.title) for each in likely[:12])}; "
        f"choose one, as with {option(by, best.title)}, or take {option(by, 'all')}"
    )


def chosen_columns(columns: list[Column], chosen: str) -> list[Column]:
    """The first with this title; else that of this number, from 1, or all of them."""
    for column in columns:
        if column.title and column.title.casefold() == chosen:
            return [column]
    return [each for number, each in enumerate(columns, 1) if chosen in ("all", str(number))]
