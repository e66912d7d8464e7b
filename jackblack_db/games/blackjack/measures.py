"""The figures of a report on Blackjack, as SQL aggregates over the stored rows."""

from collections.abc import Mapping
from itertools import starmap
from typing import Any, TypedDict, cast

from sqlalchemy import ColumnElement, Connection, Subquery, and_, case, func, select

from jackblack_db.core.runs import Record, Run
from jackblack_db.engine.objective import Tangent
from jackblack_db.engine.reporting import Summary
from jackblack_db.games.blackjack.cautions import untrusted_intervals
from jackblack_db.games.blackjack.counting.earnings import (
    CountResult,
    CountSums,
    Outlook,
    RoundSums,
    earnings,
    results_by_count,
    tangent_of_score,
)
from jackblack_db.games.blackjack.play.seats import FURTHEST_COUNT
from jackblack_db.games.blackjack.play.table import DEALER_STANDS, TENTHS_PER_BET
from jackblack_db.games.blackjack.players import bankroll_of, is_card_counter
from jackblack_db.games.blackjack.rules import TARGET, Rules
from jackblack_db.stats import intervals
from jackblack_db.stats.intervals import Sums
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries.aggregates import (
    count_where,
    hand_tally,
    pairs,
    quantiles_by_subject,
)
from jackblack_db.store.queries.samples import (
    Source,
    hands,
    hands_by_seat,
    outcome_rates,
    sum_sample,
)
from jackblack_db.store.schema.game_models import BlackjackBetRow as BetRow
from jackblack_db.store.schema.game_models import BlackjackCountRow as CountRow
from jackblack_db.store.schema.game_models import BlackjackMoveRow as MoveRow
from jackblack_db.store.schema.game_models import BlackjackShoeRow as ShoeRow
from jackblack_db.store.schema.models import HandRow, PlayerRow, Query, RunRow, TrialRow


def stored_by_count(connection: Connection, run: Run, seat: int) -> list[CountResult]:
    """Return the result of one unit bet at each count that the player's bets follow.

    A round with no row of `blackjack_counts` was bet at the shoe's Hi-Lo count, and its money
    tells its tenths. Part of a cent was rounded down, so the division rounds up.
    """
    bet, net = BetRow.bet_cents, BetRow.net_cents
    from_money = (TENTHS_PER_BET * net + case((net > 0, bet - 1), else_=0)) // bet
    tenths = func.coalesce(CountRow.tenths_won, from_money)
    any_count = func.coalesce(CountRow.count, ShoeRow.true_count)
    count = func.max(-FURTHEST_COUNT, func.min(any_count, FURTHEST_COUNT))
    is_same_bet = and_(
        CountRow.run_id == run.id, CountRow.round_no == BetRow.round_no, CountRow.seat == seat
    )
    query = bets_with_shoes(run, seat, count).outerjoin(CountRow, is_same_bet)
    sums = query.add_columns(func.total(tenths), sum_of_products(tenths, tenths))
    return results_by_count(starmap(CountSums, connection.execute(sums)))


def bets_with_shoes(run: Run, seat: int, count: ColumnElement[Any]) -> Query:
    """Select each value of `count` in order, and how many of the player's rounds had it."""
    is_same_round = (ShoeRow.run_id == run.id) & (ShoeRow.round_no == BetRow.round_no)
    return (
        select(count, func.count())
        .join_from(BetRow, ShoeRow, is_same_round)
        .where(BetRow.run_id == run.id, BetRow.seat == seat)
        .group_by(count)
        .order_by(count)
    )


def sum_of_products(first: Any, second: Any) -> ColumnElement[float]:
    """Multiply two columns as floats, since products of cents can overflow SQLite's integers."""
    return func.total(first * 1.0 * second)


WHY_NO_INTERVAL = (
    f"An interval needs {intervals.FEWEST_TRIALS} trials, or {intervals.FEWEST_TRIALS} rounds "
    "with --reshuffle every-round."
)
_INSURANCE_AMOUNTS = "insurance_cents", "insurance_net_cents"
_FOR_COUNTERS = (
    *("win_per_hour", "win_per_hour_low", "win_per_hour_high", "n0_hours"),
    "n0",
    "score",
    "score_low",
    "score_high",
    "risk_of_ruin",
    "risk_of_ruin_low",
    "risk_of_ruin_high",
)
_PERCENTILES = (5, 25, 50, 75, 95)
_IS_TWO_CARD_21 = (HandRow.total == TARGET) & (HandRow.card_count == 2)
_IS_DEALER = HandRow.outcome.is_(None)
_FINAL_BANKROLL = func.coalesce(BetRow.bankroll_cents, 0)


class ReturnEstimate(TypedDict):
    """Net winnings over first bets, and its 95% interval if the sample is large enough."""

    return_per_unit_bet: float
    return_low: float | None
    return_high: float | None


class PlayerTally(ReturnEstimate, Outlook):
    """The keys of a player's row in the tally that the text and the plots read by name."""

    seat: int
    name: str
    wins: int
    ties: int
    losses: int
    final_bankroll_cents: int
    round_deviation: float | None
    rounds_sat_out: int
    doubles: int
    splits: int
    surrenders: int


def player_tallies(summary: Summary) -> list[PlayerTally]:
    """Return the rows of a summary that `add_details` has completed."""
    return cast(list[PlayerTally], summary.tally)


def _sessions(run: Run) -> Query:
    """Select each player's sessions, joined to their bet in the last round.

    A player who was ruined earlier has no such bet.
    """
    last_round = TrialRow.first_round + TrialRow.round_count - 1
    is_last_bet = and_(
        BetRow.run_id == run.id, BetRow.round_no == last_round, BetRow.seat == PlayerRow.seat
    )
    return (
        select(TrialRow.trial_no, PlayerRow.seat)
        .outerjoin_from(TrialRow, PlayerRow, PlayerRow.run_id == run.id)
        .outerjoin(BetRow, is_last_bet)
        .where(TrialRow.run_id == run.id, PlayerRow.seat < len(run.players))
    )


def final_bankrolls(run: Run) -> Subquery:
    """Select each session's final bankrolls, with the seat as `subject` and cents as `value`."""
    columns = PlayerRow.seat.label("subject"), _FINAL_BANKROLL.label("value")
    return _sessions(run).add_columns(*columns).subquery()


RETURN = Measure(
    "return_per_unit_bet", "return", "net_cents", "bet_cents", stem="return", is_reported=False
)
SCORE = Measure("score", "mean", title="SCORE", better="higher")
RUIN = Measure(
    "ruin_rate", "rate", "ruins", "sittings", stem="ruin", is_reported=False, better="lower"
)
AMOUNTS = (
    Measure("bet_cents", "money", "bet_cents", title="bet in all"),
    Measure("net_cents", "money", "net_cents", title="net in all"),
)
SAT_OUT = Measure("rounds_sat_out", "count", "sat_out")
_MONEY = Source(
    lambda run: select(BetRow.round_no, BetRow.seat).where(BetRow.run_id == run.id),
    {
        "bet_cents": func.sum(BetRow.bet_cents),
        "net_cents": func.sum(BetRow.net_cents),
        "sat_out": count_where(BetRow.bet_cents == 0),
    },
    [*AMOUNTS, SAT_OUT, RETURN],
)
_CREDIT = select(func.json_extract(RunRow.rules, "$.credit")).where(RunRow.id == TrialRow.run_id)
_RISKS_RUIN = _CREDIT.scalar_subquery().is_distinct_from("yes")
_RUINS = Source(
    _sessions,
    {
        "ruins": count_where(_RISKS_RUIN & (_FINAL_BANKROLL == 0)),
        "sittings": count_where(_RISKS_RUIN),
    },
    [RUIN],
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
            "naturals": count_where(_IS_TWO_CARD_21 & ~_IS_DEALER),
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
    for p in _PERCENTILES
]
DERIVED_MEASURES = (
    Measure("bankroll_cents", "money", title="bankroll"),
    Measure("wagered_cents", "money", title="stake"),
    Measure("final_bankroll_cents", "money", title="average final bankroll"),
    Measure("round_deviation", "mean", title="standard deviation a round, in bets"),
    *QUANTILES,
    Measure("win_per_100", "mean", title="win per 100 rounds"),
    SCORE,
    Measure("risk_of_ruin", "rate", title="lifetime risk of ruin"),
    Measure("share_played", "rate", title="share of rounds played"),
    *(Measure(name, "money") for name in ("hand_net_cents", *_INSURANCE_AMOUNTS)),
    Measure("edge", "return", title="return"),
    Measure("sd_per_round", "mean", title="standard deviation a round, in money"),
    Measure("n0", "mean", title="N0, in rounds"),
    Measure("win_per_hour", "mean", title="win an hour"),
    Measure("n0_hours", "mean", title="N0, in hours"),
    Measure("share", "rate"),
    Measure("variance", "mean"),
)
"""The titles and formats of the figures that come from none of the `SOURCES`."""


def is_sampled_by_round(run: Run) -> bool:
    """Whether rounds stand in for too few trials, as they can if each has a fresh shoe."""
    has_too_few_trials = run.trials < intervals.FEWEST_TRIALS
    return has_too_few_trials and Rules.read(run.rules).reshuffle == "every-round"


def tally(run: Run) -> Query:
    """Select a row for each player, but none for the dealer, who has no outcomes."""
    return hand_tally(run).where(PlayerRow.settings.is_not(None))


def add_details(connection: Connection, run: Run, summary: Summary) -> None:
    """Add the intervals, the risk, the moves made and how the dealer ended."""
    rows = {row["seat"]: row for row in summary.tally}
    for row, player in zip(summary.tally, run.players, strict=False):
        row["final_bankroll_cents"] = bankroll_of(player) + row["net_cents"] // run.trials
    for source, by_round in (_MONEY, is_sampled_by_round(run)), (_RUINS, False):
        sample = sum_sample(connection, source.sample(run, by_round=by_round))
        for (seat, measure), sums in sample.items():
            rows[seat] |= _with_interval(measure, sums)
    _add_spread(connection, run, rows)
    _add_move_counts(connection, run, rows)
    if any(row["return_low"] is None for row in summary.tally):
        summary.notes.append(WHY_NO_INTERVAL)
    summary.left_off_page = _not_worth_showing(run, summary)
    ends = {"dealer_ends_on": _dealer_ends(connection, run)}
    summary.analysis = {"sittings": run.trials} | summary.analysis | ends
    for seat, player in enumerate(run.players[:-1], 1):
        if is_card_counter(player):
            rows[seat]["by_count"] = stored_by_count(connection, run, seat)
        else:
            summary.left_off_for_seat[seat] = _FOR_COUNTERS
    for seat in untrusted_intervals(run):
        rows[seat].update(return_low=None, return_high=None)


def _not_worth_showing(run: Run, summary: Summary) -> list[str]:
    names = []
    if run.trials == 1:
        names += ["sittings", RUIN.name, *(measure.name for measure in QUANTILES)]
    if not any(row["rounds_sat_out"] for row in summary.tally):
        names += [SAT_OUT.name, "share_played"]
    if not Rules.read(run.rules).is_casino:
        names += ["doubles", "splits", "surrenders"]
    return names


def _with_interval(measure: Measure, sums: Sums) -> dict[str, float | None]:
    """Return the measure's value and the ends of its interval, under their keys in a report."""
    has_enough = sums.units >= intervals.FEWEST_TRIALS
    return measure.columns(intervals.estimate(sums, sums.units if has_enough else None))


def _round_sums(connection: Connection, run: Run) -> dict[int, RoundSums]:
    net = BetRow.net_cents
    sat_out = count_where(BetRow.bet_cents == 0)
    sums = select(BetRow.seat, func.count(), sat_out, func.sum(net), sum_of_products(net, net))
    rows = connection.execute(sums.where(BetRow.run_id == run.id).group_by(BetRow.seat))
    return {row[0]: RoundSums(*row[1:]) for row in rows}


def scores_in_run(connection: Connection, run: Run) -> dict[int, Tangent]:
    scores = {}
    for seat, sums in _round_sums(connection, run).items():
        if score := tangent_of_score(earnings(run, run.players[seat - 1], sums), sums.rounds):
            scores[seat] = score
    return scores


def _add_spread(connection: Connection, run: Run, rows: Mapping[int, Record]) -> None:
    """Add what follows from the variance of a round's net, and the final bankroll's quantiles."""
    for seat, sums in _round_sums(connection, run).items():
        row = rows[seat]
        row |= earnings(run, run.players[seat - 1], sums)
        row["round_deviation"] = None
        if row["sd_per_round"] is not None and row["bet_cents"]:
            row["round_deviation"] = 100 * row["sd_per_round"] * sums.rounds / row["bet_cents"]
    quantiles = quantiles_by_subject(connection, final_bankrolls(run), _PERCENTILES)
    for seat, cents in quantiles.items():
        rows[seat].update(zip((measure.name for measure in QUANTILES), cents, strict=True))


def _add_move_counts(connection: Connection, run: Run, rows: Mapping[int, Record]) -> None:
    counts = {
        "doubles": count_where(MoveRow.actions.endswith("double")),
        "splits": count_where(MoveRow.hand_no > 1),
        "surrenders": count_where(MoveRow.actions == "surrender"),
    }
    for row in rows.values():
        row.update(dict.fromkeys(counts, 0))
    query = select(MoveRow.seat, *counts.values()).where(MoveRow.run_id == run.id)
    for seat, *numbers in connection.execute(query.group_by(MoveRow.seat)):
        rows[seat].update(zip(counts, numbers, strict=True))


def _dealer_ends(connection: Connection, run: Run) -> dict[str, int]:
    """Count the rounds in which the dealer ended in each way."""
    drawn_21, natural = "21 in 3 or more cards", "21 in 2 cards"
    did_not_draw = "under 17, with no hand waiting"
    end = case(
        (HandRow.total > TARGET, "bust"),
        (_IS_TWO_CARD_21, natural),
        (HandRow.total == TARGET, drawn_21),
        (HandRow.total < DEALER_STANDS, did_not_draw),
        else_=func.printf("%d", HandRow.total),
    )
    counts = select(end, func.count()).where(HandRow.run_id == run.id, _IS_DEALER).group_by(end)
    possible = ["17", "18", "19", "20", drawn_21, natural, "bust"]
    if Rules.read(run.rules).is_casino:
        possible.append(did_not_draw)
    return dict.fromkeys(possible, 0) | pairs(connection, counts)
