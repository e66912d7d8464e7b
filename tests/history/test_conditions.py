"""`--where` chooses the runs that its writer meant, or refuses."""

import pytest

from tests.helpers import query

pytestmark = pytest.mark.usefixtures("_dated")


@pytest.fixture
def _dated(history):
    for run_id, time in enumerate(["12-24 23:00:00", "12-25 08:10:00", "12-26 00:00:00"], 1):
        query("UPDATE runs SET created_at = ? WHERE id = ?", f"2026-{time}", run_id)


@pytest.mark.parametrize(
    ("condition", "kept"),
    [
        ("created_at < '2026-12-25T00:00:00Z'", [2, 3]),
        ("'2026-12-25T09:00+01:00' < created_at", [1]),
        ("created_at BETWEEN '2026-12-25T00:00' AND '2026-12-25T09:00'", [1, 3]),
        ("created_at NOT IN ('2026-12-25T08:10:00.000Z')", [2]),
        ("run_summary.created_at >= '2026-12-26'", [1, 2]),
        ("created_at < '2026-12'", [1, 2, 3]),
        ("created_at LIKE '2026-12-25%'", [1, 3]),
        ("created_at < datetime('2026-12-26', '-1 day')", [2, 3]),
        ("date(created_at) < '2026-12-25T00:00:00Z'", [2, 3]),
        ("strftime('%s', created_at) > 1798243199", [1, 2]),
        ("strftime('%d', created_at) > 5 AND time(created_at) > '09:00'", [2, 3]),
        ("rounds < '10'", [1, 2]),
        ('"label" = \'ten\' /* "nope" */ OR note = \'"nope" 2026-12-25\'', [2, 3]),
    ],
)
def test_the_runs_meant_are_deleted(cli, condition, kept):
    cli("delete", "--where", condition, "--yes")
    assert [run_id for (run_id,) in query("SELECT id FROM runs ORDER BY id")] == kept


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("created_at > 1999999999000", "--since or --until"),
        ("created_at < unixepoch()", "--since or --until"),
        ("created_at > '12/25/2026'", "--since or --until"),
        ("created_at < 'yesterday'", "--since or --until"),
        ("created_at < '7d'", "--since or --until"),
        ("date(created_at) > 1999999999", "--since or --until"),
        ("created_at > 2026-12-25", "as arithmetic"),
        ("rounds < '1,000'", "a number"),
        ("\"labl\" IS NOT 'bold'", "no such column: labl"),
        ('label IS NOT "bold"', "single quotes"),
    ],
)
def test_a_condition_that_sqlite_would_misread_is_refused(cli, condition, cause):
    assert cause in cli("delete", "--where", condition, "--yes", code=2).err
    assert query("SELECT count(*) FROM runs") == [(3,)]


def test_sql_refuses_an_unknown_quoted_name_and_keeps_its_headings(cli):
    assert "no such column: labl" in cli("sql", 'SELECT "labl" FROM runs', code=2).err
    rows = cli("sql", 'SELECT count("id"), 1 AS "a""`b" FROM runs', "--format=json").json
    assert rows == [{'count("id")': 3, 'a"`b': 1}]
