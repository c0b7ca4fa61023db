"""`keypeg score`."""

import click

from .. import Game
from .._base.feedback import spell
from .._game.game import view_of
from . import options, output
from .board import BoardView
from .clues import TakesCodes
from .colors import wants_color
from .games import game_options


@click.command(cls=TakesCodes)
@click.argument("secret")
@click.argument("guess")
@game_options
@options.json_option
def score(game: Game, secret: str, guess: str, as_json: bool) -> None:
    """Give the reply to one guess.

    \b
    Examples:
      keypeg score 1234 1122
      keypeg score --feedback positions 1234 1122
    """
    feedback = game.score(secret, guess)
    if as_json:
        output.print_json(feedback=feedback)
        return
    view = view_of(game)
    told = "a win" if feedback == view.win else view.rule.describe(feedback)
    tiles = (
        f"{BoardView(game).guess(guess, feedback)}  " if view.has_marks and wants_color() else ""
    )
    click.echo(f"{tiles}{spell(feedback)} ({told})")
