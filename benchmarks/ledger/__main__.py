"""The commands of a ledger."""

import sys
from pathlib import Path

import audit
import certified
import click
from lines import Flaw, Ledger, tree_path

import keypeg

_OLD = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_ledger = click.argument("path", metavar="LEDGER", type=_OLD)


@click.group()
def commands() -> None:
    """Check the proof of a board's least total. See docs/records.md."""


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
    rest = [line.clue for line in certified.uncertified(ledger, path)]
    named = f", all but {' '.join(rest)}" if 0 < len(rest) < len(ledger.lines) else ""
    click.echo(f"{len(ledger.lines) - len(rest)} lines are recorded as certified{named}.")
    click.echo(f"{len(ledger.lines)} lines: no strategy has a total below {ledger.bound}.")
    if tree := _tree(path):
        total = audit.check_tree(ledger, tree)
        verdict = "is the best" if total == ledger.bound else "is not proved best"
        click.echo(f"{tree_path(path).name} has {total}, and {verdict}.")


@commands.command()
@_ledger
@click.argument("clues", nargs=-1)
@click.option("--folder", type=_FOLDER, default=".", help="For the certificates.")
@click.option("--threads", type=int)
def certify(path: Path, clues: tuple[str, ...], folder: Path, threads: int | None) -> None:
    """Write and check the certificates of some lines; by default, of all that have had none."""
    ledger = Ledger.load(path)
    if unknown := set(clues) - set(ledger.lines):
        raise Flaw(f"no line has the clue {min(unknown)!r}; write it as the ledger does")
    for line in [ledger.lines[clue] for clue in clues] or certified.uncertified(ledger, path):
        done = certified.certify(ledger, line, folder, threads)
        certified.note(path, line.clue, done)
        click.echo(f"{line}  certified in {done.search_seconds} + {done.check_seconds} s")


def _tree(path: Path) -> keypeg.Tree | None:
    return keypeg.Tree.load(tree_path(path)) if tree_path(path).exists() else None


if __name__ == "__main__":
    try:
        commands(prog_name="python benchmarks/ledger")
    except (Flaw, keypeg.KeypegError, OSError) as error:
        sys.exit(f"Error: {error}.")
