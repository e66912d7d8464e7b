"""The autograder, in Gradescope's folder layout. The keys and values are from its specification."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.classroom.exports import CPP, FILES, MAKEFILE, PYTHON, RIGHT, Y_AS_VOWEL, lay_out
from tests.helpers import PROGRAM, write

AT_THE_TOP = {"score", "execution_time", "output", "output_format", "test_output_format"}
AT_THE_TOP |= {"test_name_format", "visibility", "stdout_visibility", "extra_data", "tests"}
IN_A_TEST = {"score", "max_score", "status", "name", "name_format", "number", "output"}
IN_A_TEST |= {"output_format", "tags", "visibility", "extra_data"}


def failed_tests(results):
    assert set(results) <= AT_THE_TOP
    assert results["output_format"] == "text"
    assert results["score"] == sum(test["score"] for test in results["tests"])
    assert sum(test["max_score"] for test in results["tests"]) == 100
    for test in results["tests"]:
        assert set(test) <= IN_A_TEST
        assert test["status"] == ("passed" if test["score"] >= test["max_score"] else "failed")
    return [test["name"] for test in results["tests"] if test["status"] == "failed"]


def unpack(cli, *options):
    cli("check", "--gradescope-zip=grader.zip", *options)
    with zipfile.ZipFile("grader.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall("autograder/source")
    shutil.copy("autograder/source/run_autograder", "autograder")
    Path("autograder/run_autograder").chmod(0o755)


def submit(files):
    shutil.rmtree("autograder/submission", ignore_errors=True)
    Path("autograder/submission").mkdir()
    lay_out("autograder/submission", files)
    subprocess.run(["./run_autograder"], cwd="autograder", check=True)
    return json.loads(Path("autograder/results/results.json").read_text())


def test_the_autograder_always_writes_results(cli, hard):
    unpack(cli, "--run", f"{PYTHON} game.py", *FILES)
    assert submit({"game.py": RIGHT})["score"] == 0
    Path("autograder/source/venv").symlink_to(Path(PROGRAM).parents[1])
    plain = RIGHT.replace("    show_extra_credit(won)\n", "")
    for files, score, failed in [
        ({"hw 1/game.py": RIGHT, "hw 1/notes.py": ""}, 100.5, []),
        ({"game.py": plain}, 100, []),
        ({"game.py": Y_AS_VOWEL}, 90.25, ["Word values"]),
    ]:
        results = submit(files)
        assert (results["score"], failed_tests(results)) == (score, failed)
    nothing = submit({})
    assert (nothing["score"], len(failed_tests(nothing))) == (0, 9)
    assert not list(Path("autograder").glob("*.db"))


def test_a_program_that_is_missing_gets_a_zero_with_the_reason(cli, hard):
    cli(
        "check", "--run=./missing", *FILES, "--format=gradescope", "-o", write("r.json", ""), code=1
    )
    results = json.loads(Path("r.json").read_text())
    assert (results["score"], len(failed_tests(results))) == (0, 9)
    assert "'./missing': No such file" in results["output"]


@pytest.mark.slow
@pytest.mark.skipif(not all(map(shutil.which, ("make", "g++", "javac"))), reason="needs compilers")
def test_its_own_wheel_installs_and_marks_a_project(cli):
    unpack(cli)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    setup = ["bash", "autograder/source/setup.sh"]
    subprocess.run(setup, check=True, env=os.environ | {"PATH": path})
    results = submit({"Makefile": MAKEFILE, "main.cpp": CPP})
    assert (results["score"], failed_tests(results)) == (100, [])
    subprocess.run(["autograder/source/venv/bin/jackblack-db", "simulate", "--quiet"], check=True)
