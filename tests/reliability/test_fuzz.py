"""Any input to a parser gives a result or a clear error."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jackblack_db as api
from jackblack_db.core.filters import parse_moment
from jackblack_db.core.text import parse_range, printable
from jackblack_db.engine.registry import checked_setup
from jackblack_db.games.jackblack import rules
from tests.helpers import write
from tests.jackblack import example

PIECES = [
    *"NWSnws 019\t\r\n,;\"'-–=:.$mpzfxBRT\0\x1a\xa0\u2028\ufeff²٣ßİ♠\ufe0f\u0301",
    *("10", "31", "999", "0x", "9" * 5_000, "basic", "stand-on-", "2026-03-01", "T", "+99:99", "d"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(st.characters())
TEXT_PARSERS = {
    "cards": api.classify,
    "tiles": api.parse_tiles,
    "ranges": lambda text: parse_range("A range", text, 1, 30),
    "times": parse_moment,
    "blackjack players": lambda text: checked_setup(
        api.blackjack_setup([text, f"A:{text}:1:basic"])
    ),
    "names": lambda text: checked_setup(
        api.jackblack_setup(api.Deck([rules.number_card(5)]), {text: 1, "B": 1})
    ),
}


def parsed_or_refused(parse, value):
    try:
        return parse(value)
    except api.InputError as error:
        lines = str(error).split("\n")
    assert all(line and line == printable(line) and len(line) < 500 for line in lines)
    return None


def read_both(data):
    name = write("input", data)
    deck, players = (parsed_or_refused(read, name) for read in (api.read_deck, api.read_players))
    # Whatever a reader accepts must be playable.
    for accepted in ({"deck": deck}, {"players": players}) if deck or players else ():
        checked_setup(api.jackblack_setup(**accepted))
    return bool(deck or players)


@pytest.mark.slow
@pytest.mark.parametrize("name", TEXT_PARSERS)
@settings(max_examples=200)
@given(text=texts)
def test_any_text(name, text):
    parsed_or_refused(TEXT_PARSERS[name], text)


@settings(max_examples=200)
@given(st.binary() | texts.map(lambda text: text.encode(errors="surrogatepass")))
def test_any_file(data):
    read_both(data)


def test_mutations_of_good_files():
    choose = random.Random(1)
    seeds = [
        example.DECK,
        example.PLAYERS,
        example.DECK.replace(" ", ","),
        example.PLAYERS.replace(" ", ";"),
    ]
    accepted = 0
    for _ in range(600):
        data = bytearray(choose.choice(seeds).encode(choose.choice(["utf-8", "utf-8", "utf-16"])))
        for _ in range(choose.randint(1, 3)):
            at = choose.randrange(len(data))
            patch = choose.choice([choose.randbytes(1), choose.choice(PIECES).encode(), b""])
            data[at : at + choose.randint(0, 2)] = patch
        accepted += read_both(bytes(data))
    assert 0 < accepted < 600


@st.composite
def symbol_cards(draw):
    low = draw(st.integers(1, 999))
    symbol = draw(
        st.sampled_from(",;\"'5N")
        | st.characters(categories=["L", "N", "P", "S"], max_codepoint=0x2FF)
    )
    return rules.symbol_card(symbol, low, draw(st.integers(low, 999)))


cards = (
    st.integers(1, 15).map(rules.number_card)
    | st.text("abcdeiouyz", min_size=1, max_size=100).map(rules.word_card)
    | symbol_cards()
)


@given(st.lists(cards, min_size=1, max_size=6))
def test_any_deck_survives_being_written_and_read(drawn):
    assert api.read_deck(write("deck", "".join(api.deck_lines(api.Deck(drawn))))).cards == drawn
