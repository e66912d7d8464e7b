"""A log's report: what the plan expected, what happened, and how unusual that is."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import ceil, fsum, inf, sqrt

from jackblack_db.core.pages import Excerpt, FigureCell, InText, Page, Plot, Section, Series
from jackblack_db.core.runs import Record, describe_player
from jackblack_db.core.text import counted
from jackblack_db.engine.registry import game_of
from jackblack_db.output.result import Result
from jackblack_db.stats.intervals import student_95
from jackblack_db.studies.logs.storage import Log

# An edge has shown itself once the expected win is this many standard deviations.
_DEVIATIONS_TO_TELL = 2
_SESSIONS_IN_TEXT, _MOST_POINTS = 10, 199
_VERDICTS = (
    (0.001, "That is too {0} to put down to luck, so check the play, the rules and the log"),
    (0.025, "That is unusually {0} luck"),
    (0.16, "That is {0} luck, but within chance"),
    (inf, "That is ordinary luck"),
)


@dataclass(frozen=True)
class LogResult(Result):
    """A stored `log`. Its `totals` are in money, and `sessions` has a row for each session."""

    log: Log

    @cached_property
    def totals(self) -> Record:
        log, (means, variances, error, percentile) = self.log, self.log.prospects
        hours, result = (
            fsum(s.hours for s in log.sessions),
            sum(s.result_cents for s in log.sessions),
        )
        expected, deviation = fsum(means) / 100, sqrt(fsum(variances)) / 100
        margin = student_95(inf) * error / 100
        n0 = hours * (deviation / expected) ** 2 if expected > margin else None
        return {
            "log": log.id,
            "name": log.player.name,
            "sessions": log.trials,
            "hours": hours,
            "rounds": sum(session.rounds for session in log.sessions),
            "result": result / 100,
            "expected": expected,
            "expected_low": expected - margin,
            "expected_high": expected + margin,
            "sd": deviation,
            "luck": result / 100 - expected,
            "percentile": percentile,
            "n0_hours": n0,
            "more_hours": None if n0 is None else max(_DEVIATIONS_TO_TELL**2 * n0 - hours, 0),
        }

    @cached_property
    def sessions(self) -> list[Record]:
        rows: list[Record] = []
        for session, mean, variance in zip(self.log.sessions, *self.log.prospects[:2], strict=True):
            row = {"session_no": len(rows) + 1, **session._asdict()}
            row["result"] = row.pop("result_cents") / 100
            rows.append(row | {"expected": mean / 100, "sd": sqrt(variance) / 100})
        return rows

    def records(self) -> list[Record]:
        return [self.totals]

    def page(self) -> Page:
        log, totals, game = self.log, self.totals, game_of(self.log)
        table = [*game.table_arguments(log.recipe), *game.rules.read(log.rules).arguments("rounds")]
        sample = "--total-rounds", str(log.total_rounds), "--seed", str(log.seed)
        noted = dict.fromkeys(name for session in log.sessions for name in session.notes)
        margin = totals["expected_high"] - totals["expected"]
        return Page(
            f"Log {log.id}" + (f" ({log.label})" if log.label else ""),
            inputs_of(log),
            shlex.join(["jackblack-db", *game.command("luck"), log.file, *table, *sample]),
            answer=f"{_verdict(totals)} {_outlook(totals)}",
            charts=[self._plot()],
            details=[self._section()],
            notes=[
                f"The expectation comes from simulated rounds, and is right to ±{margin:,.2f}.",
                *([f"These columns are kept as notes only: {', '.join(noted)}."] if noted else []),
            ],
        )

    def __repr__(self) -> str:
        return f"<LogResult: log {self.log.id}, {counted(self.log.trials, 'session')}>"

    def _section(self) -> Section:
        columns = ["session", "date", "hours", "result", "expected", "so far", "notes"]
        running, rows = accumulate(one["result"] for one in self.sessions), []
        for one, so_far in zip(self.sessions, running, strict=True):
            amounts = (FigureCell(f"{x:+z,.2f}") for x in (one["result"], one["expected"], so_far))
            notes = [*(f"{k} {v}" for k, v in one["overrides"].items()), *one["notes"].values()]
            hours = FigureCell(f"{one['hours']:.2f}")
            rows.append([one["session_no"], one["date"] or "", hours, *amounts, "; ".join(notes)])
        title = f"The last {_SESSIONS_IN_TEXT} sessions; --full has all"
        excerpt = Excerpt(title, slice(-_SESSIONS_IN_TEXT, None))
        in_text = InText(
            excerpt=excerpt if len(rows) > _SESSIONS_IN_TEXT else None,
            optional=["notes"],
            aligned=columns[2:-1],
        )
        shown = [place for place in range(len(columns)) if any(row[place] for row in rows)]
        return Section("Sessions", columns, rows, in_text).with_columns(shown)

    def _plot(self) -> Plot:
        last = self.log.trials
        places = [*range(0, last, ceil(last / _MOST_POINTS)), last]

        def running(key: str, power: int = 1) -> list[float]:
            sums = list(accumulate((one[key] ** power for one in self.sessions), initial=0))
            return [sums[place] for place in places]

        hours, expected = [round(n, 2) for n in running("hours")], running("expected")
        margins = [student_95(inf) * sqrt(variance) for variance in running("sd", 2)]
        lows, highs = (
            [mean + side * margin for mean, margin in zip(expected, margins, strict=True)]
            for side in (-1, 1)
        )
        series = [
            Series("expected, with its 95% band", hours, expected, lows, highs),
            Series("result", hours, running("result")),
        ]
        title = "The running result, inside the band of chance"
        return Plot("lines", title, "hours", "result", series, marks_zero=True)


def _verdict(totals: Record) -> str:
    below = totals["percentile"]
    words = next(text for most, text in _VERDICTS if min(below, 1 - below) < most)
    return (
        f"In {totals['hours']:,.1f} hours the plan expected {totals['expected']:+z,.2f}, and "
        f"{totals['name']} got {totals['result']:+z,.2f}. "
        f"{words.format('bad' if below < 0.5 else 'good')}: {_share(below)} of such histories end "
        f"there or lower. One standard deviation is {totals['sd']:,.2f}."
    )


def _share(share: float) -> str:
    if not 0.001 <= share <= 0.999:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.0%}" if 0.03 < share < 0.97 else f"{share:.1%}"


def _outlook(totals: Record) -> str:
    if totals["more_hours"] is None:
        if totals["expected_high"] < 0:
            return "The plan has no edge, so more hours can only be expected to lose more."
        return "The plan has too little edge, if any, for more hours to show it."
    if not totals["more_hours"]:
        return "That is long enough to tell this plan from play with no edge."
    hours = float(f"{totals['more_hours']:.2g}")
    return f"It would take about {hours:,.0f} more hours to tell this plan from play with no edge."


def inputs_of(log: Log) -> dict[str, str]:
    """Everything that determined the figures, under the headings that people see."""
    rules = {name.replace("_", " "): value for name, value in log.rules.items() if name != "rounds"}
    inputs = {"file": log.file, "player": describe_player(log.player), **rules}
    inputs |= {"simulated rounds": f"{log.total_rounds:,}", "seed": log.seed}
    return {name: str(value) for name, value in inputs.items()}


@dataclass(frozen=True)
class LogComparison(Result):
    """The totals of some `logs`, side by side."""

    logs: Sequence[LogResult]

    def records(self) -> list[Record]:
        return [one.totals for one in self.logs]

    def page(self) -> Page:
        rows = []
        for row in self.records():
            amounts = (f"{row[key]:+z,.2f}" for key in ("result", "expected"))
            figures = (
                f"{row['hours']:,.1f}",
                *amounts,
                f"{row['sd']:,.2f}",
                _share(row["percentile"]),
            )
            rows.append([row["log"], row["name"], *figures])
        worst = min(self.records(), key=lambda row: row["percentile"])
        columns = ["log", "player", "hours", "result", "expected", "SD", "percentile"]
        return Page(
            "Logs compared",
            answer=f"Log {worst['log']} had the worst luck. {_verdict(worst)}",
            sections=[Section("Each log against its own plan", columns, rows)],
        )
