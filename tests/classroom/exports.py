"""Students' work, and the folders and zips that learning systems make of it."""

import io
import shlex
import sys
import zipfile
from pathlib import Path

from tests.classroom.mutants import SOLUTION
from tests.helpers import write

RIGHT = SOLUTION.read_text("utf-8")
Y_AS_VOWEL = RIGHT.replace('"aeiou"', '"aeiouy"')
CPP = SOLUTION.with_suffix(".cpp").read_text("utf-8")
MAKEFILE = "JackBlack: main.cpp\n\tg++ main.cpp -o JackBlack\n"
PYTHON = f"{shlex.quote(sys.executable)} -S"
FILES = ("--deck", "deck", "--players", "players")


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        write(Path(folder, name), content)
    return folder
