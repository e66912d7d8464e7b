"""Users' own SQL: one statement, or the whole database in Datasette."""

import socket
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from jackblack_db.core.errors import TrackerError
from jackblack_db.core.installation import require_extra
from jackblack_db.core.interrupts import scratch_folder, stop_if_interrupted
from jackblack_db.core.limits import check_range
from jackblack_db.core.notebooks import NOTEBOOK_ROWS, data_frame
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Record
from jackblack_db.core.text import shortened
from jackblack_db.output.result import Result
from jackblack_db.store.file.database import Database, copy_database, is_writable
from jackblack_db.store.queries.user_sql import user_query

_HOST = "127.0.0.1"
_NAME = "jackblack"
_SECONDS_BETWEEN_SIGNAL_CHECKS = 0.2


def browse(database: Database, port: int = 8001, announce: Callable[[str], object] = print) -> None:
    """Serve the studies and tables read-only on this machine until Ctrl-C.

    `announce` gets the address.
    """
    require_extra("browse")
    require_extra("html")
    import uvicorn

    from jackblack_db.browse.explorer import explorer

    check_range("--port", port, 0, 65_535)
    with (
        _under_plain_name(database) as path,
        _listening(port) as listener,
        explorer(database, path) as app,
    ):
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        # In a thread of its own, since a notebook's already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            try:
                serving = thread.submit(server.run, [listener])
                announce(f"http://{_HOST}:{listener.getsockname()[1]}")
                while not wait([serving], _SECONDS_BETWEEN_SIGNAL_CHECKS).done:
                    stop_if_interrupted()
                serving.result()
            finally:
                server.should_exit = True


@contextmanager
def _under_plain_name(database: Database) -> Iterator[Path]:
    """The database under a simple name, as a link or else as a copy.

    Datasette puts the path in a URI unescaped, and cannot read a WAL file in a locked folder.
    """
    with scratch_folder() as folder:
        path = Path(folder, f"{_NAME}.db")
        with database.reading() as connection:
            if is_writable(database.path):
                with suppress(OSError):
                    path.symlink_to(database.path.resolve())
            if not path.exists():
                copy_database(connection, path)
        yield path


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        raise TrackerError(f"Cannot listen on port {port}. Is it in use? Try --port 0.") from error


class Answer(NamedTuple):
    columns: list[str]
    rows: Iterator[tuple[Any, ...]]

    def records(self) -> list[Record]:
        """The rows that have not been read yet."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def to_pandas(self) -> Any:
        """The rows that have not been read yet."""
        return data_frame(self.records(), self.columns)


class Query(Result):
    """A read-only statement. It runs for a `with` block, for `to_pandas`, or to be displayed."""

    def __init__(self, database: Database, sql: str) -> None:
        self._database, self._sql = database, sql
        self._blocks: list[AbstractContextManager[Answer]] = []

    def __enter__(self) -> Answer:
        answer = (block := _answering(self._database, self._sql)).__enter__()
        self._blocks.append(block)
        return answer

    def __exit__(self, *error: Any) -> bool | None:
        return self._blocks.pop().__exit__(*error)

    def records(self) -> list[Record]:
        with self as answer:
            return answer.records()

    def page(self) -> Page:
        """Only the first rows, and one more to show that there are others."""
        with self as answer:
            rows = list(islice(answer.rows, NOTEBOOK_ROWS + 1))
        return Page("Query", sections=[Section("", answer.columns, rows)])

    def to_pandas(self) -> Any:
        with self as answer:
            return answer.to_pandas()

    def __repr__(self) -> str:
        return f"<Query: {shortened(' '.join(self._sql.split()))}>"


def query(database: Database, sql: str) -> Query:
    """One read-only statement. In a `with` block it gives its `columns`, and streams its `rows`."""
    return Query(database, sql)


@contextmanager
def _answering(database: Database, sql: str) -> Iterator[Answer]:
    with database.reading() as connection, user_query(connection, sql) as cursor:
        yield Answer(_distinct([column[0] for column in cursor.description]), cursor)


def _distinct(names: list[str]) -> list[str]:
    """Number repeated column names, or a JSON object would keep only the last of them."""
    uses: Counter[str] = Counter()
    distinct = []
    for name in names:
        uses[name] += 1
        distinct.append(name if uses[name] == 1 else f"{name}:{uses[name]}")
    return distinct
