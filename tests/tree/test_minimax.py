"""Knuth's strategy has loops of its own. A function rates every guess in full, without them."""

import random

import pytest

from keypeg import Game, Solver, build


def largest_part(sizes):
    return sizes.max(axis=1)


@pytest.mark.parametrize("game", [Game(3, 12), Game(5, 4), Game(6, 3), Game(10, 2)], ids=repr)
def test_trees_match_the_function(game, each_kernel):
    secrets = game.decode(game.codes())
    expected = build(game, strategy=largest_part, threads=1)
    games = [expected.play(secret) for secret in secrets]
    for _ in each_kernel():
        tree = build(game, strategy="knuth", threads=1)
        assert [tree.play(secret) for secret in secrets] == games


@pytest.mark.parametrize(
    "game", [Game(4, 10), Game(5, 6), Game(6, 5), Game(7, 4), Game(9, 3)], ids=repr
)
def test_moves_on_large_sets_match_the_function(game, each_kernel):
    rng, codes = random.Random(1), game.decode(game.codes())
    for _ in range(12):
        guess, secret = rng.sample(codes, 2)
        clues = [(guess, game.score(secret, guess))]
        expected = Solver(game, strategy=largest_part, clues=clues).suggest()
        for _ in each_kernel():
            assert Solver(game, strategy="knuth", clues=clues).suggest() == expected


def test_symmetry_keeps_the_opening_of_a_large_board_within_the_work_of_a_move():
    solver = Solver(Game(8, 6))
    assert (solver.suggest(), solver.exact) == ("11122233", True)
