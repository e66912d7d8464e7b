"""The figures of a report on Blackjack."""

from math import sqrt

from sqlalchemy import Connection, Subquery, and_, case, func, select

from jackblack_db.core import intervals
from jackblack_db.core.intervals import Products, Sums
from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Record, Run, setting
from jackblack_db.engine.reporting import Summary
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.rules import TARGET, Rules
from jackblack_db.games.blackjack.seats import is_counter
from jackblack_db.games.blackjack.table import DEALER_STANDS
from jackblack_db.store.queries.aggregates import count_where, hand_tally, pairs, records
from jackblack_db.store.queries.quantiles import quantiles_by_subject
from jackblack_db.store.queries.samples import (
    Source,
    hands,
    hands_by_seat,
    outcome_rates,
    sum_sample,
)
from jackblack_db.store.schema.game_models import BlackjackBetRow as Bet
from jackblack_db.store.schema.game_models import BlackjackMoveRow as Move
from jackblack_db.store.schema.game_models import BlackjackShoeRow as Shoe
from jackblack_db.store.schema.models import HandRow, PlayerRow, Query, TrialRow

_PERCENTAGES = (5, 25, 50, 75, 95)
FURTHEST_COUNT = 6
WHY_NO_INTERVAL = (
    f"An interval needs {intervals.FEWEST_TRIALS} trials, or {intervals.FEWEST_TRIALS} rounds "
    "with --reshuffle every-round."
)
_NATURAL = (HandRow.total == TARGET) & (HandRow.card_count == 2)
_DEALER_ENDS = ("17", "18", "19", "20", "21 in 3 or more cards", "21 in 2 cards", "bust")
_DID_NOT_DRAW = "under 17, with no hand waiting"
_IS_DEALER = HandRow.outcome.is_(None)
_FINAL_BANKROLL = func.coalesce(Bet.bankroll_cents, 0)


def _sittings(run: Run) -> Query:
    """Each player's sittings, joined to their last round. Only the ruined have no bet in it."""
    last_round = TrialRow.first_round + TrialRow.round_count - 1
    in_last = and_(Bet.run_id == run.id, Bet.round_no == last_round, Bet.seat == PlayerRow.seat)
    return (
        select(TrialRow.trial_no, PlayerRow.seat)
        .outerjoin_from(TrialRow, PlayerRow, PlayerRow.run_id == run.id)
        .outerjoin(Bet, in_last)
        .where(TrialRow.run_id == run.id, PlayerRow.seat < len(run.players))
    )


def final_bankrolls(run: Run) -> Subquery:
    """A row a sitting and player, with the seat as `subject` and the cents as `value`."""
    columns = PlayerRow.seat.label("subject"), _FINAL_BANKROLL.label("value")
    return _sittings(run).add_columns(*columns).subquery()


RETURN = Measure("return_per_unit_bet", "return", "net", "bet", stem="return", is_reported=False)
RUIN = Measure(
    "ruin_rate", "rate", "ruins", "sittings", stem="ruin", is_reported=False, better="lower"
)
AMOUNTS = (
    Measure("bet_cents", "money", "bet", title="bet in all"),
    Measure("net_cents", "money", "net", title="net in all"),
)
_MONEY = Source(
    lambda run: select(Bet.round_no, Bet.seat).where(Bet.run_id == run.id),
    {"bet": func.sum(Bet.bet_cents), "net": func.sum(Bet.net_cents)},
    [*AMOUNTS, RETURN],
)
_RUINS = Source(
    _sittings, {"ruins": count_where(_FINAL_BANKROLL == 0), "sittings": func.count()}, [RUIN]
)
SOURCES = (
    _MONEY,
    outcome_rates(lambda run: hands_by_seat(run).where(~_IS_DEALER), with_busts=True),
    _RUINS,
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
QUANTILES = [
    Measure(f"final_bankroll_p{p}_cents", "money", title=f"{p}% of sittings ended at or below")
    for p in _PERCENTAGES
]
WORKED_OUT = (
    Measure("bankroll_cents", "money", title="bankroll"),
    Measure("wagered_cents", "money", title="stake"),
    Measure("final_bankroll_cents", "money", title="average final bankroll"),
    Measure("round_deviation", "mean", title="standard deviation a round, in bets"),
    *(
        Measure(m.key(end), m.kind, title=f"{m.stem}, {end} end of its 95% interval")
        for m in (RETURN, RUIN)
        for end in ("low", "high")
    ),
    *QUANTILES,
)


def is_sampled_by_round(run: Run) -> bool:
    """With a fresh shoe each round, the rounds are independent, and can stand in for trials."""
    is_short = run.trials < intervals.FEWEST_TRIALS
    return is_short and Rules.read(run.rules).reshuffle == "every-round"


def tally(run: Run) -> Query:
    """The dealer has no outcomes, and so no row."""
    return hand_tally(run).where(PlayerRow.settings.is_not(None))


def add_details(connection: Connection, run: Run, summary: Summary) -> None:
    rows = {row["seat"]: row for row in summary.tally}
    for row, player in zip(summary.tally, run.players, strict=False):
        start = parse_money("A bankroll", setting(player, "bankroll"))
        row["final_bankroll_cents"] = start + row["net_cents"] // run.trials
    _add_estimates(connection, run, rows, _MONEY, by_round=is_sampled_by_round(run))
    _add_estimates(connection, run, rows, _RUINS, by_round=False)
    _add_spread(connection, run, rows)
    _add_moves(connection, run, rows)
    if any(row["return_low"] is None for row in summary.tally):
        summary.notes.append(WHY_NO_INTERVAL)
    ends = {"dealer_ends_on": _dealer_ends(connection, run)}
    summary.analysis = {"sittings": run.trials} | summary.analysis | ends
    for seat, player in enumerate(run.players[:-1], 1):
        if is_counter(player):
            rows[seat]["by_true_count"] = _by_true_count(connection, run, seat)


def _add_estimates(
    connection: Connection, run: Run, rows: dict[int, Record], source: Source, *, by_round: bool
) -> None:
    sums = sum_sample(connection, source.sample(run, by_round=by_round))
    for (seat, measure), found in sums.items():
        rows[seat] |= _estimated(run, measure, found)


def _estimated(run: Run, measure: Measure, sums: Sums) -> Record:
    has_enough = sums.units >= intervals.FEWEST_TRIALS
    estimate = intervals.estimate(sums, sums.units if has_enough else None)
    low, high = measure.interval(estimate.as_given_by(run.version))
    return {measure.name: estimate.value, measure.key("low"): low, measure.key("high"): high}


def _add_spread(connection: Connection, run: Run, rows: dict[int, Record]) -> None:
    sums = select(Bet.seat, func.count(), func.total(Bet.net_cents * 1.0 * Bet.net_cents))
    sums = sums.where(Bet.run_id == run.id).group_by(Bet.seat)
    for seat, count, squares in connection.execute(sums):
        row = rows[seat]
        variance = max(squares - row["net_cents"] ** 2 / count, 0) / max(count - 1, 1)
        row["round_deviation"] = sqrt(variance) * count / row["bet_cents"] if count > 1 else None
    finals = quantiles_by_subject(connection, final_bankrolls(run), _PERCENTAGES)
    for seat, found in finals.items():
        rows[seat] |= {m.name: cents for m, cents in zip(QUANTILES, found, strict=True)}


def _add_moves(connection: Connection, run: Run, rows: dict[int, Record]) -> None:
    counts = {
        "doubles": count_where(Move.actions.endswith("double")),
        "splits": count_where(Move.hand_no > 1),
        "surrenders": count_where(Move.actions == "surrender"),
    }
    query = select(Move.seat, *counts.values()).where(Move.run_id == run.id).group_by(Move.seat)
    found = {seat: numbers for seat, *numbers in connection.execute(query)}
    for seat, row in rows.items():
        row.update(zip(counts, found.get(seat, [0] * len(counts)), strict=True))


def _by_true_count(connection: Connection, run: Run, seat: int) -> list[Record]:
    """Counts beyond `FURTHEST_COUNT` either way are taken with it.

    Once the count is known, one round says next to nothing of another, so they are the samples.
    """
    count = func.max(-FURTHEST_COUNT, func.min(Shoe.true_count, FURTHEST_COUNT))
    bet, net = func.sum(Bet.bet_cents), func.sum(Bet.net_cents)
    figures = {
        "true_count": count,
        "rounds": func.count(),
        "bet_cents": bet,
        "net_cents": net,
        RETURN.name: func.total(Bet.net_cents) / bet,
        "xx": func.total(Bet.net_cents * 1.0 * Bet.net_cents),
        "xy": func.total(Bet.net_cents * 1.0 * Bet.bet_cents),
        "yy": func.total(Bet.bet_cents * 1.0 * Bet.bet_cents),
    }
    query = (
        select(*(figure.label(name) for name, figure in figures.items()))
        .join_from(Bet, Shoe, (Shoe.run_id == run.id) & (Shoe.round_no == Bet.round_no))
        .where(Bet.run_id == run.id, Bet.seat == seat)
    )
    rows = records(connection, query.group_by(count).order_by(count))
    for row in rows:
        xx, xy, yy = map(row.pop, ("xx", "xy", "yy"))
        sums = Sums(row["net_cents"], row["bet_cents"], Products(xx, xy, xy, yy), row["rounds"])
        row |= _estimated(run, RETURN, sums)
    return rows


def true_count_label(count: int) -> str:
    """The name of a row of `by_true_count`.

    >>> [true_count_label(count) for count in (-6, 0, 2, 6)]
    ['−6 or less', '+0', '+2', '+6 or more']
    """
    beyond = {-FURTHEST_COUNT: " or less", FURTHEST_COUNT: " or more"}.get(count, "")
    return f"{count:+d}{beyond}".replace("-", "\N{MINUS SIGN}")


def _dealer_ends(connection: Connection, run: Run) -> Record:
    end = case(
        (HandRow.total > TARGET, _DEALER_ENDS[-1]),
        (_NATURAL, _DEALER_ENDS[-2]),
        (HandRow.total == TARGET, _DEALER_ENDS[-3]),
        (HandRow.total < DEALER_STANDS, _DID_NOT_DRAW),
        else_=func.printf("%d", HandRow.total),
    )
    ends = select(end, func.count()).where(HandRow.run_id == run.id, _IS_DEALER).group_by(end)
    kinds = (*_DEALER_ENDS, *[_DID_NOT_DRAW] * (Rules.read(run.rules).table == "casino"))
    return dict.fromkeys(kinds, 0) | pairs(connection, ends)
