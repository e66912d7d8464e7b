import pytest

from jackblack_db import Card, InputError, Player, read_deck, read_players
from tests.helpers import write

CLEAN = '5\nN 5\nW apples\nS , 1 2\nS " 3 4\nS – 6 9\n'
CARDS = [
    Card("symbol", "–", 6, 9),
    Card("symbol", '"', 3, 4),
    Card("symbol", ",", 1, 2),
    Card("word", "apples", 9, 9),
    Card("number", "5", 5, 5),
]
ORDINARY = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "utf-8 bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "blank lines": "\n \n" + CLEAN.replace("\n", "\n\t\n"),
    "spacing": CLEAN.replace(" ", " \t\xa0").replace("\n", " \n "),
    "case": CLEAN.replace("N", "n").replace("W apples", "w APPles").replace("S ", "s "),
    "no count": CLEAN[2:],
    "title": "My deck, 2nd try\n" + CLEAN,
    "touching symbols": CLEAN.replace("– 6", "–6").replace(", 1", ",1"),
    "commas": '5,,,\nN,5,,\nW,apples,,\n,,,\nS,",",1,2\nS,"""",3,4\nS, –, 6, 9\n',
    "semicolons": '"5";;;\n"N";5;;\nW;"apples";;\nS;,;1;2\nS;"""";3;4\nS;–;6;9\n',
    "quoted tabs": '5\t\t\n"N"\t5\t\nW\tapples\nS\t,\t1\t2\nS\t""""\t3\t4\nS\t–\t6\t9\n',
    "one column": '5\nN 5\nW apples\n"S , 1 2"\n"S "" 3 4"\nS – 6 9\n',
}


@pytest.mark.parametrize("content", ORDINARY.values(), ids=ORDINARY)
def test_an_ordinary_deck_reads_like_the_clean_one(content):
    assert read_deck(write("deck", content)).cards == CARDS


@pytest.mark.parametrize(
    "content", ["2\nZoë 25\n李 3", "Zoe\u0308, 25\n李, 3", "Name;Max hit\n2;\nZoë;25\n李;3;;"]
)
def test_ordinary_players_read_alike(content):
    assert read_players(write("players", content)) == [Player("Zoë", 25), Player("李", 3)]


@pytest.mark.parametrize("symbol", ["♠️", "👍🏽", "🇫🇷", "👩‍🚀", "कि", ";", "7"])
def test_a_symbol_is_any_one_visible_character(symbol):
    assert read_deck(write("deck", f"S {symbol} 1 999")).cards == [Card("symbol", symbol, 1, 999)]


def test_guesses_are_announced(cli):
    warnings = cli("simulate", write("deck", ("Title\n" + CLEAN).encode("cp1252"))).err
    assert "deck is not UTF-8; reading it as Windows-1252" in warnings
    assert "deck, line 1: Skipped the title 'Title'" in warnings


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("3\nN 5\nN 6", "line 1: The count is 3, but the file lists 2"),
        ("N 5\n\nX 6", "line 3: Unknown kind of card 'X'"),
        ("N 16", "line 1: A number card must be a whole number from 1 to 15"),
        ("N ５", "line 1: A number card must"),
        ("N 5 6", "line 1: A number card is"),
        ("W café", "only the letters a to z"),
        ("W " + "a" * 101, "at most 100 letters"),
        ("S 12 15", "symbol is missing"),
        ("S # 15", "value is missing"),
        ("S ## 1 2", "one visible character"),
        ("S \u200d 1 2", "one visible character"),
        ("S # 9 6", "above the high value"),
        ("S # 1 1000", "from 1 to 999"),
        ("N,5\nN,6\nN;7", "line 3: Unknown kind"),
        ("N 5\nN\x0c6", r"line 2: .* control character U\+000C"),
        ("", "deck is empty"),
        ("0\n", "deck is empty"),
        ("10000001\nN 5", "line 1: The limit is 10,000,000 cards"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary file"),
        (b"\xff\xfeN\0 \0\x00\xd8", "marked as UTF-16"),
    ],
)
def test_a_bad_deck_names_its_file_line_and_cause(content, message):
    with pytest.raises(InputError, match=f"^bad.deck.*{message}"):
        read_deck(write("bad.deck", content))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1\nAnn 5", "2 to 10 players, and this file has 1"),
        ("".join(f"P{n} 5\n" for n in range(11)), "line 11: The limit is 10 players"),
        ("Ann 5\nann 5\nAnn 6", "line 3: The name 'Ann' is used twice, first on line 1"),
        ("Ann 5\nMary Jo 6", "line 2: A player is a one-word name"),
        ("Ann,5\nMary Jo,6", "line 2: A name is one word"),
        ("Ann 0\nBob 5", "line 1: A max hit must"),
        ("Ann 5\nB\u202eob 5", "line 2: .* control character"),
    ],
)
def test_bad_players_name_their_file_line_and_cause(content, message):
    with pytest.raises(InputError, match=f"^bad.players.*{message}"):
        read_players(write("bad.players", content))


def test_up_to_twenty_bad_lines_are_reported_wherever_they_are():
    with pytest.raises(InputError) as raised:
        read_deck(write("deck", "N 5\n" * 9_990 + "N 0\n" * 30))
    *bad_lines, last = str(raised.value).splitlines()
    assert [line.split(":")[0] for line in bad_lines] == [
        f"deck, line {number}" for number in range(9_991, 10_011)
    ]
    assert "More bad lines" in last
