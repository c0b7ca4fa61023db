"""`keypeg review`."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import click

from .. import Game, KeypegError, Reviewed
from .. import review as reviewed
from .._base.wording import count, plain
from .._game.clues import ClueLike
from . import options, output, tables
from .board import reply_text
from .clues import TakesCodes, clue_arguments
from .games import game_options

_NOT_PROVED = "was not proved: it needs a longer --time-limit, or the board is too large."


@click.command(cls=TakesCodes)
@clue_arguments
@game_options
@click.option("--secret", metavar="CODE", help="The secret; the guesses then need no replies.")
@options.solver_options
@options.json_option
def review(game: Game, clues: list[ClueLike], as_json: bool, **settings: Any) -> None:
    """Show each guess of a finished game beside the best one.

    The best one is that of --strategy, after the clues that you had. With optimal, it also tells
    what each move cost in expected guesses.

    \b
    Examples:
      keypeg review 1234=1,1 5566=0,1 1111=0,0 3632=4,0
      keypeg review --strategy optimal --secret 3632 1122 1344
    """
    if not clues:
        raise KeypegError("there is nothing to review; give the game's clues, as in 1122=1,0")
    options.warn_of_idle_limit(settings["strategy"])
    moves = reviewed(game, clues, **settings)
    optimal = settings["strategy"] == "optimal"
    if as_json:
        further = ("expected_guesses", "best_expected_guesses") * optimal
        output.print_json(
            moves=[move._asdict() | {key: getattr(move, key) for key in further} for move in moves]
        )
    else:
        print_review(moves)
        if optimal and not _has_costs(moves):
            tables.say(f"What the moves cost {_NOT_PROVED}")
        if (tries := settings["max_guesses"]) is not None and len(moves) > tries:
            click.echo(f"The game had {count(tries, 'try')}, so guess {tries + 1} came too late.")


def print_review(moves: Sequence[Reviewed]) -> None:
    figures = "Left", "Worst", "Expected"
    rows = [("Guess", "Reply", *figures, "Best", *figures), *map(_row, moves)]
    if not tables.fits(rows):  # Then the best guess goes under the one that was played.
        pairs = ((row[:5], (f"best: {row[5]}", "", *row[6:])) for row in rows[1:])
        rows = [rows[0][:5], *chain.from_iterable(pairs)]
    tables.print_table(rows)
    for move in moves:
        lost = f"* {plain(move.guess)} could not win"
        if move.ruled_out_by:
            tables.say(f"{lost}: clue {move.ruled_out_by} had ruled it out.")
        elif not move.possible:
            tables.say(f"{lost}: it is a legal guess, but never a secret.")
    if _has_costs(moves):
        click.echo()
        _print_costs(moves)


def _has_costs(moves: Sequence[Reviewed]) -> bool:
    return any(move.expected_guesses or move.best_expected_guesses for move in moves)


def _print_costs(moves: Sequence[Reviewed]) -> None:
    rows, lost = [("Guess", "To play", "At best", "Cost")], []
    for move in moves:
        own, best = move.expected_guesses, move.best_expected_guesses
        cost = "?"
        if own and best:
            lost.append(own - best)
            cost = "best" if own == best else f"+{_average(own - best)}"
        rows.append((plain(move.guess), _average(own), _average(best), cost))
    tables.say("The guesses still to play on average, if the best play follows:")
    tables.print_table(rows)
    if len(lost) < len(moves):
        tables.say(f"A ? {_NOT_PROVED}")
    elif any(lost):
        tables.say(f"In all, the moves cost {_average(sum(lost))} guesses.")
    else:
        tables.say("No move could have been better.")


def _average(guesses: float | None) -> str:
    """A cost of one guess in all of a large game does not round to nothing."""
    return "?" if guesses is None else f"{guesses:.{3 if guesses >= 0.001 else 6}f}"


def _row(move: Reviewed) -> tuple[str, ...]:
    return (
        plain(move.guess) + " *" * (not move.possible),
        reply_text(move.feedback),
        *map(output.figure, (move.remaining, move.worst, move.expected)),
        "same" if move.best == move.guess else plain(move.best or "?"),
        *map(output.figure, (move.best_remaining, move.best_worst, move.best_expected)),
    )
