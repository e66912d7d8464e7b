"""Results as data frames, and as a notebook shows them."""

import json
import pickle

import pandas as pd
import pytest

import jackblack_db as jb
from tests.helpers import DB, query, write
from tests.pages.parsing import parsed

NAME = "<b>Me$"


def table(strategy, **options):
    return jb.jackblack_setup(players={"Ann": 25, NAME: strategy}, trials=40, seed=1, **options)


RESULTS = {
    "run": lambda: jb.get_run(DB),
    "runs": lambda: jb.runs(DB),
    "report": lambda: jb.report(DB),
    "comparison": lambda: jb.compare(DB, [1, 2]),
    "players": lambda: jb.compare(DB, [1]),
    "sweep": lambda: jb.sweep(DB, table(20), {NAME: [22, "chase"], "target": [30, 31]}),
    "tournament": lambda: jb.tournament(DB, [20, 25, "chase"], trials=30, seed=1, label=NAME),
    "query": lambda: jb.query(DB, "SELECT * FROM hand_details"),
}


@pytest.fixture(autouse=True)
def _two_runs(_in_empty_folder):
    jb.simulate(DB, table(22), tags=["a", "b"])
    jb.simulate(DB, table("chase"))


@pytest.mark.sampled
@pytest.mark.parametrize("kind", RESULTS)
def test_every_result_has_flat_typed_columns_a_table_and_a_short_repr(kind):
    result = RESULTS[kind]()
    frame, html = result.to_pandas(), result._repr_html_()
    assert len(frame) >= 2
    assert [
        name for name, dtype in frame.dtypes.items() if pd.api.types.is_object_dtype(dtype)
    ] == []
    assert "<table>" in html
    assert "&lt;b&gt;Me$" in html
    assert NAME not in html
    assert ("<img" in html) == (kind not in ("runs", "query"))
    assert len(repr(result)) <= 80
    assert pickle.loads(pickle.dumps(result)).to_pandas().equals(frame)


def test_the_frames_hold_the_stored_figures():
    stored = query("SELECT run_id, seat, 1.0 * wins / (wins + ties + losses) FROM tallies")
    runs = jb.runs(DB, sort="id").to_pandas()
    assert list(runs[["id", "seat", "result"]].itertuples(index=False)) == stored
    assert list(runs.tags) == ["a, b", "a, b", "", ""]
    assert not runs.label.str.contains("x").any()
    assert runs.created_at.dt.year.min() >= 2025
    assert list(jb.report(DB).to_pandas().wins) == [
        wins for (wins,) in query("SELECT wins FROM tallies WHERE run_id = 2")
    ]
    assert list(jb.leaderboard(DB, "player").to_pandas().runs) == [2, 2]
    assert jb.runs(DB, jb.RunFilter(tags=["none"])).to_pandas().empty


def test_a_query_keeps_large_numbers_whole_beside_a_null():
    sql = "SELECT 9007199254740993 AS n, 'a' AS t UNION ALL SELECT NULL, NULL"
    frame = jb.query(DB, sql).to_pandas()
    assert frame.n[0] == 9007199254740993
    assert frame.isna().sum().tolist() == [1, 1]
    assert list(jb.query(DB, "SELECT id FROM runs WHERE 0").to_pandas().columns) == ["id"]
    with pytest.raises(jb.InputError, match="Bad SQL"):
        jb.query(DB, "SELECT nothing").to_pandas()


def test_functions_can_be_named_in_a_sweep_and_grouped_by():
    def up_to(limit):
        return lambda view: "hit" if view.total <= limit else "stand"

    with jb.open(DB) as db:
        named = jb.sweep(db, table(20), {NAME: {"timid": up_to(12), "bold": up_to(26)}}, jobs=1)
        plain = jb.sweep(db, table(20), {NAME: [12, 26]})
    wins = named.to_pandas().query("seat == 2").groupby("settings").wins.sum()
    timid, bold = plain.to_pandas().query("seat == 2").wins
    assert wins.to_dict() == {f"{NAME}=timid": timid, f"{NAME}=bold": bold}
    assert list(jb.sweeps(DB).to_pandas().id) == [2, 1]
    assert jb.sweep_report(DB, 1).best[0]["value"] == "bold"
    assert [finding.problem for finding in jb.verify(DB)] == [None] * 5
    with pytest.raises(jb.InputError, match="cannot be given names"):
        jb.sweep(DB, table(20), {"target": {"low": 30}})


def test_a_report_is_still_plain_data_and_outlives_its_run():
    report = jb.report(DB)
    assert json.loads(json.dumps(report)) == report
    assert str(report) == str(dict(report))
    jb.delete(DB, [2])
    assert report._repr_html_() is None
    assert len(report.to_pandas()) == 2


def test_a_new_run_shows_as_its_report_and_equals_the_stored_one():
    run = jb.simulate(DB, jb.blackjack_setup(table="casino", rounds=30, seed=1))
    shown = parsed(run._repr_html_())
    dealer = jb.report(DB)["analysis"]["dealer_ends_on"]
    assert [[end, str(count)] for end, count in dealer.items()] in [t.rows for t in shown.tables]
    assert run._repr_html_() == jb.report(DB)._repr_html_()
    assert run == jb.get_run(DB) == pickle.loads(pickle.dumps(run))
    jb.delete(DB, [run.id])
    assert run._repr_html_() is None


def test_a_tournament_shows_its_grid_and_why_an_entrant_was_put_out():
    broken = write("broken.py", "def decide(view):\n    raise ValueError('no idea')\n")
    result = jb.tournament(DB, [15, 25, str(broken)], trials=30, seed=1)
    rows = [row for table in parsed(result._repr_html_()).tables for row in table.rows]
    first, second, put_out = result.rows
    assert [row for row in rows if row[0] == "broken" and put_out["reason"] in row]
    against_second = 100 * first["head_to_head"][second["name"]]
    assert [first["name"], "", f"better, {against_second:.1f}"] in rows
