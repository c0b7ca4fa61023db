"""Words with no files, play past the list, and what a program that hosts games needs."""

import json
import pickle

import pytest
from trees import wordle

from keypeg import (
    Contradiction,
    Game,
    InvalidCode,
    InvalidFeedback,
    InvalidGame,
    KeypegError,
    Match,
    Solver,
    build,
)

LISTS = Game.from_words(
    ["batch", "catch", "crane"], guesses=["natch", "ratch", "blimp"], feedback="positions"
)


@pytest.fixture(scope="module")
def english():
    return Game.from_language("en", pegs=5, feedback="positions")


def test_a_language_weighs_its_words(english):
    weights = dict(zip(english.decode(english.codes()), english.weights, strict=True))
    assert weights["house"] > 10 * weights["abaft"] > 0
    assert Game.from_dict(english.to_dict()) == english == pickle.loads(pickle.dumps(english))


def test_the_player_may_guess_any_string_but_is_offered_words(english):
    solver = Solver(english, clues=[("xqzjv", "-----")])
    assert english.score(solver.suggest(), "xqzjv")
    solver.observe("aeiou", english.score("house", "aeiou"))
    assert "house" in solver.candidates()
    assert Solver.from_dict(solver.to_dict()).suggest() == solver.suggest()


@pytest.mark.parametrize(("code", "word"), [("es", "perro"), ("ru", "слово")])
def test_other_languages_serve_bulls_and_cows(code, word):
    game = Game.from_language(code, pegs=5)
    solver = Solver(game)
    while guess := solver.suggest():
        solver.observe(guess, game.score(word, guess))
    assert solver.clues[-1] == (word, (5, 0))


def test_an_unknown_language_names_the_others():
    with pytest.raises(InvalidGame, match=r"choose .*\ben\b"):
        Game.from_language("xx")


def test_it_goes_on_with_further_words():
    solver = Solver(LISTS, clues=["catch=-GGGG"], unlisted=True)
    assert ([*solver.candidates()], solver.unlisted) == (["batch"], ["natch", "ratch"])
    solver.observe("batch", "-GGGG")
    assert ([*solver.candidates()], solver.remaining) == (["natch", "ratch"], 2)
    for other in (solver.copy(), Solver.from_dict(solver.to_dict())):
        assert other.suggest() == solver.suggest() in ("natch", "ratch")
    solver.undo()
    assert solver.suggest() == "batch"
    with pytest.raises(Contradiction):
        Solver(LISTS, clues=["catch=-GGGG", "batch=-GGGG"])


def test_where_no_word_fits_the_error_has_a_pattern():
    with pytest.raises(Contradiction) as raised:
        Solver(LISTS, clues=["crane=-GY--"], unlisted=True)
    assert raised.value.pattern == "?r???, with a (not in place 3), without c e n"


@pytest.mark.parametrize("game", [Game(3, 4), wordle(hard=True)], ids=str)
def test_random_plays_any_candidate_by_its_seed(game):
    assert len({Solver(game, strategy="random", seed=seed).suggest() for seed in range(20)}) > 5
    tree = build(game, strategy="random", seed=3)
    for secret in game.decode(game.codes()):
        solver = Solver(game, strategy="random", seed=3)
        while guess := solver.suggest():
            assert guess in solver.candidates()
            solver.observe(guess, game.score(secret, guess))
        assert solver.clues == tree.play(secret)


@pytest.mark.parametrize(
    ("game", "clues", "guess", "reason"),
    [
        (Game(), [], "123", "length"),
        (Game(), [], "1237", "symbol"),
        (Game(), [], 1234, "type"),
        (Game(repeats=False), [], "1123", "repeat"),
        (Game(4, 10, leading_zero=False), [], "0123", "leading-zero"),
        (wordle(), [], "chert", "unknown-word"),
        (wordle(hard=True), ["match=-GGGG"], "crane", "hard-mode"),
    ],
)
def test_a_bad_guess_has_a_reason_and_a_message_for_the_player(game, clues, guess, reason):
    with pytest.raises(InvalidCode) as raised:
        Solver(game, clues=clues).rate(guess)
    assert raised.value.reason == pickle.loads(pickle.dumps(raised.value)).reason == reason
    assert not any(word in str(raised.value) for word in ("=False", "=True", "guesses=", "Game("))


@pytest.mark.parametrize(("reply", "reason"), [("many", "unreadable"), ("3,1", "impossible")])
def test_a_bad_reply_has_a_reason(reply, reason):
    with pytest.raises(InvalidFeedback) as raised:
        Solver(Game()).observe("1122", reply)
    assert raised.value.reason == reason


def test_a_stored_game_is_small_and_needs_its_game(english):
    match = Match(english, ["house"])
    match.guess("crane")
    for stored in (match, Solver(english, clues=match.clues())):
        text, restore = json.dumps(stored.to_dict(with_game=False)), type(stored).from_dict
        assert len(text) < 1000
        assert restore(json.loads(text), game=english).to_dict() == stored.to_dict()
        with pytest.raises(KeypegError, match="another game"):
            restore(json.loads(text), game=LISTS)
        with pytest.raises(KeypegError, match="game="):
            restore(json.loads(text))
