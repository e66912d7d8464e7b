"""Every survivor's figures and place, from the stored counts."""

from math import isnan

from sqlalchemy import Connection

from jackblack_db.core.runs import Record
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import WIN_RATE, Measure
from jackblack_db.studies.tournaments import storage
from jackblack_db.studies.tournaments.ranks import Pair, clear_wins, places
from jackblack_db.studies.tournaments.scores import Scorer
from jackblack_db.studies.tournaments.tournament import RANKED, Contest, Tournament


class Standings:
    """The figures of a tournament whose tables have all been played."""

    def __init__(self, connection: Connection, stored: Tournament, contest: Contest) -> None:
        self._main, self._scorer = contest.game.counting.main, Scorer(contest)
        self._numbers = storage.entrant_numbers(contest.entrants)
        self.scores = {
            name: self._scorer.score(name, storage.showing_of(connection, stored, contest, name))
            for name in self._scorer.places
        }
        self._places = places(self.scores, self._main, self._scorer.blocks)

    def stored_rows(self) -> list[Record]:
        """Return the rows of `tournament_standings`."""
        rows = []
        for name, score in self.scores.items():
            goal = Estimate(None) if self._main == WIN_RATE else score.estimates[self._main]
            low, high = self._main.interval(goal)
            rows.append(
                {"entrant_no": self._numbers[name], "rank": self._places[name].rank}
                | with_interval(WIN_RATE, score.estimates[WIN_RATE])
                | {"goal": goal.value, "goal_low": low, "goal_high": high}
            )
        return rows

    def figures(self) -> dict[str, Record]:
        """Return each survivor's figures by name, from best to worst."""
        # In a balanced design, two entrants share too few tables to even out their company.
        blocks = self._scorer.blocks if self._scorer.is_full else None
        wins = None if blocks is None else set(clear_wins(self.scores, self._main, blocks))
        return {name: self._figures_of(name, wins) for name in self._places}

    def _figures_of(self, name: str, wins: set[Pair] | None) -> Record:
        score, place, rivals = self.scores[name], self._places[name], list(self._places)
        against = {rival: float(score.against[self._scorer.places[rival]]) for rival in rivals}
        row: Record = {counter: score.totals[counter] for counter in storage.TALLY}
        for measure, estimate in score.estimates.items():
            row |= with_interval(measure, estimate)
        return row | {
            "status": RANKED,
            "rank": place.rank,
            "best_place": place.best,
            "worst_place": place.worst,
            "by_seat": {str(seat): value for seat, value in enumerate(score.by_seat, 1)},
            "head_to_head": {rival: None if isnan(x) else x for rival, x in against.items()},
            "beats": None if wins is None else [rival for rival in rivals if (name, rival) in wins],
        }


def with_interval(measure: Measure, estimate: Estimate) -> Record:
    low, high = measure.interval(estimate)
    return {measure.name: estimate.value, measure.key("low"): low, measure.key("high"): high}
