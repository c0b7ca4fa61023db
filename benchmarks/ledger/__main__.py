"""The commands of a ledger."""

import sys
from pathlib import Path
from time import process_time

import audit
import checkpoints
import click
import proofs
from lines import Flaw, Ledger, Line, tree_path

import keypeg

_OLD = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEW = click.Path(dir_okay=False, path_type=Path)
_ledger = click.argument("path", metavar="LEDGER", type=_OLD)


@click.group()
def commands() -> None:
    """Keep and check the proof of a board's least total. See docs/super-mastermind.md."""


@commands.command()
@_ledger
def check(path: Path) -> None:
    """Check that the lines cover every opening and reply, and add up."""
    ledger = Ledger.load(path)
    bounds = audit.check_bound(ledger)
    for opening, lines in ledger.openings().items():
        relation = "=" if all(line.exact for line in lines) else ">="
        seconds = sum(line.seconds for line in lines)
        click.echo(f"{opening} {relation:>2} {bounds[opening]} {seconds:>6.0f} s")
    click.echo(f"{len(ledger.lines)} lines: no strategy has a total below {ledger.bound}.")
    if tree := _tree(path):
        total = audit.check_tree(ledger, tree)
        verdict = "is the best" if total == ledger.bound else "is not proved best"
        click.echo(f"{tree_path(path).name} has {total}, and {verdict}.")


@commands.command()
@_ledger
@click.argument("clue")
@click.option("--no-symmetry", is_flag=True)
def prove(path: Path, clue: str, no_symmetry: bool) -> None:
    """Prove one line again from nothing."""
    ledger = Ledger.load(path)
    if clue not in ledger.lines:
        raise Flaw(f"no line has the clue {clue!r}; write it as the ledger does")
    _prove(ledger, ledger.lines[clue], not no_symmetry, None)


@commands.command()
@_ledger
@click.option("--seed", default=0, show_default=True)
@click.option("--lines", type=click.IntRange(1), default=20, show_default=True)
@click.option("--seconds", default=0.1, show_default=True, help="Longer lines are tried in part.")
@click.option("--guesses", type=click.IntRange(1), default=3, show_default=True, help="For those.")
def doubt(path: Path, seed: int, lines: int, seconds: float, guesses: int) -> None:
    """Prove a sample of the lines again, with no symmetry."""
    ledger = Ledger.load(path)
    for line, some in proofs.sample(ledger, seed, lines, seconds, guesses):
        _prove(ledger, line, False, some)


@commands.command()
@click.argument("checkpoint", type=_OLD)
@click.argument("path", metavar="LEDGER", type=_NEW)
@click.option("--game", default="5x8", show_default=True, help="For a new ledger.")
@click.option("--candidates-only", is_flag=True, help="For a new ledger.")
def export(checkpoint: Path, path: Path, game: str, candidates_only: bool) -> None:
    """Add to a ledger what a stopped or finished search has proved."""
    game = audit.board_name(keypeg.Game.preset(game))
    ledger = Ledger.load(path) if path.exists() else Ledger(game, candidates_only)
    bound = checkpoints.export(checkpoint, ledger)
    ledger.save(path)
    click.echo(f"{len(ledger.lines)} lines, with the bound {ledger.bound}.")
    if bound > ledger.bound:
        click.echo(f"The search has {bound}. For its lines, seed a new search, and export that.")


@commands.command()
@_ledger
@click.argument("checkpoint", type=_NEW)
def seed(path: Path, checkpoint: Path) -> None:
    """Write a checkpoint from which `keypeg optimize` goes on."""
    ledger = Ledger.load(path)
    if tree := _tree(path):
        audit.check_tree(ledger, tree)
    checkpoints.seed(ledger, tree, checkpoint)


def _tree(path: Path) -> keypeg.Tree | None:
    return keypeg.Tree.load(tree_path(path)) if tree_path(path).exists() else None


def _prove(ledger: Ledger, line: Line, symmetry: bool, guesses: list[str] | None) -> None:
    started = process_time()
    for guess in guesses or [None]:
        proofs.prove(ledger, line, symmetry, guess)
    what = f"not beaten by {' '.join(guesses)}" if guesses else "proved again"
    click.echo(f"{line}  {what} in {process_time() - started:.2f} s")


if __name__ == "__main__":
    try:
        commands(prog_name="python benchmarks/ledger")
    except (Flaw, keypeg.KeypegError, OSError) as error:
        sys.exit(f"Error: {error}.")
