"""`keypeg show`."""

import os
import shlex
from typing import get_args

import click

from .. import Game, KeypegError, Tree
from .._base.names import Format
from .._base.wording import plain, quote
from .._game.clues import Clues
from .._game.game import view_of
from .._runtime.files import atomic_file
from . import options, signals
from .clues import TakesCodes, clue_arguments
from .colors import painted_marks, wants_color
from .games import game_options
from .output import can_print

_SUFFIXES: dict[str, Format] = {".html": "html", ".htm": "html", ".dot": "dot", ".gv": "dot"}
_GRAPHVIZ_PICTURES = {".png", ".svg", ".svgz", ".pdf", ".jpg", ".jpeg", ".gif", ".eps", ".ps"}
_OTHER_PICTURES = {".webp", ".avif", ".heic", ".jxl", ".bmp", ".tif", ".tiff", ".ico", ".emf"}


@click.command(cls=TakesCodes)
@options.strategy_argument
@clue_arguments
@game_options
@click.option(
    "--format",
    "form",
    type=click.Choice(get_args(Format), case_sensitive=False),
    help="Lines of text, Knuth's notation, a Graphviz graph, a page to click through, a line for "
    "each game, or Selby's layout. "
    "By default text, unless the output's name ends in .html or .dot.",
)
@click.option("--depth", type=int, metavar="N", help="Only the first N guesses of each game.")
@click.option("--title", metavar="TEXT", help="A heading, in place of the page's own.")
@click.option("--legend", metavar="TEXT", help="What the replies mean, in your own words.")
@click.option("-o", "--output", metavar="FILE", help="Write it to a file, as UTF-8.")
@options.force_option
def show(
    game: Game,
    clues: Clues,
    strategy: Tree,
    form: Format | None,
    depth: int | None,
    title: str | None,
    legend: str | None,
    output: str | None,
    force: bool,
) -> None:
    """Draw a saved strategy: as text, as a graph, or as a page.

    \b
    Examples:
      keypeg show best.json.gz --depth 2
      keypeg show best.json.gz --format knuth
      keypeg show best.json.gz --format dot --depth 3 --output best.dot
      keypeg show best.json.gz --format html --output best.html
    """
    from .._tree.drawing.text import with_ascii_branches, with_painted_marks

    if output is not None:
        _refuse_picture(options.strategy_path(), output)
        drawn = options.output_file(
            output, "list of games" if form in ("games", "selby") else "drawing", force
        )
    form = form or _SUFFIXES.get(os.path.splitext(output or "")[1].lower(), "text")
    tree = options.own_tree(game, clues, strategy)
    drawing = tree.draw(form, depth=depth, title=title, legend=legend)
    if output is not None:
        drawn.require_free()
        with signals.deferred(), atomic_file(output) as written:
            written.write(drawing.encode())
    elif form == "dot":
        click.echo(drawing.encode(), nl=False)  # Graphviz reads UTF-8, whatever the terminal does.
    elif form == "text":
        if view_of(tree.game).has_marks and wants_color():
            drawing = with_painted_marks(drawing, painted_marks)
        click.echo(drawing if can_print("├└│─") else with_ascii_branches(drawing), nl=False)
    else:
        click.echo(drawing, nl=False)


def _refuse_picture(file: str, output: str) -> None:
    stem, suffix = os.path.splitext(output)
    if suffix.lower() not in _GRAPHVIZ_PICTURES | _OTHER_PICTURES:
        return
    if suffix.lower() in _OTHER_PICTURES:
        suffix = ".png"
    graph = shlex.join(["keypeg", "show", file, "--format", "dot", "--depth", "3"])
    picture = shlex.join(["dot", f"-T{suffix[1:].lower()}", "-o", stem + suffix])
    raise KeypegError(
        f"{quote(output)} names a picture, and show writes only text; write a page with a name "
        f"that ends in .html, or let Graphviz make a picture: {plain(graph)} | {plain(picture)}"
    )
