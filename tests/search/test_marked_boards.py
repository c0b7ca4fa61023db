"""A board with marks has its symmetry at every level, unless hard mode has made demands."""

import pytest

from keypeg import Game, optimize

BOARDS = [
    {"pegs": 4, "colors": 5},
    {"pegs": 3, "colors": 7},
    {"pegs": 4, "colors": 6, "repeats": False},
    {"pegs": 4, "symbols": "01234", "leading_zero": False},
]


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_symmetry_proves_the_same_with_fewer_guesses(board, hard):
    game = Game(**board, feedback="positions", hard=hard)
    plain = optimize(game, symmetry=False, threads=1)
    result = optimize(game, beat=plain.value + 1, threads=1)
    assert result.value == result.bound == plain.bound
    assert 10 * result.stats["guesses"] < plain.stats["guesses"]
    result.tree.verify()


def test_symmetry_serves_below_the_opening():
    game, options = Game(4, 7, feedback="positions"), {"first": "1122", "threads": 1}
    result, plain = optimize(game, **options), optimize(game, symmetry=False, **options)
    assert result.bound == plain.bound
    assert 3 * result.stats["guesses"] < plain.stats["guesses"]


@pytest.mark.parametrize("clue", ["111=G--", "123=Y--"])
def test_no_relabelling_is_used_under_demands(clue):
    """One that keeps the candidates may change the legal guesses."""
    game = Game(3, 8, feedback="positions", hard=True)
    result, plain = (
        optimize(game, clues=[clue], threads=1, symmetry=symmetry).stats
        for symmetry in (True, False)
    )
    assert result["guesses"] == plain["guesses"] > 0
    assert result["memo_hits"] == plain["memo_hits"]
