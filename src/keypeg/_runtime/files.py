"""Opening a file that a user named; and writing one whole or not at all."""

import errno
import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from .._base.errors import KeypegError, TooLarge
from .._base.wording import argument, naming, quote

_NO_FILE_NAME = re.compile(r"[\0\ud800-\udc7f\udd00-\udfff]")  # Other surrogates stand for bytes.


def checked_path(path: object) -> Path:
    text = os.fspath(path) if isinstance(path, str | PathLike) else None
    if not isinstance(text, str) or not text or _NO_FILE_NAME.search(text):
        raise KeypegError(f"{quote(path)} is not a file name; give a str or a pathlib.Path")
    return Path(text)


class NewerVersion(KeypegError):
    """The file may be right, but only a later release can tell."""


def require_version(version: int, newest: int) -> None:
    reads = f"it has version {quote(version)}, and this keypeg reads up to {newest}"
    if version > newest:
        raise NewerVersion(f"{reads}; upgrade keypeg to a newer release")
    if version < 1:
        raise KeypegError(f"{reads}; save it again")


@contextmanager
def read_as(
    path: str | PathLike[str], kind: str, flaw: type[KeypegError]
) -> Iterator[io.BufferedReader]:
    """The open file. What its reader finds wrong is raised as a `flaw` that names the file."""
    path = checked_path(path)
    unread = f"cannot read {quote(str(path))}"
    try:
        with open(path, "rb") as file, naming(argument):  # The keys of a file are no flags.
            yield file
    except OSError as error:
        raise KeypegError(f"{unread}: {error.strerror}") from None
    except TooLarge as error:
        raise TooLarge(f"{unread}: {error}") from None
    except NewerVersion as error:
        raise flaw(f"{unread}: {error}") from error
    except KeypegError as error:
        raise flaw(not_right(path, kind, str(error))) from None


def not_right(path: str | PathLike[str], kind: str, cause: str) -> str:
    return f"{quote(str(checked_path(path)))} is not a right {kind}: {cause}"


def require_writable(path: str | PathLike[str]) -> None:
    """Refuse now what `atomic_file` would refuse after the work."""
    with _draft(path):
        pass


@contextmanager
def atomic_file(path: str | PathLike[str]) -> Iterator[BinaryIO]:
    """A file that replaces `path` once it is whole and on disk."""
    with _draft(path) as (file, target):
        yield file
        file.flush()
        os.fsync(file.fileno())
        file.close()
        if target.exists():
            shutil.copymode(target, file.name)
        os.replace(file.name, target)


@contextmanager
def _draft(path: str | PathLike[str]) -> Iterator[tuple[BinaryIO, Path]]:
    try:
        target = Path(os.path.realpath(checked_path(path)))
        if os.fspath(path).endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
            raise OSError(errno.EINVAL, "it is a folder or a device, not a file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        draft = target.with_name(f".keypeg-{os.urandom(6).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                yield file, target
        finally:
            if os.path.lexists(draft):
                draft.unlink()
    except OSError as error:
        raise KeypegError(
            f"cannot write {quote(os.fspath(path))}: {error.strerror}; choose another path"
        ) from None
