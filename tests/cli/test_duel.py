"""Duels at one keyboard, and the computer as a player."""

import subprocess
import sys
from time import monotonic

import pytest
from internals import COMMAND_MODULE, LEVELS, Computer

from keypeg import Game, KeypegError, Solver, Undecided

WORDS = ["forge", "float", "flint", "crane", "slate", "brine"]


@pytest.fixture
def duel(cli):
    return lambda options, *entries: cli(f"duel {options}", typed=entries)


def guesses_to_find(game, secret, **options):
    computer, guesses = Computer(game, **options), []
    while secret not in guesses:
        guesses.append(computer.suggest())
        computer.observe(guesses[-1], game.score(secret, guesses[-1]))
    return guesses


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "game",
    [
        Game(1, 1),
        Game(3, 5, repeats=False, feedback="total"),
        Game(3, symbols="🔴🟢🔵", feedback="bulls"),
        Game.from_words(WORDS),
    ],
    ids=["one secret", "total", "emoji", "words"],
)
def test_the_computer_finds_any_secret_and_repeats_no_guess(game, level):
    for seed in range(5):
        guesses = guesses_to_find(game, game.random_secret(seed), level=level, seed=seed)
        assert len(set(guesses)) == len(guesses)
        assert guesses == guesses_to_find(game, guesses[-1], level=level, seed=seed)


def test_each_level_beats_the_one_below():
    game = Game(3, 5)
    secrets = list(enumerate(game.decode(game.codes())))
    easy, medium, hard = (
        sum(len(guesses_to_find(game, secret, level=level, seed=n)) for n, secret in secrets)
        for level in LEVELS
    )
    assert easy > medium > hard == 451


def test_the_computer_plays_a_board_too_large_to_list():
    game, computer = Game(12, 12), Computer(Game(12, 12), seed=1)
    secret, first, started = game.random_secret(1), computer.suggest(), monotonic()
    computer.observe(first, game.score(secret, first))
    assert game.score(computer.suggest(), first) == game.score(secret, first)
    assert monotonic() - started < 10


@pytest.mark.parametrize("level", LEVELS)
def test_an_undecided_computer_still_plays_something_new(level, monkeypatch):
    def undecided(self):
        raise Undecided("time ran out")

    monkeypatch.setattr(Solver, "suggest", undecided)
    assert len(guesses_to_find(Game(2, 2), "21", level=level, seed=0)) <= 4


def test_the_computer_refuses_what_it_cannot_do():
    with pytest.raises(KeypegError, match="easy, medium, hard"):
        Computer(Game(), level="expert")
    computer = Computer(Game(1, 1))
    computer.observe("1", (1, 0))
    with pytest.raises(KeypegError, match="is found"):
        computer.suggest()


def test_the_computer_wins_against_one_who_never_learns(duel):
    status, out, err = duel("--level hard --game 3x4 --seed 1", "12", "123", *["444"] * 9)
    assert (status, err) == (0, "")
    assert "has 2 symbols" in out
    assert "Your secret was 1 2 3\nComputer's secret was " in out
    assert out.splitlines()[-1].startswith("Computer wins in ")
    assert "\x1b" not in out


def test_a_seed_repeats_a_duel_and_the_lot_falls_both_ways(duel):
    games = [duel(f"--seed {seed} --secret random", "1122").out for seed in [*range(8), 0]]
    assert games[0] == games[-1]
    assert len(set(games)) == 8
    assert {"You start." in out for out in games} == {True, False}


def test_the_computer_opens_with_neither_secret_in_mind(duel):
    openings, hits = set(), 0
    for secret in ("1111", "2345", "6543"):
        out = duel(f"--seed 5 --secret {secret} --max-guesses 1", "1122").out.splitlines()
        openings.add("".join(out[-5].split()[-6:-2]))
        hits += "".join(out[-2].split()[-4:]) in openings
    assert (len(openings), hits) == (1, 0)


@pytest.mark.parametrize(
    ("guesses", "verdict", "last_guess"),
    [
        (["1234", "1234"], "A draw: both found the secret in 1 guess.", True),
        (["1234", "1111"], "{starter} wins in 1 guess!", True),
        (["1111", "1234"], "{other} wins in 1 guess!", False),
        (["1111"] * 4, "A draw: neither found the secret in 2 guesses.", False),
        (["give up"], "{starter} gives up. {other} wins!", False),
        (["help", "1111", "/quit"], "{other} gives up. {starter} wins!", False),
        ([], "{starter} gives up. {other} wins!", False),
    ],
)
def test_the_endings(duel, guesses, verdict, last_guess):
    status, out, _ = duel("--two-players --max-guesses 2", "1234", "1234", *guesses)
    starter, other = ["Player 1", "Player 2"][:: 1 if "Player 1 starts." in out else -1]
    assert status == 0
    assert out.splitlines()[-1] == verdict.format(starter=starter, other=other)
    assert (f"{other} gets one last guess" in out) == last_guess


def test_secrets_are_unseen_until_the_end(duel):
    before, _, after = duel("--two-players", "6547", "6543", "2211").out.partition("lot is drawn")
    assert "no secret of this game" in before
    assert "654" not in before
    assert "2211" not in before
    assert "Player 1's secret was 6 5 4 3\nPlayer 2's secret was 2 2 1 1\n" in after


def test_each_player_guesses_the_others_secret(duel):
    out = duel("--two-players", "1111", "2222", "2222", "2222").out
    assert out.endswith("Player 1 wins in 1 guess!\n")


def test_words_that_are_also_commands(duel, tmp_path):
    (words := tmp_path / "words.txt").write_text("quit\nhelp\n")
    out = duel(f"--two-players --words {words}", "quit", "quit", "quit", "/quit").out
    assert "Type /help" in out
    assert out.endswith("wins in 1 guess!\n")


def test_boards_too_wide_to_sit_side_by_side(duel, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    assert "\n     Computer\n" in duel("--secret 1234 --seed 1", "1122").out


def test_leaving_before_the_duel(duel):
    status, out, _ = duel("")
    assert (status, out.splitlines()[-1]) == (0, "No secret, no duel.")


def test_ctrl_c_while_the_computer_thinks(duel, monkeypatch):
    def interrupted(self):
        raise KeyboardInterrupt

    monkeypatch.setattr(Solver, "suggest", interrupted)
    assert duel("--level hard --secret 1234", "1122").status == 130


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--secret 7777", "'7'"),
        ("--host --secret 7777", "'7'"),
        ("--level expert", "easy"),
        ("--max-guesses 0", "--max-guesses"),
        ("--two-players --level hard", "--level does not go with --two-players"),
        ("--two-players --secret 1234", "--secret does not go"),
        ("--host --join 127.0.0.1:1", "--join does not go with --host"),
        ("--code ABCD", "--code needs --join"),
        ("--timeout 5", "--host or --join"),
        ("--host --timeout nan", "more than 0"),
        ("--join 127.0.0.1:1", "needs --code"),
        ("--join 127.0.0.1 --code ABCD", "needs the port"),
        ("--host 127.0.0.1:65536", "ADDRESS:PORT"),
        ("--host a..b:0", "no host name"),
    ],
)
def test_bad_options(duel, options, cause):
    status, out, err = duel(options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_other_commands_start_without_the_network():
    code = f"""
import sys, numpy
sys.modules.pop("hmac", None)  # NumPy 1 loads it.
import {COMMAND_MODULE}
print({{"socket", "rich", "hmac"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
