"""The SQLite file of a checkpoint: opening it, its versions, and its digests."""

import hashlib
import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hmac import compare_digest  # Unlike ==, it does not show a fuzzer the digest to forge.
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.errors import KeypegError, TooLarge
from .._base.wording import quote, size_text
from .._native.search import NODE
from .._runtime.files import checked_path
from .._tree.outputs import CHECKPOINT_ID

APPLICATION, VERSION = int.from_bytes(CHECKPOINT_ID), 5

_TABLES = {
    "notes": "key TEXT PRIMARY KEY, value NOT NULL, digest BLOB NOT NULL",
    "positions": "goal TEXT, path TEXT, low INTEGER NOT NULL, tree BLOB, guesses BLOB, lows BLOB, "
    "splits TEXT NOT NULL, seconds REAL NOT NULL, digest BLOB NOT NULL, PRIMARY KEY (goal, path)",
    "subtrees": "secrets TEXT PRIMARY KEY, node_bytes INTEGER NOT NULL, nodes BLOB NOT NULL, "
    "put_off TEXT NOT NULL, digest BLOB NOT NULL",
}
_TYPES: dict[str, tuple[Any, ...]] = {
    "notes": (str, str | bytes, bytes),
    "positions": (str, str, int, bytes | None, bytes | None, bytes | None, str, float, bytes),
    "subtrees": (str, int, bytes, str, bytes),
}
_FIRST_NODE = np.dtype([("guess", "u4"), ("depth", "u4"), ("reply", "u2"), ("wins", "?")])
_TROUBLES = {
    "BUSY": "another search is using it; wait for that, or name another file",
    "NOTADB": "it is not a keypeg checkpoint; name another file",
    "CORRUPT": "it is damaged; go on from a copy, or name another file",
    "FULL": "the disk is full; make room, and run the same search to go on",
    "IOERR": "the disk is full or failing; mend that, and run the same search to go on",
    "CANTOPEN": "it cannot be opened for writing; choose another path",
    "READONLY": "it cannot be written; make it writable, or copy it",
    "NOMEM": "memory ran out, or it is damaged; free some and try again, or go on from a copy",
    # SQLite refuses to write such a value, so it is one that was read.
    "TOOBIG": "it is damaged, or holds more than this build of SQLite reads; go on from a copy",
}
_DAMAGE = ("ERROR", "CONSTRAINT", "MISMATCH")  # What sound statements get from altered tables.


class _NoMemory(KeypegError, MemoryError):
    """SQLite tries to allocate whatever size a damaged cell claims, so the cause may be either."""


class Database:
    """The file is locked while it is open, and changes only in whole transactions."""

    def __init__(self, path: str | PathLike[str], asked: dict[str, Any], logged: bool) -> None:
        """It must be new, or of the question that is `asked`. With none, it is only read."""
        self._name = quote(str(checked_path(path)))
        self.question = asked
        if os.path.exists(path) and not os.path.isfile(path):
            raise self.refusal("it is a folder or a device, not a file")
        if os.path.isfile(path) and os.path.getsize(path) == 1:  # SQLite would take it as empty.
            raise self.refusal(_TROUBLES["NOTADB"])
        with self.guard():
            self._db = sqlite3.connect(os.path.abspath(path), timeout=0, isolation_level=None)
        try:
            with self.guard():
                self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            with self.transaction():
                self._open(json.loads(json.dumps(asked)), logged)
        except BaseException:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def rows(self, table: str, where: str = "1", *values: object) -> list[Any]:
        """SQLite does not notice a changed type or number, and one could make a wrong proof."""
        rows = self._db.execute(f"SELECT * FROM {table} WHERE {where}", values).fetchall()
        for row in rows:
            typed = len(row) == len(_TYPES[table]) and all(map(isinstance, row, _TYPES[table]))
            if not typed or not compare_digest(_digest(row[:-1]), row[-1]):
                raise self.damage()
        return [row[:-1] for row in rows]

    def delete(self, table: str, where: str, *values: object) -> None:
        self._db.execute(f"DELETE FROM {table} WHERE {where}", values)

    def put(self, table: str, *row: object) -> None:
        marks = ", ".join("?" * (len(row) + 1))
        try:
            self._db.execute(f"REPLACE INTO {table} VALUES ({marks})", (*row, _digest(row)))
        except (sqlite3.DataError, OverflowError):  # From 2 GiB on, Python refuses it first.
            most = size_text(self._db.getlimit(sqlite3.SQLITE_LIMIT_LENGTH))
            cause = f"this search is too big for SQLite, which keeps at most {most} in a row"
            raise self.refusal(f"{cause}; search without a checkpoint", TooLarge) from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.guard(), self._db:
            self._db.execute("BEGIN EXCLUSIVE")
            yield

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeError, json.JSONDecodeError, zlib.error) as error:
            kind = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]
            cause = _TROUBLES.get("CORRUPT" if kind in _DAMAGE else kind)
            raise self.refusal(cause or f"SQLite says {quote(str(error))}") from None
        except MemoryError:
            raise self.refusal(_TROUBLES["NOMEM"], _NoMemory) from None

    def refusal(self, cause: str, kind: type[KeypegError] = KeypegError) -> KeypegError:
        return kind(f"cannot use the checkpoint {self._name}: {cause}")

    def damage(self) -> KeypegError:
        return self.refusal(_TROUBLES["CORRUPT"])

    def _open(self, asked: dict[str, Any], logged: bool) -> None:
        application, version, tables = (
            self._db.execute(query).fetchone()[0]
            for query in (
                "PRAGMA application_id",
                "PRAGMA user_version",
                "SELECT count(*) FROM sqlite_master",
            )
        )
        if not (application or version or tables):
            self._db.execute(f"PRAGMA application_id = {APPLICATION}")
            self._create(*_TABLES)
            self.put("notes", "question", json.dumps(asked))
            if logged:
                self.put("notes", "logged", "true")
            return
        if application != APPLICATION:
            raise self.refusal(_TROUBLES["NOTADB"])
        if not 1 <= version <= VERSION:
            raise self.refusal(
                f"it has version {version}, and this keypeg reads 1 to {VERSION}; upgrade keypeg"
            )
        notes = dict(self.rows("notes", "key IN ('question', 'logged')"))
        self.question = json.loads(notes.get("question", "{}"))
        if not asked:
            return
        self._require_same(asked)
        if logged and "logged" not in notes:
            raise self.refusal(
                "its search was begun with no certificate, and kept no reasons; name another file"
            )
        if version < VERSION:
            self._migrate(version)
        self.rows("subtrees", "0")  # No digest covers the version, but only the newest has these.

    def _require_same(self, asked: dict[str, Any]) -> None:
        before = self.question
        if "letters" not in before.get("game", {}):  # keypeg 0.1.0 left them out.
            asked.get("game", {}).pop("letters", None)
        if (kind := _kind(before)) != _kind(asked):
            raise self.refusal(f"its search {kind}; repeat that one, or name another file")
        for key, value in asked.items():
            if before.get(key) != value:
                raise self.refusal(
                    f"it is for a search with another {key}; repeat that one, or name another file"
                )

    def _create(self, *tables: str) -> None:
        for table in tables:
            self._db.execute(f"CREATE TABLE {table} ({_TABLES[table]})")
        self._db.execute(f"PRAGMA user_version = {VERSION}")

    def _migrate(self, version: int) -> None:
        """Version 1 had narrower nodes, and version 3 kept the subtrees of a build as positions."""
        asked, notes = self.question, dict(self.rows("notes"))
        further = asked.keys() & {"ranking", "strategy"} or asked.get("list of costs")
        tabled = asked["game"]["feedback"] in ("positions", "table")
        if (version == 1) == bool(further or tabled or "logged" in notes):
            raise self.damage()  # Its trees would be misread.
        self._create("subtrees")
        for _, path, width, nodes, _, _, put_off, _ in self.rows("positions", "goal = 'build'"):
            self.put("subtrees", path, width, nodes, put_off)
        self.delete("positions", "goal = 'build'")
        if version == 1:
            for goal, path, lower, tree, *others in self.rows("positions"):
                self.put("positions", goal, path, lower, _widened(tree), *others)
            if "tree" in notes:
                self.put("notes", "tree", _widened(notes["tree"]))


def _kind(asked: dict[str, Any]) -> str:
    if "certificate" in asked:
        return "checks a certificate"
    if "strategy" in asked:
        return "builds the tree of one strategy"
    return "ranks guesses" if "ranking" in asked else "seeks only the best strategy"


def _digest(row: Sequence[object]) -> bytes:
    digest = hashlib.sha256()
    for value in row:
        if not isinstance(value, float):  # Only the CPU time is, and nothing rests on it.
            data = value if isinstance(value, bytes) else str(value).encode()
            digest.update(b"%d:%s" % (len(data), data))
    return digest.digest()[:16]


def _widened(tree: bytes | None) -> bytes | None:
    return pack(unpack(tree, _FIRST_NODE), NODE)


def pack(array: NDArray[Any] | None, kind: np.dtype[Any]) -> bytes | None:
    if array is None:
        return None
    return zlib.compress(array.astype(kind.newbyteorder("<")).tobytes(), 1)


def unpack(blob: bytes | None, kind: np.dtype[Any]) -> NDArray[Any] | None:
    if blob is None:
        return None
    return np.frombuffer(zlib.decompress(blob), kind.newbyteorder("<")).astype(kind)
