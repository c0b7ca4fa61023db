"""The one guard of every file that is written for a user: none replaces another by accident."""

import os
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, TypeAlias

from .._base.errors import KeypegError
from .._base.wording import option, quote
from .._runtime.files import checked_path, require_writable
from .files import CERTIFICATE, is_strategy
from .game_lines import looks_like_games

Kind: TypeAlias = Literal["strategy", "certificate", "checkpoint", "drawing", "list of games"]
FileName: TypeAlias = str | PathLike[str]
# The other files of a call, or their descriptors, each with what it is: "the word list".
Others: TypeAlias = Mapping[FileName | int, str]

CHECKPOINT_ID = b"kpeg"  # Its SQLite application_id, which is bytes 68 to 71 of the file.
_DRAWN = ("drawing", "list of games")
_SQLITE = b"SQLite format 3\0"


@dataclass(frozen=True)
class Output:
    """A file to write. It may replace an earlier output of its `kind`; with `force`, anything but
    one of the `others` or a checkpoint in use."""

    path: FileName
    kind: Kind
    force: bool = False
    others: Others = field(default_factory=dict)

    @property
    def name(self) -> str:
        return quote(os.fspath(self.path))

    def require_free(self) -> None:
        """Call it before the work, and again before writing: a search may take days."""
        require_writable(self.path)
        require_apart(self.path, self.kind, self.others)
        if not os.path.exists(self.path) or not os.path.getsize(self.path):
            return
        held = self._held()
        if held == "checkpoint" and _in_use(self.path):
            raise KeypegError(
                f"{self.name} is a checkpoint that a search is using; name another file"
            )
        if self.force or held == self.kind or (held is None and self.kind in _DRAWN):
            return
        raise KeypegError(
            f"{self.name} is there already, and is {f'a {held}' if held else f'no {self.kind}'}; "
            f"name another file for the {self.kind}, or replace it with {option('force', True)}"
        )

    def _held(self) -> Kind | None:
        try:
            with open(self.path, "rb") as file:
                start = file.peek(72)
                if start.startswith(CERTIFICATE):
                    return "certificate"
                if start.startswith(_SQLITE) and start[68:72] == CHECKPOINT_ID:
                    return "checkpoint"
                if looks_like_games(start.decode(errors="replace")):
                    return "list of games"
                return "strategy" if is_strategy(file) else None
        except (OSError, KeypegError, MemoryError):
            return None


def require_apart(path: FileName, kind: Kind, others: Others) -> None:
    for other, what in others.items():
        if _same_file(checked_path(path), other):
            raise KeypegError(
                f"the {kind} would replace {what}, {quote(os.fspath(path))}; name another file"
            )


def _same_file(path: FileName, other: FileName | int) -> bool:
    """By any name or link; or, where one is yet to be made, by its place."""
    with suppress(OSError):
        return os.path.samefile(path, other)
    if isinstance(other, int):
        return False
    return os.path.realpath(path) == os.path.realpath(checked_path(other))


def _in_use(checkpoint: FileName) -> bool:
    import sqlite3  # Here, as it is slow to import.

    try:
        with closing(sqlite3.connect(os.path.abspath(checkpoint), timeout=0)) as database:
            database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
