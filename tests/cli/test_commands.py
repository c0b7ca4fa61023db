import os
import shlex
import signal
import subprocess
import sys
import threading

import pytest
from internals import commands

import keypeg


def test_solve(cli):
    assert cli("solve --json").json == {
        "secrets": 1296,
        "first": "1122",
        "total": 5801,
        "average": 5801 / 1296,
        "worst": 5,
        "histogram": [1, 6, 62, 533, 694],
    }
    status, out, err = cli("solve")
    assert (status, err) == (0, "")
    bars = [line.split()[2] for line in out.splitlines()[-5:]]
    assert list(map(len, bars)) == [1, 1, 4, 31, 40]


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ("--game 5x8 --first 11223 --threads 2", 183775),
        ("--game bulls-and-cows --strategy entropy", 26424),
        ("--game bulls-and-cows --no-leading-zero", 23924),
        ("--no-repeats --guess-repeats", 1485),
        ("--pegs 3 --colors 4 --feedback total", 316),
        ("--symbols RGBYOP --candidates-only", 5828),
    ],
)
def test_game_options(cli, options, total):
    assert cli(f"solve --json {options}").json["total"] == total


def test_solve_one_secret(cli):
    moves = cli("solve --secret 3632 --json").json["moves"]
    assert moves[0] == {"guess": "1122", "feedback": [1, 0], "remaining": 256}
    assert [move["guess"] for move in moves] == ["1122", "1344", "3526", "1462", "3632"]
    assert cli("solve --secret 3632 --first 3632").out.split()[3:] == ["3632", "4,0", "1"]


def test_hint(cli):
    answer = cli("hint 1122=1,1 1344=0,1 --json").json
    assert len(answer.pop("candidates")) == 20
    assert answer == {
        "guess": "5223",
        "possible": True,
        "exact": True,
        "remaining": 46,
        "unlisted": [],
    }
    assert len(cli("hint 1122=1,1 1344=0,1 --json --list").json["candidates"]) == 46
    assert "cannot be the secret" in cli("hint 1122=0,3").out
    assert cli("hint 1122=4,0 --json").json["guess"] is None
    assert "Solved" in cli("hint 1122=4,0").out


def test_optimize_save_verify_and_follow(cli, tmp_path):
    path = tmp_path / "best.json.gz"
    answer = cli("optimize --game 3x5 --memory 1MiB --json --save", path).json
    proof = {key: answer.pop(key) for key in ("objective", "value", "bound", "proven")}
    assert proof == {"objective": "total", "value": 451, "bound": 451, "proven": True}
    assert answer["game"] == "Game(pegs=3, colors=5)"
    verified = cli("verify --json", path).json
    assert verified == cli("solve --json --strategy", path).json
    assert verified == {
        key: answer[key] for key in ("secrets", "first", "total", "average", "worst", "histogram")
    }
    assert cli("hint --json --strategy", path).json["guess"] == answer["first"]
    assert cli("solve --secret 555 --json --strategy", path).json["moves"][-1]["guess"] == "555"
    assert cli("hint --game 4x6 --strategy", path).status == 2
    assert "Proven: the least total after 1122=0,3 is 41." in cli("optimize 1122=0,3").out
    assert "Not proven" in cli("optimize --game 5x6 --time-limit 0").out
    path.write_bytes(path.read_bytes()[:-20])
    assert cli("verify", path).status == 1


def test_optimize_tells_its_cpu_time(cli):
    """The search must outlast a tick of Windows's clock, which is 16 ms."""
    assert cli("optimize --game 4x7 --json").json["cpu_seconds"] > 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_prints_and_saves_the_best_so_far(cli, tmp_path):
    timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    ran = cli("optimize --game 5x8 --json --save", tmp_path / "best.json")
    timer.join()
    assert (ran.status, ran.json["proven"]) == (130, False)
    assert keypeg.Tree.load(tmp_path / "best.json").total == ran.json["value"]


def test_word_lists(cli, tmp_path):
    (words := tmp_path / "words.txt").write_text("forge\nfloat\nfrog\n")
    (further := tmp_path / "further.txt").write_text("large\n")
    for options, guesses in [([], 2), (["--guess-words", further], 3), (["--any-guess"], 8**5)]:
        answer = cli("info --json --pegs 5 --words", words, *options).json
        assert (answer["secrets"], answer["guesses"]) == (2, guesses)


def test_score(cli):
    assert cli("score 1233 3231 --json").json == {"feedback": [2, 2]}
    assert cli("score 1234 1122").out == "1,1 (1 bull, 1 cow)\n"


def test_info(cli):
    answer = cli("info --game 12x12 --json").json
    assert (answer["version"], answer["secrets"]) == (keypeg.__version__, 12**12)
    assert answer["kernel"] in answer["kernels"]
    assert "too much" in cli("info --game 12x12").out


@pytest.mark.parametrize("command", commands.commands)
def test_help_shows_an_example(cli, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, _ = cli(f"{command} --help")
    examples = [line for line in out.splitlines() if line.startswith(f"    keypeg {command} ")]
    assert status == 0
    assert examples
    if "best.json.gz" in out:
        cli("solve --save best.json.gz")
    if "games.txt" in out:
        cli("show best.json.gz --format games -o games.txt")
    if "4x6.proof" in out:
        cli("optimize --certificate 4x6.proof")
    for example in examples:
        if "--host" not in example and "--join" not in example:  # These wait for another side.
            assert cli("", *shlex.split(example)[1:]).status == 0


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("hint 112=0,0", 2, "has 3 symbols"),
        ("hint 1127=0,0", 2, "'7'"),
        ("hint 1122=3,1", 2, "no secret"),
        ("hint 1122", 2, "no reply"),
        ("hint 1122=0,0 1122=1,0", 1, "no secret fits"),
        ("hint --clues missing.txt", 2, "missing.txt"),
        ("hint \x1b[2J=0,0", 2, r"\x1b"),
        ("solve --game 12x12", 2, "memory"),
        ("solve --game chess", 2, "mastermind"),
        ("solve --strategy best", 2, "knuth"),
        ("solve --pegs four", 2, "--pegs"),
        ("solve --secret 7777", 2, "'7'"),
        ("solve --any-guess", 2, "--words"),
        ("solve --words . --colors 3", 2, "--colors"),
        ("solve --words .", 2, "cannot read"),
        ("solve --fast", 2, "--fast"),
        ("score 1234", 2, "GUESS"),
        ("optimize --max-guesses 4", 1, "within 4 guesses"),
        ("optimize --game 5x8 --max-guesses 6 --time-limit 0", 3, "more time"),
        ("optimize --objective wins", 2, "--max-guesses"),
        ("optimize --memory lots", 2, "500MB"),
        ("optimize --memory 9000TB", 2, "9 PB"),
        ("optimize --game 5x8 --save missing/best.json", 2, "cannot write"),
        ("optimize --game 5x8 --save .", 2, "folder"),
        ("review", 2, "nothing to review"),
        ("review --secret 1111 1122=0,0", 2, "does not fit clue 1"),
        ("review 1122=0,0 1122=4,0", 1, "no secret fits"),
        ("verify missing.json", 2, "cannot read"),
    ],
)
def test_errors_are_one_line_and_a_status(cli, line, status, cause):
    ran = cli(line)
    assert (ran.status, ran.out, ran.err.count("\n")) == (status, "", 1)
    assert cause in ran.err
    assert "\x1b" not in ran.err
    assert cause in cli(f"{line} --json").json["error"]


def test_a_contradiction_lists_its_repairs(cli):
    assert cli("hint 1123=0,0 1122=4,0 --json").json["repairs"][0] == {
        "row": 1,
        "feedback": [3, 0],
        "remaining": 1,
    }


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "keypeg", "hint", "--game", "5x8", "--list"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(4) == b"Play"
        process.stdout.close()
        assert process.stderr.read() == b""
