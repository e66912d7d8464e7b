"""A card counter's figures as sentences, a table and plots, for a run and a sweep alike."""

from collections.abc import Iterator
from math import sqrt

from jackblack_db.core.charts import Plot, Series, series_of
from jackblack_db.core.pages import Section
from jackblack_db.core.runs import Player
from jackblack_db.core.text import money
from jackblack_db.games.blackjack.counting.earnings import (
    FEWEST_ROUNDS,
    Earnings,
    with_tails_pooled,
)
from jackblack_db.games.blackjack.players import bankroll_of, count_at_bet, may_follow_results
from jackblack_db.stats.measures import NO_FIGURE

_LEAST_SHARE_OF_A_TAIL = 0.005
_LEAST_RISK_SHOWN = 0.0001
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
        sentences.append("With no win there is no N0 or SCORE.")
    if row["ruin_rate"]:
        sentences.insert(0, _ruin_text(who, row))
    elif row["ruin_low"] is not None:
        sentences.append(_ruin_text(who, row))
    sentences.append(_lifetime_risk_text(player, row))
    return " ".join(filter(None, sentences))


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
    label = count_at_bet(player).label
    yield Plot("lines", f"Return of {who} by {label}", label, "return", [edges], are_rates=True)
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
