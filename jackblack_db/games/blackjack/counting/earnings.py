"""What a way of playing earns and risks: a card counter's figures, from sums over rounds.

One round says next to nothing of the next, even in one shoe, so rounds are the samples here.
Money is in whole units, not cents, as counters quote it.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import exp, hypot, inf, log, sqrt
from typing import NamedTuple, TypedDict

from jackblack_db.core.runs import Player, Recipe, Run
from jackblack_db.engine.objective import Tangent
from jackblack_db.games.blackjack.play.table import TENTHS_PER_BET
from jackblack_db.games.blackjack.players import bankroll_of, shows_the_long_run
from jackblack_db.stats.intervals import FEWEST_TRIALS, Estimate, student_95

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
    rounds = sums.rounds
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
        by_count=[],
    )
    # The formulas take every round to be a fresh draw from one distribution that is well known.
    if rounds < FEWEST_ROUNDS * repeats or not variance or not shows_the_long_run(played, player):
        return figures
    margin = student_95(inf) * sqrt(variance * repeats / rounds)
    low, seen, high = (RoundNet(each, variance) for each in (mean - margin, mean, mean + margin))
    figures["win_per_100_low"], figures["win_per_100_high"] = 100 * low.mean, 100 * high.mean
    if mean > 0:
        figures["n0"], figures["score"] = variance / mean**2, seen.score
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
