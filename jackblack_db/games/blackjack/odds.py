"""Blackjack's exact odds and its charts, as `blackjack odds` and `blackjack chart` give them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from jackblack_db.core.charts import Plot, Series
from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import DecisionGrid, Page, Section
from jackblack_db.core.runs import Player, Record, Setup, setting
from jackblack_db.games.blackjack import chart
from jackblack_db.games.blackjack.rules import Rules, table_text
from jackblack_db.games.blackjack.seats import plan_of
from jackblack_db.games.blackjack.setup import check_players

_UPCARDS = [chart.card_name(upcard) for upcard in chart.UPCARDS]
_FULL_SHOE = (
    "This is a flat bet dealt from a full shoe, with the money for every double and split. "
    "Dealing on into the shoe shifts it a little, most of all with few decks: `jackblack-db "
    "blackjack sweep` measures that."
)


def odds(setup: Setup) -> list[Record]:
    from jackblack_db.games.blackjack.chances import DEALER_ENDS, exact_return

    check_players(setup.players)
    rules, rows = Rules.read(setup.rules), []
    for seat, player in enumerate(setup.players[:-1], 1):
        exact = exact_return(_chart_of(player, rules), rules)
        ends = (dict(zip(DEALER_ENDS, chances, strict=True)) for chances in exact.dealer_ends)
        rows.append(
            {
                "seat": seat,
                "name": player.name,
                "strategy": setting(player, "strategy"),
                "house_edge": -exact.net,
                "return_per_unit_bet": exact.net,
                "return_by_upcard": dict(zip(_UPCARDS, exact.net_by_upcard, strict=True)),
                "dealer_ends_by_upcard": dict(zip(_UPCARDS, ends, strict=True)),
            }
        )
    return rows


def odds_page(setup: Setup, rows: Sequence[Mapping[str, Any]]) -> Page:
    from_a_full_shoe = replace(Rules.read(setup.rules), reshuffle="every-round")
    ends = rows[0]["dealer_ends_by_upcard"]
    dealers = [[up, *(f"{chance:.2%}" for chance in ends[up].values())] for up in _UPCARDS]
    returns = [[up, *(f"{row['return_by_upcard'][up]:+.2%}" for row in rows)] for up in _UPCARDS]
    series = [
        Series(row["strategy"], _UPCARDS, [*row["return_by_upcard"].values()]) for row in rows
    ]
    return Page(
        "Blackjack: exact odds",
        answer=" ".join([*map(_edge_text, rows), table_text(from_a_full_shoe)]),
        sections=[
            Section("Return by the dealer's card", ["shows", *(s.label for s in series)], returns),
            Section("How a dealer who plays out ends", ["shows", *ends["A"]], dealers),
        ],
        notes=[_FULL_SHOE],
        charts=[Plot("histograms", "Return by the dealer's card", "shows", "return", series, True)],
    )


def blackjack_chart(setup: Setup) -> list[Record]:
    """The first player's chart: a row for each `hand`, with a code for each dealer's card."""
    cells = chart.chart_rows(_chart_of(setup.players[0], Rules.read(setup.rules)))
    return [{"hand": hand, **dict(zip(_UPCARDS, row, strict=True))} for hand, row in cells.items()]


def chart_page(setup: Setup, rows: Sequence[Record]) -> Page:
    rules, strategy = Rules.read(setup.rules), setting(setup.players[0], "strategy")
    cells = {row["hand"]: [row[upcard] for upcard in _UPCARDS] for row in rows}
    used = {code for codes in cells.values() for code in codes}
    key = {code: meaning for code, meaning in chart.CODES.items() if code in used}
    return Page(
        f"Blackjack: the chart {strategy}",
        answer=table_text(rules),
        grid=DecisionGrid(
            f"How {strategy} plays, by the dealer's card", "hand", _UPCARDS, cells, key
        ),
        notes=[
            "A pair's row is used only while the pair may be split; otherwise its total's is. A "
            "move that this table lacks gives way to the second one in its code."
        ],
    )


def _chart_of(player: Player, rules: Rules) -> chart.Chart:
    if (found := plan_of(player, rules).chart) is None:
        raise InputError(
            f"{setting(player, 'strategy')} is no chart, since it may go by the cards seen. "
            "Simulate it instead."
        )
    return found


def _edge_text(row: Mapping[str, Any]) -> str:
    edge = row["house_edge"]
    favour = ", so the player has the advantage" if edge < 0 else ""
    return f"The house edge against {row['strategy']} is {edge:.4%} of the first bet{favour}."
