"""A page as a piece of HTML for a notebook, which brings its own styles."""

from base64 import b64encode

from jackblack_db.core.errors import TrackerError
from jackblack_db.core.notebooks import NOTEBOOK_ROWS
from jackblack_db.core.pages import Page
from jackblack_db.core.text import printable_lines
from jackblack_db.output.html import (
    arranged,
    load_matplotlib,
    matrix_key,
    matrix_section,
    templates,
)


def notebook_fragment(page: Page) -> str:
    """Return the page's answer, notes and charts, and every table that its brief text has."""
    page = arranged(page)
    tables, notes = list(page.sections), list(page.notes)
    if page.matrix:
        title = f"{page.matrix.title}. {matrix_key(page.matrix)}"
        tables.append(matrix_section(page.matrix)._replace(title=title))
    tables += page.details
    try:
        charts = _charts(page)
    except TrackerError as error:
        charts = []
        notes.append(f"The charts are left out. {error}")
    template = templates().get_template("notebook.html")
    return printable_lines(
        template.render(page=page, tables=tables, charts=charts, notes=notes, most=NOTEBOOK_ROWS)
    )


def _charts(page: Page) -> list[tuple[str, str]]:
    """Each is an image, since a notebook may strip SVG that is written inline."""
    if not page.charts:
        return []
    load_matplotlib()
    from jackblack_db.output.charts import standalone_svg

    return [(c.title, b64encode(standalone_svg(c).encode()).decode()) for c in page.charts]
