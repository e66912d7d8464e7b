"""The layout checks in Firefox, which Playwright cannot drive in Debian's build."""

import shlex
import shutil
import socket
from pathlib import Path

import pytest
from marionette_driver.marionette import Marionette

from tests.helpers import write
from tests.pages.reading import DESKTOP, FIND_LAYOUT_FAULTS, PHONE

pytestmark = pytest.mark.slow
TEN_PLAYERS = " ".join(f"--player P{n}:1000:10:basic" for n in range(10))
# The last command of each makes the page.
PAGES = {
    "JackBlack": ["simulate --seed 1", "report 1"],
    "Blackjack": [f"blackjack simulate --table casino --seed 1 {TEN_PLAYERS}", "report 1"],
    "War": ["war simulate --seed 1 --trials 3", "report 1 --rounds 1-40"],
    "Mahjong": ["mahjong simulate --seed 1", "report 1"],
    "Dou Dizhu": ["doudizhu simulate --seed 1", "report 1"],
    "comparison": ["simulate --trials 30", "simulate --trials 30 --target 33", "compare 1 2"],
    "grid": ["sweep --vary Dealer=22-28 --vary symbols=mixed,uniform --trials 30 --seed 1"],
    "tournament": ["tournament 22 25 chase --trials 30 --seed 1"],
    "chart": ["blackjack chart --table casino"],
}


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("no `firefox-esr` on PATH; install Debian's package to test pages in it")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    log = str(folder / "log")
    browser = Marionette(port=port, bin=program, headless=True, gecko_log=log, workspace=folder)
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()


@pytest.mark.parametrize("kind", PAGES)
def test_each_kind_of_page_fits_a_desktop_and_a_phone(cli, firefox, kind):
    *earlier, last = map(shlex.split, PAGES[kind])
    for command in earlier:
        cli(*command)
    cli(*last, "--output=page.html")
    for screen in (DESKTOP, PHONE):
        # Firefox's window cannot be as narrow as a phone, but a frame can.
        frame = f'<iframe src="page.html" width="{screen["width"]}" height="700"></iframe>'
        firefox.navigate(Path(write("frame.html", frame)).resolve().as_uri())
        firefox.switch_to_frame(0)
        assert firefox.execute_script("return document.querySelectorAll('h1').length") == 1
        width = firefox.execute_script("return document.documentElement.scrollWidth")
        assert width <= screen["width"]
        assert firefox.execute_script(f"return ({FIND_LAYOUT_FAULTS})()") == []
