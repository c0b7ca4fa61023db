"""`keypeg check`."""

import click

from .._base.wording import count, plain
from .._check.check import checked
from .._game.fields import game_digest
from .._game.game import view_of
from .._game.spaces import Space
from .._game.view import GameView
from . import options, output, verdicts
from .dask import dask_executor

_SHOWN = 5  # Words of a list.


@click.command()
@click.argument("file")
@options.threads_option
@options.checkpoint_option
@options.scheduler_option
@options.json_option
def check(
    file: str, threads: int | None, checkpoint: str | None, scheduler: str | None, as_json: bool
) -> None:
    """Check a certificate, and say what it proves. No search is trusted.

    \b
    Example:
      keypeg optimize --certificate 4x6.proof
      keypeg check 4x6.proof
    """
    with dask_executor(scheduler) as executor, output.progress_bar("Checking", "claims") as show:
        statement, result = checked(file, threads, checkpoint, executor, show)
    if as_json:
        output.print_json(**verdicts.figures(statement, result))
        return
    game = view_of(statement.game)
    click.echo(plain(f"Game     {statement.game!r}"))
    click.echo(f"Digest   {game_digest(game)}")
    click.echo(plain(f"Hidden   {_codes(game, game.secrets)}"))
    mode = ", in hard mode" if game.hard else ""
    click.echo(plain(f"Guessed  {_codes(game, game.guesses)}{mode}"))
    if statement.clues:
        click.echo("Clues    " + plain(", ".join(statement.spelt_clues)))
    if result is None:
        click.echo(f"\nChecked: {statement.infeasibility()}.")
    else:
        output.print_tree(result.tree)
        click.echo("\nChecked: the strategy, and the reasons for the bound.")
        click.echo(verdicts.verdict(result))


def _codes(game: GameView, space: Space) -> str:
    if space.words:
        shown = " ".join(space.words[:_SHOWN]) + (" ..." if space.size > _SHOWN else "")
        return f"one of the file's {count(space.size, 'code')}: {shown}"
    repeats = "may repeat" if space.repeats else "may not repeat"
    lead = "" if space.zero is None else ", with no leading zero"
    symbols = count(len(game.symbols), "symbol")
    return f"any {game.pegs} of {symbols}, which {repeats}{lead}: {count(space.size, 'code')}"
