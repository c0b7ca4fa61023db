"""Compact strategy files, .kpt. See docs/files.md."""

import os
import struct
import zlib
from collections.abc import Sequence
from io import BufferedReader
from typing import BinaryIO

import numpy as np

from .._base.errors import InvalidTree, KeypegError, TooLarge
from .._game.clues import Clue
from .._game.view import GameView
from .._native.core import StopToken
from .._native.local import NARROW_NODE
from .._native.replay import RecordReplayer, write_records
from .._native.search import NODE
from .._partition.local_search import MOST_NUMBERED
from .._runtime.files import require_version
from .._runtime.memory import require_memory
from .nodes import Nodes
from .replay import Replay, require_legal_opening

MAGIC, VERSION = b"\x89KPT\r\n\x1a\n", 1

_START = struct.Struct("<8sIIQQ")  # The magic, the version, the head's bytes, nodes, records.
_CHECKSUM = struct.Struct("<I")
_PIECE = 1 << 18  # Records read or written at a time.


def record_bytes(game: GameView, error: type[KeypegError] = TooLarge) -> int:
    values = game.guesses.size * game.rule.reply_count(game.pegs) * 4
    if game.guesses.size > MOST_NUMBERED or values > 1 << 64:
        raise error("this game has too many guesses for a .kpt file; save it as JSON")
    return ((values - 1).bit_length() + 7) // 8


def write_compact(file: BinaryIO, head: bytes, game: GameView, nodes: Nodes) -> None:
    width = record_bytes(game)
    records = write_records(nodes.array, game.rule.reply_count(game.pegs), width, StopToken())
    start = _START.pack(MAGIC, VERSION, len(head), len(nodes), len(records) // width) + head
    file.write(start)
    checksum = zlib.crc32(start)
    for done in range(0, len(records), _PIECE * width):
        file.write(piece := records[done : done + _PIECE * width].data)
        checksum = zlib.crc32(piece, checksum)
    file.write(_CHECKSUM.pack(checksum))


class CompactReader:
    """A file whose length and checksum are right. Nothing else in it is trusted."""

    def __init__(self, file: BufferedReader) -> None:
        self._file, start = file, file.read(_START.size)
        if not file.seekable():
            raise InvalidTree("a .kpt file cannot be read from a pipe")
        if len(start) < _START.size:
            raise InvalidTree("it is cut short; save it again")
        _, version, head_bytes, self._nodes, self._records = _START.unpack(start)
        require_version(version, VERSION)
        self._end = os.fstat(file.fileno()).st_size - _CHECKSUM.size
        checksum = zlib.crc32(start)
        while piece := self._read(_PIECE):
            checksum = zlib.crc32(piece, checksum)
        if file.read() != _CHECKSUM.pack(checksum):
            raise InvalidTree("it is cut short or damaged (a wrong checksum); save it again")
        file.seek(_START.size)
        self.head = self._read(head_bytes)

    def _read(self, most: int) -> bytes:
        return self._file.read(max(0, min(most, self._end - self._file.tell())))

    def nodes(self, game: GameView, clues: Sequence[Clue], histogram: Sequence[int]) -> Nodes:
        """Replay the records, which takes memory in proportion to the file."""
        width, replies = record_bytes(game, InvalidTree), game.rule.reply_count(game.pegs)
        secrets, records = sum(histogram), self._records
        if self._end - self._file.tell() != records * width:
            raise InvalidTree("its length is not that of its records")
        possible = secrets == game.secrets.size or (bool(clues) and secrets < game.secrets.size)
        if not (
            possible and 0 < secrets <= self._nodes <= min(records * replies, records + secrets)
        ):
            raise InvalidTree("its numbers of secrets, nodes and records do not fit its game")
        kind = NARROW_NODE if replies <= 256 and len(histogram) < 256 else NODE
        work = f"a tree of {secrets:,} secrets"
        require_memory(self._nodes * kind.itemsize + 5 * secrets, work, "use a machine with more")
        array, replay = np.empty(self._nodes, kind), Replay(game, clues)
        replayer = RecordReplayer(
            replay.referee,
            replay.secrets(secrets),
            lambda: self._read(_PIECE * width),
            width,
            array,
            len(histogram),
            StopToken(),
        )
        with replay.explained():
            replayer.run()
        if replayer.count < len(array) or not replayer.finished or self._read(1):
            raise InvalidTree("it has fewer nodes than it says, or records beyond its tree")
        require_legal_opening(game, nodes := Nodes(array), clues)
        return nodes
