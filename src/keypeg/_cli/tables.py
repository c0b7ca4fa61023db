"""Tables, lists and sentences that keep to the terminal's width."""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence

import click

Table = Sequence[Sequence[str]]

_GAP = "  "
_WORD = re.compile(r"(?:\x1b\[.*?\x1b\[0m|[^ ])+")  # What is painted is not parted.


def width(text: str) -> int:
    """The columns that it takes."""
    text = click.unstyle(text) if "\x1b" in text else text
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Slow to import.

    return cell_len(text)


def _widths(rows: Table) -> list[int]:
    return [max(map(width, column)) for column in zip(*rows, strict=True)]


def fits(rows: Table) -> bool:
    return sum(_widths(rows)) + len(_GAP) * (len(rows[0]) - 1) <= shutil.get_terminal_size().columns


def print_table(rows: Table) -> None:
    """The first column is set left, and the others right; under it, if they do not fit beside."""
    widths, beside = _widths(rows), fits(rows)
    for row in rows:
        first, *gaps = (" " * (n - width(cell)) for cell, n in zip(row, widths, strict=True))
        others = (gap + cell for gap, cell in zip(gaps, row[1:], strict=True))
        click.echo(_GAP.join([row[0] + (first if beside else "\n"), *others]).rstrip())


def wrapped(items: Iterable[str]) -> str:
    """With spaces between them. On a terminal, none is broken by the end of a line."""
    if not _on_terminal():
        return " ".join(items)
    pieces, room, columns = [], 0, shutil.get_terminal_size().columns
    for item in items:
        needed = width(item)
        pieces += [" " if needed < room else "\n", item]
        room = (room - 1 if needed < room else columns) - needed
    return "".join(pieces[1:])


def say(*sentences: str) -> None:
    """Print each on a line of its own. On a terminal, a long one is broken between words."""
    for line in "\n".join(sentences).split("\n"):
        too_long = _on_terminal() and width(line) > shutil.get_terminal_size().columns
        click.echo(wrapped(_WORD.findall(line)) if too_long else line)


def _on_terminal() -> bool:
    return bool(sys.stdout) and sys.stdout.isatty()
