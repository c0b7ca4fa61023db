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


@click.command(cls=TakesCodes)
@clue_arguments
@game_options
@click.option("--secret", metavar="CODE", help="The secret; the guesses then need no replies.")
@options.solver_options
@options.json_option
def review(game: Game, clues: list[ClueLike], as_json: bool, **settings: Any) -> None:
    """Show each guess of a finished game beside the best one.

    The best one is that of --strategy, after the clues that you had.

    \b
    Examples:
      keypeg review 1234=1,1 5566=0,1 1111=0,0 3632=4,0
      keypeg review --strategy optimal --secret 3632 1122 1344
    """
    if not clues:
        raise KeypegError("there is nothing to review; give the game's clues, as in 1122=1,0")
    options.warn_of_idle_limit(settings["strategy"])
    moves = reviewed(game, clues, **settings)
    if as_json:
        output.print_json(moves=[move._asdict() for move in moves])
    else:
        print_review(moves)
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


def _row(move: Reviewed) -> tuple[str, ...]:
    return (
        plain(move.guess) + " *" * (not move.possible),
        reply_text(move.feedback),
        *map(output.figure, (move.remaining, move.worst, move.expected)),
        "same" if move.best == move.guess else plain(move.best or "?"),
        *map(output.figure, (move.best_remaining, move.best_worst, move.best_expected)),
    )
