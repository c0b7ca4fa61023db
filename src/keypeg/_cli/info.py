"""`keypeg info`."""

import click

from .. import Game, TooLarge, __version__, _kernels
from .._growth import tree_bytes
from .._listed import MOST_LISTED, listed_bytes, require_listable
from .._native.kernels import MOST_PEGS
from .._text.symbols import MOST_SYMBOLS
from .._wording import size_text
from . import options, output
from .games import game_options


@click.command()
@game_options
@options.json_option
def info(game: Game, as_json: bool) -> None:
    """Show the version, the kernel, and the size of a game.

    \b
    Example:
      keypeg info --game 6x9
    """
    kernel, memory, fits = _kernels.in_use(), listed_bytes(game) + tree_bytes(game), True
    try:
        require_listable(game, "building a tree", tree_bytes(game))
    except TooLarge:
        fits = False
    if as_json:
        output.print_json(
            version=__version__,
            kernel=kernel,
            kernels=_kernels.USABLE,
            secrets=game.size,
            guesses=game._guesses.size,
            pegs=game.pegs,
            symbols=game.symbols,
            memory=memory,
        )
        return
    symbols = " ".join(game.symbols[:40]) + " ..." * (len(game.symbols) > 40)
    lines = {
        "Version": __version__,
        "Kernel": f"{kernel} (this CPU runs {', '.join(_kernels.USABLE)})",
        "Game": f"{game.pegs} pegs, {game._rule} feedback, {len(game.replies)} replies",
        "Symbols": symbols,
        "Secrets": f"{game.size:,}",
        "Guesses": f"{game._guesses.size:,}",
        "Memory": f"about {size_text(memory)} for a whole strategy"
        + ", which is too much here" * (not fits),
        "Limits": f"{MOST_PEGS} pegs, {MOST_SYMBOLS:,} symbols, {MOST_LISTED:,} listed codes",
    }
    for name, text in lines.items():
        click.echo(f"{name:8} {text}")
