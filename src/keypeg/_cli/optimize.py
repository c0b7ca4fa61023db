"""`keypeg optimize`."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from .. import Game, KeypegError, Progress, Result, Undecided
from .. import optimize as search
from .._base.wording import count
from .._game.clues import ClueLike
from .._search.optimize import OBJECTIVES
from . import options, output
from .dask import dask_executor
from .games import game_options
from .statuses import INTERRUPTED


@click.command()
@options.clue_arguments
@game_options
@click.option(
    "--objective",
    metavar="NAME",
    help=f"{', '.join(OBJECTIVES)}; by default total, and for fallout wins.",
)
@click.option(
    "--max-guesses",
    type=int,
    metavar="N",
    help="The guesses allowed after the clues; for fallout, the tries left.",
)
@options.first_option
@options.candidates_only_option
@click.option(
    "--beat",
    type=int,
    metavar="N",
    help="Stop once it is proved that none beats this value.",
)
@click.option("--no-symmetry", is_flag=True, help="Relabel no pegs or symbols: slow, as a check.")
@options.time_limit_option
@options.threads_option
@click.option(
    "--memory",
    type=options.byte_size,
    metavar="BYTES",
    help="For the search's tables, as in 500MB.",
)
@click.option("--checkpoint", metavar="FILE", help="Keep the work here, and go on from it.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@options.save_option
@options.json_option
def optimize(
    game: Game,
    clues: list[ClueLike],
    objective: str,
    max_guesses: int | None,
    first: str | None,
    candidates_only: bool,
    beat: int | None,
    no_symmetry: bool,
    time_limit: float | None,
    threads: int | None,
    memory: int | None,
    checkpoint: str | None,
    scheduler: str | None,
    save: str | None,
    as_json: bool,
) -> None:
    """Find the best possible strategy, and prove it.

    At the time limit or on Ctrl-C, it prints and saves the best strategy so far.

    \b
    Examples:
      keypeg optimize --game bulls-and-cows --save best.json.gz
      keypeg optimize --objective wins --max-guesses 3
      keypeg optimize --game 5x8 --time-limit 1 --checkpoint 5x8.db
      keypeg optimize 1122=0,3
    """
    if save and checkpoint and os.path.realpath(save) == os.path.realpath(checkpoint):
        raise KeypegError("--save would overwrite the checkpoint; name two files")
    with (
        dask_executor(scheduler) as executor,
        _ctrl_c_noted() as interrupted,
        output.progress_bar("Searching") as show,
    ):

        def progress(status: Progress) -> bool:
            if show:
                show(status)
            return interrupted.is_set()

        try:
            result = search(
                game,
                objective=objective,
                max_guesses=max_guesses,
                clues=clues,
                first=first,
                candidates_only=candidates_only,
                beat=beat,
                symmetry=not no_symmetry,
                time_limit=time_limit,
                threads=threads,
                memory=memory,
                checkpoint=checkpoint,
                executor=executor,
                progress=progress,
            )
        except Undecided:
            if interrupted.is_set():
                raise KeyboardInterrupt from None
            raise
    if not as_json:
        output.print_tree(result.tree)
        click.echo(f"\n{_verdict(result, max_guesses, first, candidates_only)}")
    if save is not None:
        result.tree.save(save)
    if as_json:
        figures = {
            name: getattr(result, name) for name in ("objective", "value", "bound", "proven")
        }
        output.print_json(**output.tree_figures(result.tree), **figures)
    if interrupted.is_set():
        raise click.exceptions.Exit(INTERRUPTED)


@contextmanager
def _ctrl_c_noted() -> Iterator[threading.Event]:
    """Ctrl-C sets the event, where it would raise KeyboardInterrupt."""
    interrupted = threading.Event()
    before = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, before)


def _verdict(result: Result, max_guesses: int | None, first: str | None, only: bool) -> str:
    scope = [
        "" if max_guesses is None else f" within {count(max_guesses, 'guess')}",
        "" if first is None else f" from {result.tree.first}",
        ", guessing only candidates," * only,
    ]
    best = {"total": "least total", "worst": "least worst case", "wins": "greatest number of wins"}
    subject = f"the {best[result.objective]}{''.join(scope)}"
    if result.proven:
        return f"Proven: {subject} is {result.value}."
    low, high = sorted((result.value, result.bound))
    return f"Not proven: {subject} is from {low} to {high}. This strategy has {result.value}."
