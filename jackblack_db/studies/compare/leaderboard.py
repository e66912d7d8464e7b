"""Tallies pooled over runs, how they are shown, and the ways in which they can mislead."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from math import fsum
from operator import attrgetter
from typing import Any, TypedDict

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.pages import Page, Plot, Section, series_of
from jackblack_db.core.text import check_choice, counted, quoted
from jackblack_db.engine.objective import Objective
from jackblack_db.engine.registry import game_of
from jackblack_db.output.result import BRIEF, Detail, Result
from jackblack_db.output.tables import Row, page_lines
from jackblack_db.stats.intervals import Sums
from jackblack_db.stats.measures import OUTCOME_RATES, WIN_RATE, Measure
from jackblack_db.store.queries.filtering import as_stored
from jackblack_db.store.queries.history import Seat, seats_of
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.studies.runs.damage import intact_run
from jackblack_db.studies.runs.standings import Standing, standings_of, stored_standings

_POOLED_BY = {"player": "player", "max-hit": "max_hit", "seat": "seat", "deck": "deck_id"}
_MOST_BARS = 30


class _PoolColumns(TypedDict, total=False):
    """A row has only the column that it was pooled by. `deck_id` comes with the name, `deck`."""

    player: str
    max_hit: int | None
    seat: int
    deck_id: int
    deck: str


class LeaderboardRow(_PoolColumns):
    player_count: int
    runs: int
    played: int
    wins: int
    ties: int
    losses: int
    win_rate: float | None
    tie_rate: float | None
    loss_rate: float | None
    objective: str
    value: float | None


class Leaderboard(list[LeaderboardRow], Result):
    """Pooled tallies, sorted by the size of the table and then by their `value`, best first.

    `of` names the player, if only one player's hands are pooled. `game` is the game's title.
    """

    def __init__(
        self,
        rows: Iterable[LeaderboardRow] = (),
        of: str | None = None,
        warnings: Sequence[str] = (),
        game: str = "",
        measure: Measure = WIN_RATE,
    ) -> None:
        super().__init__(rows)
        self.of, self.game, self.measure = of, game, measure
        self.warnings = list(warnings)

    def records(self) -> list[LeaderboardRow]:
        return self

    def page(self) -> Page:
        label = _pooled_column(self[0]).replace("_", " ")
        return Page(
            f"{self.game} leaderboard by {label}" if self.game else f"Leaderboard by {label}",
            answer=_answer(self),
            warnings=[f"Warning: {warning}" for warning in self.warnings],
            sections=list(_sections(self)),
            charts=_charts(self),
        )

    def as_text(self, _detail: Detail = BRIEF) -> Iterator[str]:
        """The warnings themselves have been logged."""
        page = self.page()
        caution = " The warnings say why this may mislead." if self.warnings else ""
        return page_lines(replace(page, answer=page.answer + caution, warnings=()))


def leaderboard_page(rows: Leaderboard | Sequence[LeaderboardRow]) -> str:
    """Return a leaderboard as one self-contained HTML page."""
    return (rows if isinstance(rows, Leaderboard) else Leaderboard(rows)).as_html()


def _pooled_column(row: Mapping[str, Any]) -> str:
    """Return the name of the column that a leaderboard's rows were pooled by."""
    return next(column for column in _POOLED_BY.values() if column in row)


def pool_runs(
    connection: Connection, run_ids: Sequence[int], by: str, of: str | None
) -> Leaderboard:
    """Pool the tallies for each size of table apart, since a rate means nothing across sizes."""
    check_choice("--by", by, _POOLED_BY)
    key, seats = _POOLED_BY[by], seats_of(connection, run_ids)
    seats_by_run = _grouped(seats, lambda seat: seat.run_id)
    if of is not None:
        [of] = as_stored([of])
        if not (seats := [seat for seat in seats if seat.player == of]):
            raise NotFoundError(f"No player of these runs is called {quoted(of)}.")
    # Players with other strategies have no max hit, and nothing else in common.
    seats = [seat for seat in seats if getattr(seat, key) is not None]
    if by == "max-hit" and not seats:
        raise InputError("The players of these runs have no max hits. Pool by something else.")
    rows: list[LeaderboardRow] = []
    game = game_of(find_run(connection, run_ids[0]))
    measure, standings = _standings(connection, run_ids, game.objective)
    warnings: list[str] = []
    by_size = _grouped(seats, lambda seat: len(seats_by_run[seat.run_id]))
    for size, of_size in sorted(by_size.items()):
        pools = [pool for _, pool in sorted(_grouped(of_size, attrgetter(key)).items())]
        board = []
        for pool in pools:
            value = _pooled(standings[seat.run_id, seat.seat] for seat in pool)
            board.append(_row(size, by, pool, measure, value))
        rows += sorted(board, key=lambda row: -measure.merit(row["value"]))
        warnings += _fairness_warnings(pools, seats_by_run, by, of)
        warnings += _shuffle_warnings(pools)
    return Leaderboard(rows, of, list(dict.fromkeys(warnings)), game.shown_name, measure)


def _grouped(seats: Iterable[Seat], key: Callable[[Seat], Hashable]) -> dict[Any, list[Seat]]:
    groups = defaultdict(list)
    for seat in seats:
        groups[key(seat)].append(seat)
    return groups


def _row(
    size: int, by: str, pool: Sequence[Seat], measure: Measure, value: float | None
) -> LeaderboardRow:
    pool_columns: dict[str, _PoolColumns] = {
        "player": {"player": pool[0].player},
        "max-hit": {"max_hit": pool[0].max_hit},
        "seat": {"seat": pool[0].seat},
        "deck": {"deck_id": pool[0].deck_id, "deck": min(seat.deck for seat in pool)},
    }
    wins = sum(seat.wins for seat in pool)
    ties = sum(seat.ties for seat in pool)
    losses = sum(seat.losses for seat in pool)
    played = wins + ties + losses
    return {
        "player_count": size,
        **pool_columns[by],
        "runs": len({seat.run_id for seat in pool}),
        "played": played,
        "wins": wins,
        "ties": ties,
        "losses": losses,
        "win_rate": Sums(wins, played).ratio,
        "tie_rate": Sums(ties, played).ratio,
        "loss_rate": Sums(losses, played).ratio,
        "objective": measure.name,
        "value": Sums(wins, played).ratio if measure == WIN_RATE else value,
    }


def _standings(
    connection: Connection, run_ids: Sequence[int], objective: Objective
) -> tuple[Measure, dict[tuple[int, int], Standing]]:
    """Return one objective for all the runs, and each seat's standing by it."""
    by_run = stored_standings(connection, run_ids)
    names = {standing.objective for own in by_run.values() for standing in own}
    measure = objective.ratio
    if objective.derived and objective.derived.measure.name in names:
        measure = objective.derived.measure
    standings = {}
    for run_id in run_ids:
        own = by_run[run_id]
        if not own or own[0].objective != measure.name:
            run = intact_run(connection, run_id)
            if game_of(run).objective.named(measure.name) != measure:
                raise InputError(
                    f"Run {run_id} is not ranked by {measure.label}, as run {run_ids[0]} is, so "
                    "they cannot be pooled."
                )
            own = standings_of(connection, run, measure)
        for standing in own:
            standings[run_id, standing.seat] = standing
    return measure, standings


def _pooled(standings: Iterable[Standing]) -> float | None:
    """Each run's figure counts by what it is out of, which gives a ratio over all their hands."""
    known = [standing for standing in standings if standing.value is not None]
    total = fsum((standing.value or 0) * standing.weight for standing in known)
    return Sums(total, sum(standing.weight for standing in known)).ratio


def _fairness_warnings(
    pools: Sequence[list[Seat]], seats_by_run: dict[int, list[Seat]], by: str, of: str | None
) -> Iterator[str]:
    """Warn where the rows differ in more than what they were pooled by."""

    def differ_in(trait: Callable[[Seat], Hashable]) -> bool:
        return len({frozenset(map(trait, pool)) for pool in pools}) > 1

    def opponents(seat: Seat) -> Hashable:
        others = (other for other in seats_by_run[seat.run_id] if other.seat != seat.seat)
        return tuple(sorted(str(other.max_hit or other.settings) for other in others))

    # Rows that come from the very same runs met each other, which is a fair contest.
    if differ_in(lambda seat: seat.run_id) and differ_in(opponents):
        remedy = (
            "Choose runs in which the other players play alike."
            if of or by == "player"
            else "--of NAME pools only one player's hands."
        )
        yield f"The rows met different opponents, so a row may lead by meeting weak ones. {remedy}"
    if differ_in(lambda seat: seat.rules):
        yield "The rows were played under different rules."
    if by != "deck" and differ_in(lambda seat: seat.deck_id):
        yield "The rows were played with different decks."


def _shuffle_warnings(pools: Iterable[list[Seat]]) -> Iterator[str]:
    for pool in pools:
        for same in _grouped(pool, lambda seat: (seat.deck_id, seat.seed)).values():
            if len(run_ids := sorted({seat.run_id for seat in same})) > 1:
                yield (
                    f"A row pools runs that repeat the same shuffles, such as {run_ids[0]} and "
                    f"{run_ids[1]}, so it rests on fewer deals than it seems to."
                )
                return


def _answer(board: Leaderboard) -> str:
    scored = [row for row in board if row["value"] is not None]
    by_size = groupby(scored, lambda row: row["player_count"])
    sentences = [_describe_leaders(size, list(rows), board) for size, rows in by_size]
    if not sentences:
        return f"These runs give no {board.measure.label}, so there is nothing to rank."
    return f"{' '.join(sentences)} Pooled counts are not tested against chance."


def _describe_leaders(size: int, rows: Sequence[Row], board: Leaderboard) -> str:
    column, measure = _pooled_column(rows[0]), board.measure
    noun = "" if column == "player" else column.removesuffix("_id").replace("_", " ") + " "
    whose = f", for {board.of}" if board.of else ""
    opening = f"At tables of {counted(size, 'player')}{whose}, {noun}{rows[0][column]}"
    figure = measure.shown(rows[0]["value"])
    if len(rows) == 1:
        return f"{opening} has the {measure.label} {figure}."
    rival, best = f"{noun}{rows[1][column]}", f"the {measure.best_end} {measure.label}"
    if rows[0]["value"] == rows[1]["value"]:
        return f"{opening} and {rival} share {best}, {figure}."
    return f"{opening} has {best}: {figure} against {measure.shown(rows[1]['value'])} for {rival}."


def _sections(board: Leaderboard) -> Iterator[Section]:
    for size in dict.fromkeys(row["player_count"] for row in board):
        keys = [key for key in board[0] if key not in ("player_count", "objective", "value")]
        headings = [key.replace("_", " ") for key in keys]
        if board.measure not in OUTCOME_RATES:
            after_name = keys.index("runs")
            keys.insert(after_name, "value")
            headings.insert(after_name, board.measure.label)
        rows = []
        for row in board:
            if row["player_count"] == size:
                shown = {**_with_percentages(row), "value": board.measure.shown(row["value"])}
                rows.append([shown[key] for key in keys])
        title = f"Pooled tallies{f' of {board.of}' if board.of else ''} at tables of {size}"
        yield Section(title, headings, rows)


def _with_percentages(row: Row) -> Row:
    return dict(row) | {rate.name: rate.shown(row[rate.name]) for rate in OUTCOME_RATES}


def _charts(board: Leaderboard) -> Iterator[Plot]:
    by, measure = _pooled_column(board[0]), board.measure
    scored = [row for row in board if row["value"] is not None]
    for size, rows in groupby(scored, lambda row: row["player_count"]):
        bars = [series_of("", list(rows)[:_MOST_BARS], by, "value")]
        title, label = f"Leaders at tables of {size}", by.replace("_", " ")
        yield Plot("bars", title, measure.label, label, bars, measure.is_percentage)
