"""The manual is executed: `sh` blocks must succeed, and `console` ones print what they show."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import generate_docs
from tests.helpers import PROGRAM, ROOT, write

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|console|python|text file=\S+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks_of(page):
    return BLOCK.findall(page.read_text("utf-8"))


def run(*command, may_find_faults=False):
    path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        capture_output=True,
        stdin=subprocess.DEVNULL,
        encoding="utf-8",
        env=os.environ | {"PATH": path},
    )
    assert done.returncode in ((0, 1) if may_find_faults else (0,)), f"{command[-1]}\n{done.stderr}"
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(blocks_of, PAGES)), ids=lambda page: page.name)
def test_the_examples_work(page):
    for link in re.findall(r"save \[[^]]*\]\(([^)]*)\)", page.read_text("utf-8")):
        shutil.copy(page.parent / link, ".")
    for kind, text in blocks_of(page):
        if kind == "sh":
            run("bash", "-ec", text)
        elif kind == "python":
            run(sys.executable, "-c", text)
        elif kind == "console":
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, _, shown = example.partition("\n")
                expected = re.escape(shown).replace(re.escape("...\n"), "(?s:.*)")
                # `check` exits with 1 when it finds the fault that the example shows.
                finds_faults = "jackblack-db check" in command
                printed = run("bash", "-ec", command, may_find_faults=finds_faults)
                assert re.fullmatch(expected, printed), f"{command} printed:\n{printed}"
        else:
            write(kind.removeprefix("text file="), text)


@pytest.mark.parametrize("name", generate_docs.PAGES)
def test_generated_pages_are_fresh(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == generate_docs.fresh_page(name), "make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^:)#]*)#?([^:)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub("[,?]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_each_promise_names_a_test_that_exists():
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    named = set(re.findall(r"`(test_\w+)`", (ROOT / "docs/reliability.md").read_text("utf-8")))
    assert named
    assert named <= set(re.findall(r"def (test_\w+)", sources))
