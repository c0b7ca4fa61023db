"""`keypeg optimize`."""

from collections.abc import Sequence
from typing import Any

import click

from .. import Evaluation, Game, KeypegError, Progress, Result, Undecided
from .. import optimize as search
from .._base.wording import plain
from .._search.evaluate import Ranking
from .._search.saving import save_result
from .._tree.question import Question
from . import options, output, signals, tables, verdicts
from .clues import TakesCodes, clue_arguments
from .dask import dask_executor
from .games import game_options
from .statuses import SIGNALLED


@click.command(cls=TakesCodes)
@clue_arguments
@game_options
@options.objective_options
@click.option(
    "--max-guesses",
    type=int,
    metavar="N",
    help="The guesses allowed after the clues; for wordle and fallout, the tries left.",
)
@options.first_option
@options.candidates_only_option
@click.option(
    "--beat",
    type=int,
    metavar="N",
    help="Stop once it is proved that none beats this value.",
)
@click.option(
    "--top", type=int, metavar="N", help="Also give the N best first guesses, with values."
)
@options.search_options
@options.checkpoint_option
@options.save_option
@click.option("--certificate", metavar="FILE", help="Write a proof that keypeg check verifies.")
@options.force_option
@click.option("--stats", is_flag=True, help="Also say what the search did.")
@options.json_option
def optimize(
    game: Game,
    no_symmetry: bool,
    scheduler: str | None,
    save: str | None,
    stats: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Find the best possible strategy, and prove it.

    At the time limit, or on Ctrl-C, SIGTERM or SIGHUP, it saves and prints the best so far.
    A file that holds a better answer to the same question is then kept.

    With --game wordle, every secret must be found within six tries, or --max-guesses.

    \b
    Examples:
      keypeg optimize --game bulls-and-cows --save best.json.gz
      keypeg optimize --objective wins --max-guesses 3
      keypeg optimize --objective cost --costs 0,0,0,0,1
      keypeg optimize --game 5x8 --time-limit 1 --checkpoint 5x8.db
      keypeg optimize --certificate 4x6.proof
      keypeg optimize 1122=0,3 --top 5
    """
    top, certificate, force = given.pop("top"), given["certificate"], given["force"]
    saved = options.strategy_file(game, given["clues"], save, given["checkpoint"], force)
    if certificate is not None:
        options.output_file(certificate, "certificate", force)
    for name in ("beat", "certificate"):
        if top is not None and given[name] is not None:
            raise KeypegError(f"--top does not go with --{name}; drop one of them")
    failure: Exception | None = None
    ranking: Ranking | None = None
    latest = Progress()
    with (
        dask_executor(scheduler) as executor,
        signals.noted() as received,
        output.progress_bar("Searching") as show,
    ):
        stopped = output.until(received, show)

        def progress(status: Progress) -> object:
            nonlocal latest
            latest = status
            return stopped(status)

        given |= {"game": game, "symmetry": not no_symmetry}
        given |= {"executor": executor, "progress": progress}
        try:
            ranking = None if top is None else Ranking(given | {"guesses": None, "top": top})
            result = ranking.optimize() if ranking else search(**given)
        except (KeypegError, MemoryError) as error:
            if received and isinstance(error, Undecided):
                raise signals.Interrupted(received[0]) from None
            if (best := getattr(error, "result", None)) is None:
                raise
            result, failure = best, error
        try:
            if saved:
                save_result(saved, result)
        except (KeypegError, MemoryError) as error:
            failure = KeypegError(f"{failure}; also, {error}") if failure else error
    try:
        if not as_json:
            output.print_tree(result.tree)
            click.echo(f"\n{verdicts.verdict(result)}")
            if latest.seconds_left is not None and not result.proven:
                click.echo(f"A proof may take about {output.duration(latest.seconds_left)} more.")
            if ranking:
                _print_top(ranking.evaluations(), result)
            if stats:
                click.echo()
                tables.print_table([(name, f"{n:,}") for name, n in result.stats.items()])
        else:
            figures = verdicts.figures(Question.of(result), result)
            if ranking:
                figures["top"] = [each._asdict() for each in ranking.evaluations()]
            output.print_figures(figures, failure)
    finally:  # What ended the search gives the status, even if the output is gone too.
        if failure:
            raise failure
        if received:
            raise click.exceptions.Exit(SIGNALLED + received[0])


def _print_top(evaluations: Sequence[Evaluation], result: Result) -> None:
    click.echo()
    rows = [("Guess", result.objective.capitalize(), "Bound", "Alike")]
    for each in evaluations:
        value = "too slow" if each.bound is None else "?" if each.value is None else str(each.value)
        bound = "proven" if each.proven else str(each.bound)
        rows.append((plain(each.guess), value, bound, f"{each.count:,}"))
    tables.print_table(rows)
