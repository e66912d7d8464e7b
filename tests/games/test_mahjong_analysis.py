import sys
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest
from xiangting import PlayerCount, calculate_necessary_tiles

from jackblack_db import InputError
from jackblack_db.games.mahjong import shanten as search
from jackblack_db.games.mahjong.analysis import analyse_hand
from jackblack_db.games.mahjong.tiles import CODES, NAMES
from tests.helpers import query

KINDS = CODES[:34]
ORPHANS = (0, 8, 9, 17, 18, 26, *range(27, 34))


@cache
def missing(counts, melds, pairs, has_runs, last=0, before_last=0):
    """The fewest tiles that these kinds lack of so many melds and pairs, by trying every target.

    `last` and `before_last` count the runs that began one and two kinds ago.
    """
    if not counts:
        return 99 if melds or pairs else 0
    fewest = 99
    most_runs = melds if has_runs and len(counts) > 2 else 0
    for runs, trio, pair in product(range(most_runs + 1), (0, 1), range(pairs + 1)):
        needed = runs + last + before_last + 3 * trio + 2 * pair
        if needed <= 4 and runs + trio <= melds:
            rest = missing(counts[1:], melds - runs - trio, pairs - pair, has_runs, runs, last)
            fewest = min(fewest, max(needed - counts[0], 0) + rest)
    return fewest


def by_definition(hand):
    """Shanten is one less than the number of tiles that the nearest complete hand lacks."""
    counts, melds = tuple(map(hand.count, KINDS)), len(hand) // 3
    suits = [(counts[:9], True), (counts[9:18], True), (counts[18:27], True), (counts[27:], False)]
    lacking = [
        sum(missing(c, shares[n], n == paired, has_runs) for n, (c, has_runs) in enumerate(suits))
        for shares in product(range(melds + 1), repeat=4)
        if sum(shares) == melds
        for paired in range(4)
    ]
    if len(hand) >= 13:
        lacking.append(sum(sorted(max(2 - count, 0) for count in counts)[:7]))
        held = [counts[index] for index in ORPHANS]
        lacking.append(held.count(0) + (max(held) < 2))
    return min(lacking) - 1


def dealt(size, count):
    """From the whole set, and from few kinds so that there are ready hands and fours."""
    pools = [KINDS, KINDS[:9], KINDS[:5] + KINDS[-2:], [KINDS[index] for index in ORPHANS]]
    random = Random(size)
    return [random.sample(list(pools[n % 4]) * 4, size) for n in range(count)]


def improving(hand, seen):
    now = by_definition(hand)
    return [
        {"tile": NAMES[code], "left": 4 - seen.count(code)}
        for code in KINDS
        if seen.count(code) < 4 and by_definition([*hand, code]) < now
    ]


@pytest.mark.parametrize("size", [1, 4, 7, 10, 13])
def test_shanten_and_improving_tiles_follow_the_definition(size):
    for hand in dealt(size, 12):
        found = analyse_hand(hand)
        assert (found["shanten"], found["improving"]) == (
            by_definition(hand),
            improving(hand, hand),
        )
        assert found["tiles_left"] == sum(tile["left"] for tile in found["improving"])


@pytest.mark.parametrize("size", [2, 5, 8, 11, 14])
def test_discards_follow_the_definition_and_come_best_first(size):
    for hand in dealt(size, 4):
        found = analyse_hand(hand)
        rests = {NAMES[code]: list((Counter(hand) - Counter([code])).elements()) for code in hand}
        assert found["shanten"] == by_definition(hand)
        assert {d["discard"]: (d["shanten"], d["improving"]) for d in found["discards"]} == {
            name: (by_definition(rest), improving(rest, hand)) for name, rest in rests.items()
        }
        ranks = [(d["shanten"], -d["tiles_left"]) for d in found["discards"]]
        assert ranks == sorted(ranks)


@pytest.mark.parametrize(
    ("hand", "shanten"),
    [("145s36m12579p256z", 5), ("123456789m1111p", 1), ("123m456p789s11122z", -1), ("5z 1f", 0)],
)
def test_json_is_one_object_with_the_shanten(cli, hand, shanten):
    assert cli("mahjong", "analyse", hand, "--format=json").json["shanten"] == shanten


def test_the_nine_gates_wait_on_the_whole_suit(cli):
    lines = cli("mahjong", "analyse", "1112345678999m").out.splitlines()
    assert lines[:2] == ["Shanten 0 (ready): 1112345678999m", "Completed by 23 tiles: 123456789m"]


def test_a_called_meld_is_out_of_the_hand_but_its_tiles_are_seen(cli):
    printed = cli("mahjong", "analyse", "23m 55z [1111m] (789p)", "--format=csv").out
    assert printed.splitlines() == ["shanten,tile,left", "0,4m,4"]


def test_the_best_discard_leads_the_table(cli):
    lines = cli("mahjong", "analyse", "23m 55z [7z]").out.splitlines()
    assert lines[3].split() == ["7z", "0", "8", "14m"]


@pytest.mark.parametrize("hand", ["123m", "123456789m123456p1z", "1f", "123456789m1234p [111z]"])
def test_a_hand_of_the_wrong_size_is_refused(cli, hand):
    assert "A hand has 13 or 14" in cli("mahjong", "analyse", hand, code=2).err


def test_tiles_that_are_seen_are_not_left(cli):
    hand = ("mahjong", "analyse", "23m 55z", "--format=json")
    found = cli(*hand, "--seen=1111m", "--seen=4m 9p").json
    assert found["improving"] == [{"tile": "4m", "left": 3}]
    assert "5 of the tile 5z" in cli(*hand, "--seen=555z", code=2).err


@pytest.mark.parametrize(
    "written",
    [
        "m23z55,z666=,p1-23,s7777",
        "m23z55 z666+ p123- s777=7",
        "23m 55z # 666z 123p 7777S",
        "23m 55z 666z= 123p= 7777s=",
        "23m55z#666z,123p,7777s",
    ],
)
def test_called_melds_are_read_as_other_programs_write_them(cli, written):
    found = cli("mahjong", "analyse", written, "--format=json").json
    assert (found["hand"], found["shanten"], found["tiles_left"]) == ("23m 55z", 0, 8)


def test_only_melds_may_follow_a_hash(cli):
    assert "'135p' is no meld" in cli("mahjong", "analyse", "23m 55z # 135p", code=2).err


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("1m [111m] 234p 567p 789s", 1),
        ("1m [222m] 234p 567p 789s", 0),
        ("12m 55z [3333m]", 1),
        ("13m 55z [222m] [234m]", 1),
        ("11m 99p [123m] [123m] [789p]", 0),
        ("5z [555z] 1m", 0),
    ],
)
def test_a_hand_never_waits_for_a_fifth_tile(cli, hand, expected):
    assert cli("mahjong", "analyse", hand, "--format=json").json["shanten"] == expected


def test_the_best_discard_leaves_no_wait_for_a_fifth_tile():
    discards = analyse_hand("1m 9p [111m]")["discards"]
    assert [(d["discard"], d["shanten"]) for d in discards] == [("1m", 0), ("9p", 1)]


def test_with_melds_shanten_and_improving_tiles_are_those_of_the_nearest_possible_hand():
    runs = [KINDS[n : n + 3] for n in range(25) if n % 9 < 7]
    melds = [*runs, *([code] * 3 for code in KINDS)]
    targets = [Counter([*meld, pair, pair]) for meld in melds for pair in KINDS]
    random, tried = Random(1), 0
    for called in combinations_with_replacement([*runs[:2], [1] * 3, [2] * 4, [3] * 4], 2):
        room = Counter(list(KINDS) * 4)
        room.subtract(code for meld in called for code in meld)
        if min(room.values()) < 0:
            continue
        possible = [t for t in targets if all(n <= room[code] for code, n in t.items())]
        hand = random.sample([code for code in room.elements() if code <= 5], 4)
        lacks = [target - Counter(hand) for target in possible]
        fewest = min(lack.total() for lack in lacks)
        wanted = {NAMES[code] for lack in lacks if lack.total() == fewest for code in lack}
        brackets = (f"[{' '.join(NAMES[code] for code in meld)}]" for meld in called)
        found = analyse_hand(" ".join([*(NAMES[code] for code in hand), *brackets]))
        assert found["shanten"] == fewest - 1
        assert {tile["tile"] for tile in found["improving"]} == wanted
        tried += 1
    assert tried >= 5


@pytest.mark.parametrize("size", [2, 7, 13, 14])
def test_the_search_agrees_with_the_library(size):
    for hand in dealt(size, 100):
        counts = list(map(hand.count, KINDS))
        assert search.searched_lack(bytes(counts)) == calculate_necessary_tiles(
            counts, PlayerCount.FOUR
        )


def test_the_library_is_trusted_with_melds_only_where_the_search_agrees():
    chance, differing = Random(1), 0
    for _ in range(1_500):
        # Tiles of a few kinds make it likely that a hand wants one that lies in a meld.
        kinds = [*range(chance.randint(4, 9)), 27, 28]
        called = [0] * 34
        for _ in range(melds := chance.randint(1, 4)):
            low = chance.randrange(len(kinds) - 4)
            meld = chance.choice(
                [range(low, low + 3), *([chance.choice(kinds)] * n for n in (3, 4))]
            )
            for kind in meld:
                called[kind] += 1
        left = [kind for kind in kinds for _ in range(4 - called[kind])]
        if max(called) <= 4 and len(left) >= 13 - 3 * melds:
            counts = bytes(map(chance.sample(left, 13 - 3 * melds).count, range(34)))
            lacking, wanted = search.searched_lack(counts, bytes(called))
            assert search.prospects(counts, bytes(called)) == (lacking - 1, wanted)
            differing += search.prospects(counts) != (lacking - 1, wanted)
    assert differing > 100


def test_a_hand_may_be_a_list_of_names():
    assert analyse_hand(["2m", "3m", "5z", "5z"], seen=["1m"])["tiles_left"] == 7
    with pytest.raises(InputError, match="Unknown tile '9z'"):
        analyse_hand(["9z"])


def test_without_the_library_mahjong_gives_the_same_and_says_what_it_lacks(cli, monkeypatch):
    analyse = ("mahjong", "analyse", "234550m 4456p 789s 1z")
    simulate = ("mahjong", "simulate", "--trials=20", "--seed=1")
    play = ("mahjong", "simulate", "--play-out=yes", "--seed=1", "--db=:memory:")
    advice, dealing, played = cli(*analyse), cli(*simulate), cli(*play)
    assert "xiangting" not in dealing.err
    monkeypatch.setitem(sys.modules, "xiangting", None)
    for name in ("_library", "warn_if_slow"):
        monkeypatch.setattr(search, name, cache(getattr(search, name).__wrapped__))
    assert cli(*analyse) == advice
    assert "xiangting" in cli(*simulate).err
    assert cli(*play).out == played.out
    hands = "SELECT round_no, seat, total FROM hands WHERE run_id = ?"
    assert query(hands, 1) == query(hands, 2)
