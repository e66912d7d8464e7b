"""Reading a page as a person would: on a screen, or printed."""

import shutil
import subprocess

import pytest

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1200, "height": 800}


def table(page, title):
    section = page.locator("section", has=page.get_by_role("heading", name=title, exact=True))
    cells = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return section.locator("tbody tr").evaluate_all(cells)


def chart_texts(page):
    return page.locator("svg text").all_text_contents()


def styles(locator, name):
    return locator.evaluate_all("(all, name) => all.map(e => getComputedStyle(e)[name])", name)


def sheets(page, paper="A4"):
    """Print to page.pdf as a browser does by default, and give each sheet's text."""
    page.pdf(path="page.pdf", format=paper)
    return poppler("pdftotext", "-raw", "page.pdf", "-").decode().split("\f")[:-1]


def poppler(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"no `{program}` on PATH; install Debian's poppler-utils to test printing")
    return subprocess.run([program, *arguments], capture_output=True, check=True).stdout


# This script finds chart texts that overlap or leave their chart, intervals that break
# across lines, and tables that are cut off. Only a wide grid may scroll.
FIND_LAYOUT_FAULTS = """() => [...document.querySelectorAll('svg')].flatMap(svg => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll('text')]
        .map(t => [t.textContent, t.getBoundingClientRect()]);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    return texts.filter(([, box], i) => box.left < frame.left || box.right > frame.right
        || box.top < frame.top || box.bottom > frame.bottom
        || texts.slice(0, i).some(([, other]) => overlap(box, other))).map(([text]) => text);
}).concat([...document.querySelectorAll('.interval')]
    .filter(span => span.getClientRects().length > 1).map(span => span.textContent)
).concat([...document.querySelectorAll('.parts:not(.wide)')]
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .map(box => 'cut off: ' + box.closest('section').querySelector('h2').textContent))"""
