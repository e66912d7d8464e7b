"""Exact odds and strategy charts, as rows and pages for `odds`, `chart` and sweeps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import DecisionGrid, Page, Plot, Section, Series
from jackblack_db.core.runs import Player, Setup, has_own_strategy, setting
from jackblack_db.engine.counting import Exact
from jackblack_db.games.blackjack.charts import chart
from jackblack_db.games.blackjack.players import (
    betting_of,
    check_players,
    is_asked,
    is_card_counter,
    read_settings,
)
from jackblack_db.games.blackjack.rules import Rules, table_text

_UPCARDS = [chart.card_name(upcard) for upcard in chart.UPCARDS]
_CHANCE_OF_ACE = 1 / 13
_PAGE_NOTE = (
    "This is a flat bet dealt from a full shoe, with the money for every double and split. "
    "Dealing on into the shoe shifts it a little, most of all with few decks: `jackblack-db "
    "blackjack sweep` measures that."
)
_SWEEP_NOTE = "The exact return is for a flat bet, with the money for every double and split."


class PlayerOdds(TypedDict):
    seat: int
    name: str
    strategy: str
    house_edge: float
    return_per_unit_bet: float
    return_by_upcard: dict[str, float]
    dealer_ends_by_upcard: dict[str, dict[str, float]]
    insurance_return: float | None
    house_edge_if_insured: float | None


def odds(setup: Setup, *, insures: bool = False) -> list[PlayerOdds]:
    """Solve each player's chart. This raises `UnknownRuleError` rather than ignore a rule.

    With `insures`, the figures are for a player who takes insurance whenever it is offered.
    """
    # The solver imports NumPy, which is too slow to load for every command.
    from jackblack_db.games.blackjack.exact.solver import (
        DEALER_ENDS,
        exact_return,
        full_shoe,
        insurance_return,
    )

    check_players(setup.players)
    rules, rows = Rules.read(setup.rules), []
    insurance = insurance_return(full_shoe(rules.decks))
    # Insurance stakes half the bet, and only against an ace.
    against_ace, in_all = insurance / 2, insurance / 2 * _CHANCE_OF_ACE
    for seat, player in enumerate(setup.players[:-1], 1):
        exact = exact_return(chart_of(player, rules), rules)
        net, by_upcard = exact.net, dict(zip(_UPCARDS, exact.net_by_upcard, strict=True))
        if insures:
            net, by_upcard["A"] = net + in_all, by_upcard["A"] + against_ace
        ends = (dict(zip(DEALER_ENDS, chances, strict=True)) for chances in exact.dealer_ends)
        rows.append(
            PlayerOdds(
                seat=seat,
                name=player.name,
                strategy=setting(player, "strategy") + (" with insurance" if insures else ""),
                house_edge=-net,
                return_per_unit_bet=net,
                return_by_upcard=by_upcard,
                dealer_ends_by_upcard=dict(zip(_UPCARDS, ends, strict=True)),
                insurance_return=insurance if rules.is_casino else None,
                house_edge_if_insured=-exact.net - in_all if rules.is_casino else None,
            )
        )
    return rows


def exact_sweep_figures(setups: Sequence[Setup]) -> Exact:
    """Return the exact return of each flat bettor, if every round is dealt from a full shoe."""
    rules = Rules.read(setups[0].rules)
    if rules.cut_card > 0:
        return [], ""
    from jackblack_db.games.blackjack.exact.solver import exact_return

    def figures(player: Player) -> dict[str, float]:
        if betting_of(player).system or is_card_counter(player):
            return {}
        return {"return_per_unit_bet": exact_return(chart_of(player, rules), rules).net}

    return [list(map(figures, setup.players[:-1])) for setup in setups], _SWEEP_NOTE


def odds_page(setup: Setup, rows: Sequence[PlayerOdds]) -> Page:
    from_a_full_shoe = replace(Rules.read(setup.rules), reshuffle="every-round")
    ends = rows[0]["dealer_ends_by_upcard"]
    end_rows, return_rows = [], []
    for upcard in _UPCARDS:
        end_rows.append([upcard, *(f"{chance:.2%}" for chance in ends[upcard].values())])
        return_rows.append([upcard, *(f"{row['return_by_upcard'][upcard]:+.2%}" for row in rows)])
    series = [
        Series(row["strategy"], _UPCARDS, [*row["return_by_upcard"].values()]) for row in rows
    ]
    title = "Return by the dealer's card"
    return Page(
        "Blackjack: exact odds",
        answer=" ".join(
            [*(_return_text(row, from_a_full_shoe) for row in rows), table_text(from_a_full_shoe)]
        ),
        sections=[
            Section(title, ["shows", *(row["strategy"] for row in rows)], return_rows),
            Section("How a dealer who plays out ends", ["shows", *ends["A"]], end_rows),
        ],
        notes=[*_insurance_notes(rows[0]), _PAGE_NOTE],
        charts=[Plot("histograms", title, "shows", "return", series, are_rates=True)],
    )


def blackjack_chart(setup: Setup) -> list[dict[str, str]]:
    """The first player's chart: a row for each `hand`, with a code for each dealer's card."""
    codes = chart.codes_by_row(chart_of(setup.players[0], Rules.read(setup.rules)))
    return [{"hand": hand, **dict(zip(_UPCARDS, row, strict=True))} for hand, row in codes.items()]


def chart_page(setup: Setup) -> Page:
    rules, player = Rules.read(setup.rules), setup.players[0]
    notes = ["A pair's row is used only while the pair may be split; otherwise its total's is."]
    return Page(
        f"Blackjack: the chart {setting(player, 'strategy')}",
        grid=chart_grid(player, rules),
        notes=notes if rules.split_hands > 1 else [],
    )


def chart_grid(player: Player, rules: Rules) -> DecisionGrid:
    cells = chart.allowed_codes(chart_of(player, rules), rules)
    used = {code for codes in cells.values() for code in codes}
    key = {code: meaning for code, meaning in chart.CODES.items() if code in used}
    title = f"How {setting(player, 'strategy')} plays, by the dealer's card."
    return DecisionGrid(
        f"{title} {table_text(rules, of_one_bet=True)}", "hand", _UPCARDS, cells, key
    )


def chart_of(player: Player, rules: Rules) -> chart.StrategyChart:
    plan = read_settings(player, rules).plan
    if is_asked(player) or plan.index_plays:
        charting = ", or make the nearest chart with `blackjack chart`" * has_own_strategy(player)
        raise InputError(
            f"{setting(player, 'strategy')} is no chart, since it may go by the cards seen. "
            f"Simulate it instead{charting}."
        )
    return plan.chart


def _insurance_notes(row: PlayerOdds) -> list[str]:
    if row["insurance_return"] is None or row["house_edge_if_insured"] is None:
        return []
    return [
        f"Insurance returns {row['insurance_return']:+.2%} of its stake. Always taking it makes "
        f"the return {-row['house_edge_if_insured']:+.4%}."
    ]


def _return_text(row: PlayerOdds, rules: Rules) -> str:
    edge = row["house_edge"]
    text = f"return of {row['strategy']} is {-edge:+.4%} of the first bet, so "
    text += "the player has the advantage" if edge < 0 else "the house has the edge"
    if rules.is_casino:
        return f"The {text}."
    pays = ", where any 21 pays 3:2" if rules.payout == "any-21" else ""
    return f"At the classroom table{pays}, the {text}; for a real game, give --table casino."
