"""Word lists in lines: a table, or words with separators between them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, takewhile

from .columns import HEAD, SAMPLE, WORD_TITLE, Column, Table, kind_of

Row = Sequence[str]

_NARROW = 4  # Wider rows of words alone are the lines of a list.
_OTHER_TITLES = {"value", "values", "title", "label", "index", "item", "items", "name", "text"}
_SEPARATOR = r'[,;|":](?<!:(?=\S))'  # A colon is one only before a gap.
_DECIMAL_COMMA = r"(?<=[^\s,]) +\d+,\d"  # In a figure after a gap.
_NO_FIGURE = r"(?i)n/?a|nan|-?inf|null|none|#.*|.*\d"  # Such a cell is no title.


def text_table(text: str, chosen: str) -> Table:
    """Parted by the first delimiter of most lines that gives a column of words, else by gaps."""
    head = [line for line in text[:HEAD].split("\n") if line.strip()][:SAMPLE]
    for delimiter in "\t;|:,":
        if _is_delimiter(delimiter, head):
            return row_table(_rows(text.split("\n"), delimiter), chosen)
    lines = re.sub(_SEPARATOR, " ", text).split("\n")
    rows: Iterator[Row] = filter(None, map(str.split, lines))
    sample = [line.split(None, SAMPLE)[:SAMPLE] for line in lines[:SAMPLE] if line.strip()]
    # Among lines of one length, uneven words are a caption or a phrase, and stay together.
    if _mostly_have_one_length(sample):
        rows = ([" ".join(row)] if len(row) > 1 and not _length(row) else row for row in rows)
    columns, doubt = row_table(rows, chosen)
    if text.count(":\n") > 1:
        doubt = "it has several lists under headings"
    elif len(head) == 1 and re.search("[\t;|,]", head[0]) and _is_narrow_and_uneven(sample):
        doubt = "its only line may be a header, with no words below"
    return Table(columns, doubt)


def figure_table(text: str, is_header: Callable[[Row], bool]) -> Table:
    """Each line is a row, and a comma may be a decimal one. With no delimiter, gaps part the
    cells."""
    lines = [line for line in text.split("\n") if line.strip()]
    head = [re.sub(_DECIMAL_COMMA, "", line) for line in lines[:SAMPLE]]
    common = (each for each in "\t;|:," if 2 * sum(each in line for line in head) > len(head))
    if delimiter := next(common, None):
        rows = list(_rows(lines, delimiter))
    else:
        rows = [" ".join(line.split()).replace(" %", "%").split() for line in lines]
    above = list(takewhile(is_header, rows[:SAMPLE]))  # A caption may stand above known titles.
    last = next((at for at, row in enumerate(above) if any(map(WORD_TITLE.fullmatch, row))), 0)
    titles, rows = (above[last], rows[last + 1 :]) if above else ((), rows)
    return Table(_columns([row for row in rows if row != titles], titles))


def _is_delimiter(delimiter: str, lines: list[str]) -> bool:
    if len(lines) < 2 or 2 * sum(delimiter in line for line in lines) <= len(lines):
        return False
    columns = _columns(list(_rows(lines, delimiter)))
    return any(each.words and each.kind != "text" for each in columns)


def _mostly_have_one_length(rows: Sequence[Row]) -> bool:
    lengths = Counter(_length(row) for row in rows if len(set(map(kind_of, row))) == 1)
    return any(length and 2 * times > len(rows) for length, times in lengths.items())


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
    full_rows = [row for row in head if len(row) >= width]
    columns = [each for each in _columns(full_rows)[:width] if any(each.cells)]
    start = head.index(full_rows[0])
    titles, body = _split_header(head[start:], chosen)
    # A short row at the top is a caption, unless it could be a row that lacks its last cells.
    if not titles:
        body[:0] = [row for row in head[:start] if not _is_header(row, columns, [], chosen)]
    rows = chain(body, rows)
    is_narrow_grid = 1 < width <= _NARROW and all(len(row) == width for row in head)
    if titles or _are_fields(columns, len(full_rows), is_narrow_grid):
        return Table(_columns([tuple(row) for row in rows if row != titles], titles))
    return _plain_list(list(chain.from_iterable(rows)), full_rows, width)


def _split_header(rows: list[Row], chosen: str) -> tuple[Row, list[Row]]:
    """The last line of the header, if there is one, and the rows below it."""
    titles: Row = ()
    while rows and _is_header(rows[0], _columns(rows[1:]), titles, chosen):
        titles, *rows = rows
    return titles, rows


def _are_fields(columns: list[Column], height: int, is_narrow_grid: bool) -> bool:
    """Do they hold different things: by kind, by how often their cells recur, or by length?"""
    kinds = {(each.kind, 2 * len(set(each.sample)) < height) for each in columns}
    if height > 1 and len(kinds) > 1:
        return True
    lengths = {_length(each.sample) for each in columns}
    unlike_words = len(lengths) > 1 or (lengths == {0} and is_narrow_grid)
    return height > 2 and unlike_words  # Two rows agree by chance.


def _plain_list(cells: list[str], full_rows: Sequence[Row], width: int) -> Table:
    title = _likely_title(full_rows)
    widest_header = 2 if _length(full_rows[0]) else 2 * _NARROW
    # A line of even words may well have `guess` among them, and two lines are too few to doubt.
    if not title or width > widest_header or len(full_rows) == 2:
        return Table([Column("1", cells)])
    below = "the words" if len(full_rows) > 1 else "no words"
    return Table([Column(title, cells)], f"its first line may be a header, with {below} below")


def _likely_title(rows: Sequence[Row]) -> str:
    """A cell of the first row that is a common title, or alone in starting with a capital."""
    for cell in rows[0][:SAMPLE]:
        if WORD_TITLE.fullmatch(cell) or cell.casefold() in _OTHER_TITLES:
            return cell
    first, below = rows[0][0], "".join(row[0] for row in rows[1:])
    stands_out = first.istitle() and (below.islower() or below.isupper())
    return first if stands_out and len(rows) > 3 and len(rows[0]) == 1 else ""


def _is_header(row: Row, below: list[Column], above: Row, chosen: str) -> bool:
    """Is it unlike the rows below? Under other titles, it must also have one that is known."""
    known = list(filter(WORD_TITLE.fullmatch, row[:SAMPLE]))
    if not known and _has_words(above):
        return False
    names = [cell.casefold() for cell in row[:SAMPLE] if cell.isalpha()]
    if (chosen != "all" and chosen in names) or len(known) == len(row) > 1:
        return True
    for cell, column in zip(row, below, strict=False):
        if _may_head(cell, column):
            if column.kind in ("number", "equation"):
                return True
            if len(row) <= _NARROW and _stands_out(cell, column.sample, row, len(below), known):
                return True
    return not _has_words(row) and any(each.kind in ("word", "equation") for each in below)


def _has_words(row: Row) -> bool:
    return bool(Column("", list(row)).words)


def _may_head(cell: str, column: Column) -> bool:
    is_title = kind_of(cell) in ("word", "text") and not re.fullmatch(_NO_FIGURE, cell)
    return is_title and any(column.sample)


def _stands_out(cell: str, cells: Row, row: Row, width: int, known: Row) -> bool:
    """From the cells below it, by its capital or its length. With no `known` title in its row,
    that takes more: a row that is wider than those below, or several cells of one length."""
    if cell.istitle() and not cells[0].istitle() and (known or len(row) > width):
        return True
    length = _length(cells)
    over_even_cells = length > 0 and len(cells) > 1 and len(row) > 1
    return len(cell) != length and (bool(known) or over_even_cells)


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
        if len(counts) > 1 and cell == str(sum(int(each[:20]) for each in counts)):
            return True
    return "Total" in last and not any(map(str.istitle, above[-1]))


def _columns(rows: Sequence[Row], titles: Row = ()) -> list[Column]:
    """One that has no title goes by its number."""
    if len(rows) > 1 and _is_sum(rows):
        rows = rows[:-1]
    width = max(map(len, [titles, *rows[:SAMPLE]]))
    columns = []
    for at in range(min(width, SAMPLE)):
        title = titles[at] if at < len(titles) else ""
        cells = [row[at] if at < len(row) else "" for row in rows]
        columns.append(Column(title or str(at + 1), cells))
    return columns
