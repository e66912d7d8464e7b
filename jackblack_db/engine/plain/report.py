"""The report of a game that has none of its own. It needs only the stored rows."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, func, select

from jackblack_db.core.pages import Plot
from jackblack_db.core.runs import Record, Run, describe_player, setting
from jackblack_db.core.text import counted
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.reporting import Reporting, Summary, add_intervals, as_texts, tally_text
from jackblack_db.stats.measures import OUTCOME_RATES, TIE_RATE, WIN_RATE, Measure
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import hand_tally, outcome_counts, win_rate_chart
from jackblack_db.store.queries.samples import Source, hands_by_seat
from jackblack_db.store.schema.game_models import DecisionRow, HandCountRow
from jackblack_db.store.schema.models import HandRow, PlayerRow, Query

OWN_TABLES = ("run_games", "decisions", "hand_counts")
_WIDTH = 80
_OUTCOMES = {"win": "WINS.", "tie": "TIES.", "loss": "LOSES."}


def counter_measures(game: Declaration) -> dict[str, Measure]:
    """Each counter's average over a player's rounds, by the counter's name."""
    better: Literal["lower", "higher"] = "lower" if game.lower_is_better else "higher"
    return {
        name: Measure(
            f"average_{name}",
            "mean",
            numerator=name,
            denominator="played",
            is_reported=False,
            better=better if name == game.goal else None,
        )
        for name in game.counters
    }


def plain_report(game: Declaration) -> Reporting:
    averages = counter_measures(game)
    main = [averages.pop(game.goal)] if game.goal else []
    source = Source(
        lambda run: hands_by_seat(run).where(HandRow.outcome.is_not(None)),
        {"played": func.count(), **outcome_counts(), **{n: _sum_of(n) for n in game.counters}},
        [*main, *OUTCOME_RATES, *averages.values()],
    )
    shown = [*main, WIN_RATE, TIE_RATE, *averages.values()]
    return Reporting(
        sources=[source],
        other_measures=[
            Measure(m.key(end), m.kind, title=f"{m.label}, {end} end of its 95% interval")
            for m in shown
            for end in ("low", "high")
        ],
        tally=partial(_tally, game.house_seats),
        add_details=partial(_add_estimates, game, source._replace(measures=shown)),
        charts=_charts,
        round_records=_round_records,
        opening_text=partial(_opening_text, game.shown_name),
        round_texts=as_texts(_round_records, _round_text),
        closing_text=partial(_closing_text, game, shown),
    )


def _sum_of(counter: str) -> ColumnElement[int]:
    amount = select(HandCountRow.amount).where(
        HandCountRow.run_id == HandRow.run_id,
        HandCountRow.round_no == HandRow.round_no,
        HandCountRow.seat == HandRow.seat,
        HandCountRow.counter == counter,
    )
    return func.coalesce(func.sum(amount.scalar_subquery()), 0)


def _tally(house_seats: int, run: Run) -> Query:
    return hand_tally(run).where(PlayerRow.seat <= len(run.players) - house_seats)


def _add_estimates(
    game: Declaration, source: Source, connection: Connection, run: Run, summary: Summary
) -> None:
    for row in summary.tally if game.teams else ():
        row["team"] = game.side_name(row["seat"], list(run.names.values()))
    add_intervals(connection, run, summary, source)
    summary.analysis["rounds"] = run.rounds
    summary.notes += _unasked_strategies(connection, run) if run.definition else ()


def _unasked_strategies(connection: Connection, run: Run) -> Iterator[str]:
    for seat, player in enumerate(run.players, 1):
        a_decision = select(DecisionRow.seat).filter_by(run_id=run.id, seat=seat).limit(1)
        if setting(player, "strategy") and connection.scalar(a_decision) is None:
            yield f"{player.name} never had a choice, so their strategy had no effect."


def _charts(connection: Connection, run: Run, _summary: Summary) -> list[Plot]:
    chart = win_rate_chart(connection, run, "rounds")
    return [chart] if chart.series else []


def _round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    """Each round also has its `decisions`, and each hand its `actions` and its counters."""
    for played, decisions, counts in zip(
        rounds.round_records(connection, run, span),
        rounds.own_rows(connection, DecisionRow, run, span),
        rounds.own_rows(connection, HandCountRow, run, span),
        strict=False,
    ):
        for hand in played["hands"]:
            hand |= {c["counter"]: c["amount"] for c in counts if c["seat"] == hand["seat"]}
            if actions := [d["action"] for d in decisions if d["seat"] == hand["seat"]]:
                hand["actions"] = ", ".join(map(str, actions))
        named = [decision | {"name": run.names.get(decision["seat"])} for decision in decisions]
        yield played | {"decisions": named}


def _opening_text(title: str, run: Run) -> str:
    rules = "".join(f", {name.replace('_', ' ')} {value}" for name, value in run.rules.items())
    heading = f"{title}: {counted(run.trials, 'trial')}, seed {run.seed}{rules}."
    players = [describe_player(player) for player in run.players if player.settings]
    return "".join(map(_wrapped, [heading, *players])) + "\n"


def _round_text(played: Record) -> str:
    lines = [f"ROUND {played['round_no']}", *map(_hand_text, played["hands"])]
    if made := [f"{decision['name']} {decision['action']}" for decision in played["decisions"]]:
        lines.append(f"DECISIONS: {', '.join(made)}.")
    return "".join(map(_wrapped, lines)) + "\n"


def _hand_text(hand: dict[str, Any]) -> str:
    faces = " ".join(str(card["face"]) for card in hand["cards"]) or "no cards"
    numbers = (
        f"{name.upper().replace('_', ' ')}: {value}."
        for name, value in hand.items()
        if name != "seat" and type(value) is int
    )
    return " ".join([f"{hand['name']}: {faces}.", *numbers, _OUTCOMES.get(hand["outcome"], "")])


def _closing_text(game: Declaration, shown: Sequence[Measure], run: Run, summary: Summary) -> str:
    sides = {row.get("team", row["name"]): row for row in summary.tally}
    by_side = [{**row, "name": name} for name, row in sides.items()]
    text = tally_text(by_side, "{name}. WINS: {wins}. TIES: {ties}. LOSSES: {losses}.")
    text += f"GAME ANALYSIS\nRounds played: {run.rounds}.\n"
    for measure in shown:
        for row in by_side if game.is_shared(measure.numerator) else summary.tally:
            figure = measure.cell_in(row)
            text += _wrapped(f"{measure.label.capitalize()} of {row['name']}: {figure}.")
    return text + "".join(map(_wrapped, summary.notes))


def _wrapped(line: str) -> str:
    return textwrap.fill(line, _WIDTH, subsequent_indent="  ", break_on_hyphens=False) + "\n"
