"""The figures of a report on Blackjack."""

from collections.abc import Iterator

from sqlalchemy import Connection, case, func, select

from jackblack_db.core import intervals
from jackblack_db.core.charts import Chart
from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Record, Run
from jackblack_db.engine.game import Summary
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.rules import TARGET
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import count_where, hand_tally, pairs
from jackblack_db.store.queries.samples import (
    Source,
    hands,
    hands_by_seat,
    outcome_rates,
    sum_sample,
)
from jackblack_db.store.queries.series import first_trial_series, totals_chart, win_rate_chart
from jackblack_db.store.schema.game_models import BlackjackBetRow as Bet
from jackblack_db.store.schema.models import HandRow, PlayerRow, Query

_WHY_NO_INTERVAL = (
    f"An interval needs {intervals.FEWEST_TRIALS} trials, or {intervals.FEWEST_TRIALS} rounds "
    "with --reshuffle every-round."
)
_NATURAL = (HandRow.total == TARGET) & (HandRow.card_count == 2)
_DEALER_ENDS = ("17", "18", "19", "20", "21 in 3 or more cards", "21 in 2 cards", "bust")
_IS_DEALER = HandRow.outcome.is_(None)

_RETURN = Measure("return_per_unit_bet", "return", "net", "bet", stem="return", is_reported=False)
_MONEY = Source(
    lambda run: select(Bet.round_no, Bet.seat).where(Bet.run_id == run.id),
    {"bet": func.sum(Bet.bet_cents), "net": func.sum(Bet.net_cents)},
    [
        Measure("bet_cents", "money", "bet", title="bet"),
        Measure("net_cents", "money", "net", title="net"),
        _RETURN,
    ],
)
SOURCES = (
    outcome_rates(lambda run: hands_by_seat(run).where(~_IS_DEALER), with_busts=True),
    _MONEY,
    Source(
        hands,
        {
            "rounds": count_where(_IS_DEALER),
            "dealer_busts": func.total(HandRow.busted).filter(_IS_DEALER),
            "played": count_where(~_IS_DEALER),
            "naturals": count_where(_NATURAL & ~_IS_DEALER),
        },
        [
            Measure("rounds", "count", "rounds", sentence="Rounds played"),
            Measure(
                "two_card_21_rate",
                "rate",
                "naturals",
                "played",
                "Players' hands that were a two-card 21",
                is_compared=False,
            ),
            Measure("dealer_bust_rate", "rate", "dealer_busts", "rounds", is_reported=False),
        ],
    ),
)
WORKED_OUT = (
    Measure("bankroll_cents", "money", title="bankroll"),
    Measure("final_bankroll_cents", "money", title="final bankroll"),
    *(Measure(_RETURN.key(end), "return") for end in ("low", "high")),
)


def tally(run: Run) -> Query:
    """The dealer has no outcomes, and so no row."""
    return hand_tally(run).where(PlayerRow.settings.is_not(None))


def add_details(connection: Connection, run: Run, summary: Summary) -> None:
    # With a fresh deck each round, the rounds of even one sitting are independent samples.
    by_round = run.trials < intervals.FEWEST_TRIALS and run.rules["reshuffle"] == "every-round"
    returns = sum_sample(connection, _MONEY.sample(run, by_round=by_round))
    for row, player in zip(summary.tally, run.players, strict=False):
        units = row["wins"] + row["ties"] + row["losses"] if by_round else run.trials
        found = returns[row["seat"], _RETURN]
        estimate = intervals.estimate(found, units if units >= intervals.FEWEST_TRIALS else None)
        start = parse_money("A bankroll", (player.settings or {}).get("bankroll"))
        row["final_bankroll_cents"] = start + row["net_cents"] // run.trials
        row[_RETURN.name] = estimate.value
        row["return_low"], row["return_high"] = estimate.interval()
    if any(row["return_low"] is None for row in summary.tally):
        summary.notes.append(_WHY_NO_INTERVAL)
    ends = {"dealer_ends_on": _dealer_ends(connection, run)}
    summary.analysis = {"sittings": run.trials} | summary.analysis | ends


def charts(connection: Connection, run: Run, _summary: Summary) -> list[Chart]:
    bankrolls = first_trial_series(connection, run, Bet, Bet.bankroll_cents / 100.0)
    title = "Bankroll over time" + (", in the first sitting" if run.trials > 1 else "")
    return [
        Chart("lines", title, "round", "bankroll", bankrolls),
        win_rate_chart(connection, run, "rounds"),
        totals_chart(connection, run, TARGET),
    ]


def round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    bets = rounds.own_rows(connection, Bet, run, span)
    for played in rounds.round_records(connection, run, span):
        for hand, bet in rounds.paired(run, played["hands"][:-1], next(bets)):
            hand.update(bet)
        yield played


def _dealer_ends(connection: Connection, run: Run) -> Record:
    end = case(
        (HandRow.total > TARGET, _DEALER_ENDS[-1]),
        (_NATURAL, _DEALER_ENDS[-2]),
        (HandRow.total == TARGET, _DEALER_ENDS[-3]),
        else_=func.printf("%d", HandRow.total),
    )
    ends = select(end, func.count()).where(HandRow.run_id == run.id, _IS_DEALER).group_by(end)
    return dict.fromkeys(_DEALER_ENDS, 0) | pairs(connection, ends)
