"""What release 0.2.0 stored is still reported and verified as it was played.

That release wrote the sample. Its runs are a counter through shuffles in mid-round, 8,8 against
an ace with two decks, and a martingale. Its sweeps are of the first two, of rotating seats, and
of a strategy with a helper module.
"""

import json
import shlex

import pytest

from tests.helpers import SAMPLES, query, restore, write
from tests.old_reports import assert_same_report

PRINTED = json.loads((SAMPLES / "corrected/0.2.0.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def _sample(_in_empty_folder):
    restore("corrected/0.2.0")
    write("limits.py", "LIMIT = 22\n")
    decide = 'def decide(view):\n    return "hit" if view.total <= LIMIT else "stand"\n'
    write("mine.py", f"from limits import LIMIT\n\n\n{decide}")


def bets(run_id):
    return query("SELECT bet_cents, net_cents FROM blackjack_bets WHERE run_id = ?", run_id)


@pytest.mark.parametrize(
    ("run_id", "warning"), [(1, "the count restarts"), (2, "misplays"), (3, "no interval")]
)
def test_a_report_has_the_same_cards_and_comes_with_a_warning(cli, run_id, warning):
    done = cli("report", run_id, "--full")
    assert_same_report(done.out, "\n".join(PRINTED[f"report {run_id} --full"]))
    assert warning in " ".join(done.out.split())


@pytest.mark.parametrize(
    ("sweep_id", "warning"), [(1, "the count restarts"), (2, "misplays"), (3, "rotations together")]
)
def test_a_sweeps_figures_are_unchanged_and_come_with_a_warning(cli, sweep_id, warning):
    command = f"sweeps show {sweep_id} --format=json"
    done = cli(*command.split())
    for row, pinned in zip(done.json, json.loads("".join(PRINTED[command])), strict=True):
        figures = {key: value for key, value in pinned.items() if isinstance(value, int | float)}
        if "net" in figures:
            figures["net_cents"] = figures.pop("net")
        for key, value in figures.items():
            # That release took Student's t to be 1.96, which made intervals up to 4% narrower.
            is_an_end = key.endswith(("_low", "_high"))
            assert row[key] == pytest.approx(value, abs=0.005 if is_an_end else None)
    assert warning in done.err


def test_the_view_has_the_interval_of_the_report(cli):
    row, _ = cli("sweeps", "show", 3, "--format=json").json
    in_view = "SELECT value, low FROM sweep_results WHERE (sweep_id, name, measure) = (3, 'A', ?)"
    assert query(in_view, "win_rate") == [pytest.approx((row["win_rate"], row["win_low"]))]


def test_everything_verifies(cli):
    assert cli("verify").out.count("is sound") == 7
    done = cli("verify", "--sweep=4", "--strategy=mine.py")
    assert "Sweep 4 is sound" in done.out
    assert "limits.py would go unnoticed" in done.err


@pytest.mark.parametrize("run_id", [1, 2])
def test_the_repeat_command_plays_without_the_fault_and_says_so(cli, run_id):
    shown = cli("show", run_id, "--format=json").json
    assert "a fault that is now mended" in " ".join(shown["needs"])
    cli(*shlex.split(shown["command"])[1:])
    assert bets(run_id) != bets(4)
    cli("verify")


@pytest.mark.parametrize(
    ("sweep_id", "again"),
    [
        (1, "blackjack sweep --resume 1"),
        (
            1,
            "blackjack sweep --resume --table=classroom --player=A:1000:hilo-1-5-9:basic "
            "--rounds=60 --trials=2",
        ),
        (3, "sweep --resume 3"),
        (4, "sweep --resume 4 --strategy=mine.py"),
    ],
)
def test_a_stopped_sweep_is_finished_as_it_was_begun(cli, sweep_id, again):
    tables = ("sweep_counts", "sweep_samples", "sweep_points")
    whole = [query(f"SELECT * FROM {table}") for table in tables]
    for table in tables:
        query(f"DELETE FROM {table} WHERE sweep_id = ?", sweep_id)
    cli(*again.split())
    assert [query(f"SELECT * FROM {table}") for table in tables] == whole
