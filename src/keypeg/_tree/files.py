"""Strategy files: versioned JSON, gzipped or not, or compact. See docs/files.md."""

import gzip
import io
import json
import zlib
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import cache, partial
from os import PathLike
from typing import Any, cast

import numpy as np

from .._base.errors import InvalidFeedback, InvalidGame, InvalidTree, KeypegError, TooLarge
from .._base.feedback import spell
from .._base.wording import quote, size_text
from .._game.clues import Clue, read_clues, write_clues
from .._game.fields import field, game_fields
from .._game.game import Game, read_game, view_of
from .._game.view import GameView
from .._runtime.files import atomic_file, checked_path, read_as, require_version
from .._runtime.memory import require_memory
from .._text.files import File, read_text
from .compact import MAGIC, CompactReader, record_bytes, write_compact
from .game_lines import MOST_BYTES as MOST_TEXT_BYTES
from .game_lines import read_games
from .nodes import Nodes
from .players import join_games
from .replay import play_all

FORMAT, VERSION = "keypeg-strategy", 4
MOST_BYTES = 1 << 30
CERTIFICATE = b'{"format": "keypeg-certificate"'  # How one starts.

_START = f'{{\n"format": "{FORMAT}"'.encode()
_GZIP = b"\x1f\x8b"
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # White space and the byte order mark, in any UTF.
_PEEKED = 1 << 12
_DAMAGE = EOFError, OSError, zlib.error  # What gzip raises.
_PIECE = 1 << 12  # Nodes written at a time.
_READ = 1 << 22  # Bytes read at a time.
_LOADED_BYTES = 600  # For each secret, while JSON is read.
_WAY_OUT = "save it under a name that ends in .kpt"
_dump = json.JSONEncoder(ensure_ascii=False).encode


def is_compact(path: str | PathLike[str]) -> bool:
    return checked_path(path).name.lower().endswith(".kpt")


def require_savable(path: str | PathLike[str], game: GameView, secrets: int) -> None:
    """Refuse a file for the tree of so many secrets, if it could not be loaded again."""
    if is_compact(path):
        record_bytes(game)
        return
    # Each secret has a node at least: its guess, and its reply and number in another's "next".
    line = _dump({"guess": game.write(game.guesses.code(0)), spell(game.win): secrets})
    size = secrets * (len(line.encode()) + 4)
    if size > MOST_BYTES * 0.9:
        raise _too_large(f"about {size_text(size)}")
    work = f"loading a tree of {secrets:,} secrets from JSON"
    require_memory(secrets * _LOADED_BYTES, work, _WAY_OUT)


def _too_large(size: str) -> TooLarge:
    most = size_text(MOST_BYTES)
    return TooLarge(f"as JSON this tree would take {size}, and {most} can be loaded; {_WAY_OUT}")


def save_tree(
    path: str | PathLike[str], game: GameView, nodes: Nodes, clues: Sequence[Clue]
) -> None:
    histogram = nodes.histogram
    require_savable(path, game, sum(histogram))
    head = {
        "format": FORMAT,
        "version": VERSION,
        "game": game_fields(game),
        "clues": write_clues(game, clues),
        "histogram": histogram,
    }
    with atomic_file(path) as raw:
        if is_compact(path):
            write_compact(raw, _dump(head).encode(), game, nodes)
            return
        zipped = checked_path(path).name.lower().endswith(".gz")
        with gzip.GzipFile("", "wb", 6, raw, mtime=0) if zipped else nullcontext(raw) as file:
            fields = (f"{_dump(key)}: {_dump(value)},\n" for key, value in head.items())
            file.write(("{\n" + "".join(fields) + '"nodes": [\n').encode())
            for piece, lines in enumerate(_node_lines(game, nodes)):
                file.write(b",\n" if piece else b"")
                file.write(",\n".join(map(_dump, lines)).encode())
                if file.tell() > MOST_BYTES - 8:
                    raise _too_large("more")
            file.write(b"\n]\n}\n")


def _node_lines(game: GameView, nodes: Nodes) -> Iterator[list[dict[str, Any]]]:
    """Level by level, and by reply: the same tree is the same text, however it was grown."""
    order, reply_of, done = array("q", [0]), nodes.reply.item, 0
    used = np.unique(nodes.reply).tolist()
    names = {reply: spell(game.reply_of(reply)) for reply in used}
    keys = {reply: game.rule.sort_key(reply, game.pegs) for reply in used}
    while some := order[done : done + _PIECE]:
        lines, done = [], done + len(some)
        for node, guess in zip(some, game.guesses.codes(nodes.guess[some]).tolist(), strict=True):
            line: dict[str, Any] = {"guess": game.write(guess)}
            for child in sorted(nodes.children(node), key=lambda child: keys[reply_of(child)]):
                line.setdefault("next", {})[names[reply_of(child)]] = len(order)
                order.append(child)
            lines.append(line)
        yield lines


def load_tree(
    path: str | PathLike[str], given: Game | None = None, start: Sequence[Clue] = ()
) -> tuple[Game, Nodes, list[Clue]]:
    """A file is trusted in nothing: every secret is replayed."""
    with read_as(path, "strategy", InvalidTree) as file:
        if given is not None and not _names_its_game(file):
            return *_read_games(file, given, start), [*start]
        game, nodes, clues = _read_saved(file)
    if given is not None:
        require_same_game(game, given)
    if start and Counter(start) != Counter(clues):
        raise KeypegError("the strategy starts from other clues; leave them out")
    return game, nodes, clues


def require_same_game(own: Game, game: Game) -> None:
    if own != game:
        other = "with other codes or replies" if repr(own) == repr(game) else f"not {game!r}"
        if view_of(own).without_weights == view_of(game).without_weights:
            other = "but its weights differ"
        raise InvalidGame(f"the strategy is for {own!r}, {other}; use its game")


def names_its_game(path: str | PathLike[str]) -> bool:
    """Is it JSON or compact, and not just lines of games?"""
    with read_as(path, "strategy", InvalidTree) as file:
        return _names_its_game(file)


def _names_its_game(raw: io.BufferedReader) -> bool:
    """The file may be a pipe, so this only peeks."""
    start = raw.peek(_PEEKED)
    if start.startswith(_GZIP):
        with suppress(zlib.error):
            start = zlib.decompressobj(31).decompress(start, _PEEKED)
    return start.lstrip(_BEFORE_JSON).startswith((b"{", MAGIC, _GZIP))


def _read_games(raw: io.BufferedReader, game: Game, start: Sequence[Clue]) -> tuple[Game, Nodes]:
    try:
        text = read_text(cast(File, _unzipped(raw)), MOST_TEXT_BYTES, None, InvalidTree)
    except _DAMAGE as error:
        raise InvalidTree(f"it is cut short or damaged ({error}); save it again") from None
    try:
        return join_games(game, read_games(view_of(game), text), start)
    except InvalidTree as error:
        how = f"it is not a JSON object, so it was read as games of {game!r}"
        raise InvalidTree(f"{error} ({how})") from None


def _read_saved(file: io.BufferedReader) -> tuple[Game, Nodes, list[Clue]]:
    if file.peek(len(CERTIFICATE)).startswith(CERTIFICATE):
        raise InvalidTree("it is a certificate, which check reads")
    if not file.peek(len(MAGIC)).startswith(MAGIC):
        game, clues = _read_head(document := read_json(file))
        return game, read_node_fields(view_of(game), document, clues), clues
    reader = CompactReader(file)
    game, clues = _read_head(head := read_json(io.BufferedReader(io.BytesIO(reader.head))))
    return game, _read_compact(view_of(game), head, clues, reader), clues


def is_strategy(raw: io.BufferedReader) -> bool:
    """Does the file say that it is one? It may be damaged, or of a newer version."""
    with suppress(InvalidTree, *_DAMAGE):
        if _unzipped(raw).read(len(_START)).startswith((MAGIC, _START)):
            return True
        raw.seek(0)  # Another program may have saved it again, in its own layout.
        return bool(read_json(raw).get("format") == FORMAT)
    return False


def _unzipped(raw: io.BufferedReader) -> io.BufferedIOBase:
    return gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == _GZIP else raw


def read_json(raw: io.BufferedReader) -> Any:
    pieces: list[bytes] = []
    try:
        file = _unzipped(raw)
        while piece := file.read(_READ):
            if not pieces and not piece.lstrip(_BEFORE_JSON).startswith(b"{"):
                raise InvalidTree(
                    "it is not a JSON object, as Tree.save writes; "
                    "for lines of games, give the game"
                )
            if len(piece) == _READ and b'"' not in piece:
                raise InvalidTree("it holds megabytes of padding")
            pieces.append(piece)
            if len(pieces) * _READ > MOST_BYTES:
                raise TooLarge(f"it is larger than the limit of {MOST_BYTES:,} bytes")
        return json.loads(b"".join(pieces), object_pairs_hook=_without_repeats)
    except RecursionError:
        raise InvalidTree("its JSON is nested too deeply") from None
    except KeypegError:
        raise
    except (ValueError, *_DAMAGE) as error:
        raise InvalidTree(f"it is cut short or damaged ({error}); save it again") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON readers differ on a key that comes twice. Being Python, this also lets Ctrl-C in."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise InvalidTree(f"a key comes twice in {quote(pairs)}")
    return fields


def _read_head(document: object) -> tuple[Game, list[Clue]]:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InvalidTree(f'it lacks "format": "{FORMAT}", which Tree.save writes')
    require_version(field(document, "version", int), VERSION)
    game = read_game(field(document, "game", dict))
    return game, read_clues(view_of(game), field(document, "clues", list))


def _read_compact(
    game: GameView, head: dict[str, Any], clues: Sequence[Clue], reader: CompactReader
) -> Nodes:
    histogram = field(head, "histogram", list)
    if not all(type(secrets) is int and secrets >= 0 for secrets in histogram):
        raise InvalidTree('its "histogram" is not a list of counts')
    return _with_histogram(reader.nodes(game, clues, histogram), histogram)


def _with_histogram(nodes: Nodes, stated: list[Any]) -> Nodes:
    if stated != (counted := list(nodes.histogram)):
        raise InvalidTree(f"its histogram is not that of its nodes, {quote(counted)}")
    return nodes


def node_fields(game: GameView, nodes: Nodes) -> dict[str, object]:
    lines = [line for piece in _node_lines(game, nodes) for line in piece]
    return {"histogram": nodes.histogram, "nodes": lines}


def read_node_fields(game: GameView, document: dict[str, Any], clues: Sequence[Clue]) -> Nodes:
    lines = field(document, "nodes", list)
    if not lines or (not clues and len(lines) < game.secrets.size):
        raise InvalidTree(f"its {len(lines):,} nodes are too few for {game.secrets.size:,} secrets")
    nodes = _read_nodes(game, lines)
    play_all(game, nodes, clues, mark=True)
    return _with_histogram(nodes, field(document, "histogram", list))


def _reply_number(game: GameView, text: str) -> int:
    """Of a key of "next", which has just one spelling."""
    with suppress(InvalidFeedback):
        if spell(reply := game.read_reply(text)) == text and reply != game.win:
            return game.reply_number(reply)
    raise InvalidTree(f"the game cannot go on after the reply {quote(text)}")


def _read_nodes(game: GameView, lines: list[Any]) -> Nodes:
    number_of = cache(partial(_reply_number, game))
    guess = np.empty((len(lines), game.pegs), np.uint16)
    parent, reply, depth = [-1] * len(lines), [0] * len(lines), [1] * len(lines)
    for number, line in enumerate(lines):
        try:
            if not isinstance(line, dict) or (number and parent[number] < 0):
                raise InvalidTree("it is not an object that an earlier node leads to")
            guess[number] = game.read_guess(field(line, "guess", str))
            children = field(line, "next", dict) if "next" in line else {}
            for text, child in children.items():
                told = number_of(text)
                if type(child) is not int or not number < child < len(lines) or parent[child] >= 0:
                    raise InvalidTree(
                        f"{quote(child)} is not the number of a later node of its own"
                    )
                parent[child], reply[child], depth[child] = number, told, depth[number] + 1
        except KeypegError as error:
            raise InvalidTree(f"node {number}: {error}") from None
    if game.any_own_guess and not game.guesses.holds_each(guess).all():
        raise InvalidTree("the tree plays a word that its game does not list")
    return Nodes.of_parents(parent, game.guesses.numbers(guess), depth, reply, False)
