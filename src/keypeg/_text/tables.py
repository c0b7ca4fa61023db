"""Word lists in lines: a table, or words with separators between them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from .columns import SAMPLE, WORD_TITLE, Column, Table, kind_of

_NARROW = 4  # Wider rows of words alone are the lines of a list.


def text_table(text: str, chosen: str) -> Table:
    """Parted by the first delimiter of most lines that gives a column of words, else by gaps."""
    head = [line for line in text[: 1 << 16].split("\n") if line.strip()][:SAMPLE]
    for delimiter in "\t;|:,":
        if 2 * sum(delimiter in line for line in head) > len(head) > 1:
            columns = _columns([], list(_rows(head, delimiter)))
            if any(each.words and each.kind != "text" for each in columns):
                return row_table(_rows(text.split("\n"), delimiter), chosen)
    lines = re.sub(r'[,;|"]|:(?!\S)', " ", text).split("\n")
    rows: Iterator[list[str]] = filter(None, map(str.split, lines))
    even = [_length(row) > 0 for row in map(str.split, lines[:SAMPLE]) if row]
    if 2 * sum(even) >= len(even):  # Then a line of uneven words is a caption or a phrase.
        rows = ([" ".join(row)] if row[1:] and not _length(row) else row for row in rows)
    columns, doubt = row_table(rows, chosen)
    return columns, "it has several lists under headings" if text.count(":\n") > 1 else doubt


def _rows(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    ended = (line.rstrip(f"{delimiter} ") + "\n" for line in lines)
    try:
        rows = list(csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:  # A stray quote would swallow the rows after it.
        rows = [line.replace('"', "").split(delimiter) for line in lines]
    return (list(map(str.strip, row)) for row in rows if any(row))


def row_table(rows: Iterator[list[str]], chosen: str) -> Table:
    """Columns that are alike, with no header, are the lines of a plain list."""
    head = list(islice(rows, SAMPLE)) or [[""]]
    width = Counter(map(len, reversed(head))).most_common(1)[0][0]
    whole = [row for row in head if len(row) >= width]
    above, body = head[: head.index(whole[0])], head[head.index(whole[0]) :]
    titles: list[str] = []
    while body and _is_header(body[0], _columns([], body[1:]), titles, chosen):
        titles = body.pop(0)
    columns = [each for each in _columns([], whole)[:width] if any(each.cells)]
    shapes = {(e.kind, _length(e.sample), 2 * len(set(e.sample)) < len(whole)) for e in columns}
    uneven = whole[2:] and whole == head and not any(_length(each.sample) for each in columns)
    # A short row at the top is a caption, unless it could be a row that lacks its last cells.
    above = [row for row in above if not titles and not _is_header(row, columns, [], chosen)]
    if titles or (whole[1:] and len(shapes) > 1) or (uneven and 1 < width <= _NARROW):
        return _columns(titles, [row for row in chain(above, body, rows) if row != titles]), ""
    doubt = f"its first line may be a header, with {'the' if whole[1:] else 'no'} words below"
    known = width <= 2 * _NARROW and len(whole) != 2 and any(map(WORD_TITLE.fullmatch, whole[0]))
    return [Column("1", list(chain.from_iterable(chain(head, rows))))], doubt if known else ""


def _is_header(row: list[str], below: list[Column], above: list[str], chosen: str) -> bool:
    """Is it unlike the rows below? Under other titles, it must also have one that is known."""
    known = list(filter(WORD_TITLE.fullmatch, row))
    if not known and Column("", above).words:
        return False
    if len(known) == len(row) > 1 or chosen in map(str.casefold, filter(str.isalpha, row)):
        return True
    for cell, column in zip(row, below, strict=False):
        cells, length = column.sample, _length(column.sample)
        if kind_of(cell) not in ("number", "equation") and any(cells):
            odd = known and (len(cell) != length or cell.istitle() != cells[0].istitle())
            tall = row[1:] and cells[1:] and length not in (0, len(cell))
            if column.kind in ("number", "equation") or ((odd or tall) and len(row) <= _NARROW):
                return True
    return not Column("", row).words and any(each.kind in ("word", "equation") for each in below)


def _length(cells: list[str]) -> int:
    """That of each cell, or 0 if they differ."""
    return len(cells[0]) if len(set(map(len, cells))) == 1 else 0


def _columns(titles: list[str], rows: list[list[str]]) -> list[Column]:
    if rows[1:] and {"Total", "TOTAL"} & set(rows[-1]) and any(map(str.islower, rows[-2])):
        rows = rows[:-1]  # A spreadsheet's sum.
    titles = titles + [""] * (max(map(len, rows[:SAMPLE]), default=0) - len(titles))
    return [
        Column(title or str(at + 1), [row[at] if at < len(row) else "" for row in rows])
        for at, title in enumerate(titles[:SAMPLE])
    ]
