"""keypeg plays a scripted peer that sends, and expects, the very lines of the protocol."""

import hashlib
import hmac
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest

NONCE, SALT, SHARE = "1" * 64, "2" * 64, "3" * 64
PATIENCE = 30


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def board(pegs, rule, symbols, repeats="true", guess_repeats="true", zero="true", tries="null"):
    return (
        f'{{"pegs": {pegs}, "feedback": "{rule}", "symbols": {symbols}, "repeats": {repeats}, '
        f'"guess_repeats": {guess_repeats}, "leading_zero": {zero}, "max_guesses": {tries}}}'
    )


def words(pegs, rule, secrets, further="", tries="null", same=""):
    letters = f'"same_letters": "{digest(same.replace(" ", chr(10)))}", ' if same else ""
    secrets, guesses = (digest(text.replace(" ", "\n")) for text in (secrets, further))
    return (
        f'{{"pegs": {pegs}, "feedback": "{rule}", "words": "{secrets}", '
        f'"guesses": "{"any" if further == "any" else guesses}", {letters}"max_guesses": {tries}}}'
    )


class Duel(NamedTuple):
    """Both sides hide the same secret, miss it with the same guess, and then find it."""

    options: str
    terms: str
    typed: tuple[str, str]  # The guess and the secret.
    sent: tuple[str, str]  # The same on the line.
    reply: str


SIX, TEN = '["1", "2", "3", "4", "5", "6"]', '["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]'
COMMON = ("1462", "3632"), ("0,3,5,1", "2,5,2,1")
LISTS = {"en": "Tot\ncat\nact\n", "more": "oat\ncat\n", "ru": "ёрш\nвсё\n", "hi": "माला\nकिला\n"}
# fmt: off
BOARDS = [
    Duel("--game mastermind", board(4, "bulls-cows", SIX), *COMMON, "1 1"),
    Duel("--feedback bulls", board(4, "bulls", SIX), *COMMON, "1 0"),
    Duel("--feedback total --max-guesses 2", board(4, "total", SIX, tries=2), *COMMON, "0 2"),
    Duel("--no-repeats --guess-repeats", board(4, "bulls-cows", SIX, repeats="false"),
         ("1122", "1234"), ("0,0,1,1", "0,1,2,3"), "1 1"),
    Duel("--game bulls-and-cows --no-leading-zero", board(4, "bulls-cows", TEN, *["false"] * 3),
         ("2310", "3219"), ("2,3,1,0", "3,2,1,9"), "1 2"),
    Duel("--pegs 2 --symbols red,é,🔵",
         board(2, "bulls-cows", r'["red", "\u00e9", "\ud83d\udd35"]'),
         ("red é", "🔵 red"), ("0,1", "2,0"), "0 1"),
]
NOT_SENT = [
    Duel("--game 2x2000",
         board(2, "bulls-cows", '"{}"'.format(digest("\n".join(map(str, range(1, 2001)))))),
         ("1 2000", "2000 7"), ("0,1999", "1999,6"), "0 1"),
    Duel("--words en", words(3, "bulls-cows", "act cat tot"),
         ("act", "cat"), ("0,1,3", "1,0,3"), "1 2"),
    Duel("--words en --guess-words more", words(3, "bulls-cows", "act cat tot", "oat"),
         ("oat", "cat"), ("2,0,3", "1,0,3"), "2 0"),
    Duel("--words en --any-guess --feedback total", words(3, "total", "act cat tot", "any"),
         ("tta", "cat"), ("3,3,0", "1,0,3"), "0 2"),
    Duel("--words en --game fallout --without tot", words(3, "bulls", "act cat", tries=4),
         ("act", "cat"), ("0,1,2", "1,0,2"), "1 0"),
    Duel("--words ru", words(3, "bulls-cows", "все ерш"),
         ("ёрш", "всё"), ("1,2,4", "0,3,1"), "0 1"),
    Duel("--words ru --keep-yo", words(3, "bulls-cows", "всё ёрш"),
         ("ёрш", "всё"), ("4,1,3", "0,2,4"), "0 1"),
    Duel("--words hi", words(2, "bulls-cows", "किला माला"),
         ("माला", "किला"), ("1,2", "0,2"), "1 0"),
]
HEBREW = Duel("--words he", words(4, "bulls-cows", "מכתב שלום", same="מם"), ("שלום", "מכתב"),
              ("5,3,1,4", "4,2,6,0"), "0 1")
# fmt: on
LISTS["he"] = "מכתב\nשלום\n"


def play(connection, role, key, duel):
    """The scripted side, from the first line to the last."""
    other = "joiner" if role == "host" else "host"

    def send(line):
        connection.sendall(f"{line}\n".encode())

    def hear(line):
        """A * stands for 64 hex digits, which are returned."""
        heard = lines.readline().decode()
        found = re.fullmatch(re.escape(line).replace(r"\*", "([0-9a-f]{64})") + "\n", heard)
        assert found, f"expected {line!r}, heard {heard!r}"
        return found.groups()

    def proof(side):
        return hmac.new(key.encode(), f"proof {side} {session}".encode(), "sha256").hexdigest()

    def seals(side, salt, share):
        hidden = f"secret {side} {session} {salt} {duel.sent[1]}"
        return digest(hidden), digest(f"lot {side} {session} {share}")

    with connection, connection.makefile("rb") as lines:
        connection.settimeout(PATIENCE)
        if role == "host":
            send(f"keypeg-duel 2 {NONCE}")
            nonce, proved = hear("join * *")
            session = NONCE + nonce
            assert proved == proof(other)
            send(f"welcome {proof(role)}")
            send(f"game {duel.terms}")
            hear(f"game {duel.terms}")
        else:
            session = hear("keypeg-duel 2 *")[0] + NONCE
            send(f"join {NONCE} {proof(role)}")
            hear(f"welcome {proof(other)}")
            hear(f"game {duel.terms}")
            send(f"game {duel.terms}")
        send("commit {} {}".format(*seals(role, SALT, SHARE)))
        sealed = hear("commit * *")
        send(f"lot {SHARE}")
        (share,) = hear("lot *")
        starter = "joiner" if (int(SHARE, 16) + int(share, 16)) % 2 else "host"
        first, second = (send, hear) if starter == role else (hear, send)
        win = f"{duel.sent[1].count(',') + 1} 0"
        for code, reply in zip(duel.sent, (duel.reply, win), strict=True):
            for ask, answer in ((first, second), (second, first)):
                ask(f"guess {code}")
                answer(f"reply {reply}")
        send(f"reveal {SALT} {duel.sent[1]}")
        (salt,) = hear(f"reveal * {duel.sent[1]}")
        assert sealed == seals(other, salt, share)


@pytest.fixture(autouse=True)
def _word_lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in LISTS.items():
        (tmp_path / name).write_text(text, "utf-8")


@pytest.mark.parametrize(
    "duel",
    [*BOARDS, *NOT_SENT, HEBREW, *(duel._replace(options="") for duel in BOARDS)],
    ids=lambda duel: duel.options or "adopted",
)
def test_it_joins_the_script(cli, duel):
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(PATIENCE)
        host = pool.submit(lambda: play(listener.accept()[0], "host", "7KQ2M9XD4TWB", duel))
        where = f"--join 127.0.0.1:{listener.getsockname()[1]} --code 7KQ2-M9XD-4TWB"
        ran = cli(f"duel {where} {duel.options} --secret", duel.typed[1], typed=duel.typed)
        host.result()
    assert (ran.status, ran.err) == (0, "")


@pytest.mark.parametrize(
    "duel", [BOARDS[2], BOARDS[4], NOT_SENT[2], HEBREW], ids=lambda duel: duel.options
)
def test_the_script_joins_it(duel):
    options = ["--host", "127.0.0.1:0", "--secret", duel.typed[1], *duel.options.split()]
    command = [sys.executable, "-m", "keypeg", "duel", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        try:
            host.stdin.write("".join(f"{entry}\n" for entry in duel.typed).encode())
            host.stdin.flush()
            invitation = next(line for line in host.stdout if b"--join" in line).decode()
            port, code = re.search(r":(\d+) --code (\S+)", invitation).groups()
            connection = socket.create_connection(("127.0.0.1", int(port)), PATIENCE)
            play(connection, "joiner", code.replace("-", ""), duel)
            host.communicate(timeout=PATIENCE)
        finally:
            host.kill()
    assert host.returncode == 0
