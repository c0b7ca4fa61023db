"""Write and check the certificates of the records.

    python benchmarks/certify.py FOLDER [NAME]... [--wordle DIR]

A NAME is a board of docs/records.md, or that with -worst; primel or nerdle; or, given the
folder of its lists, wordle or wordle-hard. By default it does both for each board whose search
takes under 100 seconds.
"""

import json
from pathlib import Path

import click

import keypeg

RECORDS = Path(__file__).parent / "records"
INDEX = json.loads((RECORDS / "index.json").read_bytes())
_MOST_SECONDS = 100  # Of the search, for a board that is done by default.


def wordle_game(folder, hard=False):
    secrets, guesses = folder / "secrets.txt", folder / "guesses.txt"
    return keypeg.Game.from_words(secrets, guesses=guesses, feedback="positions", hard=hard)


def question(name, wordle=None):
    """The game, and the arguments of its search."""
    if name.startswith("wordle"):
        if wordle is None:
            raise click.UsageError(f"{name} needs --wordle")
        return wordle_game(wordle, hard=name == "wordle-hard"), {"max_guesses": 6}
    if name in ("primel", "nerdle"):
        return keypeg.Tree.load(RECORDS / f"{name}.json.gz").game, {"max_guesses": 6}
    if (board := name.removesuffix("-worst")) not in INDEX:
        raise click.UsageError(f"there is no record {name}")
    return keypeg.Game(**INDEX[board]["game"]), {} if name == board else {"objective": "worst"}


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1)
@click.option("--wordle", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--threads", type=int)
def main(folder, names, wordle, threads):
    boards = [name for name, entry in INDEX.items() if entry["cpu_seconds"] < _MOST_SECONDS]
    for name in names or [board + kind for board in boards for kind in ("", "-worst")]:
        (game, arguments), path = question(name, wordle), folder / f"{name}.proof"
        searched = keypeg.optimize(game, certificate=path, threads=threads, **arguments)
        checked = keypeg.check(path, threads=threads)
        click.echo(
            f"{name}: {checked.value}, bound {checked.bound}; searched in "
            f"{searched.cpu_seconds:.2f} s, checked in {checked.cpu_seconds:.2f} s, "
            f"{path.stat().st_size:,} bytes"
        )


if __name__ == "__main__":
    main()
