"""A marking as a stored study."""

import csv
import shutil
import signal
from pathlib import Path

import pytest

import jackblack_db as api
from tests.classroom import student
from tests.classroom.exports import FILES, PYTHON, RIGHT, Y_AS_VOWEL, lay_out
from tests.helpers import DB, finish, query, restore, scalar, start, wait_until, write

MARK = ("check", "class", "--run", f"{PYTHON} {{}}", *FILES)
MARKS = "SELECT student, score, extra_credit_score, word_values_score FROM marks"


@pytest.fixture
def work(hard):
    lay_out("class", {"ann.py": RIGHT, "bob.py": Y_AS_VOWEL, "=cy <b>.py": "1 / 0"})


def test_every_route_gives_the_same_marks(cli, work):
    expected = [("=cy <b>", 0, 0, 0), ("ann", 100, 0.5, 10), ("bob", 90, 0.25, 0)]
    first = cli(*MARK, "--label=hw1", "--format=json", code=1).json
    assert cli("report", "hw1", "--format=json").json == first
    assert api.report(api.open(), "marking:1").verdicts == first
    assert cli("report", "marking:1", "--student=BO", "--format=json").json == first[2:]
    assert query(MARKS) == expected
    assert query("SELECT name, value FROM results") == [row[:2] for row in expected]
    rows = csv.DictReader(cli("report", "hw1", "--format=csv").out.splitlines())
    columns = ("score", "extra_credit_score", "word_values_score")
    assert [tuple(float(row[name]) for name in columns) for row in rows] == [
        e[1:] for e in expected
    ]
    assert list(api.report(api.open(), "hw1").to_pandas()["word_values_score"]) == [0, 10, 0]
    assert cli(*MARK, "--jobs=1", "--format=json", code=1).json == first
    assert (
        api.check_program(f"{PYTHON} {{}}", ["class"], setup=api.jackblack_setup("deck", "players"))
        == first
    )


def test_one_student_stores_nothing(cli, work):
    cli("check", "--run", f"{PYTHON} class/ann.py", *FILES)
    cli("check", "class/ann.py", "--run", f"{PYTHON} {{}}", *FILES)
    cli("check", write("out", student.output("deck", "players")), *FILES)
    assert not DB.exists()


def test_feedback_is_made_again_from_the_database_alone(cli, work):
    cli(*MARK, "--feedback=first", code=1)
    shutil.rmtree("class")
    Path("deck").unlink()
    cli("report", "marking:1", "--feedback=again")
    first, again = ({p.name: p.read_text() for p in Path(f).iterdir()} for f in ("first", "again"))
    assert first == again
    assert set(first) == {"ann.html", "bob.html", "=cy -b.html"}
    page = first["bob.html"].partition("<main>")[2]
    order = [
        "To fix: word values",
        "expected line",
        "Your line",
        "<mark>(",
        "Deck file",
        "Marks by",
    ]
    assert sorted(order, key=page.index) == order
    assert "ZeroDivisionError" in first["=cy -b.html"]
    assert "Deck file" not in first["=cy -b.html"] + first["ann.html"]
    assert "<b>" not in first["=cy -b.html"]


def test_the_page_has_the_spread_and_the_commonest_slips(cli, work):
    page = api.mark(
        api.open(), "class", f"{PYTHON} {{}}", setup=api.jackblack_setup("deck", "players")
    ).page()
    tables = {section.title: section.rows for section in page.sections}
    assert {row[0]: row[1] for row in tables["Spread of marks"] if row[1]} == {
        "0+": 1,
        "90+": 1,
        "100": 1,
    }
    assert tables["Commonest slips"] == [("y-as-vowel", 1)]
    assert "<svg" in cli("report", "marking:1", "--format=html").out


def test_compare_says_whose_work_and_whose_marks_changed(cli, work):
    cli(*MARK, code=1)
    lay_out("class", {"ann.py": f"# Tidied.\n{RIGHT}", "bob.py": RIGHT, "di.py": RIGHT})
    cli(*MARK, code=1)
    cli(*MARK, "--points=tally=20", code=1)

    def changes(*markings):
        rows = cli("compare", *markings, "--format=json").json
        return {row["student"]: (row["work"], row["parts_changed"]) for row in rows}

    assert changes("marking:1", "marking:2") == {
        "=cy <b>": ("same", []),
        "ann": ("changed", []),
        "bob": ("changed", ["word-values", "extra-credit"]),
        "di": ("new", []),
    }
    assert changes("marking:2", "marking:3")["ann"] == ("same", ["tally"])
    assert "tally 20" in cli("compare", "marking:2", "marking:3", "--diff").out


@pytest.mark.parametrize("has_deck", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_it_is_listed_exported_merged_verified_and_deleted(cli, work, has_deck):
    cli(*(MARK if has_deck else MARK[:4]), "--tag=term1", "--db=other.db", code=1)
    cli("simulate", "--quiet")
    for _ in range(2):
        cli("merge", "other.db", "--verify")
    assert query(MARKS) == query(MARKS, db="other.db")
    assert {row["kind"] for row in cli("list", "--tag=term1", "--format=json").json} == {"marking"}
    cli("show", "marking:1", "--source")
    cli("export", "marking:1", "--output=out")
    assert len(Path("out/marking_parts.csv").read_text().splitlines()) == 1 + 3 * 10
    cli("verify")
    cli("delete", "1", "--yes")
    assert scalar("SELECT count(*) FROM decks") == has_deck
    query("UPDATE marking_students SET score = 100 WHERE name = 'bob'")
    assert "bob" in "".join(cli("verify", code=1))
    cli("delete", "marking:1", "--yes")
    assert scalar("SELECT (SELECT count(*) FROM marking_parts) + count(*) FROM decks") == 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_stopped_marking_keeps_its_students_and_resumes(cli, hard, jobs):
    gate = Path(lay_out("gate", {"shut": ""})).resolve()
    waits = f"import os, time\nwhile os.path.exists({str(gate / 'shut')!r}): time.sleep(0.01)\n"
    lay_out("class", {"ann.py": RIGHT, "bob.py": waits + Y_AS_VOWEL, "cy.py": waits + RIGHT})
    marking = (*MARK, "--allow=gate", "--time-limit=600")
    cli("simulate", "--quiet")
    process = start(*marking, f"--jobs={jobs}")
    wait_until(lambda: scalar("SELECT count(score) FROM marks"))
    process.send_signal(signal.SIGINT)
    assert "--resume" in finish(process, 130).err
    assert query("SELECT score FROM marks") == [(100,), (None,), (None,)]
    assert "unfinished" in cli("list").out
    assert "--resume" in cli("report", "marking:1").out
    cli("merge", DB, "--db=copy.db")
    (gate / "shut").unlink()
    write("class/ann.py", "")
    assert "ann" in cli(*marking, "--resume", code=2).err
    write("class/ann.py", RIGHT)
    query("UPDATE marking_students SET reason = 'kept' WHERE name = 'ann'")
    cli(*marking, "--resume", code=1)
    cli("merge", DB, "--db=copy.db")
    for db in (DB, "copy.db"):
        assert query("SELECT marking_id, score FROM marks", db=db) == [(1, 100), (1, 90), (1, 100)]
        assert scalar("SELECT reason FROM marks WHERE student = 'ann'", db=db) == "kept"


def test_a_teachers_own_table_of_marks_stays_theirs(cli, work):
    query("CREATE TABLE marks (name TEXT)", db=restore("0015"))
    cli(*MARK, code=1)
    assert (query("SELECT * FROM marks"), scalar("SELECT count(*) FROM marking_results")) == ([], 3)
