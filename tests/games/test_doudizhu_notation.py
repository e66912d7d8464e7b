from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import jackblack_db as api
from jackblack_db.games.doudizhu.cards import RANKS, parse_cards
from jackblack_db.games.doudizhu.plays import classify_counts

DECK = [(rank, suit) for rank in RANKS[:-2] for suit in range(4)] + [("B", None), ("R", None)]
HANDS = st.lists(st.sampled_from(DECK), min_size=1, max_size=20, unique=True)
GAPS = st.sampled_from([" ", ",", ", ", "-", "，", "、"])


def counts(plain):
    return [plain.count(rank) for rank in RANKS]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("7777XD", "7777BR"),
        ("333D", "333R"),
        ("BJ CJ", "BR"),
        ("BJ,RJ", "BR"),
        ("SJ BJ", "BR"),
        ("小王 大王", "BR"),
        ("333大王", "333R"),
        ("小鬼", "B"),
        ("王炸", "BR"),
        ("black joker, Red Joker", "BR"),
        ("🃏🃏", "BR"),
        ("♣2 ♦3 ♥3 ♠3", "2333"),
        ("10♠\ufe0f J♡ 红桃Q 🂮", "TJQK"),
        ("3c 3d", "33"),
        ("3D3H3S", "333"),
        ("TcJcBJ", "TJB"),
        ("DKCJC8", "KJ8"),
        ("333CJ", "333R"),
        ("D3 H3 SJ CJ", "33JJ"),
        ("Jc Jd Jh BJ", "JJJB"),
        ("ace of spades, King, queen, jack of clubs", "AKQJ"),
        ("3-3-3-4", "3334"),
        ("3，3，3、４", "3334"),
        ("333带44", "33344"),
        ("['3', '10'] + 4", "3T4"),
        ("890JQ", "89TJQ"),
        ("B J", "BJ"),
        ("JB", "BJ"),
    ],
)
def test_the_usual_spellings_are_read_without_doubt(cli, written, plain):
    assert parse_cards(written) == counts(plain)
    assert cli("doudizhu", "moves", written) == (cli("doudizhu", "moves", plain[::-1]).out, "")


@pytest.mark.parametrize(
    ("written", "answer", "reading"),
    [
        ("BJ", "single B 1", "read as the black joker"),
        ("333 rj", "trio-with-kicker 3 1", "read as the red joker"),
        ("333444BJ", "airplane 3 2", "read as a joker and a jack"),
        ("CJ", "single R 1", "read as the red joker"),
        ("S3 H3 D3 S4 H4 D4 BJ CJ", "airplane 3 2", "read as a jack"),
        ("D8 H8 S8 CJ", "trio-with-kicker 8 1", "read as a jack"),
        ("3d", "single 3 1", "read as diamonds"),
    ],
)
def test_an_ambiguous_spelling_is_said_to_be(cli, written, answer, reading):
    done = cli("doudizhu", "classify", written)
    assert (done.out, f"is ambiguous: {reading}" in done.err) == (f"{answer}\n", True)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("333 joker", "lone joker is ambiguous"),
        ("3c 3c", "given twice"),
        ("X B", "only 1"),
        ("17 20 30", "Unknown card"),
    ],
)
def test_what_cannot_be_read_is_refused(written, cause):
    with pytest.raises(api.InputError, match=cause):
        parse_cards(written)


@given(HANDS, GAPS | st.just(""), st.sampled_from(["br", "XD", ("小王", "大王")]), st.booleans())
def test_ranks_read_back(hand, gap, jokers, has_tens):
    plain = sorted((rank for rank, _ in hand), key=RANKS.index)
    # These two, run together, would be a diamond.
    assume(gap or len(plain) != 2 or plain[1] != "R")
    names = dict(zip("BR", jokers, strict=True)) | ({"T": "10"} if has_tens else {})
    assert parse_cards(gap.join(names.get(rank, rank) for rank in plain)) == counts(plain)


@given(
    HANDS,
    GAPS | st.just(""),
    st.sampled_from(["♣♦♥♠", "♧♢♡♤", "cdhs", "CDHS"]),
    st.sampled_from(["{rank}{suit}", "{suit}{rank}"]),
    st.sampled_from([("BJ", "RJ"), ("B", "R"), ("小王", "大王")]),
)
def test_suited_cards_read_back(hand, gap, suits, form, jokers):
    hand = dict.fromkeys([("3", 2), ("3", 3), *hand])
    words = [
        jokers[rank == "R"] if suit is None else form.format(rank=rank, suit=suits[suit])
        for rank, suit in hand
    ]
    assert parse_cards(gap.join(words).replace("T", "10")) == counts([rank for rank, _ in hand])


@given(
    st.sampled_from(["", "333", "333444", "5555", "QQQKKKAAA"]),
    st.lists(st.sampled_from(["B", "R", "J", "j", "b", "10", "2", " ", ","]), max_size=5),
)
def test_plays_written_for_the_first_release_keep_their_meaning(body, kickers):
    text = body + "".join(kickers)
    before = counts(text.replace("10", "T").upper())
    assume(max(before) <= 4 and max(before[-2:]) <= 1)
    play = None
    with suppress(api.NoPlayError):
        play = classify_counts(before)
    assume(play)
    assert api.classify(text) == play


@pytest.mark.slow
@given(st.text("0134JTBRXDCSHLW♠王大🃏 -") | st.text())
def test_any_text_gives_cards_of_one_deck_or_an_input_error(text):
    with suppress(api.InputError):
        assert all(map(int.__le__, parse_cards(text), [4] * 13 + [1, 1]))
