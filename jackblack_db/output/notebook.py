"""A page as a piece of HTML for a notebook, which brings its own styles."""

from base64 import b64encode

from jackblack_db.core.errors import TrackerError
from jackblack_db.core.pages import Page
from jackblack_db.core.text import printable_lines
from jackblack_db.output.html import load_matplotlib, templates

MOST_ROWS = 60


def notebook_fragment(page: Page) -> str:
    """Return the page's answer, main tables, notes and charts."""
    try:
        charts, notes = _charts(page), page.notes
    except TrackerError as error:
        charts, notes = [], [*page.notes, f"The charts are left out. {error}"]
    template = templates().get_template("notebook.html")
    return printable_lines(template.render(page=page, charts=charts, notes=notes, most=MOST_ROWS))


def _charts(page: Page) -> list[tuple[str, str]]:
    """Each is an image, since a notebook may strip SVG that is written inline."""
    if not page.charts:
        return []
    load_matplotlib()
    from jackblack_db.output.svg import standalone_svg

    return [(c.title, b64encode(standalone_svg(c).encode()).decode()) for c in page.charts]
