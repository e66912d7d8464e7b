"""The list of stored sweeps. Each has too much to say for one row, so it gets a few lines."""

from collections.abc import Iterator, Sequence

from jackblack_db.core.text import printable
from jackblack_db.output.layout import wrapped
from jackblack_db.output.tables import WIDTH, Row, table_lines, values_of

_COLUMNS = ("id", "date", "game", "label", "trials", "points", "finished")
_INDENT = " " * 4


def sweep_list_lines(rows: Sequence[Row]) -> Iterator[str]:
    dated = [{**row, "date": row["created_at"][:10]} for row in rows]
    heading, *lines = table_lines(_COLUMNS, values_of(dated, _COLUMNS))
    yield heading
    for row, line in zip(rows, lines, strict=True):
        yield line
        for text in _details(row):
            parts = wrapped(printable(text), WIDTH - len(_INDENT))
            yield from (f"{_INDENT}{part}\n" for part in parts)


def _details(row: Row) -> Iterator[str]:
    rules = ", ".join(f"{name} {value}" for name, value in row["rules"].items())
    vary = f" Vary: {' '.join(row['vary'])}." if row["vary"] else ""
    yield f"Players: {', '.join(row['players'])}. Rules: {rules or 'the usual'}.{vary}"
    if row["result_text"]:
        yield row["result_text"]
