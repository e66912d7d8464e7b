"""Unpacking a zip or a tar file that somebody else made, within limits."""

import lzma
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import takewhile
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

from jackblack_db.core.paths import claim_input
from jackblack_db.core.text import normalised, quoted
from jackblack_db.execution.submissions import UnusableWorkError, is_litter

_ENDINGS = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".7z", ".rar")
# A password gives a RuntimeError, and so does an unknown way of compressing.
_FAILURES = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, RuntimeError)


class Room(NamedTuple):
    """The most that an archive may hold once it is unpacked."""

    files: int
    megabytes: int


FOR_A_CLASS, FOR_A_STUDENT = Room(200_000, 2_048), Room(20_000, 100)


class _Member(NamedTuple):
    """A folder has no `content`."""

    name: str
    size: int
    mode: int
    content: Callable[[], IO[bytes] | None] | None


def archive_stem(path: Path) -> str | None:
    """Return an archive's name without its ending, or None for anything else."""
    ending = next(filter(path.name.lower().endswith, _ENDINGS), None)
    return path.name[: -len(ending)] if ending and path.is_file() else None


def unpack(archive: Path, folder: Path, room: Room) -> None:
    """Write its files, but no links or hidden ones. If it is refused, nothing is written."""
    claim_input(archive)
    try:
        with ExitStack() as closing:
            members = list(_checked(_members(archive, closing), archive.name, room))
            folder.mkdir(parents=True, exist_ok=True)
            for parts, member in members:
                _write(member, folder.joinpath(*parts))
    except (*_FAILURES, OSError, EOFError, ValueError) as error:
        if isinstance(error, UnusableWorkError):
            raise
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0].rstrip(":.")
        raise UnusableWorkError(f"Cannot unpack {archive.name}: {cause}.") from None


def _members(archive: Path, closing: ExitStack) -> Iterator[_Member]:
    if archive.suffix.lower() in (".7z", ".rar"):
        raise UnusableWorkError(f"Cannot unpack {archive.name}: only zip and tar are read.")
    if archive.suffix.lower() != ".zip":
        for entry in (tar := closing.enter_context(tarfile.open(archive))):  # noqa: SIM115
            if entry.isfile():
                yield _Member(entry.name, entry.size, entry.mode, partial(tar.extractfile, entry))
        return
    try:
        # macOS writes names in UTF-8 without saying so.
        opened = zipfile.ZipFile(archive, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        opened = zipfile.ZipFile(archive)
    for info in closing.enter_context(opened).infolist():
        content = None if info.filename.endswith(("/", "\\")) else partial(opened.open, info)
        yield _Member(info.filename, info.file_size, info.external_attr >> 16, content)


def _checked(
    members: Iterator[_Member], name: str, room: Room
) -> Iterator[tuple[tuple[str, ...], _Member]]:
    size = 0
    for count, member in enumerate(members, 1):
        # This takes either kind of slash, as zips from Windows need.
        path = PureWindowsPath(normalised(member.name))
        if (path.root or ".." in path.parts) and path.name:
            raise UnusableWorkError(f"In {name}, the path {quoted(member.name)} leaves its folder.")
        size += member.size
        if count > room.files or size > room.megabytes * 2**20:
            raise UnusableWorkError(
                f"{name} holds over {room.megabytes:,} MB or {room.files:,} files, the limit."
            )
        # Of a hidden file only the folder is made, which is what a `.gitkeep` is for.
        if kept := tuple(takewhile(lambda part: not is_litter(part), path.parts)):
            yield kept, member if kept == path.parts else member._replace(content=None)


def _write(member: _Member, path: Path) -> None:
    source = member.content() if member.content else None
    (path.parent if source else path).mkdir(parents=True, exist_ok=True)
    if source:
        with source, path.open("wb") as file:
            shutil.copyfileobj(source, file)
        path.chmod(0o700 if member.mode & 0o100 else 0o600)
