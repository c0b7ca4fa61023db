"""Text files as people save them."""

import codecs
import warnings
from os import PathLike

from .._base.errors import KeypegError, KeypegWarning, TooLarge
from .._base.wording import quote
from .code_pages import likeliest_code_page

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_text(
    path: str | PathLike[str], most_bytes: int, encoding: str | None, error: type[KeypegError]
) -> str:
    name = quote(str(path))
    try:
        with open(path, "rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as cause:
        raise error(f"cannot read {name}: {getattr(cause, 'strerror', cause)}") from None
    if len(data) > most_bytes:
        raise TooLarge(f"{name} is larger than the limit of {most_bytes:,} bytes; shorten it")
    try:
        return data.decode(encoding or _unicode_form(data)).replace("\ufeff", "")
    except UnicodeError as cause:
        if encoding or _unicode_form(data) != "utf-8" or _is_damaged_utf8(data):
            raise error(
                f"{name} is not valid {getattr(cause, 'encoding', encoding)} text; "
                "save it as UTF-8, or name its encoding, as in --encoding cp1251"
            ) from None
    except (LookupError, TypeError, ValueError):
        raise error(f"there is no encoding {quote(encoding)}; try utf-8 or cp1251") from None
    page = likeliest_code_page(data)
    message = f"{name} is not Unicode, and was read as {page}; --encoding names another"
    warnings.warn(message, KeypegWarning, stacklevel=2)
    try:
        return data.decode(page)
    except UnicodeError:
        raise error(
            f"{name} is not {page} text either; name its encoding with --encoding"
        ) from None


def _is_damaged_utf8(data: bytes) -> bool:
    """Text in a code page has few runs of bytes that happen to be valid UTF-8."""
    text = data[: 1 << 20].decode("utf-8", "replace")
    return len(text) - len(text.encode("ascii", "ignore")) > 4 * text.count("\ufffd") > 0


def _unicode_form(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data:  # Spaces and line ends have a zero byte in UTF-16.
        return "utf-16-le" if data[1::2].count(0) >= data[::2].count(0) else "utf-16-be"
    return "utf-8"
