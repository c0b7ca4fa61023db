"""A real host, in a process of its own, on loopback."""

import os
import shlex
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import pytest

from keypeg._remote.addresses import Address

POSIX = sys.platform != "win32"


@pytest.fixture
def start():
    """Starts `keypeg duel`. A process that hangs is killed, which fails its test."""
    with ExitStack() as stack:

        def process(*arguments):
            child = subprocess.Popen(
                [sys.executable, "-m", "keypeg", "duel", *map(str, arguments)],
                **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
                encoding="utf-8",
                env=os.environ | {"PYTHONUTF8": "1"},
            )
            watchdog = threading.Timer(60, child.kill)
            watchdog.start()
            stack.enter_context(child)
            stack.callback(child.kill)
            stack.callback(watchdog.cancel)
            return child

        yield process


@pytest.fixture
def join(cli):
    return lambda *arguments: cli("duel --timeout 30", *arguments)


def read_until(process, text):
    return next(line for line in process.stdout if text in line)


def invitation(host):
    return shlex.split(read_until(host, "--join"), posix=POSIX)[2:]


def type_in(process, *entries):
    process.stdin.write("".join(f"{entry}\n" for entry in entries))
    process.stdin.flush()


def ending(process):
    out, err = process.stdout.read(), process.stderr.read()
    return process.wait(), out, err


def test_the_joiner_adopts_the_hosts_game_and_both_see_one_result(start):
    host = start("--host", "--pegs", 2, "--symbols", "🔴,green,🔵", "--max-guesses", 3)
    joiner = start(*invitation(host))
    type_in(host, "green 🔴", "🔴 🔴", "typo", "🔵 🔵")
    type_in(joiner, "🔵 🔵", "🔴 green", "green green")
    hosted, joined = ending(host), ending(joiner)
    assert (hosted[0], hosted[2], joined[0], joined[2]) == (0, "", 0, "")
    assert "You win in 2 guesses!" in hosted[1]
    assert "Opponent wins in 2 guesses!" in joined[1]
    assert "Opponent's secret was green 🔴" in joined[1]
    assert "Your guess 1 of 3" in joined[1]
    assert ("You start." in hosted[1]) == ("Opponent starts." in joined[1])


def test_strangers_neither_end_nor_block_the_wait(start, join):
    host = start("--host", "--secret", "1234")
    arguments = invitation(host)
    address = Address.read(arguments[1])
    assert address.name == "127.0.0.1"
    with ExitStack() as strangers:
        noises = [b"GET / HTTP/1.1\r\n\r\n", b"x" * 100_000, b"bye version\n", b"join 0"]
        for noise in [*[b""] * 150, *noises]:
            stranger = strangers.enter_context(socket.create_connection(address, 30))
            assert stranger.recv(100).startswith(b"keypeg-duel 2 ")
            with suppress(ConnectionError):
                stranger.sendall(noise)
        socket.create_connection(address, 30).close()
        for _ in range(2):
            wrong = join(*arguments[:3], "AAAA-AAAA-AAAA")
            assert (wrong.status, "refused the join code" in wrong.err) == (2, True)
        type_in(host, "1111")
        assert join(*arguments, "--secret", "4321").status == 0
    status, out, err = ending(host)
    assert (status, err, out.count("a wrong join code")) == (0, "", 1)
    assert "Opponent gives up. You win!" in out


def test_a_word_game_is_joined_with_the_command_shown(start, join, tmp_path):
    (words := tmp_path / "words.txt").write_text("ёжик\nслон\n", "utf-8")
    host = start("--host", "--words", words, "--any-guess", "--secret", "слон")
    type_in(host, "нннн")
    status, out, _ = join(*invitation(host), "--secret", "ёжик")
    assert (status, ending(host)[0]) == (0, 0)
    assert "Opponent's secret was слон" in out


@pytest.mark.parametrize(
    ("options", "for_host", "for_joiner"),
    [
        ("--words other.txt", "word lists are not the same", "word lists are not the same"),
        ("--words own.txt --max-guesses 4", "is 3 here and 4 there", "is 4 here and 3 there"),
        ("", "does not have this game", "--words FILE"),
    ],
)
def test_a_mismatch_is_told_to_both(
    start, join, tmp_path, monkeypatch, options, for_host, for_joiner
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.txt").write_text("forge\nfloat\n")
    (tmp_path / "other.txt").write_text("forge\nflint\n")
    host = start("--host", "--words", "own.txt", "--max-guesses", 3)
    joined, (status, _, err) = join(*invitation(host)[:4], *options.split()), ending(host)
    assert (status, joined.status) == (2, 2)
    assert for_host in err
    assert for_joiner in joined.err


@pytest.mark.skipif(not POSIX, reason="needs POSIX signals")
def test_ctrl_c_tells_the_other_side(start):
    host = start("--host", "--secret", "1234")
    joiner = start(*invitation(host))
    read_until(joiner, "for help")
    joiner.send_signal(signal.SIGINT)
    assert ending(joiner)[::2] == (130, "keypeg: interrupted\n")
    assert ending(host)[::2] == (1, "keypeg: the other side left\n")


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli(f"duel --host {taken.getsockname()[1]}")
    assert (ran.status, "cannot listen on 127.0.0.1:" in ran.err) == (2, True)


def test_a_duel_with_marks_in_hard_mode(start):
    host = start("--host", "--game", "3x3", "--feedback", "positions", "--hard")
    joiner = start(*invitation(host))
    type_in(host, "123", "211", "333", "231")
    type_in(joiner, "231", "111", "133", "123")
    hosted, joined = ending(host), ending(joiner)
    assert (hosted[0], joined[0]) == (0, 0)
    assert "'333' must keep '2' in place 1" in hosted[1] + hosted[2]
    assert "You win in 2 guesses!" in hosted[1]
    assert "Every reply is checked" in joined[1]
