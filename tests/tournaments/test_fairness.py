import shlex
from dataclasses import replace
from itertools import permutations
from statistics import fmean

import numpy as np
import pytest

import jackblack_db as api
from jackblack_db.engine.registry import game_named
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import WIN_RATE
from jackblack_db.stats.ranking import places
from jackblack_db.studies.tournaments import designs
from jackblack_db.studies.tournaments.results import clear_wins
from jackblack_db.studies.tournaments.scores import Scorer, TableCounts
from jackblack_db.studies.tournaments.tournament import Entrant, contest_of
from tests.helpers import query, write
from tests.tournaments.samples import SMALL, figures, small_deck, standings, write_class

CHASER = 'def decide(view):\n    return "hit" if view.total <= max(22, view.to_beat) else "stand"\n'
GAMBLER = "def decide(view):\n    return view.random.choice(view.legal)\n"


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3])
def test_identical_strategies_score_exactly_the_same(cli, seats):
    write_class(ann=25, bob=CHASER, cy=GAMBLER, zed=GAMBLER)
    rows = standings(cli, "class", 25, "chase-22", "best", f"--seats={seats}", *SMALL)
    keys = "rank", "win_rate", "win_low", "win_high", "wins", "by_seat", "best_place"
    for first, second in (("ann", "25"), ("bob", "chase-22"), ("cy", "zed")):
        assert [rows[first][key] for key in keys] == [rows[second][key] for key in keys]
        assert second not in rows[first]["beats"]
    assert rows["best"]["rank"] < rows["cy"]["rank"]


@pytest.mark.slow
def test_every_figure_is_the_plain_mean_of_the_stored_runs_of_its_tables(cli):
    write_class(ann=25, bob=CHASER)
    rows = standings(cli, "class", 18, "best", "--seats=3", "--target=29", *SMALL)
    tables = cli("tournaments", "tables", 1, "--format=json").json
    assert sorted(tuple(table["names"]) for table in tables) == sorted(permutations(rows, 3))
    for table in tables:
        cli(*shlex.split(table["command"])[1:], "--quiet")
    played = query("SELECT run_id, seat, name, wins, win_rate FROM player_results")
    in_view = "SELECT table_no, seat, name, wins, win_rate FROM tournament_table_results"
    assert sorted(query(in_view)) == sorted(played)
    for name, row in rows.items():
        own = [
            (tables[run - 1]["names"], seat, rate) for run, seat, n, _, rate in played if n == name
        ]
        assert row["win_rate"] == pytest.approx(fmean(rate for *_, rate in own))
        for seat, figure in row["by_seat"].items():
            assert figure == pytest.approx(fmean(rate for _, s, rate in own if s == int(seat)))
        for rival in rows.keys() - {name}:
            shared = fmean(rate for names, _, rate in own if rival in names)
            assert row["head_to_head"][rival] == pytest.approx(shared)
    listed = [(row["name"], row["rank"], row["win_rate"], row["win_low"]) for row in rows.values()]
    ranked = "SELECT name, rank, win_rate, win_low FROM tournament_results ORDER BY win_rate DESC"
    assert query(ranked) == listed


def test_two_entrants_get_the_figures_of_a_sweep_with_rotation(cli):
    small_deck()
    rows = standings(cli, 20, 26, *SMALL)
    table = ("--player=20=20", "--player=26=26", "--rotate-seats", *SMALL[1:], "--format=json")
    for swept in cli("sweep", "small.deck", *table).json:
        for key in ("win_rate", "win_low", "win_high", "bust_rate"):
            assert rows[swept["name"]][key] == pytest.approx(swept[key])


@pytest.mark.slow
def test_neither_the_cores_nor_the_order_of_entrants_matters(cli):
    write_class(ann=25, bob=GAMBLER)
    first = standings(cli, "class/bob.py", 20, "class/ann.py", "--jobs=1", *SMALL)
    assert figures(standings(cli, 20, "class", "--jobs=2", *SMALL)) == figures(first)


@pytest.mark.slow
def test_behind_best_agrees_with_the_exact_odds_of_each_seat(cli):
    write_class(ann=25, bob=CHASER, cy=GAMBLER, di=CHASER.replace("22", "20 + len(view.cards)"))
    rows = standings(cli, "class", "best", *SMALL)

    def wins(*strategies):
        setup = api.jackblack_setup("small.deck", dict(zip("AB", strategies, strict=True)))
        return [row["win"] for row in api.odds(setup)]

    for name, built_in in (("ann", 25), ("bob", "chase-22")):
        own = wins(built_in, "best")[0], wins("best-guess", built_in)[1]
        assert rows[name]["behind_best"] == pytest.approx(fmean(wins("best", "best")) - fmean(own))
    assert [rows[name]["behind_best"] for name in ("best", "cy", "di")] == [0, None, None]


def test_dou_dizhu_is_given_by_side(cli):
    write("first.py", "def decide(view):\n    return view.legal[0]\n")
    rows = standings(cli, "greedy", "random", "first.py", "--game=doudizhu", *SMALL[1:])
    assert next(iter(rows)) == "greedy"
    for table in cli("tournaments", "tables", 1, "--format=json").json:
        cli(*shlex.split(table["command"])[1:], "--quiet")
    as_landlord = """SELECT avg(winner = 'landlord') FROM doudizhu_deals
        WHERE landlord = 'greedy' GROUP BY run_id"""
    assert rows["greedy"]["win_rate_as_landlord"] == pytest.approx(
        fmean(r for (r,) in query(as_landlord))
    )
    assert "win rate as peasant" in cli("tournaments", "show", 1).out


@pytest.mark.slow
def test_a_users_game_takes_its_rules_and_is_ranked_by_its_goal(cli):
    cli("game", "new", "kuhn", "--output=kuhn.py")
    write("first.py", "def decide(view):\n    return view.legal[0]\n")
    rows = standings(cli, ".", "honest", "random", "--bet=3", "--game-file=kuhn.py", "--seed=1")
    assert rows.keys() == {"first", "honest", "random"}
    chips = [row["average_chips"] for row in rows.values()]
    assert chips == sorted(chips, reverse=True)
    assert sum(chips) == pytest.approx(0)
    assert query("SELECT rules ->> 'bet' FROM tournaments") == [(3,)]
    assert sorted(goal for (goal,) in query("SELECT goal FROM tournament_results")) == chips[::-1]
    assert "--game-file kuhn.py" in cli("verify").out
    assert "is sound" in cli("verify", "--tournament=1", "--strategy=.", "--game-file=kuhn.py").out


WITH_A_DEALER = """
from jackblack_db import Game, playing_cards


def play(trial):
    *players, dealer = trial.seats
    shown = dealer.draw().value
    calls = {seat: seat.choose(["higher", "lower"]) == "higher" for seat in players}
    trial.end_round([seat for seat in players if calls[seat] == (seat.draw().value > shown)])


CARDS = playing_cards({str(value): value for value in range(2, 11)})
GAME = Game("guess", CARDS, play=play, seats=["Ann", "Dealer"], table_sizes=[3], house_seats=1)
"""


@pytest.mark.parametrize("seats", [1, 2])
def test_the_house_keeps_its_seat_in_the_command_for_a_table(cli, seats):
    write("guess.py", WITH_A_DEALER)
    write("Dealer.py", "def decide(view):\n    return 'higher'\n")
    cli("tournament", "Dealer.py", "random", "--game-file=guess.py", f"--seats={seats}", "--seed=1")
    for table in cli("tournaments", "tables", 1, "--format=json").json:
        cli(*shlex.split(table["command"])[1:], "--quiet")
        stored = query("SELECT name, wins FROM player_results WHERE run_id = ?", table["table"])
        assert stored[:seats] == list(zip(table["names"], table["wins"], strict=True))
        assert len(stored) <= seats + 1


def test_a_precision_is_met(cli):
    small_deck()
    rows = standings(cli, 20, 24, 27, "chase", "--deck=small.deck", "--precision=1%", "--seed=1")
    assert 0.007 < max(row["win_high"] - row["win_low"] for row in rows.values()) / 2 <= 0.01


def test_with_too_few_trials_nobody_is_ranked_above_another(cli):
    done = cli("tournament", 5, 26, "--trials=29", "--format=json")
    assert [(row["name"], row["rank"], row["win_low"]) for row in done.json] == [
        ("26", 1, None),
        ("5", 1, None),
    ]
    assert "fewer than 30 trials" in done.err


@pytest.mark.slow
@pytest.mark.usefixtures("_always_compiled")
def test_in_a_balanced_design_identical_entrants_are_seldom_told_apart(monkeypatch):
    # A small field, drawn once, has the least even company, and so is the hardest case.
    monkeypatch.setattr(designs, "MOST_TABLES_IN_FULL", 0)
    monkeypatch.setattr(designs, "_TABLES_WANTED", 0)
    strategies, told_apart, ranks = ["12", "20", "25", "29", "chase-22"], [], set()
    for seed in range(40):
        result = api.tournament(":memory:", strategies * 2, deck=small_deck(), seats=3, seed=seed)
        rank = {row["name"]: row["rank"] for row in result.rows}
        told_apart += [rank[name] != rank[f"{name}#2"] for name in strategies]
        ranks.add(len(set(rank.values())))
    assert "balanced design" in result.design
    assert fmean(told_apart) <= 0.05
    assert min(ranks) >= 2


def made_up_scores(strengths, chance):
    """Score a field in which each wins a hand by its own chance, and by the shuffle's luck."""
    contest = contest_of(game_named("jackblack"), {}, None, 2, 40, None, 1, 2)
    entrants = [Entrant(api.Player(str(place), 25)) for place in range(len(strengths))]
    contest = replace(contest, entrants=entrants).seated()
    scorer, luck = Scorer(contest, [WIN_RATE]), chance.uniform(-0.2, 0.2, 40)

    def score(name, strength):
        tables = [n for n, table in enumerate(contest.tables, 1) if name in table]
        wins = chance.binomial(20, strength + luck, (len(tables), 40))
        return scorer.score(
            name, TableCounts(tables, np.stack([wins, 0 * wins, 20 - wins, 0 * wins], -1))
        )

    return {
        e.name: score(e.name, strength) for e, strength in zip(entrants, strengths, strict=True)
    }


@pytest.mark.slow
@pytest.mark.parametrize("entrants", [2, 6])
def test_equals_with_luck_of_their_own_are_seldom_told_apart(entrants):
    chance, split, ahead, beaten, covered = np.random.default_rng(1), [], [], [], []
    for _ in range(400):
        scores = made_up_scores([0.5] * entrants, chance)
        found = places_of(scores).values()
        split.append(any(place.rank > 1 for place in found))
        ahead.append(any(place.best > 1 for place in found))
        beaten.append(bool(clear_wins(scores, WIN_RATE)))
        low, high = scores["0"].estimates[WIN_RATE].interval()
        covered.append(low < 0.5 < high)
    assert fmean(split) <= 0.05
    # These are tests at 5%, and 400 of them come out above 7.5% about once in a hundred.
    assert max(fmean(ahead), fmean(beaten)) <= 0.075
    assert 0.92 < fmean(covered) < 0.98


def places_of(scores):
    return places({name: score.estimates[WIN_RATE] for name, score in scores.items()}, WIN_RATE)


def test_a_real_gap_starts_a_new_rank_and_equals_share_one():
    scores = made_up_scores([0.4, 0.6, 0.5, 0.5], np.random.default_rng(1))
    assert places_of(scores) == {
        "1": (1, 1, 1),
        "2": (2, 2, 3),
        "3": (2, 2, 3),
        "0": (4, 4, 4),
    }
    assert ("1", "0") in clear_wins(scores, WIN_RATE)


def test_within_a_long_shared_rank_the_top_is_told_from_the_bottom(cli):
    small_deck()
    done = cli("tournament", *range(22, 29), *SMALL, "--format=json")
    top, *_, bottom = done.json
    assert top["rank"] == bottom["rank"] == top["best_place"] == 1
    assert top["worst_place"] < bottom["worst_place"] == 7
    assert bottom["best_place"] > 1
    assert "share a rank" in done.err


@pytest.mark.slow
def test_two_hundred_entrants(cli):
    write("tiny.deck", "N 9\nN 12\nN 7\nN 10\n")
    rows = standings(cli, *[n % 20 + 10 for n in range(200)], "--deck=tiny.deck", "--trials=1")
    assert len(rows) == 200
    assert rows["25"]["win_rate"] == rows["25#10"]["win_rate"] != rows["10"]["win_rate"]
    assert query("SELECT count(DISTINCT table_no) FROM tournament_seats") == [(200 * 199,)]


@pytest.mark.parametrize(("shared_luck", "ranks"), [(1, [1, 2]), (0, [1, 1]), (-1, [1, 1])])
def test_a_small_gap_is_clear_only_between_entrants_whose_luck_moves_together(shared_luck, ranks):
    # Over 4 blocks, each has an error of 0.1 / sqrt(3), and the gap is only 0.01. With the same
    # luck, what is left of the gap's error is 0.001 / sqrt(3): t = 17.3, against 5.84 for 1%.
    luck, other_luck = np.array([1, -1, 1, -1]) / 40, np.array([1, 1, -1, -1]) / 40
    residuals = {"ann": luck, "bob": shared_luck * luck + other_luck / (100 if shared_luck else 1)}
    estimates = {}
    for name, rate in (("ann", 0.51), ("bob", 0.5)):
        error = float(np.sqrt(residuals[name] @ residuals[name] * 4 / 3))
        estimates[name] = Estimate(rate, error, freedom=3, residuals=residuals[name])
    assert [place.rank for place in places(estimates, WIN_RATE).values()] == ranks
