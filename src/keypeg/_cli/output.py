"""What commands print. Rich is slow to import, so only what draws imports it."""

import json
import math
import sys
from collections.abc import Iterator, Sized
from contextlib import contextmanager, suppress
from time import monotonic

import click

from .. import Progress, Tree
from .._base.wording import count, plain
from .._runtime.monitor import ProgressFunction

OF_TREE = ("first", "total", "average", "worst", "histogram")

_BAR_AFTER = 0.4  # Seconds of work before a progress bar appears.
_BAR_WIDTH = 40
_UNITS = {"year": 31_557_600, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}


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


def figure(number: float | None, sampled: bool = False) -> str:
    """For a table. An estimate starts with ~, and a count that is too long to read is rounded."""
    if number is None:
        return "?"
    form = ".2e" if number >= 1e12 else "," if isinstance(number, int) else ",.1f"
    return f"~{number:{form}}" if sampled else f"{number:{form}}"


def print_json(**fields: object) -> None:
    click.echo(json.dumps(fields))


def print_figures(figures: dict[str, object], failure: Exception | None) -> None:
    """As JSON. After a failure they are left to stand beside its error, in one object."""
    if failure:
        click.get_current_context().obj.update(figures)
    else:
        print_json(**figures)


def percent(share: float) -> str:
    """It is never rounded to a certainty."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def tree_figures(tree: Tree) -> dict[str, object]:
    return {"secrets": sum(tree.histogram), **{name: getattr(tree, name) for name in OF_TREE}}


def print_tree(tree: Tree) -> None:
    histogram = tree.histogram
    click.echo(f"Secrets  {sum(histogram):,}\nFirst    {plain(tree.first)}")
    click.echo(
        f"Total    {tree.total}{'' if tree.game.weights is None else ' (weight times guesses)'}"
    )
    click.echo(f"Average  {tree.average:.4f}\nWorst    {tree.worst}\n\nGuesses  Secrets")
    block = "█" if can_print("█") else "#"
    width, tallest = max(7, len(f"{max(histogram):,}")), max(histogram)
    for guesses, secrets in enumerate(histogram, 1):
        bar = block * math.ceil(secrets * _BAR_WIDTH / tallest)
        click.echo(f"{guesses:7}  {secrets:{width},}  {bar}".rstrip())


@contextmanager
def progress_bar(label: str, counted: str | None = None) -> Iterator[ProgressFunction | None]:
    """A progress function that draws long work on standard error, if that is a terminal.

    A bar that fills reads as a share of the time, so it fills only where the time left is known.
    Otherwise it pulses. Beside it stand the figures of a search, or the share of the things
    `counted`.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    from rich import progress as drawn
    from rich.console import Console

    bar = drawn.Progress(
        drawn.TextColumn(label),
        drawn.BarColumn(),
        drawn.TimeElapsedColumn(),
        drawn.TextColumn("{task.description}"),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task, started = bar.add_task("", total=None), monotonic()

    def show(progress: Progress) -> None:
        if (spent := monotonic() - started) > _BAR_AFTER:
            if progress.seconds_left is not None:
                bar.update(task, total=spent + progress.seconds_left, completed=spent)
            bar.update(task, description=_status(progress, counted))
            with suppress(OSError):  # The terminal may have been closed.
                bar.start()
                bar.refresh()

    try:
        yield show
    finally:
        if bar.live.is_started:
            with suppress(OSError):
                bar.stop()


def until(received: Sized, show: ProgressFunction | None) -> ProgressFunction:
    """A progress function that stops the work once a signal is received."""

    def progress(status: Progress) -> bool:
        if show:
            show(status)
        return len(received) > 0

    return progress


def _status(progress: Progress, counted: str | None) -> str:
    figures = {"best so far": progress.value, "bound": progress.bound}
    said = [f"{name} {each}" for name, each in figures.items() if each is not None]
    if counted and progress.done is not None:
        said.append(f"{percent(progress.done)} of the {counted}")
    if progress.seconds_left is not None:
        left = f"about {duration(progress.seconds_left)}"
        said.append(f"proof in {left}" if progress.bound is not None else f"{left} left")
    return ", ".join(said)


def duration(seconds: float) -> str:
    """In the largest unit of which it has two."""
    fitting = (unit for unit, length in _UNITS.items() if seconds >= 2 * length)
    unit = next(fitting, "second")
    return count(max(1, round(seconds / _UNITS[unit])), unit)
