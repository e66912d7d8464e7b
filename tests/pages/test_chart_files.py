"""`--charts DIR`."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from jackblack_db.core.pages import Page, Plot, Series
from jackblack_db.output.chart_files import write_charts
from tests.helpers import write

SVG = "{http://www.w3.org/2000/svg}"


def texts_of(path):
    return [text.text for text in ElementTree.parse(path).iter(f"{SVG}text")]


def test_a_reports_charts_become_titled_files_beside_its_text(cli):
    cli("simulate", "--player=<Ann>&=24", "--player=Bob=26")
    done = cli("report", 1, "--charts=new/charts")
    assert (done.out, done.err) == (cli("report", 1).out, "Wrote 2 charts to new/charts.\n")
    totals, win_rate = sorted(Path("new/charts").iterdir())
    assert (totals.name, win_rate.name) == (
        "1-final-totals.svg",
        "2-win-rate-as-the-run-goes-on.svg",
    )
    assert {"Final totals", "<Ann>&", "share of hands"} <= set(texts_of(totals))
    first = totals.read_bytes()
    cli("report", 1, "--charts=new/charts", "--format=html", "--output=page.html")
    assert totals.read_bytes() == first
    assert Path("page.html").read_text("utf-8").count("<svg") == 2


def test_any_title_gives_a_plain_name_inside_the_folder():
    titles = ["../../Ann's\x1b rate", "张伟", "张伟", "long " * 80]
    charts = (Plot("bars", title, "x", "y", [Series("", ["a"], [1])]) for title in titles)
    written = write_charts(Page("Page", charts=charts), "out")
    assert written == sorted(Path("out").iterdir())
    assert [path.name for path in written[:3]] == ["1-anns-rate.svg", "2.svg", "3.svg"]
    assert "../../Ann's\\x1b rate" in texts_of(written[0])


def test_a_page_without_charts_makes_no_folder():
    assert write_charts(Page("Page"), "out") == []
    assert not Path("out").exists()


@pytest.mark.parametrize("folder", ["notes", "notes/below"])
def test_a_file_in_the_folders_place_is_refused_before_any_output(cli, folder):
    cli("simulate")
    write("notes", "mine")
    done = cli("report", 1, "--charts", folder, code=2)
    assert (done.out, Path("notes").read_text()) == ("", "mine")
    assert "notes is a file" in done.err


def test_a_database_with_a_charts_name_is_left_alone(cli):
    database = Path("2-win-rate-as-the-run-goes-on.svg")
    cli("simulate", "--db", database)
    assert "the database in use" in cli("report", 1, "--db", database, "--charts=.", code=2).err
    assert list(Path().glob("*.svg")) == [database]
    cli("verify", "--db", database)
