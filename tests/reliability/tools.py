import hashlib
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.helpers import DB, query

ENDLESS = ("simulate", "--trials=1000000", "--quiet")

_SIGNAL_AT_STATEMENT = """
import os, sys
from sqlalchemy import Engine, event
from jackblack_db.__main__ import main

number, start = int(sys.argv.pop(1)), sys.argv.pop(1)

@event.listens_for(Engine, "after_cursor_execute")
def send(connection, cursor, statement, *rest):
    if statement.strip().startswith(start):
        os.kill(os.getpid(), number)

main()
"""


def python(script, *arguments, **options):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, encoding="utf-8", **pipes, **options)


def signalled_after(statement, number, *arguments):
    """The real command line, sent a real signal just after it runs such a statement."""
    return python(_SIGNAL_AT_STATEMENT, int(number), statement, *arguments)


def contents(db=DB):
    """A digest of the schema and of every row, once the file has passed SQLite's own checks."""
    assert query("PRAGMA integrity_check", db=db) == [("ok",)]
    assert query("PRAGMA foreign_key_check", db=db) == []
    digest = hashlib.sha256(
        repr(sorted(query("SELECT name, sql FROM sqlite_master", db=db))).encode()
    )
    with closing(sqlite3.connect(db)) as connection:
        for (table,) in query(
            "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1", db=db
        ):
            digest.update(repr(connection.execute(f"SELECT * FROM {table}").fetchall()).encode())
    return digest.hexdigest()


def wal_bytes(db=DB):
    try:
        return Path(f"{db}-wal").stat().st_size
    except FileNotFoundError:
        return 0


def files_here():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}
