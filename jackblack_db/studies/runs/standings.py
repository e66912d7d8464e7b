"""A run's figures with their errors, and its standings by its objective."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from jackblack_db.core.runs import Run
from jackblack_db.engine.registry import BUILT_IN_GAMES, game_named, game_of
from jackblack_db.engine.user_code import strategy_hash
from jackblack_db.stats import intervals
from jackblack_db.stats.intervals import Estimate, Sums
from jackblack_db.stats.measures import WIN_RATE, Measure
from jackblack_db.store.queries.filtering import among
from jackblack_db.store.queries.prepared import rows_of_owner
from jackblack_db.store.queries.samples import WHOLE_TABLE, SubjectMeasure, sum_sample
from jackblack_db.store.rows import writer
from jackblack_db.store.schema.families import RUNS
from jackblack_db.store.schema.models import RunStandingRow, TallyRow


class MeasuredRun:
    """One run's sums for the chosen measures: each player's in seat order, then the table's.

    A figure is a pair of a subject and a measure, and a subject is a seat or `WHOLE_TABLE`.
    The `unit` of sampling is the trial, unless the game says that its rounds are independent.
    """

    def __init__(self, connection: Connection, run: Run, measures: Sequence[Measure]) -> None:
        game = game_of(run)
        report = game.report
        self.run = run
        self.by_round = report.is_sampled_by_round(run)
        self.unit = "round" if self.by_round else "trial"
        self.units = run.rounds if self.by_round else run.trials
        self.why_no_interval = intervals.why_no_interval(self.units, run.seed, self.unit)
        self.untrusted = report.untrusted_intervals(run)
        self._ratio, derived = game.objective
        self._derived = derived.measure if derived and derived.measure in measures else None
        self.tangents = derived.in_run(connection, run) if derived and self._derived else {}
        ratios = list(map(self.ratio_behind, measures))
        self.samples = []
        found: dict[SubjectMeasure, Sums] = {}
        for source in report.sources:
            if wanted := [measure for measure in source.compared if measure in ratios]:
                sample = source._replace(measures=wanted).sample(run, by_round=self.by_round)
                self.samples.append(sample)
                found |= sum_sample(connection, sample)
        self.sums: dict[SubjectMeasure, Sums] = {}
        for subject in (*run.names, WHOLE_TABLE):
            for measure, ratio in zip(measures, ratios, strict=True):
                if (sums := found.get((subject, ratio))) is not None:
                    own = sums if measure == ratio else sums.per_trial(self.units)
                    self.sums[subject, measure] = own

    def ratio_behind(self, measure: Measure) -> Measure:
        """A derived figure takes its errors from the numerator of the objective's ratio."""
        return self._ratio if measure == self._derived else measure

    @property
    def names(self) -> dict[int, str]:
        """The names of the players who have figures, by seat. A dealer has none."""
        return {seat: self.run.names[seat] for seat, _ in self.sums if seat != WHOLE_TABLE}

    def estimate(self, figure: SubjectMeasure) -> Estimate:
        sums = self.sums.get(figure, Sums())
        # A player who left the table has fewer rounds than the run.
        units = sums.units if self.by_round else self.units
        has_interval = not self.why_no_interval and units >= intervals.FEWEST_TRIALS
        found = intervals.estimate(sums, units if has_interval else None)
        subject, measure = figure
        if measure != self._derived:
            return found
        tangent = self.tangents.get(subject)
        return found.along(tangent.value, tangent.slope * units) if tangent else Estimate(None)

    def interval(self, figure: SubjectMeasure) -> tuple[float | None, float | None]:
        """Return the ends that the run's own report gives."""
        subject, measure = figure
        if measure == self._derived and (tangent := self.tangents.get(subject)):
            return tangent.low, tangent.high
        if measure.kind == "return" and subject in self.untrusted:
            return None, None
        return measure.interval(self.estimate(figure))


class Standing(NamedTuple):
    """A row of `run_standings`."""

    seat: int
    objective: str
    better: str
    value: float | None
    weight: float
    is_leader: bool
    low: float | None
    high: float | None
    strategy_hash: str | None


class _Figure(NamedTuple):
    value: float | None
    weight: float
    low: float | None = None
    high: float | None = None


def store_tallies(connection: Connection, run: Run) -> None:
    """Count the run's tallies from its hands, and then its standings."""
    writer.store_tally(connection, run.id, game_of(run).report.tally(run))
    store_standings(connection, run)


def store_standings(connection: Connection, run: Run) -> None:
    rows = [standing._asdict() for standing in standings_of(connection, run)]
    writer.store_standings(connection, RUNS, run.id, rows)


def standings_of(connection: Connection, run: Run) -> list[Standing]:
    """Work out the standings from the run's rows."""
    measure = game_of(run).objective.measure_for(run.players)
    figures = _figures(connection, run, measure)
    best = max((figure.value for figure in figures.values()), key=measure.merit, default=None)
    has_leader = best is not None and (measure != WIN_RATE or best > 0)
    standings = []
    for seat, figure in figures.items():
        standings.append(
            Standing(
                seat=seat,
                objective=measure.name,
                better=measure.better_end or "higher",
                is_leader=has_leader and figure.value == best,
                strategy_hash=strategy_hash(run.players[seat - 1]),
                **figure._asdict(),
            )
        )
    return standings


def stored_standings(connection: Connection, run_ids: Iterable[int]) -> dict[int, list[Standing]]:
    """Return each run's standings in seat order. A damaged run may have none."""
    row = RunStandingRow
    query = select(row.__table__).where(among(row.run_id, run_ids)).order_by(row.run_id, row.seat)
    standings = defaultdict(list)
    for run_id, *columns in connection.execute(query):
        standings[run_id].append(Standing(*columns))
    return standings


_MARK = Measure("mark", "mean", better="higher")
_REAL_WIN = Measure("win_per_100", "mean", title="win per 100", better="higher")


def stored_measure(game: str, name: str, better: Any) -> Measure:
    """Return the measure that a stored standing names, without loading a user's game."""
    if name in (_MARK.name, _REAL_WIN.name):
        return _MARK if name == _MARK.name else _REAL_WIN
    if game in BUILT_IN_GAMES:
        found = game_named(game)
        for form in (found, found.variant.game) if found.variant else (found,):
            if name == form.counting.main.name:
                return form.counting.main
        return found.objective.named(name)
    return WIN_RATE if name == WIN_RATE.name else Measure(name, "mean", better=better)


def _figures(connection: Connection, run: Run, measure: Measure) -> dict[int, _Figure]:
    game, figures = game_of(run), {}
    tallies: list[Any] = rows_of_owner(TallyRow.__table__).rows(connection, run.id).fetchall()
    may_have_intervals = run.trials >= intervals.FEWEST_TRIALS or game.report.is_sampled_by_round(
        run
    )
    if measure != game.objective.ratio:
        assert game.objective.derived
        for seat, tangent in game.objective.derived.in_run(connection, run).items():
            figures[seat] = _Figure(tangent.value, tangent.weight, tangent.low, tangent.high)
    elif may_have_intervals or measure != WIN_RATE:
        measured = MeasuredRun(connection, run, [measure])
        for (seat, _), sums in measured.sums.items():
            figures[seat] = _Figure(sums.ratio, sums.y, *measured.interval((seat, measure)))
    else:
        for seat, wins, ties, losses in tallies:
            played = wins + ties + losses
            figures[seat] = _Figure(Sums(wins, played).ratio, played)
    return {seat: figures.get(seat, _Figure(None, 0)) for seat, *_ in tallies}
