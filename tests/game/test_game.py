import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest
import twin

from keypeg import Feedback, Game, InvalidCode, InvalidGame, TooLarge


@pytest.mark.parametrize(
    ("game", "secret", "guess", "reply"),
    [
        (Game.preset("bulls-and-cows"), "3219", "2310", (1, 2)),
        (Game(), "1233", "3231", (2, 2)),
        (Game(), "1234", [1, 1, 2, 2], (1, 1)),
        (Game(colors=16), "1E10", "0E11", (2, 2)),
        (Game.from_words(["толпа", "столб"]), "толпа", "столб", (0, 3)),
        (Game.from_words(["class", "pasta"], feedback="total"), "class", "pasta", (0, 2)),
        (Game.from_words(["pearl", "paler"], feedback="total"), "pearl", "paler", (0, 5)),
        (Game.from_words(["pearl", "paler"], feedback="total"), "pearl", "pearl", (5, 0)),
        (Game(feedback="bulls"), "1234", "1243", (2, 0)),
    ],
)
def test_scores(game, secret, guess, reply):
    assert game.score(secret, guess) == Feedback(*reply)


@pytest.mark.parametrize("seed", range(60))
def test_codes_scores_and_partitions_match_the_twin(seed):
    plain, rng = twin.random_game(seed, 300)
    game = plain.game
    assert game.size == len(plain.secrets)
    assert game.decode(game.codes()) == plain.secrets
    guesses = rng.choices(plain.guesses, k=7)
    bulls, cows = game.score_many(game.codes(), game.encode(guesses))
    assert bulls.dtype == cows.dtype == np.uint8
    expected = [[list(plain.score(s, g)) for g in guesses] for s in plain.secrets]
    assert np.dstack([bulls, cows]).tolist() == expected
    some = rng.choices(plain.secrets, k=9)
    for guess in guesses:
        assert game.partition(guess) == Counter(plain.score(s, guess) for s in plain.secrets)
        narrowed = game.partition(guess, secrets=game.encode(some))
        assert narrowed == Counter(plain.score(s, guess) for s in some)


@pytest.mark.parametrize("rule", ["bulls-cows", "bulls", "total"])
@pytest.mark.parametrize("leading_zero", [True, False])
@pytest.mark.parametrize(
    ("repeats", "guess_repeats"), [(True, True), (False, True), (False, False)]
)
def test_replies_are_exactly_those_that_occur(rule, leading_zero, repeats, guess_repeats):
    boards = [
        (1, 2),
        (1, 3),
        (2, 2),
        (2, 3),
        (2, 4),
        (3, 2),
        (3, 3),
        (3, 4),
        (3, 5),
        (4, 3),
        (4, 4),
    ]
    for pegs, colors in [*boards, (5, 2), *[(3, 1)] * leading_zero]:
        if repeats or pegs <= colors:
            plain = twin.board(pegs, "01234"[:colors], repeats, guess_repeats, leading_zero, rule)
            occurring = {plain.score(s, g) for s in plain.secrets for g in plain.guesses}
            assert list(plain.game.replies) == sorted(occurring)
            assert plain.game.replies[-1] == (pegs, 0)


@pytest.mark.parametrize(("pegs", "colors"), [(32, 128), (32, 2), (13, 33), (5, 300), (3, 10_000)])
def test_wide_codes_score_like_narrow_ones(pegs, colors):
    game, rng = Game(pegs, colors), random.Random(pegs)
    pool = [0, colors - 1, *rng.choices(range(colors), k=pegs)]
    rows = [tuple(rng.choices(pool, k=pegs)) for _ in range(30)]
    plain = twin.Twin(game, rows, rows, "bulls-cows")
    codes = game.decode(np.array(rows))
    assert game.encode(codes).dtype == (np.uint8 if colors <= 256 else np.uint16)
    expected = [[list(plain.score(s, g)) for g in rows] for s in rows]
    assert np.dstack(game.score_many(game.encode(codes), game.encode(codes))).tolist() == expected
    assert list(game.score(codes[0], codes[1])) == expected[0][1]
    assert game.size == colors**pegs


def test_default_symbols():
    assert Game(colors=9).symbols == tuple("123456789")
    assert Game(colors=12).symbols == tuple("0123456789AB")
    assert Game(colors=37).symbols == tuple(map(str, range(1, 38)))


def test_presets():
    assert Game.preset("mastermind") == Game(pegs=4, colors=6) == Game.preset("4x6")
    assert Game.preset("super-mastermind") == Game(pegs=5, colors=8)
    assert Game.preset("bulls-and-cows") == Game(pegs=4, colors=10, repeats=False)
    assert Game.preset("6x9").size == 9**6


@pytest.mark.parametrize(
    "game",
    [
        Game(32, 128),
        Game(4, 10, repeats=False, guess_repeats=True, leading_zero=False, feedback="total"),
        Game(symbols=["red", "green", "🔵"]),
        Game.from_words(["forge", "float"], guesses="any"),
    ],
)
def test_a_game_is_an_immutable_value(game):
    for again in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert again == game != Game()
        assert hash(again) == hash(game)
    with pytest.raises(AttributeError):
        game.pegs = 5
    with pytest.raises(AttributeError):
        del game.pegs
    assert repr(game).startswith("<") or eval(repr(game)) == game


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"pegs": 0}, "pegs must be"),
        ({"pegs": 33}, "from 1 to 32"),
        ({"pegs": 4.0}, "whole number"),
        ({"pegs": True}, "whole number"),
        ({"colors": 0}, "colors must be"),
        ({"colors": 10**5000}, "10,000"),
        ({"colors": 3, "repeats": False}, "at least 4 symbols"),
        ({"guess_repeats": False}, "could never be guessed"),
        ({"repeats": "no"}, "True or False"),
        ({"feedback": "wordle"}, "bulls-cows, bulls, total"),
        ({"feedback": []}, "feedback rule"),
        ({"colors": 5, "symbols": "RGB"}, "3 symbols"),
        ({"symbols": "0", "leading_zero": False}, "leading zero"),
    ],
)
def test_impossible_games_are_refused(arguments, cause):
    with pytest.raises(InvalidGame, match=cause):
        Game(**arguments)


def test_an_unknown_preset_names_the_known_ones():
    with pytest.raises(InvalidGame, match="super-mastermind"):
        Game.preset("chess")


def test_illegal_codes_name_the_option_that_allows_them():
    with pytest.raises(InvalidCode, match="guess_repeats"):
        Game(repeats=False).score("1234", "1122")
    with pytest.raises(InvalidCode, match=r"secret .* repeats"):
        Game(repeats=False, guess_repeats=True).score("1122", "1234")
    with pytest.raises(InvalidCode, match="leading_zero"):
        Game(colors=10, leading_zero=False).score("1234", "0123")
    with pytest.raises(InvalidCode, match="not in the word list"):
        Game.from_words(["ab", "bb"]).score("ab", "ba")


@pytest.mark.parametrize(
    "array",
    [
        np.zeros(4, int),
        np.zeros((2, 3), int),
        np.zeros((2, 4, 1), int),
        np.zeros((2, 4)),
        np.zeros((2, 4), bool),
        np.full((2, 4), 6),
        np.full((2, 4), -1),
        np.full((2, 4), 65536),
        np.full((2, 4), 2**64 - 1, np.uint64),
        [[0, 0, 0, 0], [0]],
        ["1122"],
        "1122",
    ],
)
def test_bad_arrays_are_refused(array):
    game = Game()
    for call in (
        lambda: game.decode(array),
        lambda: game.score_many(array, game.codes()),
        lambda: game.score_many(game.codes(), array),
        lambda: game.partition("1122", secrets=array),
    ):
        with pytest.raises(InvalidCode, match="encode"):
            call()


def test_any_integer_array_will_do():
    game = Game()
    codes = game.codes()[::-97]
    expected = game.score_many(codes.copy(), codes.copy())
    for array in (codes, np.asfortranarray(codes), codes.astype(">i8"), codes.tolist()):
        np.testing.assert_array_equal(game.score_many(array, array), expected)
    assert game.score_many(game.encode([]), codes)[0].shape == (0, len(codes))
    assert game.score_many(game.encode([]), game.encode([]))[0].shape == (0, 0)
    assert game.partition("1122", secrets=game.encode([])) == {}


def test_arrays_longer_than_one_piece():
    game = Game(6, 7)
    codes = game.codes()
    bulls, _ = game.score_many(codes, codes[-2:])
    np.testing.assert_array_equal(bulls[:, 1], (codes == 6).sum(axis=1))
    np.testing.assert_array_equal(game.score_many(codes[-2:], codes)[0], bulls.T)
    assert game.partition("777777")[(1, 0)] == 6 * 6**5


def test_huge_arrays_are_refused_before_they_are_made():
    with pytest.raises(TooLarge, match="TB"):
        Game(12, 12).codes()
    many = np.broadcast_to(np.uint8(0), (3_000_000, 4))
    with pytest.raises(TooLarge, match="18 TB"):
        Game().score_many(many, many)
