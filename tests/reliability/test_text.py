"""What goes in and out as text."""

import csv
import io
import os
import subprocess
from pathlib import Path

import pytest

from jackblack_db import InputError
from jackblack_db.core.textfile import decoded_anyhow, read_lines
from tests.helpers import finish, query, scalar, start, write
from tests.jackblack import example
from tests.reliability.tools import ENDLESS, files_here
from tests.terminal import on_terminal, rest_of

AWKWARD = ["[bold]", "<script>", "=1+1", "'", "%", ":smile:", "-5", "@x", "{0}", "');--"]
# A detector that goes by how much they look like prose misreads each of these.
SHORT_FILES = [
    "ÉÈ;29\nPK\xa020",
    "ÉÈ\t13\nИван,3",
    "S 🇫🇷 5 12\nN 5\n",
    "S – 4 12",
    "GIF89a 3\n",
    "",
]


@pytest.mark.parametrize("text", SHORT_FILES)
def test_a_short_file_is_read_as_it_was_saved(text):
    marked = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    for data in (text.encode(), *(f"\ufeff{text}".encode(encoding) for encoding in marked)):
        assert "".join(read_lines(Path(write("file", data)))) == text
    windows = text.encode("cp1252", "replace")
    assert "".join(read_lines(Path(write("file", windows)))) == windows.decode("cp1252")


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbfZo\xeb 25\n",
        b"J\x81rgen 25\n",
        b"N 5\n" * 9 + b"\0",
        b"PK\3\4\x14\0\0\0",
        b"N\0 \x005\0",
    ],
)
def test_a_file_that_could_only_be_misread_is_refused(data):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read_lines(Path(write("file", data)))


def test_what_a_program_printed_is_read_though_it_is_mixed_or_cut_off():
    assert decoded_anyhow(b"caf\xe9\n" + "Zoë ♠️\n".encode())[0] == "café\nZoë ♠️\n"
    report = "Running simulation with players:\nZoë ♠️ ♠"
    for encoding in ("utf-8", "utf-16", "utf-16-le", "utf-16-be"):
        assert decoded_anyhow(report.encode(encoding)[:-1])[0] == report[:-1] + "\ufffd"


@pytest.mark.parametrize(
    "env",
    [
        {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
    ids=["C locale", "Windows code page"],
)
def test_a_bom_and_the_locale_change_nothing(env):
    deck = write("deck", example.DECK.encode("utf-8-sig"))
    players = write("players", example.PLAYERS.encode("utf-16"))
    assert finish(start("simulate", deck, players, env=env)).out == example.OUTPUT


def test_a_name_on_the_command_line_is_utf_8_even_in_the_c_locale():
    env = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    finish(start("simulate", "--player=Zoë=20", "--player=李=21", "--label=é", env=env))
    assert query("SELECT players, label FROM run_summary") == [("Zoë, 李", "é")]


@pytest.mark.slow
@pytest.mark.parametrize("lines_read", [0, 3])
def test_output_piped_to_head_still_stores_the_run(lines_read):
    process = start("simulate", "--trials=100", "--full")
    for _ in range(lines_read):
        process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == "Saved run 1 to jackblack.db.\n"
    assert process.wait() == 0
    assert scalar("SELECT count(*) FROM trials") == 100


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full here")
def test_output_that_cannot_be_written_is_an_error(cli):
    cli("simulate")
    with Path("/dev/full").open("w") as full:
        assert "No space left" in finish(start("report", 1, stdout=full), code=1).err


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM runs",
        "WITH x AS (SELECT 1) UPDATE runs SET note = 'x' RETURNING id",
        "DROP VIEW run_summary",
        "CREATE TEMP TABLE t (x)",
        "ATTACH 'new.db' AS new",
        "VACUUM INTO 'new.db'",
        "VACUUM",
        "ANALYZE",
        "COMMIT",
        "PRAGMA user_version = 5",
        "PRAGMA journal_mode = delete",
        "PRAGMA query_only = OFF",
        "PRAGMA wal_checkpoint",
        "PRAGMA optimize",
    ],
)
def test_sql_refuses_to_write(cli, statement):
    cli("simulate")
    before = files_here()
    assert "read-only" in cli("sql", statement, code=2).err
    assert files_here() == before


def test_awkward_text_stays_text(cli):
    players = [f"--player={text}=20" for text in AWKWARD]
    for text in AWKWARD:
        printed = cli(
            "simulate", *players, f"--label={text}", f"--tag={text}", f"--note={text}"
        ).out
        assert f"\n{text}. WINS: " in printed
        [run] = cli("runs", f"--tag={text}", f"--player={text}", "--format=json").json
        assert (run["label"], run["tags"], run["players"]) == (text, [text], AWKWARD)
        assert ["note", text] in map(str.split, cli("show", "--", text).out.splitlines())
    assert [note for (note,) in query("SELECT note FROM runs")] == AWKWARD

    for command in (
        ["runs"],
        ["compare", 1, 2],
        ["odds", *players],
        ["sql", "SELECT name '=x' FROM players"],
    ):
        cells = [
            c for row in csv.reader(io.StringIO(cli(*command, "--format=csv").out)) for c in row
        ]
        assert "'=1+1" in cells
        assert not {"=1+1", "-5", "@x", "=x"} & set(cells)


def test_a_terminal_gets_a_table_that_fits_and_no_markup(cli):
    cli("simulate", "--player=[bold]=20", "--player=:smile:=21", "--label=[/x]")
    printed, status = rest_of(
        on_terminal("sql", "SELECT players, label, uid, rules FROM run_summary")
    )
    assert status == 0
    assert all(text in printed for text in ("[bold]", ":smile:", "[/x]"))
    assert max(map(len, printed.splitlines())) <= 80


@pytest.mark.slow
def test_a_long_run_shows_progress_only_on_a_terminal():
    terminal = on_terminal(*ENDLESS)
    terminal.expect("Playing.*%")
    terminal.sendintr()
    assert rest_of(terminal)[1] == 130
    piped = start("simulate", "--trials=2000", stdin=subprocess.DEVNULL, env={"TERM": "xterm"})
    assert finish(piped).err == "Saved run 1 to jackblack.db.\n"


@pytest.mark.slow
def test_the_compiled_loop_works_with_nowhere_to_cache_it():
    nowhere = {
        "NUMBA_CACHE_DIR": f"{os.devnull}/cache",
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
    }
    assert "Win rate of Dealer is" in finish(start("sweep", "--vary=Dealer=25", env=nowhere)).out
