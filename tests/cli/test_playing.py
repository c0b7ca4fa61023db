"""`assist`, `play` and `review`, through a pipe and at a terminal."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from internals import peg_colors

from keypeg import Game

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def suggestions(ran):
    return [line.split()[1][:-1] for line in ran.out.splitlines() if line.startswith("Play ")]


@pytest.fixture
def words(tmp_path):
    (path := tmp_path / "words.txt").write_text("help\nquit\nundo\nlist\nhint\nlint\n")
    return path


def test_assist_plays_knuths_game(cli):
    ran = cli("assist", typed=["1,0", "0A1B", "1 bull 2 cows", "●○", "win"])
    assert (ran.status, ran.err) == (0, "")
    assert suggestions(ran) == ["1122", "1344", "3526", "1462", "3632"]
    assert ran.out.endswith("Solved in 5 guesses.\n")


@pytest.mark.parametrize("typed", [["1122=0,3"], ["1122 0 3"], ["1 1 2 2 0,3"], ["1122", "0,3"]])
def test_assist_takes_ones_own_guess(cli, typed):
    ran = cli("assist --strategy entropy", typed=[*typed, "list"])
    assert suggestions(ran) == ["1234", "1213"]
    assert "Left: 2213 2214" in ran.out


def test_assist_tells_a_reply_from_a_guess(cli):
    assert "Reply to 0000: " in cli("assist --colors 10", typed=["0000"]).out
    assert "  1  0 1  ●·  1,0" in cli("assist --game 2x10", typed=["1,0"]).out


@pytest.mark.parametrize(
    ("typo", "cause"),
    [
        ("3,1", "last one cannot"),
        ("soon", "cannot be read"),
        ("1127 1,0", "'7'"),
        ("112=1,0", "3 symbols"),
        ("/hint", "there are undo"),
        ("undo", "no clue"),
        ("\x1b[2J", r"\x1b"),
    ],
)
def test_a_typo_asks_again(cli, typo, cause):
    ran = cli("assist", typed=[typo, "", "1,0"])
    assert cause in ran.out
    assert "\x1b" not in ran.out
    assert suggestions(ran) == ["1122", "1344"]


def test_undo_help_and_quit(cli):
    ran = cli("assist", typed=["1,0", "/undo", "HELP", "0,0", "quit", "0,0"])
    assert (ran.status, suggestions(ran)) == (0, ["1122", "1344", "1122", "3345"])
    assert "take back the last clue" in ran.out


def test_a_word_that_is_a_guess_is_no_command(cli, words):
    ran = cli("assist --words", words, typed=["quit", "2,0", "/quit", "4,0"])
    assert "Type /help" in ran.out
    assert "Reply to quit: " in ran.out
    assert "Solved" not in ran.out
    ran = cli("play --secret hint --words", words, typed=["/hint", "help", "hint"])
    assert "You found it in 2 guesses" in ran.out


def test_a_contradiction_goes_on_with_the_repair_chosen(cli):
    clues = "1122=0,1 2344=0,2 3415=1,0 1136=1,1"
    ran = cli(f"assist {clues}", typed=["3266=1,2", "9", "2", "list"])
    assert "  2) clue 3, 3415, got 0,1 and not 1,0: 1 secret left" in ran.out
    assert "'9' is not a number from 1 to 4" in ran.out
    mended = cli("hint --json 1122=0,1 2344=0,2 3415=0,1 1136=1,1 3266=1,2").json
    assert f"Left: {mended['guess']}\n" in ran.out
    assert "Took back 3266=1,2" in cli(f"assist {clues} 3266=1,2", typed=["undo"]).out


def test_a_repair_may_end_the_game(cli):
    ran = cli("assist --game 1x2 1=0,0 2=0,0", typed=["1"])
    assert ran.out.endswith("Solved in 2 guesses.\n")


def test_an_endless_entry_is_refused(cli):
    ran = cli("assist", typed=["1" * 20_000])
    assert ran.status == 2
    assert "at most" in ran.err


def test_play_ends_with_the_review(cli):
    ran = cli("play --secret 3632", typed=["1122", "hint", "112", "1111", "3632"])
    assert suggestions(ran) == ["1344"]
    assert "  2  1 1 1 1  ····  0,0\n" in ran.out
    assert "You found it in 3 guesses!" in ran.out
    assert ran.out.endswith(cli("review 1122=1,0 1111=0,0 3632=4,0").out)
    assert ran.out.endswith("* 1111 could not win: clue 1 had ruled it out.\n")


def test_play_is_lost_by_the_limit_or_by_giving_up(cli):
    secret = " ".join(Game().random_secret(5))
    ran = cli("play --seed 5 --tries 2", typed=["1111", "2222", "3333"])
    assert f"No tries are left. The secret was {secret}\n" in ran.out
    assert "3333" not in ran.out
    assert f"\nThe secret was {secret}\n" in cli("play --seed 5", typed=["give up"]).out
    assert secret not in cli("play --seed 5", typed=["1111"]).out


@pytest.mark.parametrize(
    "options",
    [
        "--symbols red,green,blue",
        "--symbols 🔴🟢🔵👩‍🚀 --feedback total",
        "--colors 40 --pegs 2 --feedback bulls",
        "--game 8x12",
    ],
)
def test_every_game_can_be_played(cli, options):
    shown = cli(f"play --seed 1 {options}", typed=["give up"]).out
    secret = shown.split("The secret was ")[1]
    ran = cli(f"play --seed 1 --time-limit 0.2 {options}", typed=["hint", secret.strip()])
    assert "You found it in 1 guess!" in ran.out
    assert "Solved in 1 guess" in cli(f"assist --time-limit 0.2 {options}", typed=["win"]).out


def test_review_as_json(cli):
    moves = cli("review 1111=0,0 1122=1,0 3632=4,0 --json").json["moves"]
    keys = ("guess", "feedback", "remaining", "possible", "best")
    assert [moves[0][key] for key in keys] == ["1111", [0, 0], 625, True, "1122"]
    assert [move["possible"] for move in moves] == [True, False, True]


def test_pegs_take_the_colors_that_they_name():
    named = peg_colors(Game(symbols="blue,Red,black"))
    assert named == peg_colors(Game(symbols="BRK"))
    assert named[1] == peg_colors(Game())[0] == peg_colors(Game(symbols="BRZ"))[0]
    assert len(set(peg_colors(Game(symbols="cat,red,dog")))) == 3
    assert peg_colors(Game(symbols="🔴🔵")) == [None, None]


def at_a_terminal(arguments, keys, **variables):
    """What the terminal shows, and the status. `keys` are typed, or sent, at the first prompt."""
    import pty

    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    command = [sys.executable, "-m", "keypeg", *arguments.split()]
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        shown = b""
        while b"Guess 1: " not in shown:
            shown += os.read(ours, 4096)
        if isinstance(keys, bytes):
            os.write(ours, keys)
        while not isinstance(keys, bytes) and process.poll() is None:
            process.send_signal(keys)  # Python's readline misses one that comes with the prompt.
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
        try:
            while more := os.read(ours, 4096):
                shown += more
        except OSError:  # Linux ends a terminal's output with an error.
            pass
    os.close(ours)
    return shown.decode(), process.returncode


@posix_only
def test_color_is_only_for_a_terminal_that_wants_it(cli):
    assert "48;5;" in at_a_terminal("play --secret 1234", b"1234\n")[0]
    shown, status = at_a_terminal("play --secret 1234", b"1234\n", NO_COLOR="1")
    assert ("1 2 3 4  ●●●●" in shown, "48;5;" in shown, "\x1b[1m" in shown) == (True, False, False)
    assert status == 0
    assert "\x1b" not in cli("play --secret 1234", typed=["1234"]).out


@posix_only
@pytest.mark.parametrize(("keys", "status"), [(b"\x04", 0), (signal.SIGINT, 130)])
def test_leaving_is_clean(keys, status):
    shown, got = at_a_terminal("play", keys)
    assert got == status
    assert "Traceback" not in shown
