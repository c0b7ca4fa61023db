"""Clue files: a clue a line, or a table with a header."""

import csv
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from .._base.errors import InvalidFeedback, KeypegError
from .._base.wording import quote
from .clues import LONGEST_LINE, split_clue
from .codes import Alphabet
from .files import read_text
from .replies import BULL_WORDS, COUNT_WORDS, COW_WORDS

Clue = TypeVar("Clue")

MOST_BYTES = 1_000_000

_LONGEST_TITLE = 100
_DELIMITERS = "\t;,|"
# A lone # may head a column, and #DIV/0! or #N/A is a cell that a spreadsheet spoiled.
_COMMENT = re.compile(r"(^|\s)#(?![,;\t]|[A-Z/0]+[!?]|N/A|##+[,;\t]).*")
_COLUMNS = {
    "guess": re.compile(r"guess(?:es)?|code|word|number|try|attempt|ход|попытка|слово|число"),
    "bulls": BULL_WORDS,
    "cows": COW_WORDS,
    "reply": re.compile(
        rf"reply|feedback|result|response|score|answer|ответ|{COUNT_WORDS.pattern}"
    ),
}


def _cells(line: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        return line.split()
    cells = [
        cell.strip()
        for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    ]
    # Spreadsheets keep a leading zero by writing ="0123" or '0123.
    return [re.sub(r"""^="(.*)"$|^'(\d+)$""", r"\1\2", cell) for cell in cells]


def _kind(title: str) -> str | None:
    words = re.findall(r"[^\W\d_]+", title.lower())
    for kind in ("cows", "bulls", "guess", "reply"):
        if any(_COLUMNS[kind].fullmatch(word) for word in words):
            return kind
    return None


@dataclass(frozen=True)
class _Header:
    delimiter: str | None
    width: int
    columns: dict[str, int]

    @classmethod
    def read(cls, line: str) -> "_Header | None":
        for delimiter in (*_DELIMITERS, None):
            titles = [title.lower() for title in _cells(line, delimiter)]
            kinds = [_kind(title) for title in titles]
            if "b" in titles:  # A cow beside A, else a bull.
                kinds[titles.index("b")] = "cows" if "a" in titles else "bulls"
            if kinds.count("guess") > 1:  # The others number the rows.
                names = ("guess", "code", "word", "слово", "число")
                kinds = [
                    kind if kind != "guess" or title in names else None
                    for kind, title in zip(kinds, titles, strict=True)
                ]
            known = [kind for kind in kinds if kind]
            whole = "guess" in known and len(known) == len(set(known)) > 1
            if whole and (delimiter or len(known) == len(kinds)):
                return cls(delimiter, len(titles), {kind: kinds.index(kind) for kind in known})
        return None

    def split(self, line: str) -> tuple[str, str]:
        cells = _cells(line, self.delimiter)
        if "reply" in self.columns and self.columns["reply"] == self.width - 1:
            cells[self.width - 1 :] = [",".join(filter(None, cells[self.width - 1 :]))]
        row = {
            kind: cells[at] for kind, at in self.columns.items() if at < len(cells) and cells[at]
        }
        if len(row) < len(self.columns) or any(cells[self.width :]):
            raise InvalidFeedback(
                f"{quote(line)} does not fill the {self.width} columns of the header"
            )
        counts = [f"{row[kind]} {kind}" for kind in ("bulls", "cows") if kind in row]
        if "bulls" in row and "cows" not in row and "reply" not in row:
            return row["guess"], row["bulls"]
        return row["guess"], " ".join(counts) if len(counts) == 2 else row.get("reply", "")


def read_clue_file(
    path: Path, alphabet: Alphabet, read: Callable[[tuple[str, str]], Clue]
) -> list[Clue]:
    """Pass each guess and reply to `read`. A line that is not understood is refused by number."""
    lines = re.split(r"\r\n|[\r\n]", read_text(path, MOST_BYTES, None, KeypegError))
    header, start = _find_header(lines, alphabet)
    clues = []
    for number, line in enumerate(lines[start:], start + 1):
        try:
            if len(line) > LONGEST_LINE or "\0" in line:
                raise InvalidFeedback(f"a line is text of at most {LONGEST_LINE:,} characters")
            line = _without_comment(line, alphabet)
            if line.strip(_DELIMITERS + ' "\xa0') and not (header and _Header.read(line) == header):
                clues.append(read(header.split(line) if header else _split(line, alphabet)))
        except KeypegError as error:
            raise type(error)(f"{quote(str(path))}, line {number}: {error}") from None
    return clues


def _find_header(lines: list[str], alphabet: Alphabet) -> tuple[_Header | None, int]:
    """The header, if one comes before any clue, and the lines that it and its title take."""
    for number, line in enumerate(lines[:_LONGEST_TITLE], 1):
        if len(line) > LONGEST_LINE or "\0" in line or _is_clue(line, alphabet):
            break
        if header := _Header.read(_without_comment(line, alphabet)):
            return header, number
    return None, 0


def _without_comment(line: str, alphabet: Alphabet) -> str:
    if "#" not in alphabet.symbols:
        return _COMMENT.sub("", line)
    return "" if line.lstrip().startswith("#") and not _is_clue(line, alphabet) else line


def _split(line: str, alphabet: Alphabet) -> tuple[str, str]:
    if '"' in line and '"' not in alphabet.symbols:
        delimiter = next((each for each in _DELIMITERS if each in re.sub('"[^"]*"', "", line)), " ")
        line = "\t".join(_cells(line, delimiter))
    return split_clue(line.rstrip(",;\t "), alphabet)


def _is_clue(line: str, alphabet: Alphabet) -> bool:
    try:
        return alphabet.is_code(_split(line, alphabet)[0])
    except KeypegError:
        return False
