"""`--bom`: the mark without which Excel reads UTF-8 as the local code page."""

import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Option

from jackblack_db.cli.console import emit, emit_rows
from jackblack_db.core.text import printable_lines
from jackblack_db.render.text.tables import BOM, Rows, TableFormat, check_bom, csv_lines

Bom = Annotated[
    bool, Option("--bom", help="Start CSV with a byte order mark, so that Excel reads any script.")
]


def emit_table(
    columns: Sequence[str],
    rows: Rows,
    format: TableFormat,
    output: Path | None = None,
    *,
    bom: bool,
    exact: bool = False,
) -> None:
    """`emit_rows`, with the mark if it is wanted and is not going to a terminal."""
    check_bom(bom, format)
    if not bom or (output is None and sys.stdout.isatty()):
        emit_rows(columns, rows, format, output, exact=exact)
        return
    lines = csv_lines(columns, rows)
    emit(chain([BOM], lines if exact else map(printable_lines, lines)), output, exact=True)
