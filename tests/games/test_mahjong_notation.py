import unicodedata
from contextlib import suppress
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mahjong.tile import TilesConverter

import jackblack_db as api
from jackblack_db.games.mahjong.rules import WALL
from jackblack_db.games.mahjong.tiles import NAMES

CODE_OF = {name: code for code, name in NAMES.items()}
NUMBERS = ["ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"]
UNICODE_NAMES = {
    "m": [f"{number} OF CHARACTERS" for number in NUMBERS],
    "p": [f"{number} OF CIRCLES" for number in NUMBERS],
    "s": [f"{number} OF BAMBOOS" for number in NUMBERS],
    "z": [f"{wind} WIND" for wind in ("EAST", "SOUTH", "WEST", "NORTH")]
    + [f"{dragon} DRAGON" for dragon in ("WHITE", "GREEN", "RED")],
    "f": ["SPRING", "SUMMER", "AUTUMN", "WINTER", "PLUM", "ORCHID", "BAMBOO", "CHRYSANTHEMUM"],
}


def codes(plain):
    return [CODE_OF[digit + group[-1]] for group in plain.split() for digit in group[:-1]]


def spellings(code):
    number, suit = int(NAMES[code][0]), NAMES[code][1]
    picture = unicodedata.lookup(f"MAHJONG TILE {UNICODE_NAMES[suit][number - 1]}")
    found = [NAMES[code], NAMES[code].upper(), f"0x{code:x}", f"{code:02X}", picture]
    if suit == "z":
        found += [f"{number}h", "東南西北白發中"[number - 1], "ESWNPFC"[number - 1]]
        found.append(UNICODE_NAMES[suit][number - 1].lower())
    elif suit != "f":
        found.append("一二三四五六七八九"[number - 1] + "万筒条"["mps".index(suit)])
        found += [f"0{suit}", f"5{suit}r"] * (number == 5)
    return found


def heaps(wall=WALL):
    places = st.lists(st.integers(0, len(wall) - 1), min_size=1, max_size=18, unique=True)
    return places.map(lambda chosen: [wall[place] for place in chosen])


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("234550m", "234555m"),
        ("23455rm", "234555m"),
        ("4r6p", "456p"),
        ("4m 5mr 6m r5p 5rs", "456m 5p 5s"),
        ("345mr67p", "345m 567p"),
        ("赤5m 5p* red 5s", "5m 5p 5s"),
        ("1234567h", "1234567z"),
        ("5566m233799p北北北北", "5566m 233799p 4444z"),
        ("东南西北白发中 発", "12345676z"),
        ("🀇🀈🀉", "123m"),
        ("🀄\ufe0f🀆🀐🀙", "75z 1s 1p"),
        ("25 13 1 3 21", "5s 3p 13m 1s"),
        ("0x1, 0X16,51", "1m 6p 1f"),
        ("789sEEESS", "789s 11122z"),
        ("345mWhGRR", "345m 5677z"),
        ("Ew Nw rd gd wd", "14765z"),
        ("ton nan sha pei haku hatsu chun", "1234567z"),
        ("3 dots, 5 of bamboo, 1-man, Red Dragon, east wind", "3p 5s 1m 71z"),
        ("一二三①②③123東", "123m 123p 123s 1z"),
        ("一万二萬 三筒 45条", "12m 3p 45s"),
        ("m123p406z11", "123m 456p 11z"),
        ("123 m 456 p 7w", "123m 456p 7m"),
        ("１２３ｍ，４ｐ、5s", "123m 4p 5s"),
        ("['1m', '2m'] + 3m-4m|5m", "12345m"),
    ],
)
def test_the_usual_spellings(written, plain):
    assert api.parse_tiles(written) == codes(plain)


@pytest.mark.parametrize("command", ["count", "analyse", "shuffle --seed=1"])
def test_every_command_reads_them(cli, command):
    written = cli("mahjong", *command.split(), "🀇🀈🀉", "406p", "北北", "77h")
    assert written == cli("mahjong", *command.split(), "123m456p4477z")


@pytest.mark.parametrize(
    ("written", "plain", "is_in_doubt"),
    [
        ("23455rm", "234555m", True),
        ("4r56m", "456m", True),
        ("234550m", "234555m", False),
        ("r55m123456789p11z", "55m123456789p11z", True),
        ("r55m123456789p1z", "555m123456789p1z", False),
        ("45r6m123456789p11z", "456m123456789p11z", False),
    ],
)
def test_an_r_beside_a_five_goes_by_the_size_of_the_hand(cli, written, plain, is_in_doubt):
    done = cli("mahjong", "count", written)
    assert (done.out, "ambiguous" in done.err) == (cli("mahjong", "count", plain).out, is_in_doubt)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("1 2 3m", "ambiguous"),
        ("123b 456c", "ambiguous"),
        ("55550m", "5 of the tile 5m"),
        ("0z", "Unknown tile '0z'"),
        ("123m456", "Unknown tile '456'"),
        ("123mm", "Unknown tile 'm'"),
        ("🀪", "Unknown tile"),
    ],
)
def test_what_cannot_be_read_is_refused(written, cause):
    with pytest.raises(api.InputError, match=cause):
        api.parse_tiles(written)


@given(heaps(), st.sampled_from([" ", ",", ", ", "，", "\t", "-"]), st.data())
def test_any_mixture_of_spellings_reads_back(heap, gap, data):
    words = [data.draw(st.sampled_from(spellings(code))) for code in heap]
    assert api.parse_tiles(gap.join(words)) == heap


@given(heaps())
def test_codes_without_leading_zeros_read_back(heap):
    assert api.parse_tiles(" ".join(f"{code:x}" for code in heap)) == heap


@given(heaps(WALL[:136]).map(sorted), st.sampled_from("zh"))
def test_compact_hands_read_as_the_mahjong_library_reads_them(heap, honours):
    suits = groupby((NAMES[code] for code in heap), key=lambda name: name[1])
    text = "".join("".join(name[0] for name in names) + suit for suit, names in suits)
    text = text.replace("z", honours)
    counts = TilesConverter.one_line_string_to_34_array(text)
    assert api.count_tiles(api.parse_tiles(text))[:34] == counts


@pytest.mark.slow
@given(st.text("0123456789mpszhfrRxESW 一①北🀇[(İK٣") | st.text())
def test_any_text_gives_real_tiles_or_an_input_error(text):
    with suppress(api.InputError):
        assert set(api.parse_tiles(text)) <= set(WALL)
