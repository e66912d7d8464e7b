"""The text report of Blackjack."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from sqlalchemy import Connection

from jackblack_db.core.runs import Player, Run, describe_player
from jackblack_db.core.text import counted, money
from jackblack_db.engine.reporting import Summary, analysis_text, shares_text
from jackblack_db.games.blackjack import cautions
from jackblack_db.games.blackjack.counting.counts import HI_LO
from jackblack_db.games.blackjack.counting.earnings import (
    by_count_section,
    doubts,
    earnings_text,
    share_played_text,
    share_text,
    signed_score,
)
from jackblack_db.games.blackjack.measures import (
    QUANTILES,
    RETURN,
    SOURCES,
    WHY_NO_INTERVAL,
    PlayerTally,
    ReturnEstimate,
    player_tallies,
)
from jackblack_db.games.blackjack.play.stored_rounds import (
    SeatRecord,
    SplitHandRecord,
    round_records,
)
from jackblack_db.games.blackjack.players import count_at_bet, is_card_counter
from jackblack_db.games.blackjack.rules import TARGET, Rules, table_text

_WIDTH = 80
_RUIN_INTERVAL = " (95% interval {ruin_low:.2%} to {ruin_high:.2%})"
_COUNT_LINE = "{:<13}  {:>7}  {:<16}  {}"
_MOVE_COUNTS = "Doubles: {doubles}. Splits: {splits}. Surrenders: {surrenders}."


def opening_text(run: Run) -> str:
    rules = Rules.read(run.rules)
    players = "".join(
        _wrapped(describe_player(player), indent="  ") + "\n" for player in run.players[:-1]
    )
    size = f"Blackjack: {counted(run.trials, 'sitting')} of {counted(rules.rounds, 'round')}"
    return f"{size}.\n{_wrapped(table_text(rules))}\n{players}\n"


def hand_text(name: str, faces: Iterable[str], total: int) -> str:
    return f"{name}: {' '.join(faces)}. TOTAL: {total}{' (BUST)' if total > TARGET else ''}."


def result_text(bet: int, net: int, bankroll: int) -> str:
    """`net` is what the cards won. Insurance is a bet of its own, and has its own line."""
    stake = f"BET: {money(bet)}. {net_text(net)}" if bet else "SITS OUT."
    return f"{stake} BANKROLL: {money(bankroll)}."


def insurance_text(stake: int, net: int) -> str:
    return f"INSURANCE: {money(stake)}, which {'wins' if net > 0 else 'loses'} {money(abs(net))}."


def net_text(net: int) -> str:
    return f"{'WINS' if net > 0 else 'LOSES'} {money(abs(net))}." if net else "PUSH."


def shuffle_text(cards_out: int) -> str:
    if cards_out:
        return f"The shoe runs out after {counted(cards_out, 'card')}, and the rest are shuffled."
    return "The cards are shuffled."


def joined_to_fit(first: str, second: str) -> str:
    """Put two texts on one line if there is room, and otherwise on two."""
    has_room = len(first.rpartition("\n")[2]) + len(second) < _WIDTH
    return f"{first} {second}" if has_room else f"{first}\n  {second}"


def round_texts(connection: Connection, run: Run, span: range) -> Iterator[tuple[int, str]]:
    counts = {n: count_at_bet(p) for n, p in enumerate(run.players, 1) if is_card_counter(p)}
    for played in round_records(connection, run, span):
        lines = [f"ROUND {played['round_no']}"]
        if (cards_out := played.get("shuffled_after")) is not None:
            lines.append(shuffle_text(cards_out))
        if HI_LO in counts.values():
            lines.append(f"TRUE COUNT: {played.get('true_count', 0):+d}.")
        for seat in played["hands"]:
            if (system := counts.get(seat["seat"], HI_LO)) != HI_LO:
                named = f"{system.label.upper()} of {seat['name']} ({system.title})"
                lines.append(f"{named}: {seat.get('count', 0):+d}.")
        lines += (_seat_text(seat) for seat in played["hands"])
        yield played["trial_no"], "\n".join(lines) + "\n\n"


def _seat_text(seat: SeatRecord) -> str:
    name, split_hands = seat["name"], seat.get("split_hands", [])
    text = f"{name}: SPLITS." if split_hands else _cards_text(name, seat)
    if "bet_cents" in seat:
        net = seat.get("hand_net_cents", seat["net_cents"])
        result = result_text(seat["bet_cents"], net, seat["bankroll_cents"])
        text = joined_to_fit(text, result)
    is_staked = not seat.get("sat_out")
    for number, hand in enumerate(split_hands, 1):
        # The seat's own line tells of the first split.
        rest = hand["actions"].removeprefix("split") if number == 1 else hand["actions"]
        line = _cards_text(f"  Hand {number}", hand | {"actions": rest})
        text += "\n" + (joined_to_fit(line, net_text(hand["net_cents"])) if is_staked else line)
    if "insurance_cents" in seat and is_staked:
        text += f"\n  {insurance_text(seat['insurance_cents'], seat['insurance_net_cents'])}"
    return text


def _cards_text(name: str, hand: SeatRecord | SplitHandRecord) -> str:
    # Only a seat that split has no total, and its hands are shown one by one.
    total = cast(int, hand["total"])
    text = hand_text(name, (card["face"] for card in hand["cards"]), total)
    for action in hand.get("actions", "").split():
        text = joined_to_fit(text, f"{action.upper()}S.")
    return text


def closing_text(run: Run, summary: Summary) -> str:
    rules, rows = Rules.read(run.rules), player_tallies(summary)
    tally = "".join("\n  ".join(_tally_lines(run, row)) + "\n" for row in rows)
    text = "".join(_earnings_text(player, row) for player, row in _counters(run, rows))
    if text:
        text += "".join(f"{_wrapped(lead)}\n\n" for lead in _lead_by_score(rows))
    text += f"FINAL TALLY\n{tally}\n{analysis_text(summary.analysis, SOURCES)}"
    if WHY_NO_INTERVAL in summary.notes:
        text += f"{WHY_NO_INTERVAL}\n"
    text += shares_text("THE DEALER ENDED ON", summary.analysis["dealer_ends_on"])
    blocks = [_play_and_risk_text(run, rules, row) for row in rows]
    blocks += (_wrapped(note) for note in summary.notes if note != WHY_NO_INTERVAL)
    return text + "".join(f"\n{block}\n" for block in blocks if block)


def _counters(run: Run, rows: Sequence[PlayerTally]) -> list[tuple[Player, PlayerTally]]:
    return [(run.players[row["seat"] - 1], row) for row in rows if row["by_count"]]


def _earnings_text(player: Player, row: PlayerTally) -> str:
    sentences = [earnings_text(player.name, player, row), *doubts(player.name, player, row)]
    table = by_count_section(player.name, player, row)
    lines = (_COUNT_LINE.format(*line).rstrip() for line in (table.columns, *table.rows))
    return "\n".join([*map(_wrapped, sentences), "", _wrapped(table.title), *lines]) + "\n\n"


def add_answer_and_notes(run: Run, summary: Summary) -> None:
    """Add the sentence that opens the run's page, and what a reader should beware of."""
    rows = player_tallies(summary)
    summary.names_the_leader = True
    leader = max(rows, key=lambda row: RETURN.merit(row["return_per_unit_bet"]))
    summary.answer = f"{leader['name']} got a return of {_return_text(leader)} for each unit bet."
    if len(rows) > 1 and leader["return_low"] is None:
        summary.answer += " That is the highest here, but with no interval it may be only chance."
    elif len(rows) > 1:
        summary.answer += (
            f" That is the highest here; `compare {run.id}` says if it is only chance."
        )
    if counters := _counters(run, rows):
        sentences = (earnings_text(player.name, player, row) for player, row in counters)
        warnings = (text for player, row in counters for text in doubts(player.name, player, row))
        summary.answer = " ".join(dict.fromkeys([*_lead_by_score(rows), *sentences, *warnings]))
    for row in rows:
        if not row["by_count"] and (share := share_played_text(row["name"], row)):
            summary.answer += f" {share}"
    summary.notes += cautions.table_warnings(run, summary.tally)
    if WHY_NO_INTERVAL not in summary.notes:
        summary.notes += cautions.untrusted_intervals(run).values()


def _lead_by_score(rows: Sequence[PlayerTally]) -> Iterator[str]:
    scores = {row["name"]: signed_score(row) for row in rows}
    ranked = {name: score for name, score in scores.items() if score is not None}
    if len(rows) > 1 and ranked:
        leader = max(ranked, key=ranked.__getitem__)
        lead = f"has the highest SCORE, {ranked[leader]:.1f}"
        yield f"{leader} {lead if ranked[leader] > 0 else 'loses the least for the risk'}."


def _tally_lines(run: Run, row: PlayerTally) -> list[str]:
    final = "AVERAGE FINAL BANKROLL" if run.trials > 1 else "FINAL BANKROLL"
    return [
        f"{row['name']}. WINS: {row['wins']}. LOSSES: {row['losses']}. PUSHES: {row['ties']}.",
        f"{final}: {money(row['final_bankroll_cents'])}.",
        f"RETURN PER UNIT BET: {_return_text(row)}.",
    ]


def _play_and_risk_text(run: Run, rules: Rules, row: PlayerTally) -> str:
    """Return a player's block of further figures, or "" if the run is too short to have any."""
    lines = []
    if rules.is_casino:
        lines.append(_MOVE_COUNTS.format_map(row))
    if sat_out := row["rounds_sat_out"]:
        lines.append(f"Sat out {counted(sat_out, 'round')}, whose hands count in the tally.")
        if not row["by_count"]:
            lines.append(f"Played {share_text(row['share_played'])} of the rounds.")
    if row["round_deviation"] is not None:
        lines.append(f"Standard deviation a round: {row['round_deviation']:.3f} average bets.")
    if run.trials > 1:
        interval = "" if row["ruin_low"] is None else _RUIN_INTERVAL.format_map(row)
        if row["ruin_rate"] is not None:
            lines.append(f"Ruined in {row['ruin_rate']:.2%} of sittings{interval}.")
        lines += (f"{m.title}: {m.shown(row.get(m.name))}." for m in QUANTILES)
    return "\n".join([f"PLAY AND RISK: {row['name']}", *lines]) if lines else ""


def _return_text(row: ReturnEstimate) -> str:
    shown = RETURN.shown
    value = shown(row["return_per_unit_bet"] or 0)
    if row["return_low"] is None:
        return value
    return f"{value} (95% interval {shown(row['return_low'])} to {shown(row['return_high'])})"


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)
