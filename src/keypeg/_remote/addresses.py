"""Where a host listens, as people write it."""

import re
from typing import NamedTuple, Self

from .._base.errors import KeypegError
from .._base.wording import quote

LOOPBACK = "127.0.0.1"

_FORM = re.compile(
    r"(?P<port_alone>[0-9]{1,5})"
    r"|(?:\[(?P<ipv6>[\w:.%]+)\]|(?P<name>[\w.-]*))(?::(?P<port>[0-9]{1,5}))?"
)


class Address(NamedTuple):
    name: str
    port: int

    @classmethod
    def read(cls, text: str) -> Self:
        """ADDRESS:PORT. With no address it is loopback, and with no port 0."""
        found = _FORM.fullmatch(text.strip())
        if found and (port := int(found["port_alone"] or found["port"] or 0)) < 1 << 16:
            return cls(found["ipv6"] or found["name"] or LOOPBACK, port)
        raise KeypegError(
            f"{quote(text)} is not ADDRESS:PORT, with a port up to 65535, "
            "as in 192.0.2.7:4000 or [::1]:4000"
        )

    def __str__(self) -> str:
        return f"[{self.name}]:{self.port}" if ":" in self.name else f"{self.name}:{self.port}"
