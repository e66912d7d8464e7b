import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from jackblack_db.output.html import page_html
from tests.helpers import write
from tests.pages.reading import DESKTOP, FIND_LAYOUT_FAULTS, PHONE


@pytest.fixture(scope="module")
def tab():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("no `chromium` on PATH; install Debian's chromium package to test the pages")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-quic", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()


@pytest.fixture
def open_file(tab):
    """Open a page, and require that it stands alone and fits any screen."""
    page, events = tab, []
    listeners = {
        "request": lambda request: events.append(request.url),
        # A fetch that the page's own policy blocks shows only in the console.
        "console": lambda message: events.append(message.text),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    page.emulate_media(color_scheme="light")

    def opened(name):
        events.clear()
        page.goto(address := Path(name).resolve().as_uri())
        assert events == [address]
        assert page.locator("script, img, iframe, object, a[href]").count() == 0
        for screen in (DESKTOP, PHONE):
            page.set_viewport_size(screen)
            assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
            assert page.evaluate(FIND_LAYOUT_FAULTS) == []
        return page

    yield opened
    for event, listener in listeners.items():
        page.remove_listener(event, listener)


@pytest.fixture
def load(cli, open_file):
    """Open a command's page on a phone, and require that it starts with the answer."""

    def loaded(*arguments):
        cli(*arguments, "--format=html", "--output=page.html")
        page = open_file("page.html")
        [answer] = page.locator("h1 + .answer").all()
        assert answer.bounding_box()["y"] < PHONE["height"] / 4
        return page

    return loaded


@pytest.fixture
def show(open_file):
    """Render a `Page` and open it on a phone."""
    return lambda page: open_file(write("page.html", page_html(page)))
