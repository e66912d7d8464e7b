import shutil
import subprocess
import sys

import pytest
from alembic.script import ScriptDirectory

from jackblack_db.core.shuffle import Stream
from jackblack_db.store.schema.catalogue import load_catalogue
from jackblack_db.store.schema.families import REVISIONS
from jackblack_db.store.schema.migration import alembic_config
from tests.helpers import DB, ROOT, query, restore, scalar, schema_of, write
from tests.history.samples import store_every_game
from tests.jackblack import example

CATALOGUE = load_catalogue()


@pytest.fixture(scope="module")
def _sample(tmp_path_factory):
    return store_every_game(tmp_path_factory.mktemp("schema") / "sample.db")


@pytest.fixture
def every_game(_sample):
    shutil.copyfile(_sample, DB)


@pytest.mark.slow
def test_alembics_own_commands_work_and_the_models_match_the_migrations(cli):
    for command in (["upgrade", "head"], ["check"]):
        subprocess.run(
            [sys.executable, "-m", "alembic", "-c", ROOT / "alembic.ini", *command], check=True
        )
    assert cli("simulate", "--quiet").out == "1\n"


def test_the_listed_revisions_are_alembics():
    scripts = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    assert tuple(reversed([script.revision for script in scripts])) == REVISIONS


def test_a_new_file_is_marked_and_tuned(cli):
    cli("simulate")
    pragmas = [scalar(f"PRAGMA {name}") for name in ("application_id", "page_size", "journal_mode")]
    assert pragmas == [1248543339, 16384, "wal"]


def test_the_views_show_the_example(cli):
    cli("simulate", write("deck", example.DECK), write("players", example.PLAYERS))
    assert query("SELECT deck_size, rounds, leader FROM run_summary") == [(17, 2, "James")]
    assert query("SELECT win_rate, tie_rate FROM player_results WHERE seat = 3") == [(0, 0.5)]
    simon = "WHERE run_id = 1 AND round_no = 1 AND name = 'Simon'"
    assert query(f"SELECT cards, total, busted FROM hand_details {simon}") == [("¦ i h j", 34, 1)]
    assert query(f"SELECT face, value FROM draw_details {simon} AND position = 2") == [("i", 9)]


@pytest.mark.parametrize("view", CATALOGUE.views)
def test_a_filter_on_the_run_or_sweep_reaches_the_key(every_game, view):
    key = scalar("SELECT name FROM pragma_table_info(?) WHERE name != 'kind' LIMIT 1", view)
    steps = [row[-1] for row in query(f"EXPLAIN QUERY PLAN SELECT * FROM {view} WHERE {key} = 1")]
    assert any(step.startswith("SEARCH") for step in steps)
    unkeyed = [step for step in steps if step.startswith("SCAN")]
    assert not [step for step in unkeyed if "subquery" not in step and "VIRTUAL" not in step]


@pytest.mark.parametrize("name", CATALOGUE.queries)
def test_each_documented_query_finds_rows(every_game, name):
    assert query(CATALOGUE.queries[name]["sql"])


def test_every_view_is_described(every_game):
    assert {name for kind, name, _ in schema_of() if kind == "view"} == set(CATALOGUE.views)


def test_the_trials_add_up_to_the_tallies(every_game):
    sums = "SELECT run_id, seat, sum(wins), sum(ties), sum(losses) FROM trial_results GROUP BY 1, 2"
    assert query(sums) == query("SELECT * FROM tallies")
    counts = "SELECT count(*) FROM trial_results WHERE run_id = r.id"
    assert set(query(f"SELECT ({counts}) = trials * player_count FROM run_summary r")) == {(1,)}
    assert scalar("SELECT sum(net_cents) FROM trial_results") == scalar(
        "SELECT sum(net_cents) FROM blackjack_bets"
    )


@pytest.mark.parametrize("players", [2, 5])
def test_wars_opening_hands_are_the_deal(cli, players):
    cli("war", "simulate", "--players", players, "--trials=4", "--seed=3", "--quiet")
    rows = query("SELECT trial_no, seat, cards, aces, outcome FROM war_opening_hands")
    assert (len(rows), [row[-1] for row in rows].count("win")) == (4 * players, 4)
    for trial_no, seat, cards, aces, _ in rows:
        shuffled = Stream(3, trial_no).shuffled(range(1, 53))
        pile = shuffled[seat - 1 : 52 - 52 % players : players]
        faces = [scalar("SELECT face FROM cards WHERE card_no = ?", card) for card in pile]
        assert (cards.split(), aces) == (faces, sum(face[0] == "A" for face in faces))


def test_an_opening_hand_that_was_not_all_laid_has_no_figures(cli):
    cli("war", "simulate", "--max-turns=1", "--seed=1")
    assert (
        query("SELECT dealt, aces, average_rank FROM war_opening_hands") == [(26, None, None)] * 2
    )


def test_dou_dizhus_views_agree_with_its_report(cli):
    cli("doudizhu", "simulate", "--trials=6", "--seed=1", "--quiet")
    figures = cli("report", 1, "--format=json").json["analysis"]
    bombs = figures["patterns"]["bomb"] + figures["patterns"]["rocket"]
    assert query("SELECT sum(winner = 'landlord'), avg(plays), sum(bombs) FROM doudizhu_deals") == [
        (figures["landlord_wins"], figures["average_plays_per_game"], bombs)
    ]
    assert query("SELECT name, side FROM doudizhu_play_details WHERE play_no = 1") == query(
        "SELECT landlord, 'landlord' FROM doudizhu_deals"
    )


@pytest.mark.parametrize(
    ("nets", "leader"), [((-5, -1), "B"), ((0, -1), "A"), ((1, 5), "B"), ((5, 5), "A, B")]
)
def test_a_blackjack_leader_has_the_best_return(cli, nets, leader):
    cli("blackjack", "simulate", "--rounds=9", "--player=A:99:1:basic", "--player=B:99:1:basic")
    query("UPDATE blackjack_bets SET net_cents = iif(seat = 1, ?, ?)", *nets)
    cli("db", "repair")
    assert query("SELECT player_count, leader FROM run_summary") == [(2, leader)]
    assert cli("runs", "--format=json").json[0]["leader"] == leader


def test_an_upgrade_points_to_the_manual_and_keeps_users_own_things(cli):
    restore("0004")
    query("CREATE VIEW trial_results AS SELECT count(*) FROM run_summary")
    query("CREATE TRIGGER mine INSTEAD OF DELETE ON run_summary BEGIN SELECT 1; END")
    own = [row for row in schema_of() if row[1] in ("trial_results", "mine")]
    cli("db", "upgrade")
    assert set(own) <= set(schema_of())
    assert "docs/schema.md" in scalar("SELECT sql FROM sqlite_master WHERE name = 'run_summary'")


def test_every_table_and_column_is_described():
    assert all(CATALOGUE.tables.values())
    assert all(meaning for columns in CATALOGUE.columns.values() for meaning in columns.values())
