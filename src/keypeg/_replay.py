"""Checking a tree by playing every secret through it.

The scoring here is plain NumPy, and shares no code with the kernels or the searches.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._clues import Clue
from ._errors import InvalidTree
from ._feedback import RULES, outcomes
from ._game import Game
from ._nodes import Nodes
from ._scoring import numbered_replies
from ._spaces import Rows
from ._wording import quote

_PIECE = 1 << 15  # Secrets played at a time.


def plain_replies(game: Game, secrets: Rows, guesses: Rows) -> NDArray[np.intp]:
    """The reply number of each secret to the guess in the same row."""
    secret, guess = np.ascontiguousarray(secrets.T), np.ascontiguousarray(guesses.T)
    bulls = (secret == guess).sum(axis=0)
    common = np.zeros_like(bulls)
    for peg, symbol in enumerate(guess):
        # The j-th copy of a symbol in the guess is credited if the secret has j copies or more.
        common += (guess[: peg + 1] == symbol).sum(axis=0) <= (secret == symbol).sum(axis=0)
    return np.asarray(_reply_table(game._rule, game.pegs)[bulls, common - bulls])


@cache
def _reply_table(rule: str, pegs: int) -> NDArray[np.intp]:
    table = np.zeros((pegs + 1, pegs + 1), np.intp)
    for pair in outcomes(pegs):
        table[pair] = numbered_replies(rule, pegs).index(RULES[rule](pegs, *pair))
    return table


def play_all(game: Game, nodes: Nodes, clues: Sequence[Clue]) -> NDArray[np.bool_]:
    """Play every secret that fits the clues. Returns, for each node, whether one ends there."""

    def name(code: NDArray[Any]) -> str:
        return quote(game._alphabet.write(code.tolist()))

    for start in range(0, len(nodes.guess), _PIECE):
        guesses = nodes.guess[start : start + _PIECE]
        if len(illegal := guesses[~game._guesses.holds_each(guesses)]):
            raise InvalidTree(f"the tree plays {name(illegal[0])}, which is no guess of its game")

    numbered = numbered_replies(game._rule, game.pegs)
    reached, won = np.zeros(len(nodes.guess), bool), np.zeros(len(nodes.guess), bool)
    everything = game._secret_rows()
    for start in range(0, len(everything), _PIECE):
        secrets = everything[start : start + _PIECE]
        for guess, feedback in clues:
            replies = plain_replies(
                game, secrets, np.broadcast_to(np.array(guess, np.uint16), secrets.shape)
            )
            secrets = secrets[replies == numbered.index(feedback)]
        at, depth = np.zeros(len(secrets), np.int32), 1
        while len(secrets):
            if (nodes.depth[at] != depth).any():
                raise InvalidTree("the tree miscounts its guesses")
            replies = plain_replies(game, secrets, nodes.guess[at])
            going = replies != len(numbered) - 1
            reached[at], won[at[~going]] = True, True
            secrets, at, depth = (
                secrets[going],
                nodes.children(at[going], replies[going]),
                depth + 1,
            )
            if len(lost := secrets[at < 0]):
                raise InvalidTree(f"the tree never finds the secret {name(lost[0])}")
    if not reached.all():
        raise InvalidTree(f"no secret leads to the guess {name(nodes.guess[~reached][0])}")
    return won
