"""A sweep as text."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from jackblack_db.core.measures import OUTCOME_RATES, WIN_RATE, Measure
from jackblack_db.core.pages import Section
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.render.text.tables import section_lines

if TYPE_CHECKING:
    from jackblack_db.experiments.results import SweepResult

_BAR_WIDTH = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"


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
            *(cell for rate in OUTCOME_RATES for cell in _rate_cells(row, rate)),
        ]
        for row in result.rows
    ]
    rates = [heading for rate in OUTCOME_RATES for heading in (rate.label, "exact")]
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
            WIN_RATE.shown(row["win_rate"]),
            "(too few trials)" if row["as_good"] is None else row["as_good"] or "none",
        ]
        for row in result.best
    ]
    columns = [*others, "best max hit", "win rate", "cannot be told from it"]
    return Section(f"Best for {name}", columns, rows)


def _rate_cells(row: Record, rate: Measure) -> tuple[str, str]:
    measured = rate.with_interval(row[rate.name], row[rate.key("low")], row[rate.key("high")])
    return measured, rate.shown(row[rate.key("exact")])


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
        [*max_hits, WIN_RATE.shown(rate), _bar(rate / longest), standing]
        for max_hits, rate, standing in bars
    ]
    return Section(f"Win rate of {name}", [*others, name, "win rate", "", ""], rows)


def _bar(share: float) -> str:
    full, part = divmod(round(share * _BAR_WIDTH * len(_EIGHTHS)), len(_EIGHTHS))
    return ("█" * full + _EIGHTHS[part]).rstrip()
