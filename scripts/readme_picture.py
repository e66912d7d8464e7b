"""Take the manual's pictures of a real report and the front page. It needs `chromium` on PATH."""

import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import jackblack_db
from jackblack_db.browse.site import front_html

DOCS = Path(__file__).resolve().parent.parent / "docs"


def report_page() -> str:
    with TemporaryDirectory() as folder:
        database = jackblack_db.open(Path(folder, "runs.db"))
        players = {"Ann": 22, "Bob": 25, "Cy": 28}
        jackblack_db.simulate(
            database, jackblack_db.jackblack_setup(None, players, trials=40, seed=1)
        )
        return "".join(jackblack_db.render_report(database, rounds=range(1, 3), format="html"))


def front_page() -> str:
    with TemporaryDirectory() as folder, chdir(folder):
        database = jackblack_db.open("runs.db")
        players: dict[str, int | str] = {"Dealer": 25, "Me": "bot.py"}
        for limit, target, label in ((20, 31, "timid"), (24, 31, "bolder"), (24, 35, "wide")):
            body = f"return 'hit' if view.lowest <= {limit} else 'stand'"
            Path("bot.py").write_text(f"def decide(view):\n    {body}\n")
            setup = jackblack_db.jackblack_setup(None, players, trials=200, seed=1, target=target)
            jackblack_db.simulate(database, setup, label=label)
        jackblack_db.tournament(database, ["bot.py", "chase", 26], trials=200, seed=1, label="cup")
        setup = jackblack_db.blackjack_setup(total_rounds=10**6, seed=1)
        jackblack_db.sweep(database, setup, {"decks": [1, 6]}, label="shoes")
        return front_html(database, {})


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 960, "height": 600})
        page.set_content(report_page())
        # The answer, the charts and the cards are all that a README has room for.
        page.evaluate(
            "document.querySelectorAll('.tables, .note, .inputs').forEach(e => e.remove())"
        )
        page.screenshot(path=DOCS / "report.png", full_page=True)
        page.set_viewport_size({"width": 1100, "height": 620})
        page.set_content(front_page())
        page.screenshot(path=DOCS / "front.png", full_page=True)


if __name__ == "__main__":
    main()
