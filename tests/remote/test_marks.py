"""Duels with marks, against scripted lines on a pair of sockets."""

import hashlib
import json
import socket
from contextlib import ExitStack

import pytest

from keypeg import Game, InvalidCode, KeypegError
from keypeg._remote import terms
from keypeg._remote.link import Link
from keypeg._remote.lobby import HOST, Session
from keypeg._remote.messages import Broken, Cheated
from keypeg._remote.peer import Peer

HARD, ZERO = Game(3, 3, feedback="positions", hard=True), "0" * 64


@pytest.fixture
def link():
    """One whose other side has said these lines."""
    with ExitStack() as stack:

        def after(*lines):
            here, there = map(stack.enter_context, socket.socketpair())
            there.sendall("".join(f"{line}\n" for line in lines).encode())
            return Link(here, 5)

        yield after


@pytest.fixture
def peer(link, monkeypatch):
    """A host that has the first guess, and the secret 123."""
    monkeypatch.setattr("secrets.token_hex", lambda size: ZERO)
    lot = hashlib.sha256(f"lot joiner session {ZERO}".encode()).hexdigest()

    def after(*lines, game=HARD, secret="123"):
        session = Session(link(f"commit {ZERO} {lot}", f"lot {ZERO}", *lines), HOST, "session")
        return Peer(session, game, secret, None)

    return after


def test_neither_side_may_break_hard_mode(peer):
    side = peer("marks G-Y", "guess 0,0,0", "marks GG-", "guess 1,1,1")
    side.guess("112")
    side.answer()
    with pytest.raises(InvalidCode, match="hard mode"):
        side.guess("333")
    side.guess("122")
    with pytest.raises(Broken, match="1,1,1, is not legal"):
        side.answer()
    assert side.match.clues(1) == [("111", "G--")]


@pytest.mark.parametrize("marks", ["GGY", "GG", "GG--"])
def test_marks_that_no_secret_gives_forfeit(peer, marks):
    with pytest.raises(Cheated, match=f"replied {marks} to 112"):
        peer(f"marks {marks}").guess("112")


def test_counts_are_no_marks(peer):
    with pytest.raises(Broken, match="sent reply where marks was due"):
        peer("reply 1 1").guess("112")


def test_a_board_too_large_to_list_can_be_played(peer):
    side = peer("marks " + "-" * 12, game=Game(12, 10, feedback="positions"), secret="1" * 12)
    side.guess("0" * 12)
    assert side.match.clues() == [("0" * 12, "-" * 12)]


def test_hard_mode_is_one_of_the_terms(link):
    offered = f"game {json.dumps(terms.describe(HARD, None))}"
    assert terms.accept(link(offered), None, None) == (HARD, None)
    with pytest.raises(Broken, match="'hard' is None here and True there"):
        terms.accept(link(offered), Game(3, 3, feedback="positions"), None)


def test_a_private_table_is_refused(link):
    game = Game.from_codes(["a", "b"], feedback=lambda secret, guess: 0)
    with pytest.raises(KeypegError, match="cannot be played with another machine"):
        terms.offer(link(), game, None)
