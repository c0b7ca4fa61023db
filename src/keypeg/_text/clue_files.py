"""Clue files: a clue a line, or a table with a header."""

import csv
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass

from .._base.errors import InvalidFeedback, KeypegError, KeypegWarning, located
from .._base.wording import quote
from .clues import LONGEST_LINE, split_clue
from .codes import Alphabet
from .files import File, file_name, read_text
from .languages import BULL, COUNT, COW, GUESS, b_counts
from .marks import looks_like_marks
from .replies import read_reply

MOST_BYTES = 1_000_000

_LONGEST_TITLE = 100
_DELIMITERS = "\t;,|"
# A lone # may head a column, and #DIV/0! or #N/A is a cell that a spreadsheet spoiled.
_COMMENT = re.compile(r"(?<!\S)#(?![,;\t]|[A-Z/0]+[!?]|N/A|##+[,;\t]).*")
_MARKDOWN = re.compile(r"(```|~~~)\w*|[-: ]*\|[-:| ]*")  # A fence, or the rule under a header.
# The heading of a shared game, as in "Wordle 1,234 3/6", or the link under it.
_SHARED = re.compile(r"[^\W\d].{0,60} #?\d[\d,.\s]{0,9}\s[\dX]/\d+\*?|https?://\S+")
# pandas writes a whole number as 1122.0 once its table has a gap.
_POINT_ZERO = re.compile(r"(?<![^\s,;|\"])(\d+)\.0+(?![^\s,;|\"])")
_COLUMNS = {
    "cows": COW,
    "bulls": BULL,
    "guess": re.compile(rf"{GUESS.pattern}|number|try|attempt|ход|попытка|essai|versuch|intento"),
    "reply": re.compile(
        rf"reply|feedback|result|response|score|answer|ответ|{COUNT.pattern}"
        r"|marks|pattern|colou?rs|tiles"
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
    words = [word for word in words if word not in ("s", "h")] or words  # As in "time (s)".
    return next((kind for kind, each in _COLUMNS.items() if any(map(each.fullmatch, words))), None)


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
            if "b" in titles:
                kinds[titles.index("b")] = b_counts(titles)
            if "green" in titles and "red" in titles:  # Word500's red is neither count.
                kinds[titles.index("red")] = None
            if kinds.count("guess") > 1:  # The others number the rows.
                kinds = [
                    kind if kind != "guess" or GUESS.fullmatch(title) else None
                    for kind, title in zip(kinds, titles, strict=True)
                ]
            known = [kind for kind in kinds if kind]
            whole = "guess" in known and len(known) == len(set(known)) > 1
            if whole and (delimiter or len(known) == len(kinds)):
                return cls(delimiter, len(titles), {kind: kinds.index(kind) for kind in known})
        return None

    def is_no_clue(self, line: str) -> bool:
        """The header again, or a row with no more than its number."""
        cells = _cells(line, self.delimiter)
        blank = len(cells) == self.width and not any(cells[at] for at in self.columns.values())
        return blank or _Header.read(line) == self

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
    file: File, alphabet: Alphabet, read: Callable[[tuple[str, str] | str], None]
) -> None:
    """Pass each clue to `read`. A line that is not understood is refused by number."""
    lines = read_text(file, MOST_BYTES, None, KeypegError).split("\n")
    header, start = _find_header(lines, alphabet)
    has_clues = False
    for number, line in enumerate(lines[start:], start + 1):
        try:
            if "\0" in line:
                raise InvalidFeedback("it holds a NUL byte, which no text does; save it as UTF-8")
            if len(line) > LONGEST_LINE:
                raise InvalidFeedback(f"a line has at most {LONGEST_LINE:,} characters")
            line = _content(line, alphabet)
            if line.strip(_DELIMITERS + ' "\xa0') and not (header and header.is_no_clue(line)):
                read(header.split(line) if header else _unquoted(line, alphabet))
                has_clues = True
        except KeypegError as error:
            raise located(error, f"{file_name(file)}, line {number}: ") from None
    if not has_clues:
        warnings.warn(f"{file_name(file)} holds no clues", KeypegWarning, stacklevel=2)


def _find_header(lines: list[str], alphabet: Alphabet) -> tuple[_Header | None, int]:
    """The header, if one comes before any clue, and the lines that it and its title take."""
    for number, line in enumerate(lines[:_LONGEST_TITLE], 1):
        if len(line) > LONGEST_LINE or "\0" in line:
            break
        line = _content(line, alphabet)
        starts_with_code, has_reply = _starts_with_code(line, alphabet), _has_reply(line, alphabet)
        # In a word game, the title `guess` may be a code.
        is_clue = starts_with_code and (has_reply or alphabet.exact)
        if not is_clue and (header := _Header.read(line)):
            return header, number
        if starts_with_code or has_reply:
            break
    return None, 0


def _content(line: str, alphabet: Alphabet) -> str:
    """The line without its comment, and without what a program put around the clues."""
    if _MARKDOWN.fullmatch(line.strip()) and not (alphabet.has_sign("|") or alphabet.has_sign("`")):
        return ""
    if _SHARED.fullmatch(line.strip()) and alphabet.words and not alphabet.exact:
        return ""
    if not alphabet.has_sign("."):
        line = _POINT_ZERO.sub(r"\1", line)
    if not alphabet.has_sign("#"):
        return _COMMENT.sub("", line)
    return "" if line.lstrip().startswith("#") and not _starts_with_code(line, alphabet) else line


def _unquoted(line: str, alphabet: Alphabet) -> str:
    if line.startswith("|") and not alphabet.has_sign("|"):  # A row of a Markdown table.
        line = "\t".join(_cells(line.strip("| "), "|"))
    if '"' in line and not alphabet.has_sign('"'):
        delimiter = next((each for each in _DELIMITERS if each in re.sub('"[^"]*"', "", line)), " ")
        line = "\t".join(_cells(line, delimiter))
    return line.rstrip(",;\t ")


def _split(line: str, alphabet: Alphabet) -> tuple[str, str] | str:
    """A guess and its reply; or a guess alone, which will do where the secret is known."""
    line = _unquoted(line, alphabet)
    return line if alphabet.is_code(line) else split_clue(line, alphabet)


def _starts_with_code(line: str, alphabet: Alphabet) -> bool:
    try:
        clue = _split(line, alphabet)
    except KeypegError:
        return False
    return isinstance(clue, tuple) and alphabet.is_code(clue[0])


def _has_reply(line: str, alphabet: Alphabet) -> bool:
    """After a guess that may be mistyped. A title such as "Game 2" has no more than a number."""
    try:
        if isinstance(clue := _split(line, alphabet), str):
            return False
        if not looks_like_marks(clue[1], alphabet.pegs):
            read_reply(clue[1], alphabet.pegs, "bulls")
    except KeypegError:
        return False
    guess, reply = clue
    return not reply.isdigit() or guess.isdigit() or any(each in guess for each in alphabet.symbols)
