"""Questions for the people who play at the terminal."""

import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

from jackblack_db.cli.console import emit, say
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted, whole_number

Answer = TypeVar("Answer")

_QUIT_WORDS = ("q", "quit", "exit")


def ask(question: str, parse: Callable[[str], Answer], default: str = "") -> Answer:
    """Ask until `parse` accepts the answer by raising no `InputError`, and return its result.

    An empty answer means `default`. Quitting raises `EOFError`, as the end of input does.
    """
    while True:
        emit([f"{question} "])
        line = sys.stdin.readline()
        answer = line.strip()
        if not line or answer.lower() in _QUIT_WORDS:
            raise EOFError
        try:
            return parse(answer or default)
        except InputError as error:
            say(error)


def ask_choice(
    question: str, choices: Mapping[Answer, Sequence[str]], hint: str, default: str = ""
) -> Answer:
    """Ask until the answer is one of a choice's lower-case words. Others get the `hint`."""

    def parse(answer: str) -> Answer:
        for choice, words in choices.items():
            if answer.lower() in words:
                return choice
        raise InputError(hint)

    return ask(question, parse, default)


def ask_player_count(fewest: int, most: int) -> int:
    """Ask for the number of players. An empty answer means `fewest`."""
    return ask(
        f"How many players? [{fewest}-{most}]",
        lambda answer: whole_number("The number of players", answer, fewest, most),
        str(fewest),
    )


def ask_name(usual: str, taken: Collection[str]) -> str:
    """Ask for a name that is not `taken`. An empty answer keeps the `usual` one."""

    def parse(answer: str) -> str:
        if (name := checked_name(answer)) in taken:
            raise InputError(f"The name {quoted(name)} is taken. Pick another.")
        return name

    return ask(f"{usual}, your name? [Enter keeps {usual}]", parse, usual)
