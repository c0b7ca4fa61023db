"""`keypeg info`."""

import click

from .. import Game, TooLarge, __version__
from .._base.wording import plain, size_text
from .._game.fields import game_digest
from .._game.game import view_of
from .._partition.listings import listed_bytes, most_listed, require_listable
from .._partition.local_search import MOST_NUMBERED, can_search
from .._runtime.kernels import USABLE, kernel_in_use
from .._search.build import SEARCHED_BYTES
from .._text.symbols import MOST_SYMBOLS
from .._tree.building import tree_bytes
from . import options, output
from .games import game_options
from .help import GroupedHelp


@click.command(cls=GroupedHelp)
@game_options
@options.json_option
def info(game: Game, as_json: bool) -> None:
    """Show the version, the kernel, and the size of a game.

    \b
    Example:
      keypeg info --game 6x9
    """
    view = view_of(game)
    kernel, memory, fits = kernel_in_use(), listed_bytes(view) + tree_bytes(view), True
    try:
        require_listable(view, "building a tree", tree_bytes(view))
    except TooLarge:
        fits = False
    searched = not fits and can_search(view) and view.guesses.size <= MOST_NUMBERED
    if as_json:
        output.print_json(
            version=__version__,
            kernel=kernel,
            kernels=USABLE,
            secrets=game.size,
            guesses=view.guesses.size,
            pegs=game.pegs,
            symbols=game.symbols,
            memory=memory,
            digest=game_digest(view),
        )
        return
    symbols = " ".join(game.symbols[:40]) + (" ..." if len(game.symbols) > 40 else "")
    most = view.rule.reply_count(game.pegs)  # Marks may be too many to list.
    counted = view.has_counts and not view.secrets.words  # A list may not give them all.
    replies = len(game.replies) if counted else f"at most {most:,}"
    mode = ", hard mode" if view.hard else ""
    needs = f"about {size_text(memory)} for a whole strategy"
    if not fits:
        needs += ", which is too much here"
    if searched:
        needs += f"; by local-search, {size_text(SEARCHED_BYTES * game.size)}"
    lines = {
        "Version": __version__,
        "Kernel": f"{kernel} (this CPU runs {', '.join(USABLE)})",
        "Game": f"{game.pegs} pegs, {view.rule.name} feedback, {replies} replies{mode}",
        "Digest": game_digest(view),
        "Symbols": plain(symbols),
        "Secrets": f"{game.size:,}",
        "Guesses": f"{view.guesses.size:,}",
        "Memory": needs,
        "Limits": f"{view.rule.most_pegs} pegs, {MOST_SYMBOLS:,} symbols, "
        f"{most_listed(view):,} listed codes",
    }
    for name, text in lines.items():
        click.echo(f"{name:8} {text}")
