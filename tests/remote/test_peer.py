"""keypeg joins a scripted host, which shares no code with it: it follows docs/duel-protocol.md."""

import hashlib
import hmac
import json
import socket
import threading
import time
from contextlib import suppress

import pytest

from keypeg import Game

NONCE, SALT, LOT = "1" * 64, "2" * 64, "3" * 64
MASTERMIND = {
    "pegs": 4,
    "feedback": "bulls-cows",
    "symbols": list("123456"),
    "repeats": True,
    "guess_repeats": True,
    "leading_zero": True,
    "max_guesses": None,
}


class Host:
    """Honest, but for `faults`: by verb, what it sends instead, or a function that does so."""

    def __init__(self, secret="2,5,2,1", lie=None, **faults):
        self.secret, self.lie, self.faults, self.heard = secret, lie, faults, {}

    def send(self, verb, *fields):
        line = self.faults.get(verb.replace("keypeg-duel", "hello"), " ".join([verb, *fields]))
        line = line(self) if callable(line) else line
        self.socket.sendall(line if isinstance(line, bytes) else f"{line}\n".encode())

    def hear(self):
        if not (line := self.lines.readline().decode()):
            raise EOFError
        verb, *fields = line.split()
        self.heard[verb] = fields
        return verb, fields

    def seal(self, kind, role, *values):
        return hashlib.sha256(" ".join([kind, role, self.session, *values]).encode()).hexdigest()

    def proof(self, role):
        return hmac.new(b"ABCDEFGH", f"proof {role} {self.session}".encode(), "sha256").hexdigest()

    def serve(self, listener):
        self.socket = listener.accept()[0]
        with self.socket, self.socket.makefile("rb") as self.lines, suppress(OSError, EOFError):
            with suppress(LookupError, ValueError):  # It heard a `bye`.
                self.play()
            while True:
                self.hear()

    def play(self):
        self.send("keypeg-duel", "2", NONCE)
        self.hear()
        self.session = NONCE + self.heard["join"][0]
        self.send("welcome", self.proof("host"))
        self.send("game", json.dumps(MASTERMIND))
        self.hear()
        self.hear()
        self.send(
            "commit", self.seal("secret", "host", SALT, self.secret), self.seal("lot", "host", LOT)
        )
        self.hear()
        self.starts = (int(LOT, 16) + int(self.heard["lot"][0], 16)) % 2 == 0
        self.send("lot", LOT)
        mine, rounds, found = self.starts, 0, False
        while not (found and mine == self.starts):
            if mine:
                self.send("guess", "5,5,5,5")
            verb, fields = self.hear()
            if verb == "resign":
                break
            if not mine:
                rounds += 1
                reply = self.score(fields[0])
                reply = self.lie(rounds, reply) if self.lie else reply
                self.send("reply", *map(str, reply))
                found = reply == (4, 0)
            mine = not mine
        self.send("reveal", SALT, self.secret)

    def score(self, guess):
        return Game(symbols="0-9").score(self.secret, guess)


@pytest.fixture
def against(cli):
    def play(host, entries="1122 3632", options="--timeout 20"):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            thread = threading.Thread(target=host.serve, args=[listener], daemon=True)
            thread.start()
            address = f"127.0.0.1:{listener.getsockname()[1]}"
            ran = cli(
                f"duel --join {address} --code abcd-efgh --secret 1234 {options}",
                typed=entries.split(),
            )
            thread.join(20)
        assert not thread.is_alive()
        assert "\x1b" not in ran.out + ran.err
        assert ran.err.count("\n") == (ran.status != 0)
        return ran

    return play


def hang_up(host):
    host.socket.shutdown(socket.SHUT_WR)
    return b""


def drip(host):
    for _ in range(600):
        host.socket.sendall(b"k")
        time.sleep(0.05)


def endless(host):
    while True:
        host.socket.sendall(b"guess " * 1000)


def offering(**changes):
    return "game " + json.dumps(MASTERMIND | changes)


def test_an_honest_host(against):
    status, out, _ = against(host := Host())
    assert status == 0
    assert "Opponent's secret was 3 6 3 2\nYou win in 2 guesses!" in out
    assert ("Opponent starts." in out) == host.starts
    assert host.heard["join"][1] == host.proof("joiner")
    assert json.loads(" ".join(host.heard["game"])) == MASTERMIND
    assert host.heard["reply"] == ["0", "0"]
    assert host.heard["reveal"][1] == "0,1,2,3"
    assert host.heard["commit"] == [
        host.seal("secret", "joiner", *host.heard["reveal"]),
        host.seal("lot", "joiner", *host.heard["lot"]),
    ]
    assert "bye" not in host.heard


def test_giving_up_shows_the_secret(against):
    status, out, _ = against(Host(), "quit")
    assert status == 0
    assert "Opponent's secret was 3 6 3 2\nYou give up." in out


def mirror(host):
    return "commit " + " ".join(host.heard["commit"])


@pytest.mark.parametrize(
    ("faults", "entries", "cause"),
    [
        (
            {"lie": lambda row, reply: (0, 1) if row == 2 else reply},
            "4444 1122 quit",
            "replied 0,1 to your guess 2, 1122, where their secret, 3632, gives 1,0",
        ),
        ({"lie": lambda row, reply: (4, 0)}, "1122", "replied 4,0 to your guess 1"),
        ({"lie": lambda row, reply: (3, 1)}, "1122", "3,1 to 1122, which no secret does"),
        ({"reveal": f"reveal {SALT} 2,5,2,2"}, "3632", "not the one that they committed to"),
        ({"secret": "2,5,2,9"}, "quit", "not legal"),
        ({"reveal": hang_up}, "3632", "did not reveal"),
        ({"reveal": "bye left"}, "quit", "did not reveal"),
        ({"reveal": "resign"}, "3632", "did not reveal"),
        ({"lot": f"lot {SALT}"}, "", "share of the lot"),
        ({"commit": mirror, "lot": lambda host: f"lot {host.heard['lot'][0]}"}, "", "of the lot"),
    ],
)
def test_a_cheat_is_named(against, faults, entries, cause):
    status, _, err = against(Host(**faults), entries)
    assert status == 1
    assert err.startswith("keypeg: your opponent cheated: ")
    assert cause in err


@pytest.mark.parametrize(
    ("faults", "cause"),
    [({}, "(false replies: 1, 2, 3)"), ({"reveal": hang_up}, "no secret fits their replies")],
)
def test_replies_that_fit_no_secret_end_the_game_at_once(against, faults, cause):
    status, out, err = against(Host(lie=lambda *_: (0, 0), **faults), "1122 3344 5566 1111")
    assert (status, "Your guess 4" in out) == (1, False)
    assert out.endswith("You win by forfeit.\n")
    assert cause in err


def test_one_who_left_while_you_thought_is_no_cheat(against):
    def impatient(host):
        return f"lot {LOT}\n" + "guess 0,0,0,0\n" * host.starts + "bye timeout"

    status, out, err = against(Host(lot=impatient), "quit")
    assert (status, "Your guess 1: quit" in out) == (1, True)
    assert err.startswith("keypeg: the other side stopped waiting")


@pytest.mark.parametrize(
    ("faults", "status", "cause"),
    [
        ({"hello": f"keypeg-duel 1 {NONCE}"}, 1, "speaks version 1"),
        ({"hello": "keypeg-duel 3 of any shape"}, 1, "speaks version 3"),
        ({"hello": b"\x1b[2J\xff\x00\n"}, 1, r"\x1b[2J"),
        ({"hello": hang_up}, 1, "dropped"),
        ({"welcome": f"welcome {SALT}"}, 2, "does not know the join code"),
        ({"welcome": lambda host: f"welcome {host.heard['join'][1]}"}, 2, "does not know"),
        ({"game": "game {]}"}, 1, "not JSON"),
        ({"game": 'game {"a":' + "[" * 60_000 + "}"}, 1, "not JSON"),
        ({"game": "game {}"}, 1, "pegs"),
        ({"game": offering(pegs=10**9)}, 1, "pegs"),
        ({"game": offering(symbols=["\x1b[2J", "a"])}, 1, "cannot be a symbol"),
        ({"game": offering(symbols=[[], {}])}, 1, "cannot be a symbol"),
        ({"game": offering(max_guesses=0)}, 1, "max_guesses"),
        ({"game": offering(words="words.txt")}, 2, "--words FILE"),
        ({"game": offering(symbols=SALT)}, 2, "its game options"),
        ({"game": offering(**{"\x1b": 1})}, 2, "games differ"),
        ({"commit": "reply 0 0"}, 1, "reply where commit was due"),
        ({"guess": "guess 0,0,0,6"}, 1, "not legal"),
        ({"guess": "guess 0,0,0"}, 1, "not legal"),
        ({"guess": hang_up}, 1, "dropped"),
        ({"guess": "bye bored"}, 1, "left"),
        ({"reply": endless}, 1, "over 65,536 bytes"),
    ],
)
def test_a_broken_line_ends_the_duel(against, faults, status, cause):
    ran = against(Host(**faults))
    assert ran.status == status
    assert cause in ran.err


@pytest.mark.parametrize("fault", [b"", drip], ids=["silence", "a drip"])
def test_the_deadline_is_for_the_whole_message(against, fault):
    started = time.monotonic()
    status, _, err = against(Host(guess=fault), options="--timeout 0.5")
    assert (status, "no message for 0.5 s" in err) == (1, True)
    assert time.monotonic() - started < 15


def test_a_port_where_no_host_waits(cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        ran = cli(f"duel --join 127.0.0.1:{unused.getsockname()[1]} --code A --timeout 1")
    assert (ran.status, "cannot reach" in ran.err) == (1, True)
