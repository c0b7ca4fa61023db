"""What `review` with the optimal strategy says that each move cost."""

import copy
import pickle

import pytest
import tabled
import twin
from exhaustion import Exhaustion

from keypeg import Game, Reviewed, review

PLAYED = ["1122=1,0", "1111=0,0", "3632=4,0"]


def figures(move):
    return move.expected_guesses, move.best_expected_guesses


@pytest.mark.parametrize("seed", range(30))
def test_the_figures_match_exhaustion(seed):
    plain, rng = (tabled if seed % 2 else twin).random_game(seed // 2, 24)
    clues, only = plain.random_position(rng, 1), rng.random() < 0.3
    clues.append((plain.fitting(clues)[0], plain.win))
    if plain.rule == "own":
        clues[-1] = clues[-1][0], plain.game.score(clues[-1][0], clues[-1][0])
    options = {"candidates_only": only, "max_guesses": rng.choice([None, 3])}
    for row, move in enumerate(review(plain.game, clues, strategy="optimal", **options)):
        start = candidates = plain.fitting(clues[:row])
        reference = Exhaustion(plain, candidates, 1, only)
        if getattr(plain, "hard", False):
            reference, start = tabled.HardExhaustion(plain, 1, only), clues[:row]
        own, best = (
            reference.least(start, len(candidates) + 1, first) / len(candidates)
            for first in (move.guess, None)
        )
        assert figures(move) == (None if only and not move.possible else own, best)


def test_every_attribute_of_a_move_counts():
    move = review(Game(), PLAYED, strategy="optimal")[0]
    assert figures(move) == (5702 / 1296, 5625 / 1296)
    assert len(move) == 11
    assert Reviewed(*move) != Reviewed(**move._asdict()) == move != move._replace(sampled=True)
    assert figures(move._replace(guess="1111")) == figures(move)
    assert figures(pickle.loads(pickle.dumps(move))) == figures(copy.copy(move)) == figures(move)
    assert f"best_expected_guesses={5625 / 1296})" in repr(move)
    assert figures(review(Game(), PLAYED)[0]) == (None, None)


def test_a_figure_that_is_not_proved_is_none():
    options = {"strategy": "optimal", "time_limit": 0.3}
    assert figures(review(Game(8, 12), ["11223344=0,0"], **options)[0]) == (None, None)
    assert figures(review(Game(5, 7), ["11223=0,0"], **options)[0]) == (None, None)


def test_a_shipped_strategy_gives_the_figures_of_its_opening_under_any_labels():
    best = 178292 / 8**5
    assert figures(review(Game(5, 8), ["87652=0,0"], strategy="optimal", time_limit=1)[0]) == (
        None,
        best,
    )
    assert figures(review(Game(5, 8), ["87622=0,0"], strategy="optimal")[0]) == (best, best)


def test_the_command(cli):
    moves = cli("review --strategy optimal --json", *PLAYED).json["moves"]
    assert moves[0]["expected_guesses"] == 5702 / 1296
    assert moves[0]["best_expected_guesses"] == 5625 / 1296
    assert "1122     4.400    4.340  +0.059" in cli("review --strategy optimal", *PLAYED).out
    assert "could have been better" in cli("review --strategy optimal 1123=4,0").out
    assert "To play" not in cli("review", *PLAYED).out
    large = cli("review --strategy optimal --game 8x12 --time-limit 0.2 11223344=0,0")
    assert "was not proved" in large.out
