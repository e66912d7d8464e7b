from collections import Counter, deque

import pytest

import jackblack_db as api
from jackblack_db.core.shuffle import Stream
from jackblack_db.games.war import rules
from tests.games.sampling import assert_mean
from tests.helpers import DB, query


def stacked(*ranks_of_piles):
    """Piles of these ranks, top first, with a suit chosen so that no card repeats."""
    used = Counter()

    def card(rank):
        used[rank] += 1
        return 13 * (used[rank] - 1) + rank - 1

    return [deque(map(card, ranks)) for ranks in ranks_of_piles]


def first_turn(*ranks_of_piles):
    piles = stacked(*ranks_of_piles)
    turn = next(rules.play_game(piles, None, 100))
    return turn, [[rules.RANK_OF[card] for card in pile] for pile in piles]


def games(count, shuffled):
    for trial_no in range(1, count + 1):
        stream = Stream(1, trial_no)
        piles = rules.deal(stream.shuffled(range(1, 53)), 2)
        turns = list(rules.play_game(piles, stream.shuffled if shuffled else None, 100_000))
        yield len(turns), sum(len(turn.wars) for turn in turns), turns[-1].ending


def test_shuffled_games_match_the_reference():
    turns, wars, endings = zip(*games(1_000, shuffled=True), strict=True)
    assert_mean(turns, 270.4, 0.5)
    assert_mean(wars, 17.04, 0.03)
    assert set(endings) == {"winner"}


def test_games_in_order_match_the_reference():
    played = list(games(450, shuffled=False))
    turns, wars, _ = zip(*(game for game in played if game[2] == "winner"), strict=True)
    assert_mean(turns, 647, 3)
    assert_mean(wars, 22.27, 0.1)
    assert_mean([ending == "cycle" for *_, ending in played], 0.128, 0.002)


def test_the_report_counts_what_was_played():
    played = list(games(25, shuffled=False))
    finished = [game for game in played if game[2] == "winner"]
    assert 0 < len(finished) < 25
    api.simulate(api.open(), api.war_setup(trials=25, seed=1, return_order="in-order"))
    report = api.report(api.open())
    analysis = {name: value for name, value in report["analysis"].items() if "_p" not in name}
    assert analysis == pytest.approx(
        {
            "games": 25,
            "finished_games": len(finished),
            "longest_finished_game": max(game[0] for game in finished),
            "average_turns_in_finished_games": sum(game[0] for game in finished) / len(finished),
            "average_wars_in_finished_games": sum(game[1] for game in finished) / len(finished),
            "cycle_rate": 1 - len(finished) / 25,
            "turn_limit_rate": 0,
        }
    )
    assert sum(row["wins"] for row in report["tally"]) == len(finished)
    assert {row["ties"] for row in report["tally"]} == {25 - len(finished)}


def test_a_war_is_three_down_and_one_up_and_returns_in_order():
    turn, piles = first_turn([9, 2, 3, 4, 14, 5], [9, 6, 7, 8, 13, 10])
    assert [laid.face_up for laid in turn.laid[0]] == [True, False, False, False, True]
    assert piles == [[5, 9, 9, 2, 6, 3, 7, 4, 8, 14, 13], [10]]


def test_only_those_tied_for_the_highest_go_to_war():
    turn, _ = first_turn([5, 2], [5, 3], [9, 4])
    assert (turn.wars, turn.winner) == ([], 2)
    turn, _ = first_turn([9, 2], [5, 14], [9, 4])
    assert (turn.wars, turn.winner, len(turn.laid[1])) == ([(9, 2)], 2, 1)


def test_a_short_hand_turns_up_its_last_card():
    turn, _ = first_turn([9, 2, 14], [9, 3, 4, 5, 6])
    assert (turn.laid[0][-1].face_up, turn.winner, turn.ending) == (True, 0, "winner")


def test_a_sole_survivor_takes_the_pot_without_laying_more():
    turn, piles = first_turn([9, 7], [9, 2, 3, 4, 7, 5])
    assert (len(turn.wars), len(turn.laid[1]), piles[0]) == (2, 5, [])


def test_if_all_the_tied_are_out_of_cards_everyone_takes_their_own_back():
    turn, piles = first_turn([9, 7], [9, 7], [2, 3])
    assert (turn.winner, piles) == (None, [[9, 7], [9, 7], [3, 2]])


def test_a_repeated_position_ends_the_game():
    def endings(*piles):
        return [turn.ending for turn in rules.play_game(stacked(*piles), None, 100)]

    assert endings([5, 3], [2, 4]) == [None] * 3 + ["cycle"]
    # In the other seats, the same piles take two turns to enter their cycle of four.
    assert endings([2, 4], [5, 3]) == [None] * 5 + ["cycle"]


def test_fifty_two_players_cycle_at_once_even_with_shuffling():
    api.simulate(api.open(), api.war_setup(52))
    assert query("SELECT round_count, ending FROM trials") == [(2, "cycle")]


@pytest.mark.parametrize("players", [2, 5, 17])
def test_the_piles_always_hold_every_dealt_card(players):
    api.simulate(api.open(), api.war_setup(players, seed=3, trials=2, max_turns=400))
    held = query("SELECT DISTINCT sum(total) FROM hands GROUP BY round_no")
    assert held == [(52 - 52 % players,)]


@pytest.mark.parametrize("arguments", ["--players 1", "--players 53", "--max-turns 0"])
def test_bad_options_store_nothing(cli, arguments):
    assert "must be a whole number" in cli("war", "simulate", *arguments.split(), code=2).err
    assert not DB.exists()
