"""What a way of playing earns and risks: a card counter's figures, and how they are told.

One round says next to nothing of the next, even in one shoe, so rounds are the samples here.
Money is in whole units, not cents, as counters quote it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from math import exp, hypot, inf, log, sqrt
from typing import NamedTuple, TypedDict

from jackblack_db.core.pages import Plot, Section, Series, series_of
from jackblack_db.core.runs import Player, Recipe, Run
from jackblack_db.core.text import money
from jackblack_db.engine.objective import Tangent
from jackblack_db.games.blackjack.play.table import TENTHS_PER_BET
from jackblack_db.games.blackjack.players import (
    bankroll_of,
    count_at_bet,
    may_follow_results,
    shows_the_long_run,
)
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.stats.intervals import FEWEST_TRIALS, Estimate, student_95
from jackblack_db.stats.measures import NO_FIGURE

FEWEST_ROUNDS = 1_000
"""The large bets are rare, so fewer rounds than this do not show the spread."""
SCORE_SCALE = 1_000_000


class CountResult(TypedDict):
    """The rounds at one count at the bet, and the result of one unit bet there."""

    count: int
    share: float
    edge: float
    variance: float
    rounds: int
    edge_low: float | None
    edge_high: float | None


class Earnings(TypedDict):
    """`n0` and `score` are None unless the player wins. Each interval follows from the win's.

    Where the win can have no sound interval, they are None, and so is the lifetime `risk_of_ruin`.
    `share_played` is the share of rounds that were not sat out, if that is known.
    """

    win_per_100: float
    win_per_100_low: float | None
    win_per_100_high: float | None
    sd_per_round: float | None
    n0: float | None
    score: float | None
    score_low: float | None
    score_high: float | None
    risk_of_ruin: float | None
    risk_of_ruin_low: float | None
    risk_of_ruin_high: float | None
    share_played: float | None
    win_per_hour: float
    win_per_hour_low: float | None
    win_per_hour_high: float | None
    n0_hours: float | None
    by_count: list[CountResult]


class RoundNet(NamedTuple):
    """The mean and the variance of what a round wins."""

    mean: float
    variance: float

    @property
    def score(self) -> float:
        """SCORE, which is taken to be 0 for a player who does not win."""
        return SCORE_SCALE * max(self.mean, 0) ** 2 / self.variance

    def risk_of_ruin(self, bankroll: float) -> float:
        return exp(-2 * self.mean * bankroll / self.variance) if self.mean > 0 else 1.0

    def bankroll_for(self, risk: float) -> float:
        """Return the bankroll that has this risk of ruin, for a player who wins.

        >>> round(RoundNet(0.02, 9).bankroll_for(exp(-2)))
        450
        """
        return -self.variance * log(risk) / (2 * self.mean)


class RoundSums(NamedTuple):
    """A player's rounds, those of them that were `sat_out`, and the sums of their nets."""

    rounds: int
    sat_out: int | None
    net_cents: int
    squared_cents: float


class CountSums(NamedTuple):
    """The rounds at one count, and the sums of their results in tenths of the bet."""

    at_count: int
    rounds: float
    tenths: float
    tenths_squared: float


def earnings(
    played: Run | Recipe, player: Player, sums: RoundSums, *, repeats: int = 1
) -> Earnings:
    """Work out the figures, with an empty `by_count`. Each shuffle was played `repeats` times."""
    rounds, pace = sums.rounds, Rules.read(played.rules).rounds_per_hour
    mean, bankroll = sums.net_cents / 100 / rounds, bankroll_of(player) / 100
    variance = max(sums.squared_cents / 100**2 - rounds * mean**2, 0) / max(rounds - 1, 1)
    figures = Earnings(
        win_per_100=100 * mean,
        win_per_100_low=None,
        win_per_100_high=None,
        sd_per_round=sqrt(variance) if rounds > 1 else None,
        n0=None,
        score=None,
        score_low=None,
        score_high=None,
        risk_of_ruin=None,
        risk_of_ruin_low=None,
        risk_of_ruin_high=None,
        share_played=None if sums.sat_out is None else (rounds - sums.sat_out) / rounds,
        win_per_hour=pace * mean,
        win_per_hour_low=None,
        win_per_hour_high=None,
        n0_hours=None,
        by_count=[],
    )
    # The formulas take every round to be a fresh draw from one distribution that is well known.
    if rounds < FEWEST_ROUNDS * repeats or not variance or not shows_the_long_run(played, player):
        return figures
    margin = student_95(inf) * sqrt(variance * repeats / rounds)
    low, seen, high = (RoundNet(each, variance) for each in (mean - margin, mean, mean + margin))
    figures["win_per_100_low"], figures["win_per_100_high"] = 100 * low.mean, 100 * high.mean
    figures["win_per_hour_low"], figures["win_per_hour_high"] = pace * low.mean, pace * high.mean
    if mean > 0:
        figures["n0"], figures["score"] = variance / mean**2, seen.score
        figures["n0_hours"] = variance / mean**2 / pace
    figures["score_low"], figures["score_high"] = low.score, high.score
    figures["risk_of_ruin"] = seen.risk_of_ruin(bankroll)
    figures["risk_of_ruin_low"] = high.risk_of_ruin(bankroll)
    figures["risk_of_ruin_high"] = low.risk_of_ruin(bankroll)
    return figures


def signed_score(figures: Earnings) -> float | None:
    """Return SCORE for ranking. A loser's is negative, so that losers too are in order."""
    if figures["win_per_100_high"] is None or not figures["sd_per_round"]:
        return None
    return _signed_score(figures["win_per_100"], figures["sd_per_round"])


def tangent_of_score(figures: Earnings, rounds: int) -> Tangent | None:
    win, low, high = figures["win_per_100"], figures["win_per_100_low"], figures["win_per_100_high"]
    deviation = figures["sd_per_round"]
    if low is None or high is None or not deviation:
        return None
    # A square is flat at 0, so near there its slope is taken about one error away.
    mean, error = win / 100, (high - win) / 100 / student_95(inf)
    slope = 2 * SCORE_SCALE / deviation**2 * hypot(mean, error)
    return Tangent(
        value=_signed_score(win, deviation),
        low=_signed_score(low, deviation),
        high=_signed_score(high, deviation),
        slope=slope / rounds / 100,
        weight=rounds,
    )


def _signed_score(win_per_100: float, deviation: float) -> float:
    mean = win_per_100 / 100
    return SCORE_SCALE * mean * abs(mean) / deviation**2


def results_by_count(sums: Iterable[CountSums], *, repeats: int = 1) -> list[CountResult]:
    listed = list(sums)
    every_round = sum(each.rounds for each in listed)
    results = []
    for count, rounds, tenths, squares in listed:
        edge = tenths / TENTHS_PER_BET / rounds
        variance = max(squares / TENTHS_PER_BET**2 / rounds - edge**2, 0)
        samples = rounds / repeats
        error = sqrt(variance / (samples - 1)) if samples >= FEWEST_TRIALS else None
        low, high = Estimate(edge, error, freedom=samples - 1).interval()
        results.append(
            CountResult(
                count=count,
                share=rounds / every_round,
                edge=edge,
                variance=variance,
                rounds=round(rounds),
                edge_low=low,
                edge_high=high,
            )
        )
    return results


def with_tails_pooled(results: Sequence[CountResult], least_share: float) -> list[CountResult]:
    """Let the first and the last result stand for the counts beyond them, which are rare."""

    def last_of_tail(outermost_first: Iterable[CountResult]) -> Iterator[int]:
        share = 0.0
        for result in outermost_first:
            if (share := share + result["share"]) >= least_share:
                yield result["count"]

    low, high = next(last_of_tail(results)), next(last_of_tail(reversed(results)))
    pooled: dict[int, CountSums] = {}
    for result in results:
        count, rounds, edge = min(max(result["count"], low), high), result["rounds"], result["edge"]
        before = pooled.get(count, CountSums(count, 0, 0, 0))
        pooled[count] = CountSums(
            count,
            before.rounds + rounds,
            before.tenths + rounds * edge * TENTHS_PER_BET,
            before.tenths_squared + rounds * (result["variance"] + edge**2) * TENTHS_PER_BET**2,
        )
    return results_by_count(pooled.values())


_LEAST_SHARE_OF_A_TAIL = 0.005
_LEAST_RISK_SHOWN = 0.0001
# The count is chosen to look best, so the usual two errors would name too many turns.
_ERRORS_OF_A_TURN = 3
_STEPS_IN_TIME, _USUAL_HORIZON, _LONGEST_HORIZON = 50, 20_000, 1_000_000
_DEVIATIONS_OF_90_PERCENT = 1.645
_PLAY_MORE = "A counter needs a sweep with about --total-rounds 1e8."


class Outlook(Earnings):
    """A player's earnings, and the share of sittings that ruined them. On credit that is None."""

    ruin_rate: float | None
    ruin_low: float | None
    ruin_high: float | None


def earnings_text(who: str, player: Player, row: Outlook) -> str:
    """Give any ruin that was seen, the win, how much it swings, and what that risks for ever."""
    win, low, high = row["win_per_100"], row["win_per_100_low"], row["win_per_100_high"]
    interval = "" if low is None else f" (95% interval {low:+.2f} to {high:+.2f})"
    sentences = [
        f"{who} {'loses' if win < 0 else 'wins'} {abs(win):.2f} per 100 rounds{interval}.",
        share_played_text(who, row),
    ]
    if row["sd_per_round"] is not None:
        sentences.append(f"The standard deviation is {row['sd_per_round']:.2f} a round.")
    if row["score"] is not None:
        scores = f"{row['score']:.1f} ({row['score_low']:.1f} to {row['score_high']:.1f})"
        sentences.append(f"N0 is {n0_text(row['n0'])} rounds, and SCORE is {scores}.")
    elif low is not None:
        ranked = (
            f" It is ranked as a SCORE of {signed_score(row):.1f}." if row["sd_per_round"] else ""
        )
        sentences.append(f"With no win there is no N0 or SCORE.{ranked}")
    if row["ruin_rate"]:
        sentences.insert(0, _ruin_text(who, row))
    elif row["ruin_low"] is not None:
        sentences.append(_ruin_text(who, row))
    sentences += _lifetime_risk_text(player, row), _hours_text(row)
    if (count := edge_turns_at(row["by_count"])) is not None:
        label = count_at_bet(player).label
        sentences.append(f"The edge turns to the player at a {label} of {count:+d}.")
    return " ".join(filter(None, sentences))


def _hours_text(row: Earnings) -> str:
    if row["win_per_hour_low"] is None or not row["win_per_100"]:
        return ""
    pace = 100 * row["win_per_hour"] / row["win_per_100"]
    n0 = f", and N0 is {n0_text(row['n0_hours'])} hours" if row["n0_hours"] else ""
    return f"At {pace:.0f} rounds an hour, that is {row['win_per_hour']:+.2f} an hour{n0}."


def edge_turns_at(results: Sequence[CountResult]) -> int | None:
    """Return the count from which flat bets would win most, if they win there beyond chance.

    There is none if they win at every count, or if the counts below are not clearly worse.
    """

    def mean_and_error(part: Sequence[CountResult]) -> tuple[float, float]:
        rounds = sum(result["rounds"] for result in part)
        squares = sum(r["rounds"] * (r["variance"] + r["edge"] ** 2) for r in part)
        return sum(r["rounds"] * r["edge"] for r in part) / rounds, sqrt(squares) / rounds

    won = list(accumulate(result["rounds"] * result["edge"] for result in reversed(results)))
    if not won or not (first := len(won) - 1 - won.index(max(won))):
        return None
    (below, below_error), (above, above_error) = map(
        mean_and_error, (results[:first], results[first:])
    )
    is_clear = above > _ERRORS_OF_A_TURN * above_error and below < -_ERRORS_OF_A_TURN * below_error
    return results[first]["count"] if is_clear else None


def share_played_text(who: str, row: Earnings) -> str:
    """Return "" for a player who never sat out."""
    share = row["share_played"]
    if share is None or share == 1:
        return ""
    return f"{who} plays {share_text(share)} of the rounds, and sits out the rest."


def share_text(share: float | None) -> str:
    """Format a share, with as many digits as it takes to tell it from none and from all.

    >>> [share_text(share) for share in (1, 0.268, 0.99996, 0.0004)]
    ['100.0%', '26.8%', '99.996%', '0.04%']
    """
    if share is None:
        return NO_FIGURE
    digits = 1
    while 0 < share < 1 and round(100 * share, digits) in (0, 100):
        digits += 1
    return f"{share:.{digits}%}"


def _ruin_text(who: str, row: Outlook) -> str:
    low, high = row["ruin_low"], row["ruin_high"]
    interval = "" if low is None else f" ({share_text(low)} to {share_text(high)})"
    return f"{who} was ruined in {share_text(row['ruin_rate'])} of these sittings{interval}."


def _lifetime_risk_text(player: Player, row: Earnings) -> str:
    if row["risk_of_ruin"] is None:
        return ""
    if row["risk_of_ruin_low"] == 1:
        return "Over a lifetime of play, ruin is certain."
    return (
        f"The lifetime risk of ruin is {risk_text(row['risk_of_ruin'])} "
        f"({risk_text(row['risk_of_ruin_low'])} to {risk_text(row['risk_of_ruin_high'])}), "
        f"for endless play with a bankroll of {money(bankroll_of(player))}."
    )


def risk_text(risk: float | None) -> str:
    """Format a risk. A small one is never shown as none at all.

    >>> [risk_text(risk) for risk in (1, 0.1353, 0.0042, 1e-9)]
    ['100%', '13.5%', '0.42%', 'under 0.01%']
    """
    if risk is None:
        return NO_FIGURE
    if risk < _LEAST_RISK_SHOWN:
        return f"under {_LEAST_RISK_SHOWN:.2%}"
    return f"{risk:.2%}" if risk < 0.01 else f"{risk:.1%}".replace("100.0", "100")


def n0_text(n0: float | None) -> str:
    return NO_FIGURE if n0 is None else f"{float(f'{n0:.3g}'):,.0f}"


def doubts(who: str, player: Player, row: Earnings) -> Iterator[str]:
    """Say why figures are left out, or that the rounds cannot tell a winner from a loser."""
    low, high = row["win_per_100_low"], row["win_per_100_high"]
    if may_follow_results(player):
        yield (
            f"N0, SCORE and a lifetime risk of ruin hold only for bets that ignore past results, "
            f"so {who} has none."
        )
    elif low is None and sum(count["rounds"] for count in row["by_count"]) >= FEWEST_ROUNDS:
        yield f"N0, SCORE and a lifetime risk of ruin need bets through whole shoes. {_PLAY_MORE}"
    elif low is None or high is None:
        yield (
            f"N0, SCORE and a lifetime risk of ruin need {FEWEST_ROUNDS:,} rounds with wins and "
            f"losses. {_PLAY_MORE}"
        )
    elif low < 0 < high:
        yield f"These rounds cannot tell whether {who} wins or loses. {_PLAY_MORE}"


def by_count_section(who: str, player: Player, row: Earnings) -> Section:
    results = with_tails_pooled(row["by_count"], _LEAST_SHARE_OF_A_TAIL)
    beyond = {results[0]["count"]: " or less", results[-1]["count"]: " or more"}
    rows = []
    for result in results:
        count, edge, high = result["count"], result["edge"], result["edge_high"]
        margin = "" if high is None else f" ±{100 * (high - edge):.2f}"
        label = f"{count:+d}{beyond.get(count, '') if len(results) > 1 else ''}"
        cells = f"{result['share']:6.2%}", f"{edge:+.2%}{margin}", f"{result['variance']:.3f}"
        rows.append((label, *cells))
    title = f"{who}: one unit bet at each count, with 95% intervals"
    return Section(title, [count_at_bet(player).label, "share", "return", "variance"], rows)


def earnings_plots(who: str, player: Player, row: Earnings) -> Iterator[Plot]:
    results = with_tails_pooled(row["by_count"], _LEAST_SHARE_OF_A_TAIL)
    edges = series_of(
        "return, with its 95% band", results, "count", "edge", "edge_low", "edge_high"
    )
    label, turn = count_at_bet(player).label, edge_turns_at(row["by_count"])
    title = f"Return of {who} by {label}" + ("" if turn is None else f": an edge from {turn:+d}")
    yield Plot("lines", title, label, "return", [edges], are_rates=True, marks_zero=True)
    if row["win_per_100_low"] is not None and row["sd_per_round"]:
        title = f"Range of bankrolls over time for {who}"
        yield Plot("lines", title, "rounds", "bankroll", [_bankroll_range(player, row)])


def _bankroll_range(player: Player, row: Earnings) -> Series:
    """Go on for three times N0, by when even the unlucky are about level."""
    horizon = min(3 * row["n0"], _LONGEST_HORIZON) if row["n0"] else _USUAL_HORIZON
    step = max(int(float(f"{horizon / _STEPS_IN_TIME:.1g}")), 1)
    rounds = range(0, (_STEPS_IN_TIME + 1) * step, step)

    def bankrolls(deviations: float) -> list[float]:
        start, spread = bankroll_of(player) / 100, deviations * (row["sd_per_round"] or 0)
        return [start + row["win_per_100"] / 100 * n + spread * sqrt(n) for n in rounds]

    label = "expected, and 9 in 10 on credit"
    far = _DEVIATIONS_OF_90_PERCENT
    return Series(label, rounds, bankrolls(0), bankrolls(-far), bankrolls(far))
