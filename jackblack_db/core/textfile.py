"""Reading a text file however it was saved."""

import codecs
import io
import logging
import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_FILE_BYTES
from jackblack_db.core.paths import claim_input

log = logging.getLogger(__name__)

# Each encoding has a rank, and the lowest is the likeliest. These UTF-16 and UTF-32 need a BOM.
_SAVED_AS = {"utf_8": 1, "utf_16": 1, "utf_32": 1, "cp1252": 2}
# A program may print any byte, which Latin-1 allows, and a pipe adds no BOM.
_PRINTED_AS = _SAVED_AS | {"latin_1": 3, "utf_16_le": 4, "utf_16_be": 4}
_BYTES_SAMPLED = 2_000
_RARE_IN_TEXT = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")
_JUNK = re.compile(_RARE_IN_TEXT.pattern.encode())
_MOST_RARE_SHARE = 0.05
_A_LINE = 20


def read_lines(path: Path) -> Iterator[str]:
    """Return the file's lines, whether they end in LF, CRLF or CR."""
    claim_input(path)
    data = _read_bytes(path)
    encoding = _encoding_of(data, _SAVED_AS)
    is_unmarked = encoding in ("utf-8", "cp1252")
    if encoding is None or (is_unmarked and (b"\0" in data or data.startswith(codecs.BOM_UTF8))):
        raise InputError(
            f"{path} is a binary file, is in an unknown encoding, or is wrongly marked as UTF-16 "
            "or UTF-8. Save it as UTF-8."
        )
    if encoding == "cp1252":
        log.warning("Warning: %s is not UTF-8; reading it as Windows-1252.", path)
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def decoded_anyhow(data: bytes) -> tuple[str, str | None]:
    """Decode what a program printed, which may be cut off or mixed, and name its encoding.

    For binary data the text is empty and the encoding is None.
    """
    # The last line may stop within a character, so it has no say. UTF-16 needs an even length.
    end = data.rfind(b"\n")
    # Nor has junk that follows some lines of text, as when a program prints a bad pointer.
    if (junk := _JUNK.search(data)) and (before := data.rfind(b"\n", 0, junk.start())) > _A_LINE:
        end = before
    encoding = _encoding_of(data[: end + end % 2] if end > 0 else data, _PRINTED_AS)
    if encoding not in ("cp1252", "iso8859-1"):
        return (data.decode(encoding, "replace") if encoding else ""), encoding
    # Often only a few lines are not UTF-8, such as those with half of a symbol.
    lines = data.splitlines(keepends=True)
    texts = (line.decode(_encoding_of(line, _SAVED_AS) or "cp1252", "replace") for line in lines)
    return "".join(texts), "cp1252"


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


def _encoding_of(data: bytes, ranks: Mapping[str, int]) -> str | None:
    """Name the likeliest encoding in which the data is text."""
    # Importing it takes 10 ms, and most commands read no file.
    from charset_normalizer import from_bytes

    # The library ranks readings by how much they look like prose, which a deck of symbols does
    # not. Its first choice garbles some short UTF-8 files, so it is asked for every reading.
    readings = from_bytes(
        data, steps=1, threshold=math.inf, cp_isolation=[*ranks], preemptive_behaviour=False
    )
    for reading in sorted(readings, key=lambda reading: ranks[reading.encoding]):
        sample = data[:_BYTES_SAMPLED].decode(reading.encoding, "replace")
        if len(_RARE_IN_TEXT.findall(sample)) <= _MOST_RARE_SHARE * len(sample):
            name = codecs.lookup(reading.encoding).name
            return "utf-8-sig" if name == "utf-8" and reading.bom else name
    return None
