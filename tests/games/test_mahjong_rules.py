"""Each rule of Mahjong's play, on a stacked wall. A wall here has only the tiles that are named."""

import pytest

import jackblack_db as api
from jackblack_db.core.shuffle import Stream
from jackblack_db.games.mahjong.rules import WALL
from tests.helpers import query, scalar

# These hands are not ready, and can claim no honour and no 5.
EAST, SOUTH = "11139m 1199p 1399s", "2288m 2238p 22388s"
WEST, NORTH = "2289m 22388p 2238s", "389m 11399p 11399s"
CHOWS, PUNGS = "2277m 46p 2277s 123z", "2277m 55p 2277s 123z"


@pytest.fixture
def play(monkeypatch):
    """Each seat gives its `answers` while they are legal, or else passes or discards its draw."""

    def play(east, south=SOUTH, west=WEST, north=NORTH, wall="", policy=None, **answers):
        left, stacked = list(WALL), []
        for code in api.parse_tiles(" ".join([east, south, west, north, wall])):
            stacked.append(left.index(code))
            left[stacked[-1]] = None
        monkeypatch.setattr(Stream, "shuffled", lambda _self, _items: stacked)

        def scripted(script):
            def decide(view):
                play.views.append(view)
                if script and script[0] in view.legal:
                    return script.pop(0)
                return "pass" if view.offered else view.drawn or view.legal[0]

            return decide

        seats = ("East", "South", "West", "North")
        players = {name: scripted(list(answers.get(name, ()))) for name in seats}
        play.views = []
        run = api.simulate(api.open(), api.mahjong_setup(players | (policy or {}), play_out="yes"))
        assert [found.problem for found in api.verify(api.open(), [run.id])] == [None]
        moves = "SELECT seat, action, coalesce(meld, tile) FROM mahjong_moves WHERE run_id = ?"
        return [
            f"{'ESWN'[seat - 1]} {action} {tile}" for seat, action, tile in query(moves, run.id)
        ]

    return play


def outcomes():
    return [outcome for (outcome,) in query("SELECT outcome FROM hands")]


def test_east_discards_first_and_each_then_draws_in_turn_until_the_wall_ends(play):
    assert play(f"{EAST} 1z", wall="2z 3z 4z 5z") == [
        *("E discard 1z", "S draw 2z", "S discard 2z", "W draw 3z", "W discard 3z"),
        *("N draw 4z", "N discard 4z", "E draw 5z", "E discard 5z"),
    ]
    assert (scalar("SELECT ending FROM trials"), outcomes()) == ("wall", ["tie"] * 4)


def test_a_flower_is_replaced_from_the_far_end_until_a_playing_tile_comes(play):
    assert play(f"{EAST} 1z", wall="1f 2z 3z 2f")[1:6] == [
        *("S draw 1f", "S replacement 2f", "S replacement 3z", "S discard 3z", "W draw 2z"),
    ]


def test_the_flowers_of_the_deal_have_shortened_the_far_end(play):
    moves = play(f"{EAST} 1f", wall="2f 2z 1z")
    assert moves[:3] == ["E discard 1z", "S draw 2f", "S replacement 2z"]


def test_a_flower_that_cannot_be_replaced_is_a_tie(play):
    assert play(f"{EAST} 1z", wall="1f") == ["E discard 1z", "S draw 1f"]
    assert outcomes() == ["tie"] * 4


@pytest.mark.parametrize(
    "hand", ["345m 456p 456s 777z 11z", "4455m 66p 77s 112233z", "19m 19p 19s 12345677z"]
)
def test_four_sets_and_a_pair_seven_pairs_and_thirteen_orphans_win_at_once(play, hand):
    others = "2233m 2233p 22334s", "2236m 2234p 22334s", "6677m 7788p 56888s"
    assert [move[:5] for move in play(hand, *others, wall="8m")] == ["E win"]
    assert query("SELECT won_by, turns FROM mahjong_hands WHERE seat = 1") == [("self-draw", 1)]
    assert (scalar("SELECT ending FROM trials"), outcomes()) == ("won", ["win", *["loss"] * 3])


def test_four_of_a_kind_are_not_two_of_seven_pairs(play):
    assert play("4444m 66p 77s 112233z") == ["E discard 3z"]


def test_a_player_who_draws_a_complete_hand_wins_unasked(play):
    assert play(f"{EAST} 1z", "444555m 666777s 5p", wall="5p 2z")[1:] == ["S draw 5p", "S win 5p"]
    assert {view.seat for view in play.views} == {1}
    assert scalar("SELECT sum(dealt_in) FROM mahjong_hands") == 0


def test_of_several_who_could_win_on_a_discard_the_first_in_turn_does(play):
    east, north = "66777m 444s 111z 46p 2z", "444555m 666777s 5p"
    moves = play(east, north=north, wall="3z 5p", East=["2z"])
    assert moves[-2:] == ["W discard 5p", "N win 5p"]
    assert query("SELECT seat, won_by FROM mahjong_hands WHERE won_by NOT NULL") == [(4, "discard")]
    assert query("SELECT seat FROM mahjong_hands WHERE dealt_in") == [(3,)]
    assert scalar("SELECT concealed FROM mahjong_hands WHERE seat = 4") == "444555m 55p 666777s"


def test_a_win_comes_before_a_pung_and_a_chow(play):
    moves = play(
        f"{EAST} 5p", CHOWS, PUNGS, "444555m 444666s 5p", South=["chow 456p"], West=["pung"]
    )
    assert moves == ["E discard 5p", "N win 5p"]


def test_a_pung_comes_before_a_chow_and_skips_the_seats_between(play):
    moves = play(f"{EAST} 5p", CHOWS, PUNGS, wall="7z", South=["chow 456p"], West=["pung", "1z"])
    assert moves[:4] == ["E discard 5p", "W pung 555p", "W discard 1z", "N draw 7z"]


def test_a_chow_is_offered_once_the_pung_is_passed(play):
    moves = play(f"{EAST} 5p", CHOWS, PUNGS, wall="7z", South=["chow 456p", "1z"])
    assert moves[:4] == ["E discard 5p", "S chow 456p", "S discard 1z", "W draw 7z"]


def test_only_the_next_player_may_chow(play):
    moves = play(f"{EAST} 5p", "2266m 22p 2266s 123z", CHOWS, wall="7z", West=["chow 456p"])
    assert moves[:2] == ["E discard 5p", "S draw 7z"]
    assert not any(view.offered for view in play.views)


@pytest.mark.parametrize(
    ("discard", "south", "claims"),
    [
        ("5p", "3455567p 224477z", ["pung", "kong", "chow 345p", "chow 456p", "chow 567p"]),
        ("9m", "78m 24p 45s 1234567z", ["chow 789m"]),
        ("1p", "89m 258p 4s 1234567z", []),
        ("2z", "47m 247p 4s 1134567z", []),
    ],
)
def test_the_claims_that_are_legal(play, discard, south, claims):
    play(f"1114m 1199p 11999s {discard}", south, "2225m 2238p 22288s", "33366m 3388p 3337s")
    offers = [list(view.legal) for view in play.views if view.offered]
    assert offers == ([["pass", *claims]] if claims else [])


def test_a_claimed_kong_draws_from_the_far_end(play):
    moves = play(f"{EAST} 5p", west="228m 555p 2238s 123z", wall="6z 7z", West=["kong"])
    assert moves[1:5] == ["W kong 5555p", "W replacement 7z", "W discard 7z", "N draw 6z"]


def test_a_concealed_kong_draws_from_the_far_end_and_may_win_there(play):
    moves = play("444555m 666s 5p 1111z", wall="6z 5p", East=["kong 1z"])
    assert moves == ["E concealed kong 1111z", "E replacement 5p", "E win 5p"]
    ending = "SELECT concealed, melds, won_by FROM mahjong_hands WHERE seat = 1"
    assert query(ending) == [("444555m 55p 666s", "1111z", "self-draw")]


def test_a_kong_with_no_tile_to_follow_it_is_a_tie(play):
    assert play("444555m 666s 5p 1111z", East=["kong 1z"]) == ["E concealed kong 1111z"]
    assert outcomes() == ["tie"] * 4


def test_a_drawn_tile_may_be_added_to_ones_own_pung(play):
    script = ["pung", "1z", "kong 5p"]
    moves = play(f"{EAST} 5p", west="3677m 55p 3677s 123z", wall="4z 5z 6z 5p 7z", West=script)
    assert moves[-4:] == ["W draw 5p", "W added kong 5555p", "W replacement 7z", "W discard 7z"]
    assert scalar("SELECT melds FROM mahjong_hands WHERE seat = 3") == "5555p"


def test_no_kong_is_declared_straight_after_a_claim(play):
    play(f"{EAST} 5p", west="4444m 555p 2238s 12z", West=["pung"])
    [after_claim] = (view for view in play.views if view.seat == 3 and not view.offered)
    assert after_claim.legal == ("4m", "5p", "2s", "3s", "8s", "1z", "2z")
    assert after_claim.drawn is None


def test_a_concealed_kong_is_hidden_from_the_others_but_not_from_its_owner(play):
    play("444555m 666s 5p 1111z", wall="6z 7z", East=["kong 1z"])
    _, east, south = play.views
    assert (east.melds[0][0].tiles, east.unseen["1z"]) == (("1z",) * 4, 0)
    assert (south.melds[0], south.unseen["1z"]) == ((("concealed kong", ()),), 4)
    assert [move.tile for move in south.history] == [None, None, "7z", None]


@pytest.mark.parametrize(
    ("west", "answer"),
    [
        ("444567m 55p 456s 66z", "W win 5p"),
        ("444567m 55p 45s 166z", "W pung 555p"),
        # A kong adds nothing to three of a kind, and a pung would spoil seven pairs.
        ("444567m 555p 45s 66z", "S draw 7z"),
        ("445566m 55p 77s 166z", "S draw 7z"),
    ],
)
def test_efficient_claims_only_what_lowers_its_shanten(play, west, answer):
    assert play(f"{EAST} 5p", west=west, wall="7z", policy={"West": "efficient"})[1] == answer


@pytest.mark.parametrize(
    ("east", "first"),
    [
        ("444567m 45p 67s 1111z", "E concealed kong 1111z"),
        ("344445m 456p 67s 112z", "E discard 2z"),
    ],
)
def test_efficient_declares_a_kong_unless_it_sets_the_hand_back(play, east, first):
    assert play(east, wall="7z", policy={"East": "efficient"})[0] == first
