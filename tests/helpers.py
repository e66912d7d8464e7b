import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests/revisions"
PROGRAM = str(Path(sys.executable).with_name("jackblack-db"))
DB = Path("jackblack.db")
PATIENCE = 120


class Done(NamedTuple):
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def start(*arguments, env=None, **options):
    """Start the real program in a process of its own."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | options
    return subprocess.Popen(
        [PROGRAM, *map(str, arguments)], env=os.environ | (env or {}), **options
    )


def finish(process, code=0):
    try:
        done = Done(*process.communicate(timeout=PATIENCE))
    finally:
        process.kill()
    assert process.returncode == code, done.err
    assert "Traceback" not in done.err, done.err
    return done


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the awaited state never came"
        time.sleep(0.005)


def processes_under(folder):
    """The live processes whose working folder is below this one, as those of sandboxes are."""
    found = psutil.process_iter(["cwd"])
    return [p for p in found if Path(folder).resolve() in Path(p.info["cwd"] or "/").parents]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def query(sql, *parameters, db=DB):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(sql, parameters).fetchall()


def scalar(sql, *parameters, db=DB):
    [(value,)] = query(sql, *parameters, db=db)
    return value


def write(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def rows_of(batches):
    """An engine's batches as a list of row tuples for each table."""
    tables = {}
    for batch in batches:
        for name, columns in batch.tables.items():
            tables.setdefault(name, []).extend(zip(*columns.values(), strict=True))
    return tables


def restore(revision, db=DB):
    """The sample database of a schema revision."""
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript((SAMPLES / f"{revision}.sql").read_text("utf-8"))
        connection.execute("PRAGMA journal_mode = wal")
    return db


def schema_of(db=DB):
    return query("SELECT type, name, sql FROM sqlite_master ORDER BY name", db=db)
