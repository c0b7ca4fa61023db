"""What a new player meets at the terminal."""

import os
import subprocess
import sys

import pytest

from keypeg import Game, KeypegError, Solver, review

COLORS = "--symbols yellow,orange,purple,silver,violet,maroon"


@pytest.fixture
def words(tmp_path):
    (path := tmp_path / "words").write_text("score shore spore stare stone")
    return path


@pytest.mark.parametrize("command", ["hint", "assist", "solve", "review 1122=4,0"])
def test_a_limit_that_steers_nothing_is_warned_of(command, cli):
    line = f"{command} --colors 3 --max-guesses 4"
    assert "add --strategy optimal" in cli(line).err
    assert cli(f"{line} --strategy optimal").err == ""


def test_a_limit_that_counts_or_was_not_typed_is_not(cli, words):
    assert cli("play --max-guesses 4").err == ""
    assert cli("hint --game fallout --strategy knuth --words", words).err == ""


def test_a_hint_claims_only_the_advantage_that_its_guess_has(cli):
    claims = set()
    for first in ("1122", "1234", "1123"):
        for bulls, cows in Game().partition(first):
            clues = [f"{first}={bulls},{cows}"]
            own, rival = (Solver(Game(), clues=clues, candidates_only=only) for only in (0, 1))
            if own.suggest() != rival.suggest():
                better = own.rate(own.suggest()).expected < own.rate(rival.suggest()).expected
                claims.add(claim := "splits them better" if better else "worst case is smaller")
                assert claim in cli("hint", *clues).out
    assert len(claims) == 2


def test_a_review_with_the_secret_needs_only_the_guesses(cli, tmp_path):
    told = ["1122=1,0", "1344=0,1", "3632=4,0"]
    assert review(Game(), ["1122", "1344=0,1", "3 6 3 2"], secret="3632") == review(Game(), told)
    (path := tmp_path / "guesses").write_text("1122\n1344\n")
    assert cli("review --secret 3632 3632 --clues", path).out == cli("review", *told).out
    assert "not a symbol" in cli("review --secret 3632 1722").err
    assert "has no reply" in cli("review 1122").err


def test_a_dud_is_struck_in_mid_game(cli, words):
    typed = ["stone=3", "dud SHORE", "list", "dud store", "dud", "stone", "undo", "undo", "list"]
    out = cli("assist --game fallout --words", words, typed=typed).out
    assert "Left: score spore stare\n" in out
    assert "'store' cannot be struck" in out
    assert out.count("Struck") == out.count("back on the list") == 2
    assert "Left: score shore spore stare\n" in out
    last = cli("assist --game fallout --words", words, typed=["score=3", "dud stone", "dud stare"])
    assert "no word would fit" in last.out


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("play --secret 3632", ["1122", "1344", "1122"]),
        ("assist", ["1122=1,0", "1344=0,1", "1122=1,0"]),
        ("duel --seed 1 --level easy --secret 3632", ["1122", "1344", "1122"]),
        ("hint 1122=1,0 1344=0,1 1122=1,0", []),
    ],
)
def test_a_repeated_guess_is_pointed_out(command, typed, cli):
    ran = cli(command, typed=typed)
    assert (ran.out + ran.err).count("1122 was guess 1 already") == 1


def test_emoji_are_typed_by_number(cli):
    out = cli("play --pegs 3 --symbols 🔴🟢🔵 --secret 🔵🔴🔴", typed=["3 1 2", "311"]).out
    assert "1=🔴 2=🟢 3=🔵" in out
    assert "You found it in 2 guesses" in out


@pytest.mark.parametrize("pegs", [4, 6])
@pytest.mark.parametrize(
    "command", ["hint --top 3", "review --secret {0} {0}", "solve --secret {0}"]
)
def test_tables_of_named_colours_fit_80_columns(command, pegs, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    secret = ",".join(["violet", "maroon"] * (pegs // 2))
    out = cli(f"{command.format(secret)} --pegs {pegs} {COLORS}").out
    table = out[out.index("Guess") :].splitlines()
    assert len(table) > 2
    assert max(map(len, table)) <= 80


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hint --colors red,blue", "--symbols red,blue"),
        ("hint --colors 0", "--colors must be"),
        ("hint --colors 3 --symbols ab", "--colors is 3"),
        ("hint --time-limit -1", "--time-limit must be"),
        ("hint --strategy optimal --max-guesses 0", "--max-guesses must be"),
        ("hint --seed many", "--seed must be a whole number, not 'many'"),
        ("hint --game 4x10 --no-leading-zero 0123=0,0", "--no-leading-zero forbids that"),
        ("hint --no-repeats 1122=0,0", "; --guess-repeats allows that"),
        ("solve --threads 0", "--threads must be"),
        ("optimize --objective wins", "needs --max-guesses"),
        ("optimize --candidates-only --first 1111 1122=0,0", "or --candidates-only"),
    ],
)
def test_messages_name_flags(line, message, cli):
    assert message in (err := cli(line).err)
    assert "_" not in err
    assert "=True" not in err


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game(4, "red,blue"), "symbols='red,blue'"),
        (lambda: Game(repeats=False).partition("1122"), "guess_repeats=True"),
        (lambda: Game.from_words(["ab", "ca"]).partition("aa"), "guesses='any'"),
        (lambda: Game.from_words(["ab", "abc"]), "pegs=2"),
        (lambda: Game.preset("fallout"), "from_words"),
    ],
)
def test_messages_name_arguments_in_python(call, message):
    with pytest.raises(KeypegError, match=message) as caught:
        call()
    assert "--" not in str(caught.value)


@pytest.mark.parametrize("seed", ["9" * 5000, "-" + "9" * 100], ids=len)
def test_any_whole_number_is_a_seed(seed, cli):
    first, second = (cli("play --seed", seed, typed=["give up"]) for _ in range(2))
    assert (first.status, first.out) == (0, second.out)


@pytest.mark.skipif(not hasattr(os, "setsid"), reason="needs sessions")
def test_entries_need_a_terminal_once_the_input_has_brought_the_words():
    ran = subprocess.run(
        [sys.executable, "-m", "keypeg", "assist", "--words", "-"],
        input="crane slate",
        capture_output=True,
        text=True,
        start_new_session=True,
        timeout=60,
    )
    assert (ran.returncode, "no terminal for your entries" in ran.stderr) == (2, True)
