import random

import pytest

from keypeg import KeypegError
from keypeg._remote.addresses import Address
from keypeg._remote.messages import Broken, parse, write

HEX = "0f" * 32
MESSAGES = [
    ("keypeg-duel", "2", HEX),
    ("join", HEX, HEX),
    ("welcome", HEX),
    ("game", '{"pegs": 4}'),
    ("commit", HEX, HEX),
    ("lot", HEX),
    ("guess", "0,9999,1"),
    ("reply", "0", "32"),
    ("resign",),
    ("reveal", HEX, "0"),
    ("bye", "left"),
]


@pytest.mark.parametrize("words", MESSAGES, ids=lambda words: words[0])
def test_messages_round_trip(words):
    line = write(*words)
    assert parse(line) == parse(line[:-1] + b"\r\n") == (words[0], words[1:])


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"resign ",
        b"RESIGN",
        b"guess 01",
        b"guess 1,",
        b"guess " + b"1," * 32 + b"1",
        b"reply -1 0",
        b"reply \xb2 0",
        b"lot 0f",
        b"resign\nresign\n",
        b"keypeg-duel 2",
    ],
)
def test_near_misses_are_refused(line):
    with pytest.raises(Broken, match="not the duel protocol"):
        parse(line)


def test_any_bytes_give_printable_fields_or_a_printable_error():
    chance = random.Random(0)
    for _ in range(5000):
        line = bytearray(write(*chance.choice(MESSAGES)))
        place = chance.randrange(len(line))
        line[place : place + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
        try:
            text = "".join(parse(bytes(line)).fields)
        except Broken as error:
            text = str(error)
        assert text.isascii()
        assert text.isprintable()


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("4000", "127.0.0.1:4000"),
        (":4000", "127.0.0.1:4000"),
        ("0.0.0.0", "0.0.0.0:0"),
        ("my-pc.example:1", "my-pc.example:1"),
        ("[::1]:65535", "[::1]:65535"),
    ],
)
def test_addresses(text, address):
    assert str(Address.read(text)) == address


@pytest.mark.parametrize("text", ["::1", "a:b", "a:65536", "a b:1", "a:-1"])
def test_what_is_no_address(text):
    with pytest.raises(KeypegError, match="ADDRESS:PORT"):
        Address.read(text)
