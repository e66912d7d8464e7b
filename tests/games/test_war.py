from collections import namedtuple

import pytest

import jackblack_db as api
from jackblack_db.core.shuffle import Stream
from jackblack_db.games.war import loop
from jackblack_db.games.war.table import (
    NOBODY,
    log_turn,
    new_log,
    new_table,
    put_under,
    take_tables,
    take_top,
)
from tests.games import war_oracle
from tests.games.sampling import assert_mean
from tests.helpers import DB, query

Turn = namedtuple("Turn", "winner wars face_up")


def empty_table(seats):
    return new_table(api.war_setup(seats, seed=1, return_order="in-order"))


def first_turn(*ranks_of_piles):
    """Play one turn of the loop on piles of these ranks, top first. Return it and the piles."""
    table, log = empty_table(len(ranks_of_piles)), new_log(100)
    for seat, ranks in enumerate(ranks_of_piles):
        for rank in ranks:
            put_under(table.piles, seat, table.ranks.index(rank))
    log_turn(log, 1)
    winner, _ = loop.play_turn(table, table.piles, iter(()), log)
    tables = take_tables(log)
    wars = list(zip(tables["wars"]["rank"], tables["wars"]["tied_players"], strict=True))
    face_up, piles = [[] for _ in ranks_of_piles], [[] for _ in ranks_of_piles]
    for seat, is_up in zip(tables["draws"]["seat"], tables["war_draws"]["face_up"], strict=True):
        face_up[seat - 1].append(bool(is_up))
    for seat, pile in enumerate(piles):
        while table.piles.sizes[seat]:
            pile.append(table.ranks[take_top(table.piles, seat)])
    return Turn(winner, wars, face_up), piles


def stacked_game(*ranks_of_piles):
    """Return the turns and the ending of a game whose small deck is dealt into these piles."""
    dealt = [rank for ranks in zip(*ranks_of_piles, strict=True) for rank in ranks]
    ranks = dict(zip(Stream(1, 1).shuffled(range(len(dealt))), dealt, strict=True))
    table = empty_table(len(ranks_of_piles))
    table = table._replace(ranks=ranks, deck=[0] * len(dealt), unshuffled=[0] * len(dealt))
    log = new_log(100)
    loop.log_games(table, None, 1, 1, log)
    trials = take_tables(log)["trials"]
    return trials["round_count"][0], trials["ending"][0]


def games(count, shuffled):
    """Yield the turns, the wars and the ending of each of the oracle's games."""
    for trial_no in range(1, count + 1):
        stream = Stream(1, trial_no)
        piles = war_oracle.deal(stream.shuffled(range(1, 53)), 2)
        turns = list(war_oracle.play_game(piles, stream.shuffled if shuffled else None, 100_000))
        yield len(turns), sum(len(turn.wars) for turn in turns), turns[-1].ending


@pytest.mark.slow
def test_shuffled_games_match_the_reference():
    turns, wars, endings = zip(*games(1_000, shuffled=True), strict=True)
    assert_mean(turns, 270.4, 0.5)
    assert_mean(wars, 17.04, 0.03)
    assert set(endings) == {"winner"}


@pytest.mark.slow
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
    assert turn.face_up[0] == [True, False, False, False, True]
    assert piles == [[5, 9, 9, 2, 6, 3, 7, 4, 8, 14, 13], [10]]


def test_only_those_tied_for_the_highest_go_to_war():
    turn, _ = first_turn([5, 2], [5, 3], [9, 4])
    assert (turn.wars, turn.winner) == ([], 2)
    turn, _ = first_turn([9, 2], [5, 14], [9, 4])
    assert (turn.wars, turn.winner, len(turn.face_up[1])) == ([(9, 2)], 2, 1)


def test_a_short_hand_turns_up_its_last_card():
    turn, piles = first_turn([9, 2, 14], [9, 3, 4, 5, 6])
    assert (turn.face_up[0], turn.winner, piles[1]) == ([True, False, True], 0, [])


def test_a_sole_survivor_takes_the_pot_without_laying_more():
    turn, piles = first_turn([9, 7], [9, 2, 3, 4, 7, 5])
    assert (len(turn.wars), len(turn.face_up[1]), piles[0]) == (2, 5, [])


def test_if_all_the_tied_are_out_of_cards_everyone_takes_their_own_back():
    turn, piles = first_turn([9, 7], [9, 7], [2, 3])
    assert (turn.winner, piles) == (NOBODY, [[9, 7], [9, 7], [3, 2]])


def test_a_repeated_position_ends_the_game():
    assert stacked_game([5, 3], [2, 4]) == (4, "cycle")
    # In the other seats, the same piles take two turns to enter their cycle of four.
    assert stacked_game([2, 4], [5, 3]) == (6, "cycle")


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
