"""The lines of the protocol, and the ways in which the other side can fail it."""

import re
from typing import NamedTuple

from .._base.errors import KeypegError
from .._base.wording import quote

VERSION = 2
LONGEST_LINE = 1 << 16  # Bytes, with its line feed.

_HEX = "([0-9a-f]{64})"
_NUMBER = "(?:0|[1-9][0-9]{0,3})"
_CODE = f"({_NUMBER}(?:,{_NUMBER}){{0,31}})"
_FIELDS = {
    "keypeg-duel": f" ({VERSION}) {_HEX}",
    "join": f" {_HEX} {_HEX}",
    "welcome": f" {_HEX}",
    "game": r" (\{[ -~]*\})",
    "commit": f" {_HEX} {_HEX}",
    "lot": f" {_HEX}",
    "guess": f" {_CODE}",
    "reply": f" ({_NUMBER}) ({_NUMBER})",
    "marks": " ([-YG]{1,20})",
    "resign": "",
    "reveal": f" {_HEX} {_CODE}",
    "bye": " ([a-z]{1,20})",
}


class Broken(KeypegError):
    """The duel cannot go on. `reason` is its word in a `bye`."""

    def __init__(self, message: str, reason: str = "protocol") -> None:
        super().__init__(message)
        self.reason = reason


class Cheated(Broken):
    """The other side broke the rules, and forfeits."""

    def __init__(self, how: str) -> None:
        super().__init__(f"your opponent cheated: {how}", "cheat")


class Message(NamedTuple):
    verb: str
    fields: tuple[str, ...]


def parse(line: bytes) -> Message:
    """Any bytes are a message, whose fields are printable ASCII, or else `Broken`."""
    text = line.decode("latin-1").removesuffix("\n").removesuffix("\r")
    verb = text.partition(" ")[0]
    if verb in _FIELDS and (found := re.fullmatch(verb + _FIELDS[verb], text)):
        return Message(verb, found.groups())
    other = re.match(r"keypeg-duel ([0-9]{1,9})(?: |$)", text)
    if other and int(other[1]) != VERSION:
        raise Broken(
            f"the other side speaks version {other[1]} of the duel protocol, and this keypeg "
            f"speaks {VERSION}; upgrade the older one",
            "version",
        )
    raise Broken(f"the other side sent {quote(line[:200])[1:]}, which is not the duel protocol")


def write(verb: str, *fields: object) -> bytes:
    return " ".join([verb, *map(str, fields)]).encode("ascii") + b"\n"
