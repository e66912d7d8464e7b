"""A run of Mahjong that is played out: its figures in SQL, its text and its final hands."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import (
    Reporting,
    Summary,
    Terms,
    analysis_text,
    as_texts,
    most_wins,
    tally_text,
)
from jackblack_db.games.mahjong.actions import (
    ADDED_KONG,
    CHOW,
    CONCEALED_KONG,
    DISCARD,
    DRAW,
    KONG,
    PUNG,
    REPLACEMENT,
    WIN,
)
from jackblack_db.games.mahjong.engine import ON_A_DISCARD, SELF_DRAW
from jackblack_db.games.mahjong.faces import face
from jackblack_db.games.mahjong.rules import strategy_text
from jackblack_db.games.mahjong.tiles import code_named, compact, names_in
from jackblack_db.output.tables import WIDTH
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import count_where, win_rate_chart
from jackblack_db.store.queries.samples import (
    Source,
    outcome_rates,
)
from jackblack_db.store.schema.game_models import MahjongHandRow, MahjongMoveRow
from jackblack_db.store.schema.models import TrialRow

_Hand = MahjongHandRow
_HAS_WON = _Hand.won_by.is_not(None)
_COUNTERS: dict[str, ColumnElement[Any]] = {
    "played": func.count(),
    "wins": count_where(_HAS_WON),
    "self_drawn_wins": count_where(_Hand.won_by == SELF_DRAW),
    "wins_on_discard": count_where(_Hand.won_by == ON_A_DISCARD),
    "dealt_in": count_where(_Hand.dealt_in == 1),
    "ready_hands": func.count(_Hand.turns_to_ready),
    "turns_to_ready": func.coalesce(func.sum(_Hand.turns_to_ready), 0),
    "turns_to_win": func.coalesce(func.sum(_Hand.turns).filter(_HAS_WON), 0),
}

BY_PLAYER = Source(
    lambda run: select(_Hand.round_no, _Hand.seat).where(_Hand.run_id == run.id),
    _COUNTERS,
    [
        *(
            Measure(name, "count", name)
            for name in ("self_drawn_wins", "wins_on_discard", "dealt_in")
        ),
        Measure("deal_in_rate", "rate", "dealt_in", "played", title="deal-in rate", better="lower"),
        Measure("ready_rate", "rate", "ready_hands", "played", better="higher"),
        Measure("average_turns_to_ready", "mean", "turns_to_ready", "ready_hands", better="lower"),
        Measure("average_turns_to_win", "mean", "turns_to_win", "wins", better="lower"),
    ],
)
ALL_HANDS = Source(
    lambda run: select(_Hand.round_no).where(_Hand.run_id == run.id),
    _COUNTERS,
    [
        Measure("games_self_drawn", "count", "self_drawn_wins", sentence="Games won by self-draw"),
        Measure("games_on_discard", "count", "wins_on_discard", sentence="Games won on a discard"),
        Measure(
            "self_draw_share", "rate", "self_drawn_wins", "wins", title="self-drawn share of wins"
        ),
        Measure(
            "turns_per_ready_hand",
            "mean",
            "turns_to_ready",
            "ready_hands",
            "Average turns to ready, of the hands that got there",
        ),
        Measure("turns_per_win", "mean", "turns_to_win", "wins", "Average turns to a win"),
    ],
)
WALLS = Source(
    lambda run: select(TrialRow.trial_no).where(TrialRow.run_id == run.id),
    {"games": func.count(), "walls_used_up": count_where(TrialRow.ending == "wall")},
    [Measure("wall_rate", "rate", "walls_used_up", "games", "Walls used up", "walls used up")],
)
SOURCES = (outcome_rates(with_busts=False), BY_PLAYER, ALL_HANDS, WALLS)

_TALLY = "{name}. WINS: {wins}. TIES: {ties}. LOSSES: {losses}."
_HOW = (
    "{name}. SELF-DRAWN: {self_drawn_wins}. ON A DISCARD: {wins_on_discard}. DEALT IN: {dealt_in}."
)
_TURNS = (
    "{name}. READY: {ready_rate}. TO READY: {average_turns_to_ready}. "
    "TO A WIN: {average_turns_to_win}."
)
_DOINGS = {
    DRAW: "draws {tile}",
    REPLACEMENT: "draws {tile} from the far end",
    DISCARD: "discards {tile}",
    CHOW: "claims {tile} for the chow {meld}",
    PUNG: "claims {tile} for a pung",
    KONG: "claims {tile} for a kong",
    CONCEALED_KONG: "declares a concealed kong of {tile}",
    ADDED_KONG: "adds {tile} to a pung",
    WIN: "wins on {tile}",
}


def add_details(connection: Connection, run: Run, summary: Summary) -> None:
    """Add on whose discards each player won, and the sentence that opens the run's page."""
    loser = _Hand.__table__.alias().c
    same_game = (
        (loser.run_id == run.id) & (loser.round_no == _Hand.round_no) & (loser.dealt_in == 1)
    )
    query = select(_Hand.seat, loser.seat, func.count()).where(same_game)
    query = query.where(_Hand.run_id == run.id, _HAS_WON).group_by(_Hand.seat, loser.seat)
    wins = {(winner, seat): count for winner, seat, count in connection.execute(query)}
    for row in summary.tally:
        row["won_on_discards"] = [
            {"discarder": name, "times": wins.get((row["seat"], seat), 0)}
            for seat, name in run.names.items()
            if seat != row["seat"]
        ]
    figures = summary.analysis
    summary.answer = most_wins(run, summary.tally, "game")
    if run.trials > 1:
        summary.answer += (
            f" Of the wins, {figures['games_self_drawn']:,} were self-drawn and "
            f"{figures['games_on_discard']:,} on a discard. {figures['wall_rate']:.2%} of the "
            "walls were used up."
        )


def round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    """Each game also has its `moves`, and each hand its tiles as they lay at the end."""
    names = run.names
    moves = rounds.own_rows(connection, MahjongMoveRow, run, span)
    endings = rounds.own_rows(connection, _Hand, run, span)
    for game in rounds.round_records(connection, run, span):
        made = [move | {"name": names.get(move["seat"])} for move in next(moves)]
        for hand, ending in rounds.paired(run, game["hands"], next(endings)):
            hand |= ending | {
                "concealed": names_in(ending["concealed"]),
                "melds": _melds_of(hand["seat"], made),
                "flowers": [tile["face"] for tile in hand["cards"] if tile["value"] is None],
                "discards": _discards_of(hand["seat"], made),
                "dealt_in": bool(ending["dealt_in"]),
            }
        yield game | {"moves": made}


def _melds_of(seat: int, moves: Sequence[Record]) -> list[Record]:
    melds: list[Record] = []
    for move in moves:
        if move["seat"] == seat and move["meld"]:
            meld = {"action": move["action"], "tiles": names_in(move["meld"])}
            if move["action"] == ADDED_KONG:
                melds[melds.index({"action": PUNG, "tiles": meld["tiles"][1:]})] = meld
            else:
                melds.append(meld)
    return melds


def _discards_of(seat: int, moves: Sequence[Record]) -> list[Record]:
    """Whatever follows a discard claims it, unless it is a draw."""
    discards = []
    for move, following in zip(moves, [*moves[1:], None], strict=False):
        if move["seat"] == seat and move["action"] == DISCARD:
            is_claimed = following is not None and following["action"] != DRAW
            discards.append({"tile": move["tile"], "is_claimed": is_claimed})
    return discards


def piles(hand: Record) -> Iterator[list[Record]]:
    """A claimed discard is drawn twice: here, and in the hand of the player who took it."""
    yield _pile(hand["concealed"], "")
    for meld in hand["melds"]:
        yield _pile(meld["tiles"], meld["action"])
    yield _pile(hand["flowers"], "flowers")
    for caption, is_claimed in (("discards", False), ("discards claimed", True)):
        yield _pile([d["tile"] for d in hand["discards"] if d["is_claimed"] == is_claimed], caption)


def _pile(tiles: Sequence[str], caption: str) -> list[Record]:
    return [{"face": tile, "min_value": code_named(tile), "group": caption} for tile in tiles]


def opening_text(run: Run) -> str:
    players = "".join(f"{p.name} (Strategy: {strategy_text(p, run.rules)})\n" for p in run.players)
    return f"Mahjong: {counted(run.trials, 'game')}.\n{players}\n"


def round_text(game: Record) -> str:
    lines = [f"GAME {game['round_no']}"]
    draws = [move["seat"] for move in game["moves"] if move["action"] in (DRAW, REPLACEMENT)]
    for hand in game["hands"]:
        dealt = hand["cards"][: len(hand["cards"]) - draws.count(hand["seat"])]
        tiles = compact(tile["face"] for tile in sorted(dealt, key=itemgetter("min_value")))
        lines.append(f"{hand['name']} is dealt {tiles}.")
    for (_, name), turn in groupby(game["moves"], itemgetter("seat", "name")):
        lines.append(f"{name} {', '.join(_DOINGS[m['action']].format_map(m) for m in turn)}.")
    lines += [line for hand in game["hands"] for line in _hand_lines(hand)]
    lines.append(_result_text(game))
    return (
        "".join(textwrap.fill(line, WIDTH, subsequent_indent="    ") + "\n" for line in lines)
        + "\n"
    )


def _hand_lines(hand: Record) -> Iterator[str]:
    melds = [f"[{compact(meld['tiles'])}]" for meld in hand["melds"]]
    tiles = " ".join([compact(hand["concealed"]), *melds, compact(sorted(hand["flowers"]))])
    yield f"{hand['name']}: {tiles.rstrip()}. SHANTEN: {hand['total']}."
    discards = (f"({d['tile']})" if d["is_claimed"] else d["tile"] for d in hand["discards"])
    yield f"  DISCARDS: {' '.join(discards) or 'none'}."


def _result_text(game: Record) -> str:
    winners = [hand["name"] for hand in game["hands"] if hand["won_by"]]
    if not winners:
        return "TIE: the wall is used up."
    tile, losers = game["moves"][-1]["tile"], [h["name"] for h in game["hands"] if h["dealt_in"]]
    how = f"on {losers[0]}'s discard of {tile}" if losers else f"by drawing {tile}"
    return f"WINNER: {winners[0]}, {how}."


def closing_text(_run: Run, summary: Summary) -> str:
    shown = [
        row | {m.name: m.shown(row[m.name]) for m in BY_PLAYER.measures} for row in summary.tally
    ]
    dealt_in = ""
    for row in summary.tally:
        each = ", ".join(f"{won['discarder']} {won['times']}" for won in row["won_on_discards"])
        dealt_in += f"{row['name']} won on the discards of: {each}.\n"
    return (
        tally_text(shown, _TALLY)
        + tally_text(shown, _HOW, "HOW THE GAMES WERE WON")
        + f"WHO DEALT IN\n{dealt_in}\n"
        + tally_text(shown, _TURNS, "HANDS THAT GOT READY, AND THE AVERAGE TURNS")
        + analysis_text(summary.analysis, SOURCES)
    )


REPORTING = Reporting(
    sources=SOURCES,
    add_details=add_details,
    terms=Terms(
        round="Game",
        total="shanten",
        about_cards="Each hand is shown as it ended, with its melds and its discards.",
        piles=piles,
        remark=_result_text,
        face=face,
    ),
    charts=lambda connection, run, _summary: [win_rate_chart(connection, run, "games")],
    round_records=round_records,
    round_texts=as_texts(round_records, round_text),
    opening_text=opening_text,
    closing_text=closing_text,
)
