"""Duels at one keyboard."""

import random
from functools import partial

from .. import Game, Match
from .._playing.computer import Computer
from .duel_view import YOU, DuelView, read_secret


def against_computer(
    game: Game, level: str, secret: str | None, max_guesses: int | None, chance: random.Random
) -> None:
    hidden, starter = game.random_secret(chance.getrandbits(256)), chance.randrange(2)
    computer = Computer(game, level=level, max_guesses=max_guesses, seed=chance.getrandbits(62))
    secret = None if secret is None else read_secret(game, secret, chance)
    view = DuelView(game, [YOU, "Computer"], max_guesses)
    secrets = [hidden, secret or view.hide(0, chance)]
    match = Match(game, secrets, starter=starter, max_guesses=max_guesses)

    def computer_turn() -> None:
        guess = computer.suggest()
        computer.observe(guess, match.guess(guess))

    view.play(match, [partial(view.take_turn, match, match.guess, match.resign), computer_turn])
    view.conclude(match)


def two_players(game: Game, max_guesses: int | None, chance: random.Random) -> None:
    view, starter = DuelView(game, ["Player 1", "Player 2"], max_guesses), chance.randrange(2)
    first, second = view.hide(0, chance), view.hide(1, chance)
    match = Match(game, [second, first], starter=starter, max_guesses=max_guesses)
    view.play(match, [partial(view.take_turn, match, match.guess, match.resign)] * 2)
    view.conclude(match)
