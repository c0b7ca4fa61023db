"""Text files as people save them."""

import io
import warnings
from contextlib import nullcontext
from os import PathLike
from typing import IO, TypeGuard

from .._base.errors import KeypegError, KeypegWarning, TooLarge
from .._base.wording import option, quote

File = PathLike[str] | IO[bytes] | IO[str]

# A few words are little to go on, so the guess is kept to what people save lists in.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (866, *range(1250, 1258))),
    "koi8-r",
)


def is_file(source: object) -> TypeGuard[File]:
    return isinstance(source, PathLike | io.IOBase)


def file_name(file: File) -> str:
    """For a message."""
    return quote(str(file if isinstance(file, PathLike) else getattr(file, "name", "<input>")))


def read_text(file: File, most_bytes: int, encoding: str | None, error: type[KeypegError]) -> str:
    """With a line feed at each line's end."""
    name = file_name(file)
    way_out = f"save it as UTF-8, or name a word list's encoding with {option('encoding')}"
    try:
        with open(file, "rb") if isinstance(file, PathLike) else nullcontext(file) as opened:
            data = opened.read(most_bytes + 1)
    except (OSError, ValueError) as cause:
        raise error(f"cannot read {name}: {getattr(cause, 'strerror', None) or cause}") from None
    if len(data) > most_bytes:
        raise TooLarge(f"{name} is larger than the limit of {most_bytes:,} bytes; shorten it")
    try:
        if not isinstance(data, str):
            data = data.decode(encoding or _detect(data, name, way_out))
    except UnicodeError as cause:
        tried = encoding or getattr(cause, "encoding", "")
        raise error(f"{name} is not valid {tried} text; {way_out}") from None
    except (LookupError, TypeError, ValueError):
        raise error(f"there is no encoding {quote(encoding)}; try utf-8 or cp1251") from None
    return data.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _detect(data: bytes, name: str, way_out: str) -> str:
    import chardet  # Slow to import, and a board needs no file.

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    encoding = found["encoding"] or "utf-8"  # None is for what is not text.
    if not encoding.startswith(("ascii", "utf")):
        message = f"{name} is not Unicode, and was read as {encoding}; if that is wrong, {way_out}"
        warnings.warn(message, KeypegWarning, stacklevel=2)
    return encoding
