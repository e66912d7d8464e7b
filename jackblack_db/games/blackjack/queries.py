"""The figures of a report on Blackjack."""

from collections.abc import Iterator

from sqlalchemy import Connection, case, func, select

from jackblack_db.core import intervals
from jackblack_db.core.charts import Chart
from jackblack_db.core.runs import Record, Run
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.rules import TARGET
from jackblack_db.games.protocol import Summary
from jackblack_db.store import rounds
from jackblack_db.store.aggregates import Query, count_where, hand_tally, pairs, record, records
from jackblack_db.store.game_models import BlackjackBetRow as Bet
from jackblack_db.store.models import HandRow, PlayerRow, RoundRow
from jackblack_db.store.samples import Sample, hands_by_trial, outcome_rates, sum_sample
from jackblack_db.store.series import first_trial_series, totals_chart, win_rate_chart

_RETURN = "return_per_unit_bet"
_WHY_NO_INTERVAL = (
    f"An interval needs {intervals.FEWEST_TRIALS} trials, or {intervals.FEWEST_TRIALS} rounds "
    "with --reshuffle every-round."
)
_NATURAL = (HandRow.total == TARGET) & (HandRow.card_count == 2)
_DEALER_ENDS = ("17", "18", "19", "20", "21 in 3 or more cards", "21 in 2 cards", "bust")


def tally(run: Run) -> Query:
    """The dealer has no outcomes, and so no row."""
    return hand_tally(run.id).where(PlayerRow.seat < len(run.players))


def samples(run: Run) -> list[Sample]:
    rates = outcome_rates(run.id, with_busts=True)
    dealer = hands_by_trial(run.id, func.total(HandRow.busted).label("busts"), by_seat=False)
    return [
        Sample(rates.query.where(HandRow.seat < len(run.players)), rates.ratios),
        _returns(run, by_round=False),
        Sample(
            dealer.where(HandRow.seat == len(run.players)), {"dealer_bust_rate": ("busts", "hands")}
        ),
    ]


def summarise(connection: Connection, run: Run) -> Summary:
    # With a fresh deck each round, the rounds of even one sitting are independent samples.
    by_round = run.trials < intervals.FEWEST_TRIALS and run.rules["reshuffle"] == "every-round"
    returns = sum_sample(connection, _returns(run, by_round=by_round))
    money = select(Bet.seat, func.sum(Bet.bet_cents), func.sum(Bet.net_cents))
    sums = {
        seat: rest
        for seat, *rest in connection.execute(money.where(Bet.run_id == run.id).group_by(Bet.seat))
    }
    rows = records(connection, tally(run))
    for row, player in zip(rows, run.players, strict=False):
        units = row["wins"] + row["ties"] + row["losses"] if by_round else run.trials
        found = returns.get((row["seat"], _RETURN), intervals.Sums())
        estimate = intervals.estimate(found, units if units >= intervals.FEWEST_TRIALS else None)
        row["bet_cents"], row["net_cents"] = sums.get(row["seat"], (0, 0))
        start = parse_money("A bankroll", (player.settings or {}).get("bankroll"))
        row["final_bankroll_cents"] = start + row["net_cents"] // run.trials
        row[_RETURN] = estimate.value
        row["return_low"], row["return_high"] = estimate.interval()
    notes = [_WHY_NO_INTERVAL] if any(row["return_low"] is None for row in rows) else []
    return Summary(rows, _analysis(connection, run), notes)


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


def _returns(run: Run, *, by_round: bool) -> Sample:
    unit = RoundRow.round_no if by_round else RoundRow.trial_no
    query = (
        select(
            Bet.seat.label("subject"),
            unit.label("trial_no"),
            func.total(Bet.net_cents).label("net"),
            func.total(Bet.bet_cents).label("bet"),
        )
        .join(RoundRow, (RoundRow.run_id == Bet.run_id) & (RoundRow.round_no == Bet.round_no))
        .where(Bet.run_id == run.id)
        .group_by(unit, Bet.seat)
    )
    return Sample(query, {_RETURN: ("net", "bet")})


def _analysis(connection: Connection, run: Run) -> Record:
    is_dealer = HandRow.seat == len(run.players)
    end = case(
        (HandRow.total > TARGET, _DEALER_ENDS[-1]),
        (_NATURAL, _DEALER_ENDS[-2]),
        (HandRow.total == TARGET, _DEALER_ENDS[-3]),
        else_=func.printf("%d", HandRow.total),
    )
    ends = select(end, func.count()).where(HandRow.run_id == run.id, is_dealer).group_by(end)
    figures = select(
        count_where(is_dealer).label("rounds"),
        func.avg(_NATURAL).filter(~is_dealer).label("two_card_21_rate"),
    ).where(HandRow.run_id == run.id)
    counts = dict.fromkeys(_DEALER_ENDS, 0) | pairs(connection, ends)
    return {"sittings": run.trials} | record(connection, figures) | {"dealer_ends_on": counts}
