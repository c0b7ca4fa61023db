"""`keypeg check`."""

import click

from .._base.feedback import spell_clue
from .._base.wording import count, plain
from .._check.check import checked, infeasibility
from .._check.statement import Statement
from .._game.clues import write_clues
from .._game.game import view_of
from .._game.spaces import Space
from .._game.view import GameView
from . import options, output, verdicts

_SHOWN = 5  # Words of a list.


@click.command()
@click.argument("file")
@options.threads_option
@options.json_option
def check(file: str, threads: int | None, as_json: bool) -> None:
    """Check a certificate, and say what it proves. No search is trusted.

    \b
    Example:
      keypeg optimize --certificate 4x6.proof
      keypeg check 4x6.proof
    """
    with output.progress_bar("Checking") as show:
        statement, result = checked(file, threads, show)
    if as_json:
        output.print_json(**verdicts.figures(result) | _question(statement))
        return
    game = view_of(statement.game)
    click.echo(plain(f"Game     {statement.game!r}"))
    click.echo(plain(f"Hidden   {_codes(game, game.secrets)}"))
    click.echo(plain(f"Guessed  {_codes(game, game.guesses)}{', in hard mode' * game.hard}"))
    if clues := write_clues(game, statement.clues):
        click.echo("Clues    " + plain(", ".join(spell_clue(*clue) for clue in clues)))
    if result is None:
        click.echo(f"\nChecked: {infeasibility(statement)}.")
    else:
        output.print_tree(result.tree)
        click.echo(f"\nChecked: the strategy, and that none does better than {result.bound}.")
        click.echo(verdicts.verdict(result))


def _question(statement: Statement) -> dict[str, object]:
    game = view_of(statement.game)
    return {
        "objective": statement.objective,
        "game": repr(statement.game),
        "clues": [spell_clue(*clue) for clue in write_clues(game, statement.clues)],
        "max_guesses": statement.max_guesses,
        "opening": statement.opening,
        "candidates_only": statement.candidates_only,
    }


def _codes(game: GameView, space: Space) -> str:
    if space.words:
        shown = " ".join(space.words[:_SHOWN]) + " ..." * (space.size > _SHOWN)
        return f"one of the file's {count(space.size, 'code')}: {shown}"
    repeats = "may repeat" if space.repeats else "may not repeat"
    lead = "" if space.zero is None else ", with no leading zero"
    symbols = count(len(game.symbols), "symbol")
    return f"any {game.pegs} of {symbols}, which {repeats}{lead}: {count(space.size, 'code')}"
