"""Baselines: store run 1 of SOURCE again in TARGET, and print the seconds that it took.

Usage: bare_inserts.py executemany|multirow|orm SOURCE TARGET

The target has the same tables, page size and journal. The rows are in memory before the clock
starts, and it stops when the file is closed.
"""

import gc
import sqlite3
import sys
import time
from collections.abc import Callable
from itertools import chain
from typing import Any

TABLES = ("cards", "trials", "rounds", "hands", "draws")
ROWS_PER_STATEMENT = 500

Rows = dict[str, list[tuple[Any, ...]]]


def executemany(rows: Rows, target: sqlite3.Connection) -> Callable[[], object]:
    return lambda: target.executemany("INSERT INTO draws VALUES (?, ?, ?, ?, ?, ?)", rows["draws"])


def multirow(rows: Rows, target: sqlite3.Connection) -> Callable[[], object]:
    def insert() -> None:
        for table, found in rows.items():
            marks = f"({', '.join('?' * len(found[0]))})"
            for start in range(0, len(found), ROWS_PER_STATEMENT):
                chunk = found[start : start + ROWS_PER_STATEMENT]
                statement = f"INSERT INTO {table} VALUES {', '.join([marks] * len(chunk))}"
                target.execute(statement, list(chain.from_iterable(chunk)))

    return insert


def orm(rows: Rows, target: sqlite3.Connection) -> Callable[[], object]:
    from sqlalchemy import create_engine
    from sqlalchemy.orm import Session, registry

    from jackblack_db.store.schema.families import table_named

    models = {table: type(table, (), {}) for table in rows}
    mappers = registry()
    for table, model in models.items():
        mappers.map_imperatively(model, table_named(table))
    session = Session(create_engine("sqlite://", creator=lambda: target))

    def insert() -> None:
        for table, found in rows.items():
            names = table_named(table).c.keys()
            for start in range(0, len(found), 20_000):
                chunk = found[start : start + 20_000]
                session.add_all(
                    models[table](**dict(zip(names, row, strict=True))) for row in chunk
                )
                session.flush()
        session.commit()

    return insert


def main(method: str, source_path: str, target_path: str) -> None:
    source, target = sqlite3.connect(source_path), sqlite3.connect(target_path)
    target.executescript("PRAGMA page_size = 16384; PRAGMA journal_mode = wal")
    for table in TABLES:
        target.execute(
            *source.execute("SELECT sql FROM sqlite_master WHERE name = ?", [table]).fetchone()
        )
    rows = {table: source.execute(f"SELECT * FROM {table}").fetchall() for table in TABLES}
    source.close()
    gc.freeze()
    insert = {"executemany": executemany, "multirow": multirow, "orm": orm}[method](rows, target)
    started = time.perf_counter()
    insert()
    target.commit()
    target.close()
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main(*sys.argv[1:])
