"""Where a command's answer goes, and in what form: `--format`, `--output`, `--bom`, `--charts`."""

import shutil
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from jackblack_db.cli import options
from jackblack_db.cli.console import emit, tell
from jackblack_db.cli.unused_options import (
    warn_of_unused,
)
from jackblack_db.core.installation import require_extra
from jackblack_db.core.notebooks import flat_records
from jackblack_db.core.pages import Page
from jackblack_db.core.text import counted, printable_lines
from jackblack_db.output.chart_files import checked_folder, write_charts
from jackblack_db.output.result import BRIEF, Detail, Result
from jackblack_db.output.tables import (
    BOM,
    Rows,
    TableFormat,
    check_bom,
    page_lines,
    render_rows,
    values_of,
)

Records = Sequence[Mapping[str, Any]]


def _checked_charts(folder: Path | None) -> Path | None:
    """Check `--charts` while parsing, so that a mistake is reported before the work is done."""
    if folder is None:
        return None
    require_extra("html")
    return checked_folder(folder)


Bom = Annotated[
    bool, Option("--bom", help="Start CSV with a byte order mark, so that Excel reads any script.")
]
ChartsFolder = Annotated[
    Path | None,
    Option(
        "--charts",
        metavar="DIR",
        callback=_checked_charts,
        help="Also write the charts here, as SVG.",
    ),
]


@dataclass(frozen=True)
class Outlet:
    """The output options of a command that prints rows."""

    format: Annotated[TableFormat, options.FORMAT] = "table"
    output: options.Output = None
    bom: Bom = False

    def __post_init__(self) -> None:
        check_bom(self.bom, self.format)

    @property
    def width(self) -> int | None:
        """The terminal's width, or None if the output is not going to a terminal."""
        on_terminal = self.output is None and sys.stdout.isatty()
        return shutil.get_terminal_size().columns if on_terminal else None

    def text(self, pieces: Iterable[str]) -> None:
        emit(pieces, self.output)

    def rows(self, columns: Sequence[str], rows: Rows, *, exact: bool = False) -> None:
        lines = render_rows(columns, rows, self.format, self.width)
        if self.bom and self.width is None:
            # `emit` would escape the mark too, so the lines are escaped here instead.
            escaped = lines if exact else map(printable_lines, lines)
            emit(chain([BOM], escaped), self.output, exact=True)
        else:
            emit(lines, self.output, exact=exact)

    def records(self, records: Records, columns: Sequence[str] | None = None) -> None:
        if not columns:
            columns = list(records[0]) if records else []
        self.rows(columns, values_of(records, columns))


@dataclass(frozen=True)
class PageOutlet(Outlet):
    """The output options of a command that can also write HTML and charts."""

    format: Annotated[Literal["table", "csv", "json", "html"], options.FORMAT] = "table"  # type: ignore[assignment]
    charts: ChartsFolder = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.format == "html":
            require_extra("html")

    @property
    def detail(self) -> Detail:
        return BRIEF

    def result(self, result: Result) -> None:
        # Only the format that was asked for is worked out.
        has_records = self.format in ("csv", "json")
        records = result.flat_records if self.format == "csv" else result.records
        self.show(
            records() if has_records else [],
            partial(result.page_in, self.detail),
            result.as_text(self.detail) if self.format == "table" else (),
            result.remarks() if has_records else (),
            result.csv_columns(),
        )

    def answer(self, records: Records, page: Page) -> None:
        """Write the page as text or HTML, or else the records as CSV or JSON."""
        self.show(records, lambda: page, page_lines(page), page.notes)

    def show(
        self,
        records: Records,
        page: Callable[[], Page],
        text: Iterable[str],
        notes: Iterable[str],
        columns: Sequence[str] | None = None,
    ) -> None:
        """Like `answer`, for a command that lays out its own `text`.

        CSV and JSON have no place for `notes`, so with those formats they go to standard error.
        """
        if self.format == "html":
            from jackblack_db.output.html import page_html

            self.text([page_html(page())])
        elif self.format == "table":
            self.text(text)
        else:
            self.records(flat_records(records) if self.format == "csv" else records, columns)
            for note in notes:
                tell(note)
        if self.charts is not None:
            save_charts(page(), self.charts)


def save_charts(page: Page, folder: Path) -> None:
    written = write_charts(page, folder)
    tell(f"Wrote {counted(len(written), 'chart')} to {folder}." if written else "It has no charts.")


Full = Annotated[bool, Option("--full", help="Print every figure of every point.")]
PointCommands = Annotated[
    bool, Option("--commands", help="Print the command that stores each point's cards.")
]


@dataclass(frozen=True)
class SweepOutlet(PageOutlet):
    """The options that say how a sweep is shown."""

    full: Full = False
    commands: PointCommands = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.format != "table":
            unused = ["--full"] if self.format == "html" else ["--full", "--commands"]
            warn_of_unused(unused, f"in {self.format}, which has all of that")

    @property
    def detail(self) -> Detail:
        return Detail(self.full, self.commands)


@dataclass(frozen=True)
class TournamentOutlet(PageOutlet):
    full: Annotated[
        bool, Option("--full", help="Print the whole head-to-head grid, however large.")
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.format != "table":
            warn_of_unused(["--full"], f"in {self.format}, which has all of that")

    @property
    def detail(self) -> Detail:
        return Detail(self.full)
