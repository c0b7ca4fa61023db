"""A listed game."""

import numpy as np
from internals import listed_secrets

from keypeg import Game


def test_the_secrets_of_one_multiset_come_together():
    """The kernel rates such a run at once. In code order, a tree takes twice as long."""
    game = Game(4, 6)
    multisets = np.sort(game.codes()[listed_secrets(game)], axis=1)
    runs = 1 + np.diff(multisets, axis=0).any(axis=1).sum()
    assert runs == len(np.unique(multisets, axis=0)) == 126
