from random import Random

import pytest
from mahjong.shanten import Shanten

import jackblack_db as api
from jackblack_db.core.shuffle import Stream, shuffled
from jackblack_db.games.mahjong import loop, rules
from jackblack_db.games.mahjong.tiles import CODES
from tests.games.sampling import assert_mean
from tests.helpers import DB, query


def published_walls():
    """The two walls of TinyUlt's 2014 Cocos2d-x Mahjong tutorial."""
    words = (pow(16807, n, 2**31 - 1) for n in range(1, 289))
    first = shuffled(rules.WALL, words)
    return [bytes(wall).hex(" ") for wall in (first, shuffled(first, words))]


def test_the_shuffle_gives_the_published_walls():
    first, second = published_walls()
    assert first.startswith("25 13 01 03 21 43 54 14 09 12 13 08 31 24")
    assert first.endswith("14 43 05 05")
    assert second.startswith("16 56 21 07 28 14 41 12 16 24 43 21 31 26")
    assert second.endswith("11 29 22 01")


def test_the_published_count(cli):
    rows = cli("mahjong", "count", *published_walls()[1].split()[:14], "--format=json").json
    assert (len(rows), sum(row["count"] for row in rows)) == (42, 14)
    assert {row["code"]: row["count"] for row in rows if row["count"] > 1} == {"0x16": 2, "0x21": 2}


def test_codes_and_indices_convert_both_ways():
    assert [api.tile_index(api.tile_code(index)) for index in range(42)] == list(range(42))
    assert bytes(map(api.tile_code, (0, 8, 9, 27, 31, 34, 41))).hex(" ") == "01 09 11 31 41 51 58"


@pytest.mark.parametrize(
    ("convert", "value"),
    [
        *((api.tile_index, code) for code in (0x00, 0x0A, 0x35, 0x44, 0x59, -1, "16")),
        *((api.tile_code, index) for index in (-1, 42, 1.0)),
    ],
)
def test_other_codes_and_indices_are_refused(convert, value):
    with pytest.raises(api.InputError):
        convert(value)


@pytest.mark.parametrize("command", ["count", "shuffle"])
@pytest.mark.parametrize(
    ("tiles", "cause"),
    [
        ("1111m 0x01", "5 of the tile 1m"),
        ("1f 51", "2 of the tile 1f"),
        ("8z", "Unknown tile '8z'"),
        ("0x35", "No tile has the code 0x35"),
        ("123", "Unknown tile '123'"),
        (",", "No tiles"),
    ],
)
def test_bad_tiles_are_refused(cli, command, tiles, cause):
    assert cause in cli("mahjong", command, tiles, code=2).err
    assert not DB.exists()


def test_a_heap_keeps_its_tiles(cli):
    printed = cli("mahjong", "shuffle", "12M,5z", "0X16", "--seed=2").out
    assert sorted(printed.split()) == ["01", "02", "16", "41"]


def test_a_deal_comes_off_the_front_of_the_wall_and_replacements_off_the_back(cli):
    wall = api.parse_tiles(cli("mahjong", "shuffle", "--seed=3").out)
    cli("mahjong", "simulate", "--seed=3")
    dealt = "SELECT min_value FROM draw_details WHERE position {} 13 + (seat = 1)"
    assert [code for (code,) in query(dealt.format("<="))] == wall[:53]
    replacements = [code for (code,) in query(dealt.format(">"))]
    assert replacements == wall[::-1][: len(replacements)] != []


def test_a_replacement_that_is_a_flower_is_replaced():
    # The flowers are tiles 136 to 143: one opens the wall, and the other seven close it.
    wall = loop.Wall(list(map(api.tile_index, rules.WALL)), [], [143, *range(143)])
    hands = loop.new_hands(4)
    loop.deal(wall, hands, 0)
    assert list(hands.flowers) == [8, 0, 0, 0]
    assert list(hands.tiles[:22]) == [143, *range(13), *range(142, 134, -1)]


def shanten(codes):
    return api.analyse_hand(codes)["shanten"]


def library_shanten(codes):
    return Shanten.calculate_shanten([codes.count(code) for code in CODES[:34]])


def plain_deal(seed, trial_no):
    """Deal with lists, as the manual describes it. Return the codes that each seat drew."""
    wall = Stream(seed, trial_no).shuffled(rules.WALL)
    hands = [[wall.pop(0) for _ in range(size)] for size in (14, 13, 13, 13)]
    for hand in hands:
        # This loop also meets each replacement, which may be a flower itself.
        for code in hand:
            if code > 0x50:
                hand.append(wall.pop())
    return hands


@pytest.mark.parametrize("compiled", [False, True], ids=["plain", "compiled"])
def test_rows_and_counts_equal_a_plain_deal_and_another_librarys_shanten(monkeypatch, compiled):
    monkeypatch.setattr(loop, "is_worth_compiling", lambda _draws: compiled)
    monkeypatch.setattr(loop, "_DEALS_AT_ONCE", 16)
    setup = api.mahjong_setup(trials=50, seed=2**40)
    deals = [plain_deal(setup.seed, trial_no) for trial_no in range(1, 51)]
    hands = [hand for deal in deals for hand in deal]
    api.simulate(api.open(), setup)
    assert query("SELECT min_value FROM draw_details") == [(c,) for hand in hands for c in hand]
    assert query("SELECT total FROM hands") == [(library_shanten(hand),) for hand in hands]

    def counts(hands):
        flowers = sum(code > 0x50 for hand in hands for code in hand)
        return [len(hands), sum(map(library_shanten, hands)), flowers]

    later = hands[4 * 7 :]
    expected = [number for seat in range(4) for number in counts(later[seat::4])] + counts(later)
    assert list(loop.count(setup, compiled, [range(7, 50)])) == [expected]


@pytest.mark.parametrize("size", [1, 2, 4, 5, 7, 8, 10, 11, 13, 14])
def test_shanten_agrees_with_another_library(size):
    """Hands from only a few kinds often hold four of one, which is the hardest case."""
    random = Random(size)
    for kinds in [4, 5, 7, 34] * 100:
        hand = random.sample(random.sample(CODES[:34], kinds) * 4, size)
        assert shanten(hand) == library_shanten(hand), hand


@pytest.mark.parametrize(
    ("hand", "expected"),
    [("123456789m1111p", 1), ("1199m1199p1199s11z", -1), ("19m19p19s1234567z", 0)],
)
def test_shanten(hand, expected):
    assert shanten(api.parse_tiles(hand)) == expected


def test_mean_shanten_matches_the_exact_figures():
    api.simulate(api.open(), api.mahjong_setup(trials=3_000, seed=1))
    assert_mean([n for (n,) in query("SELECT total FROM hands WHERE seat = 1")], 3.155938)
    by_deal = query("SELECT avg(total) FROM hands WHERE seat > 1 GROUP BY round_no")
    assert_mean([mean for (mean,) in by_deal], 3.579679)
    analysis = api.report(api.open())["analysis"]
    flowers = sum(count for name, count in analysis["tiles_dealt"].items() if name.endswith("f"))
    assert analysis["average_flowers_per_hand"] == flowers / 12_000
