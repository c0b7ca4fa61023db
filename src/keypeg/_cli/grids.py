"""A table of boards, with a line for each number of pegs and a column for each of colours."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import click

from . import tables

FORMATS = ("text", "csv", "markdown", "latex")


class Row(NamedTuple):
    """One board. With no value, it is `proven` that the guesses allowed are too few."""

    pegs: int
    colors: int
    secrets: int
    value: int | None
    bound: int | None
    proven: bool
    cpu_seconds: float

    @property
    def cell(self) -> str:
        """A spreadsheet would take 5-6 for a date."""
        if self.value is None:
            return "none" if self.proven else "?"
        if self.proven or self.bound is None:
            return str(self.value)
        return "{}..{}*".format(*sorted((self.value, self.bound)))


_NOTES = {
    "*": "* Not proven: it lies between these bounds.",
    "?": "? Not solved: stopped, or too large.",
    "none": "none: not every secret is found within the guesses allowed.",
}


def print_grid(
    form: str, all_pegs: Sequence[int], all_colors: Sequence[int], rows: Iterable[Row], title: str
) -> None:
    cells = {(row.pegs, row.colors): row.cell for row in rows}
    notes = [note for end, note in _NOTES.items() if any(c.endswith(end) for c in cells.values())]
    head = ["Pegs / colors", *map(str, all_colors)]
    body = [[str(pegs), *(cells.get((pegs, n), "") for n in all_colors)] for pegs in all_pegs]
    if form == "text":
        click.echo(f"{title}:\n")
        tables.print_table([head, *body])
        lines = ["", *notes] if notes else []
    elif form == "csv":
        lines = [",".join(line) for line in (head, *body)]
    elif form == "markdown":
        lines = [f"| {' | '.join(line)} |" for line in (head, ["---:"] * len(head), *body)]
        lines = [line.replace("*", r"\*") for line in (*lines, *(f"\n{note}" for note in notes))]
    else:
        first, *others = (" & ".join(line).replace("..", "--") + r" \\" for line in (head, *body))
        start = rf"\begin{{tabular}}{{r|{'r' * len(all_colors)}}}"
        comments = [f"% {line}" for line in (title, *notes)]
        lines = [*comments, start, first, r"\hline", *others, r"\end{tabular}"]
    for line in lines:
        click.echo(line)
