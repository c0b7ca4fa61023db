"""Checkpoints: what a search has learned, in an SQLite file. See docs/files.md."""

import hashlib
import json
import os
import sqlite3
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from hmac import compare_digest  # Unlike ==, it does not show a fuzzer the digest to forge.
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.errors import KeypegError, KeypegWarning, TooLarge
from .._base.wording import quote, size_text
from .._game.clues import Clue
from .._game.fields import game_fields
from .._game.game import Game, read_game, view_of
from .._game.word_games import same_list
from .._native.greedy import NODE
from .._runtime.files import checked_path
from .._tree.nodes import UNLIMITED, Nodes
from .._tree.outputs import CHECKPOINT_ID
from .plan import Facts, Plan
from .store import Store
from .tasks import Goal, Problem, Route
from .transcript import Transcript

APPLICATION = int.from_bytes(CHECKPOINT_ID)

# By the file's version. The second is for the tabled rules, the third for other calls, and the
# fourth for costs or a certificate.
_NODES = {
    version: np.dtype([("guess", "<u4"), ("depth", "<u4"), ("reply", reply), ("wins", "?")])
    for version, reply in ((1, "<u2"), (2, "<u4"), (3, "<u4"), (4, "<u4"))
}
_BRANCHES: tuple[np.dtype[Any], ...] = np.dtype("<u4"), np.dtype("<i8")
_TABLES = (
    "CREATE TABLE notes (key TEXT PRIMARY KEY, value NOT NULL, digest BLOB NOT NULL)",
    "CREATE TABLE positions (goal TEXT, path TEXT, low INTEGER NOT NULL, tree BLOB, guesses BLOB, "
    "lows BLOB, splits TEXT NOT NULL, seconds REAL NOT NULL, digest BLOB NOT NULL, "
    "PRIMARY KEY (goal, path))",
)
_LOG, _LOG_PIECE = "log ", 1 << 24  # A note with a piece of the log is named for its first byte.
_NOTE = str, str | bytes, bytes
_POSITION = str, str, int, bytes | None, bytes | None, bytes | None, str, float, bytes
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


def question(
    problem: Problem, objective: str, guesses: int, clues: Sequence[Clue], beat: int | None
) -> dict[str, Any]:
    """All that a search's facts depend on. A key that an older file lacks reads as None."""
    return {
        "game": game_fields(problem.listing.game),
        "objective": objective,
        "max_guesses": None if guesses == UNLIMITED else guesses,
        "list of clues": sorted(clues),
        "first guess": problem.first,
        "choice of candidates_only": problem.candidates_only,
        "value to beat": beat,
        "choice of symmetry": None if problem.listing.symmetry else False,
    }


def with_stored_letters(game: Game, path: str | PathLike[str]) -> Game:
    """The game; or, for a checkpoint of the same words by keypeg 0.1.0, the game that it has."""
    view = view_of(game)
    plain = not (view.alphabet.turkish or view.alphabet.same_letters)
    if plain or not os.path.isfile(checked_path(path)) or not os.path.getsize(path):
        return game
    with closing(Checkpoint(path, {})) as checkpoint:
        fields = checkpoint.question.get("game", {})
    if "words" not in fields or not same_list(view_of(earlier := read_game(fields)), view):
        return game
    warnings.warn(
        "the checkpoint is of an older keypeg, and its search goes on with the letters that it "
        "had: finals apart, and no Turkish case; name another file for today's",
        KeypegWarning,
        stacklevel=3,
    )
    return earlier


class Checkpoint(Store):
    """The file is locked while it is open, and changes only in whole transactions."""

    def __init__(
        self,
        path: str | PathLike[str],
        asked: dict[str, Any],
        packed: bool = True,
        logged: bool = False,
    ) -> None:
        """Once it is `logged`, it stays so, whether or not a later call wants a certificate."""
        super().__init__(logged)
        self._version = 3 if "ranking" in asked or "strategy" in asked else 1 if packed else 2
        if logged or asked.get("list of costs"):
            self._version = 4
        self._saved_facts = 0  # Bytes of the transcript.
        self._name = quote(str(checked_path(path)))
        self._saved_tree: Nodes | None = None
        self._forgotten: list[Goal] = []
        self.question = asked
        if os.path.exists(path) and not os.path.isfile(path):
            raise self._refusal("it is a folder or a device, not a file")
        if os.path.isfile(path) and os.path.getsize(path) == 1:  # SQLite would take it as empty.
            raise self._refusal(_TROUBLES["NOTADB"])
        with self._guard():
            self._db = sqlite3.connect(os.path.abspath(path), timeout=0, isolation_level=None)
        try:
            with self._guard():
                self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            with self._transaction():
                self._open(json.loads(json.dumps(asked)))
        except BaseException:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def facts(self, goal: Goal) -> dict[Route, Facts]:
        known = {}
        with self._guard():
            for row in self._db.execute("SELECT * FROM positions WHERE goal = ?", [_name(goal)]):
                _, path, lower, tree, *blobs, splits, seconds = self._checked(row, _POSITION)
                guesses, lowers = map(unpack, blobs, _BRANCHES)
                arrays = self._unpack_tree(tree), guesses, lowers
                known[_read_path(path)] = Facts(lower, *arrays, json.loads(splits), seconds)
        return known

    def forget(self, goal: Goal) -> None:
        self._forgotten.append(goal)

    def save(self, plans: Sequence[Plan] = ()) -> None:
        if plans and not any(plan.changed for plan in plans):
            return
        with self._transaction():
            self._put("notes", "progress", json.dumps(self.notes))
            if self.tree is not self._saved_tree:
                self._put("notes", "tree", self._pack_tree(self.tree))
            facts = self.transcript.facts if self.transcript else b""
            for start in range(self._saved_facts, len(facts), _LOG_PIECE):
                self._put(
                    "notes", f"{_LOG}{start}", zlib.compress(facts[start : start + _LOG_PIECE], 1)
                )
            for goal in self._forgotten:
                self._db.execute("DELETE FROM positions WHERE goal = ?", [_name(goal)])
            for plan in plans:
                self._save_plan(plan)
        self._saved_tree, self._saved_facts, self._forgotten = self.tree, len(facts), []
        super().save(plans)

    def _open(self, asked: dict[str, Any]) -> None:
        application, version, tables = (
            self._db.execute(query).fetchone()[0]
            for query in (
                "PRAGMA application_id",
                "PRAGMA user_version",
                "SELECT count(*) FROM sqlite_master",
            )
        )
        if not (application or version or tables):
            marks = (
                f"PRAGMA application_id = {APPLICATION}",
                f"PRAGMA user_version = {self._version}",
            )
            for statement in (*marks, *_TABLES):
                self._db.execute(statement)
            self._put("notes", "question", json.dumps(asked))
            if self.transcript:
                self._put("notes", "logged", "true")
            return
        if application != APPLICATION:
            raise self._refusal(_TROUBLES["NOTADB"])
        if version not in _NODES:
            raise self._refusal(
                f"it has version {version}, and this keypeg reads 1 to 4; upgrade keypeg"
            )
        notes = dict(self._checked(row, _NOTE) for row in self._db.execute("SELECT * FROM notes"))
        self.question = before = json.loads(notes.get("question", "{}"))
        if "letters" not in before.get("game", {}):  # keypeg 0.1.0 left them out.
            asked.get("game", {}).pop("letters", None)
        if not asked:
            return
        if (kind := _kind(before)) != _kind(asked):
            raise self._refusal(f"its search {kind}; repeat that one, or name another file")
        for key, value in asked.items():
            if before.get(key) != value:
                raise self._refusal(
                    f"it is for a search with another {key}; repeat that one, or name another file"
                )
        if "logged" in notes:
            self._read_log(notes)
        elif self.transcript:
            raise self._refusal(
                "its search was begun with no certificate, and kept no reasons; name another file"
            )
        if version != self._version:  # No digest covers it, and its trees would be misread.
            raise self._refusal(_TROUBLES["CORRUPT"])
        self.notes = json.loads(notes.get("progress", "{}"))
        self.tree = self._saved_tree = self._unpack_tree(notes.get("tree"))

    def _read_log(self, notes: dict[str, Any]) -> None:
        facts = bytearray()
        while piece := notes.pop(f"{_LOG}{len(facts)}", None):
            facts += zlib.decompress(piece)
        if any(key.startswith(_LOG) for key in notes):
            raise self._refusal(_TROUBLES["CORRUPT"])
        self.transcript, self._saved_facts, self._version = Transcript(facts), len(facts), 4

    def _save_plan(self, plan: Plan) -> None:
        goal = _name(plan.goal)
        for path, guess in plan.dropped:
            below = f"{_write_path(path)}{guess}="
            self._db.execute(
                "DELETE FROM positions WHERE goal = ? AND path > ? AND path < ?",
                (goal, below, f"{below}~"),
            )
        for path, node in plan.changed.items():
            if node.alive:
                lower, tree, guesses, lowers, splits, seconds = node.facts()
                blobs = self._pack_tree(tree), *map(pack, (guesses, lowers), _BRANCHES)
                self._put(
                    "positions", goal, _write_path(path), lower, *blobs, json.dumps(splits), seconds
                )

    def _pack_tree(self, tree: Nodes | None) -> bytes | None:
        return None if tree is None else pack(tree.array, _NODES[self._version])

    def _unpack_tree(self, blob: bytes | None) -> Nodes | None:
        array = unpack(blob, _NODES[self._version])
        return None if array is None else Nodes(array.astype(NODE))

    def _positions(self, goal: str, path: str) -> list[Any]:
        query = "SELECT * FROM positions WHERE goal = ? AND path = ?"
        return [self._checked(row, _POSITION) for row in self._db.execute(query, (goal, path))]

    def _put(self, table: str, *row: object) -> None:
        marks = ", ".join("?" * (len(row) + 1))
        try:
            self._db.execute(f"REPLACE INTO {table} VALUES ({marks})", (*row, _digest(row)))
        except (sqlite3.DataError, OverflowError):  # From 2 GiB on, Python refuses it first.
            most = size_text(self._db.getlimit(sqlite3.SQLITE_LIMIT_LENGTH))
            cause = f"this search is too big for SQLite, which keeps at most {most} in a row"
            raise self._refusal(f"{cause}; search without a checkpoint", TooLarge) from None

    def _checked(self, row: Sequence[Any], kinds: Sequence[Any]) -> Any:
        """SQLite does not notice a changed type or number, and one could make a wrong proof."""
        typed = len(row) == len(kinds) and all(map(isinstance, row, kinds))
        if not typed or not compare_digest(_digest(row[:-1]), row[-1]):
            raise self._refusal(_TROUBLES["CORRUPT"])
        return row[:-1]

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._guard(), self._db:
            self._db.execute("BEGIN EXCLUSIVE")
            yield

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeError, json.JSONDecodeError, zlib.error) as error:
            kind = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]
            cause = _TROUBLES.get("CORRUPT" if kind in _DAMAGE else kind)
            raise self._refusal(cause or f"SQLite says {quote(str(error))}") from None
        except MemoryError:
            raise self._refusal(_TROUBLES["NOMEM"], _NoMemory) from None

    def _refusal(self, cause: str, kind: type[KeypegError] = KeypegError) -> KeypegError:
        return kind(f"cannot use the checkpoint {self._name}: {cause}")


def _kind(asked: dict[str, Any]) -> str:
    if "strategy" in asked:
        return "builds the tree of one strategy"
    return "ranks guesses" if "ranking" in asked else "seeks only the best strategy"


def _name(goal: Goal) -> str:
    kind = "guesses" if goal.count_guesses else "costs" if goal.costs else "misses"
    return f"{kind} {goal.guesses} {goal.beam}"


def _write_path(path: Route) -> str:
    return "".join(f"{guess}={reply} " for guess, reply in path)


def _read_path(text: str) -> Route:
    steps = (step.split("=") for step in text.split())
    return tuple((int(guess), int(reply)) for guess, reply in steps)


def _digest(row: Sequence[object]) -> bytes:
    digest = hashlib.sha256()
    for value in row:
        if not isinstance(value, float):  # Only the CPU time is, and nothing rests on it.
            data = value if isinstance(value, bytes) else str(value).encode()
            digest.update(b"%d:%s" % (len(data), data))
    return digest.digest()[:16]


def pack(array: NDArray[Any] | None, kind: np.dtype[Any]) -> bytes | None:
    return None if array is None else zlib.compress(array.astype(kind).tobytes(), 1)


def unpack(blob: bytes | None, kind: np.dtype[Any]) -> NDArray[Any] | None:
    if blob is None:
        return None
    return np.frombuffer(zlib.decompress(blob), kind).astype(kind.newbyteorder("="))
