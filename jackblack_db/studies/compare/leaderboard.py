"""Runs pooled into groups, such as by strategy or by a rule, and ranked by their objective."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.pages import InText, Page, Plot, Section, section_of, series_of
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import check_choice, counted, quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.user_code import strategy_hash
from jackblack_db.output.result import BRIEF, Detail, Result
from jackblack_db.output.tables import Row, page_lines
from jackblack_db.stats.intervals import Estimate, Sums
from jackblack_db.stats.measures import OUTCOME_RATES, WIN_RATE, Measure
from jackblack_db.stats.pooling import pooled, pooled_interval
from jackblack_db.stats.ranking import Ranking, Rivals, rank
from jackblack_db.store.queries.filtering import as_stored
from jackblack_db.store.queries.history import rows_by_owner
from jackblack_db.store.schema.families import RUNS, table_named
from jackblack_db.studies.compare.wording import VERDICT_SENTENCES, verdict_cell
from jackblack_db.studies.kinds import blaming_damage, kind_of
from jackblack_db.studies.runs.standings import stored_standings
from jackblack_db.studies.showings import (
    OPPONENTS,
    Counted,
    Showing,
    strategy_text,
    without_repeats,
)

_MOST_CHARTED = 30
_FIGURES = (
    "runs", "played", "wins", "ties", "losses", "win_rate", "tie_rate", "loss_rate", "objective",
    "value", "low", "high", "difference", "difference_low", "difference_high", "verdict", "rules",
)  # fmt: skip

Item = TypeVar("Item")


class Leaderboard(list[Record], Result):
    """A row for each group, with its tally, and the `value` of the objective with its interval.

    Groups are ranked, best first, among those with the same `player_count` and other `rules`. Each
    has its `difference` from the best, and a `verdict`. `of` names the player, if only one player's
    hands are pooled. `game` is the game's title, and `measure` the objective, or each row's.
    """

    def __init__(
        self,
        rows: Iterable[Record] = (),
        of: str | None = None,
        warnings: Sequence[str] = (),
        game: str = "",
        measure: Measure | Sequence[Measure] = WIN_RATE,
    ) -> None:
        super().__init__(rows)
        self.of, self.game = of, game
        each = [measure] * len(self) if isinstance(measure, Measure) else measure
        self._measures = dict(zip(map(_ranking_of, self), each, strict=True))
        self.warnings = list(warnings)

    def records(self) -> list[Record]:
        return self

    def _measure_of(self, row: Row) -> Measure:
        return self._measures[_ranking_of(row)]

    def page(self) -> Page:
        noun = _noun(self[0])
        rankings = [list(rows) for _, rows in groupby(self, _ranking_of)]
        return Page(
            f"{self.game} leaderboard by {noun}" if self.game else f"Leaderboard by {noun}",
            answer=_answer(self, rankings),
            warnings=[f"Warning: {warning}" for warning in self.warnings],
            sections=[section for rows in rankings for section in _sections(self, rows)],
            charts=[_chart(self._measure_of(rows[0]), rows) for rows in rankings],
        )

    def as_text(self, _detail: Detail = BRIEF) -> Iterator[str]:
        """The warnings themselves have been logged."""
        page = self.page()
        caution = " See the warnings too." if self.warnings else ""
        return page_lines(replace(page, answer=page.answer + caution, warnings=()))


def leaderboard_page(rows: Leaderboard | Sequence[Record]) -> str:
    """Return a leaderboard as one self-contained HTML page."""
    return (rows if isinstance(rows, Leaderboard) else Leaderboard(rows)).as_html()


class _Grouping(NamedTuple):
    """`key` tells a showing's group, and `columns` name that group in a row.

    `own_rules` are the headings of the rules that may differ between the groups.
    """

    key: Callable[[Showing], Hashable]
    columns: Callable[[Showing], Record]
    own_rules: Sequence[str] = ()


def _by_column(name: str, value: Callable[[Showing], Hashable]) -> _Grouping:
    return _Grouping(value, lambda showing: {name: value(showing)})


def _by_strategy(game: Game) -> _Grouping:
    def columns(showing: Showing) -> Record:
        hashed, strategy = strategy_hash(showing.player), showing.strategy
        if plan := game.plan_of and game.plan_of(showing.player):
            strategy += f" ({plan})"
        return {"strategy": strategy, "strategy_hash": hashed}

    def key(showing: Showing) -> Hashable:
        plan = game.plan_of(showing.player) if game.plan_of else None
        return (showing.version, plan) if showing.version else None

    return _Grouping(key, columns)


def _by_rule(key: str, default: object = None, stands_for: Sequence[str] = ()) -> _Grouping:
    """A preset, such as Blackjack's table, `stands_for` other rules."""

    def value(showing: Showing) -> Any:
        return showing.table.rules.get(key, default)

    name = f"rule_{key}" if key in (*_FIGURES, "player_count") else key
    headings = [one.replace("_", " ") for one in (key, *stands_for)]
    return _Grouping(lambda one: str(value(one)), lambda one: {name: value(one)}, headings)


def _grouping(by: str, game: Game, runs: Sequence[Run]) -> _Grouping:
    def deck(showing: Showing) -> Record:
        run: Any = showing.study
        return {"deck_id": run.deck_id, "deck": run.deck_source}

    known = {
        "player": _by_column("player", lambda showing: showing.side),
        "strategy": _by_strategy(game),
        "max-hit": _by_column("max_hit", lambda showing: showing.player.max_hit),
        "seat": _by_column("seat", lambda showing: showing.first_seat),
        "deck": _Grouping(lambda showing: showing.table.deck_fingerprint, deck),
    }
    for rule in game.rules.offered():
        if not rule.is_shorthand:
            preset_keys = [key for preset in rule.presets.values() for key in preset]
            grouping = _by_rule(rule.key, rule.default, preset_keys)
            known.setdefault(rule.option.removeprefix("--"), grouping)
    if game.definition:
        # A user's game is not loaded, so its rules are known only from what was stored.
        for key in dict.fromkeys(key for run in runs for key in run.rules):
            known.setdefault(key.replace("_", "-"), _by_rule(key))
    name = by.removeprefix("--").replace("_", "-")
    check_choice("--by", name, known)
    return known[name]


def pool_runs(
    connection: Connection, run_ids: Sequence[int], by: str, of: str | None
) -> Leaderboard:
    """Keep apart each size of table and each set of other rules: a figure means nothing across."""
    runs = [kind_of(RUNS).intact(connection, run_id) for run_id in run_ids]
    game = game_of(runs[-1])
    grouping = _grouping(by, game, runs)
    by_run = _chosen_showings(runs, grouping, by, of)
    seats: dict[Measure, list[Counted]] = {}
    # A rule may change the objective, and so may an edit to a user's game.
    for alike in _grouped(by_run, lambda own: game_of(own[0].study).objective.ratio).values():
        objective = game_of(alike[0][0].study).objective
        measure = objective.measure_for(s.player for own in alike for s in own)
        seats[measure] = []
        for showings in alike:
            with blaming_damage(connection, RUNS, [showings[0].study.id]):
                counts = kind_of(RUNS).counts(connection, showings, measure)
            seats[measure] += map(Counted, showings, counts)

    tables = {}
    warnings: list[str] = []
    for table, at_table in _tables(seats, grouping).items():
        groups = list(_grouped(at_table, lambda one: grouping.key(one.showing)).values())
        tables[table] = list(map(without_repeats, groups))
        warnings += _repeat_warnings(groups, tables[table])
        warnings += _fairness_warnings(tables[table], by, of)
    rows, measures = [], []
    for measure in seats:
        own = {table: groups for table, groups in tables.items() if table.measure == measure}
        rows += (ranked := _Ranker(connection, run_ids, grouping, measure).rows(own))
        measures += [measure] * len(ranked)
    return Leaderboard(rows, of, list(dict.fromkeys(warnings)), game.shown_name, measures)


def _chosen_showings(
    runs: Sequence[Run], grouping: _Grouping, by: str, of: str | None
) -> list[list[Showing]]:
    """Return those of each run that has any. A player with no max hit is in no group by that."""
    by_run = [list(kind_of(RUNS).showings(run)) for run in runs]
    if of is not None:
        [name] = as_stored([of])
        by_run = [[one for one in own if one.player.name == name] for own in by_run]
        if not any(by_run):
            raise NotFoundError(f"No player of these runs is called {quoted(name)}.")
    by_run = [_once_a_side(own, grouping) for own in by_run]
    if not any(by_run):
        noun = by.replace("-", " ")
        raise InputError(f"No player of these runs has a {noun}. Pool by something else.")
    return list(filter(None, by_run))


def _once_a_side(showings: Sequence[Showing], grouping: _Grouping) -> list[Showing]:
    """Partners have one result, which a group that has them both must not count twice."""
    kept: dict[object, Showing] = {}
    for one in showings:
        if (key := grouping.key(one)) is not None:
            kept.setdefault((one.first_seat, key), one)
    return list(kept.values())


def _grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> dict[Any, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


class _Table(NamedTuple):
    """`rules` has those in which the tables differ, as text."""

    player_count: int
    rules: str
    measure: Measure


def _tables(
    by_measure: Mapping[Measure, Sequence[Counted]], grouping: _Grouping
) -> dict[_Table, list[Counted]]:
    seats = [(measure, one) for measure, own in by_measure.items() for one in own]
    each = [one.showing.rules for _, one in seats]
    names = dict.fromkeys(name for rules in each for name in rules)
    differing = [name for name in names if len({rules.get(name) for rules in each}) > 1]
    differing = [name for name in differing if name not in grouping.own_rules]
    tables = defaultdict(list)
    for (measure, one), rules in zip(seats, each, strict=True):
        size = len(one.showing.table.players) - game_of(one.showing.study).house_seats
        text = ", ".join(f"{name} {rules[name]}" for name in differing if name in rules)
        tables[_Table(size, text, measure)].append(one)
    return dict(sorted(tables.items(), key=lambda item: item[0].player_count))


class _Ranker:
    def __init__(
        self, connection: Connection, run_ids: Sequence[int], grouping: _Grouping, measure: Measure
    ) -> None:
        self._grouping, self._measure = grouping, measure
        self._standings = stored_standings(connection, run_ids)
        self._tallies: dict[tuple[int, int], Any] = {}
        for own in rows_by_owner(connection, table_named("tallies"), run_ids).values():
            self._tallies |= {(row.run_id, row.seat): row for row in own}

    def rows(self, tables: Mapping[_Table, Sequence[Sequence[Counted]]]) -> list[Record]:
        """The verdicts of all tables are corrected together."""
        estimates = []
        for groups in tables.values():
            pools = {n: [one.counts for one in group] for n, group in enumerate(groups)}
            estimates.append(pooled(pools))
        rankings = rank(list(map(Rivals, estimates)), self._measure, is_contest=True)
        rows = []
        for (table, groups), own, ranking in zip(tables.items(), estimates, rankings, strict=True):
            order = sorted(own, key=lambda n: -self._measure.merit(own[n].value))
            for number in sorted(order, key=lambda n: n != ranking.leader):
                row = self._row(table, groups[number], own[number])
                rows.append(
                    row | _against_the_best(number, ranking) | {"rules": table.rules or None}
                )
        return rows

    def _row(self, table: _Table, group: Sequence[Counted], estimate: Estimate) -> Record:
        places = [(one.showing.study.id, one.showing.seat) for one in group]
        tally = dict.fromkeys(("wins", "ties", "losses"), 0)
        for counter in tally:
            tally[counter] = sum(getattr(self._tallies[place], counter) for place in places)
        played = sum(tally.values())
        value = estimate.value
        low, high = pooled_interval(self._measure, [one.counts for one in group], estimate)
        for standing in self._standings[places[0][0]] if len(places) == 1 else ():
            # A lone run's own report may know a better interval, as it does for SCORE.
            if (standing.seat, standing.objective) == (places[0][1], self._measure.name):
                value, low, high = standing.value, standing.low, standing.high
        return {
            "player_count": table.player_count,
            **self._grouping.columns(group[0].showing),
            "runs": len({run_id for run_id, _ in places}),
            "played": played,
            **tally,
            **{rate.name: Sums(tally[rate.numerator], played).ratio for rate in OUTCOME_RATES},
            **{"objective": self._measure.name, "value": value, "low": low, "high": high},
        }


def _against_the_best(number: int, ranking: Ranking[int]) -> Record:
    difference = ranking.differences.get(number, Estimate(None))
    low, high = difference.interval()
    figures = {"difference": difference.value, "difference_low": low, "difference_high": high}
    return figures | {"verdict": ranking.verdicts.get(number)}


def _repeat_warnings(
    groups: Sequence[Sequence[Counted]], kept: Sequence[Sequence[Counted]]
) -> Iterator[str]:
    def run_ids(some: Sequence[Sequence[Counted]]) -> set[int]:
        return {one.showing.study.id for group in some for one in group}

    if repeats := sorted(run_ids(groups) - run_ids(kept)):
        yield (
            f"{counted(len(repeats), 'run')}, such as run {repeats[0]}, only played the same "
            "shuffles again in the same way, and so counted for nothing."
        )


def _fairness_warnings(
    groups: Sequence[Sequence[Counted]], by: str, of: str | None
) -> Iterator[str]:
    """Warn where the groups differ in more than what they were pooled by."""

    def sets_of(trait: Callable[[Showing], Hashable]) -> set[frozenset[Hashable]]:
        return {frozenset(trait(one.showing) for one in group) for group in groups}

    # Groups that come from the very same runs met each other, which is a fair contest.
    if len(sets_of(lambda one: one.study.id)) > 1:
        if len(sets_of(lambda one: one.circumstances[OPPONENTS])) > 1:
            remedy = "--of NAME pools only one player's hands."
            if of or by == "player":
                remedy = "Choose runs in which the other players play alike."
            yield f"The rows met different opponents, and one may have met weak ones. {remedy}"
        name, *others = {one.showing.player.name for group in groups for one in group}
        is_mixed = len(sets_of(lambda one: one.version)) > 1
        if is_mixed and not others and by not in ("strategy", "max-hit"):
            yield f"{name} played different strategies in the rows. Choose runs with the same one."
    decks = sets_of(lambda one: one.circumstances.get("deck"))
    if by != "deck" and len(frozenset().union(*decks)) > 1:
        yield "The runs were played with different decks. --deck chooses one."
    is_everyone = [len({one.showing.seat for one in group}) > 1 for group in groups]
    if by not in ("player", "strategy", "max-hit") and not of and any(is_everyone):
        yield "Each row adds up all the players at the table. --of NAME pools only one's hands."


def _table_of(row: Row) -> str:
    rules = f" with {row['rules']}" if row["rules"] else ""
    return f"tables of {counted(row['player_count'], 'player')}{rules}"


def _ranking_of(row: Row) -> tuple[str, object]:
    return _table_of(row), row.get("objective")


def _noun(row: Row) -> str:
    """What a row was pooled by. That is its second column."""
    return list(row)[1].removesuffix("_id").replace("_", " ")


def _name(row: Row) -> str:
    if "strategy_hash" in row:
        return strategy_text(row["strategy"], row["strategy_hash"])
    if "deck_id" in row:
        return f"{row['deck_id']} ({row['deck']})"
    value = list(row.values())[1]
    return "none" if value is None else str(value)


def _answer(board: Leaderboard, rankings: Sequence[Sequence[Row]]) -> str:
    sentences = []
    for ranking in rankings:
        if scored := [row for row in ranking if row["value"] is not None]:
            sentences.append(_describe_leaders(scored, board))
    if not sentences:
        return (
            f"These runs give no {board._measure_of(board[0]).label}, so there is nothing to rank."
        )
    if len({row["rules"] for row in board}) > 1:
        sentences.append("Runs with other rules are kept apart.")
    return " ".join(sentences)


def _describe_leaders(rows: Sequence[Row], board: Leaderboard) -> str:
    measure, noun = board._measure_of(rows[0]), _noun(rows[0])
    noun = "" if noun in ("player", "strategy") else f"{noun} "
    whose = f", for {board.of}" if board.of else ""
    opening = f"At {_table_of(rows[0])}{whose}, {noun}{_name(rows[0])}"
    figure = measure.shown(rows[0]["value"])
    if len(rows) == 1:
        return f"{opening} has the {measure.label} {figure}."
    rival, best = f"{noun}{_name(rows[1])}", f"the {measure.best_end} {measure.label}"
    if rows[0]["value"] == rows[1]["value"]:
        return f"{opening} and {rival} share {best}, {figure}."
    verdict = "Only one side, or neither, has a sound interval, so that is not tested."
    if rows[1]["verdict"]:
        verdict = VERDICT_SENTENCES[rows[1]["verdict"]]
    second = measure.shown(rows[1]["value"])
    return f"{opening} has {best}: {figure} against {second} for {rival}. {verdict}"


def _sections(board: Leaderboard, rows: Sequence[Row]) -> Iterator[Section]:
    measure, names = board._measure_of(rows[0]), {_noun(rows[0]): list(map(_name, rows))}
    where = f"{f' of {board.of}' if board.of else ''} at {_table_of(rows[0])}"
    ranked: dict[str, list[Any]] = {measure.label: [], "against the best": [], "verdict": []}
    for row in rows:
        gap = row["difference"], row["difference_low"], row["difference_high"]
        ranked[measure.label].append(measure.margin_cell(row["value"], row["low"], row["high"]))
        is_best = row is rows[0]
        ranked["against the best"].append("" if is_best else measure.margin_cell(*gap, signed=True))
        ranked["verdict"].append("" if is_best else verdict_cell(measure, row))
    yield section_of(f"The {measure.label}{where}, with 95% intervals", names | ranked)
    tallies = {key: [row[key] for row in rows] for key in _FIGURES[:5]}
    for rate in OUTCOME_RATES:
        tallies[rate.label] = [rate.shown(row[rate.name]) for row in rows]
    optional = InText(optional=[rate.label for rate in reversed(OUTCOME_RATES)])
    yield section_of(f"Pooled tallies{where}", names | tallies, optional)


def _chart(measure: Measure, rows: Sequence[Row]) -> Plot:
    scored = [{**row, "name": _name(row)} for row in rows if row["value"] is not None]
    points = (
        [series_of("", scored[:_MOST_CHARTED], "name", "value", "low", "high")] if scored else []
    )
    title = f"Leaders at {_table_of(rows[0])}"
    return Plot("intervals", title, measure.label, _noun(rows[0]), points, measure.is_percentage)
