"""Certificate files: a line of JSON, the claims, and a checksum. See docs/certificates.md."""

import hashlib
import io
import json
import os
import zlib
from os import PathLike
from typing import Any, NamedTuple

from .._base.checks import whole
from .._base.errors import InvalidProof, KeypegError
from .._base.wording import quote
from .._game.clues import read_clues, require_legal, write_clues
from .._game.fields import field, game_fields
from .._game.game import read_game, view_of
from .._runtime.files import atomic_file, read_as, require_version
from .._runtime.memory import require_memory
from .._tree.files import CERTIFICATE, node_fields, read_json, read_node_fields
from .._tree.nodes import UNLIMITED
from .statement import OBJECTIVES, Statement, require_checkable

FORMAT, VERSION = "keypeg-certificate", 2

_MOST_BOUND = 1 << 41  # In the lowest terms of any weights.


class Certificate(NamedTuple):
    statement: Statement
    version: int
    claims: memoryview | bytes
    digest: str  # Of the whole file.


def save_certificate(path: str | PathLike[str], statement: Statement, claims: bytes) -> None:
    game, tree = view_of(statement.game), statement.tree
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "objective": statement.objective,
        "max_guesses": statement.max_guesses,
        "first": statement.opening,
        "candidates_only": statement.candidates_only,
        "bound": statement.bound,
        "game": game_fields(game),
        "clues": write_clues(game, statement.clues),
    }
    line = json.dumps(fields | (node_fields(game, tree) if tree else {}), ensure_ascii=False)
    with atomic_file(path) as file:
        file.write(head := f"{line}\n".encode())
        file.write(claims)
        file.write(zlib.crc32(claims, zlib.crc32(head)).to_bytes(4, "little"))


def load_certificate(path: str | PathLike[str]) -> Certificate:
    """Its tree is replayed. Its claims are not yet looked at."""
    with read_as(path, "certificate", InvalidProof) as file:
        return _read(file)


def _read(file: io.BufferedReader) -> Certificate:
    if not file.peek(len(CERTIFICATE)).startswith(CERTIFICATE):
        raise InvalidProof(
            "it does not start as one that optimize writes; a strategy file has no proof, and is "
            "replayed by verify"
        )
    require_memory(4 * os.fstat(file.fileno()).st_size, "reading it", "use a machine with more")
    head, rest = file.readline(), memoryview(file.read())
    if zlib.crc32(rest[:-4], zlib.crc32(head)).to_bytes(4, "little") != rest[-4:]:
        raise InvalidProof("it is cut short or damaged (a wrong checksum); copy it again")
    fields = read_json(io.BufferedReader(io.BytesIO(head)))
    digest = hashlib.sha256(head)
    digest.update(rest)
    return Certificate(_statement(fields), fields["version"], rest[:-4], digest.hexdigest())


def _statement(fields: dict[str, Any]) -> Statement:
    require_version(field(fields, "version", int), VERSION)
    view = view_of(game := read_game(field(fields, "game", dict)))
    require_checkable(
        view.without_weights if fields.get("objective") == "worst" else view, 0, InvalidProof
    )
    clues = read_clues(view, field(fields, "clues", list))
    if (objective := field(fields, "objective", str)) not in OBJECTIVES:
        raise KeypegError(f"no certificate is for the objective {quote(objective)}")
    guesses, bound = (field(fields, key, (int, type(None))) for key in ("max_guesses", "bound"))
    if guesses is not None or bound is None or objective == "wins":
        whole('its "max_guesses"', guesses, 1, UNLIMITED)
    if bound is not None:
        whole('its "bound"', bound, int(objective == "worst"), _MOST_BOUND * view.weight_unit)
    first = field(fields, "first", (str, type(None)))
    first = None if first is None else view.read_guess(first)
    tree = None if bound is None else read_node_fields(view, fields, clues)
    only = field(fields, "candidates_only", bool)
    statement = Statement(game, clues, objective, guesses, first, only, bound, tree)
    if first is not None:
        require_legal(view, clues, first)
    if tree is not None and (flaw := statement.flaw(tree)):
        raise InvalidProof(f"its tree {flaw}")
    if objective == "wins" and tree is not None:
        found, every = statement.value(tree), sum(tree.weight_histogram(view))
        if not found <= bound <= every:
            raise InvalidProof('its "bound" is below the wins of its tree, or above the secrets')
    return statement
