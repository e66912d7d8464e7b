"""What a chart plays wrongly, and what that costs."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Setup, setting
from jackblack_db.core.text import counted
from jackblack_db.games.blackjack.charts.chart import (
    CHART_ROWS,
    CODES,
    UPCARDS,
    ChartRow,
    StrategyChart,
    allowed_code,
    built_in_chart,
    card_name,
    cells_of,
    index_of,
    points_for,
    row_name,
)
from jackblack_db.games.blackjack.exact.odds import chart_grid, chart_of
from jackblack_db.games.blackjack.exact.solver import (
    DealerHands,
    PlayerHands,
    chart_policy,
    exact_return,
    full_shoe,
    solvable_table,
)
from jackblack_db.games.blackjack.rules import Rules, table_text

_ROUNDING_NOISE = 1e-13
_LOWEST_HARD_AFTER_SOFT = 11


class ChartMistake(TypedDict):
    """A cell that differs from basic. Its `cost` is for each round, as a share of the first bet."""

    hand: str
    dealer: str
    played: str
    best: str
    cost: float
    played_code: str
    best_code: str


def blackjack_mistakes(setup: Setup, *, progress: Progress = ignore_progress) -> list[ChartMistake]:
    """Each cell in which the first player's chart plays differently from basic, the dearest first.

    The exact costs add up to the chart's loss against basic. One below 0 is a gain.
    """
    rules = Rules.read(setup.rules)
    chart = chart_of(setup.players[0], rules)
    found: list[ChartMistake] = []
    for done, upcard in enumerate(UPCARDS, 1):
        found += _mistakes_against(upcard, chart, rules)
        progress(done / len(UPCARDS))
    return sorted(found, key=lambda mistake: -mistake["cost"])


def _mistakes_against(upcard: int, chart: StrategyChart, rules: Rules) -> Iterator[ChartMistake]:
    """Turn basic into the chart one cell at a time, and solve it again after each.

    Hands come before those that they can become. So a cell is charged as often as this chart
    reaches it, with basic play after it, and no loss is charged twice.
    """
    basic, shoe = built_in_chart("basic", rules), full_shoe(rules.decks)
    cells, theirs = cells_of(basic, rules), cells_of(chart, rules)
    table, points = solvable_table(rules), points_for(upcard)
    dealer = DealerHands(table, points, shoe)

    def net() -> float:
        hands = PlayerHands(table, points, chart_policy(cells, points))
        return hands.net(dealer) * shoe[points] / shoe.total()

    before = net()
    for row in sorted(CHART_ROWS, key=_place_in_play):
        played = allowed_code(chart[row, upcard], row, upcard, rules)
        best = allowed_code(basic[row, upcard], row, upcard, rules)
        if played == best or (row.kind == "pair" and rules.split_hands == 1):
            continue
        cells[index_of(row, upcard)] = theirs[index_of(row, upcard)]
        after = net()
        cost, before = before - after, after
        if abs(cost) > _ROUNDING_NOISE:
            # Codes that begin alike differ only in what they fall back on, so that is spelled out.
            words = [CODES[code] for code in (played, best)]
            if played[0] != best[0]:
                words = [text.partition(",")[0] for text in words]
            yield ChartMistake(
                hand=row_name(row),
                dealer=card_name(upcard),
                played=words[0],
                best=words[1],
                cost=cost,
                played_code=played,
                best_code=best,
            )


def _place_in_play(row: ChartRow) -> tuple[int, int]:
    """A pair can become any hand, a low total can become soft, and a soft one high and hard."""
    kind = "high" if row.kind == "hard" and row.number >= _LOWEST_HARD_AFTER_SOFT else row.kind
    return ("pair", "hard", "soft", "high").index(kind), row.number


def chart_mistakes_page(setup: Setup, rows: Sequence[ChartMistake]) -> Page:
    rules, player = Rules.read(setup.rules), setup.players[0]
    name, total = setting(player, "strategy"), sum(row["cost"] for row in rows)
    basic = exact_return(built_in_chart("basic", rules), rules).net
    answer = f"{name} plays just as basic does at this table, for a return of {basic:+.4%}."
    notes = [table_text(rules, of_one_bet=True)]
    if rows:
        answer = (
            f"{name} differs from basic in {counted(len(rows), 'cell')}, for a total "
            f"{'cost' if total > 0 else 'gain'} of {abs(total):.4%} of the first bet. The "
            f"return is {basic - total:+.4%} instead of {basic:+.4%}."
        )
        notes.insert(
            0, "A cost is for each round played, so it allows for how seldom a hand comes."
        )
    if any(row["cost"] < 0 for row in rows):
        notes.insert(0, "A cost below 0 is a cell that beats basic at this very table.")
    cells = [(r["hand"], r["dealer"], r["played"], r["best"], f"{r['cost']:.5%}") for r in rows]
    columns = ["hand", "dealer", "played", "basic", "cost"]
    marks = {(r["hand"], r["dealer"]): f"Basic: {r['best']}. Cost: {r['cost']:.5%}." for r in rows}
    grid = chart_grid(player, rules)
    return Page(
        f"Blackjack: the mistakes of {name}",
        answer=answer,
        grid=grid._replace(title=f"{name}, with its mistakes outlined", marks=marks),
        sections=[Section("Each cell, the dearest first", columns, cells)] if rows else [],
        notes=notes,
    )
