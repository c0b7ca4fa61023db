"""What every duel shows and asks, whoever the opponent is."""

import random
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

import click

from .. import Game, InvalidCode, Match
from .._base.wording import count
from .._game.clues import legal_guess
from .._game.game import view_of
from .board import BoardView
from .colors import bold
from .prompts import Keyword, Prompter
from .tables import say, width

YOU = "You"

_GUTTER = 4


def read_secret(game: Game, entry: str, chance: random.Random) -> str:
    """The entry as a secret; `random` is any, unless that is one itself."""
    try:
        return view_of(game).write(view_of(game).read_secret(entry))
    except InvalidCode:
        if entry.lower() != "random":
            raise
        return game.random_secret(chance.getrandbits(256))


class DuelView:
    """Two players' boards, and the keyboard."""

    def __init__(self, game: Game, names: Sequence[str], max_guesses: int | None) -> None:
        self._game, self._view = game, view_of(game)
        self._names, self._board = names, BoardView(game)
        limit = f" Each has {count(max_guesses, 'try')}." if max_guesses else ""
        manual = f"{self._board.rules()}\nFind the other's secret before yours is found.{limit}"
        self._prompter = Prompter(game, manual, {Keyword.GIVE_UP: "lose, and see the secrets"})
        say(f"{manual} Type {self._prompter.name(Keyword.HELP)} for help.\n")

    def hide(self, player: int, chance: random.Random) -> str:
        """Ask for a player's secret. Beside another person, it is typed unseen."""
        unseen = self._names[player] != YOU
        secret = self._prompter.ask(
            f"{self._whose(player)} secret{', unseen' if unseen else ''} (or type random): ",
            lambda entry: read_secret(self._game, entry, chance),
            unseen=unseen,
        )
        if isinstance(secret, Keyword):
            click.echo("No secret, no duel.")
            raise click.exceptions.Exit(0)
        return secret

    def play(self, match: Match, turns: Sequence[Callable[[], object]]) -> None:
        """Call each player's turn until the match is over."""
        click.echo(f"The lot is drawn. {self._does(match.starter, 'start')}.")
        while (player := match.turn) is not None:
            if match.last_chance:
                found = f"{self._names[match.starter]} found the secret!"
                click.echo(bold(f"{found} {self._does(player, 'get')} one last guess to draw."))
            turns[player]()

    def take_turn(
        self, match: Match, guess: Callable[[str], object], resign: Callable[[], None]
    ) -> None:
        """The turn of someone at this keyboard. To leave is to give up."""
        player = match.turn or 0
        number = len(match.clues(player)) + 1
        limit = f" of {match.max_guesses}" if match.max_guesses else ""
        self.draw(match)
        code = self._prompter.ask(
            f"{self._whose(player)} guess {number}{limit}: ",
            partial(legal_guess, self._view, match.clues(player)),
        )
        if isinstance(code, Keyword):
            return resign()
        guess(code)
        if len(clues := match.clues(player)) == number:
            click.echo(self._board.last_row(clues))

    def draw(self, match: Match) -> None:
        """Both boards: side by side if they fit, else that of the player in turn last."""
        columns = [
            [f"     {bold(name)}", *self._board.rows(match.clues(player)).splitlines()]
            for player, name in enumerate(self._names)
        ]
        if max(map(len, columns)) == 1:
            return
        widest = max(width(line) for column in columns for line in column)
        if 2 * widest + _GUTTER <= shutil.get_terminal_size().columns:
            lines = [
                (left + " " * (widest + _GUTTER - width(left)) + right).rstrip()
                for left, right in zip_longest(*columns, fillvalue="")
            ]
        else:
            last = match.turn or 0
            lines = [*columns[1 - last], *columns[last]]
        click.echo("\n".join(["", *lines, ""]))

    def show_secrets(self, match: Match) -> None:
        self.draw(match)
        for player in (0, 1):
            if (secret := match.secret(1 - player)) is not None:
                click.echo(f"{self._whose(player)} secret was {self._board.code(secret)}".rstrip())

    def conclude(self, match: Match) -> None:
        self.show_secrets(match)
        click.echo(bold(self._verdict(match)))

    def _verdict(self, match: Match) -> str:
        win, winner = self._view.win, match.winner
        found = [any(reply == win for _, reply in match.clues(player)) for player in (0, 1)]
        guesses = count(len(match.clues(winner or 0)), "guess")
        if winner is None:
            return f"A draw: {'both' if found[0] else 'neither'} found the secret in {guesses}."
        if found[winner]:
            return f"{self._does(winner, 'win')} in {guesses}!"
        return f"{self._does(1 - winner, 'give')} up. {self._does(winner, 'win')}!"

    def _does(self, player: int, verb: str) -> str:
        return f"{YOU} {verb}" if self._names[player] == YOU else f"{self._names[player]} {verb}s"

    def _whose(self, player: int) -> str:
        return "Your" if self._names[player] == YOU else f"{self._names[player]}'s"
