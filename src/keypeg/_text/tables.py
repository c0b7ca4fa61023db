"""Word lists in lines: a table, or words with separators between them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from .columns import SAMPLE, WORD_TITLE, Column, Table, kind_of

Row = Sequence[str]

_NARROW = 4  # Wider rows of words alone are the lines of a list.
_OTHER_TITLES = {"value", "values", "title", "label", "index", "item", "items", "name", "text"}
_NO_FIGURE = r"(?i)n/?a|nan|-?inf|null|none|#.*|.*\d"  # Such a cell is no title.


def text_table(text: str, chosen: str) -> Table:
    """Parted by the first delimiter of most lines that gives a column of words, else by gaps."""
    head = [line for line in text[: 1 << 16].split("\n") if line.strip()][:SAMPLE]
    for delimiter in "\t;|:,":
        if 2 * sum(delimiter in line for line in head) > len(head) > 1:
            columns = _columns([], list(_rows(head, delimiter)))
            if any(each.words and each.kind != "text" for each in columns):
                return row_table(_rows(text.split("\n"), delimiter), chosen)
    lines = re.sub(r'[,;|":](?<!:(?=\S))', " ", text).split("\n")
    rows: Iterator[Row] = filter(None, map(str.split, lines))
    sample = [line.split(None, SAMPLE)[:SAMPLE] for line in lines[:SAMPLE] if line.strip()]
    even = Counter(_length(row) for row in sample if len(set(map(kind_of, row))) == 1)
    # Among lines of one length, uneven words are a caption or a phrase, and stay together.
    if any(length and 2 * times > len(sample) for length, times in even.items()):
        rows = ([" ".join(row)] if len(row) > 1 and not _length(row) else row for row in rows)
    columns, doubt = row_table(rows, chosen)
    if text.count(":\n") > 1:
        doubt = "it has several lists under headings"
    elif len(head) == 1 and re.search("[\t;|,]", head[0]) and _is_narrow_and_uneven(sample):
        doubt = "its only line may be a header, with no words below"
    return columns, doubt


def _is_narrow_and_uneven(rows: Sequence[Row]) -> bool:
    return any(len(row) <= 2 * _NARROW and not _length(row) for row in rows)


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    ended = (line.rstrip(f"{delimiter} ") + "\n" for line in lines)
    try:
        rows = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
        return iter([tuple(map(str.strip, row)) for row in rows if any(row)])
    except csv.Error:  # A stray quote would swallow the rows after it.
        return ([cell.strip(' "') for cell in line.split(delimiter)] for line in lines if line)


def row_table(rows: Iterator[Row], chosen: str) -> Table:
    """Columns that are alike, with no header, are the lines of a plain list."""
    head = list(islice(rows, SAMPLE)) or [[""]]
    width = Counter(map(len, reversed(head))).most_common(1)[0][0]
    whole = [row for row in head if len(row) >= width]
    above, body = head[: head.index(whole[0])], head[head.index(whole[0]) :]
    titles: Row = ()
    while body and _is_header(body[0], _columns([], body[1:]), titles, chosen):
        titles = body.pop(0)
    columns = [each for each in _columns([], whole)[:width] if any(each.cells)]
    lengths = {_length(each.sample) for each in columns if whole[2:]}  # Two agree by chance.
    kinds = {(each.kind, 2 * len(set(each.sample)) < len(whole)) for each in columns if whole[1:]}
    # A short row at the top is a caption, unless it could be a row that lacks its last cells.
    above = [row for row in above if not titles and not _is_header(row, columns, [], chosen)]
    rows, uneven = chain(above, body, rows), lengths == {0} and {*map(len, head)} == {width}
    if titles or len(kinds) > 1 or len(lengths) > 1 or (uneven and 1 < width <= _NARROW):
        return _columns(titles, [tuple(row) for row in rows if row != titles]), ""
    title = _likely_title(whole)
    # A line of even words may well have `guess` among them, and two lines are too few to doubt.
    if not title or width > (2 if _length(whole[0]) else 2 * _NARROW) or len(whole) == 2:
        return [Column("1", list(chain.from_iterable(rows)))], ""
    doubt = f"its first line may be a header, with {'the' if whole[1:] else 'no'} words below"
    return [Column(title, list(chain.from_iterable(rows)))], doubt


def _likely_title(rows: Sequence[Row]) -> str:
    """A cell of the first row that is a common title, or alone in starting with a capital."""
    for cell in rows[0][:SAMPLE]:
        if WORD_TITLE.fullmatch(cell) or cell.casefold() in _OTHER_TITLES:
            return cell
    (first, *beside), below = rows[0], "".join(row[0] for row in rows[1:])
    stands_out = first.istitle() and (below.islower() or below.isupper())
    return first if stands_out and rows[2:] and not beside else ""


def _is_header(row: Row, below: list[Column], above: Row, chosen: str) -> bool:
    """Is it unlike the rows below? Under other titles, it must also have one that is known."""
    known = list(filter(WORD_TITLE.fullmatch, row[:SAMPLE]))
    if not known and Column("", [*above]).words:
        return False
    named = chosen != "all" and chosen in map(str.casefold, filter(str.isalpha, row[:SAMPLE]))
    if named or len(known) == len(row) > 1:
        return True
    for cell, column in zip(row, below, strict=False):
        cells, length = column.sample, _length(column.sample)
        if any(cells) and kind_of(cell) in ("word", "text") and not re.fullmatch(_NO_FIGURE, cell):
            capital = cell.istitle() and not cells[0].istitle() and (known or row[len(below) :])
            odd = len(cell) != length and (known or (length and row[1:] and cells[1:]))
            if column.kind in ("number", "equation") or ((capital or odd) and len(row) <= _NARROW):
                return True
    return not Column("", [*row]).words and any(each.kind in ("word", "equation") for each in below)


def _length(cells: Row) -> int:
    """That of each cell, or 0 if they differ."""
    return len(cells[0]) if len(set(map(len, cells))) == 1 else 0


def _is_sum(rows: Sequence[Row]) -> bool:
    """Is the last row a spreadsheet's? `total` may also be one of the words."""
    *above, last = rows
    if "total" not in map(str.casefold, last):
        return False
    for at, cell in enumerate(last):
        counts = [row[at] for row in above if at < len(row) and row[at].isdecimal()]
        if counts[1:] and cell == str(sum(int(each[:20]) for each in counts)):
            return True
    return "Total" in last and not any(map(str.istitle, above[-1]))


def _columns(titles: Row, rows: Sequence[Row]) -> list[Column]:
    if rows[1:] and _is_sum(rows):
        rows = rows[:-1]
    titles = list(titles) + [""] * (max(map(len, rows[:SAMPLE]), default=0) - len(titles))
    return [
        Column(title or str(at + 1), [row[at] if at < len(row) else "" for row in rows])
        for at, title in enumerate(titles[:SAMPLE])
    ]
