"""A database of each revision, kept as a SQL dump, must open whole in this release."""

import csv
import json
import shlex
from collections import Counter

import pytest

from jackblack_db.store.schema.families import HEAD
from tests.helpers import DB, SAMPLES, query, restore, scalar, schema_of, write
from tests.old_reports import assert_same_report

# Revisions 0012 and 0014 write these into the rows that meant them without saying so.
SAID_OUTRIGHT = (
    ', "table": "classroom", "decks": 1, "double": "none", "split_hands": 1',
    ', "below_bets": "sit-out"',
    ', "modules": null',
    ', "count_restarts": true',
)
RANKED_BY = {"rank", "standing", "compared_with", "difference", "difference_low", "difference_high"}


def rows_of(tables):
    def as_first_stored(value):
        for added in SAID_OUTRIGHT if isinstance(value, str) else ():
            value = value.replace(added, "")
        # Standings are worked out again from the counts, and the last bit may then differ.
        return round(value, 12) if isinstance(value, float) else value

    return {
        t: Counter(tuple(map(as_first_stored, row)) for row in query(f"SELECT {columns} FROM {t}"))
        for t, columns in tables.items()
    }


def version_of(command):
    table, _, number, _ = command.split()
    return scalar(f"SELECT version FROM {table} WHERE id = ?", number)


def assert_same_figures(command, now, then):
    for row, pinned in zip(now, then, strict=True):
        # Before 0.3.0 any leader was called the best, even with no interval to show it.
        pinned.pop("standing", None)
        assert pinned.pop("net", None) in (None, row.get("net_cents"))
        if version_of(command) in ("0.1.0", "0.2.0"):
            # Their intervals took Student's t to be 1.96.
            pinned = {k: v for k, v in pinned.items() if not k.endswith(("_low", "_high"))}
        # The keys that ranked by SCORE have lost their prefix, and so replace the return's.
        for key in RANKED_BY:
            pinned.pop(f"score_{key}", None)
            if row.get("objective") == "score":
                pinned.pop(key, None)
        if pinned.get("command"):
            for words in (row, pinned):
                words["command"] = words["command"].replace(" --below-bets sit-out", "")
        for key, value in pinned.items():
            has_floats = isinstance(value, float) or key in ("by_seat", "head_to_head")
            assert row[key] == (pytest.approx(value) if has_floats else value)


@pytest.mark.sampled
@pytest.mark.parametrize("revision", sorted(path.stem for path in SAMPLES.glob("*.sql")))
def test_an_older_file_reports_the_same_and_ends_with_a_fresh_files_schema(cli, revision):
    restore(revision)
    names = {name for kind, name, _ in schema_of() if kind == "table"} - {"alembic_version"}
    tables = {t: scalar("SELECT group_concat(name) FROM pragma_table_info(?)", t) for t in names}
    rows = rows_of(tables)
    assert cli("db", "info", "--format=json").json[0]["revision"] == revision

    for command, lines in json.loads((SAMPLES / f"{revision}.json").read_text("utf-8")).items():
        printed = cli(*command.split())
        if command.startswith(("sweeps", "tournaments")):
            assert_same_figures(command, printed.json, json.loads("\n".join(lines)))
        elif command.startswith(("report marking", "report log")):
            now, then = (csv.DictReader(own) for own in (printed.out.split("\n"), lines))
            assert all(row.items() >= pinned.items() for row, pinned in zip(now, then, strict=True))
        else:
            assert_same_report(printed.out, "\n".join(lines))
    assert scalar("SELECT version_num FROM alembic_version") == HEAD
    assert rows_of(tables) == rows
    cli("verify")
    cli("simulate", "--db=fresh.db")
    assert schema_of() == schema_of("fresh.db")


def test_upgrade_says_what_it_did(cli):
    restore("0001")
    assert f"from revision 0001 to {HEAD}" in cli("db", "upgrade").out


def test_an_older_source_is_merged_without_being_upgraded(cli):
    old = restore("0001", DB.with_name("old.db"))
    before = old.read_bytes()
    assert "Added 2 runs" in cli("merge", old).out
    assert old.read_bytes() == before
    cli("verify")


def test_a_released_sweep_is_resumed_merged_and_in_the_view(cli):
    restore("0004")
    counts = query("SELECT * FROM sweep_counts")
    for table in ("sweep_counts", "sweep_points"):
        query(f"DELETE FROM {table} WHERE point_no = 2")
    cli("merge", DB, "--db=other.db")
    for db in (DB, "other.db"):
        rows = cli("sweep", "--resume", "--format=json", "--db", db).json
        assert query("SELECT * FROM sweep_counts", db=db) == counts
        in_view = "SELECT settings, name, value FROM sweep_results WHERE measure = 'win_rate'"
        assert query(f"{in_view} ORDER BY point_no, seat", db=db) == [
            (json.dumps(row["settings"]), row["name"], row["win_rate"]) for row in rows
        ]


@pytest.mark.parametrize("name", ["sweep_results", "tournament_results", "marks"])
def test_a_users_own_view_with_the_name_of_a_new_one_survives(cli, name):
    restore("0004")
    query(f"CREATE VIEW {name} AS SELECT max(max_hit) FROM sweep_points")
    before = query(f"SELECT * FROM {name}")
    cli("db", "upgrade")
    assert query(f"SELECT * FROM {name}") == before


OLD_PLAN = 'count = "zen"\nindices = "illustrious"\n[bets]\n0 = 1\n2 = 4\n'


@pytest.mark.parametrize("revision", ["0003", "0011"])
def test_an_old_blackjack_runs_command_plays_the_same_game(cli, revision):
    """The first has a run at the classroom table, and the second a plan that sat out below 0."""
    restore(revision)
    write("plan.toml", OLD_PLAN)
    played = "SELECT round_no, seat, bet_cents, net_cents FROM blackjack_bets WHERE run_id = ?"
    repeated = 0
    for (run_id,) in query("SELECT id FROM runs WHERE game = 'blackjack'"):
        command = cli("show", run_id, "--format=json").json["command"]
        if "simulate" in command:
            cli(*shlex.split(command)[1:])
            assert query(played, scalar("SELECT max(id) FROM runs")) == query(played, run_id)
            repeated += 1
    assert repeated


def test_an_old_sweep_that_sat_out_says_so_and_resumes_as_it_was_played(cli):
    restore("0011")
    [row] = cli("sweeps", "show", 5, "--format=json").json
    played = sum(at["rounds"] for at in row["by_count"] if at["count"] >= 0)
    assert row["share_played"] == played / 2000 < 0.6
    for form in ("--full", "--format=html"):
        assert f"plays {played / 2000:.1%} of the rounds" in " ".join(
            cli("sweeps", "show", 5, form).out.split()
        )
    write("plan.toml", OLD_PLAN)
    cli(*shlex.split(row["command"])[1:])
    [again] = cli("report", "latest", "--format=json").json["tally"]
    assert (again["net_cents"], again["share_played"]) == (-31500, row["share_played"])
    for table in ("sweep_cases", "sweep_counts", "sweep_samples", "sweep_points"):
        query(f"DELETE FROM {table} WHERE sweep_id = 5")
    assert cli("blackjack", "sweep", "--resume", 5, "--format=json").json == [row]


@pytest.mark.parametrize(
    ("source", "summary", "shown", "sits_out"),
    [
        ("[bets]\n-99 = 1\n2 = 4\n", "Hi-Lo, bets -99:1 +2:4", "Hi-Lo, bets", False),
        ("bets = {1 = 1}", "Hi-Lo, bets +1:1", "Hi-Lo, bets", True),
        ("tags = [1, 1, 1, 1, 1, 0, 0, 0, -1, -1]", "own tags", "9=-1 10=-1 A=+1)", False),
        ("", "Hi-Lo", "Hi-Lo", False),
    ],
)
def test_a_stored_plan_opens_even_if_its_file_would_be_refused(
    cli, source, summary, shown, sits_out
):
    restore("0011")
    change = "UPDATE players SET settings = json_set(settings, '$.source', ?, '$.plan', ?)"
    query(f"{change} WHERE (run_id, seat) = (7, 1)", source, summary)
    run = cli("report", 7, "--format=json").json["run"]
    assert shown in run["players"][0]["settings"]["plan"]
    assert ("below_bets" in run["rules"]) == sits_out


def test_the_saved_trials_of_an_old_point_are_kept(cli):
    restore("0011")
    flat = "json_remove(json_set(players, '$[0].settings.strategy', 'basic'), {})"
    plan = "'$[0].settings.plan', '$[0].settings.source'"
    query(f"UPDATE sweep_grid SET players = {flat.format(plan)} WHERE sweep_id = 5")
    counts = list(range(1, 514))
    query("INSERT INTO sweep_progress VALUES (5, 1, 1, 1, ?)", json.dumps([counts]))
    cli("db", "upgrade")
    saved = json.loads(scalar("SELECT counts FROM sweep_progress WHERE sweep_id = 5"))
    assert saved == [[*counts[:8], 0, *counts[8:]]]


def test_a_table_rule_that_the_first_release_ignored_stays_ignored(cli):
    restore("0003")
    ignored = "json_set(rules, '$.decks', 6, '$.table', 'casino')"
    query(f"UPDATE runs SET version = '0.1.0', rules = {ignored} WHERE game = 'blackjack'")
    cli("verify")
