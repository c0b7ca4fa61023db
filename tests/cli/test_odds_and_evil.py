"""`hint --odds`, what `assist` calls settled, and `play --evil`."""

import re

import pytest
import tabled
import twin

from keypeg import Feedback, Game, build

CLUES = "1122=0,3 1213=2,1"  # They leave 4211, 5211 and 6211.


def spell(reply):
    return "{},{}".format(*reply) if isinstance(reply, Feedback) else str(reply)


def test_odds_in_json(cli):
    shown = cli(f"hint {CLUES} --odds --json").json
    assert shown["odds"][:2] == [[0, 0, 0, 1 / 3, 1 / 3, 1 / 3], [0, 1, 0, 0, 0, 0]]
    assert (shown["settled"], shown["symbols"]) == ([None, "2", "1", "1"], [*"123456"])
    assert "odds" not in cli(f"hint {CLUES} --json").json


def test_a_sample_settles_nothing(cli):
    line = "hint --game 20x10 --time-limit 0.1 --odds 0" + "1" * 19 + "=0,0"
    assert "prove nothing" in cli(line).out
    shown = cli(f"{line} --json").json
    assert shown["settled"] == [None] * 20
    assert shown["in_hand"] != shown["remaining"]


def test_assist_shows_what_is_settled(cli):
    out = cli("assist", typed=["0,3", "2,1", "odds", "undo"]).out
    first, second = "[not 1] [not 1] [not 2] [not 2]; somewhere: 1 2", "[4 5 6] 2 1 1; ruled out: 3"
    assert re.findall("Settled: (.*)", out) == [first, second, first]
    assert "Peg 1: 4 (33%), 5 (33%), 6 (33%)\nPeg 2: 2 (settled)\n" in out


def test_odds_of_codes_of_ones_own_stay_text(cli, tmp_path):
    game = Game.from_codes(["a\x1b[2J", "b c"], feedback=lambda secret, guess: 0)
    build(game).save(path := tmp_path / "own.json")
    assert "Peg 1: a\\x1b[2J (50%), 'b c' (50%)\n" in cli("hint --odds --strategy", path).out


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("games", [twin, tabled], ids=["packed", "tabled"])
def test_the_evil_host_keeps_the_most_secrets(games, seed, cli, tmp_path):
    plain, _ = games.random_game(seed, 40)
    build(plain.game).save(path := tmp_path / "game.json")
    left, clues = plain.secrets, []
    while not clues or clues[-1][1] != plain.win:
        parts = plain.parts(left, guess := left[0])
        order = [reply for reply in plain.game.partition(guess) if reply in parts]
        reply = max(order, key=lambda reply: (reply != plain.win, len(parts[reply])))
        clues.append((guess, reply))
        left = parts[reply]
    ran = cli("play --evil --strategy", path, typed=[guess for guess, _ in clues])
    told = re.findall(r"^ +\d+  .*  (\S+)$", ran.out.partition("You found it")[0], re.MULTILINE)
    assert told == [spell(plain.game.score(left[0], guess)) for guess, _ in clues]
    assert f"You found it in {len(clues)} guess" in ran.out


def test_the_evil_host_names_a_secret_that_fits(cli):
    out = cli("play --evil --tries 2", typed=["1234", "1122"]).out
    assert "No tries are left. 78 secrets were left, such as 2 3 5 3\n" in out
    assert re.search(r"^1234 +0,2 +312 +312 +188.2 +1122 +256 +256 ", out, re.MULTILINE)


def test_the_evil_host_in_hard_mode_refuses_a_guess_for_no_try(cli):
    line = "play --evil --game 3x2 --feedback positions --hard"
    out = cli(line, typed=["112", "111", "give up"]).out
    assert "In hard mode" in out
    assert "Only one secret was left: 2 2 2" in out


def test_the_evil_host_plays_a_huge_board(cli):
    ran = cli("play --evil --game 12x12 --time-limit 0.05", typed=["0" * 12, "give up"])
    assert ran.status == 0
    assert re.search("such as|could have been", ran.out)


def test_the_evil_host_takes_no_secret(cli):
    ran = cli("play --evil --secret 1234")
    assert ran.status
    assert "drop --secret" in ran.err
