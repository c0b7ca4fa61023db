"""`keypeg score`."""

import click

from .. import Game
from .._feedback import spell
from .._wording import count
from . import options, output
from .games import game_options


@click.command()
@click.argument("secret")
@click.argument("guess")
@game_options
@options.json_option
def score(game: Game, secret: str, guess: str, as_json: bool) -> None:
    """Give the reply to one guess.

    \b
    Example:
      keypeg score 1234 1122
    """
    feedback = game.score(secret, guess)
    if as_json:
        output.print_json(feedback=feedback)
        return
    told = {
        "bulls-cows": f"{count(feedback.bulls, 'bull')}, {count(feedback.cows, 'cow')}",
        "bulls": count(feedback.bulls, "bull"),
        "total": f"{feedback.cows} in common",
    }
    click.echo(f"{spell(feedback)} ({'a win' if feedback == game._win else told[game._rule]})")
