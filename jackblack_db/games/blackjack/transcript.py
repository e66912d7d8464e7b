"""The text report of Blackjack.

At a table that release 0.1.0 could deal, that release's lines stand as they were, however long.
"""

import logging
import textwrap
from collections.abc import Iterable, Iterator

from sqlalchemy import Connection

from jackblack_db.core.descriptions import describe_player
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted, money
from jackblack_db.engine.reporting import Summary
from jackblack_db.engine.wording import analysis_text, shares_text
from jackblack_db.games.blackjack import cautions
from jackblack_db.games.blackjack.measures import (
    QUANTILES,
    RETURN,
    SOURCES,
    WHY_NO_INTERVAL,
    true_count_label,
)
from jackblack_db.games.blackjack.records import round_records
from jackblack_db.games.blackjack.rules import TARGET, Rules, table_text
from jackblack_db.games.blackjack.seats import is_counter
from jackblack_db.version import FIRST_RELEASE, RELEASES_BEFORE_0_3

log = logging.getLogger(__name__)

_WIDTH = 80
_RUIN_INTERVAL = " (95% interval {ruin_low:.2%} to {ruin_high:.2%})"
_MOVE_COUNTS = "Doubles: {doubles}. Splits: {splits}. Surrenders: {surrenders}."
_MOVES = {"double": "DOUBLES.", "surrender": "SURRENDERS."}


def opening_text(run: Run) -> str:
    rules = Rules.read(run.rules)
    players = "".join(f"{describe_player(player)}\n" for player in run.players[:-1])
    size = f"Blackjack: {counted(run.trials, 'sitting')} of {counted(rules.rounds, 'round')}"
    if rules.are_released:
        return f"{size}, payout {rules.payout}, reshuffle {rules.reshuffle}.\n{players}\n"
    return f"{size}.\n{_filled(table_text(rules))}\n{players}\n"


def hand_text(name: str, faces: Iterable[str], total: int) -> str:
    return f"{name}: {' '.join(faces)}. TOTAL: {total}{' (BUST)' if total > TARGET else ''}."


def result_text(bet: int, net: int, bankroll: int) -> str:
    return f"BET: {money(bet)}. {net_text(net)} BANKROLL: {money(bankroll)}."


def net_text(net: int) -> str:
    return f"{'WINS' if net > 0 else 'LOSES'} {money(abs(net))}." if net else "PUSH."


def fitted(first: str, second: str) -> str:
    """One line if there is room, and else two."""
    return first + (" " if len(first) + len(second) < _WIDTH else "\n  ") + second


def round_texts(connection: Connection, run: Run, span: range) -> Iterator[tuple[int, str]]:
    is_released, has_counter = Rules.read(run.rules).are_released, any(map(is_counter, run.players))
    for played in round_records(connection, run, span):
        lines = [f"ROUND {played['round_no']}"]
        if (cards := played.get("shuffled_after")) is not None:
            lines.append(shuffle_text(cards))
        if has_counter:
            lines.append(f"TRUE COUNT: {played.get('true_count', 0):+d}.")
        lines += (_seat_text(hand, is_released) for hand in played["hands"])
        yield played["trial_no"], "\n".join(lines) + "\n\n"


def shuffle_text(cards_out: int) -> str:
    if cards_out:
        return f"The shoe runs out after {counted(cards_out, 'card')}, and the rest are shuffled."
    return "The cards are shuffled."


def _seat_text(hand: Record, is_released: bool) -> str:
    parts = hand.get("split_hands", ())
    line = f"{hand['name']}: SPLITS." if parts else _cards_text(hand["name"], hand)
    if "bet_cents" in hand:
        result = result_text(hand["bet_cents"], hand["net_cents"], hand["bankroll_cents"])
        line = f"{line} {result}" if is_released else fitted(line, result)
    for number, part in enumerate(parts, 1):
        line += f"\n  {_cards_text(f'Hand {number}', part)} {net_text(part['net_cents'])}"
    return line


def _cards_text(name: str, hand: Record) -> str:
    text = hand_text(name, (card["face"] for card in hand["cards"]), hand["total"])
    move = _MOVES.get(hand.get("actions", "").rpartition(" ")[2])
    return f"{text} {move}" if move else text


def closing_text(run: Run, summary: Summary) -> str:
    rules = Rules.read(run.rules)
    tally = ((" " if rules.are_released else "\n  ").join(_tally(run, r)) for r in summary.tally)
    text = "FINAL TALLY\n" + "".join(f"{lines}\n" for lines in tally) + "\n"
    text += analysis_text(summary.analysis, SOURCES)
    text += "".join(f"{note}\n" for note in summary.notes if note == WHY_NO_INTERVAL)
    text += shares_text("THE DEALER ENDED ON", summary.analysis["dealer_ends_on"])
    # A run of that release must regenerate the very text that it printed.
    if run.version == FIRST_RELEASE:
        return text
    blocks = ["\n".join(_play_and_risk(run, rules, row)) for row in summary.tally]
    blocks += (_filled(note) for note in summary.notes if note != WHY_NO_INTERVAL)
    return text + "".join(f"\n{block}\n" for block in blocks if block)


def add_words(run: Run, summary: Summary) -> None:
    """The sentence that opens the run's page, and what a reader should beware of."""
    leader = max(summary.tally, key=lambda row: row[RETURN.name])
    summary.answer = f"{leader['name']} got a return of {_returned(leader)} for each unit bet."
    if len(summary.tally) > 1:
        summary.answer += (
            f" That is the highest here; `compare {run.id}` says if it is only chance."
        )
    summary.notes += cautions.about(Rules.read(run.rules), run.players[:-1], summary.tally)
    doubts = [cautions.correction(run.version, run.players, run.rules).warning]
    if any(row["return_low"] is not None for row in summary.tally):
        doubts += [
            *cautions.untrusted_intervals(run).values(),
            *cautions.about_own_bets(run.players),
        ]
    for doubt in filter(None, doubts):
        if run.version in RELEASES_BEFORE_0_3:
            # Their reports must stay as they were printed.
            log.warning("%s", _filled(f"Warning: {doubt}"))
        else:
            summary.notes.append(doubt)


def _tally(run: Run, row: Record) -> list[str]:
    return [
        f"{row['name']}. WINS: {row['wins']}. LOSSES: {row['losses']}. PUSHES: {row['ties']}.",
        f"{'AVERAGE ' * (run.trials > 1)}FINAL BANKROLL: {money(row['final_bankroll_cents'])}.",
        f"RETURN PER UNIT BET: {_returned(row)}.",
    ]


def _play_and_risk(run: Run, rules: Rules, row: Record) -> list[str]:
    lines = []
    if rules.table == "casino":
        lines.append(_MOVE_COUNTS.format_map(row))
    if row["round_deviation"] is not None:
        lines.append(f"Standard deviation a round: {row['round_deviation']:.3f} average bets.")
    if run.trials > 1:
        interval = "" if row["ruin_low"] is None else _RUIN_INTERVAL.format_map(row)
        lines.append(f"Ruined in {row['ruin_rate']:.2%} of sittings{interval}.")
        lines += (f"{m.title}: {money(row[m.name])}." for m in QUANTILES)
    if "by_true_count" in row:
        lines += ["Return by true count:", *map(_count_text, row["by_true_count"])]
    return lines and [f"PLAY AND RISK: {row['name']}", *lines]


def _count_text(at: Record) -> str:
    label = true_count_label(at["true_count"]).replace("\N{MINUS SIGN}", "-")
    return f"  {label}: {_returned(at)}, {counted(at['rounds'], 'round')}."


def _filled(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_on_hyphens=False)


def _returned(row: Record) -> str:
    value = f"{row[RETURN.name] or 0:+.4f}"
    if row["return_low"] is None:
        return value
    return f"{value} (95% interval {row['return_low']:+.4f} to {row['return_high']:+.4f})"
