"""`check` on output as it is really captured, and on what is no report at all."""

import random
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jackblack_db as api
from tests.helpers import finish, start, write
from tests.jackblack.example import OUTPUT

FILES = ("--deck", "deck", "--players", "players")
WINDOWS = OUTPUT.replace("\n", "\r\n")
HARMLESS = {
    "start-up messages": "File does not exist: x.\nNo deck file provided.\n" + OUTPUT,
    "prompts": "Deck file? deck\nPlayers file? " + OUTPUT + "Press any key to continue . . .",
    "an editor's console": f"/bin/game\n{OUTPUT}\nProcess finished with exit code 0\n",
    "a shell's prompts": f"ann@lab:~$ ./game deck players\n{OUTPUT}ann@lab:~$ ",
    "a prompt on the last line": OUTPUT.rstrip() + "PS C:\\hw> ",
    "notes": f"{OUTPUT}\nNotes: I had an Error in round 2, and fixed it.\nThanks!\n",
    "no blank lines": re.sub("\n+", "\n", OUTPUT),
    "more blank lines": OUTPUT.replace("\n", "\n \n"),
    "trailing spaces": OUTPUT.replace("\n", " \t\n"),
    "no final newline": OUTPUT.rstrip(),
    "crlf": WINDOWS,
    "crlf twice over": WINDOWS.replace("\n", "\r\n"),
    "cr": OUTPUT.replace("\n", "\r"),
    "colours": re.sub("(ROUND|Mary|BUST)", "\x1b[1;31m\\1\x1b[0m", OUTPUT),
    "pasted from a web page": OUTPUT.replace(" ", "\xa0"),
    "typeset arrows": OUTPUT.replace("-->", "–>"),
    "utf-8 bom": OUTPUT.encode("utf-8-sig"),
    "powershell": WINDOWS.encode("utf-16"),
    "utf-16 unmarked": OUTPUT.encode("utf-16-be"),
    "windows-1252": OUTPUT.replace("-->", "–>").encode("cp1252"),
    "utf-8 through a console": WINDOWS.replace("-->", "–>")
    .encode()
    .decode("cp437")
    .encode("utf-16"),
    "utf-8 read as windows-1252": OUTPUT.encode().decode("cp1252"),
    "symbols lost": OUTPUT.encode("ascii", "replace"),
}
EDITS = [
    ("players:", "players", "format", 1, None, None),
    ("Simon (Max Hit: 30)", "Simon (Max Hit: 29)", "start-up", 3, None, "Simon"),
    ("ROUND 2", "Round 2", "format", 16, 2, None),
    ("ROUND 2", "drawing...\nROUND 2", "format", 16, 2, None),
    ("Dealer: 11,", " Dealer: 11,", "format", 17, 2, "Dealer"),
    ("(6/9 --> 9), 15.", "(6/9 -> 9),15", "format", 9, 1, "Dealer"),
    ("34 (BUST).", "34 BUST!", "format", 10, 1, "Simon"),
    ("34 (BUST).", "34.", "total", 10, 1, "Simon"),
    ("fidelity (12), 8. TOTAL: 20.", "fidelity(11),8 Total:19", "word-value", 13, 1, "Samantha"),
    ("¦ (10/20 --> 10)", "| (10/20 --> 10)", "symbol-value", 10, 1, "Simon"),
    ("¦ (10/20 --> 10)", "\0 (10/20 --> 10)", "symbol-value", 10, 1, "Simon"),
    ("20), h (8/18 --> 8)", "10), h (8/18 --> 8)", "symbol-value", 20, 2, "James"),
    ("11, destiny (10). TOTAL: 21", "11. TOTAL: 11", "last-round", 17, 2, "Dealer"),
    ("WINNER: James.", "WINNER: Mary.", "result", 14, 1, None),
    ("WINNER: James.", "", "result", 16, 1, None),
    ("WINNER: James.", "Winner: James", "format", 14, 1, None),
    ("TIED: Mary, James.", "TIED: Mary and James.", "format", 22, 2, None),
    ("James. WINS: 1.", "James: WINS: 1.", "format", 28, None, "James"),
    ("2.71.", "2.7143.", "format", 34, None, None),
    ("2.71.", "nan.", "analysis", 34, None, None),
    ("shallow, school.\n", "shallow, school.\nROUND 3\n", "format", 40, None, None),
]
BROKEN = {
    "empty": (" \r\n", "empty", 1),
    "binary": (random.Random(1).randbytes(3_000), "not-text", 1),
    "a program": (b"\x7fELF" + bytes(400) + b"Running simulation with players:\n", "not-text", 1),
    "source code": ('try:\n  print(f"{name} (Max Hit: {n})")\nexcept ValueError:', "no-report", 1),
    "only an error": ("Segmentation fault (core dumped)\n", "crashed", 1),
    "an error first": ("Traceback (most recent call last):\n" + OUTPUT[:158], "crashed", 10),
    "between lines": (OUTPUT.partition("WINNER")[0], "cut-off", 14),
    "in a number": (OUTPUT.partition("4 (BUST)")[0], "cut-off", 10),
    "in a character": (OUTPUT.encode().partition("¦".encode())[0] + b"\xc2", "cut-off", 10),
    "in utf-16": (OUTPUT.partition("Mary: 2")[0].encode("utf-16") + b"M", "cut-off", 11),
    "in the analysis": (OUTPUT.partition("Average number of cards in los")[0], "cut-off", 34),
    "twice": (OUTPUT * 2, "looping", 40),
    "one line for ever": (OUTPUT.partition("WINNER")[0] + "Hit!\n" * 30, "looping", 14),
    "one hand for ever": (OUTPUT.partition("15. TOTAL")[0] + "15, " * 10**6, "looping", 9),
}


@pytest.mark.parametrize("content", HARMLESS.values(), ids=HARMLESS)
def test_how_it_was_captured_counts_only_if_exact(small, content):
    assert api.check(small, write("out", content))[0]["matches"]
    [verdict] = api.check(small, "out", exact=True)
    assert (verdict["matches"], verdict["cause"], verdict["hint"]) == (False, "format", None)


@pytest.mark.parametrize("garble", ["cp1252", "cp850", "latin-1", "NFD"])
def test_garbled_names_hide_no_mistake(cli, garble):
    write("deck", "S ♠️ 1 9\nN 15\nS 李 2 3\nN 14\nN 13\n")
    setup = api.jackblack_setup("deck", write("players", "Zoë 15\nИван 16\n"))
    text = cli("simulate", "deck", "players").out
    if garble == "NFD":
        text = unicodedata.normalize(garble, text)
    else:
        text = text.encode().decode(garble, "replace")
    assert api.check_text(setup, text)["matches"]
    verdict = api.check_text(setup, text.replace("--> 3", "--> 2"))
    assert (verdict["cause"], verdict["player"]) == ("symbol-value", "Zoë")


@pytest.mark.parametrize(("old", "new", "cause", "line", "round_no", "player"), EDITS)
def test_one_changed_line(small, old, new, cause, line, round_no, player):
    verdict = api.check_text(small, OUTPUT.replace(old, new, 1))
    keys = ("cause", "line", "round", "player", "trouble")
    assert [verdict[key] for key in keys] == [cause, line, round_no, player, None]
    assert cause == "symbol-value" or not verdict["hint"]


@pytest.mark.parametrize(("content", "trouble", "line"), BROKEN.values(), ids=BROKEN)
def test_a_broken_file_gets_a_plain_answer(small, content, trouble, line):
    [verdict] = api.check(small, write("out", content))
    keys = ("cause", "trouble", "line", "hint")
    cause = "result" if verdict["got"] == "Hit!" else "format"
    assert [verdict[key] for key in keys] == [cause, trouble, line, None]
    assert len(verdict["got"] or "") < 1_000


@pytest.mark.slow
@settings(max_examples=150)
@given(st.integers(0, len(OUTPUT) - 1), st.integers(0, 30), st.text("09-,.:()/ \nAé\0", max_size=9))
def test_any_damage_gets_a_verdict_at_its_line(small, at, cut, noise):
    verdict = api.check_text(small, OUTPUT[:at] + noise + OUTPUT[at + cut :])
    if not verdict["matches"]:
        assert verdict["reason"]
        assert verdict["line"] >= OUTPUT[:at].rstrip().count("\n") + 1


def test_exact_reports_whichever_difference_comes_first(small):
    wrong = OUTPUT.replace("WINNER: James", "WINNER: Mary")
    assert api.check_text(small, wrong + "\n", exact=True)["cause"] == "result"
    verdict = api.check_text(small, wrong.replace("ROUND 1", "ROUND 1 "), exact=True)
    assert (verdict["line"], verdict["round"], verdict["got"]) == (8, 1, "ROUND 1 ")


def test_one_file_shows_both_lines_safely(cli, small):
    write("out", OUTPUT.replace("school (9)", "school\x08 (9)"))
    shown = cli("check", "out", *FILES, code=1).out
    assert shown.startswith("out differs at line 12, round 1, player James: format.\n")
    assert "  Expected: James: destiny (10), shallow (10), school (9). TOTAL: 29.\n" in shown
    assert "  Got:      James: destiny (10), shallow (10), school\\x08 (9). TOTAL: 29.\n" in shown


def test_a_folder_means_its_files(cli, small):
    Path("older").mkdir()
    for name, content in {
        "ann": OUTPUT,
        ".DS_Store": b"\0",
        "Thumbs.db": b"\0",
        "notes": "Hi",
    }.items():
        write(name, content)
    for name in ("bob", "cy"):
        write(name, OUTPUT.replace("TIED", "WINNER"))
    for _ in range(2):
        rows = cli("check", ".", *FILES, "--format=json", code=1).json
        assert [(row["student"], row["score"], row["slips"], row["trouble"]) for row in rows] == [
            ("ann", 100, [], None),
            ("bob", 90, ["ties-as-wins"], None),
            ("cy", 90, ["ties-as-wins"], None),
            ("notes", 0, [], "no-report"),
            ("older", 0, [], "no-work"),
        ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing", *FILES], "does not exist: missing"),
        (["deck", "--deck=missing"], "does not exist: missing"),
        (["nothing", *FILES], "holds no files"),
        ([], "Give a TRANSCRIPT"),
        (["deck", "--points=symbols"], "takes PART=N"),
        (["deck", "--points=style=5"], "'style'"),
        (["deck", "--points=tally=-1"], "must be from 0"),
        (["deck", "players", "--format=gradescope"], "for one student"),
        (["-", "-", *FILES], "only once"),
        (["deck", *FILES, "--player=A=5"], "not both"),
        (["deck", "--player=A=5", "--player=B=mine.py"], "runs no code"),
        (["players", *FILES, "--output=players"], "Write to another file"),
    ],
)
def test_bad_usage_is_no_verdict(cli, small, arguments, message):
    Path("nothing").mkdir()
    write("mine.py", "raise SystemExit('ran')")
    assert message in cli("check", *arguments, code=2).err


def test_a_shuffled_setup_is_refused(small):
    with pytest.raises(api.InputError, match="deck export RUN --trial N"):
        api.check_text(api.jackblack_setup("deck", "players", seed=1), OUTPUT)


def test_standard_input_keeps_its_bytes(small):
    with Path(write("out", WINDOWS.encode("utf-16"))).open("rb") as file:
        shown = finish(start("check", "-", *FILES, stdin=file)).out
    assert shown.startswith("Standard input matches.\n")
