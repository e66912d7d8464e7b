"""`--charts DIR`, for any command that has a page."""

from pathlib import Path
from typing import Annotated

from typer import Option

from jackblack_db.cli.console import tell
from jackblack_db.core.installation import require_extra
from jackblack_db.core.pages import Page
from jackblack_db.core.text import counted
from jackblack_db.render.pages.chart_files import checked_folder, write_charts


def _checked(folder: Path | None) -> Path | None:
    """Fail before the work is done, and not after."""
    if folder is None:
        return None
    require_extra("html")
    return checked_folder(folder)


ChartsFolder = Annotated[
    Path | None,
    Option(
        "--charts", metavar="DIR", callback=_checked, help="Also write the charts here, as SVG."
    ),
]


def save_charts(page: Page, folder: Path) -> None:
    written = write_charts(page, folder)
    tell(f"Wrote {counted(len(written), 'chart')} to {folder}." if written else "It has no charts.")
