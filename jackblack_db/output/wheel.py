"""This very release as a wheel, made from its installed files, for a machine that lacks it."""

import hashlib
import io
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from importlib.metadata import distribution

from jackblack_db.core.installation import PACKAGE_FOLDER, shipped_folder
from jackblack_db.version import __version__

_WHEEL = "Wheel-Version: 1.0\nGenerator: jackblack-db\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_ORDINARY_FILE = 0o100000


def own_wheel() -> tuple[str, bytes]:
    """Return the wheel's file name and its content."""
    stem, installed = f"{PACKAGE_FOLDER.name}-{__version__}", distribution("jackblack-db")
    about, files = f"{stem}.dist-info", dict(_package_files())
    for name in ("METADATA", "entry_points.txt"):
        files[f"{about}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{about}/WHEEL"] = _WHEEL.encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as wheel:
        for name, data in files.items():
            add_file(wheel, name, data)
    return f"{stem}-py3-none-any.whl", buffer.getvalue()


def add_file(
    archive: zipfile.ZipFile, name: str, data: bytes, *, is_executable: bool = False
) -> None:
    member = zipfile.ZipInfo(name)
    member.create_system = 3  # Unix, without which the permissions would be ignored
    member.external_attr = (_ORDINARY_FILE | (0o755 if is_executable else 0o644)) << 16
    archive.writestr(member, data, zipfile.ZIP_DEFLATED)


def _package_files() -> Iterator[tuple[str, bytes]]:
    folders = {"": PACKAGE_FOLDER, **{f"{n}/": shipped_folder(n) for n in ("data", "migrations")}}
    for place, folder in folders.items():
        for file in sorted(folder.rglob("*")):
            inner = file.relative_to(folder)
            if file.is_file() and "__pycache__" not in inner.parts:
                yield f"{PACKAGE_FOLDER.name}/{place}{inner.as_posix()}", file.read_bytes()


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
