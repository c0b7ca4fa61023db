"""`keypeg duel`: its options. What plays is imported only once it is needed."""

import random

import click

from .. import Game
from .._base.checks import read_seed
from .._playing.computer import LEVELS
from .games import game_options
from .help import GroupedHelp
from .options import flag, options_given, seed_option

_PATIENCE = 600  # Seconds.
_OPPONENTS = ("two_players", "host", "join")
_GOES_WITH = {  # None is the computer.
    "level": (None,),
    "code": ("join",),
    "timeout": ("host", "join"),
    "secret": (None, "host", "join"),
}


@click.command(cls=GroupedHelp)
@click.option(
    "--level", type=click.Choice(LEVELS, False), help="The computer's skill; by default medium."
)
@click.option("--two-players", is_flag=True, help="Play a second person at this keyboard.")
@click.option(
    "--host",
    is_flag=False,
    flag_value="127.0.0.1:0",
    metavar="[ADDRESS:PORT]",
    help="Wait for someone to join; by default on loopback, at any free port.",
)
@click.option("--join", metavar="ADDRESS:PORT", help="Join a host, and play its game.")
@click.option("--code", metavar="JOINCODE", help="The join code that the host shows.")
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help=f"How long a remote opponent may think; by default {_PATIENCE}.",
)
@click.option("--secret", metavar="CODE", help="Your secret, or random; by default you are asked.")
@click.option(
    "--max-guesses",
    type=click.IntRange(1),
    metavar="N",
    help="The tries of each; 6 for wordle, 4 for fallout.",
)
@seed_option("Repeat the chances of a local duel.")
@game_options
def duel(
    game: Game,
    level: str | None,
    two_players: bool,
    host: str | None,
    join: str | None,
    code: str | None,
    timeout: float | None,
    secret: str | None,
    max_guesses: int | None,
    seed: int | None,
) -> None:
    """Hide a secret, and find your opponent's first.

    The opponent is the computer, a second person here, or someone on another machine. A lot
    decides who starts. If the starter finds the secret first, the other has one last guess to draw.

    \b
    Examples:
      keypeg duel --level hard
      keypeg duel --two-players --game bulls-and-cows
      keypeg duel --host 0.0.0.0:4000
      keypeg duel --join 192.0.2.7:4000 --code 7KQ2-M9XD-4TWB
    """
    _check_options()
    chance = random.SystemRandom() if seed is None else random.Random(read_seed(seed))
    if host is None and join is None:
        from . import duel_local

        if two_players:
            return duel_local.two_players(game, max_guesses, chance)
        return duel_local.against_computer(game, level or "medium", secret, max_guesses, chance)

    from .duel_remote import Side

    side, arguments = Side(secret, max_guesses, timeout or _PATIENCE, chance), _game_arguments()
    if host is not None:
        side.host(host, game, arguments)
    elif join is not None and code is not None:
        side.join(join, code, game if arguments else None)


def _given() -> dict[str, object]:
    return options_given(click.get_current_context().params)


def _check_options() -> None:
    given = _given()
    chosen = [name for name in _OPPONENTS if name in given]
    opponent = chosen[0] if chosen else None
    for name in (*chosen[1:], *_GOES_WITH):
        if name in given and opponent not in _GOES_WITH.get(name, ()):
            if opponent is None:
                needs = " or ".join(flag(str(each)) for each in _GOES_WITH[name])
                raise click.UsageError(f"{flag(name)} needs {needs}.")
            raise click.UsageError(f"{flag(name)} does not go with {flag(opponent)}.")
    if opponent == "join" and "code" not in given:
        raise click.UsageError("--join needs --code, the join code that the host shows.")
    if isinstance(timeout := given.get("timeout"), float) and not timeout > 0:
        raise click.UsageError(f"--timeout must be more than 0 seconds, not {timeout:g}.")


def _game_arguments() -> list[str]:
    """The game options that were given, as arguments again."""
    arguments = []
    for name, value in _given().items():
        if name not in (*_OPPONENTS, *_GOES_WITH, "max_guesses", "seed"):
            values = value if isinstance(value, tuple) else [value]
            for each in values:
                arguments += [flag(name)] if each is True else [flag(name), str(each)]
    return arguments
