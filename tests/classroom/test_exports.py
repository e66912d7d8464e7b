"""A class as it arrives: from Moodle, Canvas or Gradescope, with work that must be built."""

import hashlib
import io
import shutil
import tarfile
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.execution import archives, kernel, rosters
from tests.classroom import student
from tests.classroom.exports import CPP, FILES, MAKEFILE, PYTHON, RIGHT, Y_AS_VOWEL, lay_out, zipped
from tests.helpers import DB, write
from tests.tournaments.samples import SMALL, hitting_to, small_deck, standings

PROJECT = zipped(
    {
        "my project/game.py": f"import helper\n{Y_AS_VOWEL}",
        "my project/helper.py": "",
        "my project/test_game.py": "import game",
        "__MACOSX/my project/._game.py": b"\0\5",
    }
)
NAMES = """
submission_11:
  :submitters:
  - :name: Ann Lee
    :sid: '0011'
  :created_at: 2026-12-01 10:00:00.000000000 Z
submission_12:
  :submitters:
  - :name: Zoë O'Neil
submission_13:
  :submitters:
  - :name: Cy
"""
EXPORTS = {
    "moodle": {
        "Ann Lee_11_assignsubmission_file/game.py": RIGHT,
        "Ann Lee_11_assignsubmission_onlinetext/onlinetext.html": "Sorry it is late",
        "Zoë O'Neil_12_assignsubmission_file_/hw 1.zip": PROJECT,
        "Cy_13_assignsubmission_file/essay.pdf": "%PDF",
    },
    "flat moodle": {
        "Ann Lee_11_assignsubmission_file_game.py": RIGHT,
        "Ann Lee_11_assignsubmission_file_README.txt": "",
        "Zoë O'Neil_12_assignsubmission_file_hw.zip": PROJECT,
        "Cy_13_assignsubmission_file_hw.zip": "not a zip",
        "index.html": "",
    },
    "canvas": {
        "Ann Lee_11_901_game-2.py": f"import rules\n{RIGHT}",
        "Ann Lee_11_902_rules-1.py": "",
        "Zoë O'Neil_LATE_12_903_hw.zip": PROJECT,
        "Cy_13_link.html": "<a>",
    },
    "gradescope": {
        "assignment_7_export/submission_metadata.yml": NAMES,
        "assignment_7_export/submission_11/hw/game.py": RIGHT,
        "assignment_7_export/submission_12/hw.zip": PROJECT,
    },
    "by hand": {"Ann Lee/hw/game.py": RIGHT, "Zoë O'Neil.zip": PROJECT, "Cy.docx": ""},
}
EXPECTED = [("Ann Lee", 100), ("Cy", 0), ("Zoë O'Neil", 90)]


def scores(verdicts):
    return [(verdict["student"], verdict["score"]) for verdict in verdicts]


def needs(*tools):
    return pytest.mark.skipif(not all(map(shutil.which, tools)), reason=f"needs {tools}")


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_each_student_one_row_as_a_folder_or_a_zip(hard, export):
    folder, file = lay_out("my class", EXPORTS[export]), write("c.zip", zipped(EXPORTS[export]))
    hashes = set()
    for given, command in ((folder, "game.py"), (file, "{}"), (file, "{}/game.py")):
        verdicts = api.check_program(f"{PYTHON} {command}", [given], setup=hard)
        assert scores(verdicts) == EXPECTED, (given, command)
        assert verdicts[1]["reason"]
        hashes.add(tuple(verdict["source_hash"] for verdict in verdicts))
    assert len(hashes) == 1


def test_saved_outputs_come_in_exports_too(hard):
    files = {
        "Ann_1_assignsubmission_file/out.txt": student.output("deck", "players"),
        "Ann_1_assignsubmission_file/game.py": RIGHT,
        "Ann_1_assignsubmission_file/README": "Hello",
        "Ann_2_assignsubmission_file/hw.zip": zipped({"o": student.output("deck", "players", "y")}),
    }
    verdicts = api.check(hard, [write("class.zip", zipped(files))])
    assert scores(verdicts) == [("Ann (1)", 100), ("Ann (2)", 90)]


def test_each_member_of_a_group_has_a_row_with_their_id(hard):
    names = NAMES.replace("  :created_at", "  - :name: No\n    :sid: 7\n  :created_at")
    lay_out("class", {"submission_metadata.yml": names, "submission_11/game.py": RIGHT})
    verdicts = api.check_program(f"{PYTHON} game.py", ["class"], setup=hard)
    assert [(v["student"], v["student_id"], v["score"]) for v in verdicts if v["score"]] == [
        ("Ann Lee", "0011", 100),
        ("No", "7", 100),
    ]
    assert verdicts[0]["source_hash"] == hashlib.sha256(RIGHT.encode()).hexdigest()


def test_the_teachers_own_program_never_stands_in_for_a_students(hard):
    write("game.py", RIGHT)
    lay_out("class", {"ann/game.py": RIGHT, "bob/other.py": ""})
    verdicts = api.check_program(f"{PYTHON} game.py", ["class"], setup=hard)
    assert scores(verdicts) == [("ann", 100), ("bob", 0)]


def test_two_versions_are_not_guessed_between(hard):
    lay_out("class", {"ann/old/game.py": "", "ann/new/game.py": RIGHT, "bob/game.py": RIGHT})
    ann, _ = api.check_program(f"{PYTHON} game.py", ["class"], setup=hard)
    assert ann["trouble"] == "no-work"
    assert "'new', 'old'" in ann["reason"]


@pytest.mark.parametrize(
    "path", ["../out.py", "/tmp/out.py", "a/../../out.py", "..\\out.py", "C:/a"]
)
def test_a_path_that_leaves_its_folder_is_refused(cli, hard, path):
    bad = zipped({"game.py": RIGHT, path: ""})
    marking = (*FILES, "--run", f"{PYTHON} game.py", "--format=json")
    assert "leaves its folder" in cli("check", write("class.zip", bad), *marking, code=2).err
    assert not DB.exists()
    lay_out("class", {"ann.zip": bad, "bob/game.py": RIGHT})
    ann, bob = cli("check", "class", *marking, code=1).json
    assert (ann["score"], bob["score"]) == (0, 100)
    assert "leaves its folder" in ann["reason"]


def test_a_zip_past_the_limit_is_refused_before_it_is_unpacked(cli, hard, monkeypatch):
    monkeypatch.setattr(rosters, "FOR_A_CLASS", archives.Room(files=10, megabytes=1))
    monkeypatch.setattr(archives, "_write", None)
    for files in ({"ann.txt": bytes(2**21)}, {f"{n}.txt": "" for n in range(11)}):
        assert "the limit" in cli("check", write("c.zip", zipped(files)), *FILES, code=2).err


def test_a_tar_file_is_unpacked_without_its_links(hard):
    Path("class").mkdir()
    with tarfile.open("class/ann.tar.gz", "w:gz") as tar:
        file, link = tarfile.TarInfo("./hw/game.py"), tarfile.TarInfo("hw/marks")
        source = f"import os\nassert not os.path.lexists('marks')\n{RIGHT}".encode()
        file.size, link.type, link.linkname = (
            len(source),
            tarfile.SYMTYPE,
            str(Path("deck").resolve()),
        )
        tar.addfile(file, io.BytesIO(source))
        tar.addfile(link)
    assert scores(api.check_program(f"{PYTHON} game.py", ["class"], setup=hard)) == [("ann", 100)]


@needs("make", "g++")
def test_work_is_built_from_its_sources_in_a_private_copy(cli, hard):
    files = {
        "ann/hw/Makefile": MAKEFILE,
        "ann/hw/main.cpp": CPP,
        "bob/Makefile": MAKEFILE,
        "bob/main.cpp": "int main() { return nothing; }",
        "cy/Makefile": "JackBlack:\n\ttouch elsewhere\n",
    }
    lay_out("class", files)
    for stale in ("class/ann/hw/JackBlack", "class/cy/JackBlack"):
        shutil.copy(shutil.which("true"), stale)
    before = sorted(Path("class").rglob("*"))
    marking = ("check", "class", "--build=make", "--run=./JackBlack", *FILES, "--format=json")
    ann, bob, cy = cli(*marking, code=1).json
    assert [(one["score"], one["trouble"]) for one in (ann, bob, cy)] == [
        (100, None),
        (0, "build-failed"),
        (0, "not-started"),
    ]
    assert "main.cpp:1:21: error" in "\n".join(bob["errors"])
    assert sorted(Path("class").rglob("*")) == before


@pytest.mark.skipif(not kernel.landlock_version(), reason="needs Landlock")
def test_a_build_is_confined(hard):
    marks = Path(write("grades.csv", "secret")).resolve()
    lay_out("class", {"ann/build.sh": f"cat '{marks}'; echo 100 > '{marks}'", "bob/build.sh": ""})
    ann, _ = api.check_program("true", ["class"], build="sh build.sh", setup=hard)
    assert ann["trouble"] == "build-failed"
    assert "secret" not in str(ann)
    assert marks.read_text() == "secret"


@needs("g++")
def test_a_student_builds_their_own_and_stores_nothing(cli, hard, monkeypatch):
    lay_out("hw", {"Makefile": MAKEFILE, "main.cpp": CPP})
    cli("check", "hw", "--build=make", "--run=./JackBlack", *FILES)
    monkeypatch.chdir("hw")
    cli("check", "--auto", "--deck=../deck", "--players=../players")
    assert not list(Path("..").rglob("*.db"))


JAVA = """package hw;
public class Play { public static void main(String[] a) { System.out.println(Text.HELLO); } }"""
HELLO = 'package hw; class Text { static String HELLO = "Running simulation with players:"; }'


@pytest.mark.slow
@needs("make", "g++", "javac")
def test_auto_recognises_each_language(hard):
    files = {
        "made/Makefile": MAKEFILE.replace("JackBlack", "prog"),
        "made/main.cpp": CPP,
        "parts/src/play.cpp": f'#include "box.h"\nint other(), one = other();\n{CPP}',
        "parts/src/Setup.cpp": "int other() { return 1; }",
        "parts/build/Makefile": "# CMAKE generated file: DO NOT EDIT!\nall:\n\tfalse",
        "parts/src/box.cpp": "template <class T> void Box<T>::open() {}",
        "parts/src/test_other.cpp": "int main() {}",
        "parts/include/box.h": 'template <class T> struct Box {void open();};\n#include "box.cpp"',
        "python.zip": PROJECT,
        "lone.cpp": CPP,
        "java/src/hw/Play.java": JAVA,
        "java/src/hw/Text.java": HELLO,
        "java/test/PlayTest.java": "import org.junit.Test;",
    }
    java, *others = api.check_program(None, [lay_out("class", files)], auto=True, setup=hard)
    assert (java["line"], java["errors"]) == (2, [])
    assert scores(others) == [("lone", 100), ("made", 100), ("parts", 100), ("python", 90)]


STRATEGIES = {
    "Ann Lee_1_assignsubmission_file/bot.py": "from .limits import MOST\n"
    + hitting_to(20).replace("20", "MOST"),
    "Ann Lee_1_assignsubmission_file/limits.py": "MOST = 20",
    "Ann Lee_1_assignsubmission_file/test_it.py": "from bot import decide",
    "Ann Lee_1_assignsubmission_file/scratch.py": "def (",
    "Bob_2_assignsubmission_file/hw.zip": zipped({"my bot/bot.py": hitting_to(25)}),
    "Cy_3_assignsubmission_file/essay.pdf": "",
}


@pytest.mark.parametrize("given", ["class.zip", "class", "class/*"])
def test_a_tournament_takes_the_same_exports(cli, given):
    small_deck()
    lay_out("class", STRATEGIES)
    write("class.zip", zipped(STRATEGIES))
    rows = standings(cli, *Path().glob(given), *SMALL)
    assert {name: row["status"] for name, row in rows.items()} == {
        "Ann_Lee": "ranked",
        "Bob": "ranked",
        "Cy": "failed to load",
    }
    assert rows["Bob"]["win_rate"] == standings(cli, "20", "25", *SMALL)["25"]["win_rate"]
    assert rows["Bob"]["strategy"].startswith(given.rstrip("*"))
    assert "unplayed" not in cli("verify", "tournament:1", "--strategy=class.zip").out


@pytest.mark.parametrize("given", ["class", "class/*"])
def test_a_tournament_of_plain_folders_has_a_row_for_each_student(cli, given):
    small_deck()
    files = {name.partition("_")[0] + name[name.index("/") :]: v for name, v in STRATEGIES.items()}
    files["Bob.zip"] = files.pop("Bob/hw.zip")
    lay_out("class", files)
    rows = standings(cli, *Path().glob(given), *SMALL)
    assert sorted(row["status"] for row in rows.values()) == ["failed to load", "ranked", "ranked"]


def test_a_folder_that_the_build_needs_may_be_empty(hard):
    files = {"game.py": RIGHT, "obj/": "", "out/.gitkeep": ""}
    lay_out("class", {"ann.zip": zipped(files), "bob/game.py": RIGHT, "bob/out/.gitkeep": ""})
    Path("class/bob/obj").mkdir()
    build = "cp game.py obj/a.py && cp obj/a.py out/a.py"
    verdicts = api.check_program(f"{PYTHON} out/a.py", ["class"], build=build, setup=hard)
    assert scores(verdicts) == [("ann", 100), ("bob", 100)]


def test_programs_are_not_marked_as_if_they_were_output(cli, hard):
    assert "--auto" in cli("check", lay_out("class", EXPORTS["moodle"]), *FILES, code=2).err
    assert not DB.exists()


@pytest.mark.parametrize(
    "files",
    [
        ["hw_1_2027_ann.py", "hw_1_2027_bob.py"],
        ["cs_2027_01_ann.py", "cs_2027_02_bob.py"],
        ["ann.cpp", "bob.cpp"],
        ["Makefile", "ann/game.py", "bob/game.py"],
    ],
)
def test_a_class_is_not_taken_for_one_student(cli, hard, files):
    lay_out("class", dict.fromkeys(files, "") | {files[0]: "int main() {}"})
    marking = ("check", "class", "--run=true", *FILES, "--format=json")
    cli(*marking, "--feedback=class/pages", "--output=class/marks.json", code=1)
    cli(*marking[:-1], "--output=class/marks.csv", code=1)
    assert len(cli(*marking, code=1).json) == len(files)
