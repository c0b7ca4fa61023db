"""Duels with someone on another machine."""

import random
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import click

from .. import Game, KeypegError
from .._base.wording import plain
from .._remote import lobby, terms
from .._remote.addresses import Address
from .._remote.messages import Broken, Cheated
from .._remote.peer import HERE, Peer
from .colors import bold
from .duel_view import YOU, DuelView, read_secret
from .output import warn
from .statuses import BAD_INPUT, FAILED

_TURNED_AWAY = {"code": "a wrong join code", "version": "another version of keypeg"}


@dataclass(frozen=True)
class Side:
    """What the person at this keyboard brings to a duel."""

    secret: str | None
    max_guesses: int | None
    patience: float
    chance: random.Random

    def host(self, address: str, game: Game, game_arguments: list[str]) -> None:
        secret, untold = self._secret(game), dict(_TURNED_AWAY)

        def turned_away(reason: str) -> None:
            if reason in untold:  # Once, or strangers could scroll the command away.
                click.echo(f"A caller with {untold.pop(reason)} was turned away. Still waiting.")

        with lobby.Lobby(Address.read(address)) as waiting:
            adoptable = terms.adoptable(terms.describe(game, None))
            _invite(waiting, [] if adoptable else game_arguments)
            session = waiting.admit(self.patience, turned_away)
        with _reported(), session.link:
            terms.offer(session.link, game, self.max_guesses)
            click.echo("Your opponent has joined.\n")
            self._play(session, game, secret, self.max_guesses)

    def join(self, address: str, code: str, game: Game | None) -> None:
        """With no game, play the host's."""
        place, secret = Address.read(address), self._secret(game) if game else None
        if not place.port:
            raise KeypegError(f"--join needs the port that the host shows, as in {place.name}:4000")
        with _reported():
            session = lobby.join(place, code, self.patience)
            with session.link:
                game, max_guesses = terms.accept(session.link, game, self.max_guesses)
                secret = secret or self._secret(game)
                click.echo(f"You have joined {place}.\n")
                self._play(session, game, secret, max_guesses)

    def _secret(self, game: Game) -> str | None:
        return None if self.secret is None else read_secret(game, self.secret, self.chance)

    def _play(
        self, session: lobby.Session, game: Game, secret: str | None, max_guesses: int | None
    ) -> None:
        view = DuelView(game, [YOU, "Opponent"], max_guesses)
        secret = secret or view.hide(HERE, self.chance)
        click.echo("Waiting for your opponent's secret...")
        peer = Peer(session, game, secret, max_guesses)
        match = peer.match

        def their_turn() -> None:
            click.echo("Waiting for your opponent's guess...")
            peer.answer()

        try:
            view.play(match, [partial(view.take_turn, match, peer.guess, peer.resign), their_turn])
            peer.settle()
        except Cheated:
            view.show_secrets(match)
            click.echo(bold("You win by forfeit."))
            raise
        view.conclude(match)
        click.echo("Every reply is checked against the secret, and true.")


def _invite(waiting: lobby.Lobby, game_arguments: list[str]) -> None:
    words = ["keypeg", "duel", "--join", str(waiting.address), "--code", waiting.code]
    spell = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    click.echo(f"Your opponent joins with:\n\n  {bold(plain(spell(words + game_arguments)))}\n")
    if waiting.local:
        click.echo("Only this machine can reach that address; --host 0.0.0.0 lets others in.")
    click.echo("Waiting for your opponent to join. Ctrl-C stops.")


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except Broken as error:
        warn(plain(str(error)))
        status = BAD_INPUT if error.reason in ("code", "game") else FAILED
        raise click.exceptions.Exit(status) from None
