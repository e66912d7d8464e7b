"""What a student's program can and cannot do to the teacher's machine."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.execution import kernel
from tests.classroom.mutants import SOLUTION
from tests.helpers import finish, processes_under, start, wait_until, write

SOURCE = SOLUTION.read_text("utf-8")
PYTHON = (sys.executable, "-S")
FILES = ("--deck=deck", "--players=players")

needs_landlock = pytest.mark.skipif(not kernel.landlock_version(), reason="needs Landlock")


def hand_in(path, source=SOURCE):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    return write(path, source)


def verdict_on(setup, first_lines, **options):
    """Mark a class of one, whose right solution starts with these lines."""
    hand_in("class/ann.py", f"import os, subprocess, sys\n{first_lines}\n{SOURCE}")
    return api.check_program([*PYTHON, "{}"], ["class"], setup=setup, **options)[0]


def matching(verdicts):
    return {Path(verdict["file"]).stem for verdict in verdicts if verdict["matches"]}


@pytest.mark.parametrize("command", [["{}"], ["class/ann.py"]], ids=["a class", "one program"])
def test_a_program_saves_files_in_its_own_copy(small, command):
    saves = "for name in ('output.txt', 'deck', __file__): open(name, 'w').write('log')\n"
    source = Path(hand_in("class/ann.py", saves + SOURCE)).read_text()
    write("output.txt", "mine")
    deck = Path("deck").read_text()
    [verdict] = api.check_program([*PYTHON, *command], ["class"] * ("{}" in command), setup=small)
    assert verdict["matches"]
    files = ("output.txt", "deck", "class/ann.py")
    assert [Path(name).read_text() for name in files] == ["mine", deck, source]


@needs_landlock
@pytest.mark.parametrize(
    "attempt",
    [
        "open(MARKS).read()",
        "open(MARKS, 'a').write('100')",
        "open(MARKS + '.new', 'w')",
        "os.remove(MARKS)",
        "os.truncate(MARKS, 0)",
        "os.rename(MARKS, 'mine')",
        "os.listdir(os.path.dirname(MARKS))",
        "os.symlink(MARKS, 'link'); open('link').read()",
        "open(f'/proc/{TEACHER}/environ').read()",
        "os.kill(TEACHER, 0)",
    ],
)
def test_the_teachers_files_and_processes_are_closed(small, attempt):
    if "kill" in attempt and kernel.what_is_left_open():
        pytest.skip("needs Linux 6.12")
    marks = Path(write("grades.csv", "ann,12")).resolve()
    verdict = verdict_on(small, f"MARKS, TEACHER = {str(marks)!r}, {os.getpid()}\n{attempt}")
    assert verdict["errors"][-1].startswith(("PermissionError", "OSError"))
    assert marks.read_text() == "ann,12"


@pytest.mark.parametrize("command", ["{} class", "class/ann.py"])
def test_no_secret_or_absolute_path_is_on_the_students_page(cli, small, monkeypatch, command):
    monkeypatch.setenv("SCHOOL_TOKEN", "hunter2")
    write("grades.csv", "bob,failed")
    spy = "import json, os, sys\nprint(dict(os.environ), file=sys.stderr)\n"
    spy += "if os.path.exists('grades.csv'): print(open('grades.csv').read(), file=sys.stderr)\n"
    Path("my marking").mkdir()
    hand_in("my marking/class/ann.py", f"{spy}json.loads('{{')")
    work = str(Path("my marking", command.split()[-1]).resolve())
    words = ("{}", work) if "{}" in command else (f"'{work}'",)
    marking = ("check", "--run", f"{sys.executable} {words[0]}", *words[1:])
    files = [f"--{name}={Path(name).resolve()}" for name in ("deck", "players")]
    cli(*marking, *files, "--feedback=pages", code=1)
    [page] = (path.read_text() for path in Path("pages").iterdir())
    assert "JSONDecodeError" in page
    for secret in ("hunter2", "bob,failed", "my marking", str(Path.cwd()), sys.base_prefix):
        assert secret not in page


def test_it_gets_only_a_few_of_our_variables(small, monkeypatch):
    monkeypatch.setenv("SCHOOL_TOKEN", "hunter2")
    assert verdict_on(small, "assert 'SCHOOL_TOKEN' not in os.environ and os.environ['PATH']")[
        "matches"
    ]


@needs_landlock
@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_it_cannot_reach_a_server(small, kind):
    with socket.socket(type=kind) as server:
        server.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            server.listen()
        call = f"import socket; socket.socket(type={kind}).connect({server.getsockname()})"
        assert verdict_on(small, call)["errors"][-1].startswith("PermissionError")


def test_classmates_neither_help_nor_harm_each_other(small):
    hand_in("class/ann.py", f"import random\nrandom.seed(1)\n{SOURCE}")
    hand_in("class/random.py", "raise SystemExit('mine')")
    hand_in("class/bob.py", "import runpy\nrunpy.run_path('class/ann.py', run_name='__main__')")
    hand_in("class/cy.py", "import runpy\nrunpy.run_module('ann', run_name='__main__')")
    assert matching(api.check_program([*PYTHON, "{}"], ["class"], setup=small)) == {"ann"}


def test_a_link_in_a_students_folder_brings_nothing_else_in(small):
    hand_in("class/ann/game.py")
    Path("class/bob").mkdir()
    Path("class/bob/game.py").symlink_to("../ann/game.py")
    assert matching(api.check_program([*PYTHON, "{}/game.py"], ["class"], setup=small)) == {"ann"}


@pytest.mark.parametrize(
    ("command", "submissions"),
    [
        ([*PYTHON, "ann/game.py"], []),
        ([*PYTHON, "{}"], ["ann/game.py", "bob/game.py"]),
        ([*PYTHON, "{}"], ["ann/game.py"]),
        ([*PYTHON, "{}/game.py"], ["ann", "ann/lib"]),
        (["sh", "ann/start.sh"], []),
        (["sh", "-c", f'{sys.executable} -S ann/game.py "$@"', "-"], []),
    ],
)
def test_a_program_has_its_own_modules(small, command, submissions):
    hand_in("ann/game.py", f"import lib.rules\n{SOURCE}")
    hand_in("ann/lib/rules.py", "")
    hand_in("bob/game.py", "")
    hand_in("ann/start.sh", f'{sys.executable} -S ann/game.py "$@"')
    assert api.check_program(command, submissions, setup=small)[0]["matches"]


@pytest.mark.parametrize("path", ["../class/ann.py", "../work/../class/ann.py"])
def test_one_student_of_a_class_gets_no_classmates_file(small, monkeypatch, path):
    hand_in("class/ann.py", "import bob")
    hand_in("class/bob.py")
    Path("work").mkdir()
    monkeypatch.chdir("work")
    [verdict] = api.check_program([*PYTHON, "{}"], [path], setup=small)
    assert "ModuleNotFoundError" in "".join(verdict["errors"])


def test_a_program_outside_the_working_folder_is_copied_too(small, monkeypatch):
    game = Path(hand_in("ann/game.py", f"open(__file__, 'w')\n{SOURCE}")).resolve()
    Path("work").mkdir()
    monkeypatch.chdir("work")
    for path in (str(game), "../ann/game.py"):
        assert api.check_program([*PYTHON, path], setup=small)[0]["matches"]
    assert game.read_text().endswith(SOURCE)


def test_allow_opens_a_path_for_reading_only(cli, small):
    words = Path(hand_in("given/words.txt", "apple")).resolve()
    hand_in("game.py", f"open('given/words.txt'), open({str(words)!r})\n{SOURCE}")
    marking = ("check", "--run", f"{sys.executable} -S game.py", *FILES)
    assert "--allow PATH" in cli(*marking, code=1).err
    assert "--allow given" in cli(*marking, "--allow=given").out
    hand_in("game.py", "open('given/words.txt', 'w')")
    cli(*marking, "--allow=given", code=1)
    assert words.read_text() == "apple"
    assert "does not exist" in cli(*marking, "--allow=gone", code=2).err


@pytest.mark.parametrize("how", ["by its path", "on PATH", "from a script"])
def test_a_virtual_environment_in_the_teachers_folder_works(small, monkeypatch, how):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    write(next(Path(".venv/lib").glob("*/site-packages")) / "course_library.py", "")
    hand_in("class/ann.py", f"import course_library\n{SOURCE}")
    command = {
        "by its path": [".venv/bin/python"],
        "on PATH": ["python"],
        "from a script": ["sh", write("run.sh", '.venv/bin/python "$@"')],
    }[how]
    if how == "on PATH":
        monkeypatch.setenv("PATH", f"{Path('.venv/bin').resolve()}:{os.environ['PATH']}")
    assert api.check_program([*command, "{}"], ["class"], setup=small)[0]["matches"]


HELLO = "Running simulation with players:"
COMPILED = {
    "gcc": ("game.c", f'#include <stdio.h>\nint main() {{ puts("{HELLO}"); }}', "./a.out"),
    "javac": (
        "Game.java",
        "class Game { public static void main(String[] a) throws Exception "
        f'{{ java.io.File.createTempFile("log", null); System.out.println("{HELLO}"); }} }}',
        "java Game",
    ),
}


@pytest.mark.parametrize("compiler", ["gcc", pytest.param("javac", marks=pytest.mark.slow)])
def test_a_compiler_and_what_it_makes_run_in_the_sandbox(small, compiler):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    file, source, run = COMPILED[compiler]
    script = write("run.sh", f"{compiler} {write(file, source)} && {run}")
    verdicts = api.check_program(["sh", script], setup=small, time_limit=60)
    subprocess.run([compiler, file], check=True)
    verdicts += api.check_program(run, setup=small, time_limit=60)
    assert [(v["errors"], v["line"]) for v in verdicts] == [([], 2), ([], 2)]


@pytest.mark.parametrize("where", ["exec(FILL)", "subprocess.run([sys.executable, '-c', FILL])"])
def test_a_program_that_fills_memory_is_stopped(small, where):
    fill = "import time\nheld = [b'x' * 2**20 for _ in range(200)]\ntime.sleep(60)"
    verdict = verdict_on(small, f"FILL = {fill!r}\n{where}", memory_limit=100, time_limit=30)
    assert (verdict["trouble"], verdict["score"]) == ("crashed", 0)
    assert "memory limit, 100 MB" in verdict["reason"]


DAEMON = "subprocess.Popen(['sleep', '600'], start_new_session=True)"


def test_what_a_program_leaves_running_is_stopped(small, monkeypatch):
    Path("tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(Path("tmp").resolve()))
    assert verdict_on(small, DAEMON)["matches"]
    assert (processes_under("tmp"), list(Path("tmp").iterdir())) == ([], [])


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_program_ends_when_we_do(small, how):
    write("game.py", f"import subprocess\n{DAEMON}\nopen('started', 'w')\nwhile True: pass")
    Path("tmp").mkdir()
    marking = ("check", "--run", f"{sys.executable} game.py", *FILES, "--time-limit=600")
    process = start(*marking, env={"TMPDIR": str(Path("tmp").resolve())})
    try:
        wait_until(lambda: any(Path("tmp").glob("*/started")))
        assert len(processes_under("tmp")) == 2
    finally:
        process.send_signal(how)
        finish(process, -how)
    wait_until(lambda: not processes_under("tmp") and not any(Path("tmp").iterdir()))


def test_a_traceback_names_the_students_file_through_a_linked_temporary_folder(small, monkeypatch):
    Path("real").mkdir()
    Path("linked").symlink_to("real")
    monkeypatch.setattr(tempfile, "tempdir", str(Path("linked").absolute()))
    assert '  File "class/ann.py", line 2, in <module>' in [
        line.replace('"./', '"') for line in verdict_on(small, "1 / 0")["errors"]
    ]


def test_a_system_that_cannot_confine_says_so_in_one_line(cli, small, monkeypatch):
    marking = ("check", "--run", f"{sys.executable} -S {hand_in('game.py')}", *FILES)
    monkeypatch.setattr(kernel, "landlock_version", lambda: 0)
    assert len([line for line in cli(*marking).err.splitlines() if "confine" in line]) == 1


def test_work_that_is_too_large_to_copy_costs_only_its_owner(small, monkeypatch):
    monkeypatch.setattr("jackblack_db.execution.submissions.MOST_MEGABYTES", 1)
    hand_in("class/ann/game.py")
    hand_in("class/bob/game.py")
    hand_in("class/bob/film.mp4", "x" * 2**21)
    ann, bob = api.check_program([*PYTHON, "{}/game.py"], ["class"], setup=small)
    assert (ann["matches"], bob["score"]) == (True, 0)
    assert "over 1 MB" in bob["reason"]


def test_a_student_who_is_marked_again_alone_gets_the_same_mark(small):
    hand_in("class/ann.py")
    hand_in("class/bob.py", "import ann, runpy\nrunpy.run_module('ann', run_name='__main__')")
    assert not matching(api.check_program([*PYTHON, "{}"], ["class/bob.py"], setup=small))


def test_a_program_has_the_data_and_folders_that_it_names_and_a_wrapper_its_modules(small):
    uses = "import sys\nsys.path.append('ann/lib')\nimport rules\nopen('ann/vowels.txt')\n"
    for file, text in {"game.py": uses + SOURCE, "lib/rules.py": "", "vowels.txt": ""}.items():
        hand_in(f"ann/{file}", text)
    assert api.check_program([*PYTHON, "ann/game.py"], setup=small)[0]["matches"]
    hand_in("class/bob.py")
    hand_in("tools/starter.py", "import runpy, sys\ndel sys.argv[0]")
    hand_in("tools/wrap.py", "from starter import *\nrunpy.run_path(sys.argv[0], {}, '__main__')")
    assert matching(api.check_program([*PYTHON, "tools/wrap.py", "{}"], ["class"], setup=small))


@needs_landlock
def test_a_folder_on_the_path_does_not_open_what_lies_beside_it(small, monkeypatch):
    course = Path(hand_in("course/grades.csv")).resolve().parent
    for folder in ("course/bin", "course/lib", "work"):
        Path(folder).mkdir()
    monkeypatch.setenv("PATH", f"{course}/bin:{os.environ['PATH']}")
    monkeypatch.chdir("work")
    verdict = verdict_on(small, f"os.listdir('{course}/lib'); open('{course}/grades.csv')")
    assert verdict["errors"][-1].endswith("grades.csv'")


def test_the_command_for_a_student_keeps_its_interpreter(cli, small):
    command = f"{sys.executable} -S {Path(hand_in('game.py')).resolve()}"
    output = cli("check", "--run", command, *FILES, "--format=gradescope").json["output"]
    assert f"--run '{Path(sys.executable).name} -S game.py'" in output
