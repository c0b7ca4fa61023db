"""Figures found elsewhere: Knuth 1977 and Kooi 2005 for 4x6, a NumPy program for the rest."""

import pytest

from keypeg import Game, Solver, build

BULLS_AND_COWS = Game.preset("bulls-and-cows")


@pytest.mark.parametrize(
    ("strategy", "first", "total", "histogram", "bulls_and_cows"),
    [
        ("simple", "1111", 7471, (1, 4, 25, 108, 305, 602, 196, 49, 6), (28024, 9)),
        ("knuth", "1122", 5801, (1, 6, 62, 533, 694), (27139, 7)),
        ("sorted-minimax", "1122", 5778, (1, 6, 54, 572, 663), (27030, 7)),
        ("expected-size", "1123", 5696, (1, 10, 54, 645, 583, 3), (26551, 7)),
        ("entropy", "1234", 5722, (1, 4, 71, 612, 596, 12), (26424, 8)),
        ("most-parts", "1123", 5668, (1, 12, 72, 635, 569, 7), (26751, 8)),
    ],
)
def test_one_step_strategies(kernel, strategy, first, total, histogram, bulls_and_cows):
    tree = build(Game(), strategy=strategy)
    assert (tree.first, tree.total, tree.histogram) == (first, total, histogram)
    tree.verify()
    tree = build(BULLS_AND_COWS, strategy=strategy)
    assert (tree.first, tree.total, tree.worst) == ("0123", *bulls_and_cows)
    tree.verify()


def test_knuths_rule_from_other_openings():
    assert round(build(Game()).average, 3) == 4.476
    for first, total in {"1111": 6564, "1112": 5905, "1123": 5803, "1234": 5803}.items():
        tree = build(Game(), first=first)
        assert (tree.total, tree.worst) == (total, 6)
    tree = build(Game(), candidates_only=True)
    assert (tree.total, tree.worst) == (5828, 6)


def test_knuths_second_guesses_and_his_example():
    seconds = {
        (0, 0): "3345", (0, 1): "2344", (0, 2): "2344", (0, 3): "1213", (1, 0): "1344",
        (1, 1): "1134", (1, 2): "1213", (2, 0): "1234", (2, 1): "1223", (2, 2): "1213",
        (3, 0): "1223",
    }  # fmt: skip
    for reply, guess in seconds.items():
        assert Solver(Game(), clues=[("1122", reply)]).suggest() == guess
    guesses = [guess for guess, _ in build(Game()).play("3632")]
    assert guesses == ["1122", "1344", "3526", "1462", "3632"]


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("game", "given", "first", "total", "worst"),
    [
        (Game(4, 10), False, "0123", 58103, 7),
        (Game(5, 8), False, "11234", 183966, 7),
        (Game(5, 8), True, "11223", 183775, 7),
        (Game(6, 6), False, "111223", 249695, 8),
        (Game(6, 6), True, "111234", 248146, 7),
        slow(Game(6, 7), False, "112233", 673295, 8),
        slow(Game(6, 7), True, "112234", 672380, 8),
        slow(Game(6, 8), False, "112233", 1597892, 8),
        slow(Game(6, 8), True, "112234", 1595582, 8),
        slow(Game(6, 9), True, "112234", 3416564, 9),
        (Game(1, 5), False, "1", 15, 5),
        (Game(9, 2), False, "111111112", 2782, 7),
        (Game(2, 20), False, "01", 3485, 12),
        (Game(6, 6, repeats=False), False, "123456", 4051, 7),
        (Game(repeats=False, guess_repeats=True), False, "1234", 1485, 5),
        (Game(4, 10, repeats=False, leading_zero=False), False, "1234", 23924, 7),
        (Game(feedback="bulls"), False, "1111", 9100, 10),
        (Game(3, 4, feedback="total"), False, "111", 316, 9),
    ],
    ids=repr,
)
def test_knuths_rule_on_other_games(kernel, game, given, first, total, worst):
    tree = build(game, first=first if given else None)
    assert (tree.first, tree.total, tree.worst) == (first, total, worst)
    tree.verify()
