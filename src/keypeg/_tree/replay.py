"""Checking a tree by playing every secret through it.

The scoring here is plain NumPy, and shares no code with the kernels or the searches.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.errors import InvalidTree
from .._base.wording import quote
from .._game.clues import Clue
from .._game.spaces import Rows
from .._game.view import GameView
from .nodes import Nodes

_PIECE = 1 << 15  # Secrets played at a time.


def play_all(game: GameView, nodes: Nodes, clues: Sequence[Clue]) -> NDArray[np.bool_]:
    """Play every secret that fits the clues. Returns, for each node, whether one ends there."""

    def name(code: NDArray[Any]) -> str:
        return quote(game.write(code.tolist()))

    def require_legal(secrets: Rows, earlier: Rows, later: Rows) -> None:
        if (illegal := _breaks_hard_mode(secrets, earlier, later)).any():
            first, second = name(earlier[illegal][0]), name(later[illegal][0])
            raise InvalidTree(f"the tree breaks hard mode: it plays {second} after {first}")

    if nodes.guess.max() >= game.guesses.size:
        raise InvalidTree("the tree plays a code which is no guess of its game")
    guesses, win = game.guesses.codes(nodes.guess), game.reply_number(game.win)
    reached, won = np.zeros(len(nodes), bool), np.zeros(len(nodes), bool)
    everything = game.secret_rows()
    for start in range(0, len(everything), _PIECE):
        secrets = everything[start : start + _PIECE]
        for guess, feedback in clues:
            each = np.broadcast_to(np.array(guess, np.uint16), secrets.shape)
            secrets = secrets[game.rule.score_plainly(secrets, each) == game.reply_number(feedback)]
        at, depth = np.zeros(len(secrets), np.intp), 1
        for guess, _ in clues if game.hard else ():
            require_legal(secrets, np.broadcast_to(guess, secrets.shape), guesses[at])
        while len(secrets):
            if (nodes.depth[at] != depth).any():
                raise InvalidTree("the tree miscounts its guesses")
            replies = game.rule.score_plainly(secrets, guesses[at])
            going = replies != win
            reached[at], won[at[~going]] = True, True
            earlier = at[going]
            secrets, at = secrets[going], nodes.each_child(earlier, replies[going])
            depth += 1
            if len(lost := secrets[at < 0]):
                raise InvalidTree(f"the tree never finds the secret {name(lost[0])}")
            if game.hard:
                require_legal(secrets, guesses[earlier], guesses[at])
    if not reached.all():
        raise InvalidTree(f"no secret leads to the guess {name(guesses[~reached][0])}")
    return won


def _breaks_hard_mode(secrets: Rows, earlier: Rows, later: Rows) -> NDArray[np.bool_]:
    """For each secret and two guesses. A legal guess is marked all that the one before it was, so
    a game is legal if each guess is legal after the last."""
    broken: NDArray[np.bool_] = ((earlier == secrets) & (later != secrets)).any(axis=1)
    for symbol in earlier.T:
        held, tried, kept = ((c == symbol[:, None]).sum(axis=1) for c in (secrets, earlier, later))
        broken |= kept < np.minimum(held, tried)
    return broken
