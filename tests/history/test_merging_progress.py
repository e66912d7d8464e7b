"""Merging and verifying a sweep that has stopped within a point."""

import pytest

import jackblack_db as api
from tests.helpers import DB, query, scalar, write

PROGRESS = "SELECT point_no, rotation_no, trials, counts FROM sweep_progress"


def play_until(share, function, *arguments, **options):
    def progress(share_done):
        if share_done >= share:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        function(*arguments, jobs=1, progress=progress, **options)


@pytest.fixture(autouse=True)
def _small_tasks(monkeypatch):
    monkeypatch.setattr("jackblack_db.studies.sweeps.schedule.draws_per_task", lambda *_: 2_000)


@pytest.mark.parametrize("is_saved_here", [True, False])
def test_a_point_that_has_gone_further_is_brought_up_to_date(cli, is_saved_here):
    play_until(0.2, api.sweep, DB, api.mahjong_setup(seed=1, trials=300), {})
    cli("db", "backup", "other.db")
    play_until(0.6, api.resume_sweep, "other.db", 1)
    further = query(PROGRESS, db="other.db")
    assert query(PROGRESS) != further
    if not is_saved_here:
        query("DELETE FROM sweep_progress")
    assert api.merge("other.db", DB).updated["sweeps"] == {}
    assert query(PROGRESS, db="other.db") == further

    assert api.merge(DB, "other.db", verify=True).updated["sweeps"] == {1: 1}
    assert query(PROGRESS) == further
    assert f"{further[0][2]} trials" in cli("verify", "--sweep=1").out
    assert api.merge(DB, "other.db").skipped["sweeps"] == 1


def test_progress_that_was_changed_is_not_merged(cli):
    play_until(0.2, api.sweep, DB, api.mahjong_setup(seed=1, trials=300), {})
    cli("db", "backup", "other.db")
    query("UPDATE sweep_progress SET trials = 299", db="other.db")
    assert "nothing was merged" in cli("merge", "other.db", code=1).err
    assert scalar("SELECT trials FROM sweep_progress") < 299


def test_trials_that_cannot_be_replayed_are_not_called_sound():
    write("mine.py", "def decide(view):\n    return 'stand'\n")
    setup = api.jackblack_setup(players={"Me": "mine.py", "Ann": 25}, seed=1, trials=100)
    play_until(0.1, api.sweep, DB, setup, {})
    assert query(PROGRESS)
    assert api.verify(DB, sweep=1)[0].is_partial
    [found] = api.verify(DB, sweep=1, strategies=["mine.py"])
    assert (found.problem, found.is_partial, found.rows) == (None, False, 1)
