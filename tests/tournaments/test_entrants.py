import csv
import io
from pathlib import Path

import pytest

from tests.helpers import DB, write
from tests.tournaments.samples import SMALL, hitting_to, standings, write_class


def test_entrants_are_named_by_their_files(cli):
    write_class("class/ann", main=20)
    write_class("class/bob", main=25)
    write_class(**{"Zoë Li": 22, "a=b": 23, "chase": 24, "._junk": b"\0\5", "__init__": ""})
    write("class/notes.txt", "Due on Friday")
    write("class/LOUD.PY", "\ufeff" + hitting_to(21).replace("\n", "\r\n"))
    assert "notes.txt" in cli("tournament", "class", *SMALL).err
    rows = standings(cli, "class", "class/ann/", "class/bob/main.py", "Chase", "chase", *SMALL)
    names = {"ann/main", "bob/main", "Zoë_Li", "a_b", "class/chase", "chase", "chase#2", "LOUD"}
    assert {name for name, row in rows.items() if row["status"] == "ranked"} == rows.keys() == names


@pytest.mark.slow
def test_files_of_one_name_keep_their_names_in_any_order(cli):
    folders = [write_class("ann/src", main=20), write_class("bob/src", main=25)]
    for given in (folders, folders[::-1]):
        assert list(standings(cli, *given, *SMALL)) == ["bob/src/main", "ann/src/main"]


def test_an_entrant_that_a_classmate_imports_is_still_entered(cli):
    write_class(ann="decide = lambda view: 'stand'\n", bob="from ann import decide\n")
    assert standings(cli, "class", 20, *SMALL)["ann"]["status"] == "ranked"


def test_long_names_stay_beside_their_figures_in_the_text(cli):
    stem = "-1234567-87654321_week3_strategy_final"
    write_class(**{f"hubert{stem}": 20, f"ann{stem}": 25, f"ann{stem}-2": 27})
    lines = cli("tournament", "class", *SMALL).out.split("Standings\n")[1].splitlines()
    assert "behind best" in lines[0]
    names = {"hubert-1234567-8765432...", "ann-1234567...ategy_final", "ann-1234567...egy_final-2"}
    assert {line.split()[1] for line in lines[1:4]} == names


def test_names_and_errors_stay_text_everywhere(cli):
    shouts = "def decide(view):\n    raise ValueError('<script>\\x1b[2J' + 'x' * 9999)\n"
    write_class(**{"<b>&": 22, "@SUM(1)": 25, "\x1b[31m": 20, "shouts": shouts})
    text = cli("tournament", "class", *SMALL).out
    page = cli("tournaments", "show", 1, "--format=html").out
    assert "\x1b" not in text + page
    assert "<script>" not in page
    assert "&lt;b&gt;&amp;" in page
    rows = list(csv.DictReader(io.StringIO(cli("tournaments", "show", 1, "--format=csv").out)))
    assert rows[0]["name"] == "'@SUM(1)"
    assert len(rows[-1]["reason"]) < 600


def test_the_page_has_the_standings_a_chart_and_every_name_in_full_in_its_grid(cli):
    name = "Wolfeschlegelsteinhausenbergerdorff_Hubert"
    write_class(**{name: 25})
    page = cli("tournament", "class", *range(5, 29), *SMALL, "--format=html").out
    grid = page.split('<section class="matrix">')[1].split("</section>")[0]
    assert "<h2>Standings</h2>" in page
    assert "with its 95% interval" in page
    # Its 25 columns are cut into two parts, and each part has every row.
    assert (grid.count(f"<span>{name}</span>"), grid.count(f'"row">{name}<')) == (1, 2)
    assert grid.count('class="better"') == grid.count('class="worse"') > 100


def test_an_output_never_replaces_an_entrant(cli):
    write_class(ann=25, bob=20)
    cli("tournament", "class", *SMALL, "--output=class/ann.py", code=2)
    assert Path("class/ann.py").read_text("utf-8") == hitting_to(25)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "takes 2 to 500 entrants, not 0"),
        ("25 26 --seats 3", "takes 3 to 500 entrants, not 2"),
        ("25 gone.py", "There is no file 'gone.py'"),
        ("25 clas", "'clas' is no folder or .py file"),
        ("25 20 --target 21", "'25' is no folder or .py file"),
        ("25 26 --seats 11", "--seats can be 2, 3"),
        ("25 26 --game war", "War has no tournaments"),
        ("25 26 --game poker", "must be one of"),
        ("25 26 --game doudizhu --game-file kuhn.py", "cannot be used together"),
        ("random random random --game doudizhu --deck my.deck", "Leave out --deck"),
        ("random random random --game doudizhu --target 21", "No such option"),
        ("25 26 --deck gone.deck", "gone.deck"),
        ("25 26 --trials 0", "number of trials"),
        ("25 26 --trials 100 --precision 1%", "cannot be used together"),
        ("25 26 --time-limit 0", "--time-limit must be above 0"),
        ("25 26 --time-limit nan", "--time-limit must be above 0"),
        ("25 26 --jobs 2 --scheduler x", "cannot be used together"),
        ("25 26 --strategy class", "--strategy is for --resume"),
    ],
)
def test_bad_input_is_refused_before_anything_is_stored(cli, arguments, cause):
    assert cause in cli("tournament", *arguments.split(), code=2).err
    assert not DB.exists()
