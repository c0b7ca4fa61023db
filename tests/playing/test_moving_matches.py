"""Copies, pickles and data of a match."""

import copy
import json
import pickle
from pathlib import Path

import pytest
import tabled
import twin
from damage import damaged

from keypeg import Game, KeypegError, Match

SAMPLE = json.loads((Path(__file__).parents[1] / "data/match-v1.json").read_text())
WAYS = [
    Match.copy,
    copy.copy,
    copy.deepcopy,
    lambda match: pickle.loads(pickle.dumps(match)),
    lambda match: Match.from_dict(json.loads(json.dumps(match.to_dict()))),
]


def shown(match):
    players = range(len(match.to_dict()["secrets"]))
    own = [(match.clues(player), match.secret(player)) for player in players]
    return own, match.game, match.turn, match.winner, match.cheat, match.last_chance, repr(match)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("games", [twin, tabled], ids=["packed", "tabled"])
def test_a_match_moves_at_any_point_and_goes_on_by_itself(games, seed):
    plain, rng = games.random_game(seed, 24)
    secrets = rng.choices(plain.secrets, k=rng.randint(1, 2))
    known = [rng.choice([secret, None]) for secret in secrets]
    match, before = Match(plain.game, known, max_guesses=4, seed=seed), []

    def keep():
        before.extend((move(match), shown(match)) for move in WAYS)

    while (player := match.turn) is not None:
        keep()
        legal = plain.after(match.clues(player)).guesses if plain.game.hard else plain.guesses
        if rng.random() < 0.1:
            match.resign(rng.randrange(len(secrets)))
        else:
            match.guess(guess := rng.choice(legal), plain.score(secrets[player], guess))
    for player in rng.sample(range(len(secrets)), len(secrets)):
        keep()
        match.reveal(player, known[player] or rng.choice(plain.secrets))
    keep()
    assert all(shown(moved) == then for moved, then in before)


@pytest.mark.parametrize("first", [0, 1])
def test_of_two_cheats_the_first_is_kept(first):
    match = Match(Game(), [None, None])
    for _ in range(2):
        match.guess("1111", (0, 0))
    for player in (1 - first, first):
        match.reveal(player, "1234")
    assert Match.from_dict(match.to_dict()).cheat == first


def test_data_of_version_1_is_read():
    match = Match.from_dict(SAMPLE)
    assert match.to_dict() == SAMPLE | {"version": 2, "game": SAMPLE["game"] | {"version": 2}}
    assert repr(match) == "<Match of Game(pegs=2, colors=2): 3 guesses, player 0 to guess>"
    assert (match.guess("12"), match.winner) == ((2, 0), 0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"starter": 0}, "out of turn"),
        ({"max_guesses": 1}, "after the end"),
        ({"secrets": ["22", None]}, "do not agree"),
        ({"cheat": 1}, "do not agree"),
        ({"secrets": ["12"]}, "one or two players"),
        ({"resigned": 2}, "from 0 to 1"),
        ({"version": 3}, "upgrade keypeg"),
    ],
)
def test_data_that_no_match_leads_to_is_refused(change, cause):
    with pytest.raises(KeypegError, match=cause):
        Match.from_dict(SAMPLE | change)


def test_data_is_held_to_hard_mode():
    data = Match(Game(2, 2, feedback="positions", hard=True), ["12"]).to_dict()
    with pytest.raises(KeypegError, match="in hard mode"):
        Match.from_dict(data | {"clues": [[["11", "G-"], ["22", "-G"]]]})


def test_damaged_data_is_refused_or_is_another_matchs():
    refused = 0
    for data in damaged(SAMPLE):
        try:
            match = Match.from_dict(data)
        except KeypegError:
            refused += 1
        else:
            assert match.to_dict() == data | {"version": 2, "game": match.game.to_dict()}
    assert refused > 400
