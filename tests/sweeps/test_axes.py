"""What can be varied, and how the answer is told."""

import csv
import shlex

import pytest

import jackblack_db as api
from tests.helpers import DB, query, write


def settings_of(rows):
    return [row["settings"] for row in rows if row["seat"] == 1]


def rules_of(sweep="latest"):
    return [point.rules for point in api.get_sweep(api.open(), sweep).grid.at.values()]


def test_values_are_lists_and_ranges_and_keep_their_names(cli):
    varied = ("--vary=JackBlack=27, 20-21,chase", "--vary=last-round=drop", "--trials=2")
    rows = cli("sweep", *varied, "--format=json").json
    assert settings_of(rows) == [
        {"JackBlack": value, "last-round": "drop"} for value in (27, 20, 21, "chase")
    ]
    [first, *_] = csv.DictReader(cli("sweeps", "show", 1, "--format=csv").out.splitlines())
    assert (first["settings_JackBlack"], first["name"]) == ("27", "Dealer")


def test_a_choice_that_looks_like_a_range_is_a_choice(cli):
    varied = ("--vary=double=9-11,any", "--vary=penetration=0.5", "--trials=1")
    rows = cli("blackjack", "sweep", "--table=casino", *varied, "--format=json").json
    assert settings_of(rows) == [{"double": d, "penetration": 0.5} for d in ("9-11", "any")]


def test_a_varied_preset_sets_its_rules_unless_they_are_given(cli):
    cli("sweep", "--vary=edition=standard,course", "--trials=1")
    assert [tuple(rules.values()) for rules in rules_of()] == [
        ("mixed", "finish"),
        ("uniform", "drop"),
    ]
    cli("sweep", "--vary=edition=standard,course", "--symbols=mixed", "--trials=1")
    assert tuple(rules_of()[1].values()) == ("mixed", "drop")
    setup = api.blackjack_setup(table="casino", split_hands=4, reshuffle="every-round")
    api.sweep(api.open(), setup, {"table": ["classroom", "casino"]})
    assert [(rules.get("decks"), rules["reshuffle"]) for rules in rules_of()] == [
        (1, "every-round"),
        (6, "every-round"),
    ]


def test_varied_decks_are_kept_and_merged_under_their_new_ids(cli):
    for name, size in (("a.deck", 30), ("b.deck", 45)):
        write(name, "".join(api.deck_lines(api.new_deck(size, seed=size))))
    rows = cli("sweep", "--vary=deck=a.deck,b.deck", "--trials=9", "--format=json").json
    other = DB.rename("other.db")
    cli("simulate")
    cli("merge", other, "--verify")
    cli("delete", 1, "--yes")
    assert cli("sweeps", "show", 1, "--format=json").json == rows
    cli(*shlex.split(rows[-1]["command"])[1:])
    assert query("SELECT deck_size FROM run_summary WHERE id = 2") == [(45,)]
    assert query("SELECT wins FROM tallies WHERE run_id = 2 AND seat = 2") == [(rows[-1]["wins"],)]


def test_war_keeps_the_names_given_as_its_table_grows(cli):
    table = ("--player=Ann", "--player=Bob", "--max-turns=5", "--trials=2")
    rows = cli("war", "sweep", *table, "--vary=players=2-3", "--format=json").json
    assert [row["name"] for row in rows] == ["Ann", "Bob", "Ann", "Bob", "Player3"]


def test_a_grid_leads_with_its_answer_and_fits_a_screen(cli):
    varied = ("--vary=Dealer=22-28", "--vary=JackBlack=22-28", "--trials=40", "--seed=1")
    lines = cli("sweep", *varied).out.splitlines()
    assert lines[0].startswith("No clear lead for Dealer. Nothing clearly beats 25, 26 or 27")
    assert (len(lines) <= 28, max(map(len, lines)) <= 80) == (True, True)
    commands = cli("sweeps", "show", 1, "--commands").out
    assert commands.count("\njackblack-db simulate") == 49
    assert len(cli("sweeps", "show", 1, "--full").out.splitlines()) > 98


@pytest.mark.parametrize(
    ("values", "advice"), [("15-18", "try higher"), ("29-30", "try lower"), ("15,26,30", None)]
)
def test_a_best_value_at_the_edge_of_the_range_is_pointed_out(values, advice):
    result = api.sweep(api.open(), api.jackblack_setup(seed=1, trials=4000), {"Dealer": values})
    assert [advice in warning for warning in result.warnings] == [True] * bool(advice)


def test_an_edge_that_cannot_be_passed_is_no_warning():
    setup = api.jackblack_setup(api.Deck([api.Card("number", "1", 1, 1)] * 99), {"A": 1, "B": 30})
    result = api.sweep(api.open(), setup, {"B": [1, 30]})
    assert result.best[0]["value"] == 30
    assert not [warning for warning in result.warnings if "edge" in warning]


def test_a_difference_is_that_of_compare_on_the_same_shuffles(cli):
    rows = cli("sweep", "--vary=Dealer=20,26", "--trials=60", "--seed=1", "--format=json").json
    for row in (rows[2], rows[0]):
        cli(*shlex.split(row["command"])[1:], "--quiet")
    compared = api.compare(api.open(), [1, 2]).measures
    [theirs] = [
        row
        for row in compared
        if (row["run_id"], row["player"], row["measure"]) == (2, "Dealer", "win_rate")
    ]
    keys = ("difference", "difference_low", "difference_high")
    assert [rows[0][key] for key in keys] == pytest.approx([theirs[key] for key in keys])


def test_labels_tags_and_notes_are_kept_found_and_changed(cli):
    naming = ("--label=first", "--tag=a", "--tag=b", "--note=[bold]why", "--trials=1")
    assert "[bold]why" in cli("mahjong", "sweep", *naming).out
    assert "already has the label" in cli("war", "sweep", *naming, code=2).err
    cli("war", "sweep", "--trials=1", "--tag=b")
    assert [row["id"] for row in cli("sweeps", "--tag=a", "--format=json").json] == [1]
    assert [row["id"] for row in cli("sweeps", "--game=war", "--format=json").json] == [2]
    cli("sweeps", "edit", "first", "--label=second", "--untag=a", "--tag=c", "--note=")
    found = api.get_sweep(api.open(), "second")
    assert (found.id, found.tags, found.note) == (1, ["b", "c"], None)

    cli("war", "sweep", "--trials=1", "--label=second", "--db=other.db")
    assert "'second' was taken" in cli("merge", "other.db").err
    assert api.get_sweep(api.open(), 3).label.startswith("second-")
    cli("sweeps", "delete", 1, 2, 3, "--yes")
    for (table,) in query("SELECT name FROM sqlite_master WHERE name LIKE 'sweep%'"):
        assert query(f"SELECT * FROM {table}") == []


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM sweep_details",
        "DELETE FROM sweep_measures",
        "DELETE FROM sweep_grid WHERE point_no = 1",
        "DELETE FROM sweep_samples WHERE block_no = 2",
        "UPDATE sweep_grid SET players = '[1]'",
        "UPDATE sweep_grid SET settings = 'x'",
        "UPDATE sweep_grid SET rules = '{}' WHERE point_no = 2",
        "UPDATE sweep_samples SET numerator = numerator + 1 WHERE point_no = 2",
    ],
)
def test_damage_to_any_table_is_found(cli, change):
    cli("war", "sweep", "--vary=players=2-3", "--max-turns=9", "--trials=3")
    query(change)
    assert "Sweep 1 FAILS" in cli("verify", code=1).out
    assert "nothing was merged" in cli("merge", DB, "--verify", "--db=here.db", code=1).err
    if "numerator" not in change:
        assert "Sweep 1 is damaged" in cli("sweeps", "show", 1, code=1).err


def test_an_unfinished_sweep_of_another_game_is_resumed_and_brought_up_to_date(cli):
    whole = cli("war", "sweep", "--vary=players=2-4", "--max-turns=9", "--trials=3").out
    for table in ("sweep_samples", "sweep_counts", "sweep_points"):
        query(f"DELETE FROM {table} WHERE point_no = 2")
    cli("merge", DB, "--db=other.db")
    assert "jackblack-db war sweep --resume 1\n" in cli("sweeps", "show", 1).out
    assert cli("war", "sweep", "--resume").out == whole
    assert "Brought 1 sweep up to date" in cli("merge", DB, "--db=other.db").out
    cli("verify", "--db=other.db")
