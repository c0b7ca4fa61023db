"""`keypeg verify`."""

import click

from .. import Tree
from .._base.feedback import spell_clue
from .._base.wording import count, plain
from . import options, output


@click.command()
@click.argument("file")
@options.json_option
def verify(file: str, as_json: bool) -> None:
    """Check a saved strategy by replaying every secret.

    \b
    Example:
      keypeg verify best.json.gz
    """
    tree = Tree.load(file)  # Loading replays it.
    if as_json:
        output.print_json(**output.tree_figures(tree))
        return
    click.echo(f"Game     {tree.game!r}")
    if tree.clues:
        click.echo("Clues    " + plain(", ".join(spell_clue(*clue) for clue in tree.clues)))
    output.print_tree(tree)
    click.echo(f"\nVerified: it finds {count(sum(tree.histogram), 'secret')}, as the file says.")
