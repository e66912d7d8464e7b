"""A sweep as a card counter reads it: what each plan earns, ranked by SCORE.

The return per unit bet would crown a timid ramp, which earns little. SCORE is what a plan wins
once its bets are scaled to a set risk of ruin, so it compares any ramps fairly.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import inf
from typing import cast

from jackblack_db.core.pages import FigureCell, Page, Plot, Section, Series, VerdictCell, section_of
from jackblack_db.core.runs import Record, setting
from jackblack_db.engine.counting import Finding, Findings
from jackblack_db.engine.inputs import shared
from jackblack_db.engine.objective import SeatTotals, Tangent
from jackblack_db.games.blackjack.counting.earnings import (
    CountSums,
    Earnings,
    Outlook,
    RoundSums,
    by_count_section,
    doubts,
    earnings,
    earnings_plots,
    earnings_text,
    n0_text,
    results_by_count,
    risk_text,
    share_text,
    signed_score,
    tangent_of_score,
)
from jackblack_db.games.blackjack.measures import RETURN, SAT_OUT, SCORE
from jackblack_db.games.blackjack.play.settling import LOW_BITS
from jackblack_db.games.blackjack.players import STAKING, is_card_counter, read_settings
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.stats.intervals import Estimate, difference, student_95
from jackblack_db.stats.measures import NO_FIGURE
from jackblack_db.stats.ranking import NO_DIFFERENCE

_WIN_NOT_COMPARED = dict.fromkeys(("win_difference", "win_difference_low", "win_difference_high"))


def score_in_sweep(totals: SeatTotals) -> Tangent | None:
    return tangent_of_score(_earnings_of(totals, sat_out=None), _sum_of(totals, "rounds"))


def appraise(findings: Findings) -> Page | None:
    """Add a counter's figures to every row. If anyone counts, return the page that leads."""
    for finding in findings.every:
        finding.row.update(
            _earnings_of(finding.totals, _rounds_sat_out(finding)), **_WIN_NOT_COMPARED
        )
    is_by_score = findings.every[0].row["objective"] == SCORE.name
    groups = [group for group in findings.rivals if is_by_score]
    for leader, *rest in groups:
        for rival in filter(_is_measured, rest):
            _compare_wins(leader, rival, findings)
    rivals = {id(finding) for group in groups for finding in group}
    others = [f for f in findings.every if _is_counter(f) and id(f) not in rivals]
    return _page(groups, others) if groups or others else None


def _is_counter(finding: Finding) -> bool:
    return is_card_counter(finding.player)


def _is_measured(finding: Finding) -> bool:
    """Whether the win has a sound interval, without which there is no SCORE to rank by."""
    return finding.row["win_per_100_low"] is not None


def _figures(finding: Finding) -> Outlook:
    return cast(Outlook, finding.row)


def _sum_of(totals: SeatTotals, counter: str) -> int:
    return sum(case[counter] for case in totals.by_case.values())


def _earnings_of(totals: SeatTotals, sat_out: int | None) -> Earnings:
    squares = (_sum_of(totals, "net_squared_high") << LOW_BITS) + _sum_of(totals, "net_squared_low")
    own = RoundSums(_sum_of(totals, "rounds"), sat_out, totals.numerator, squares)
    figures = earnings(totals.played, totals.player, own, repeats=totals.repeats)
    if is_card_counter(totals.player):
        sums = (
            CountSums(count, case["rounds"], case["tenths"], case["tenths_squared"])
            for count, case in totals.by_case.items()
        )
        figures["by_count"] = results_by_count(sums, repeats=totals.repeats)
    return figures


def _rounds_sat_out(finding: Finding) -> int | None:
    """A sweep that did not count them still has the rounds at each count, and the bet there."""
    if SAT_OUT.name in finding.row:
        return int(finding.row[SAT_OUT.name])
    if setting(finding.player, STAKING):
        return None
    played, player, _, by_case, _ = finding.totals
    settings = read_settings(player, Rules.read(played.rules))
    return sum(case["rounds"] for n, case in by_case.items() if not settings.bet_at(n))


def _win(finding: Finding) -> Estimate:
    row = _figures(finding)
    win, high = row["win_per_100"], row["win_per_100_high"]
    return Estimate(win, None if high is None else (high - win) / student_95(inf))


def _compare_wins(leader: Finding, rival: Finding, findings: Findings) -> None:
    """Add to the rival's row how much less it wins than the leader."""
    first, second = _win(leader), _win(rival)
    rival.row["win_difference"] = (second.value or 0) - (first.value or 0)
    if first.error is not None and second.error is not None and findings.blocks:
        wins = difference(first, second, findings.correlation(leader, rival))
        # A correlation is less sure than a variance from as many blocks: as if from half as many.
        wins = replace(wins, freedom=(findings.blocks - 1) / 2)
        rival.row["win_difference_low"], rival.row["win_difference_high"] = wins.interval()


def _win_for_the_risk(finding: Finding) -> float:
    """This has the order of SCORE, and puts losers in order too."""
    row = _figures(finding)
    return row["win_per_100"] / row["sd_per_round"] if row["sd_per_round"] else -inf


def _name(finding: Finding, shown: Sequence[Finding]) -> str:
    """Name a finding by whatever tells it from the others."""
    row = finding.row
    parts = [f"{axis}={value}" for axis, value in row["settings"].items()]
    has_several_players = len({each.row["seat"] for each in shown}) > 1
    return ", ".join([row["name"], *parts] if has_several_players or not parts else parts)


def _page(groups: Sequence[Sequence[Finding]], others: Sequence[Finding]) -> Page:
    """`groups` are ranked by SCORE, each from the best down. The `others` only count cards."""
    shown = [*chain.from_iterable(groups), *others]
    candidates = [group[0] for group in groups if _is_measured(group[0])]
    candidates = candidates or list(filter(_is_measured, shown))
    top = max(candidates, key=_win_for_the_risk, default=shown[0])
    who = top.row["name"]
    answer = earnings_text(who, top.player, _figures(top))
    sections, plots = [], []
    if len(shown) > 1:
        rivals = next((group[1:] for group in groups if group[0] is top), [])
        # Counters who only share the table with the players in question are not ranked.
        opening = f"At {_name(top, shown)}:"
        if groups:
            opening = _verdict(top, rivals, shown, is_overall=len(groups) == 1)
        answer = f"{opening} {answer}"
        sections += [
            *_score_sections(groups, others),
            *_ruin_sections(shown),
            _swing_section(shown),
        ]
        if candidates:
            plots.append(_score_plot(shown))
    notes = list(doubts(who, top.player, _figures(top)))
    for finding in shown:
        if finding is not top and not _is_measured(finding):
            notes += doubts(_name(finding, shown), finding.player, _figures(finding))
    if any(f.row["standing"] and (f.row["difference_high"] or 0) < 0 for f in shown):
        notes.append(
            "The verdicts allow for every pair of plans, so one can be as good although the "
            "interval of its gap excludes 0."
        )
    counter = next(filter(_is_counter, [top, *shown]))
    described = _name(counter, shown), counter.player, _figures(counter)
    sections.append(by_count_section(*described))
    plots += earnings_plots(*described)
    return Page(
        "", answer=answer, sections=sections, notes=list(dict.fromkeys(notes)), charts=plots
    )


def _verdict(
    top: Finding, rivals: Sequence[Finding], shown: Sequence[Finding], *, is_overall: bool
) -> str:
    name, standing = _name(top, shown), top.row["standing"]
    if sum(map(_is_measured, shown)) < 2:
        return f"These cannot be ranked by SCORE. At {name}:"
    if top.row["score"] is None and not all(map(_is_measured, shown)):
        return f"None that can be ranked wins. {name} loses the least for its risk."
    if top.row["score"] is None:
        return f"None of these wins. {name} loses the least for its risk."
    if standing == "best" and is_overall:
        return f"{name} is best by SCORE, beyond chance."
    if rivals and all(rival.row["verdict"] == NO_DIFFERENCE for rival in rivals):
        return f"These all have the same SCORE, and differ only in scale. At {name}:"
    if standing == "as good":
        close = [_name(rival, shown) for rival in rivals if rival.row["standing"]]
        named = close[0] if len(close) == 1 else f"{len(close)} others"
        return f"{name} has the highest SCORE, but its lead over {named} could be chance."
    return f"{name} has the highest SCORE."


def _first_column(shown: Sequence[Finding]) -> tuple[str, list[str]]:
    """Return a heading and the names. A lone axis goes in the heading, which saves width."""
    settings = [finding.row["settings"] for finding in shown]
    axes = [axis for axis in settings[0] if axis not in shared(settings)] or list(settings[0])
    if len(axes) == len({finding.row["seat"] for finding in shown}) == 1:
        return axes[0], [str(finding.row["settings"][axes[0]]) for finding in shown]
    return "plan", [_name(finding, shown) for finding in shown]


def _section(
    title: str, shown: Sequence[Finding], table: Mapping[str, Sequence[object]]
) -> Section:
    heading, names = _first_column(shown)
    figures = section_of(title, table)
    rows = [[name, *row] for name, row in zip(names, figures.rows, strict=True)]
    return Section(title, [heading, *table], rows)


def _score_sections(
    groups: Sequence[Sequence[Finding]], others: Sequence[Finding]
) -> Iterator[Section]:
    """Each group has a table, since a plan is the best only among those that it was set against."""
    can_rank = sum(_is_measured(finding) for group in groups for finding in group) > 1
    title = f"{'Ranked by SCORE' if can_rank else 'SCORE'}, with 95% intervals"
    if len(groups) == 1 or (groups and all(len(group) == 1 for group in groups)):
        yield _score_section(title, [*chain.from_iterable(groups), *others])
        return
    for group in groups:
        settings = shared([finding.row["settings"] for finding in group])
        yield _score_section(
            f"{title}, at {', '.join(f'{k}={v}' for k, v in settings.items())}", group
        )
    if others:
        yield _score_section(
            f"{'Other counters' if groups else 'Counters'}, with 95% intervals", others
        )


def _score_section(title: str, shown: Sequence[Finding]) -> Section:
    rows = [finding.row for finding in shown]
    has_standings = any(row["standing"] for row in rows)
    scores = [signed_score(_figures(finding)) for finding in shown]
    table: dict[str, Sequence[object]] = {
        "SCORE": [NO_FIGURE if score is None else f"{score:5.1f}" for score in scores],
        "against the highest": [_gap(row, has_standings=has_standings) for row in rows],
        "win per 100": [_with_margin(row["win_per_100"], row["win_per_100_high"]) for row in rows],
    }
    if rows[0]["objective"] != SCORE.name:
        del table["against the highest"]
    if not _could_be_ruined(shown):
        table["lifetime risk"] = [risk_text(row["risk_of_ruin"]) for row in rows]
    return _section(title, shown, table)


def _could_be_ruined(shown: Sequence[Finding]) -> bool:
    return any(finding.row["ruin_rate"] is not None for finding in shown)


def _ruin_sections(shown: Sequence[Finding]) -> Iterator[Section]:
    """Where sittings could end in ruin, what was seen comes before the lifetime's formula."""
    if _could_be_ruined(shown):
        table = {
            "in these sittings": [share_text(f.row["ruin_rate"]) for f in shown],
            "lifetime risk": [risk_text(f.row["risk_of_ruin"]) for f in shown],
        }
        yield _section("Ruin", shown, table)


def _gap(row: Record, *, has_standings: bool) -> VerdictCell | str:
    words = []
    if row["difference"] is not None:
        words.append(f"{row['difference']:+.1f}")
    if row["difference_low"] is not None:
        words.append("({difference_low:+.1f} to {difference_high:+.1f})".format_map(row))
    text = " ".join([*words, row["standing"] or ""]).strip()
    if row["standing"] == "as good":
        return VerdictCell(text, "chance")
    return VerdictCell(text, "worse") if words and has_standings else text


def _with_margin(value: float, high: float | None) -> FigureCell:
    return FigureCell(f"{value:+.2f}", "" if high is None else f"±{high - value:.2f}")


def _swing_section(shown: Sequence[Finding]) -> Section:
    rows = [finding.row for finding in shown]
    deviations = (row["sd_per_round"] for row in rows)
    table = {
        "SD a round": [NO_FIGURE if sd is None else f"{sd:.2f}" for sd in deviations],
        "N0": [n0_text(row["n0"]) for row in rows],
        RETURN.label: [RETURN.with_interval(row[RETURN.name], signed=True) for row in rows],
    }
    if any(row["share_played"] not in (None, 1) for row in rows):
        table["rounds played"] = [share_text(row["share_played"]) for row in rows]
    return _section("How each swings", shown, table)


def _score_plot(shown: Sequence[Finding]) -> Plot:
    rows = {_name(finding, shown): finding.row for finding in filter(_is_measured, shown)}
    names = list(rows)
    lows, highs = ([row[key] for row in rows.values()] for key in ("score_low", "score_high"))
    scores = [row["score"] or 0 for row in rows.values()]
    best = [name for name, row in rows.items() if row["standing"] == "best"]
    series = Series("played, with its 95% interval", names, scores, lows, highs, best)
    return Plot("intervals", "SCORE of each plan", "SCORE", "plan", [series])
