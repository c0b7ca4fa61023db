"""`keypeg static`."""

from typing import Any

import click

from .. import Game, GuessSet, Undecided
from .. import static as search
from .._base.wording import count, plain
from .._game.game import view_of
from .._native.tabled import MEASURES
from . import options, output, signals, tables
from .clues import TakesCodes
from .games import game_options
from .statuses import SIGNALLED

_BEST = {
    "expected-size": "leaves fewer secrets on average",
    "entropy": "tells more",
    "most-parts": "makes more parts",
    "knuth": "has a smaller largest part",
}


@click.command(cls=TakesCodes)
@click.argument("start", metavar="[GUESS]...", nargs=-1)
@game_options
@click.option("--count", type=int, metavar="N", help="Seek the best N, and not the fewest.")
@click.option(
    "--strategy",
    "measure",
    default=MEASURES[0],
    metavar="NAME",
    help=f"For --count: {', '.join(MEASURES)}; by default the first.",
)
@options.time_limit_option
@options.seed_option("For the local search.", default="0")
@options.threads_option
@options.json_option
def static(game: Game, measure: Any, as_json: bool, **given: Any) -> None:
    """Find guesses to make before any reply is heard.

    It seeks the fewest that tell every secret apart, or with --count the best so many. The set
    holds each GUESS. At the time limit, or on Ctrl-C, it prints the best so far.

    \b
    Examples:
      keypeg static --game 3x4
      keypeg static 1122 --count 2
      keypeg static --game wordle --count 3 --time-limit 1
    """
    with signals.noted() as received, output.progress_bar("Searching") as show:
        try:
            found = search(game, strategy=measure, progress=output.until(received, show), **given)
        except Undecided:
            if received:
                raise signals.Interrupted(received[0]) from None
            raise
    if as_json:
        output.print_json(**found._asdict())
    else:
        between = "  " if any(" " in guess for guess in found.guesses) else " "
        click.echo(
            f"Guesses   {between.join(map(plain, found.guesses))}\nParts     {found.parts:,}\n"
            f"Worst     {found.worst:,}\nExpected  {found.expected:.4f}\n"
            f"Entropy   {found.entropy:.4f} bits\n"
        )
        tables.say(_verdict(found, measure, bool(given["start"]), view_of(game).any_own_guess))
    if received:
        raise click.exceptions.Exit(SIGNALLED + received[0])


def _verdict(found: GuessSet, measure: str, started: bool, any_own_guess: bool) -> str:
    size, holding = len(found.guesses), " that holds yours" if started else ""
    holding = (" from the word list" if any_own_guess else "") + holding
    if found.bound is None:
        sets = f"set of {count(size, 'guess')}{holding}"
        if found.proven:
            return f"Proven: no {sets} {_BEST[measure]}."
        return f"Not proven: there may be a {sets} that {_BEST[measure]}."
    subject = f"the smallest set{holding} that tells every secret apart has"
    if found.proven:
        return f"Proven: {subject} {count(size, 'guess')}."
    return f"Not proven: {subject} from {found.bound} to {size} guesses."
