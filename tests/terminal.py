import os

import pexpect

from tests.helpers import PATIENCE, PROGRAM


def on_terminal(*arguments):
    """The real program on a real pseudo-terminal, 80 columns wide."""
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80"}
    words = [str(argument) for argument in arguments]
    return pexpect.spawn(PROGRAM, words, env=environment, encoding="utf-8", timeout=PATIENCE)


def answer(terminal, question, reply):
    """Wait for the question and reply to it. Returns what was printed before it."""
    terminal.expect_exact(question)
    shown = terminal.before
    terminal.sendline(reply)
    return shown


def rest_of(terminal):
    """All that the program still prints, and its exit code or the signal that ended it."""
    terminal.expect(pexpect.EOF)
    terminal.wait()
    return (
        terminal.before,
        terminal.exitstatus if terminal.signalstatus is None else -terminal.signalstatus,
    )
