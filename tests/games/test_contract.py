"""What every registered game must do."""

import csv
import io
import json
import random
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from alembic import command

import jackblack_db as api
from jackblack_db.engine import recorder
from jackblack_db.engine.registry import BUILT_IN_GAMES, game_of
from jackblack_db.stats.measures import Measure
from jackblack_db.store.schema.migration import alembic_config
from tests.games.examples import SMALL, VARIANTS, rows_of_run
from tests.helpers import DB, ROOT, query, scalar

# The rounds within which no card may appear twice.
DEALT_TOGETHER = {"jackblack": "o.trial_no"}
FILLING_EVERY_TABLE = {
    "blackjack": ["--table=casino", "--rounds=300", "--player=C:9000:9:illustrious"]
}


@pytest.fixture(params=[*BUILT_IN_GAMES, *VARIANTS])
def form(request):
    """A game's name, and after it any rule that makes it a variant."""
    return request.param


@pytest.fixture
def game(form):
    return form.partition("-")[0]


@pytest.fixture
def simulate(cli, form):
    Path("defaultDeck.data").write_text("".join(api.deck_lines(api.new_deck(24, seed=1))))
    return lambda *arguments: cli(*(SMALL | VARIANTS)[form].split(), *arguments)


def filled_tables():
    own_tables = game_of(api.get_run(api.open())).engine.own_tables
    return ["trials", "rounds", "hands", "draws", "tallies", *own_tables]


@pytest.mark.parametrize("game", BUILT_IN_GAMES)
def test_it_runs_with_no_arguments(cli, game):
    assert "FINAL TALLY" in cli(*SMALL[game].split(" --")[0].split()).out
    assert [run["game"] for run in cli("runs", "--game", game, "--format=json").json] == [game]


def test_the_golden_transcript(cli, form, simulate):
    printed = simulate("--seed=7").out
    report = cli("report", "latest").out
    assert printed.endswith(report)
    assert report == (ROOT / f"tests/golden/{form}.txt").read_text("utf-8")


def test_the_same_seed_gives_the_same_rows(simulate, monkeypatch):
    simulate("--seed=1", "--trials=4")
    random.seed(5)
    np.random.seed(5)
    monkeypatch.setattr(recorder, "_DRAWS_PER_BATCH", 5)
    simulate("--seed=1", "--trials=4")
    simulate("--seed=2", "--trials=4")
    assert rows_of_run(1) == rows_of_run(2) != rows_of_run(3)


def test_no_card_is_created_or_lost(game, simulate):
    simulate("--seed=1", "--trials=30", *(["--last-round=drop"] if game == "jackblack" else []))
    assert query("PRAGMA foreign_key_check") == []
    counts = "SELECT (SELECT count(*) FROM draw_details), (SELECT sum(card_count) FROM hands)"
    assert query(counts) == [(scalar("SELECT count(*) FROM draws"),) * 2]
    together = DEALT_TOGETHER.get(game, "o.round_no")
    uses = f"SELECT count(*) FROM draws JOIN rounds o USING (round_no) GROUP BY {together}, card_no"
    assert set(query(uses)) == {(1,)}


@pytest.mark.parametrize("detail", ["--summary", "--full"])
def test_report_equals_what_simulate_printed(cli, simulate, detail):
    printed = simulate("--trials=3", detail).out
    report = cli("report", 1, detail).out
    assert printed.endswith(report)
    assert ("TRIAL 3\n" in report) == (detail == "--full")


def test_the_json_report_holds_every_draw_and_the_tallies(cli, simulate):
    simulate("--trials=3")
    report = cli("report", 1, "--full", "--format=json").json
    assert report == api.report(api.open(), 1, rounds=True)
    hands = [hand for played in report["rounds"] for hand in played["hands"]]
    cards = [(card["card_no"], card["value"]) for hand in hands for card in hand["cards"]]
    assert cards == query("SELECT card_no, value FROM draws")
    assert cli("report", 1, "--rounds=2-3", "--format=json").json["rounds"] == report["rounds"][1:3]
    tally = [
        tuple(row.get(k, 0) for k in ("seat", "wins", "ties", "losses")) for row in report["tally"]
    ]
    assert tally == query("SELECT seat, wins, ties, losses FROM tallies")


def test_verify_passes_and_then_fails_on_a_change_to_any_table(cli, game, simulate):
    simulate("--seed=7", "--trials=10", *FILLING_EVERY_TABLE.get(game, ()))
    cli("verify")
    for table in filled_tables():
        cli("db", "backup", "changed.db", "--force")
        *_, (last_column,) = query("SELECT name FROM pragma_table_info(?)", table)
        key = ", ".join(
            name for (name,) in query("SELECT name FROM pragma_table_info(?) WHERE pk", table)
        )
        one_row = f"({key}) = (SELECT {key} FROM {table} LIMIT 1 OFFSET 1)"
        query(f"UPDATE {table} SET {last_column} = 777 WHERE {one_row}", db="changed.db")
        assert f"the row of {table} " in cli("verify", 1, "--db=changed.db", code=1).out


def test_the_json_export_equals_the_rows(cli, simulate):
    simulate("--seed=7", "--trials=3", "--tag=t")
    cli("export", 1, "--format=json", "--output=out")
    files = {path.stem: json.loads(path.read_text("utf-8")) for path in Path("out").iterdir()}
    assert set(files) >= {table for table, rows in rows_of_run(1).items() if rows}
    for table, exported in files.items():
        assert [tuple(row.values()) for row in exported] == query(f"SELECT * FROM {table}")


def test_a_merged_run_reports_the_same_and_deletes_cleanly(cli, simulate):
    simulate("--trials=3")
    cli("simulate", "--db=here.db")
    cli("merge", DB, "--db=here.db")
    assert rows_of_run(2, db="here.db") == rows_of_run(1)
    assert cli("report", 2, "--full", "--db=here.db").out == cli("report", 1, "--full").out
    cli("delete", 1, "--yes")
    assert not any(rows_of_run(1).values())
    assert query("SELECT * FROM cards") == []


def test_the_shown_command_repeats_the_run(cli, simulate):
    simulate("--trials=2")
    cli(*shlex.split(cli("show", 1, "--format=json").json["command"])[1:])
    assert rows_of_run(2) == rows_of_run(1)


def test_compare_gives_intervals_and_verdicts(cli, simulate):
    for seed in (1, 1, 2):
        simulate("--seed", seed, "--trials=30")
    rows = list(csv.DictReader(io.StringIO(cli("compare", 1, 2, 3, "--format=csv").out)))
    verdicts = {
        run: {row["verdict"] for row in rows if row["run_id"] == run} - {""} for run in "23"
    }
    assert verdicts["2"] == {"no difference"}
    assert "could be chance" in verdicts["3"]
    assert "Run 3 against run 1" in cli("compare", 1, 2, 3).out
    assert cli("compare", "--by=seat", "--format=json").json[0]["runs"] == 2, "one is a repeat"


def test_runs_of_different_games_are_not_compared(cli):
    cli("simulate")
    cli("war", "simulate", "--max-turns=1")
    for arguments in ([1, 2], ["--by=player"]):
        assert "different games (jackblack, war)" in cli("compare", *arguments, code=2).err
    assert "Only a JackBlack deck" in cli("deck", "export", 2, code=2).err
    fingerprint = api.get_run(api.open(), 2).deck_fingerprint
    assert "not for JackBlack" in cli("simulate", "--stored-deck", fingerprint, code=2).err


# Each is rich enough to make every counter of its game count something.
EVENTFUL = {
    "jackblack": [lambda: api.jackblack_setup(players={"A": 20, "B": "chase", "C": 27}, trials=9)],
    "war": [
        lambda: api.war_setup(2, trials=30, return_order="in-order"),
        lambda: api.war_setup(5, trials=9, max_turns=300),
    ],
    "blackjack": [
        lambda: api.blackjack_setup(
            ["A:60:10:basic", "B:9000:hilo-0-20:basic", ("C", 9000, 1, split_and_hit)],
            table="casino",
            rounds=150,
            trials=4,
        )
    ],
    "mahjong": [lambda: api.mahjong_setup(trials=20)],
    "doudizhu": [lambda: api.doudizhu_setup(policy="random", trials=20)],
    "doudizhu-bidding": [
        lambda: api.doudizhu_setup(
            {"A": "greedy", "B": "random", "C": "random"}, bidding="yes", trials=300
        )
    ],
    "mahjong-play_out": [
        lambda: api.mahjong_setup(play_out="yes", policy="random", trials=3),
        lambda: api.mahjong_setup({"South": "random"}, play_out="yes", trials=12),
    ],
}


def split_and_hit(view):
    """So that some seats have one split hand bust, and some have all of them."""
    return "split" if "split" in view.legal else "hit" if view.total < 18 else "stand"


def counts_in_sql(game, run):
    """Every counter of the game's report, by seat (0 for the table) and name."""
    found = {}
    with api.open().reading() as connection:
        for source in game.report.sources:
            totals = [Measure(name, "count", name) for name in source.counters]
            for seat, counts in source._replace(measures=totals).figures(connection, run).items():
                found |= {(seat, name): count or 0 for name, count in counts.items()}
    return found


def test_every_counter_of_a_sweep_equals_its_aggregate_in_sql(form):
    counted_something = set()
    for make_setup in EVENTFUL[form]:
        setup = replace(make_setup(), seed=1)
        played = game_of(setup)
        in_sql = counts_in_sql(played, api.simulate(api.open(), setup))
        seats = range(1, len(setup.players) - played.house_seats + 1)
        # The counts by case have no names here. A game's own tests compare what is made of them.
        names = [*played.counting.counters, *[None] * played.counting.cases.width]
        places = [(seat, name) for seat in seats for name in names]
        places += [(0, name) for name in played.counting.table_counters]
        [counts] = played.engine.counter([setup], False)([range(setup.trials)])
        found = {place: count for place, count in zip(places, counts, strict=True) if place[1]}
        places = list(found)
        assert found == {place: in_sql[place] for place in places}
        counted_something |= {place[1] for place in places if in_sql[place]}
    # Nobody ties at Dou Dizhu without bidding.
    assert {name for _, name in places} - counted_something <= {"ties"}


def test_an_unknown_rule_is_refused(game):
    setup = getattr(api, f"{game}_setup")()
    with pytest.raises(api.InputError, match="no rule 'jokers'"):
        api.simulate(api.open(), replace(setup, rules={**setup.rules, "jokers": 2}))


@pytest.mark.parametrize("form", BUILT_IN_GAMES)
def test_a_rule_that_the_first_release_ignored_is_still_ignored(cli, simulate):
    simulate("--seed=1")
    shown = cli("show", 1).out.splitlines()[-1]
    with api.open().writing() as connection:
        config = alembic_config()
        config.attributes["connection"] = connection
        command.downgrade(config, "0013")
    query("UPDATE runs SET version = '0.1.0', rules = json_set(rules, '$.soft_17', 'hit')")
    assert cli("show", 1).out.splitlines()[-1] == shown
    assert "soft_17" in api.get_run(api.open()).note
    cli("verify")


def test_a_game_without_exact_odds_says_so():
    with pytest.raises(api.InputError, match="war has no exact odds"):
        api.odds(api.war_setup())
