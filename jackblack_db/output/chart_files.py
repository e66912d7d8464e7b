"""A page's charts as files of their own."""

import re
from pathlib import Path

from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import Page
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.output.files import check_output, output_file, write_text

_LONGEST_STEM = 50


def write_charts(page: Page, folder: FilePath) -> list[Path]:
    """Write each of a page's charts into the folder as an SVG file, and return their paths."""
    from jackblack_db.output.html import load_matplotlib

    load_matplotlib()
    from jackblack_db.output.charts import standalone_svg

    folder = checked_folder(folder)
    charts = {folder / _file_name(n, chart.title): chart for n, chart in enumerate(page.charts, 1)}
    for path in charts:
        check_output(path)
    for path, chart in charts.items():
        folder.mkdir(parents=True, exist_ok=True)
        with output_file(path) as file:
            write_text(file, [standalone_svg(chart)])
    return list(charts)


def checked_folder(folder: FilePath) -> Path:
    """Return the path of a folder that exists or could be made. Refuse one under a file."""
    path = as_path(folder)
    nearest = next(place for place in (path, *path.parents) if place.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest} is a file. Give the name of a folder.")
    return path


def _file_name(number: int, title: str) -> str:
    """Keep only the title's plain letters and digits, since it may hold users' text."""
    stem = "-".join([str(number), *re.findall("[a-z0-9]+", title.lower().replace("'", ""))])
    return f"{stem[:_LONGEST_STEM].rstrip('-')}.svg"
