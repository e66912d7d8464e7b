"""Every survivor's figures and place, from the stored counts."""

from collections.abc import Mapping
from itertools import combinations
from math import isnan

from sqlalchemy import Connection

from jackblack_db.core.runs import Record
from jackblack_db.stats.blocks import with_residuals
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import WIN_RATE, Measure
from jackblack_db.stats.ranking import beyond_chance, places
from jackblack_db.studies.tournaments import storage
from jackblack_db.studies.tournaments.scores import Score, Scorer
from jackblack_db.studies.tournaments.tournament import RANKED, Contest, Tournament


class Standings:
    """The figures of a tournament whose tables have all been played."""

    def __init__(self, connection: Connection, stored: Tournament, contest: Contest) -> None:
        self._main, self._scorer = contest.game.objective.ratio, Scorer(contest)
        self._numbers = storage.entrant_numbers(contest.entrants)
        self.scores = {
            name: self._scorer.score(name, storage.showing_of(connection, stored, contest, name))
            for name in self._scorer.places
        }
        estimates = {name: score.estimates[self._main] for name, score in self.scores.items()}
        self._places = places(estimates, self._main)

    def stored_rows(self) -> list[Record]:
        """Return the rows of `tournament_standings`."""
        rows = []
        for name, score in self.scores.items():
            goal = Estimate(None) if self._main == WIN_RATE else score.estimates[self._main]
            low, high = self._main.interval(goal)
            rows.append(
                {"entrant_no": self._numbers[name], "rank": self._places[name].rank}
                | WIN_RATE.columns(score.estimates[WIN_RATE])
                | {"goal": goal.value, "goal_low": low, "goal_high": high}
            )
        return rows

    def figures(self) -> dict[str, Record]:
        """Return each survivor's figures by name, from best to worst."""
        # In a balanced design, two entrants share too few tables to even out their company.
        can_tell = self._scorer.is_full and self._scorer.has_intervals
        wins = clear_wins(self.scores, self._main) if can_tell else None
        return {name: self._figures_of(name, wins) for name in self._places}

    def _figures_of(self, name: str, wins: set[tuple[str, str]] | None) -> Record:
        score, place, rivals = self.scores[name], self._places[name], list(self._places)
        against = {rival: float(score.against[self._scorer.places[rival]]) for rival in rivals}
        row: Record = {counter: score.totals[counter] for counter in storage.TALLY}
        for measure, estimate in score.estimates.items():
            row |= measure.columns(estimate)
        return row | {
            "status": RANKED,
            "rank": place.rank,
            "best_place": place.best,
            "worst_place": place.worst,
            "by_seat": {str(seat): value for seat, value in enumerate(score.by_seat, 1)},
            "head_to_head": {rival: None if isnan(x) else x for rival, x in against.items()},
            "beats": None if wins is None else [rival for rival in rivals if (name, rival) in wins],
        }


def clear_wins(scores: Mapping[str, Score], measure: Measure) -> set[tuple[str, str]]:
    """Return each winner and loser whose gap, at the tables that they shared, is beyond chance.

    The `scores` are in the order of the survivors.
    """
    gaps = {}
    for (place, name), (rival_place, rival) in combinations(enumerate(scores), 2):
        own, other = scores[name], scores[rival]
        lead = float(own.against[rival_place] - other.against[place])
        if not isnan(lead):
            residuals = own.residuals_against[rival_place] - other.residuals_against[place]
            pair = (name, rival) if measure.merit(lead) > 0 else (rival, name)
            gaps[pair] = with_residuals(lead, residuals)
    return set(beyond_chance(gaps))
