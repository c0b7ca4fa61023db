"""What a game says of its rules, and a game as JSON data."""

import json
from functools import reduce
from pathlib import Path

import pytest

from keypeg import Game, InvalidGame, KeypegError

GAMES = {
    "board": Game(3, 10, repeats=False, guess_repeats=True, leading_zero=False, feedback="total"),
    "words": Game.from_words(
        ["árbol", "barco"], guesses=["labor"], same_letters="aá", feedback="positions", hard=True
    ),
    "any string": Game.from_words(["ıs", "is"], guesses="any", feedback="bulls"),
    "codes": Game.from_codes(["b👍🏽", "A "], guesses=["bb"]),
    "table": Game.from_codes(["b", "a"], guesses=["c c"], feedback=lambda s, g: (s < g, g)),
}
SAMPLES = json.loads((Path(__file__).parents[1] / "data/games-v1.json").read_text("utf-8"))
DEEP = reduce(lambda inner, _: [inner], range(5000), [])
WRONG = [None, True, 1.0, -1, 10**5000, "", "x", [], [None], [[]], [True], [10**5000], {}, DEEP]


def rules(game):
    names = "feedback", "repeats", "guess_repeats", "leading_zero", "colors", "hard"
    return {name: getattr(game, name) for name in names}


def test_a_game_tells_its_rules():
    assert {name: tuple(rules(game).values()) for name, game in GAMES.items()} == {
        "board": ("total", False, True, False, 10, False),
        "words": ("positions", True, True, True, 6, True),
        "any string": ("bulls", True, True, True, 3, False),
        "codes": ("bulls-cows", True, True, True, 4, False),
        "table": ("table", True, True, True, 3, False),
    }
    assert Game(3, **rules(GAMES["board"])) == GAMES["board"]


@pytest.mark.parametrize("name", GAMES)
def test_the_data_is_plain_json_and_gives_the_game_back(name):
    assert GAMES[name].to_dict() == SAMPLES[name] | {"version": 2}
    assert Game.from_dict(SAMPLES[name]) == GAMES[name]


@pytest.mark.parametrize("name", GAMES)
def test_wrong_values_give_a_right_game_or_an_error(name):
    for key in SAMPLES[name]:
        for value in WRONG:
            try:
                game = Game.from_dict(SAMPLES[name] | {key: value})
            except KeypegError:
                continue
            assert type(value) is type(SAMPLES[name][key]) or key == "guesses"
            assert Game.from_dict(game.to_dict()) == game


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (json.dumps(SAMPLES["board"]), "json.loads"),
        ({}, "format"),
        (SAMPLES["board"] | {"version": 3}, "upgrade keypeg"),
        (SAMPLES["board"] | {"colours": 3}, "unknown key 'colours'"),
        (SAMPLES["codes"] | {"table": []}, "unknown key 'table'"),
        ({key: each for key, each in SAMPLES["board"].items() if key != "pegs"}, '"pegs" is miss'),
    ],
)
def test_an_error_names_its_cause(data, message):
    with pytest.raises(InvalidGame, match=message):
        Game.from_dict(data)
