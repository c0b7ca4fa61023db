"""Weights in a file: the table of a word list, with a column of figures."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

from .._base.errors import InvalidGame
from .._base.wording import option, quote
from .columns import WORD_TITLE, Column, Table, chosen_columns, word_cells
from .files import File, file_name, is_file
from .word_files import read_table

Entry = tuple[str, Any, Any]  # Where it stands, as the start of a message; a code; its weight.

_GROUPED = r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?"  # With commas between the thousands.
_LONGEST = 100  # Characters in a figure.


def weight_entries(file: File, is_code: Callable[[str], bool], encoding: str | None) -> list[Entry]:
    """Of a file with a code and a weight in each row."""
    table = read_table(file, encoding, "", lambda row: _is_header(row, is_code(row[0])))
    return _entries(*_code_and_figure(table, is_code, file_name(file)), file_name(file))


def column_entries(
    file: Any, encoding: str | None, column: object, weight_column: object
) -> list[Entry]:
    """Of a word list that has the weights in one of its columns."""
    if not is_file(file):
        raise InvalidGame(f"{option('weight_column')} is for a file; use with_weights for a list")
    name, chosen = file_name(file), "" if column is None else str(column).casefold()
    table = read_table(file, encoding, chosen, lambda row: _is_header(row, False))
    figures = _chosen_figures(table, str(weight_column).casefold(), name)
    others = Table([each for each in table.columns if each.cells is not figures], table.doubt)
    return _entries(word_cells(table if chosen else others, chosen, name, "column"), figures, name)


def _entries(codes: list[str], figures: list[str], name: str) -> list[Entry]:
    """A cell that is no number is passed on as its text."""
    if len(codes) != len(figures):
        raise InvalidGame(f"{name} has {len(codes):,} codes and {len(figures):,} weights")
    rows = zip(codes, _numbers(figures), strict=True)
    return [(f"in {name}, ", code, weight) for code, weight in rows if code or weight != ""]


def _is_header(row: Sequence[str], starts_with_code: bool) -> bool:
    """It has no figure. But where it starts with a code, that is an entry with a wrong weight."""
    if any(_is_number(cell) for cell in row):
        return False
    return not starts_with_code or any(map(WORD_TITLE.fullmatch, row))


def _code_and_figure(
    table: Table, is_code: Callable[[str], bool], name: str
) -> tuple[list[str], list[str]]:
    columns = [each for each in table.columns if any(each.cells)]
    if len(columns) > 2 and is_code(" ".join(each.cells[0] for each in columns[:-1])):
        symbols = zip(*(each.cells for each in columns[:-1]), strict=True)
        columns[:-1] = [Column("1", [*map(" ".join, symbols)])]  # A cell for each peg.
    if len(columns) == 3 and _numbers_the_rows(columns[0]):
        del columns[0]
    if len(columns) != 2:
        raise InvalidGame(
            f"{name} must have a code and its weight on each line, as in: 1122 3. For a wider "
            f"table of words, use {option('words')} with {option('weight_column')}"
        )
    codes, figures = columns
    counted_first = _is_number(codes.sample[0]) and not is_code(codes.sample[0])
    if counted_first and not any(map(_is_number, figures.sample)) and figures.words:
        codes, figures = figures, codes  # As `uniq -c` counts.
    return codes.cells, figures.cells


def _numbers_the_rows(column: Column) -> bool:
    rows = len(column.cells)
    return any(column.cells == [*map(str, range(first, first + rows))] for first in (0, 1))


def _chosen_figures(table: Table, chosen: str, name: str) -> list[str]:
    if len(found := chosen_columns(table.columns, chosen)) == 1 and len(table.columns) > 1:
        return found[0].cells
    titles = ", ".join(quote(each.title) for each in table.columns[:12])
    raise InvalidGame(f"{name} has no column {quote(chosen)} of weights; its columns are {titles}")


def _is_number(cell: str) -> bool:
    return not isinstance(_numbers([cell])[0], str)


def _numbers(cells: Sequence[str]) -> list[int | Decimal | str]:
    """A comma is a decimal one, unless all in the column stand between thousands. Points stand
    between those where commas are decimal, or where a figure has two."""
    bare = [re.sub(r"[\s'’_]", "", cell[: _LONGEST + 1]).replace("−", "-") for cell in cells]
    commas = [cell.strip("%") for cell in bare if "," in cell]
    decimal_comma = not all(re.fullmatch(_GROUPED, cell) for cell in commas)
    if decimal_comma or any(cell.count(".") > 1 for cell in bare):
        bare = [re.sub(r"(?<=\d)\.(?=\d{3}\b)", "", c) if c[:2] != "0." else c for c in bare]
    plain = (cell.replace(",", "." if decimal_comma else "") for cell in bare)
    return [_number(text, cell) for text, cell in zip(plain, cells, strict=True)]


def _number(text: str, cell: str) -> int | Decimal | str:
    try:
        number = Decimal(text.strip("%"))
    except InvalidOperation:
        return cell
    if len(cell) > _LONGEST or not number.is_finite() or abs(number.adjusted()) > 1000:
        return cell
    if "%" in text:
        return number / 100
    return int(number) if re.fullmatch(r"[-+]?\d+", text) else number
