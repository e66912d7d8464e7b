"""Odds and sweeps as text and as flat rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.render.numbers import figure, with_interval
from jackblack_db.render.tables import Section, section_lines

if TYPE_CHECKING:
    from jackblack_db.analysis.sweep_results import SweepResult

ABOUT_ODDS = (
    "These are exact for cards drawn with replacement. "
    "A real pass through a finite deck differs slightly; a sweep measures that."
)
_OUTCOMES = ("win", "tie", "loss")
_BAR_WIDTH = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"


def odds_sections(rows: Sequence[Record]) -> list[Section]:
    chances = [
        [
            row["name"],
            row["max_hit"],
            *(_chance(row[outcome]) for outcome in (*_OUTCOMES, "bust")),
            row["best_max_hit"],
            _chance(row["best_win"]),
        ]
        for row in rows
    ]
    totals = [
        [total, *(_chance(row["totals"][total]) for row in rows)]
        for total in rows[0]["totals"]
        if any(row["totals"][total] for row in rows)
    ]
    columns = ["player", "max hit", *_OUTCOMES, "bust", "best max hit", "its win"]
    return [
        Section("Chances a round", columns, chances),
        Section(
            "Final totals",
            ["total", *(row["name"] for row in rows)],
            [*totals, ["bust", *(_chance(row["bust"]) for row in rows)]],
        ),
    ]


def equilibrium_sections(rows: Sequence[Record]) -> list[Section]:
    found = [[row["players"], row["max_hits"] or "none"] for row in rows]
    title = "Max hits that nobody gains by leaving alone, when all play them"
    return [Section(title, ["players", "max hits"], found)]


def flattened(row: Record) -> Record:
    """A row for CSV, with each entry of a nested mapping as a column of its own."""
    flat: Record = {}
    for name, value in row.items():
        nested = isinstance(value, Mapping)
        flat |= {f"{name}_{key}": item for key, item in value.items()} if nested else {name: value}
    return flat


def sweep_title(result: "SweepResult") -> str:
    sweep = result.sweep
    rules = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in sweep.rules.items())
    return (
        f"Sweep {sweep.id}: {', '.join(sweep.grid.describe())} on {sweep.deck_source}; "
        f"{counted(sweep.trials, 'trial')} a point, seed {sweep.seed}, {rules}."
    )


def sweep_text(result: "SweepResult") -> Iterator[str]:
    yield f"{sweep_title(result)}\n\n"
    if result.rows:
        yield from section_lines([rates_section(result), commands_section(result)])
    if result.best:
        yield from section_lines([_bar_chart(result), best_section(result)])
    yield from (f"{note}\n" for note in result.notes)


def rates_section(result: "SweepResult") -> Section:
    rows = [
        [
            *(row[key] for key in ("point", "name", "max_hit")),
            *(cell for outcome in _OUTCOMES for cell in _rate_cells(row, outcome)),
        ]
        for row in result.rows
    ]
    rates = [heading for outcome in _OUTCOMES for heading in (f"{outcome} rate", "exact")]
    return Section("Rates, with 95% intervals", ["point", "player", "max hit", *rates], rows)


def commands_section(result: "SweepResult") -> Section:
    commands = {row["point"]: row["command"] for row in result.rows}
    return Section("To store every card of a point", ["point", "command"], list(commands.items()))


def best_section(result: "SweepResult") -> Section:
    name, *others = result.sweep.grid.varied
    rows = [
        [
            *row["others"].values(),
            row["max_hit"],
            figure("win_rate", row["win_rate"]),
            "(too few trials)" if row["as_good"] is None else row["as_good"] or "none",
        ]
        for row in result.best
    ]
    columns = [*others, "best max hit", "win rate", "cannot be told from it"]
    return Section(f"Best for {name}", columns, rows)


def _chance(value: float) -> str:
    return f"{value:.6f}"


def _rate_cells(row: Record, outcome: str) -> tuple[str, str]:
    rate = f"{outcome}_rate"
    measured = with_interval(rate, row[rate], row[f"{outcome}_low"], row[f"{outcome}_high"])
    return measured, figure(rate, row[f"{outcome}_exact"])


def _bar_chart(result: "SweepResult") -> Section:
    """A bar a point; on a grid, a bar for the best point at each setting of the others."""
    name, *others = result.sweep.grid.varied
    if others:
        bars = [
            ([*row["others"].values(), row["max_hit"]], row["win_rate"], "") for row in result.best
        ]
    else:
        own = [row for row in result.rows if row["name"] == name]
        bars = [([row["max_hit"]], row["win_rate"] or 0, row["standing"] or "") for row in own]
    longest = max(rate for _, rate, _ in bars) or 1
    rows = [
        [*max_hits, figure("win_rate", rate), _bar(rate / longest), standing]
        for max_hits, rate, standing in bars
    ]
    return Section(f"Win rate of {name}", [*others, name, "win rate", "", ""], rows)


def _bar(share: float) -> str:
    full, part = divmod(round(share * _BAR_WIDTH * len(_EIGHTHS)), len(_EIGHTHS))
    return ("█" * full + _EIGHTHS[part]).rstrip()
