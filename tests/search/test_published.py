"""Optima found elsewhere: Koyama and Lai 1993, Tanaka 1996, Ville 2013, and other solvers."""

import pytest
from internals import start_weakly

from keypeg import Game, Infeasible, optimize

BULLS_AND_COWS = Game.preset("bulls-and-cows")
TOTALS = {
    2: {2: 8, 3: 21, 4: 45, 5: 81, 6: 132, 7: 198},
    3: {2: 18, 3: 73, 4: 206, 5: 451, 6: 854, 8: 2359, 9: 3596, 10: 5242},
    4: {2: 44, 3: 246, 4: 905, 6: 5625, 7: 11228},
    5: {2: 97, 3: 816, 4: 3954},
    6: {2: 224, 3: 2649},
}
DISTINCT = {6: 1446, 7: 3639, 8: 7817, 9: 14914}


def prove(game, **options):
    result = optimize(game, **options)
    assert result.proven
    result.tree.verify()
    assert result.tree.worst <= options.get("max_guesses", 99) or result.objective == "wins"
    figure = {"total": result.tree.total, "worst": result.tree.worst}
    wins = sum(result.tree.histogram[: options.get("max_guesses")])
    assert figure.get(result.objective, wins) == result.value
    return result.value


@pytest.mark.parametrize(
    ("game", "total"),
    [(Game(pegs, colors), TOTALS[pegs][colors]) for pegs in TOTALS for colors in TOTALS[pegs]]
    + [(Game(4, colors, repeats=False), total) for colors, total in DISTINCT.items()]
    + [(Game(3, 3, feedback="bulls"), 95), (Game(feedback="bulls"), 8859)],
    ids=repr,
)
def test_least_totals_on_every_kernel(kernel, game, total):
    assert prove(game) == total


@pytest.mark.parametrize(
    ("game", "options", "total"),
    [
        (Game(4, 8), {}, 20471),
        (Game(5, 5), {}, 13496),
        (BULLS_AND_COWS, {}, 26274),
        (Game(), {"max_guesses": 5}, 5626),
        (Game(), {"max_guesses": 5, "first": "1112"}, 5808),
        (Game(), {"max_guesses": 5, "first": "1122"}, 5702),
        (Game(), {"max_guesses": 5, "first": "1123"}, 5626),
        (Game(), {"max_guesses": 5, "first": "1234"}, 5676),
        (Game(4, 7), {"max_guesses": 6}, 11228),
        (Game(4, 8), {"max_guesses": 6}, 20473),
        (Game(3, 5), {"candidates_only": True}, 455),
        (Game(), {"candidates_only": True}, 5660),
        (Game(4, 7), {"candidates_only": True}, 11362),
        (Game(5, 4), {"candidates_only": True}, 3982),
        (BULLS_AND_COWS, {"candidates_only": True}, 26688),
        (Game(), {"clues": [("1122", (0, 3))]}, 41),
        *(
            pytest.param(Game(5, 8), options, total, marks=pytest.mark.slow)
            for options, total in [
                ({"candidates_only": True}, 179929),
                ({"candidates_only": True, "first": "11234"}, 180053),
            ]
        ),
    ],
    ids=repr,
)
def test_least_totals(game, options, total):
    assert prove(game, **options) == total


def test_five_guesses_are_too_few_after_1111():
    with pytest.raises(Infeasible):
        optimize(Game(), max_guesses=5, first="1111")


@pytest.mark.parametrize(
    ("game", "worst"),
    [(Game(2, colors), colors // 2 + 2) for colors in range(2, 13)]
    + [(Game(3, colors), worst) for colors, worst in enumerate([3, 4, 4, 5, 5], 2)]
    + [(Game(), 5), (Game(4, 7), 6), (Game(4, 8), 6), (BULLS_AND_COWS, 7)],
    ids=repr,
)
def test_least_worst_cases(game, worst, monkeypatch):
    assert prove(game, objective="worst") == worst
    start_weakly(monkeypatch)  # Now the search must find the tree too.
    assert prove(game, objective="worst") == worst


def test_most_wins(kernel):
    wins = [prove(Game(3, 4), objective="wins", max_guesses=guesses) for guesses in (1, 2, 3, 4)]
    assert wins == [1, 9, 43, 64]
