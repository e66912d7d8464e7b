"""`--format`, `--output`, `--bom` and `--charts` mean the same on every command."""

import json
from pathlib import Path

import pytest

from scripts.generate_docs import command_contexts
from tests.helpers import restore

WITH_PAGES = ["compare 1 2", "odds", "sweeps show 1", "compare --by seat --game jackblack"]
WITH_ROWS = [*WITH_PAGES, "runs", "sweeps", "db info", "mahjong count 1m", "blackjack chart"]


@pytest.fixture(autouse=True)
def sample():
    restore("0004")


def test_every_command_that_writes_csv_or_a_page_has_its_options():
    for context in command_contexts():
        options = {parameter.name: parameter for parameter in context.command.params}
        formats = options["format"].type.choices if "format" in options else ()
        assert ("bom" in options) == ("csv" in formats), context.command_path
        assert ("charts" in options) == ("html" in formats), context.command_path


@pytest.mark.parametrize("command", WITH_ROWS)
def test_the_extension_chooses_the_format_and_bom_marks_csv(cli, command):
    cli("db", "upgrade")
    cli(*command.split(), "-o", "answer.JSON")
    assert json.loads(Path("answer.JSON").read_text("utf-8"))
    cli(*command.split(), "-o", "answer.csv", "--bom")
    plain = cli(*command.split(), "--format=csv").out
    assert Path("answer.csv").read_bytes() == plain.encode("utf-8-sig")
    assert "only for CSV" in cli(*command.split(), "--bom", code=2).err


@pytest.mark.sampled
@pytest.mark.parametrize("command", [*WITH_PAGES, "report 1"])
def test_a_page_and_its_charts(cli, command):
    cli(*command.split(), "-o", "page.html", "--charts", "charts")
    assert (
        Path("page.html").read_text("utf-8").count("<svg") == len([*Path("charts").iterdir()]) > 0
    )


def test_a_given_format_wins_and_one_that_cannot_be_had_is_warned_of(cli):
    cli("report", 1, "-o", "kept.html", "--format=text")
    assert "writes no parquet" in cli("report", 1, "-o", "report.parquet").err
    assert Path("kept.html").read_bytes() == Path("report.parquet").read_bytes()
    cli("sql", "SELECT 1", "-o", "rows.parquet")
    assert Path("rows.parquet").read_bytes().startswith(b"PAR1")
