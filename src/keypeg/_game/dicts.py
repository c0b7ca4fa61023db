"""The data of `to_dict` and `from_dict`: plain JSON, with a format and a version."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from .._base.checks import flag
from .._base.errors import InvalidGame, KeypegError, TooLarge
from .._base.wording import argument, naming, quote
from .._runtime.files import require_version
from .fields import field, game_digest, game_fields, known_keys, read_view
from .view import GameView

VERSION = 2


def as_dict(kind: str, fields: Mapping[str, object]) -> dict[str, Any]:
    """Just as it comes back from JSON, with lists for tuples."""
    return {"format": f"keypeg-{kind}", "version": VERSION, **json.loads(json.dumps(fields))}


@contextmanager
def reading(
    kind: str, data: object, error: type[KeypegError] = KeypegError
) -> Iterator[dict[str, Any]]:
    """The fields of `as_dict`. What is found wrong with them meanwhile becomes an `error`."""
    try:
        with naming(argument):
            yield _fields_of(kind, data)
    except TooLarge:
        raise
    except (KeypegError, RecursionError) as found:
        cause = found if isinstance(found, KeypegError) else "it is nested too deeply"
        raise error(f"this is not the data of a {kind}: {cause}") from None


def _fields_of(kind: str, data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        way_out = "; read it with json.loads first" if isinstance(data, str | bytes) else ""
        raise KeypegError(f"it is {quote(data)}, and to_dict gives a dict{way_out}")
    if not isinstance(data.get("format"), str) or data["format"] != f"keypeg-{kind}":
        raise KeypegError(f'it lacks "format": "keypeg-{kind}", which to_dict writes')
    require_version(field(data, "version", int), VERSION)
    return {key: value for key, value in data.items() if key not in ("format", "version")}


def require_known(fields: dict[str, Any], keys: Collection[str]) -> None:
    for key in fields:
        if key not in keys:
            raise KeypegError(f"it has the unknown key {quote(key)}")


def game_dict(game: GameView) -> dict[str, Any]:
    return as_dict("game", game_fields(game))


def read_game_dict(data: object) -> GameView:
    with reading("game", data, InvalidGame) as fields:
        require_known(fields, known_keys(fields))
        return read_view(fields)


def game_data(game: GameView, whole: object) -> dict[str, Any] | str:
    """For the data of a solver or a match: the game, or its digest."""
    return game_dict(game) if flag("with_game", whole) else game_digest(game)
