"""How two sides meet. Each proves that it has the join code, and neither sends it."""

import hmac
import ipaddress
import re
import secrets
import selectors
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import NamedTuple, Self

from .._base.errors import KeypegError
from .addresses import Address
from .link import MACHINE_SECONDS, TICK, Link
from .messages import VERSION, Broken

HOST, JOINER = "host", "joiner"

_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # None looks like another; twelve are 59 bits.
_MOST_CALLERS = 128  # Few enough for any system's limit on open files.


class Session(NamedTuple):
    link: Link
    role: str
    name: str  # Both sides' nonces, so nothing made for one session serves in another.


def _proof(code: str, role: str, session: str) -> str:
    key = re.sub(r"[\s-]", "", code).upper().encode("ascii", "replace")
    return hmac.new(key, f"proof {role} {session}".encode(), "sha256").hexdigest()


def _cause(error: OSError | UnicodeError) -> str:
    if isinstance(error, UnicodeError):
        return "that is no host name"
    return str(error.strerror or error)


class Lobby:
    """Listens until the one with the join code comes. Callers are heard all at once."""

    def __init__(self, address: Address) -> None:
        family = socket.AF_INET6 if ":" in address.name else socket.AF_INET
        try:
            place = socket.getaddrinfo(*address, family, socket.SOCK_STREAM)[0][4]
            self._listener = socket.create_server(place, family=family, backlog=socket.SOMAXCONN)
        except (OSError, UnicodeError) as error:
            raise KeypegError(
                f"cannot listen on {address}: {_cause(error)}; choose another address or port"
            ) from None
        self._listener.setblocking(False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._callers: dict[object, tuple[socket.socket, Link, str]] = {}  # The oldest first.

        bound, port = self._listener.getsockname()[:2]
        ip = ipaddress.ip_address(bound)
        self.address = Address(socket.gethostname() if ip.is_unspecified else address.name, port)
        self.local = ip.is_loopback
        self.code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for caller in list(self._callers):
            self._release(caller).close()
        self._selector.close()
        self._listener.close()

    def admit(self, patience: float, turned_away: Callable[[str], None]) -> Session:
        """Wait for the joiner. `turned_away` gets the reason for each caller that is not."""
        while True:
            for key, _ in self._selector.select(TICK):
                if key.fileobj is self._listener:
                    self._greet(patience)
                elif key.fileobj in self._callers:
                    try:
                        if session := self._hear(key.fileobj):
                            return session
                    except Broken as error:
                        self._release(key.fileobj).close(error.reason)
                        turned_away(error.reason)

    def _greet(self, patience: float) -> None:
        """The joiner answers at once, so the caller to make room is the one silent the longest."""
        if len(self._callers) >= _MOST_CALLERS:
            self._release(next(iter(self._callers))).close()
        with suppress(OSError):  # It has hung up already.
            connection, _ = self._listener.accept()
            link, nonce = Link(connection, patience), secrets.token_hex(32)
            self._selector.register(connection, selectors.EVENT_READ)
            self._callers[connection] = connection, link, nonce
            link.send("keypeg-duel", VERSION, nonce)

    def _hear(self, caller: object) -> Session | None:
        _, link, own = self._callers[caller]
        if (message := link.poll("join")) is None:
            return None
        nonce, proof = message.fields
        if not hmac.compare_digest(proof, _proof(self.code, JOINER, own + nonce)):
            raise Broken("a caller has a wrong join code", "code")
        link.send("welcome", _proof(self.code, HOST, own + nonce))
        return Session(self._release(caller), HOST, own + nonce)

    def _release(self, caller: object) -> Link:
        connection, link, _ = self._callers.pop(caller)
        self._selector.unregister(connection)
        return link


def join(address: Address, code: str, patience: float) -> Session:
    try:
        link = Link(socket.create_connection(address, min(patience, MACHINE_SECONDS)), patience)
    except (OSError, UnicodeError) as error:
        raise Broken(
            f"cannot reach {address}: {_cause(error)}; check the address, and that the host waits"
        ) from None
    with ExitStack() as on_failure:
        on_failure.enter_context(link)
        own = secrets.token_hex(32)
        name = link.receive("keypeg-duel").fields[1] + own
        link.send("join", own, _proof(code, JOINER, name))
        if not hmac.compare_digest(link.receive("welcome").fields[0], _proof(code, HOST, name)):
            raise Broken(f"{address} does not know the join code, so it is not your host", "code")
        on_failure.pop_all()
    return Session(link, JOINER, name)
