"""A report on War: its text, its charts, and its cards as a page draws them."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from sqlalchemy import Connection, func, select

from jackblack_db.core.charts import MOST_SERIES, Plot, Series
from jackblack_db.core.faces import Face, plain_face
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import Reporting, Summary, Terms
from jackblack_db.engine.wording import analysis_text, as_texts, most_wins, tally_text
from jackblack_db.games.war import measures
from jackblack_db.games.war.measures import LENGTH_PERCENTILES
from jackblack_db.store.queries.aggregates import pairs
from jackblack_db.store.queries.series import first_trial_series, win_rate_chart
from jackblack_db.store.schema.models import HandRow, TrialRow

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
    text += analysis_text(analysis, measures.SOURCES)
    if analysis["finished_games"] >= _FEWEST_GAMES_FOR_PERCENTILES:
        text += "\nLENGTH OF FINISHED GAMES\n"
        for percent, measure in LENGTH_PERCENTILES.items():
            text += f"{percent}% ended within {analysis[measure.name]} turns.\n"
    return text + "".join(f"{note}\n" for note in summary.notes)


def _add_lengths(connection: Connection, run: Run, summary: Summary) -> None:
    summary.analysis |= measures.length_percentiles(connection, run)
    if summary.analysis["finished_games"] < _FEWEST_GAMES_FOR_PERCENTILES:
        summary.left_off_page += [measure.name for measure in LENGTH_PERCENTILES.values()]
    if run.trials == 1:
        summary.left_off_page += _ABOUT_MANY_GAMES
    if stopped := measures.stopped_games(connection, run):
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
        win_rate_chart(connection, run, "games", measures.game_results(run)),
    ]


def _length_histogram(connection: Connection, run: Run) -> Plot:
    of_run = (TrialRow.run_id == run.id) & measures.FINISHED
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
    sources=measures.SOURCES,
    tally=measures.tally,
    other_measures=list(LENGTH_PERCENTILES.values()),
    add_details=_add_lengths,
    terms=Terms(round="Turn", total="holds", face=_face),
    charts=_charts,
    round_records=measures.round_records,
    round_texts=as_texts(measures.round_records, turn_text),
    opening_text=_opening_text,
    closing_text=_closing_text,
)
