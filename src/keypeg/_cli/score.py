"""`keypeg score`."""

import click

from .. import Game
from .._base.feedback import spell
from .._game.game import view_of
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
    told = "a win" if feedback == game.replies[-1] else view_of(game).rule.describe(feedback)
    click.echo(f"{spell(feedback)} ({told})")
