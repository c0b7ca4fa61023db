from collections import Counter

import pytest

from keypeg import Game, InvalidCode, InvalidFeedback, KeypegError, Match, review

GAME = Game()


def played(*guesses, secrets=("1111", "2222"), **options):
    match = Match(GAME, secrets, **{"starter": 0, **options})
    for guess in guesses:
        match.guess(guess)
    return match


@pytest.mark.parametrize(
    ("guesses", "options", "turn", "winner", "last_chance"),
    [
        ([], {}, 0, None, False),
        (["3333"], {}, 1, None, False),
        (["1111"], {}, 1, None, True),
        (["1111", "3333"], {}, None, 0, False),
        (["1111", "2222"], {}, None, None, False),
        (["3333", "2222"], {}, None, 1, False),
        (["2222"], {"starter": 1}, 0, None, True),
        (["3333", "1111"], {"starter": 1}, None, 0, False),
        (["3333", "3333"], {"max_guesses": 1}, None, None, False),
        (["1111"], {"max_guesses": 1}, 1, None, True),
        (["1111"], {"secrets": ["1111"]}, None, 0, False),
        (["3333", "3333"], {"secrets": ["1111"], "max_guesses": 2}, None, None, False),
    ],
)
def test_turns_and_results(guesses, options, turn, winner, last_chance):
    match = played(*guesses, **options)
    assert (match.turn, match.winner, match.last_chance) == (turn, winner, last_chance)
    assert match.over == (turn is None)


def test_the_lot_is_even_and_seeded():
    starters = [Match(GAME, [None, None], seed=seed).starter for seed in range(400)]
    assert 160 < sum(starters) < 240
    assert starters[:20] == [Match(GAME, [None, None], seed=seed).starter for seed in range(20)]


def test_resigning_loses():
    match = played("3333")
    match.resign()
    assert (match.over, match.winner) == (True, 0)
    with pytest.raises(KeypegError, match="over"):
        match.guess("2222")


def test_a_false_reply_loses_the_match():
    match = played(secrets=[None, "2222"])
    match.guess("1122", "0A1B")
    match.guess("2222")
    assert (match.winner, match.secret(0)) == (1, None)
    assert match.reveal(0, "1333") == [(1, "1122", (0, 1), (1, 0))]
    assert (match.winner, match.cheat, match.secret(0)) == (0, 1, "1333")
    assert match.reveal(1, "2222") == []


def test_a_bad_call_changes_nothing():
    match = played(secrets=[None, "2222"])
    for error, arguments in [
        (InvalidCode, ("112", (0, 0))),
        (InvalidFeedback, ("1122", (3, 1))),
        (KeypegError, ("1122",)),
    ]:
        with pytest.raises(error):
            match.guess(*arguments)
    assert (match.turn, match.clues(0)) == (0, [])
    with pytest.raises(InvalidFeedback, match="4,0"):
        played().guess("1111", (0, 0))
    with pytest.raises(KeypegError, match="another"):
        match.reveal(1, "3333")
    for secrets in ("12", [], ["1111"] * 3, None):
        with pytest.raises(KeypegError, match="one or two"):
            Match(GAME, secrets)


@pytest.mark.parametrize(
    "game",
    [
        Game(2, symbols="012", leading_zero=False),
        Game(2, symbols="1023", repeats=False, leading_zero=False),
        Game.from_words(["ab", "cd", "ef"], guesses=["ad"]),
    ],
    ids=repr,
)
def test_every_secret_is_as_likely(game):
    drawn = Counter(game.random_secret(seed) for seed in range(200 * game.size))
    assert sorted(drawn) == sorted(game.decode(game.codes()))
    assert 150 < min(drawn.values()) <= max(drawn.values()) < 250


def test_review_of_knuths_own_game():
    moves = review(GAME, ["1122=1,0", "1344=0,1", "3526=1,2", "1462=1,1", "3632=4,0"])
    assert [move.best for move in moves] == [move.guess for move in moves]
    assert [move.remaining for move in moves] == [256, 44, 7, 1, 1]
    assert [move.ruled_out_by for move in moves] == [None, None, None, 1, None]


def test_review_tells_what_the_best_guess_would_have_left():
    clues = ["1122=1,0", "1111=0,0"]
    assert review(GAME, clues)[1].best_remaining is None
    move = review(GAME, clues, secret="3632")[1]
    assert (move.remaining, move.possible, move.best, move.best_remaining) == (
        128,
        False,
        "1344",
        44,
    )


def test_review_on_a_board_too_large_to_list():
    game = Game(8, 12)
    secret = game.random_secret(1)
    clues = [(guess, game.score(secret, guess)) for guess in ("00112233", "00000000", secret)]
    moves = review(game, clues, time_limit=0.1)
    assert [move.possible for move in moves] == [True, False, True]
    assert moves[-1].remaining == 1
