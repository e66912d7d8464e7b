"""War as a `Game`: its figures in SQL, its report, and what a sweep counts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

from sqlalchemy import Connection, Subquery, and_, case, func, select

from jackblack_db.core.cards import Face, plain_face
from jackblack_db.core.pages import MOST_SERIES, Plot, Series
from jackblack_db.core.runs import Recipe, Record, Run, Setup, numbered_players
from jackblack_db.core.text import counted, whole_number
from jackblack_db.engine.counting import Counting, Engine, one_by_one
from jackblack_db.engine.game import Game, player_options
from jackblack_db.engine.reporting import (
    Reporting,
    Summary,
    Terms,
    analysis_text,
    as_texts,
    most_wins,
    tally_text,
)
from jackblack_db.games.war import loop, rules
from jackblack_db.games.war.loop import SeatCounts, TableCounts
from jackblack_db.stats.intervals import FEWEST_TRIALS
from jackblack_db.stats.measures import OUTCOME_RATES, Measure
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import (
    count_where,
    first_trial_series,
    for_every_seat,
    outcome_counts,
    pairs,
    quantiles_by_subject,
    win_rate_chart,
)
from jackblack_db.store.queries.samples import Source, measures_of
from jackblack_db.store.schema.game_models import WarDrawRow, WarRow
from jackblack_db.store.schema.models import HandRow, PlayerRow, Query, TrialRow

_LAST_ROUND = TrialRow.first_round + TrialRow.round_count - 1
FINISHED = TrialRow.ending == "winner"
_WARS = select(func.count()).where(
    WarRow.run_id == TrialRow.run_id, WarRow.round_no.between(TrialRow.first_round, _LAST_ROUND)
)
# Whoever holds cards after the last turn wins or ties.
_OUTCOME = case((func.coalesce(HandRow.total, 0) == 0, "loss"), (FINISHED, "win"), else_="tie")

# With fewer finished games, the percentiles would only repeat the games' own lengths.
_FEWEST_GAMES_FOR_PERCENTILES = 10
_ABOUT_MANY_GAMES = (
    "games",
    "finished_games",
    "longest_finished_game",
    "cycle_rate",
    "turn_limit_rate",
)
_MOST_BARS = 20
_BAR_WIDTHS = [step * 10**power for power in range(6) for step in (1, 2, 5)]


def _games(run: Run) -> Query:
    return select(TrialRow.trial_no).where(TrialRow.run_id == run.id)


def _games_by_seat(run: Run) -> Query:
    """Select each game and seat, joined to the seat's hand in the last turn if it had one."""
    last_hand = and_(
        HandRow.run_id == run.id, HandRow.round_no == _LAST_ROUND, HandRow.seat == PlayerRow.seat
    )
    seats = _games(run).add_columns(PlayerRow.seat)
    return seats.join_from(TrialRow, PlayerRow, PlayerRow.run_id == run.id).outerjoin(
        HandRow, last_hand
    )


SOURCES = (
    Source(_games_by_seat, {"played": func.count(), **outcome_counts(_OUTCOME)}, OUTCOME_RATES),
    Source(
        _games,
        {
            "games": func.count(),
            "finished": count_where(FINISHED),
            "turns": func.total(TrialRow.round_count).filter(FINISHED),
            "longest": func.max(TrialRow.round_count).filter(FINISHED),
            "wars": func.total(_WARS.scalar_subquery()).filter(FINISHED),
            "cycles": count_where(TrialRow.ending == "cycle"),
            "cut_short": count_where(TrialRow.ending == "turn-limit"),
        },
        [
            Measure("games", "count", "games"),
            Measure("finished_games", "count", "finished"),
            Measure(
                "average_turns_in_finished_games",
                "mean",
                "turns",
                "finished",
                "Average turns in a finished game",
            ),
            Measure(
                "longest_finished_game",
                "count",
                "longest",
                sentence="Turns in the longest finished game",
            ),
            Measure(
                "average_wars_in_finished_games",
                "mean",
                "wars",
                "finished",
                "Average wars in a finished game",
            ),
            Measure("cycle_rate", "rate", "cycles", "games", "Games that ended in a cycle"),
            Measure(
                "turn_limit_rate", "rate", "cut_short", "games", "Games that reached the turn limit"
            ),
        ],
    ),
)

LENGTH_PERCENTILES = {
    percent: Measure(
        f"turns_in_finished_games_p{percent}",
        "count",
        title=f"turns that {percent}% of finished games end within",
    )
    for percent in (10, 25, 50, 75, 90)
}


def tally(run: Run) -> Query:
    """Count each player's games. The usual tally counts hands, which here would be turns."""
    results = game_results(run).c
    counts = select(results.seat, *outcome_counts(results.outcome).values())
    return for_every_seat(run.id, counts.group_by(results.seat))


def length_percentiles(connection: Connection, run: Run) -> dict[str, int | None]:
    """Return the fewest turns within which each percentage of the finished games ended."""
    percents = tuple(LENGTH_PERCENTILES)
    lengths = select(TrialRow.run_id.label("subject"), TrialRow.round_count.label("value"))
    finished = lengths.where(TrialRow.run_id == run.id, FINISHED).subquery()
    turns = quantiles_by_subject(connection, finished, percents).get(run.id, [None] * len(percents))
    return {m.name: found for m, found in zip(LENGTH_PERCENTILES.values(), turns, strict=True)}


def stopped_games(connection: Connection, run: Run) -> int:
    stopped = select(func.count()).where(TrialRow.run_id == run.id, TrialRow.ending == "stopped")
    return connection.execute(stopped).scalar_one()


def round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    """Yield the usual records, with each turn's number of wars and how each card was laid."""
    laid = rounds.own_rows(connection, WarDrawRow, run, span)
    wars = rounds.own_rows(connection, WarRow, run, span)
    for turn in rounds.round_records(connection, run, span):
        cards = (card for hand in turn["hands"] for card in hand["cards"])
        for card, row in rounds.paired(run, cards, next(laid)):
            card.update(war_no=row["war_no"], face_up=bool(row["face_up"]))
        yield turn | {"wars": len(next(wars))}


def game_results(run: Run) -> Subquery:
    """Select the `outcome` of each game for each seat."""
    return _games_by_seat(run).add_columns(_OUTCOME.label("outcome")).subquery()


def _opening_text(run: Run) -> str:
    return (
        f"War: {counted(run.trials, 'game')} between {len(run.players)} players, "
        f"with each pot returned {run.rules['return'].replace('-', ' ')}.\n\n"
    )


def turn_text(turn: Mapping[str, Any]) -> str:
    """Describe one of `round_records`, with its face-down cards in brackets."""
    lines = [f"TURN {turn['round_no']}"]
    for hand in turn["hands"]:
        cards = (card["face"] if card["face_up"] else f"[{card['face']}]" for card in hand["cards"])
        lines.append(f"{hand['name']}: {' '.join(cards)}. HOLDS: {hand['total']}.")
    wars = f" after {counted(turn['wars'], 'war')}" if turn["wars"] else ""
    winners = [hand["name"] for hand in turn["hands"] if hand["outcome"] == "win"]
    lines.append(f"WINNER: {winners[0]}{wars}." if winners else f"TIED{wars}.")
    return "\n".join(lines) + "\n\n"


def _closing_text(_run: Run, summary: Summary) -> str:
    analysis = summary.analysis
    text = tally_text(summary.tally, "{name}. GAMES WON: {wins}. LOST: {losses}. TIED: {ties}.")
    text += analysis_text(analysis, SOURCES)
    if analysis["finished_games"] >= _FEWEST_GAMES_FOR_PERCENTILES:
        text += "\nLENGTH OF FINISHED GAMES\n"
        for percent, measure in LENGTH_PERCENTILES.items():
            text += f"{percent}% ended within {analysis[measure.name]} turns.\n"
    return text + "".join(f"{note}\n" for note in summary.notes)


def _add_lengths(connection: Connection, run: Run, summary: Summary) -> None:
    summary.analysis |= length_percentiles(connection, run)
    if summary.analysis["finished_games"] < _FEWEST_GAMES_FOR_PERCENTILES:
        summary.left_off_page += [measure.name for measure in LENGTH_PERCENTILES.values()]
    if run.trials == 1:
        summary.left_off_page += _ABOUT_MANY_GAMES
    if stopped := stopped_games(connection, run):
        turns = counted(run.rules["stop_after"], "turn")
        summary.notes.append(
            f"Stopped after {turns}, and counted as tied: {counted(stopped, 'game')}."
        )
    summary.answer = f"{most_wins(run, summary.tally, 'game')} {_length_sentence(summary)}"


def _length_sentence(summary: Summary) -> str:
    analysis = summary.analysis
    if analysis["finished_games"] >= _FEWEST_GAMES_FOR_PERCENTILES:
        median, most = (analysis[LENGTH_PERCENTILES[percent].name] for percent in (50, 90))
        return f"Half of the finished games ended within {median:,} turns, and 90% within {most:,}."
    if not analysis["finished_games"]:
        endings = {
            "went round in a cycle": analysis["cycle_rate"],
            "reached the turn limit": analysis["turn_limit_rate"],
            "was stopped": summary.notes,
        }
        return f"Play {' or '.join(ending for ending, seen in endings.items() if seen)}."
    which = "longest finished game" if analysis["games"] > 1 else "game"
    return f"The {which} ended on turn {analysis['longest_finished_game']:,}."


def _face(card: Record) -> Face:
    if not card["war_no"]:
        return plain_face(card)
    in_war = plain_face(card)._replace(group=f"war {card['war_no']}")
    if card["face_up"]:
        return in_war
    return in_war._replace(shape="down", meaning="laid face down in a war, so it does not fight")


def _charts(connection: Connection, run: Run, summary: Summary) -> list[Plot]:
    title = "Cards held in the first game" if run.trials > 1 else "Cards held"
    if len(run.players) > MOST_SERIES:
        title += f" (the {MOST_SERIES} who lasted longest)"
    held = first_trial_series(connection, run, HandRow, HandRow.total)
    return [
        Plot("lines", title, "turn", "cards held", held),
        *([_length_histogram(connection, run)] if summary.analysis["finished_games"] > 1 else []),
        win_rate_chart(connection, run, "games", game_results(run)),
    ]


def _length_histogram(connection: Connection, run: Run) -> Plot:
    of_run = (TrialRow.run_id == run.id) & FINISHED
    longest = connection.scalar(select(func.max(TrialRow.round_count)).where(of_run)) or 1
    width = next(width for width in _BAR_WIDTHS if width * _MOST_BARS >= longest)
    bar = (TrialRow.round_count - 1) // width
    games = pairs(connection, select(bar, func.count()).where(of_run).group_by(bar))
    bars = range(ceil(longest / width))
    series = Series("", [f"{(n + 1) * width:,}" for n in bars], [games.get(n, 0) for n in bars])
    return Plot(
        "histograms",
        "Lengths of finished games",
        f"turns, rounded up to a multiple of {width:,}",
        "games",
        [series],
    )


REPORTING = Reporting(
    sources=SOURCES,
    tally=tally,
    other_measures=list(LENGTH_PERCENTILES.values()),
    add_details=_add_lengths,
    terms=Terms(round="Turn", total="holds", face=_face),
    charts=_charts,
    round_records=round_records,
    round_texts=as_texts(round_records, turn_text),
    opening_text=_opening_text,
    closing_text=_closing_text,
)


def _with_players(setup: Setup, given: object) -> Setup:
    """Return the setup with this many players, dropping the last or adding numbered ones."""
    count = whole_number(
        "The number of players", str(given), rules.FEWEST_PLAYERS, rules.MOST_PLAYERS
    )
    more = numbered_players(count)[len(setup.players) :]
    return replace(setup, players=[*setup.players[:count], *more])


def _warnings(_setup: Setup, rows: Sequence[Record]) -> Iterator[str]:
    if rows[0]["finished_games"] < rows[0]["games"]:
        yield "The averages leave out the games that cycled or reached the turn limit."
        if sum(row["wins"] for row in rows) < FEWEST_TRIALS:
            yield f"Where under {FEWEST_TRIALS} games finished, their intervals are too narrow."


_MEASURES = measures_of(SOURCES)

COUNTING = Counting(
    counters=SeatCounts._fields,
    measures=OUTCOME_RATES,
    table_counters=TableCounts._fields,
    table_measures=[m for m in _MEASURES.values() if m.numerator in TableCounts._fields],
    maxima=("longest",),
    main=_MEASURES["average_turns_in_finished_games"],
    beside_main=[_MEASURES["cycle_rate"], _MEASURES["turn_limit_rate"]],
    table_axes={"players": _with_players},
    review=_warnings,
)


def _table_arguments(recipe: Recipe) -> list[str]:
    count = len(recipe.players)
    if list(recipe.players) == numbered_players(count):
        return ["--players", str(count)]
    return player_options(player.name for player in recipe.players)


GAME = Game(
    "war",
    title="War",
    cards=rules.DECK,
    rules=rules.Rules,
    play=Engine(
        rows=loop.play,
        own_tables=("wars", "war_draws"),
        counter=one_by_one(loop.count),
        compiles=True,
        draws_per_trial=rules.draws_per_trial,
    ),
    custom_counting=COUNTING,
    custom_report=REPORTING,
    check_players=rules.check_players,
    table_arguments=_table_arguments,
)
