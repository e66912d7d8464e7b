"""Reading a text file however it was saved."""

import codecs
import io
import logging
from collections.abc import Iterator
from pathlib import Path

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_FILE_BYTES
from jackblack_db.core.paths import claim_input

log = logging.getLogger(__name__)

_BYTES_SNIFFED = 2_000
_BYTES_RARE_IN_TEXT = bytes([*range(7), *range(14, 26), *range(28, 32)])
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKED_ENCODINGS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8-sig": (codecs.BOM_UTF8,),
}


def read_lines(path: Path) -> Iterator[str]:
    """Return the file's lines, whether they end in LF, CRLF or CR."""
    claim_input(path)
    data = _read_bytes(path)
    return io.TextIOWrapper(io.BytesIO(data), _encoding_of(data, path))


def _read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a file.")
    too_large = InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB.")
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise too_large
        with path.open("rb") as file:
            # A pipe has no size to ask for.
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise too_large
    return data


def _encoding_of(data: bytes, path: Path) -> str:
    for encoding, marks in _MARKED_ENCODINGS.items():
        if data.startswith(marks):
            if not _decodes(data, encoding):
                name = encoding.removesuffix("-sig").upper()
                raise InputError(f"{path} is marked as {name} but is not. Save it as UTF-8.")
            return encoding
    if b"\0" not in data:
        if _decodes(data, "utf-8"):
            return "utf-8"
        if _decodes(data, "cp1252"):
            log.warning("Warning: %s is not UTF-8; reading it as Windows-1252.", path)
            return "cp1252"
    raise InputError(f"{path} is a binary file, or text in an unknown encoding. Save it as UTF-8.")


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def decoded_anyhow(data: bytes) -> tuple[str, str | None]:
    """Decode text that may be cut off or in mixed encodings, and name its likeliest encoding.

    For binary data the text is empty and the encoding is None.
    """
    for encoding, marks in _MARKED_ENCODINGS.items():
        if data.startswith(marks):
            return data.decode(encoding, "replace"), encoding
    start = data[:_BYTES_SNIFFED]
    # Unmarked UTF-16 that is mostly ASCII has a zero in every other byte, and hardly elsewhere.
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > max(0.6 * len(high_bytes), 0.9 * start.count(0)):
            return data.decode(encoding, "replace"), encoding
    if sum(map(start.count, _BYTES_RARE_IN_TEXT)) > 0.05 * len(start):
        return "", None
    if _decodes(data, "utf-8"):
        return data.decode(), "utf-8"
    lines = data.splitlines(keepends=True)
    return "".join(line.decode(_unmarked_encoding(line), "replace") for line in lines), "cp1252"


def _unmarked_encoding(line: bytes) -> str:
    try:
        # Unlike `decode`, this accepts a character that the end of the file cuts in two.
        codecs.getincrementaldecoder("utf-8")().decode(line)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
