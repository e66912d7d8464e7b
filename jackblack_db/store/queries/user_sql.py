"""Running SQL that a user wrote, so that it can read and do nothing else."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError
from jackblack_db.core.interrupts import stop_if_interrupted
from jackblack_db.store.file.connection import driver_of, result_code

_READING_ACTIONS = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_INQUIRY_PRAGMAS = {
    "foreign_key_check",
    "foreign_key_list",
    "function_list",
    "index_info",
    "index_list",
    "index_xinfo",
    "integrity_check",
    "quick_check",
    "table_info",
    "table_list",
    "table_xinfo",
}
# These read when given no value, and write when given one.
_SETTING_PRAGMAS = {
    "application_id",
    "compile_options",
    "database_list",
    "encoding",
    "foreign_keys",
    "freelist_count",
    "journal_mode",
    "page_count",
    "page_size",
    "schema_version",
    "user_version",
}
_TOKEN = re.compile(
    r"""'(?:[^']|'')*' | "(?:[^"]|"")*" | `[^`]*` | \[[^]]*] | --[^\n]* | /\*.*?(?:\*/|\Z)
    | \w+ | [<>=!]+ | .""",
    re.VERBOSE | re.DOTALL,
)
_WRITE_REFUSED_CODES = {sqlite3.SQLITE_AUTH, sqlite3.SQLITE_READONLY}
# 0 is the driver's own complaint, such as being given two statements.
_BAD_STATEMENT_CODES = {0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG}


@contextmanager
def user_query(connection: Connection, statement: str) -> Iterator[sqlite3.Cursor]:
    """Run the statement and yield its cursor. `connection` must come from `Database.reading`."""
    driver = driver_of(connection)
    # A read-only connection alone would still let ATTACH and VACUUM INTO write other files.
    driver.set_authorizer(_authorize)
    try:
        _refuse_unknown_quoted_names(driver, statement)
        with closing(driver.execute(statement)) as cursor:
            if cursor.description is None:
                raise InputError("Bad SQL: the statement is no query. Start it with SELECT.")
            yield cursor
    except (sqlite3.Error, UnicodeError) as error:
        # A Ctrl-C inside the authorizer comes back as a refusal.
        stop_if_interrupted()
        if result_code(error) in _WRITE_REFUSED_CODES or "VACUUM" in str(error):
            raise InputError("Refused: SQL here is read-only. Nothing was changed.") from None
        if result_code(error) in _BAD_STATEMENT_CODES:
            raise InputError(f"Bad SQL: {str(error).rstrip('.')}.") from None
        raise
    finally:
        driver.set_authorizer(None)


def tokens_of(sql: str) -> list[str]:
    """Split SQL into tokens. Strings and quoted names stay whole, and comments become spaces."""
    return [" " if token.startswith(("--", "/*")) else token for token in _TOKEN.findall(sql)]


def _refuse_unknown_quoted_names(driver: sqlite3.Connection, statement: str) -> None:
    """Refuse a name in double quotes that is no column, which SQLite would read as a string.

    SQLite never does that with backticks, so the statement is compiled with those instead.
    """
    tokens = tokens_of(statement)
    names = {t: t[1:-1].replace('""', '"') for t in tokens if len(t) > 1 and t[0] == t[-1] == '"'}
    if not names:
        return
    strict = "".join(f"`{names[t].replace('`', '``')}`" if t in names else t for t in tokens)
    try:
        driver.execute(
            "EXPLAIN " + re.sub(r"(?i)^\s*explain(\s+query\s+plan)?", "", strict)
        ).close()
    except sqlite3.OperationalError as error:
        if str(error).startswith("no such column"):
            raise InputError(f"Bad SQL: {error}. Text goes in 'single quotes'.") from None


def _authorize(action: int, subject: str | None, detail: str | None, *_place: str | None) -> int:
    if action == sqlite3.SQLITE_PRAGMA:
        name = str(subject).lower()
        allowed = name in _INQUIRY_PRAGMAS or (name in _SETTING_PRAGMAS and detail is None)
    elif action == sqlite3.SQLITE_UPDATE:
        # SQLite asks this as it sets up json_each and its kin; query_only stops a real update.
        allowed = subject == "sqlite_master"
    else:
        allowed = action in _READING_ACTIONS
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY
