"""Take the README's picture of a real report. It needs `chromium` on PATH."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import jackblack_db

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "report.png"


def report_page() -> str:
    with TemporaryDirectory() as folder:
        database = jackblack_db.open(Path(folder, "runs.db"))
        players = {"Ann": 22, "Bob": 25, "Cy": 28}
        jackblack_db.simulate(
            database, jackblack_db.jackblack_setup(None, players, trials=40, seed=1)
        )
        return "".join(jackblack_db.render_report(database, rounds=range(1, 3), format="html"))


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 960, "height": 600})
        page.set_content(report_page())
        # The answer, the charts and the cards are all that a README has room for.
        page.evaluate(
            "document.querySelectorAll('.tables, .note, .inputs').forEach(e => e.remove())"
        )
        page.screenshot(path=PICTURE, full_page=True)


if __name__ == "__main__":
    main()
