"""JackBlack's exact odds, as the `odds` command gives them."""

from collections.abc import Sequence

from jackblack_db.core.charts import Chart, Series
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import counted
from jackblack_db.games.jackblack.chances import Equilibrium, SeatOdds, odds

__all__ = ["equilibria_page", "odds", "odds_page"]

_ABOUT = (
    "These are exact for cards drawn with replacement. "
    "A real pass through a finite deck differs slightly; a sweep measures that."
)


def odds_page(setup: Setup, rows: Sequence[SeatOdds]) -> Page:
    if rows[0].keys() == Equilibrium.__required_keys__:
        # Release 0.1.0 had this one function for both kinds of row.
        return equilibria_page(setup, rows)  # type: ignore[arg-type]
    columns = ["player", "max hit", "win", "tie", "loss", "bust", "best max hit", "its win"]
    chances = [
        [
            *(row["name"], row["max_hit"]),
            *map(_chance, (row["win"], row["tie"], row["loss"], row["bust"])),
            *(row["best_max_hit"], _chance(row["best_win"])),
        ]
        for row in rows
    ]
    curves = [
        Series(row["name"], *zip(*row["win_by_max_hit"].items(), strict=True)) for row in rows
    ]
    title = "Each player's chance to win, if they alone changed their max hit"
    chart = Chart("lines", title, "max hit", "exact chance to win", curves, are_rates=True)
    sections = [Section("Chances a round", columns, chances)]
    return Page("Exact odds", _facts(setup), None, sections, [_ABOUT], [chart], [_totals(rows)])


def equilibria_page(setup: Setup, rows: Sequence[Equilibrium]) -> Page:
    found = [[row["players"], row["max_hits"] or "none"] for row in rows]
    title = "Max hits that nobody gains by leaving alone, when all play them"
    sections = [Section(title, ["players", "max hits"], found)]
    return Page("Equilibria", _facts(setup), None, sections, [_ABOUT])


def _totals(rows: Sequence[SeatOdds]) -> Section:
    totals = [
        [total, *(_chance(row["totals"][total]) for row in rows)]
        for total in rows[0]["totals"]
        if any(row["totals"][total] for row in rows)
    ]
    busts = ["bust", *(_chance(row["bust"]) for row in rows)]
    return Section("Final totals", ["total", *(row["name"] for row in rows)], [*totals, busts])


def _facts(setup: Setup) -> dict[str, str]:
    deck = f"{setup.deck.source} ({counted(len(setup.deck), 'card')})"
    return {"deck": deck, "symbols": setup.rules["symbols"]}


def _chance(value: float) -> str:
    return f"{value:.6f}"
