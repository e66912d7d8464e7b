import hashlib
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import jackblack_db as api
from jackblack_db.games.doudizhu.cards import RANKS
from jackblack_db.games.doudizhu.plays import beats, plays_in
from tests.games import doudizhu_oracle as oracle
from tests.games.doudizhu_oracle import FACES, packed
from tests.helpers import query


def plays_among(candidates):
    plays = set()
    for cards in candidates:
        with suppress(api.InputError):
            plays.add(api.classify(cards))
    return plays


def candidates():
    """Far more than the plays: any five cards, and any run of ranks with any kickers."""
    for size in range(1, 6):
        yield from map("".join, combinations_with_replacement(RANKS, size))
    for width, (start, stop) in product((1, 2, 3, 4), combinations(range(16), 2)):
        body = "".join(rank * width for rank in RANKS[start:stop])
        yield body
        count = {3: stop - start, 4: 2}.get(width)
        for copies in (1, 2) if count else ():
            if len(body) + copies * count <= 20:
                for kickers in combinations_with_replacement(RANKS, count):
                    yield body + "".join(kickers) * copies


@cache
def every_play():
    return plays_among(candidates())


@pytest.mark.slow
def test_the_classifier_finds_exactly_the_published_plays():
    text = "\n".join(sorted(play.cards for play in every_play()))
    digest = "34be97150f73295745ac48622aa4fecc78e4c7a477560c5b8ce8d8e3d53fa6fa"
    assert hashlib.sha256(text.encode()).hexdigest() == digest
    assert Counter(play.pattern for play in every_play()) == {
        "rocket": 1, "bomb": 13, "single": 15, "pair": 13, "trio": 13, "trio-with-kicker": 338,
        "straight": 36, "pair-straight": 52, "trio-straight": 45, "airplane": 24_761,
        "four-with-two": 2_184,
    }  # fmt: skip
    assert plays_in(packed(FACES)) == sorted(every_play())


@given(
    st.permutations(FACES).map(lambda deck: deck[:9])
    | st.permutations(FACES[-18:]).map(lambda top: top[:13])
)
@example("333444555666777")
@example("QQQKKKAAA222BR")
@example("333344445555")
def test_the_move_generator_equals_the_classifier(hand):
    parts = ([rank * n for n in range(count + 1)] for rank, count in Counter(hand).items())
    assert plays_in(packed(hand)) == sorted(plays_among(map("".join, product(*parts))))


@pytest.mark.parametrize(
    ("cards", "answer"),
    [
        ("333444555666", "trio-straight 3 4"),
        ("333344", "four-with-two 3 1"),
        ("33344455", "airplane 3 2"),
        ("333444555777", "airplane 3 3"),
        ("333555666777", "airplane 5 3"),
        ("a, k, q, j, 10", "straight T 5"),
        ("rb", "rocket B 2"),
    ],
)
def test_classify(cli, cards, answer):
    assert cli("doudizhu", "classify", *cards.split()).out == f"{answer}\n"


@pytest.mark.parametrize(
    "cards",
    ["33334444", "3333BR", "666777BR", "34445555", "KKKAAA222", "JQKA2", "3344", "33335", "334"],
)
def test_near_misses_are_refused(cli, cards):
    assert cli("doudizhu", "classify", cards, code=1).out.startswith("invalid (")


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("3Z", "Unknown card 'Z'"), ("1", "Unknown"), ("33333", "only 4"), ("BB", "only 1")],
)
def test_cards_that_do_not_exist_are_an_error(cli, cards, cause):
    assert cause in cli("doudizhu", "classify", cards, code=2).err


def test_standard_input_gets_a_line_for_each_line(cli):
    printed = cli("doudizhu", "classify", "-", stdin="33\r\n\nZ\n34\n2222", code=1).out
    assert [line.split()[0] for line in printed.splitlines()] == ["pair", *["invalid"] * 3, "bomb"]
    assert cli("doudizhu", "classify", "-", stdin="3\n").out == "single 3 1\n"


@pytest.mark.parametrize(
    ("play", "other", "expected"),
    [
        ("2", "A", True),
        ("A", "A", False),
        ("44", "3", False),
        ("4443", "333A", True),
        ("44455", "3335", False),
        ("456789", "34567", False),
        ("4445556667778899TTJJ", "33344455566677789TJQ", False),
        ("3333", "222AA", True),
        ("222234", "3333", False),
        ("4444", "3333", True),
        ("BR", "2222", True),
        ("2222", "BR", False),
    ],
)
def test_what_beats_what(play, other, expected):
    assert beats(api.classify(play), api.classify(other)) == expected


@pytest.mark.slow
def test_the_lowest_and_highest_plays_of_every_shape_beat_what_the_oracle_says():
    shapes = {}
    for play in sorted(every_play(), key=lambda play: play.low):
        shapes.setdefault((play.pattern, play.length, play.size), []).append(play)
    extremes = [play for plays in shapes.values() for play in (plays[0], plays[-1])]
    for play, other in product(extremes, repeat=2):
        assert beats(play, other) == oracle.beats(play, other)


@pytest.mark.parametrize(
    ("play", "other", "answer"),
    [
        ("4443", "333A", "yes: both are trio-with-kicker plays, and 4 is higher than 3"),
        ("X", "D", "no: both are single plays, but B is lower than R"),
        ("AA", "A♠ A♥", "no: both are pair plays of rank A, and an equal rank does not beat"),
        ("44455", "3335", "no: the kickers must be of one kind, but are pairs against singles"),
        ("456789", "34567", "no: the lengths must match, but are 6 and 5 ranks"),
        ("44", "3", "no: the patterns must match, but are pair and single"),
        ("3333", "222AA", "yes: a bomb beats any trio-with-kicker"),
        ("222234", "3333", "no: only a higher bomb or the rocket beats a bomb"),
        ("BJ CJ", "2222", "yes: the rocket beats every other play"),
        ("2222", "王炸", "no: nothing beats the rocket"),
    ],
)
def test_beats_says_whether_and_why(cli, play, other, answer):
    assert cli("doudizhu", "beats", play, other).out == f"{answer}\n"
    verdict = cli("doudizhu", "beats", play, other, "--format=json").json
    assert verdict["beats"] is answer.startswith("yes")


@pytest.mark.parametrize(
    ("arguments", "plays"),
    [
        ("3334", "3 4 33 333 3334"),
        ("3399JJJJXD --over 88", "99 JJ JJJJ BR"),
        ("3456789 --over 3-4-5-6-7", "45678 56789"),
        ("2222 --over BR", ""),
    ],
)
def test_moves(cli, arguments, plays):
    listed = cli("doudizhu", "moves", *arguments.split(), "--format=json").json
    assert [play["cards"] for play in listed] == plays.split()


def test_a_hand_with_no_move_is_told_to_pass(cli):
    assert cli("doudizhu", "moves", "34", "--over=2").out.endswith("pass.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("beats 33 34", "'34' is no play"),
        ("moves 345 --over 7777XD", "both jokers"),
        ("moves ,", "no cards"),
    ],
)
def test_a_question_about_no_play_is_refused(cli, arguments, cause):
    assert cause in cli("doudizhu", *arguments.split(), code=2).err


@pytest.mark.parametrize("policy", ["greedy", "random"])
def test_stored_games_obey_the_rules(policy):
    api.simulate(api.open(), api.doudizhu_setup(trials=60, seed=1, policy=policy))
    assert set(query("SELECT count(*) FROM draws GROUP BY round_no")) == {(54,)}
    for number, deal in enumerate(api.report(api.open(), rounds=True)["rounds"]):
        held = [Counter(card["face"] for card in hand["cards"]) for hand in deal["hands"]]
        landlord, to_beat, passes = number % 3, None, 0
        assert held[landlord].total() == 20
        for turn, stored in enumerate(deal["plays"]):
            seat = (landlord + turn) % 3
            assert stored["seat"] == seat + 1
            if not stored["cards"]:
                assert to_beat
                to_beat, passes = (None, 0) if passes else (to_beat, 1)
                continue
            play = api.classify(stored["cards"])
            assert (stored["pattern"], stored["length"]) == (play.pattern, play.length)
            assert Counter(play.cards) <= held[seat]
            assert to_beat is None or beats(play, to_beat)
            held[seat] -= Counter(play.cards)
            to_beat, passes = play, 0
        assert [hand["total"] for hand in deal["hands"]] == [cards.total() for cards in held]
        assert [bool(cards) for cards in held] == [other != seat for other in range(3)]
        won = [(other == landlord) == (seat == landlord) for other in range(3)]
        assert [hand["outcome"] == "win" for hand in deal["hands"]] == won
