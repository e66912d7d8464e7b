"""A long transcript on a real terminal."""

import shutil
from pathlib import Path

import pexpect
import pytest

from tests.helpers import wait_until
from tests.terminal import on_terminal, rest_of


@pytest.fixture(autouse=True)
def _a_long_run(cli, monkeypatch):
    cli("simulate", "--seed=1", "--trials=60", "--player=张伟=24", "--player=Bob=26", "--quiet")
    monkeypatch.setenv("PAGER", "sh -c 'cat > paged'")
    for name in ("LESS", "LINES"):
        monkeypatch.delenv(name, raising=False)


def test_the_pager_gets_all_of_a_long_text_and_none_of_a_short_one(cli):
    shown, code = rest_of(on_terminal("report", 1))
    assert ("FINAL TALLY" in shown, code, Path("paged").exists()) == (True, 0, False)
    assert rest_of(on_terminal("report", 1, "--full")) == ("", 0)
    assert Path("paged").read_text("utf-8") == cli("report", 1, "--full").out


@pytest.mark.skipif(not shutil.which("less"), reason="no `less` on PATH")
def test_less_waits_on_the_first_screen_survives_ctrl_c_and_may_quit_early(monkeypatch):
    monkeypatch.delenv("PAGER")
    monkeypatch.setenv("LC_ALL", "C")
    terminal = on_terminal("report", 1, "--full")
    terminal.expect_exact("张伟")
    terminal.expect_exact("\n:")
    terminal.sendintr()

    def shows_more():
        # If the signal comes just before less starts to read, it takes a key to be noticed.
        terminal.send(" ")
        return terminal.expect([pexpect.TIMEOUT, r"ROUND \d"], timeout=1)

    wait_until(shows_more)
    terminal.send("q")
    rest, code = rest_of(terminal)
    assert (code, "FINAL TALLY" in rest, "Error" in rest) == (0, False, False)


def test_the_text_is_not_lost_for_want_of_the_pager(monkeypatch):
    monkeypatch.setenv("PAGER", "no-such-pager")
    shown, code = rest_of(on_terminal("report", 1, "--trial=1"))
    assert shown.startswith("Cannot start the pager no-such-pager.")
    assert (code, "ROUND 1\r\n" in shown, "FINAL TALLY" in shown) == (0, True, True)
