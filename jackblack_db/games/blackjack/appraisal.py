"""A sweep as a card counter reads it: what each plan earns, ranked by SCORE.

The return per unit bet would crown a timid ramp, which earns little. SCORE is what a plan wins
once its bets are scaled to a set risk of ruin, so it compares any ramps fairly.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from math import comb, cos, hypot, isclose, radians, sin, sqrt
from typing import cast

from jackblack_db.core.charts import Plot, Series
from jackblack_db.core.intervals import SIGNIFICANCE, Estimate, student_95
from jackblack_db.core.measures import NO_FIGURE
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import setting
from jackblack_db.engine.counting import Finding, Findings
from jackblack_db.games.blackjack import earnings_text as wording
from jackblack_db.games.blackjack.earnings import (
    SCORE_SCALE,
    CountSums,
    Earnings,
    RoundSums,
    earnings,
    results_by_count,
)
from jackblack_db.games.blackjack.measures import RETURN, SAT_OUT
from jackblack_db.games.blackjack.players import STAKING, is_card_counter, read_settings
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.games.blackjack.settling import LOW_BITS

_NOT_COMPARED = dict.fromkeys(
    (
        *("score_rank", "score_standing", "score_compared_with"),
        *("score_difference", "score_difference_low", "score_difference_high"),
        *("win_difference", "win_difference_low", "win_difference_high"),
    )
)


def appraise(findings: Findings) -> Page | None:
    """Add a counter's figures to every row. If anyone counts, return the page that leads."""
    # A sweep from before 0.4.0 kept no sums of squares.
    if not all(finding.by_case for finding in findings.every):
        return None
    for finding in findings.every:
        finding.row.update(_earnings_of(finding, findings), **_NOT_COMPARED)
    measured = (list(filter(_is_measured, group)) for group in findings.rivals)
    groups = [group for group in measured if len(group) > 1 and any(map(_is_counter, group))]
    # The data choose the leader, so any pair might have been the one that is tested.
    threshold = SIGNIFICANCE / max(sum(comb(len(group), 2) for group in groups), 1)
    ranked = [_ranked(group, findings, threshold) for group in groups]
    beside_counters = [g for g in findings.rivals if any(map(_is_counter, g))]
    rivals = {(f.row["point"], f.row["seat"]) for f in chain.from_iterable(beside_counters)}
    others = [
        f
        for f in findings.every
        if f.row["score_rank"] is None
        and (_is_counter(f) or (f.row["point"], f.row["seat"]) in rivals)
    ]
    shown = [*chain.from_iterable(ranked), *others]
    return _page(shown, ranked) if shown else None


def _is_counter(finding: Finding) -> bool:
    return is_card_counter(finding.player)


def _is_measured(finding: Finding) -> bool:
    """Whether the win has a sound interval, without which there is no SCORE to rank by."""
    return finding.row["win_per_100_low"] is not None


def _figures(finding: Finding) -> wording.Outlook:
    return cast(wording.Outlook, finding.row)


def _repeats(finding: Finding, findings: Findings) -> int:
    return len(finding.setup.players) - 1 if findings.rotates_seats else 1


def _earnings_of(finding: Finding, findings: Findings) -> Earnings:
    cases, repeats = finding.by_case, _repeats(finding, findings)
    rounds, high, low = (
        sum(case[name] for case in cases.values())
        for name in ("rounds", "net_squared_high", "net_squared_low")
    )
    net, squares = finding.row["net_cents"], (high << LOW_BITS) + low
    own = RoundSums(rounds, _rounds_sat_out(finding), net, squares)
    figures = earnings(finding.setup, finding.player, own, repeats=repeats)
    if _is_counter(finding):
        sums = (
            CountSums(count, case["rounds"], case["tenths"], case["tenths_squared"])
            for count, case in cases.items()
        )
        figures["by_count"] = results_by_count(sums, repeats=repeats)
    return figures


def _rounds_sat_out(finding: Finding) -> int | None:
    """A sweep that did not count them still has the rounds at each count, and the bet there."""
    if SAT_OUT.name in finding.row:
        return int(finding.row[SAT_OUT.name])
    if setting(finding.player, STAKING):
        return None
    settings = read_settings(finding.player, Rules.read(finding.setup.rules))
    return sum(case["rounds"] for n, case in finding.by_case.items() if not settings.bet_at(n))


def _win(finding: Finding) -> Estimate:
    row = _figures(finding)
    win, high = row["win_per_100"], row["win_per_100_high"]
    return Estimate(win, None if high is None else (high - win) / student_95(float("inf")))


def _root_of_score(finding: Finding) -> tuple[float, float]:
    """Return the root of SCORE and its standard error. It has the win's sign, and is normal."""
    deviation, win = _figures(finding)["sd_per_round"], _win(finding)
    scale = sqrt(SCORE_SCALE) / 100 / deviation if deviation else 0
    return (win.value or 0) * scale, (win.error or 0) * scale


def _ranked(group: Sequence[Finding], findings: Findings, threshold: float) -> list[Finding]:
    """Sort rivals by SCORE, and add to each one's row how it differs from the leader."""
    leader, *rest = ranked = sorted(group, key=lambda f: -_root_of_score(f)[0])
    for rank, finding in enumerate(ranked, 1):
        finding.row["score_rank"] = rank
    p_values = [_compare(leader, rival, findings) for rival in rest]
    if findings.is_finished and None not in p_values:
        close = [f for f, p in zip(rest, p_values, strict=True) if (p or 0) >= threshold]
        for finding in (leader, *close):
            finding.row["score_standing"] = "as good" if close else "best"
    return ranked


def _compare(leader: Finding, rival: Finding, findings: Findings) -> float | None:
    """Add the differences to the rival's row, and return the chance that luck gave such a gap."""
    first, second = _win(leader), _win(rival)
    gap = (second.value or 0) - (first.value or 0)
    rival.row.update(
        score_compared_with=leader.row["point"],
        score_difference=(rival.row["score"] or 0) - (leader.row["score"] or 0),
        win_difference=gap,
    )
    if first.error is None or second.error is None or not findings.blocks:
        return None
    # A correlation is less sure than a variance from as many blocks: as if from half as many.
    correlation, freedom = findings.correlation(leader, rival), (findings.blocks - 1) / 2

    def error_of_gap(one: float, other: float) -> float:
        return hypot(other * correlation - one, other * sqrt(1 - correlation**2))

    wins = Estimate(gap, error_of_gap(first.error, second.error), freedom=freedom)
    roots = _root_of_score(leader), _root_of_score(rival)
    scores = list(_score_gaps(*roots, correlation, student_95(freedom)))
    rival.row["win_difference_low"], rival.row["win_difference_high"] = wins.interval()
    if _have_same_score(leader, rival):
        rival.row.update(score_difference=0, score_difference_low=0, score_difference_high=0)
        return 1
    rival.row.update(score_difference_low=min(scores), score_difference_high=max(scores))
    (root, error), (rival_root, rival_error) = roots
    return Estimate(rival_root - root, error_of_gap(error, rival_error), freedom=freedom).p_value


def _have_same_score(one: Finding, other: Finding) -> bool:
    """Scaling every bet leaves SCORE as it is, but for rounding, which must not be tested."""
    return isclose(_root_of_score(one)[0], _root_of_score(other)[0])


def _score_gaps(
    first: tuple[float, float], second: tuple[float, float], correlation: float, reach: float
) -> Iterator[float]:
    """Yield the gap in SCORE all round the ellipse that is `reach` errors from the two roots."""
    for angle in map(radians, range(360)):
        shared, own = reach * cos(angle), reach * sin(angle) * sqrt(1 - correlation**2)
        one = first[0] + first[1] * shared
        other = second[0] + second[1] * (shared * correlation + own)
        yield max(other, 0) ** 2 - max(one, 0) ** 2


def _name(finding: Finding, shown: Sequence[Finding]) -> str:
    """Name a finding by whatever tells it from the others."""
    row = finding.row
    parts = [f"{axis}={value}" for axis, value in row["settings"].items()]
    has_several_players = len({each.row["seat"] for each in shown}) > 1
    return ", ".join([row["name"], *parts] if has_several_players or not parts else parts)


def _page(shown: Sequence[Finding], ranked: Sequence[list[Finding]]) -> Page:
    candidates = list(chain(*ranked)) or list(filter(_is_measured, shown))
    top = max(candidates, key=lambda f: _root_of_score(f)[0], default=shown[0])
    who = top.row["name"]
    answer = wording.earnings_text(who, top.player, _figures(top))
    sections, plots = [], []
    if len(shown) > 1:
        rivals = next((group[1:] for group in ranked if group[0] is top), [])
        answer = f"{_verdict(top, rivals, shown, is_overall=len(ranked) == 1)} {answer}"
        sections += [_score_section(shown), *_ruin_sections(shown), _swing_section(shown)]
        if candidates:
            plots.append(_score_plot(shown))
    notes = list(wording.doubts(who, top.player, _figures(top)))
    for finding in shown:
        if finding is not top and not _is_measured(finding):
            notes += wording.doubts(_name(finding, shown), finding.player, _figures(finding))
    if any(f.row["score_standing"] and (f.row["score_difference_high"] or 0) < 0 for f in shown):
        notes.append(
            "The verdicts allow for every pair of plans, so one can be as good although the "
            "interval of its gap excludes 0."
        )
    counter = next(filter(_is_counter, [top, *shown]))
    described = _name(counter, shown), counter.player, _figures(counter)
    sections.append(wording.by_count_section(*described))
    plots += wording.earnings_plots(*described)
    return Page(
        "", answer=answer, sections=sections, notes=list(dict.fromkeys(notes)), charts=plots
    )


def _verdict(
    top: Finding, rivals: Sequence[Finding], shown: Sequence[Finding], *, is_overall: bool
) -> str:
    name, standing = _name(top, shown), top.row["score_standing"]
    if sum(map(_is_measured, shown)) < 2:
        return f"These cannot be ranked by SCORE. At {name}:"
    if top.row["score"] is None and not all(map(_is_measured, shown)):
        return f"None that can be ranked wins. {name} loses the least for its risk."
    if top.row["score"] is None:
        return f"None of these wins. {name} loses the least for its risk."
    if standing == "best" and is_overall:
        return f"{name} is best by SCORE, beyond chance."
    if rivals and all(_have_same_score(top, rival) for rival in rivals):
        return f"These all have the same SCORE, and differ only in scale. At {name}:"
    if standing == "as good":
        close = [_name(rival, shown) for rival in rivals if rival.row["score_standing"]]
        named = close[0] if len(close) == 1 else f"{len(close)} others"
        return f"{name} has the highest SCORE, but its lead over {named} could be chance."
    return f"{name} has the highest SCORE."


def _first_column(shown: Sequence[Finding]) -> tuple[str, list[str]]:
    """Return a heading and the names. A lone axis goes in the heading, which saves width."""
    axes = list(shown[0].row["settings"])
    if len(axes) == len({finding.row["seat"] for finding in shown}) == 1:
        return axes[0], [str(finding.row["settings"][axes[0]]) for finding in shown]
    return "plan", [_name(finding, shown) for finding in shown]


def _section(title: str, shown: Sequence[Finding], table: Mapping[str, Sequence[str]]) -> Section:
    heading, names = _first_column(shown)
    return Section(title, [heading, *table], list(zip(names, *table.values(), strict=True)))


def _score_section(shown: Sequence[Finding]) -> Section:
    rows = [finding.row for finding in shown]
    table = {
        "SCORE": [NO_FIGURE if row["score"] is None else f"{row['score']:5.1f}" for row in rows],
        "against the highest": list(map(_gap_text, shown)),
        "win per 100": [_with_margin(row["win_per_100"], row["win_per_100_high"]) for row in rows],
    }
    if not _could_be_ruined(shown):
        table["lifetime risk"] = [wording.risk_text(row["risk_of_ruin"]) for row in rows]
    return _section("Ranked by SCORE, with 95% intervals", shown, table)


def _could_be_ruined(shown: Sequence[Finding]) -> bool:
    return any(finding.row["ruin_rate"] is not None for finding in shown)


def _ruin_sections(shown: Sequence[Finding]) -> Iterator[Section]:
    """Where sittings could end in ruin, what was seen comes before the lifetime's formula."""
    if _could_be_ruined(shown):
        table = {
            "in these sittings": [wording.share_text(f.row["ruin_rate"]) for f in shown],
            "lifetime risk": [wording.risk_text(f.row["risk_of_ruin"]) for f in shown],
        }
        yield _section("Ruin", shown, table)


def _gap_text(finding: Finding) -> str:
    row = finding.row
    if row["score_difference"] is None:
        return str(row["score_standing"] or "")
    text = f"{row['score_difference']:+.1f}"
    if row["score_difference_low"] is not None:
        text += " ({score_difference_low:+.1f} to {score_difference_high:+.1f})".format_map(row)
    return f"{text} {row['score_standing'] or ''}".strip()


def _with_margin(value: float, high: float | None) -> str:
    return f"{value:+.2f}" if high is None else f"{value:+.2f} ±{high - value:.2f}"


def _swing_section(shown: Sequence[Finding]) -> Section:
    rows = [finding.row for finding in shown]
    deviations = (row["sd_per_round"] for row in rows)
    table = {
        "SD a round": [NO_FIGURE if sd is None else f"{sd:.2f}" for sd in deviations],
        "N0": [wording.n0_text(row["n0"]) for row in rows],
        RETURN.label: [RETURN.with_interval(row[RETURN.name], signed=True) for row in rows],
    }
    if any(row["share_played"] not in (None, 1) for row in rows):
        table["rounds played"] = [wording.share_text(row["share_played"]) for row in rows]
    return _section("How each swings", shown, table)


def _score_plot(shown: Sequence[Finding]) -> Plot:
    rows = {_name(finding, shown): finding.row for finding in filter(_is_measured, shown)}
    names = list(rows)
    lows, highs = ([row[key] for row in rows.values()] for key in ("score_low", "score_high"))
    scores = [row["score"] or 0 for row in rows.values()]
    best = [name for name, row in rows.items() if row["score_standing"] == "best"]
    series = Series("played, with its 95% interval", names, scores, lows, highs, best)
    return Plot("intervals", "SCORE of each plan", "SCORE", "plan", [series])
