"""Tables and lists that keep to the terminal's width."""

import shutil
import sys
from collections.abc import Iterable, Sequence

import click

Table = Sequence[Sequence[str]]

_GAP = "  "


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Slow to import.

    return cell_len(text)


def _widths(rows: Table) -> list[int]:
    return [max(map(_width, column)) for column in zip(*rows, strict=True)]


def fits(rows: Table) -> bool:
    return sum(_widths(rows)) + len(_GAP) * (len(rows[0]) - 1) <= shutil.get_terminal_size().columns


def print_table(rows: Table) -> None:
    """The first column is set left, and the others right; under it, if they do not fit beside."""
    widths, beside = _widths(rows), fits(rows)
    for row in rows:
        first, *gaps = (" " * (n - _width(cell)) for cell, n in zip(row, widths, strict=True))
        others = (gap + cell for gap, cell in zip(gaps, row[1:], strict=True))
        click.echo(_GAP.join([row[0] + (first if beside else "\n"), *others]).rstrip())


def wrapped(items: Iterable[str]) -> str:
    """With spaces between them. On a terminal, none is broken by the end of a line."""
    if not (sys.stdout and sys.stdout.isatty()):
        return " ".join(items)
    pieces, room, columns = [], 0, shutil.get_terminal_size().columns
    for item in items:
        width = _width(item)
        pieces += [" " if width < room else "\n", item]
        room = (room - 1 if width < room else columns) - width
    return "".join(pieces[1:])
