"""Keep a sweep's counts for each rotation, and those of its unfinished points."""

from types import ModuleType
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

# With rotating seats the ratio is the mean of the rotations' own ratios. These are subqueries for
# one figure, since a filter on sweep_id would not reach the key through a window.
ITS_ROTATIONS = """FROM sweep_rotations
            WHERE (sweep_id, point_no, measure_no, seat)
                = (b.sweep_id, b.point_no, b.measure_no, b.seat)"""
MEAN_RATIO = f"""SELECT avg(ratio) FROM (
            SELECT total(numerator) / total(denominator) AS ratio
            {ITS_ROTATIONS}
            GROUP BY rotation_no)"""
SQUARED_RESIDUALS = f"""SELECT sum(residual * residual) FROM (
          SELECT avg((numerator - all_x / all_y * denominator) / all_y) AS residual FROM (
            SELECT block_no, numerator, denominator,
                total(numerator) OVER (PARTITION BY rotation_no) AS all_x,
                total(denominator) OVER (PARTITION BY rotation_no) AS all_y
            {ITS_ROTATIONS})
          GROUP BY block_no)"""
SUM_OF = f"""
    SELECT sweep_id, point_no, measure_no, seat, kind = 'rate' AS is_rate, count(*) AS n,
        sum(x) AS x, sum(y) AS y, coalesce(({MEAN_RATIO}), total(x) / total(y)) AS r,
        total(x * x) AS xx, total(x * y) AS xy, total(y * y) AS yy,
        ({SQUARED_RESIDUALS}) AS rotated
    FROM ({{}}) b
    GROUP BY sweep_id, point_no, measure_no, seat"""
SQUARES = "coalesce(rotated, max(xx - 2 * r * xy + r * r * yy, 0) / y / y)"

# Student's t for n blocks, as a series in 1 / (n - 1). Earlier releases' sweeps keep their 1.96.
Z = 1.959963984540054
T_TERMS = (
    (Z**3 + Z) / 4,
    (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
    (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
)
T_SERIES = "({} + ({} + ({} + {} / (n - 1)) / (n - 1)) / (n - 1)) / (n - 1)".format(*T_TERMS)
IS_EARLIER = "(SELECT version IN ('0.1.0', '0.2.0') FROM sweeps WHERE id = sweep_id)"
MARGIN = f"({Z} + iif({IS_EARLIER}, 0, {T_SERIES})) * sqrt(v)"


def upgrade() -> None:
    _create(
        "sweep_rotations",
        ("point_no", "measure_no", "seat", "rotation_no", "block_no"),
        sa.Column("numerator", sa.Integer(), nullable=False),
        sa.Column("denominator", sa.Integer(), nullable=False),
        parents={"sweep_grid": "point_no", "sweep_measures": "measure_no"},
    )
    _create(
        "sweep_progress",
        ("point_no", "rotation_no"),
        sa.Column("trials", sa.Integer(), nullable=False),
        sa.Column("counts", sa.Text(), nullable=False),
        parents={"sweep_grid": "point_no"},
    )
    _replace_sweep_results(_revision("0006").SWEEP_RESULTS, _sweep_results())


def downgrade() -> None:
    _replace_sweep_results(_sweep_results(), _revision("0006").SWEEP_RESULTS)
    op.drop_table("sweep_progress")
    op.drop_table("sweep_rotations")


def _sweep_results() -> str:
    """The view of revision 0006, with other sums and another margin."""
    old = _revision("0006")
    sums = "\n    UNION ALL".join(map(SUM_OF.format, (old.SAMPLED, old.COUNTED)))
    variances = f"""
    SELECT *, iif(n >= 30, {SQUARES} * n / (n - 1), NULL) AS v
    FROM ({sums})"""
    query = old.SWEEP_RESULTS.replace(old.VARIANCES, variances).replace(f"{Z} * sqrt(v)", MARGIN)
    return str(_revision("0007").GUIDE + query)


def _replace_sweep_results(old_query: str, new_query: str) -> None:
    """A user's own table or view may have the name, and it stays theirs."""
    is_ours = "SELECT 1 FROM sqlite_master WHERE name = 'sweep_results' AND instr(sql, ?)"
    if op.get_bind().exec_driver_sql(is_ours, (old_query,)).scalar():
        _revision("0007")._replace_view("sweep_results", new_query)


def _revision(number: str) -> ModuleType:
    scripts = op.get_context().script
    assert scripts is not None
    module: ModuleType = scripts.get_revision(number).module
    return module


def _create(table: str, rest_of_key: tuple[str, ...], *rest: Any, parents: dict[str, str]) -> None:
    key = ("sweep_id", *rest_of_key)
    op.create_table(
        table,
        *(sa.Column(name, sa.Integer(), nullable=False) for name in key),
        *rest,
        *(
            sa.ForeignKeyConstraint(
                ["sweep_id", column],
                [f"{parent}.sweep_id", f"{parent}.{column}"],
                name=op.f(f"fk_{table}_{parent}"),
                ondelete="CASCADE",
            )
            for parent, column in parents.items()
        ),
        sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{table}")),
        sqlite_with_rowid=False,
    )
