"""What commands print. Rich is slow to import, so only what draws imports it."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from time import monotonic

import click

from .. import Progress, Tree
from .._base.wording import plain
from .._runtime.monitor import ProgressFunction

OF_TREE = ("first", "total", "average", "worst", "histogram")

_BAR_AFTER = 0.4  # Seconds of work before a progress bar appears.
_BAR_WIDTH = 40


def can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def warn(message: str) -> None:
    """A full or closed standard error changes the outcome of no command."""
    with suppress(OSError):
        click.echo(f"keypeg: {message}", err=True)


def figure(number: float | None) -> str:
    """For a table; a count that is too long to read is rounded."""
    if number is None:
        return "?"
    return f"{number:{'.2e' if number >= 1e12 else ',' if isinstance(number, int) else ',.1f'}}"


def print_json(**fields: object) -> None:
    click.echo(json.dumps(fields))


def tree_figures(tree: Tree) -> dict[str, object]:
    return {"secrets": sum(tree.histogram), **{name: getattr(tree, name) for name in OF_TREE}}


def print_tree(tree: Tree) -> None:
    histogram = tree.histogram
    click.echo(f"Secrets  {sum(histogram):,}\nFirst    {plain(tree.first)}")
    click.echo(f"Total    {tree.total}")
    click.echo(f"Average  {tree.average:.4f}\nWorst    {tree.worst}\n\nGuesses  Secrets")
    block = "█" if can_print("█") else "#"
    width, tallest = max(7, len(f"{max(histogram):,}")), max(histogram)
    for guesses, secrets in enumerate(histogram, 1):
        bar = block * -(-secrets * _BAR_WIDTH // tallest)
        click.echo(f"{guesses:7}  {secrets:{width},}  {bar}".rstrip())


@contextmanager
def progress_bar(label: str) -> Iterator[ProgressFunction | None]:
    """A progress function that draws long work on standard error, if that is a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    from rich import progress as drawn
    from rich.console import Console

    bar = drawn.Progress(
        drawn.TextColumn(label),
        drawn.BarColumn(),
        drawn.TaskProgressColumn(),
        drawn.TimeElapsedColumn(),
        drawn.TextColumn("{task.description}"),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task, started = bar.add_task("", total=1), monotonic()

    def show(progress: Progress) -> None:
        if monotonic() - started > _BAR_AFTER:
            figures = {"best": progress.value, "bound": progress.bound}
            text = ", ".join(
                f"{name} {figure}" for name, figure in figures.items() if figure is not None
            )
            if progress.seconds_left is not None:
                text = f"{timedelta(seconds=round(progress.seconds_left))} left"
            bar.update(task, completed=progress.done, description=text)
            with suppress(OSError):  # The terminal may have been closed.
                bar.start()
                bar.refresh()

    try:
        yield show
    finally:
        if bar.live.is_started:
            with suppress(OSError):
                bar.stop()
