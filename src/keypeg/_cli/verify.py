"""`keypeg verify`."""

import click

from .. import Game, Tree
from .._base.feedback import spell_clue
from .._base.wording import count, plain
from .._game.clues import Clues
from . import options, output
from .clues import TakesCodes, clue_arguments
from .games import game_options


@click.command(cls=TakesCodes)
@options.strategy_argument
@clue_arguments
@game_options
@options.json_option
def verify(game: Game, clues: Clues, strategy: Tree, as_json: bool) -> None:
    """Check a saved strategy by replaying every secret.

    A line for each game, or Selby's layout, needs the game's options, and any clues that all its
    games start with.

    \b
    Examples:
      keypeg verify best.json.gz
      keypeg verify games.txt --game mastermind
    """
    tree = options.own_tree(game, clues, strategy)  # Loading has replayed it.
    if as_json:
        output.print_json(**output.tree_figures(tree))
        return
    click.echo(f"Game     {tree.game!r}")
    if tree.clues:
        click.echo("Clues    " + plain(", ".join(spell_clue(*clue) for clue in tree.clues)))
    output.print_tree(tree)
    click.echo(f"\nVerified: it finds {count(sum(tree.histogram), 'secret')}, as the file says.")
