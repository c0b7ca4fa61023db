"""Messages over one connection, each bounded in length and in time."""

import socket
from contextlib import suppress
from time import monotonic
from typing import Self

from .messages import LONGEST_LINE, Broken, Message, parse, write

TICK = 0.25  # The longest that a call blocks: Windows holds Ctrl-C back until it returns.
MACHINE_SECONDS = 30.0  # The longest wait for what needs no person.

_DROPPED = "the line to the other side dropped"
_FAREWELLS = {
    "code": "the host refused the join code; check --code",
    "version": "the other side speaks another version of the duel protocol; upgrade the older one",
    "game": "the other side does not have this game; it must join with the same game options",
    "timeout": "the other side stopped waiting for you; it can allow more with --timeout",
    "protocol": "the other side could not read a message from here",
    "cheat": "the other side claims that this one cheated, and left",
}


class Link:
    """As a context, it tells the other side why it is left early, and closes."""

    def __init__(self, connection: socket.socket, patience: float) -> None:
        self._socket, self._patience, self._unread = connection, patience, bytearray()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        reason = error.reason if isinstance(error, Broken) else "left"
        self.close(reason if error else None)

    def close(self, reason: str | None = None) -> None:
        with self._socket, suppress(OSError):
            if reason:
                self._socket.settimeout(0)
                self._socket.send(write("bye", reason))
                self._socket.recv(LONGEST_LINE)  # Closing on unread bytes may discard the `bye`.

    def send(self, verb: str, *fields: object) -> None:
        """It cannot fail: the next `receive` finds the line dropped, or a `bye` that says why."""
        with suppress(OSError):
            self._socket.settimeout(min(self._patience, MACHINE_SECONDS))
            self._socket.sendall(write(verb, *fields))

    def receive(self, *verbs: str, from_person: bool = False) -> Message:
        """The deadline is for the whole message, so a drip of bytes does not put it off."""
        seconds = self._patience if from_person else min(self._patience, MACHINE_SECONDS)
        deadline = monotonic() + seconds
        while (message := self.poll(*verbs)) is None:
            if monotonic() > deadline:
                advice = "; --timeout allows more" if seconds == self._patience else ""
                raise Broken(f"the other side sent no message for {seconds:g} s{advice}", "timeout")
        return message

    def poll(self, *verbs: str) -> Message | None:
        """The next message, which must be one of these; None if it is not whole within a tick."""
        if b"\n" not in self._unread:
            self._unread += self._read(LONGEST_LINE - len(self._unread))
        if b"\n" not in self._unread:
            if len(self._unread) >= LONGEST_LINE:
                raise Broken(f"the other side sent a message of over {LONGEST_LINE:,} bytes")
            return None
        line, _, self._unread = self._unread.partition(b"\n")
        message = parse(bytes(line))
        if message.verb == "bye":
            (reason,) = message.fields
            raise Broken(_FAREWELLS.get(reason, "the other side left"), reason)
        if message.verb not in verbs:
            raise Broken(f"the other side sent {message.verb} where {verbs[0]} was due")
        return message

    def _read(self, most: int) -> bytes:
        try:
            self._socket.settimeout(TICK)
            if data := self._socket.recv(most):
                return data
        except OSError as error:
            if isinstance(error, TimeoutError) and error.errno is None:  # Else TCP gave up.
                return b""
        raise Broken(_DROPPED, "left")
